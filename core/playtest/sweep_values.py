"""The values that a sweep steps through."""

import re
from collections.abc import Sequence

from ..base.errors import BadInput
from .job import MOST_TRIALS

_RANGE = re.compile(r"([+-]?\d{1,9})\s*(?:\.\.|:)\s*([+-]?\d{1,9})(?:\s*:\s*[+-]?(\d{1,9}))?")
_HINT = "write a range such as 40..120:20, or a list such as 40,60,90"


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
                raise BadInput(f"{part}: not a range of whole numbers; {_HINT}")
            elif part:
                values.append(part)
    values = list(dict.fromkeys(values))
    if len(values) < 2:
        raise BadInput(f"a sweep needs at least two values; {_HINT}")
    if len(values) > MOST_TRIALS:
        raise BadInput(f"a sweep takes at most {MOST_TRIALS} values; take longer steps")
    return values


def _steps(given: str, first: int, last: int, step: int) -> list[str]:
    if not step:
        raise BadInput(f"{given}: the step cannot be 0")
    way = 1 if last >= first else -1
    return [str(value) for value in range(first, last + way, way * step)[: MOST_TRIALS + 1]]
