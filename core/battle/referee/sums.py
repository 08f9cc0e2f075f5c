"""Sums that seldom change from one round to the next, kept until they do. None is ever saved."""

from ...base.ids import UnitId
from ...rules.battle import LightName
from ...rules.rolls import Modifiers
from ...rules.ruleset import Rules
from ..formulas.condition import profile_of
from ..formulas.modifiers import card_modifiers, melee_modifiers, same_posture
from ..formulas.units import breath_cost, card_rounds
from ..protocol.sightings import Sighting


class CardTerms:
    """What it takes for a unit to lay a card."""

    def __init__(
        self,
        rules: Rules,
        name: str,
        me: Sighting,
        target: Sighting | None,
        light: LightName,
        precision: int,
        weather: str | None,
    ) -> None:
        self.name, self.me = name, me
        self.breath = breath_cost(rules, rules.cards[name], me)
        self.modifiers = card_modifiers(rules, name, me, target, light, precision, weather)
        self.speed: int = profile_of(rules, me).speed
        rounds, wait = card_rounds(rules, name, me)
        self.rounds, self.wait = rounds, wait


class ExchangeTerms:
    """Both squads' sides of one exchange of blows."""

    def __init__(
        self, rules: Rules, me: Sighting, foe: Sighting, shock: int, foe_shock: int
    ) -> None:
        self.me, self.foe, self.charged = me, foe, bool(shock or foe_shock)
        self.mine: Modifiers = melee_modifiers(rules, me, foe, shock, foe_shock)
        self.theirs: Modifiers = melee_modifiers(rules, foe, me, foe_shock, shock)
        self.speed: int = profile_of(rules, me).speed
        self.their_speed: int = profile_of(rules, foe).speed


class Sums:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._marches: dict[UnitId, CardTerms] = {}
        self._exchanges: dict[UnitId, ExchangeTerms] = {}

    def march(self, name: str, me: Sighting) -> CardTerms:
        """For a card that moves, with no target, laid by anyone but a single figure."""
        kept = self._marches.get(me.id)
        if kept is None or kept.name != name or not same_posture(self._rules, kept.me, me):
            kept = self._marches[me.id] = CardTerms(self._rules, name, me, None, "day", 0, None)
        return kept

    def exchange(self, me: Sighting, foe: Sighting, shock: int, foe_shock: int) -> ExchangeTerms:
        pair = me.id - foe.id  # a clash of two such numbers costs only a sum done again
        kept = self._exchanges.get(pair)
        if shock or foe_shock or (kept is not None and kept.charged):
            kept = None
        if kept is None or not (self._stands_so(kept.me, me) and self._stands_so(kept.foe, foe)):
            kept = self._exchanges[pair] = ExchangeTerms(self._rules, me, foe, shock, foe_shock)
        return kept

    def _stands_so(self, then: Sighting, now: Sighting) -> bool:
        same_place = then.cell == now.cell and then.facing == now.facing
        return same_place and same_posture(self._rules, then, now)
