"""Stands in for the characters that some terminals draw one column wide and others two."""

import re
import unicodedata
from functools import lru_cache

_SIGNS = dict(zip("‘’′“”″‐–—―·•×÷¡¿ßðÐþÞ", "'''\"\"\"----.*x/!?sdDpP", strict=True))
_LATIN = re.compile(r"LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z])")


def unambiguous(text: str) -> str:
    """Of the same width: é becomes e, and Chinese, which is always wide, stays."""
    return text if text.isascii() else "".join(map(_stand_in, unicodedata.normalize("NFC", text)))


@lru_cache(4096)
def _stand_in(char: str) -> str:
    if unicodedata.east_asian_width(char) != "A":
        return char
    if unicodedata.category(char).startswith("M"):
        return ""
    if char in _SIGNS:
        return _SIGNS[char]
    if latin := _LATIN.match(unicodedata.name(char, "")):
        return latin[2].lower() if latin[1] == "SMALL" else latin[2]
    plain = unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"
