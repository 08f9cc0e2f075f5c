"""Sets batches of the same seeds against each other, game by game."""

from collections.abc import Callable, Collection, Sequence
from statistics import fmean
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from ..base.ids import SIDES
from ..base.messages import Message, message
from . import verdicts
from .batch import Batch
from .estimates import PLACES
from .outliers import divergences
from .record import GameRecord
from .results import ChangeVerdict, Comparison, Difference, Kind, Sweep, SweepStep, Unit, signed
from .statistics import ALPHA, Interval
from .summary import summarise
from .verdicts import FEWEST_FOR_NO_DIFFERENCE, FEWEST_PAIRS, SLIGHT

# Of a page's chance of any false verdict, the player's wins take half and the rest share half.
WINS_ALPHA = ALPHA / 2
# A change below these does not matter, however small the base.
_LEAST_MARGIN: dict[Unit, float] = {
    "share": SLIGHT, "turns": 0.5, "men": 0.1, "rounds": 0.25, "days": 0.25, "orders": 0.25,
}  # fmt: skip
Pairs = list[tuple[GameRecord, GameRecord]]


class Measure(NamedTuple):
    title: Message
    unit: Unit
    of: Callable[[GameRecord], float | None]


def _measures_of(side: str, kind: Kind) -> dict[str, Measure]:
    return {
        f"{side}_dead_before_break": Measure(
            message(
                "playtest.dead_otherwise" if kind == "campaign" else "playtest.dead_fighting",
                side=side,
            ),
            "men",
            lambda game: game.sides[side].dead - game.sides[side].dead_after_break,
        ),
        f"{side}_dead_after_break": Measure(
            message("playtest.dead_fleeing", side=side),
            "men",
            lambda game: game.sides[side].dead_after_break,
        ),
        f"{side}_captured": Measure(
            message("playtest.captured", side=side), "men", lambda game: game.sides[side].captured
        ),
        f"{side}_order_delay": Measure(
            message("playtest.order_delay", side=side),
            "days" if kind == "campaign" else "rounds",
            lambda game: game.sides[side].mean_order_delay,
        ),
        f"{side}_orders_obsolete": Measure(
            message("playtest.orders_obsolete", side=side),
            "orders",
            lambda game: game.sides[side].orders_obsolete,
        ),
    }


def _wins(side: str) -> Measure:
    return Measure(message("playtest.wins", side=side), "share", lambda game: game.winner == side)


def _measures(sides: Collection[str], kind: Kind) -> dict[str, Measure]:
    length: Unit = "days" if kind == "campaign" else "turns"
    title = message("playtest.days" if kind == "campaign" else "playtest.turns")
    return {
        **{f"{side}_wins": _wins(side) for side in sides},
        "turns": Measure(title, length, lambda game: game.turns),
        **{name: each for side in sides for name, each in _measures_of(side, kind).items()},
    }


def compare(base: Batch, changed: Batch, watched: bool = False) -> Comparison:
    """If it was `watched`, its length may have depended on its results."""
    pairs = list(zip(base.games, changed.games, strict=True))
    found = differences(base.games, changed.games, base.trial.sides, base.trial.kind, 1, watched)
    identical = sum(alike(old, new) for old, new in pairs)
    wins = found[f"{base.trial.setup.side}_wins"]
    needed = _games_needed(wins, pairs, base.trial.setup.side)
    return Comparison(
        base=summarise(base),
        changed=summarise(changed),
        pairs=len(pairs),
        partial=base.partial,
        identical=identical,
        other_winner=sum(old.winner != new.winner for old, new in pairs),
        verdict=wins.verdict,
        sentence=_sentence(base.trial.setup.side, wins, identical, needed),
        games_needed=needed,
        differences=found,
        outliers=divergences(base, changed),
    )


def sweep(key: str, values: Sequence[str], batches: Sequence[Batch]) -> Sweep:
    first, others = batches[0], len(batches) - 1
    steps = [
        SweepStep(value, summarise(batch), {} if batch is first else _against(first, batch, others))
        for value, batch in zip(values, batches, strict=True)
    ]
    return Sweep(key, first.partial, steps)


def _against(base: Batch, changed: Batch, comparisons: int) -> dict[str, Difference]:
    return differences(base.games, changed.games, base.trial.sides, base.trial.kind, comparisons)


def differences(
    base: Sequence[GameRecord],
    changed: Sequence[GameRecord],
    sides: Collection[str] = SIDES,
    kind: Kind = "battle",
    comparisons: int = 1,
    watched: bool = False,
) -> dict[str, Difference]:
    """Every measure, for a page of that many comparisons. The player's side comes first.

    The intervals are widened by Bonferroni's rule, which holds however the measures are related.
    """
    pairs = list(zip(base, changed, strict=True))
    measures, (player, *rivals) = _measures(sides, kind), sides
    alphas = dict.fromkeys(measures, (ALPHA - WINS_ALPHA) / (len(measures) - 1))
    alphas[f"{player}_wins"] = WINS_ALPHA
    if len(rivals) == 1 and all(old.winner and new.winner for old, new in pairs):
        alphas[f"{rivals[0]}_wins"] = WINS_ALPHA  # without draws it is the same test
    return {
        name: _difference(measure, pairs, alphas[name] / comparisons, watched)
        for name, measure in measures.items()
    }


def lone_difference(
    name: str, base: Sequence[GameRecord], changed: Sequence[GameRecord]
) -> Difference:
    """One measure that was chosen beforehand, and so has a plain 95% interval."""
    pairs = list(zip(base, changed, strict=True))
    return _difference(_measures(SIDES, "battle")[name], pairs, ALPHA)


def alike(old: GameRecord, new: GameRecord) -> bool:
    """The hash is left out: it differs for a value that is only carried and never used."""
    return replace(old, hash=new.hash) == new


def _identical(pairs: Pairs) -> bool:
    return all(alike(old, new) for old, new in pairs)


def _difference(measure: Measure, pairs: Pairs, alpha: float, watched: bool = False) -> Difference:
    both = [(measure.of(old), measure.of(new)) for old, new in pairs]
    values = [(old, new) for old, new in both if old is not None and new is not None]
    # Games that are alike in everything count for a measure, even those that lack it.
    identical = _identical(pairs)
    evidence = len(pairs) if identical else len(values)
    verdict = ChangeVerdict.TOO_FEW
    if identical and evidence >= FEWEST_FOR_NO_DIFFERENCE:
        verdict = ChangeVerdict.NO_DIFFERENCE
    if not values:
        return Difference(measure.title, measure.unit, 0, None, None, None, None, None, verdict)
    before, after = fmean([old for old, _ in values]), fmean([new for _, new in values])
    changes = [new - old for old, new in values]
    interval: Interval | None
    if measure.unit != "share":
        interval = verdicts.mean_change(changes, alpha, watched)
    elif watched:
        gained, lost = changes.count(1), changes.count(-1)
        interval = verdicts.watched_share_change(gained, lost, len(changes), alpha)
    elif identical:
        interval = verdicts.unseen_change(len(pairs))
    else:
        interval = verdicts.share_change(changes, alpha)
    low = high = None
    if interval:
        low, high = (round(end, PLACES) for end in interval)
        margin = max(SLIGHT * before, _LEAST_MARGIN[measure.unit])
        verdict = verdicts.verdict(low, high, evidence, margin)
    return Difference(
        measure.title, measure.unit, len(values),
        round(before, PLACES), round(after, PLACES), round(after - before, PLACES), low, high,
        verdict,
    )  # fmt: skip


def _games_needed(wins: Difference, pairs: Pairs, side: str) -> int | None:
    if wins.verdict is not ChangeVerdict.TOO_FEW or wins.pairs < FEWEST_PAIRS:
        return None
    changes = [(new.winner == side) - (old.winner == side) for old, new in pairs]
    return verdicts.games_needed(changes.count(1), changes.count(-1), len(pairs), WINS_ALPHA)


def _sentence(side: str, wins: Difference, identical: int, needed: int | None) -> Message:
    if wins.pairs < FEWEST_PAIRS:
        return message("playtest.play_more", n=FEWEST_PAIRS)
    if identical == wins.pairs:
        if wins.verdict is ChangeVerdict.NO_DIFFERENCE:
            return message("playtest.all_alike")
        return message("playtest.too_few_alike", n=FEWEST_FOR_NO_DIFFERENCE, needed=needed)
    assert wins.low is not None and wins.high is not None
    low, high = signed(100 * wins.low), signed(100 * wins.high)
    figures = {"base": wins.base, "changed": wins.changed, "low": low, "high": high}
    match wins.verdict:
        case ChangeVerdict.TOO_FEW:
            return message("playtest.wins_unsettled", side=side, needed=needed, **figures)
        case ChangeVerdict.NO_DIFFERENCE:
            return message("playtest.wins_as_often", side=side, **figures)
        case ChangeVerdict.HIGHER:
            return message("playtest.wins_more_often", side=side.capitalize(), **figures)
        case ChangeVerdict.LOWER:
            return message("playtest.wins_less_often", side=side.capitalize(), **figures)
        case _:
            assert_never(wins.verdict)
