"""`sim`, `compare` and `sweep`: many games without a screen."""

from pathlib import Path
from typing import Annotated

import typer

from ..toolkit.text import tr
from .options import (
    AsciiOption,
    CharacterOption,
    DifficultyOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    ScenarioArgument,
    SetOption,
    VariantOption,
    described,
)

_USUAL_GAMES = 100
_MOST_UNTIL_SURE = 1000
MOST_GAMES = 1_000_000
_MOST_JOBS = 256
_LAST_SEED = 2**63 - 1 - MOST_GAMES  # a save holds a seed in 64 bits

GamesOption = Annotated[
    int | None,
    typer.Option(
        "-n", "--games", metavar="N", min=1, max=MOST_GAMES,
        help=tr("How many seeds to play; {n} unless told.", n=_USUAL_GAMES),
    ),
]  # fmt: skip
SeedOption = Annotated[
    int, typer.Option("--seed", metavar="S", min=0, max=_LAST_SEED, help=tr("The first seed."))
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", metavar="J", min=1, max=_MOST_JOBS,
        help=tr("Games at once; one for each core unless told."),
    ),
]  # fmt: skip
BotOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="SIDE=NAME",
        help=tr(
            "Who plays a side: ai, idle, rush, random, opening, always-CARD, a tactic's file or"
            " module:name."
        ),
    ),
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help=tr("Also write a row for each game."))
]
HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help=tr("Also write the result as one web page.")),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help=tr("Play on a Dask cluster."))
]


def _seeds(first: int, games: int | None) -> range:
    return range(first, first + (games or _USUAL_GAMES))


@described(
    tr("Play many battles or campaigns without a screen, and sum them up."),
    tr("The difficulty is red's. Ctrl+C stops early and sums up the games finished by then."),
    example="sim ford -n 200 --bot blue=rush",
)
def sim(
    scenario: ScenarioArgument,
    games: GamesOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    bot: BotOption = None,
    variant: VariantOption = None,
    character: CharacterOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    csv: CsvOption = None,
    html: HtmlOption = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help=tr("Play one game, and keep it."))
    ] = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.jobs import sim_job
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from ..reports.summary import summary_text
    from .batch_runner import BatchRunner

    trial = TrialRequest(
        scenario, rules, settings or (), variant, difficulty, bots_from(bot), character
    ).trial()
    seeds = _seeds(seed, games or (1 if save else None))
    jobs = 1 if len(seeds) == 1 and scheduler is None else jobs
    runner = BatchRunner(jobs, scheduler, csv, html, overwrite, json, ascii, save)
    if save:
        runner.play_and_keep(trial, seeds, save)
    else:
        runner.run(sim_job(trial, seeds), summary_text)


@described(
    tr("Play the same seeds with and without a change, and say what it did."),
    tr(
        "The base is the shipped game with the --base-... options. The changed game is the base"
        " with the plain options laid over it; --rules takes the place of both --base-rules and"
        " --base-set."
    ),
    example="compare ford -n 400 --set troops.rider.pace=80",
)
def compare(
    scenario: ScenarioArgument,
    games: GamesOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    until_sure: Annotated[
        bool,
        typer.Option(
            "--until-sure",
            help=tr(
                "Stop as soon as the verdict is safe, or after {n:,} seeds unless told.",
                n=_MOST_UNTIL_SURE,
            ),
        ),
    ] = False,
    rules: RulesOption = None,
    settings: SetOption = None,
    variant: VariantOption = None,
    difficulty: Annotated[
        str | None,
        typer.Option("--difficulty", metavar="LEVEL", help=tr("Red's level in the changed games.")),
    ] = None,
    bot: BotOption = None,
    base_rules: Annotated[
        Path | None,
        typer.Option(
            "--base-rules", metavar="FILE", help=tr("The base's {option}.", option="--rules")
        ),
    ] = None,
    base_settings: Annotated[
        list[str] | None,
        typer.Option(
            "--base-set", metavar="KEY=VALUE", help=tr("The base's {option}.", option="--set")
        ),
    ] = None,
    base_variant: Annotated[
        str | None,
        typer.Option(
            "--base-variant", metavar="NAME", help=tr("The base's {option}.", option="--variant")
        ),
    ] = None,
    base_difficulty: Annotated[
        str,
        typer.Option(
            "--base-difficulty",
            metavar="LEVEL",
            help=tr("The base's {option}.", option="--difficulty"),
        ),
    ] = "mortal",
    base_bot: Annotated[
        list[str] | None,
        typer.Option(
            "--base-bot", metavar="SIDE=NAME", help=tr("The base's {option}.", option="--bot")
        ),
    ] = None,
    csv: CsvOption = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.jobs import compare_job
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from ..reports.comparison import comparison_text
    from .batch_runner import BatchRunner

    base = TrialRequest(
        scenario, base_rules, base_settings or (), base_variant, base_difficulty.lower(),
        bots_from(base_bot, "--base-bot"),
    )  # fmt: skip
    changed = TrialRequest(
        scenario,
        rules or base.rules,
        [*(() if rules else base.settings), *(settings or ())],
        variant or base.variant,
        (difficulty or base.difficulty).lower(),
        {**base.bots, **bots_from(bot)},
    )
    runner = BatchRunner(jobs, scheduler, csv, html, overwrite, json, ascii)
    seeds = _seeds(seed, games or (_MOST_UNTIL_SURE if until_sure else None))
    runner.run(compare_job(base.trial(), changed.trial(), seeds, until_sure), comparison_text)


@described(
    tr("Play the same seeds at each value of one key, or at each pair of values of two."),
    example="sweep ford troops.rider.pace 20..80:20 -n 100",
)
def sweep(
    scenario: ScenarioArgument,
    key: Annotated[
        str,
        typer.Argument(
            metavar="KEY", help=tr("A rule's key, as `tigertally rules` lists it, or a scenario's.")
        ),
    ],
    values: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="VALUES...",
            help=tr(
                "A range such as 40..120:20, or a list such as 40,60,90. "
                "For negative values write KEY=-2..2. A second KEY and its values may follow."
            ),
        ),
    ] = None,
    games: GamesOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    bot: BotOption = None,
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    csv: CsvOption = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.scenarios.battles import names_a_campaign
    from tigertally.core.playtest.jobs import sweep_job
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from ..reports.grid_sweep import any_sweep_text
    from .batch_runner import BatchRunner

    request = TrialRequest(scenario, rules, settings or (), variant, difficulty, bots_from(bot))
    words = [key, *(values or ())]
    job = sweep_job(request.trial_with, names_a_campaign(scenario), words, _seeds(seed, games))
    BatchRunner(jobs, scheduler, csv, html, overwrite, json, ascii).run(job, any_sweep_text)
