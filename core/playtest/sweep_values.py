"""The values that a sweep steps through."""

import re
from collections.abc import Sequence

from ..base.errors import BadInput
from ..base.messages import message
from .job import MOST_TRIALS

_RANGE = re.compile(r"([+-]?\d{1,9})\s*(?:\.\.|:)\s*([+-]?\d{1,9})(?:\s*:\s*[+-]?(\d{1,9}))?")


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
