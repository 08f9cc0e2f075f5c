"""Sets batches of the same seeds against each other, game by game."""

from collections.abc import Callable, Collection, Sequence
from math import ceil, floor, log10
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from ..base.ids import SIDES
from .batch import Batch
from .findings import Comparison, Difference, Kind, Step, Sweep, Unit, Verdict
from .outliers import divergences
from .record import GameRecord
from .statistics import Interval, mean_interval, tango
from .summary import PLACES, summarise

FEWEST_PAIRS = 10  # below this the intervals' own assumptions cannot be trusted
SLIGHT = 0.05  # a change too small to matter: of all games for a share, else of the base's mean
# Nor does a change below these matter, however small the base.
_LEAST_MARGIN: dict[Unit, float] = {
    "share": SLIGHT, "turns": 0.5, "men": 0.1, "rounds": 0.25, "days": 0.25, "orders": 0.25,
}  # fmt: skip


class Measure(NamedTuple):
    title: str
    unit: Unit
    of: Callable[[GameRecord], float | None]


def _measures_of(side: str, kind: Kind) -> dict[str, Measure]:
    return {
        f"{side}_dead_before_break": Measure(
            f"{side} dead {'otherwise' if kind == 'campaign' else 'fighting'}",
            "men",
            lambda game: game.sides[side].dead - game.sides[side].dead_after_break,
        ),
        f"{side}_dead_after_break": Measure(
            f"{side} dead fleeing", "men", lambda game: game.sides[side].dead_after_break
        ),
        f"{side}_captured": Measure(
            f"{side} captured", "men", lambda game: game.sides[side].captured
        ),
        f"{side}_order_delay": Measure(
            f"{side} order delay",
            "days" if kind == "campaign" else "rounds",
            lambda game: game.sides[side].mean_order_delay,
        ),
        f"{side}_orders_obsolete": Measure(
            f"{side} obsolete orders", "orders", lambda game: game.sides[side].orders_obsolete
        ),
    }


def _wins(side: str) -> Measure:
    return Measure(f"{side} wins", "share", lambda game: game.winner == side)


def _measures(sides: Collection[str], kind: Kind) -> dict[str, Measure]:
    length: Unit = "days" if kind == "campaign" else "turns"
    return {
        **{f"{side}_wins": _wins(side) for side in sides},
        "turns": Measure(length, length, lambda game: game.turns),
        **{name: each for side in sides for name, each in _measures_of(side, kind).items()},
    }


def compare(base: Batch, changed: Batch) -> Comparison:
    pairs = list(zip(base.games, changed.games, strict=True))
    found = _against(base, changed)
    identical = sum(_alike(old, new) for old, new in pairs)
    wins = found[f"{base.trial.setup.side}_wins"]
    needed = _games_needed(wins)
    return Comparison(
        base=summarise(base),
        changed=summarise(changed),
        pairs=len(pairs),
        partial=base.partial,
        identical=identical,
        other_winner=sum(old.winner != new.winner for old, new in pairs),
        verdict=wins.verdict,
        sentence=_sentence(wins, identical, needed),
        games_needed=needed,
        differences=found,
        outliers=divergences(base, changed),
    )


def sweep(key: str, values: Sequence[str], batches: Sequence[Batch]) -> Sweep:
    first = batches[0]
    steps = [
        Step(value, summarise(batch), {} if batch is first else _against(first, batch))
        for value, batch in zip(values, batches, strict=True)
    ]
    return Sweep(key, first.partial, steps)


def _against(base: Batch, changed: Batch) -> dict[str, Difference]:
    return differences(base.games, changed.games, base.trial.sides, base.trial.kind)


def differences(
    base: Sequence[GameRecord],
    changed: Sequence[GameRecord],
    sides: Collection[str] = SIDES,
    kind: Kind = "battle",
) -> dict[str, Difference]:
    pairs = list(zip(base, changed, strict=True))
    identical = bool(pairs) and all(_alike(old, new) for old, new in pairs)
    return {
        name: _difference(measure, pairs, identical)
        for name, measure in _measures(sides, kind).items()
    }


def _alike(old: GameRecord, new: GameRecord) -> bool:
    """The hash is left out: it differs for a value that is only carried and never used."""
    return replace(old, hash=new.hash) == new


def _difference(
    measure: Measure, pairs: list[tuple[GameRecord, GameRecord]], identical: bool
) -> Difference:
    both = [(measure.of(old), measure.of(new)) for old, new in pairs]
    values = [(old, new) for old, new in both if old is not None and new is not None]
    if not values:
        verdict: Verdict = "no difference" if identical else "too few games to tell"
        return Difference(measure.title, measure.unit, 0, None, None, None, None, None, verdict)
    before, after = fmean(old for old, _ in values), fmean(new for _, new in values)
    changes = [new - old for old, new in values]
    interval: Interval | None
    if measure.unit == "share":
        interval = tango(changes.count(1), changes.count(-1), len(changes))
    else:
        interval = mean_interval(changes)
    margin = max(SLIGHT * before, _LEAST_MARGIN[measure.unit])
    low, high = (round(end, PLACES) for end in interval) if interval else (None, None)
    return Difference(
        measure.title, measure.unit, len(values),
        round(before, PLACES), round(after, PLACES), round(after - before, PLACES), low, high,
        "no difference" if identical else _verdict(interval, len(values), margin),
    )  # fmt: skip


def _verdict(interval: Interval | None, pairs: int, margin: float) -> Verdict:
    """To find no difference is a finding too: it needs an interval that leaves no room for one."""
    if interval is None or pairs < FEWEST_PAIRS:
        return "too few games to tell"
    low, high = interval
    if low > 0 or high < 0:
        return "higher" if low > 0 else "lower"
    return "no difference" if max(-low, high) <= margin else "too few games to tell"


def _games_needed(wins: Difference) -> int | None:
    """Roughly how many pairs would settle it, if the change stayed as it now looks."""
    if wins.verdict != "too few games to tell" or wins.pairs < FEWEST_PAIRS:
        return None
    assert wins.low is not None and wins.high is not None and wins.difference is not None
    room = max(abs(wins.difference), SLIGHT - abs(wins.difference))
    needed = wins.pairs * max(1.5, ((wins.high - wins.low) / 2 / room) ** 2)
    step: int = 10 ** floor(log10(needed))
    return ceil(needed / step) * step


def _sentence(wins: Difference, identical: int, needed: int | None) -> str:
    if wins.pairs and identical == wins.pairs:
        return "No difference: on every seed the two games went the same way."
    if wins.pairs < FEWEST_PAIRS:
        return f"Too few games to tell: play at least {FEWEST_PAIRS} of each."
    assert wins.low is not None and wins.high is not None
    figures = (
        f"from {wins.base:.0%} to {wins.changed:.0%}; the true change is likely "
        f"{100 * wins.low:+.1f} to {100 * wins.high:+.1f} points"
    )
    if needed:
        return (
            f"Too few games to tell whether {wins.title} more or less often: {figures}. "
            f"About {needed} of each might settle it."
        )
    if wins.verdict == "no difference":
        return f"No difference that matters in how often {wins.title}: {figures}."
    way = "more" if wins.verdict == "higher" else "less"
    return f"{wins.title.capitalize()} {way} often: {figures}."
