"""What a campaign's debrief works out, once it may set belief beside truth."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, assert_never, get_args

from ...base.grid import Cell, distance
from ...rules.rolls import Roll
from ...rules.ruleset import Rules
from ..formulas.forces import ArmyId, Holding
from ..protocol import events as ev
from ..protocol.sightings import ArmySighting
from .view import CampaignView

RollKind = Literal["marches", "works", "nerve", "rallies", "battles"]
KINDS: tuple[RollKind, ...] = get_args(RollKind)


class ArmyBelief(NamedTuple):
    believed: ArmySighting | None  # None if he knew nothing of it
    true: ArmySighting | None  # None if it was no more
    wrong: bool

    @property
    def army(self) -> ArmySighting:
        army = self.true or self.believed
        assert army is not None
        return army


class HoldingBelief(NamedTuple):
    """A place that was not whose he thought."""

    believed: Holding | None  # None for a secret one that he had not found
    true: Holding


def _known(view: CampaignView) -> dict[ArmyId, ArmySighting]:
    forces = [status.force for status in view.armies()]
    own = {f.id: ArmySighting(f.id, f.side, f.name, f.day, f.cell, f.fit) for f in forces}
    return {each.id: each for each in view.others()} | own


def _is_wrong(rules: Rules, believed: ArmySighting | None, true: ArmySighting | None) -> bool:
    """Numbers are only guessed, so they may be a quarter out, or by what they are rounded to."""
    if believed is None or true is None:
        return True
    slack = max(true.men // 4, rules.campaign.sight.rounding)
    return distance(believed.cell, true.cell) > 1 or abs(believed.men - true.men) > slack


def headquarters_cell(view: CampaignView) -> Cell:
    status = view.staff.statuses.get(view.staff.me)
    return status.force.cell if status else (0, 0)


def beliefs(view: CampaignView, truth: CampaignView) -> list[ArmyBelief]:
    """Every army, real or imagined; the nearest to him first, since it mattered most."""
    known, real, here = _known(view), _known(truth), headquarters_cell(view)
    pairs = [(known.get(id), real.get(id)) for id in known | real]
    found = [ArmyBelief(*pair, _is_wrong(view.rules, *pair)) for pair in pairs]
    return sorted(found, key=lambda each: distance(each.army.cell, here))


def claims(view: CampaignView, truth: CampaignView) -> list[HoldingBelief]:
    """An officer's map has only the places about him, and the rest are no mistake of his."""
    found = []
    for hold in truth.staff.holds.values():
        believed = view.staff.holds.get(hold.id)
        hidden = hold.secret and hold.side != view.side and not hold.ruined
        if believed.side != hold.side if believed else hidden:
            found.append(HoldingBelief(believed, hold))
    here = headquarters_cell(view)
    return sorted(found, key=lambda each: distance(each.true.cell, here))


class LetterJourney(NamedTuple):
    letter: ev.Posted
    reader: str  # empty if no day that is kept has his name
    answered: bool  # its writer knows that it came


def journeys(view: CampaignView, events: Sequence[ev.AnyEvent]) -> list[LetterJourney]:
    """All that this commander wrote, in the order in which he did."""
    staff, names = view.staff, {event.who.id: event.who.name for event in events if event.who.name}
    names = {each.id: each.name for each in _known(view).values()} | names
    waiting = {each.serial for letters in staff.sent.values() for each in letters}
    letters = [each for each in events if isinstance(each, ev.Posted) and each.who.id == staff.me]
    return [
        LetterJourney(each, each.reader or names.get(each.to, ""), each.serial not in waiting)
        for each in sorted(letters, key=lambda each: each.serial)
    ]


def rolls(events: Sequence[ev.AnyEvent]) -> Iterator[tuple[str, RollKind, Roll]]:
    """Each of a day's that something hung on, with whose it was and its kind."""
    losers = {each.who.id: each.who.side for each in events if isinstance(each, ev.Fell)}
    for event in events:
        if not (isinstance(event, ev.Rolled) and (roll := event.roll)):
            continue
        match event:
            case ev.Played():
                if event.card != "rest" and not event.wasted:
                    moves = event.card in ("march", "attack")
                    yield event.who.side, "marches" if moves else "works", roll
            case ev.Nerve() | ev.Surrendered():
                yield event.who.side, "nerve", roll
            case ev.Took():
                if event.hold in losers:
                    yield losers[event.hold], "nerve", roll
            case ev.Ployed() | ev.Summoned() | ev.WonOver():
                pass  # another's roll or both lords' hearing would count them wrongly
            case ev.Regathered():
                yield event.who.side, "rallies", roll
            case _:
                assert_never(event)
