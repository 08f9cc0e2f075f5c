"""A form: rows of choices that turn with left and right, accepted together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .dialogues import Chooser, Row
from .sheet import Line, pad, width_of
from .text import Phrase


class Option(NamedTuple):
    label: str
    value: Any
    text: str = ""


@dataclass
class FormField:
    key: str  # of its answer
    label: str
    options: Sequence[Option]
    index: int = 0

    @classmethod
    def at(cls, key: str, label: str, options: Sequence[Option], value: Any) -> "FormField":
        index = next((n for n, option in enumerate(options) if option.value == value), 0)
        return cls(key, label, options, index)

    @property
    def option(self) -> Option:
        return self.options[self.index]

    @property
    def value(self) -> Any:
        return self.option.value


class Form(Chooser):
    """Each row is a field whose value turns with left and right. Enter accepts them all."""

    sections = ("form", "list")
    footer = "form"
    detail_rows = 3

    def __init__(
        self,
        title: str | Phrase,
        fields: Sequence[FormField],
        accept: Callable[[dict[str, Any]], str | None],
    ) -> None:
        """`accept` may return a reason to refuse, and then the form stays open."""
        super().__init__(title)
        self.fields, self._accept, self.refused = fields, accept, ""

    @property
    def answers(self) -> dict[str, Any]:
        return {field.key: field.value for field in self.fields}

    def rows(self, width: int) -> Sequence[Row]:
        glyph = self.stage.look.glyph
        column = max(width_of(field.label) for field in self.fields) + 2
        return [
            Row([
                (pad(field.label, column), "faint"), (f"{glyph['less']} ", "key"),
                (field.option.label, "strong" if field.index else ""),
                (f" {glyph['more']}", "key"),
            ], field)
            for field in self.fields
        ]  # fmt: skip

    def detail(self, value: FormField) -> Sequence[Line]:
        return [[(self.refused, "bad") if self.refused else (value.option.text, "")]]

    def choose(self, value: FormField) -> None:
        self.refused = self._accept(self.answers) or ""
        if not self.refused:
            self.stage.dismiss(self)

    def _point(self, number: int) -> None:
        if number == self.index:
            self.do_more()
        self.index = number

    def _turn(self, steps: int) -> None:
        field, self.refused = self.fields[self.index], ""
        field.index = (field.index + steps) % len(field.options)

    def do_more(self) -> None:
        self._turn(1)

    def do_less(self) -> None:
        self._turn(-1)
