"""The sheet of any table in a scenario: a unit, an order, an army, or the scenario itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import inspect as types

from tigertally.core.rules.schema import Key

from ..toolkit.dialogues import Chooser, Prompt, Row, TextArea
from ..toolkit.sheet import Line, pad, shortened, width_of
from ..toolkit.text import Phrase, tr
from ..toolkit.words import upper
from .draft import ScenarioDraft, with_value
from .fields import EntryField, blank_table, choices, fields_at, new_entry, usual
from .pieces import ROLES, owner_of, renamed, renamed_in_terms
from .value_words import value_words

OnMap = Callable[[Key], None]  # picks the value at that key on the map
_LONG = "briefing", "scale", "hint", "history", "message", "goals", "events"


class Inspector(Chooser):
    """Each change is made at once, and is a step of its own to undo."""

    sections = ("inspector", "form", "list")
    footer = "inspector"
    detail_rows = 2
    width = 80  # so that the boxes that it opens lie inside it

    def __init__(self, title: str, draft: ScenarioDraft, key: Key, on_map: OnMap) -> None:
        super().__init__(title)
        self.draft, self.key, self.on_map, self.refused = draft, key, on_map, ""
        self.fields = fields_at(draft, key)

    def guide(self) -> list[str]:
        return [
            tr(
                "{key[form.less]} and {key[form.more]} turn a value, and {key[list.choose]} types "
                "it or lists the choices. Changes count at once; {key[list.close]} goes back, and "
                "{key[editor.undo]} on the map undoes them. A dim value is left out of the file, "
                "and comes from the troop type or the rules."
            )
        ]

    def table(self) -> dict[str, Any]:
        table: dict[str, Any] | None = self.draft.get(self.key)
        return blank_table(self.draft, self.key) if table is None else table

    def _faults(self, key: Key) -> list[str]:
        return [str(cause) for at, cause in self.draft.faults if at[: len(key)] == key]

    def rows(self, width: int) -> Sequence[Row]:
        rows, table = [], self.table()
        column = max((width_of(field.label) for field in self.fields), default=0) + 1
        for field in self.fields:
            value = table.get(field.name)
            if field.name == "map":
                value = tr("{metres} m a level", metres=self.draft.map.rise)
            elif field.name in ("red", "blue"):
                value = {
                    k: v for k, v in table[field.name].items() if k in ("name", "home", "plan")
                }
            text = value_words(usual(self.draft, field) if value is None else value)
            ink = "faint" if value is None else "strong"
            if field.name in _LONG:
                text = shortened(text, width - column - 2)
            flag = ("! ", "bad") if self._faults(field.key) else ("  ", "")
            rows.append(Row([(pad(field.label, column), ""), flag, (text, ink)], field))
        return rows

    def detail(self, value: EntryField) -> Sequence[Line]:
        if wrong := self.refused or next(iter(self._faults(value.key)), ""):
            return [[(upper(wrong), "bad")]]
        whole = [str(cause) for at, cause in self.draft.faults if at == self.key]
        return [*([(upper(cause), "bad")] for cause in whole[:1]), [(value.meaning, "faint")]]

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def set(self, field: EntryField, value: Any, turning: bool = False) -> str | None:
        draft, table, owner = self.draft, self.table(), owner_of(self.draft, self.key)
        if value == field.default and field.default is not None:
            value = None
        changed = with_value(table, (field.name,), value)
        if changed == table and (field.name != "do" or draft.get(self.key)):
            return None
        plain = changed
        if self.key:
            # A table inside one that is not in the file yet brings that one with it.
            above = self.key[:-1]
            plain = draft.plain
            if draft.get(above) is None:
                plain = with_value(plain, above, blank_table(draft, above))
            keep = changed or self.key[-1] == "profile"
            plain = with_value(plain, self.key, changed if keep else None)
        if field.name == "name" and owner and owner.key == self.key and owner.kind in ROLES:
            side = str(self.key[0])
            plain = plain | {side: renamed(plain[side], owner.name, value)}
        if field.name == "name" and self.key and table.get("name"):
            plain = renamed_in_terms(plain, self.key, table["name"], value)
        what = tr("the change to {label}", label=field.label)
        if owner:
            what = tr("the change to {label} of {name}", label=field.label, name=owner.name)
        why = draft.change(what, plain, (self, field.key) if turning else None)
        return tr("{name}: {problem}.", name=field.label, problem=why.cause) if why else None

    def _turn(self, steps: int) -> None:
        field = self.fields[self.index]
        value = self.table().get(field.name)
        now = usual(self.draft, field) if value is None else value
        listed = None if isinstance(field.shape, types.VarTupleType) else choices(self.draft, field)
        if isinstance(field.shape, types.IntType):
            low, high = field.shape.ge or 0, field.shape.le or 0
            value = max(low, min((now or 0) + steps, high))
            if (now or 0) + steps < low and not field.required and field.default is None:
                value = None
        elif listed and not isinstance(field.shape, types.DictType):
            ring = [None] * (not field.required and usual(self.draft, field) is None) + list(listed)
            value = ring[(ring.index(now) + steps) % len(ring) if now in ring else 0]
        else:
            self.refused = tr("Press {key[list.choose]} to change this one.")
            return
        self.refused = self.set(field, value, turning=True) or ""

    def do_more(self) -> None:
        self._turn(1)

    def do_less(self) -> None:
        self._turn(-1)

    def do_reset(self) -> None:
        field = self.fields[self.index]
        why = tr("This cannot be left out.") if field.required else self.set(field, None)
        self.refused = why or ""

    def choose(self, value: EntryField) -> None:
        field, shape, now = value, value.shape, self.table().get(value.name)
        label = field.label
        title = tr("{page}: {part}", page=self.title, part=label)
        if field.name in ("at", "to") and owner_of(self.draft, field.key):
            self.on_map(field.key)
        elif isinstance(shape, types.StructType | types.DictType):
            self.stage.open(Inspector(title, self.draft, field.key, self.on_map))
        elif isinstance(shape, types.BoolType):
            self._turn(1)
        elif (listed := choices(self.draft, field)) is not None:
            self.stage.open(_ChoiceList(label, self, field, listed))
        elif isinstance(shape, types.VarTupleType):
            self.stage.open(_EntryList(title, self, field))
        elif isinstance(shape, types.TupleType):
            hint = tr("Two cells, such as A1 H20. Leave it empty for none.")
            self.stage.open(Prompt(label, " ".join(now or ()), partial(self._cells, field), hint))
        elif isinstance(shape, types.IntType):
            now = value_words(usual(self.draft, field) if now is None else now)
            hint = tr("Now {now}. From {least} to {most}.", now=now, least=shape.ge, most=shape.le)
            self.stage.open(Prompt(label, "", partial(self._number, field), hint))
        elif isinstance(shape, types.StrType) and shape.min_length is None:
            accept = partial(self._prose, field, now or "")
            self.stage.open(TextArea(label, (now or "").strip(), accept, field.meaning))
        else:
            hint = tr("Ctrl+U clears the line.")
            self.stage.open(Prompt(label, now or "", partial(self.set, field), hint))

    def _number(self, field: EntryField, text: str) -> str | None:
        try:
            return self.set(field, int(text)) if text else None
        except ValueError:
            return tr("Type a whole number.")

    def _cells(self, field: EntryField, text: str) -> str | None:
        return self.set(field, text.upper().replace(",", " ").split() or None)

    def _prose(self, field: EntryField, old: str, text: str) -> str | None:
        return None if text == old.strip() else self.set(field, text + "\n" if text else None)


class _ChoiceList(Chooser):
    """One of the choices; or, for a list, any number of them."""

    sections = ("search", "list")
    width = 64
    empty = Phrase("There is none to choose from.")

    def __init__(
        self, title: str, above: Inspector, field: EntryField, listed: dict[Any, str]
    ) -> None:
        super().__init__(title)
        self.above, self.field = above, field
        self.many = isinstance(field.shape, types.VarTupleType)
        self.listed = listed | {each: "" for each in self._values() if each not in listed}
        if not (self.many or field.required or field.default is not None):
            fallback = value_words(usual(above.draft, field))
            self.listed = {None: tr("Left out: {usual}.", usual=fallback)} | self.listed
        self.detail_rows = 2 * any(self.listed.values())
        self.index = next((n for n, each in enumerate(self.listed) if each in self._values()), 0)

    def _values(self) -> list[Any]:
        value = self.above.table().get(self.field.name)
        return [] if value is None else value if self.many else [value]

    def rows(self, width: int) -> Sequence[Row]:
        values = self._values()
        return [
            Row([
                (("[x] " if each in values else "[ ] ") if self.many else "", "key"),
                (tr("(leave out)"), "faint") if each is None else (value_words(each), ""),
            ], each)
            for each in self.listed
        ]  # fmt: skip

    def detail(self, value: Any) -> Sequence[Line]:
        return [[(upper(self.listed[value]), "faint")]] if self.listed[value] else []

    def choose(self, value: Any) -> None:
        if self.many:
            values = self._values()
            value = (
                [each for each in values if each != value] if value in values else [*values, value]
            )
        else:
            self.do_close()
        self.above.refused = self.above.set(self.field, value) or ""


class _EntryList(Chooser):
    """The scenario's goals or events; a squad's named men, or its issues of equipment."""

    sections = ("list", "roll")

    def __init__(self, title: str, above: Inspector, field: EntryField) -> None:
        super().__init__(title)
        self.above, self.field = above, field

    def _values(self) -> list[Any]:
        return list(self.above.table().get(self.field.name, ()))

    def rows(self, width: int) -> Sequence[Row]:
        rows = [Row([(value_words(each), "")], n) for n, each in enumerate(self._values())]
        return [*rows, Row([(tr("Add one"), "key")], len(rows))]

    def detail(self, value: int) -> Sequence[Line]:
        return [[(self.above.refused, "bad")]] if self.above.refused else []

    def choose(self, value: int) -> None:
        values, above = self._values(), self.above
        if value == len(values):
            new = new_entry(above.draft, self.field.key, value + 1)
            above.refused = above.set(self.field, [*values, new]) or ""
        if value < len(self._values()):
            key = (*self.field.key, value)
            self.stage.open(Inspector(f"{self.title} {value + 1}", above.draft, key, above.on_map))

    def do_remove(self) -> None:
        self.above.set(
            self.field, [each for n, each in enumerate(self._values()) if n != self.index]
        )
