"""`figures`: measures every published figure again."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..toolkit.text import tr, tr_data, trc
from .batches import JobsOption, SchedulerOption, SeedOption
from .options import JsonOption, RulesOption, SetOption, described, print_json

if TYPE_CHECKING:
    from tigertally.core.playtest.published_results import Measurement, PublishedResult

_UNTUNED = 10_001  # the rules and the AI were tuned on seeds far below this


@described(
    tr("Measure the manual's figures on the AI and on history, as a Markdown table."),
    tr("Compiled, they take an hour on two cores. Exits with 1 if a target is missed."),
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
        _print_row(
            trc("number", "Figure"), tr("Target"), tr("Measured"), tr("95% interval"), tr("Met")
        )
        print("|---|---|---|---|---|")
    for found in measure(
        wanted,
        TrialRequest("", rules, set_ or ()),
        range(seed, seed + games),
        lambda trial, seeds: run_batch(trial, seeds, jobs=jobs, scheduler=scheduler),
    ):
        figure, (low, high) = found.figure, found.interval or (None, None)
        rows.append({
            "title": figure.title, "least": figure.least, "most": figure.most,
            "value": found.value, "low": low, "high": high, "met": found.met,
        })  # fmt: skip
        if not json:
            interval = tr("{low:.1f} to {high:.1f}", low=low, high=high) if found.interval else ""
            met = tr("yes") if found.met else f"**{tr('no')}**"
            _print_row(tr_data(figure.title), _target(figure), _value(found), interval, met)
    if json:
        print_json(rows)
    raise typer.Exit(0 if all(row["met"] for row in rows) else 1)


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _target(figure: "PublishedResult") -> str:
    if figure.most is None:
        target = tr("at least {least}", least=figure.least)
    elif figure.least is None:
        target = tr("at most {most}", most=figure.most)
    else:
        target = tr("{low} to {high}", low=figure.least, high=figure.most)
    return tr("{target}, surely", target=target) if figure.sure else target


def _value(found: "Measurement") -> str:
    if found.value is None:
        return tr("none")
    if found.figure.measure == "turns":
        return tr("{value:.1f} turns", value=found.value)
    if found.figure.measure == "order_delay":
        return tr("{value:.1f} rounds", value=found.value)
    return (
        tr("{value:.1f} points", value=found.value) if found.figure.less else f"{found.value:.1f}%"
    )
