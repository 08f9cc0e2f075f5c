"""Each of the bench's tools as a job: checked when it is made, and played by any runner.

The command line and the screens both come here. The searches are loaded when asked for.
"""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ..base.errors import BadInput
from ..files.folders import made
from .batch import Batch, GameRunner
from .comparison import compare, sweep
from .findings import Balance, BalanceVerdict, Exploits, Matters
from .grid_sweep import grid_sweep
from .measures import measure_named, side_named
from .record import Trial
from .results import Comparison, GridSweep, Summary, Sweep
from .summary import summarise
from .sweep_values import axes_from, settings_along
from .until_sure import compare_until_sure

T = TypeVar("T")


class Done(NamedTuple, Generic[T]):
    found: T
    games: object  # as JSON is to have them
    batches: Sequence[Batch] = ()  # for CSV, which tells them apart by their `names` in a `column`
    column: str = ""
    names: Sequence[str] = ()
    unwritten: BadInput | None = None  # why its files are missing


Job = Callable[[GameRunner], Done[T]]


def _by_name(found: T, batches: Sequence[Batch], column: str, names: Sequence[str]) -> Done[T]:
    games = {name: batch.games for name, batch in zip(names, batches, strict=True)}
    return Done(found, games, batches, column, names)


def summed_up(batch: Batch) -> Done[Summary]:
    return Done(summarise(batch), batch.games, [batch])


def sim_job(trial: Trial, seeds: range) -> Job[Summary]:
    return lambda runner: summed_up(*runner.play([trial], seeds))


def compare_job(base: Trial, changed: Trial, seeds: range, until_sure: bool) -> Job[Comparison]:
    def run(runner: GameRunner) -> Done[Comparison]:
        if until_sure:
            batches, found = compare_until_sure(runner, base, changed, seeds)
        else:
            old, new = batches = runner.play([base, changed], seeds)
            found = compare(old, new)
        return _by_name(found, batches, "arm", ("base", "changed"))

    return run


def sweep_job(
    trial_with: Callable[[Sequence[str]], Trial], campaign: bool, words: Sequence[str], seeds: range
) -> Job[Sweep | GridSweep]:
    """`trial_with` makes the trial of some settings."""
    axes = axes_from(words or [""], campaign)
    trials = [trial_with(settings) for settings in settings_along(axes)]

    def run(runner: GameRunner) -> Done[Sweep | GridSweep]:
        batches, (key, values) = runner.play(trials, seeds), axes[0]
        if len(axes) == 1:
            return _by_name(sweep(key, values, batches), batches, "value", values)
        grid = grid_sweep(axes[0], axes[1], batches)
        return _by_name(grid, batches, "value", [",".join(step.values) for step in grid.steps])

    return run


def balance_job(
    trial: Trial,
    words: Sequence[str],
    side: str | None = None,
    measure: str = "wins",
    target: str | None = None,
    games: int | None = None,
    seed: int = 1,
    out: Path | None = None,
    overwrite: bool = False,
) -> Job[Balance]:
    """Unless it is told where, it writes only a change that meets the target."""
    from .balance.output import check_output, written
    from .balance.question import balance_question

    question = balance_question(trial, words, side, measure, target)
    if out:
        check_output(question, out, overwrite)

    def run(runner: GameRunner) -> Done[Balance]:
        from .balance.search import balance

        fresh, found = balance(runner, question, games or question.usual_games, seed)
        worth_keeping = found.verdict is BalanceVerdict.REACHED and found.settings
        if found.values and not found.partial and (out or worth_keeping):
            return _kept(Done(found, fresh), lambda: written(trial, found, out, overwrite))
        return Done(found, fresh)

    return run


def exploit_job(
    trial: Trial,
    side: str | None = None,
    games: int | None = None,
    seed: int = 1,
    kinds: Collection[str] = (),
    folder: Path | None = None,
) -> Job[Exploits]:
    from .exploit.output import written
    from .exploit.search import USUAL_GAMES, exploit, kinds_named

    whose, chosen = side_named(side, trial.sides), kinds_named(kinds)
    if folder:
        made(folder)

    def run(runner: GameRunner) -> Done[Exploits]:
        fresh, found = exploit(runner, trial, whose, games or USUAL_GAMES, seed, chosen)
        return _kept(Done(found, fresh), lambda: written(trial, found, folder))

    return run


def matters_job(
    trial: Trial,
    side: str | None = None,
    measure: str = "wins",
    games: int | None = None,
    seed: int = 1,
) -> Job[Matters]:
    from .matters.study import USUAL_GAMES, matters

    whose, chosen = side_named(side, trial.sides), measure_named(measure)

    def run(runner: GameRunner) -> Done[Matters]:
        unchanged, found = matters(runner, trial, whose, chosen, games or USUAL_GAMES, seed)
        return Done(found, unchanged)

    return run


def _kept(done: Done[T], write: Callable[[], T]) -> Done[T]:
    """A file that cannot be written does not lose what was found."""
    try:
        return done._replace(found=write())
    except BadInput as error:
        return done._replace(unwritten=error)
