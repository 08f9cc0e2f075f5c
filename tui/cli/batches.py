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
_MOST_GAMES = 1_000_000
_MOST_JOBS = 256
_LAST_SEED = 2**63 - 1 - _MOST_GAMES  # a save holds a seed in 64 bits

GamesOption = Annotated[
    int | None,
    typer.Option(
        "-n", "--games", metavar="N", min=1, max=_MOST_GAMES,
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
        help=tr("Who plays a side: ai, idle, rush, random, opening, always-CARD or module:name."),
    ),
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help=tr("Also write a row for each game."))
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
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help=tr("Play one game, and keep it."))
    ] = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from .batch_runner import BatchRunner

    trial = TrialRequest(
        scenario, rules, settings or (), variant, difficulty, bots_from(bot), character
    ).trial()
    seeds = _seeds(seed, games or (1 if save else None))
    BatchRunner(seeds, jobs, scheduler, csv, overwrite, json, ascii).sim(trial, save)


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
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.request import TrialRequest, bots_from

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
    runner = BatchRunner(_seeds(seed, games), jobs, scheduler, csv, overwrite, json, ascii)
    runner.compare(base.trial(), changed.trial())


@described(
    tr("Play the same seeds at each value of one rule."),
    example="sweep ford troops.rider.pace 20..80:20 -n 100",
)
def sweep(
    scenario: ScenarioArgument,
    key: Annotated[
        str, typer.Argument(metavar="KEY", help=tr("A rule's key, as `tigertally rules` lists it."))
    ],
    values: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="VALUES...",
            help=tr(
                "A range such as 40..120:20, or a list such as 40,60,90. "
                "For negative values write KEY=-2..2."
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
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.playtest.request import TrialRequest, bots_from
    from tigertally.core.playtest.sweep_values import values_from

    from .batch_runner import BatchRunner

    key, _, attached = key.partition("=")
    steps, bots = values_from([attached, *(values or ())]), bots_from(bot)
    requests = [
        TrialRequest(
            scenario, rules, [*(settings or ()), f"{key}={step}"], variant, difficulty, bots
        )
        for step in steps
    ]
    runner = BatchRunner(_seeds(seed, games), jobs, scheduler, csv, overwrite, json, ascii)
    runner.sweep(key, steps, [request.trial() for request in requests])
