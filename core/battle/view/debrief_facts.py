"""What a debrief works out, once it may set belief beside truth."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from math import sqrt
from typing import NamedTuple, assert_never

from ...base.grid import distance
from ...base.ids import Side
from ...rules.odds import chance
from ...rules.rolls import Roll
from ...rules.ruleset import Rules
from ..mind.staff import LedgerEntry
from ..protocol import events as ev
from ..protocol.sightings import Sighting
from .view import View

_FIGHTERS = ("squad", "figure")
_PARTS = 900  # every chance is so many 36ths and so many hundredths


class UnitBelief(NamedTuple):
    believed: Sighting | None  # None if he knew nothing of it
    true: Sighting | None  # None if it was gone, or never was

    @property
    def error(self) -> int:
        """Cells between where he thought it was and where it was."""
        return distance(self.believed.cell, self.true.cell) if self.believed and self.true else 0

    @property
    def wrong(self) -> bool:
        believed, true = self.believed, self.true
        if believed is None or true is None:
            return True
        return self.error > 1 or (believed.role, bool(believed.foes)) != (
            true.role,
            bool(true.foes),
        )


def beliefs(view: View, truth: View) -> list[UnitBelief]:
    """Every squad and figure, real or imagined; the worst mistakes first."""
    real = {id: truth.unit(id) for id in truth.staff.in_sight}
    known = {u.id: u for u in (*view.army(), *view.enemies())}
    pairs = [UnitBelief(known.get(id), real.get(id)) for id in dict.fromkeys([*known, *real])]
    fighters = [each for each in pairs if any(u and u.role in _FIGHTERS for u in each)]
    return sorted(fighters, key=lambda each: (not each.wrong, all(each), -each.error))


class OrderJourney(NamedTuple):
    entry: LedgerEntry  # as its commander knows it
    arrived: int | None  # the round in which it truly did
    refusal: ev.Declined | None
    mishap: ev.Gone | None  # what became of its rider before then


def journeys(view: View, events: Sequence[ev.AnyEvent]) -> list[OrderJourney]:
    me = view.staff.knows.me
    receipts = {e.serial: e for e in events if isinstance(e, ev.Delivered) and e.sender == me}
    lost = {e.who.id: e for e in events if isinstance(e, ev.Gone) and e.who.role == "courier"}
    found = []
    for entry in view.staff.ledger:
        if receipt := receipts.get(entry.serial):
            found.append(OrderJourney(entry, receipt.round, receipt.refusal, None))
        else:
            found.append(OrderJourney(entry, entry.settled, entry.refusal, lost.get(entry.rider)))
    return found


class LuckScore(NamedTuple):
    """A running count of rolls, in whole numbers so that it can be saved."""

    rolls: int = 0
    successes: int = 0
    expected: int = 0  # in parts
    variance: int = 0

    def plus(self, odds: Fraction, success: bool) -> "LuckScore":
        parts = odds.numerator * _PARTS // odds.denominator
        variance = self.variance + parts * (_PARTS - parts)
        return LuckScore(self.rolls + 1, self.successes + success, self.expected + parts, variance)


class Luck(NamedTuple):
    """One side's rolls of one kind, beside what the odds promised."""

    kind: str
    rolls: int
    successes: int
    expected: Fraction
    variance: Fraction

    @property
    def deviations(self) -> float:
        """How far from the expected, in standard deviations."""
        return float(self.successes - self.expected) / sqrt(self.variance) if self.variance else 0.0


def _rolls(rules: Rules, events: Sequence[ev.AnyEvent]) -> Iterator[tuple[Side, str, Roll]]:
    for event in events:
        if isinstance(event, ev.Clash):
            yield event.who.side, "melee", event.roll
            if event.outcome != "both-hit":  # then each side has an event of its own
                yield event.foe.side, "melee", event.foe_roll
        elif isinstance(event, ev.Battered):
            yield event.who.side, "melee", event.roll
        elif isinstance(event, ev.Played):
            if not rules.cards[event.card].routine:
                yield event.who.side, "cards", event.roll
        elif isinstance(event, ev.NerveTest):
            yield from ((event.who.side, "nerve", roll) for roll in event.rolls)
        elif isinstance(event, ev.Challenged):
            yield event.who.side, "melee", event.roll
            yield event.foe.side, "melee", event.foe_roll
        elif not isinstance(event, ev.Rallied | ev.Showdown | ev.Commanded | ev.Diceless):
            # The rolls of those three are their cards'.
            assert_never(event)


def trials(
    rules: Rules, events: Sequence[ev.AnyEvent], side: Side
) -> Iterator[tuple[str, Fraction, bool]]:
    """Each roll's kind, its chance, and whether it came off."""
    odds = cache(partial(chance, rules.dice))
    for whose, kind, roll in _rolls(rules, events):
        if whose == side:
            yield kind, odds(roll.value, roll.bias), roll.success
    for event in events:
        if isinstance(event, ev.CutDown) and event.who.side == side:
            for escaped in [True] * event.escaped + [False] * (
                event.dead + event.captured - event.gave_up
            ):
                yield "flight", Fraction(event.chance, 100), escaped


def luck(rules: Rules, events: Sequence[ev.AnyEvent], side: Side) -> list[Luck]:
    """Flight is there only if its men were pursued."""
    scores = dict.fromkeys(("melee", "cards", "nerve"), LuckScore())
    for kind, odds, success in trials(rules, events, side):
        scores[kind] = scores.get(kind, LuckScore()).plus(odds, success)
    return luck_of(scores)


def luck_of(scores: Mapping[str, LuckScore]) -> list[Luck]:
    """By kind of test, and last all together."""
    whole = LuckScore(*map(sum, zip(*scores.values(), strict=True)))
    return [
        Luck(kind, rolls, successes, Fraction(expected, _PARTS), Fraction(variance, _PARTS**2))
        for kind, (rolls, successes, expected, variance) in (*scores.items(), ("all", whole))
    ]
