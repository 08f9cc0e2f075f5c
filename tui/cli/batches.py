"""`sim`, `compare` and `sweep`: many games without a screen."""

from pathlib import Path
from typing import Annotated

import typer

from .options import (
    AsciiOption,
    DifficultyOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    ScenarioArgument,
    SetOption,
    VariantOption,
)

_USUAL_GAMES = 100
_MOST_GAMES = 1_000_000
_MOST_JOBS = 256
_LAST_SEED = 2**63 - 1 - _MOST_GAMES  # a save holds a seed in 64 bits

GamesOption = Annotated[
    int | None,
    typer.Option(
        "-n", "--games", metavar="N", min=1, max=_MOST_GAMES,
        help=f"How many seeds to play; {_USUAL_GAMES} unless told.",
    ),
]  # fmt: skip
SeedOption = Annotated[
    int, typer.Option("--seed", metavar="S", min=0, max=_LAST_SEED, help="The first seed.")
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", metavar="J", min=1, max=_MOST_JOBS,
        help="Games at once; one for each core unless told.",
    ),
]  # fmt: skip
BotOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="SIDE=NAME",
        help="Who plays a side: ai, idle, rush, random or module:name.",
    ),
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write a row for each game.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")
]


def _seeds(first: int, games: int | None) -> range:
    return range(first, first + (games or _USUAL_GAMES))


def sim(
    scenario: ScenarioArgument,
    games: GamesOption = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    difficulty: DifficultyOption = "mortal",
    bot: BotOption = None,
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    csv: CsvOption = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Play one game, and keep it.")
    ] = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    """Play many battles or campaigns without a screen, and sum them up.

    The difficulty is red's. Ctrl+C stops early and sums up the games finished by then.

    Example: tigertally sim ford -n 200 --bot blue=rush
    """
    from tigertally.core.playtest.request import TrialRequest, bots_from

    from .batch_runner import BatchRunner

    trial = TrialRequest(
        scenario, rules, settings or (), variant, difficulty, bots_from(bot)
    ).trial()
    seeds = _seeds(seed, games or (1 if save else None))
    BatchRunner(seeds, jobs, scheduler, csv, overwrite, json, ascii).sim(trial, save)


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
        typer.Option("--difficulty", metavar="LEVEL", help="Red's level in the changed games."),
    ] = None,
    bot: BotOption = None,
    base_rules: Annotated[
        Path | None, typer.Option("--base-rules", metavar="FILE", help="The base's --rules.")
    ] = None,
    base_settings: Annotated[
        list[str] | None, typer.Option("--base-set", metavar="KEY=VALUE", help="The base's --set.")
    ] = None,
    base_variant: Annotated[
        str | None, typer.Option("--base-variant", metavar="NAME", help="The base's --variant.")
    ] = None,
    base_difficulty: Annotated[
        str, typer.Option("--base-difficulty", metavar="LEVEL", help="The base's --difficulty.")
    ] = "mortal",
    base_bot: Annotated[
        list[str] | None, typer.Option("--base-bot", metavar="SIDE=NAME", help="The base's --bot.")
    ] = None,
    csv: CsvOption = None,
    overwrite: OverwriteOption = False,
    scheduler: SchedulerOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    """Play the same seeds with and without a change, and say what it did.

    The base is the shipped game with the --base-... options. The changed game is the base with
    the plain options laid over it; --rules takes the place of both --base-rules and --base-set.

    Example: tigertally compare ford -n 400 --set troops.rider.pace=80
    """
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
    bench = BatchRunner(_seeds(seed, games), jobs, scheduler, csv, overwrite, json, ascii)
    bench.compare(base.trial(), changed.trial())


def sweep(
    scenario: ScenarioArgument,
    key: Annotated[
        str, typer.Argument(metavar="KEY", help="A rule's key, as `tigertally rules` lists it.")
    ],
    values: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="VALUES...",
            help="A range such as 40..120:20, or a list such as 40,60,90. "
            "For negative values write KEY=-2..2.",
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
    """Play the same seeds at each value of one rule.

    Example: tigertally sweep ford troops.rider.pace 20..80:20 -n 100
    """
    from tigertally.core.playtest.request import TrialRequest, bots_from
    from tigertally.core.playtest.sweep_values import values_from

    from .batch_runner import BatchRunner

    key, _, attached = key.partition("=")
    steps, bots = values_from([attached, *(values or ())]), bots_from(bot)
    trials = [
        TrialRequest(
            scenario, rules, [*(settings or ()), f"{key}={step}"], variant, difficulty, bots
        )
        for step in steps
    ]
    bench = BatchRunner(_seeds(seed, games), jobs, scheduler, csv, overwrite, json, ascii)
    bench.sweep(key, steps, [recipe.trial() for recipe in trials])
