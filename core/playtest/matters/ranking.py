"""Ranks rule values: all of them roughly, the likelier again, and the best on fresh seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.messages import message
from ..batch import GameRunner
from ..findings import KeyEffect, MeasureName
from ..measures import MEASURES, measure_of, showing_of
from ..record import GameRecord
from ..verdicts import FEWEST_PAIRS
from .factorial import Effects, Floats, effects_of, lots
from .variation import Variable, Variation

_STAGES = (0.5, 40), (0.25, 12), (0.25, 0)  # each one's share of the games, and how many it keeps
_GRAINS = {"wins": 1, "length": 1, "losses": 0.01}
_AT_ONCE = 64  # rule sets that are made before any is played


class _Stage(NamedTuple):
    variables: Sequence[Variable]
    design: Floats
    games: list[GameRecord]


class Ranking:
    def __init__(
        self, runner: GameRunner, variation: Variation, side: str, measure: MeasureName, seed: int
    ) -> None:
        self._runner, self._variation, self._side = runner, variation, side
        self._measure: MeasureName = measure
        self._dice, self.next_seed = np.random.default_rng(seed), seed

    def rank(self, variables: Sequence[Variable], games: int) -> list[KeyEffect]:
        """Those that lasted longest come first, since theirs are the figures that luck has had the
        least hand in."""
        found: dict[str, KeyEffect] = {}
        evidence: dict[Variable, tuple[float, float]] = {}  # the weighted sum, and the weight
        for share, kept in _STAGES:
            self._runner.tell(message("matters.varying", n=len(variables)))
            stage = self._play(variables, int(games * share))
            if len(stage.games) < FEWEST_PAIRS or not variables:
                break
            latest = {each.key: each for each in self._effects(stage, confirmed=not kept)}
            found = latest | {key: each for key, each in found.items() if key not in latest}
            signs = self._signs(stage)
            for nth, variable in enumerate(variables):
                total, weight = evidence.get(variable, (0.0, 0.0))
                precision = 1 / max(float(signs.errors[nth]), 1e-9) ** 2
                evidence[variable] = total + signs.sizes[nth] * precision, weight + precision
            strength = {each: abs(evidence[each][0]) / evidence[each][1] for each in variables}
            variables = sorted(variables, key=lambda each: -strength[each])[:kept]
        return list(found.values())

    def _play(self, variables: Sequence[Variable], games: int) -> _Stage:
        played = list[GameRecord]()
        if not variables:
            return _Stage(variables, np.zeros((0, 0)), played)
        design = lots(self._dice, games, len(variables))
        for first in range(0, games, _AT_ONCE):
            if self._runner.halted:
                break
            trials = []
            for row in design[first : first + _AT_ONCE]:
                wanted = [
                    (each, each.higher if up else each.lower)
                    for each, up in zip(variables, row, strict=True)
                ]
                trial, made = self._variation.trial_with(wanted)
                for each, _ in set(wanted) - set(made):
                    between = (each.value - each.lower) / (each.higher - each.lower)
                    row[variables.index(each)] = between
                trials.append(trial)
            batches = self._runner.play_apart(trials, self.next_seed, 1)
            self.next_seed += len(trials)
            played += [game for batch in batches for game in batch.games]
        return _Stage(variables, design[: len(played)], played)

    def _on(self, stage: _Stage, measure: MeasureName) -> Effects:
        outcomes = [measure_of(game, measure, self._side) for game in stage.games]
        return effects_of(stage.design, np.array(outcomes, float), _GRAINS[measure])

    def _signs(self, stage: _Stage) -> Effects:
        """What the choice for the next stage goes by."""
        if self._measure != "wins":
            return self._on(stage, self._measure)
        return effects_of(stage.design, np.array([showing_of(g, self._side) for g in stage.games]))

    def _effects(self, stage: _Stage, confirmed: bool) -> list[KeyEffect]:
        effects = {measure: self._on(stage, measure) for measure in MEASURES}
        main = effects[self._measure]
        found = [
            KeyEffect(
                each.key, each.value, each.lower, each.higher, *main.interval(nth),
                confirmed and main.is_clear(nth), confirmed,
                {measure: on.interval(nth)[0] for measure, on in effects.items()},
            )
            for nth, each in enumerate(stage.variables)
        ]  # fmt: skip
        return sorted(found, key=lambda each: -abs(each.effect))
