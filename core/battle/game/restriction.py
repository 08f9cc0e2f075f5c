"""Cards that one side may not lay, for measuring what they are worth. No save holds this."""

from ...base.ids import Side, UnitId
from ...base.records import replace
from ...rules.ruleset import Rules
from ..protocol.cards import Card
from ..referee.context import RoundContext
from ..world.perception import BattleScene
from .fights import face_down
from .state import BattleState


class Restriction:
    def __init__(self, rules: Rules, side: Side, cards: frozenset[str]) -> None:
        self.side: Side = side
        self.cards = cards
        # That side's leaders choose by these, and so make their next choice: a card that has to
        # be dealt is in nobody's hand.
        withheld = {name: replace(rules.cards[name], dealt=True) for name in sorted(cards)}
        self.rules: Rules = replace(rules, cards=rules.cards | withheld)

    def mend_hidden_cards(self, ctx: RoundContext, state: BattleState, scene: BattleScene) -> None:
        """A leader in a lull chooses again, and a commander lays nothing."""
        for id, mind in state.minds.items():
            if mind.knows.side != self.side:
                continue
            if mind.own_card and mind.own_card.name in self.cards:
                mind.own_card = None
            if ctx.face_down.get(id) in self.cards:
                mind.face_down = None
                del ctx.face_down[id]
                if card := face_down(self.rules, state, scene, id):
                    ctx.face_down[id] = card

    def allowed(self, cards: dict[UnitId, Card], scene: BattleScene) -> dict[UnitId, Card]:
        return {
            id: card
            for id, card in cards.items()
            if card.name not in self.cards or scene.true[id].side != self.side
        }
