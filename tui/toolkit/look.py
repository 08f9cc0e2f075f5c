"""The inks and glyphs that suit this terminal."""

import os
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from rich.style import Style

from tigertally.core.base.shipped import read_shipped

from .themes import theme_data, themed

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


def terminal_colours() -> Colours:
    term = os.environ.get("TERM", "")
    if os.environ.get("NO_COLOR") or term.startswith(("dumb", "vt")):
        return 0
    rich = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return 256 if rich or "256" in term or "kitty" in term or "direct" in term else 16


class Look:
    def __init__(
        self,
        colours: Colours = 256,
        ascii: bool = False,
        unicode_text: bool = True,
        theme: str = "dark",
    ) -> None:
        self.colours, self.ascii, self.theme = colours, ascii, theme
        self.higher: str = theme_data(theme)["higher"]  # how height shows; English, for `tr_data`
        self.unicode_text = unicode_text  # users' own words may be shown even in ASCII mode
        data, column = ui_data("look"), (256, 16, 0).index(colours)
        self._inks = {name: themed(theme, name, ink, column) for name, ink in data["inks"].items()}
        self._styles: dict[str, Style] = {}
        self.glyph: dict[str, str] = {name: pair[ascii] for name, pair in data["glyphs"].items()}
        self.terrain: dict[str, dict[str, str]] = data["terrain"]
        self._facings: dict[str, str] = data["facings"]

    @classmethod
    def of_terminal(cls) -> "Look":
        unicode = locale_is_unicode()
        return cls(terminal_colours(), not unicode, unicode)

    def suited(self, theme: str, ascii: bool | None) -> "Look":
        """To a player's choices. Where he has made none about ASCII, it stays as it is."""
        if (theme, ascii) == (self.theme, None):
            return self
        plain = self.ascii if ascii is None else ascii
        return Look(self.colours, plain, self.unicode_text or not plain, theme)

    def style(self, ink: str) -> Style:
        """An ink is one or more names, each laid over those before it."""
        if ink not in self._styles:
            self._styles[ink] = Style.combine(self._inks[name] for name in ("page", *ink.split()))
        return self._styles[ink]

    def facings(self, formation: str | None) -> str:
        return "^>v<" if self.ascii else self._facings.get(formation or "", self._facings["usual"])

    def gauge(self, percent: int, width: int) -> str:
        full = min(width, max(0, (percent * width + 50) // 100))
        return self.glyph["full"] * full + self.glyph["empty"] * (width - full)
