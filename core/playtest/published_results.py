"""The game's published figures, each measured afresh beside its target."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from ..base.errors import BadInput
from ..files.rules.loading import DATA
from ..files.toml import decoding, reader
from ..rules.schema import Data
from .batch import Batch
from .comparison import lone_difference
from .record import GameRecord, SideRecord, Trial
from .request import USUAL_DIFFICULTY, TrialRequest
from .statistics import Interval, mean_interval, wilson

Measure = Literal[
    "red wins", "blue wins", "red's share of decided", "decided", "on time", "turns",
    "order delay", "winner's dead", "loser's dead", "killed as fugitives", "blue lost when beaten",
]  # fmt: skip


class Games(Data, frozen=True):
    scenario: str
    variant: str | None = None
    difficulty: str = USUAL_DIFFICULTY
    red: str = "ai"
    blue: str = "ai"
    set: tuple[str, ...] = ()


class PublishedResult(Data, frozen=True):
    """With `less`, the figure is the difference between two batches of the same seeds."""

    title: str
    measure: Measure
    games: Games
    less: Games | None = None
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
        raise BadInput(f"no figure's title or scenario holds {' '.join(words)!r}")
    return found


def measure(
    figures: Sequence[PublishedResult], recipe: TrialRequest, play: Callable[[Trial, int], Batch]
) -> Iterator[Measurement]:
    """`recipe` brings the rule changes. A batch that several figures need is played once."""
    played: dict[tuple[Games, int], list[GameRecord]] = {}

    def games_of(games: Games, times: int) -> list[GameRecord]:
        if (games, times) not in played:
            bots = {"red": games.red, "blue": games.blue}
            settings = [*recipe.settings, *games.set]
            wanted = TrialRequest(
                games.scenario, recipe.rules, settings, games.variant, games.difficulty, bots
            )
            played[games, times] = play(wanted.trial(), times).games
        return played[games, times]

    for figure in figures:
        games = games_of(figure.games, figure.times)
        if figure.less is None:
            yield Measurement(figure, *value_of(figure.measure, games))
            continue
        name = figure.measure.replace(" ", "_")
        change = lone_difference(name, games_of(figure.less, figure.times), games)
        scale = 100 if change.unit == "share" else 1
        ends = None if change.low is None or change.high is None else (change.low, change.high)
        value = None if change.difference is None else scale * change.difference
        yield Measurement(figure, value, ends and (scale * ends[0], scale * ends[1]))


def value_of(measure: Measure, games: Sequence[GameRecord]) -> tuple[float | None, Interval | None]:
    decided = [game for game in games if game.winner and game.ending != "time"]
    winners = [game.sides[game.winner] for game in decided if game.winner]
    losers = [each for game in decided for each in game.losers]
    match measure:
        case "red wins" | "blue wins":
            return _share(sum(game.winner == measure.split()[0] for game in games), len(games))
        case "red's share of decided":
            return _share(sum(game.winner == "red" for game in decided), len(decided))
        case "decided":
            return _share(len(decided), len(games))
        case "on time":
            return _share(sum(game.ending == "time" for game in games), len(games))
        case "turns":
            return median(game.turns for game in games), None
        case "order delay":
            delays = [game.sides["red"].mean_order_delay for game in games]
            return _mean([delay for delay in delays if delay is not None])
        case "winner's dead" | "loser's dead":
            sides = winners if measure == "winner's dead" else losers
            return _mean([100 * side.dead / side.men for side in sides])
        case "killed as fugitives":
            dead = sum(side.dead for side in losers)
            return 100 * sum(
                side.dead_after_break for side in losers
            ) / dead if dead else None, None
        case "blue lost when beaten":
            beaten: list[SideRecord] = [g.sides["blue"] for g in decided if g.winner == "red"]
            return _mean([100 * (side.dead + side.captured) / side.men for side in beaten])


def _share(count: int, of: int) -> tuple[float | None, Interval | None]:
    low, high = wilson(count, of)
    return (100 * count / of, (100 * low, 100 * high)) if of else (None, None)


def _mean(values: list[float]) -> tuple[float | None, Interval | None]:
    return fmean(values) if values else None, mean_interval(values)
