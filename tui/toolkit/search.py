"""Finding what has all of some words, whatever their case, accents, script or language."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from tigertally.core.base.shipped import read_shipped


@lru_cache(1 << 14)
def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    from tigertally.core.maps.chinese import simplified  # the first frame does without the maps

    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return simplified(bare.casefold()).replace("’", "'")


@cache
def _english_for() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for term, others in read_shipped(files("tigertally.data") / "locale" / "glossary.toml").items():
        for word in (word for each in others for word in each.split("; ")):
            found.setdefault(folded(word), []).append(folded(term))
    return found


def has_all(words: str, text: str) -> bool:
    """A term of the glossary also finds its English, in which the keys of files are written."""
    typed, within = folded(words).strip(), folded(text)

    def has(word: str) -> bool:
        return word in within or any(term in within for term in _english_for().get(word, ()))

    return has(typed) or all(map(has, typed.split()))
