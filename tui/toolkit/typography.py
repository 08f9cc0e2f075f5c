"""What only shows once pieces of text are joined: French elision, and each language's stops."""

import re
from collections.abc import Sequence

from tigertally.core.base import language

Spans = Sequence[tuple[str, str]]

_HAN = "[\u3000-\u9fff\uff01-\uff5e]"
_FULL_WIDTH = {",": "，", ";": "；", ":": "："}
_LATIN_STOP = re.compile(rf"(?<={_HAN})([,;:]) |(?<!\s)([,;:]) (?={_HAN})")
_AFTER_A_STOP = re.compile(r"(?<=[，。；：！？」]) (?! )")
_BEFORE_A_NAME = re.compile(r"\b([Dd]|[Qq]u)e (?=[AEIOUÉ][a-zéè])")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\.\d)(?<!\.\d\d),(?=\d{3}(?!\d|\.\d))")
_UNSPACED = re.compile(r"(?<=[\w)%])([:;])(?= )")


def _is_french() -> bool:
    return language.code_of(language.current()) == "fr"


def with_thousands(text: str) -> str:
    """In French a comma would read as the decimal mark."""
    return _THOUSANDS.sub("\xa0", text) if "," in text and _is_french() else text


def _replaced(spans: Spans, pattern: re.Pattern[str], stop: str | None) -> Spans:
    """Each span is searched with the character before it, which may be in the last span."""
    found, before = [], " "
    for text, ink in spans:
        whole = before + text
        parts, done = [], 1
        for match in pattern.finditer(whole, 1):
            new = _FULL_WIDTH[match[0][0]] if stop is None else match.expand(stop)
            parts += [whole[done : match.start()], new]
            done = match.end()
        found.append(("".join(parts) + whole[done:], ink))
        before = whole[-1]
    return found


def in_columns(spans: Spans) -> Spans:
    """Nothing changes its width."""
    if language.is_chinese():
        return _replaced(spans, _LATIN_STOP, None)
    return [(with_thousands(text), ink) for text, ink in spans] if _is_french() else spans


def as_prose(spans: Spans) -> Spans:
    if language.is_chinese():
        return _replaced(in_columns(spans), _AFTER_A_STOP, "")
    if _is_french():
        return _replaced(_replaced(in_columns(spans), _BEFORE_A_NAME, r"\1'"), _UNSPACED, "\xa0\\1")
    return spans
