"""A scenario's values in a line. Keys and the names of rules read as they do in the file."""

from typing import Any

from ..toolkit.text import join_list, tr

_UNLABELLED = ("name", "do")


def value_words(value: Any) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, dict):
        parts: list[str] = []
        for key, each in sorted(value.items(), key=lambda pair: pair[0] not in _UNLABELLED):
            told = value_words(each)
            told = told if key in _UNLABELLED else f"{key.replace('_', ' ')} {told}"
            parts.append(f"{parts.pop()} {told}" if key == "to" and parts else told)
        return join_list(parts)
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else " ").join(map(value_words, value))
    return tr("none") if value is None else " ".join(str(value).split())
