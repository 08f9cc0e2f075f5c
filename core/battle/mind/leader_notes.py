"""What a commander has learned of the enemy's leaders, from their cards and from reading them."""

from ...base.ids import Side, UnitId
from ...base.records import Record
from ...rules.ruleset import Rules
from ..protocol.events import AnyEvent, Commanded, MindRead, Showdown

_REMEMBERED = 6  # cards of one man
_LATELY = 12  # cards of the whole army
_ENOUGH, _MOSTLY = 4, 75  # a habit is so many of one card, and this percent of all


class LeaderNotes(Record):
    cards: list[str] = []  # that he has been seen to lay, the latest last
    met: str | None = None  # the card that was last turned over against him
    seen: int = 0  # the round of that
    temper: str | None = None
    face_down: str | None = None  # as it was read
    read: int = -1  # the round in which it was


def take_note(notes: dict[UnitId, LeaderNotes], side: Side, event: AnyEvent) -> None:
    """`side` is his own."""
    if type(event) is Showdown:
        ours = event.who.side == side
        card, met = (event.foe_card, event.card) if ours else (event.card, event.foe_card)
        _laid(notes, event.foe.id if ours else event.who.id, event.round, card, met)
    elif type(event) is Commanded and event.who.side != side:
        _laid(notes, event.who.id, event.round, event.card, None)
    elif type(event) is MindRead:
        his = notes.setdefault(event.who.id, LeaderNotes())
        his.temper, his.face_down, his.read = event.temper, event.card, event.round


def lately_laid(rules: Rules, notes: dict[UnitId, LeaderNotes]) -> list[str]:
    """The army's last cards in lulls, less those by which its men only got away."""
    latest = sorted([(each.seen, id) for id, each in notes.items()], reverse=True)[:_LATELY]
    cards = [card for _, id in latest for card in notes[id].cards[-2:]]
    known = rules.cards_for["lull"]
    return [card for card in cards if card in known and not rules.cards[card].escapes][:_LATELY]


def habit_of(cards: list[str]) -> str | None:
    for card in cards:
        if cards.count(card) >= _ENOUGH and 100 * cards.count(card) >= _MOSTLY * len(cards):
            return card
    return None


def _laid(
    notes: dict[UnitId, LeaderNotes], id: UnitId, round: int, card: str, met: str | None
) -> None:
    his = notes.setdefault(id, LeaderNotes())
    # One who fights several is seen to lay the same card against each.
    if round > his.seen:
        his.cards, his.met, his.seen = [*his.cards[1 - _REMEMBERED :], card], met, round
