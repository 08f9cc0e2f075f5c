"""The values that a sweep steps through."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from ..base.errors import BadInput
from ..base.messages import message
from ..files.scenarios.settings import scenario_keys
from ..files.toml.changes import EVERY
from ..files.toml.decoding import spelt
from ..files.toml.reader import fold
from ..rules.ruleset import Rules
from .job import MOST_TRIALS

_MOST_CELLS = 400
_KEY = re.compile(r"(\*|[^\W\d][\w-]*)(\.[^.,=]+)*")
_RANGE = re.compile(r"([+-]?\d{1,9})\s*(?:\.\.|:)\s*([+-]?\d{1,9})(?:\s*:\s*[+-]?(\d{1,9}))?")


class Axis(NamedTuple):
    key: str
    values: list[str]


def axes_from(words: Sequence[str], campaign: bool) -> list[Axis]:
    """One key or two, each followed by its values. A key's first may be joined to it by `=`."""
    tables = [*scenario_keys(campaign), *Rules.__struct_fields__, EVERY]
    following = [*words[1:], ""]
    starts = [0] + [n for n in range(1, len(words)) if _is_a_key(words[n], following[n], tables)]
    if len(starts) > 1 and starts[1] == 1 and "=" not in words[0]:
        del starts[1]  # the first key has no value yet
    if len(starts) > 2:
        raise BadInput(message("playtest.too_many_keys", key=words[starts[2]][:80]))
    axes = []
    for start, end in pairwise([*starts, len(words)]):
        key, _, attached = words[start].partition("=")
        axes.append(Axis(key, values_from([attached, *words[start + 1 : end]])))
    if len({fold(axis.key) for axis in axes}) < len(axes):
        raise BadInput(message("playtest.key_twice", key=axes[0].key))
    if prod(len(axis.values) for axis in axes) > _MOST_CELLS:
        raise BadInput(message("playtest.too_many_cells", most=_MOST_CELLS))
    return axes


def settings_along(axes: Sequence[Axis]) -> list[list[str]]:
    """Those of each batch, row by row."""
    lines = ([f"{axis.key}={value}" for value in axis.values] for axis in axes)
    return [list(settings) for settings in product(*lines)]


def _is_a_key(word: str, following: str, tables: Sequence[str]) -> bool:
    """Some keys are values too, such as `night`, so it goes also by what follows."""
    key, joined, _ = word.partition("=")
    if not _KEY.fullmatch(key):
        return False
    if joined or _RANGE.fullmatch(following):
        return True
    dotted, known = "." in key, bool(spelt(key.partition(".")[0], tables))
    many = "," in following or following.lstrip("+-").isdecimal()
    return dotted + known + many >= 2


def values_from(words: Sequence[str]) -> list[str]:
    """Each word is FIRST..LAST[:STEP], a list with commas, or one value."""
    values: list[str] = []
    for word in words:
        # The commas of a TOML list or table are its own.
        whole = word.lstrip().startswith(("[", "{", '"'))
        for part in [word.strip()] if whole else map(str.strip, word.split(",")):
            if found := _RANGE.fullmatch(part):
                values += _steps(part, int(found[1]), int(found[2]), int(found[3] or 1))
            elif not whole and (".." in part or re.fullmatch(r"\d+-\d+", part)):
                raise BadInput(message("playtest.not_a_range", given=part))
            elif part:
                values.append(part)
    values = list(dict.fromkeys(values))
    if len(values) < 2:
        raise BadInput(message("playtest.too_few_values"))
    if len(values) > MOST_TRIALS:
        raise BadInput(message("playtest.too_many_values", most=MOST_TRIALS))
    return values


def _steps(given: str, first: int, last: int, step: int) -> list[str]:
    if not step:
        raise BadInput(message("playtest.zero_step", given=given))
    way = 1 if last >= first else -1
    return [str(value) for value in range(first, last + way, way * step)[: MOST_TRIALS + 1]]
