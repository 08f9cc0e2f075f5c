"""Plays where the target seems to lie, refits the curve, and confirms its choice on fresh seeds."""

from collections.abc import Sequence
from statistics import fmean, pvariance

import numpy as np
from scipy.optimize import differential_evolution

from ...base.errors import BadInput
from ...base.messages import Message, message
from ..batch import Batch, GameRunner
from ..changed_trial import with_settings
from ..estimates import share_of
from ..findings import Attempt, Balance, BalanceVerdict
from ..measures import estimate_of, measure_of
from ..record import GameRecord, Trial
from ..results import Mean
from .question import BalanceQuestion
from .response import Floats, Response

Point = tuple[int, ...]  # a value for each key

# Shares of the games: with nothing changed, across the ranges, and to confirm the choice.
_BEFORE, _SURVEY, _CONFIRMING = 0.07, 0.17, 1 / 3
_ROUNDS = 7
_WIDEST = 0.3  # an interval wider than this would hold almost any target
_NEAR_ENOUGH = {"wins": 0.01, "losses": 0.005, "length": 0.01}  # of a length, as a share of it
_COST_OF_CHANGE = 0.05  # crossing a whole range is as bad as missing by so much


def balance(
    runner: GameRunner, question: BalanceQuestion, games: int, first_seed: int = 1
) -> tuple[list[GameRecord], Balance]:
    """It plays no more than so many games. Those that it returns are the fresh ones."""
    runner.planned = games
    search = _Search(runner, question, first_seed)
    runner.tell(message("balance.surveying"))
    before = search.play_unchanged(max(2, round(games * _BEFORE)))
    spread = search.spread_of_points(round(games * _SURVEY) // 2)
    search.play(spread, max(1, round(games * _SURVEY) // len(spread)))
    runner.tell(message("balance.closing_in"))
    left = games - round(games * _CONFIRMING) - runner.played
    rounds = max(1, min(_ROUNDS, left // 4))
    for _ in range(rounds):
        if search.results and not runner.halted:
            curve = search.curve()
            # One is where the target seems to be, and one where it may yet be with less change.
            search.play([search.best(curve), search.best(curve, hope=1)], left // (2 * rounds))
    if not (search.results or runner.halted):
        raise BadInput(message("balance.nothing_playable"))
    point = search.choice() if search.results else None
    fresh, first_fresh = list[GameRecord](), search.next_seed
    if point and (trial := search.trial_at(point)):
        runner.tell(message("balance.confirming", values=question.settings(point)))
        fresh = runner.play_apart([trial], first_fresh, games - runner.played)[0].games
    return fresh, search.finding(point, before, fresh, first_fresh)


def meets(target: float, mean: float, low: float, high: float, slack: float) -> bool:
    """The slack is for an interval so narrow that whole numbers could never land in it."""
    return low <= target <= high or abs(mean - target) <= slack


class _Search:
    def __init__(self, runner: GameRunner, question: BalanceQuestion, first_seed: int) -> None:
        self._runner, self._question, self.next_seed = runner, question, first_seed
        ranges = question.ranges
        self._lows = np.array([each.low for each in ranges])
        self._spans = np.array([each.high - each.low for each in ranges])
        self._present = np.array([fmean(e.present or [e.low, e.high]) for e in ranges])
        self._scale = question.target if question.measure == "length" else 1.0
        self._dice = np.random.default_rng(first_seed)
        self._trials: dict[Point, Trial | None] = {}
        self.results: dict[Point, list[float]] = {}

    def trial_at(self, point: Point) -> Trial | None:
        """None where values that are each allowed cannot stand together."""
        if point not in self._trials:
            try:
                settings = self._question.settings(point)
                self._trials[point] = with_settings(self._question.trial, settings)
            except BadInput:
                self._trials[point] = None
        return self._trials[point]

    def _measured(self, games: Sequence[GameRecord]) -> list[float]:
        return [measure_of(game, self._question.measure, self._question.side) for game in games]

    def _play(self, trials: Sequence[Trial], games: int) -> list[Batch]:
        first, self.next_seed = self.next_seed, self.next_seed + games * len(trials)
        return self._runner.play_apart(trials, first, games) if games else []

    def play_unchanged(self, games: int) -> list[float]:
        found = self._measured(self._play([self._question.trial], games)[0].games)
        ranges = self._question.ranges
        if found and all(
            len({*e.present}) == 1 and e.low <= e.present[0] <= e.high for e in ranges
        ):
            self.results[tuple(each.present[0] for each in ranges)] = list(found)
        return found

    def play(self, points: Sequence[Point], games: int) -> None:
        playable = [(point, trial) for point in points if (trial := self.trial_at(point))]
        batches = self._play([trial for _, trial in playable], games)
        for (point, _), batch in zip(playable, batches, strict=False):
            if batch.games:
                self.results.setdefault(point, []).extend(self._measured(batch.games))

    def spread_of_points(self, most: int) -> list[Point]:
        """A Latin hypercube that takes in the ends of every range."""
        count = max(2, min(most, 1 + 6 * len(self._lows)))
        steps = [self._dice.permutation(np.linspace(0, 1, count)) for _ in self._lows]
        points = np.rint(self._lows + np.transpose(steps) * self._spans)
        return sorted({tuple(map(int, point)) for point in points})

    def _scaled(self, points: Sequence[Point] | Floats) -> Floats:
        scaled: Floats = (np.array(points, float) - self._lows) / self._spans
        return scaled

    def curve(self) -> Response:
        results = list(self.results.values())
        counts = np.array([len(each) for each in results])
        means = np.array([fmean(each) for each in results])
        if self._question.measure == "wins":
            # With a win and a loss more, since a few games all one way prove no certainty.
            shares = (means * counts + 1) / (counts + 2)
            spreads = shares * (1 - shares)
        else:
            pooled = sum(pvariance(each) * len(each) for each in results) / counts.sum()
            spreads = np.full(len(results), pooled + (0.01 * self._scale) ** 2)
        return Response(self._scaled(list(self.results)), means, spreads / counts)

    def _costs(self, curve: Response, points: Floats, hope: float) -> Floats:
        likely, doubt = curve.at(self._scaled(points))
        miss = (abs(likely - self._question.target) - hope * doubt) / self._scale
        change = (abs(points - self._present) / self._spans).sum(axis=1)
        costs: Floats = np.maximum(0, miss - _NEAR_ENOUGH[self._question.measure])
        for point in (point for point, trial in self._trials.items() if trial is None):
            costs[(points == point).all(axis=1)] = np.inf
        costs += _COST_OF_CHANGE * change
        return costs

    def best(self, curve: Response, hope: float = 0) -> Point:
        """The least change that meets the target, if the curve errs by `hope` deviations in our
        favour; or else what comes nearest."""
        highs = self._lows + self._spans
        found = differential_evolution(
            lambda columns: self._costs(curve, columns.T, hope),
            list(zip(self._lows, highs, strict=True)),
            x0=np.clip(np.rint(self._present), self._lows, highs),
            integrality=[True] * len(highs),
            popsize=8 + 12 // len(highs), maxiter=15 * len(highs), tol=0.001, polish=False,
            vectorized=True, updating="deferred", rng=self._dice,
        )  # fmt: skip
        return tuple(round(each) for each in found.x)

    def choice(self) -> Point:
        curve = self.curve()
        if self.trial_at(point := self.best(curve)):
            return point
        played = list(self.results)
        return played[int(self._costs(curve, np.array(played, float), 0).argmin())]

    def _verdict(self, measured: Mean) -> BalanceVerdict:
        mean, low, high = measured.mean, measured.low, measured.high
        if self._runner.halted or mean is None or low is None or high is None:
            return BalanceVerdict.UNCONFIRMED
        target, slack = self._question.target, _NEAR_ENOUGH[self._question.measure] * self._scale
        if meets(target, mean, low, high, slack):
            sure = high - low <= _WIDEST * self._scale
            return BalanceVerdict.REACHED if sure else BalanceVerdict.UNCONFIRMED
        # It is out of reach only if the curve clearly falls short of it everywhere.
        likely, doubt = self.curve().at(self._scaled(list(self.results)))
        beyond = (likely - target) * (1 if high < target else -1)
        return BalanceVerdict.MISSED if (beyond > -doubt).any() else BalanceVerdict.OUT_OF_REACH

    def finding(
        self, point: Point | None, before: list[float], fresh: list[GameRecord], first_fresh: int
    ) -> Balance:
        question = self._question
        trial, measure, keys = question.trial, question.measure, [e.key for e in question.ranges]
        measured, was = estimate_of(self._measured(fresh), measure), estimate_of(before, measure)
        wins = share_of(sum(game.winner == question.side for game in fresh), len(fresh))
        verdict = self._verdict(measured)
        return Balance(
            scenario=trial.setup.scenario, kind=trial.kind, title=trial.setup.title,
            label=trial.label, side=question.side, games=self._runner.played,
            partial=self._runner.halted,
            sentence=self._sentence(point, verdict, measured, len(fresh)),
            measure=measure, target=question.target, verdict=verdict,
            value=point[0] if point and len(point) == 1 else None,
            values=dict(zip(keys, point, strict=True)) if point else {},
            was={each.key: sorted({*each.present}) for each in question.ranges},
            before=was, measured=measured, share=wins.share, low=wins.low, high=wins.high,
            first_fresh_seed=first_fresh, fresh_games=len(fresh),
            tried=[
                Attempt(dict(zip(keys, at, strict=True)), len(found), estimate_of(found, measure))
                for at, found in sorted(self.results.items())
            ],
        )  # fmt: skip

    def _sentence(
        self, point: Point | None, verdict: BalanceVerdict, measured: Mean, games: int
    ) -> Message:
        question = self._question
        if point is None:
            return message("balance.too_soon")
        values = question.settings(point)
        if measured.low is None or not games:
            return message("balance.stopped", values=values)
        unit = "days" if question.trial.kind == "campaign" else "turns"
        result = message(
            f"balance.result_{unit if question.measure == 'length' else question.measure}",
            side=question.side, mean=measured.mean, low=measured.low, high=measured.high, n=games,
        )  # fmt: skip
        unchanged = all({*e.present} == {n} for e, n in zip(question.ranges, point, strict=True))
        if verdict is BalanceVerdict.REACHED and unchanged:
            return message("balance.no_change", result=result)
        if verdict is BalanceVerdict.UNCONFIRMED and not self._runner.halted:
            return message("balance.too_few", values=values, result=result)
        return message(f"balance.verdict_{verdict.name.lower()}", values=values, result=result)
