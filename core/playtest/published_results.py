"""The game's published figures, each measured afresh beside its target."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import Annotated, Literal, NamedTuple, assert_never

from msgspec import Meta

from ..base.errors import BadInput
from ..base.messages import message
from ..battle.scenario.quick_names import GROUNDS
from ..files.rules.loading import DATA
from ..files.toml import decoding, reader
from ..rules.schema import Data
from .batch import Batch
from .comparison import lone_difference
from .record import GameRecord, SideRecord, Trial
from .request import USUAL_DIFFICULTY, TrialRequest
from .statistics import Interval, mean_interval, wilson

FigureMeasure = Literal[
    "red_wins", "blue_wins", "red_share_of_decided", "decided", "on_time", "turns",
    "order_delay", "winner_dead", "loser_dead", "killed_as_fugitives", "blue_lost_when_beaten",
    "commonest_plan",
]  # fmt: skip
# A batch of `generated` is shared among these twenty, on none of which the AI was tuned.
GENERATED = tuple(
    f"quick:{size}:{ground}:{seed}"
    for ground in GROUNDS
    for size, seed in (("small", 10_001), ("small", 10_002), ("medium", 10_003), ("medium", 10_004))
)


class FigureGames(Data, frozen=True):
    scenario: str
    variant: str | None = None
    difficulty: str = USUAL_DIFFICULTY
    red: str = "ai"
    blue: str = "ai"
    set: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        return GENERATED if self.scenario == "generated" else (self.scenario,)


class PublishedResult(Data, frozen=True):
    """With `less`, the figure is the difference between two batches of the same seeds."""

    title: str
    measure: FigureMeasure
    games: FigureGames
    less: FigureGames | None = None
    least: int | None = None
    most: int | None = None
    times: Annotated[int, Meta(ge=1, le=100)] = 1  # as many games, to resolve a small effect
    sure: bool = False  # the whole interval must reach the target, and not just the figure


class _ResultsFile(Data, frozen=True):
    figures: tuple[PublishedResult, ...]


class Measurement(NamedTuple):
    figure: PublishedResult
    value: float | None  # shares are in percent
    interval: Interval | None  # 95%

    @property
    def met(self) -> bool:
        least, most, value = self.figure.least, self.figure.most, self.value
        if self.figure.sure:
            value = self.interval[0] if self.interval else None
        if value is None:
            return False
        return (least is None or value >= least) and (most is None or value <= most)


def published(words: Sequence[str] = ()) -> list[PublishedResult]:
    source = reader.read(DATA / "figures.toml")
    figures = decoding.decode(reader.parse(source), _ResultsFile, source).figures
    found = [
        each
        for each in figures
        if all(word.lower() in f"{each.title} {each.games.scenario}".lower() for word in words)
    ]
    if not found:
        raise BadInput(message("playtest.no_such_figure", words=" ".join(words)))
    return found


def measure(
    figures: Sequence[PublishedResult],
    request: TrialRequest,
    seeds: range,
    play: Callable[[Trial, range], Batch],
) -> Iterator[Measurement]:
    """`request` brings the rule changes. A batch that several figures need is played once."""
    played: dict[tuple[FigureGames, int], list[GameRecord]] = {}

    def games_of(games: FigureGames, times: int) -> list[GameRecord]:
        if (games, times) not in played:
            bots = {"red": games.red, "blue": games.blue}
            settings = [*request.settings, *games.set]
            every, found = range(seeds.start, seeds.start + len(seeds) * times), []
            for nth, field in enumerate(games.fields[: len(every)]):
                wanted = TrialRequest(
                    field, request.rules, settings, games.variant, games.difficulty, bots
                )
                found += play(wanted.trial(), every[nth :: len(games.fields)]).games
            played[games, times] = found
        return played[games, times]

    for figure in figures:
        games = games_of(figure.games, figure.times)
        if figure.less is None:
            yield Measurement(figure, *value_of(figure.measure, games))
            continue
        change = lone_difference(figure.measure, games_of(figure.less, figure.times), games)
        scale = 100 if change.unit == "share" else 1
        ends = None if change.low is None or change.high is None else (change.low, change.high)
        value = None if change.difference is None else scale * change.difference
        yield Measurement(figure, value, ends and (scale * ends[0], scale * ends[1]))


def value_of(
    measure: FigureMeasure, games: Sequence[GameRecord]
) -> tuple[float | None, Interval | None]:
    decided = [game for game in games if game.winner and game.ending != "time"]
    winners = [game.sides[game.winner] for game in decided if game.winner]
    losers = [each for game in decided for each in game.losers]
    match measure:
        case "red_wins" | "blue_wins":
            winner = "red" if measure == "red_wins" else "blue"
            return _share(sum(game.winner == winner for game in games), len(games))
        case "red_share_of_decided":
            return _share(sum(game.winner == "red" for game in decided), len(decided))
        case "decided":
            return _share(len(decided), len(games))
        case "on_time":
            return _share(sum(game.ending == "time" for game in games), len(games))
        case "turns":
            return median(game.turns for game in games), None
        case "order_delay":
            delays = [game.sides["red"].mean_order_delay for game in games]
            return _mean([delay for delay in delays if delay is not None])
        case "winner_dead" | "loser_dead":
            sides = winners if measure == "winner_dead" else losers
            return _mean([100 * side.dead / side.men for side in sides])
        case "killed_as_fugitives":
            dead = sum(side.dead for side in losers)
            fleeing = sum(side.dead_after_break for side in losers)
            return 100 * fleeing / dead if dead else None, None
        case "blue_lost_when_beaten":
            beaten: list[SideRecord] = [g.sides["blue"] for g in decided if g.winner == "red"]
            return _mean([100 * (side.dead + side.captured) / side.men for side in beaten])
        case "commonest_plan":
            plans = Counter(kind for game in games for kind in game.plans.values())
            return _share(max(plans.values(), default=0), plans.total())
        case _:
            assert_never(measure)


def _share(count: int, of: int) -> tuple[float | None, Interval | None]:
    low, high = wilson(count, of)
    return (100 * count / of, (100 * low, 100 * high)) if of else (None, None)


def _mean(values: list[float]) -> tuple[float | None, Interval | None]:
    return fmean(values) if values else None, mean_interval(values)
