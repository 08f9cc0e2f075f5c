"""`balance`, `exploit` and `matters`: batches that choose their own games."""

from pathlib import Path
from typing import Annotated

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.text import tr
from .batches import MOST_GAMES, BotOption, HtmlOption, JobsOption, SchedulerOption, SeedOption
from .options import (
    AsciiOption,
    DifficultyOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    ScenarioArgument,
    SetOption,
    VariantOption,
    described,
    names_in,
)

_FEWEST_GAMES = 40
_MOST_GAMES = MOST_GAMES // 10

BudgetOption = Annotated[
    int | None,
    typer.Option(
        "-n", "--games", metavar="N", min=_FEWEST_GAMES, max=_MOST_GAMES,
        help=tr("The most games to play in all."),
    ),
]  # fmt: skip
SideOption = Annotated[
    str | None, typer.Option("--side", metavar="SIDE", help=tr("Whose; red's unless told."))
]
MeasureOption = Annotated[
    str,
    typer.Option(
        "--measure",
        metavar="NAME",
        help=tr("wins; length, in turns or days; or losses, as a share of the side's men."),
    ),
]


@described(
    tr("Find the smallest change that brings a side's wins, or another measure, to a target."),
    tr("It plays at most 600 games for one key, and 300 more for each other, unless told."),
    example="balance ford 'blue.squads.*.men' 15..30 --target 0.5",
)
def balance(
    scenario: ScenarioArgument,
    ranges: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY LOW..HIGH...",
            help=tr("Keys of the rules or the scenario, each with its range."),
        ),
    ],
    target: Annotated[
        str | None,
        typer.Option("--target", metavar="T", help=tr("Such as 0.5 or 50%; even unless told.")),
    ] = None,
    measure: MeasureOption = "wins",
    side: SideOption = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="FILE", help=tr("Write the rule file, or the scenario, here.")
        ),
    ] = None,
    games: BudgetOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    bot: BotOption = None,
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.jobs import balance_job
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from ..reports.findings import balance_text
    from .batch_runner import BatchRunner

    # Typer lets these through, so that a range may begin below zero.
    for word in (scenario, *ranges):
        if word.startswith("--"):
            raise BadInput(tr("{option}: there is no such option; --help lists them", option=word))
    runner = BatchRunner(jobs, scheduler, None, html, overwrite, json, ascii, out)
    request = TrialRequest(scenario, rules, settings or (), variant, difficulty, bots_from(bot))
    job = balance_job(request.trial(), ranges, side, measure, target, games, seed, out, overwrite)
    runner.run(job, balance_text)


@described(
    tr("Search for a way to beat the computer that is simpler or stronger than it should be."),
    tr(
        "It tries openings, army lists and standing choices, in at most 1,000 games unless told."
        " Each that it finds gets a replay, and a file for --bot."
    ),
    example="exploit ford --side blue",
)
def exploit(
    scenario: ScenarioArgument,
    side: SideOption = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="KIND", help=tr("opening, army or choice. Repeatable.")),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FOLDER", help=tr("Write the tactics and replays here.")),
    ] = None,
    games: BudgetOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.jobs import exploit_job
    from tigertally.core.playtest.request import TrialRequest

    from ..reports.findings import exploits_text
    from .batch_runner import BatchRunner

    runner = BatchRunner(jobs, scheduler, None, html, overwrite, json, ascii)
    trial = TrialRequest(scenario, rules, settings or (), variant, difficulty).trial()
    runner.run(exploit_job(trial, side, games, seed, names_in(only), out), exploits_text)


@described(
    tr("Rank the rule values by their effect, and say what each card and troop is worth."),
    tr("It plays at most 1,500 games unless told, and lists the values that were never used."),
    example="matters ford --measure length",
)
def matters(
    scenario: ScenarioArgument,
    measure: MeasureOption = "wins",
    side: SideOption = None,
    games: BudgetOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    bot: BotOption = None,
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.jobs import matters_job
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from ..reports.findings import matters_text
    from .batch_runner import BatchRunner

    runner = BatchRunner(jobs, scheduler, None, html, overwrite, json, ascii)
    request = TrialRequest(scenario, rules, settings or (), variant, difficulty, bots_from(bot))
    runner.run(matters_job(request.trial(), side, measure, games, seed), matters_text)
