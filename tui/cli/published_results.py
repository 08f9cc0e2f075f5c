"""`figures`: measures every published figure again."""

from typing import Annotated

import typer

from ..toolkit.text import tr
from .batches import JobsOption, SchedulerOption, SeedOption
from .options import JsonOption, RulesOption, SetOption, described, print_json

_UNTUNED = 10_001  # the rules and the AI were tuned on seeds far below this
_UNITS = {"turns": " turns", "order delay": " rounds"}


@described(
    tr("Measure the manual's figures on the AI and on history, as a Markdown table."),
    tr("All of them take about 25 minutes on two cores. Exits with 1 if a target is missed."),
    example="figures cannae -n 50",
)
def figures(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help=tr("Only figures that hold these.")),
    ] = None,
    games: Annotated[
        int,
        typer.Option("-n", "--games", metavar="N", min=1, max=100_000, help=tr("In each batch.")),
    ] = 200,
    seed: SeedOption = _UNTUNED,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.batch import run_batch
    from tigertally.core.playtest.published_results import measure, published
    from tigertally.core.playtest.request import TrialRequest

    wanted, rows = published(words or ()), []
    if not json:
        print("| Figure | Target | Measured | 95% interval | Met |\n|---|---|---|---|---|")
    for found in measure(
        wanted,
        TrialRequest("", rules, set_ or ()),
        lambda trial, times: run_batch(
            trial, range(seed, seed + games * times), jobs=jobs, scheduler=scheduler
        ),
    ):
        figure, (low, high) = found.figure, found.interval or (None, None)
        rows.append({
            "title": figure.title, "least": figure.least, "most": figure.most,
            "value": found.value, "low": low, "high": high, "met": found.met,
        })  # fmt: skip
        if not json:
            unit = _UNITS.get(figure.measure, " points" if figure.less else "%")
            target = f"{figure.least} to {figure.most}"
            if figure.least is None or figure.most is None:
                target = (
                    f"at least {figure.least}" if figure.most is None else f"at most {figure.most}"
                )
            target += ", surely" * figure.sure
            value = "none" if found.value is None else f"{found.value:.1f}{unit}"
            interval = f"{low:.1f} to {high:.1f}" if found.interval else ""
            met = "yes" if found.met else "**no**"
            print(f"| {figure.title} | {target} | {value} | {interval} | {met} |", flush=True)
    if json:
        print_json(rows)
    raise typer.Exit(0 if all(row["met"] for row in rows) else 1)
