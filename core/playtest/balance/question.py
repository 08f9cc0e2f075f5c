"""What `balance` is asked, checked before any game is played."""

import re
from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from ...base.errors import BadInput
from ...base.messages import located, message
from ...battle.scenario.schema import BattleScenario
from ...files.toml.reader import fold
from ..changed_trial import present_values, with_settings
from ..findings import MeasureName
from ..measures import measure_named, side_named
from ..record import Trial

MOST_KEYS = 8
_RANGE = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})")


class KeyRange(NamedTuple):
    key: str
    low: int
    high: int
    present: list[int]  # the values that it stands for now, as far as they are known


class BalanceQuestion(NamedTuple):
    trial: Trial
    ranges: list[KeyRange]
    side: str
    measure: MeasureName
    target: float

    @property
    def usual_games(self) -> int:
        return 300 * (1 + len(self.ranges))

    def settings(self, point: Sequence[int]) -> list[str]:
        return [f"{each.key}={n}" for each, n in zip(self.ranges, point, strict=True)]


def balance_question(
    trial: Trial,
    words: Sequence[str],
    side: str | None = None,
    measure: str = "wins",
    target: str | None = None,
) -> BalanceQuestion:
    """The words are KEY LOW..HIGH, once or more."""
    words = [part for word in words for part in word.split("=") if part]
    if not words or len(words) % 2:
        raise BadInput(message("balance.key_and_range"))
    if len(words) > 2 * MOST_KEYS:
        raise BadInput(message("balance.too_many_keys", most=MOST_KEYS))
    keys = words[::2]
    for nth, key in enumerate(keys):
        if fold(key) in map(fold, keys[:nth]):
            raise BadInput(message("playtest.key_twice", key=key[:80]))
    chosen = measure_named(measure)
    ranges = [_range_of(trial, key, given) for key, given in zip(keys, words[1::2], strict=True)]
    return BalanceQuestion(
        trial, ranges, side_named(side, trial.sides), chosen, _target(trial, chosen, target, keys)
    )


def _range_of(trial: Trial, key: str, given: str) -> KeyRange:
    if not (found := _RANGE.fullmatch(given.strip())):
        raise BadInput(message("balance.not_a_range", key=key[:80], given=given[:80]))
    low, high = int(found[1]), int(found[2])
    if low >= high:
        raise BadInput(message("balance.empty_range", key=key[:80], given=given))
    for end in (low, high):
        try:
            with_settings(trial, [f"{key}={end}"])
        except BadInput as error:
            place = f"{key[:80]} {given}"
            raise BadInput(*(located(place, each) for each in error.messages[:3])) from None
    present = present_values(trial, key)
    return KeyRange(key, low, high, present if all(type(n) is int for n in present) else [])


def _target(trial: Trial, measure: MeasureName, given: str | None, keys: Sequence[str]) -> float:
    if given is None:
        if measure != "wins":
            raise BadInput(message("balance.needs_target", measure=measure))
        return 1 / len(trial.sides)
    try:
        text = given.strip()
        target = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        target = float("nan")
    if measure != "length":
        if not 0 <= target <= 1:
            raise BadInput(message("balance.target_share", given=given[:80]))
    elif not (isfinite(target) and target >= 1):
        raise BadInput(message("balance.target_length", given=given[:80]))
    elif isinstance(trial.scenario, BattleScenario) and "turns" not in map(fold, keys):
        if target > (most := trial.scenario.turns + trial.rules.rout.pursuit_turns):
            raise BadInput(message("balance.target_too_long", given=given[:80], most=most))
    return target
