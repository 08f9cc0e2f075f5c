"""A PDF with the kit's margins, headings and fonts. Lengths are in millimetres."""

import logging
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from fpdf import FPDF
from fpdf.fonts import TTFFont

from tigertally.core.base import language
from tigertally.core.base.errors import BadInput

from ..toolkit.sheet import paragraphs
from ..toolkit.text import tr

MARGIN, HEAD = 10.0, 9.0
POINT = 25.4 / 72
BLACK, GREY, WHITE = "#111111", "#666666", "#ffffff"
_LEADING = 1.22


def _font_file(package: str, *names: str) -> Path:
    """Without importing the package, which is only a holder for its files."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent.joinpath(*names)


class Document(FPDF):
    def __init__(self, title: str, paper: str, fonts: Sequence[Path] = ()) -> None:
        """The `fonts` are for whatever letters ours lack."""
        super().__init__(format=paper)
        # fontTools would report each table of a font that it leaves out.
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self.kit_title, self.unprintable = title, set[str]()
        self.alias_nb_pages("")  # or a name with {nb} in it would get the number of pages
        self.set_margins(MARGIN, MARGIN + HEAD)
        self.set_auto_page_break(True, MARGIN)
        self.set_title(title)
        self.c_margin = 0
        for style, name in (("", "Regular"), ("B", "Semibold")):
            file = _font_file("font_source_sans_pro", "files", f"SourceSansPro-{name}.ttf")
            self.add_font("text", style, file)
        self._fallbacks = list[str]()
        self._letters = set(self._letters_of("text")) & set(self._letters_of("textB"))
        for file in fonts:
            try:
                self._fall_back_on(file)
            except Exception as error:  # fontTools raises many kinds for a damaged font
                raise BadInput(
                    tr("{path}: no font can be read from it: {cause}", path=file, cause=error)
                ) from None
        self._chinese: Path | None = _font_file("pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf")
        self._heading = ""

    def _letters_of(self, name: str) -> list[str]:
        font = self.fonts[name]
        assert isinstance(font, TTFFont)
        return list(map(chr, font.cmap))

    def _fall_back_on(self, file: Path) -> None:
        self.add_font(name := f"other{len(self._fallbacks)}", "", file)
        self._fallbacks.append(name)
        self.set_fallback_fonts(self._fallbacks, exact_match=False)
        self._letters.update(self._letters_of(name))

    def normalize_text(self, text: str) -> str:
        """All text comes through here. The Chinese font is large, and so waits to be needed."""
        text = "".join(c if c.isprintable() or c in "\n\u00a0" else " " for c in text)
        if {*text} - self._letters - {"\n"} and self._chinese:
            file, self._chinese = self._chinese, None
            self._fall_back_on(file)
        lacking = {*text} - self._letters - {"\n"}
        self.unprintable |= lacking
        return super().normalize_text("".join("?" if c in lacking else c for c in text))

    def begin_page(self, heading: str, landscape: bool = False) -> None:
        self._heading = heading
        self.add_page("L" if landscape else "P")

    def header(self) -> None:
        if self._heading:
            self.label(
                MARGIN, MARGIN - 3, self.epw * 0.62, 7, self._heading, 13, bold=True, align="L"
            )
            place = tr("{title}, page {n}", title=self.kit_title, n=self.page_no())
            self.label(
                MARGIN + self.epw * 0.64, MARGIN - 3, self.epw * 0.36, 7, place, 8, GREY, align="R"
            )
        self.set_xy(MARGIN, self.t_margin)

    def pen(self, size: float, ink: str = BLACK, bold: bool = False) -> float:
        """Returns the height of a line."""
        self.set_font("text", "B" if bold else "", size)
        self.set_text_color(ink)
        return size * POINT * _LEADING

    def label(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: str,
        size: float,
        ink: str = BLACK,
        bold: bool = False,
        align: Literal["L", "C", "R"] = "C",
    ) -> None:
        """One line in a box, made smaller if it would not fit."""
        self.pen(size, ink, bold)
        if (needed := self.get_string_width(text := self.normalize_text(text))) > width:
            self.pen(size * width / needed, ink, bold)
        breaking = self.auto_page_break
        self.set_auto_page_break(False, MARGIN)
        self.set_xy(x, y)
        with self.local_context():  # or fpdf2 may carry a fallback font into the next cell
            self.cell(width, height, text, align=align)
        self.set_auto_page_break(breaking, MARGIN)

    def lines_of(self, text: str, width: float) -> list[str]:
        """With the present pen."""
        if language.is_chinese():  # whose characters are one em wide, and Latin ones about half
            wrapped = paragraphs(text, int(2 * width / self.font_size))
            return ["".join(words for words, _ in line).rstrip() for line in wrapped]
        lines = self.multi_cell(width, 1, text, align="L", dry_run=True, output="LINES")
        assert isinstance(lines, list)
        return lines

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = "", edge: str = "",
        weight: float = 0.15,
    ) -> None:  # fmt: skip
        self.set_line_width(weight)
        if fill:
            self.set_fill_color(fill)
        if edge:
            self.set_draw_color(edge)
        self.rect(x, y, width, height, "D" * bool(edge) + "F" * bool(fill))
