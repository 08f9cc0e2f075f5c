"""The scenario being edited, with its history. No version is ever changed in place."""

from typing import Any, NamedTuple

from tigertally.core.base.errors import BadInput
from tigertally.core.rules.fields import Key
from tigertally.core.rules.scenario import MapEntry, chart_of
from tigertally.core.seat.workshop import Plain, Workshop

_MOST_STEPS = 500


def value_at(holder: Any, key: Key) -> Any:
    for part in key:
        try:
            holder = holder[part]
        except (LookupError, TypeError):
            return None
    return holder


def with_value(holder: Any, key: Key, value: Any) -> Any:
    """A copy with one value set, or removed if it is None. An emptied list goes too."""
    copy, part = holder.copy(), key[0]
    if len(key) > 1:
        value = with_value(value_at(holder, key[:1]) or {}, key[1:], value)
    if value is not None and value != []:
        copy[part] = value
    elif value_at(copy, key[:1]) is not None:
        del copy[part]
    return copy


class Step(NamedTuple):
    what: str
    plain: Plain
    variant: str


class Draft:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop, self.rules = workshop, workshop.rules
        self.saved = workshop.opened
        self.past: list[Step] = []
        self.future: list[Step] = []
        self.unprotected = ""  # why the recovery copy could not be written
        self.variant = ""  # the one that has been laid over the scenario, if any
        self._stroke: object = None
        self._take(workshop.opened)

    @property
    def changed(self) -> bool:
        return self.plain != self.saved

    def get(self, key: Key) -> Any:
        return value_at(self.plain, key)

    def change(self, what: str, plain: Plain, stroke: object = None) -> str | None:
        """Returns why not, if no file could hold it. One stroke's changes are undone as one."""
        try:
            plain = self.workshop.tidied(plain)
        except BadInput as error:
            return error.problems[0].removeprefix(": ")
        if plain != self.plain:
            if stroke is None or stroke != self._stroke:
                self.past = [*self.past[-_MOST_STEPS:], Step(what, self.plain, self.variant)]
            self.future = []
            self._move_to(plain, stroke)
        return None

    def undo(self) -> str | None:
        return self._step(self.past, self.future)

    def redo(self) -> str | None:
        return self._step(self.future, self.past)

    def save(self, file: str, overwrite: bool) -> None:
        self.workshop.save(self.plain, file, overwrite)
        self.saved, self._stroke, self.unprotected = self.plain, None, ""
        self.variant = ""

    def _step(self, source: list[Step], other: list[Step]) -> str | None:
        if not source:
            return None
        what, plain, variant = source.pop()
        other.append(Step(what, self.plain, self.variant))
        self.variant = variant
        self._move_to(plain, None)
        return what

    def _move_to(self, plain: Plain, stroke: object) -> None:
        self._stroke, self.unprotected = stroke, ""
        self._take(plain)
        try:
            self.workshop.keep(plain if self.changed else None)
        except BadInput as error:
            self.unprotected = str(error)

    def _take(self, plain: Plain) -> None:
        self.plain: Plain = plain
        self.chart = chart_of(MapEntry(**plain["map"]))
        self.faults = self.workshop.faults(plain)
