"""Small things that many pages do to text."""

from fractions import Fraction

from tigertally.core.base.ids import Side

from .text import Phrase

SIDE_NAMES: dict[Side, Phrase] = {"red": Phrase("red"), "blue": Phrase("blue")}


def upper(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: Fraction) -> str:
    return f"{round(chance * 100)}%"


def flowing(text: str) -> list[str]:
    """Paragraphs. A single line break is only how the file was wrapped."""
    return [" ".join(part.split()) for part in text.strip().split("\n\n")]
