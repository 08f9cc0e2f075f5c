"""The inks and glyphs that suit this terminal."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from rich.style import Style

from tigertally.core.base import language
from tigertally.core.base.shipped import read_shipped

from .search import folded
from .shades import shade_style
from .themes import themed

Colours = Literal[256, 16, 0]


@cache
def ui_data(name: str) -> dict[str, Any]:
    """The tables of every file in that folder of data/ui, merged."""
    tables: dict[str, Any] = {}
    for path in sorted((files("tigertally.data") / "ui" / name).iterdir(), key=str):
        for table, entries in read_shipped(path).items():
            tables.setdefault(table, {}).update(entries)
    return tables


def locale_is_unicode() -> bool:
    """Python quietly turns the C locale into C.UTF-8, so its own idea cannot be trusted."""
    coerced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    coerced &= os.environ.get("LANG", "C") in ("C", "POSIX", "")
    names = "LC_ALL", "LANG" if coerced else "LC_CTYPE", "LANG"
    locale = next((value for name in names if (value := os.environ.get(name))), "C")
    return "utf8" in locale.lower().replace("-", "")


def has_true_colour() -> bool:
    return os.environ.get("COLORTERM") in ("truecolor", "24bit")


def terminal_colours() -> Colours:
    term = os.environ.get("TERM", "")
    if os.environ.get("NO_COLOR") or term.startswith(("dumb", "vt")):
        return 0
    return 256 if has_true_colour() or "256" in term or "kitty" in term or "direct" in term else 16


class Look:
    def __init__(
        self,
        colours: Colours = 256,
        ascii: bool = False,
        unicode_text: bool = True,
        theme: str = "dark",
        true_colour: bool = False,
        board: str = "signs",
    ) -> None:
        self.colours, self.ascii, self.theme = colours, ascii, theme
        self.true_colour = true_colour and colours == 256
        self.unicode_text = unicode_text  # users' own words may be shown even in ASCII mode
        data, column = ui_data("look"), (256, 16, 0).index(colours)
        self._inks = {
            name: themed(theme, name, ink, column, self.true_colour)
            for name, ink in data["inks"].items()
        }
        self._styles: dict[str, Style] = {}
        self.glyph: dict[str, str] = {name: pair[ascii] for name, pair in data["glyphs"].items()}
        self.terrain: dict[str, dict[str, str]] = data["terrain"]
        self._facings: dict[str, str] = data["facings"]
        self._arms: dict[str, list[str]] = data["arms"]
        self.board = board

    @classmethod
    def of_terminal(cls) -> "Look":
        unicode = locale_is_unicode()
        return cls(terminal_colours(), not unicode, unicode, true_colour=has_true_colour())

    def suited(self, theme: str, ascii: bool | None, board: str) -> "Look":
        """To a player's choices. Where he has made none about ASCII, it stays as it is.

        One who asks for Chinese has a terminal that can show it, whatever his locale says.
        """
        chinese = language.is_chinese() or board == "characters"
        if (theme, ascii, board, chinese) == (self.theme, None, self.board, False):
            return self
        plain = self.ascii if ascii is None else ascii
        text = self.unicode_text or chinese or not plain
        return Look(self.colours, plain, text, theme, self.true_colour, board)

    def character(self, kind: str, name: str) -> str | None:
        """The Chinese one that stands for a troop, a role or a terrain, if the board has them."""
        found = ui_data("characters")[kind].get(name) if self.board == "characters" else None
        if found and language.code_of(language.current()) == "zh-Hans":
            return folded(found)
        return found

    def style(self, ink: str) -> Style:
        """An ink is one or more names, each laid over those before it."""
        if ink not in self._styles:
            self._styles[ink] = Style.combine(map(self._named, ("page", *ink.split())))
        return self._styles[ink]

    def _named(self, name: str) -> Style:
        if name in self._inks:
            return self._inks[name]
        return shade_style(name, self.theme, self.true_colour, self._inks)

    def shade(self, level: int, tint: str = "", upper: bool = False) -> str:
        """The ink of ground so light. Shades that look alike have one name, and cost no bytes."""
        if self.colours != 256:
            return ""
        name = f"{'upper' if upper else 'shade'}{level if self.true_colour else level & ~1}"
        return f"{name}-{tint}" if tint and self.true_colour else name

    def arm(self, troop: str, letter: str) -> str:
        """Two characters. A designer's own troop has its letter."""
        return self._arms[troop][self.ascii] if troop in self._arms else letter * 2

    def facings(self, formation: str | None) -> str:
        return "^>v<" if self.ascii else self._facings.get(formation or "", self._facings["usual"])

    def gauge(self, percent: int, width: int) -> str:
        full = min(width, max(0, (percent * width + 50) // 100))
        return self.glyph["full"] * full + self.glyph["empty"] * (width - full)

    def bar(self, percent: int, width: int, ink: str) -> list[tuple[str, str]]:
        """A gauge that is empty only at 0, with the spent part faint."""
        full = min(width, max(0, -(-percent * width // 100)))
        return [(self.glyph["full"] * full, ink), (self.glyph["empty"] * (width - full), "frame")]

    def columns(self, percents: Sequence[int], rows: int) -> list[str]:
        """A column for each, as rows of text from the top down."""
        steps = self.glyph["rising"]
        each = len(steps) - 1
        heights = [-(-percent * rows * each // 100) for percent in percents]
        return [
            "".join(steps[max(0, min(each, height - row * each))] for height in heights)
            for row in reversed(range(rows))
        ]
