"""The sheet of any table in a scenario: a unit, an order, an army, or the scenario itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import inspect as types

from tigertally.core.rules.schema import Key

from ..toolkit.dialogues import Chooser, Prompt, Row, TextArea
from ..toolkit.keys import KeyAction
from ..toolkit.sheet import Line, Sheet, fit
from ..toolkit.words import upper
from .draft import ScenarioDraft, with_value
from .fields import EntryField, blank_table, choices, slots_at, usual
from .pieces import ROLES, owner_of, renamed

OnMap = Callable[[Key], None]  # picks the value at that key on the map


def words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        bare = ("name", "do")
        return ", ".join(
            words(each) if key in bare else f"{key.replace('_', ' ')} {words(each)}"
            for key, each in sorted(value.items(), key=lambda pair: pair[0] not in bare)
        ).replace(", to ", " to ")
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else " ").join(map(words, value))
    return "none" if value is None else " ".join(str(value).split())


class Inspector(Chooser):
    """Each change is made at once, and is a step of its own to undo."""

    sections = ("inspector", "form", "list")
    detail_rows = 2
    width = 80  # so that the boxes that it opens lie inside it

    def __init__(self, title: str, draft: ScenarioDraft, key: Key, on_map: OnMap) -> None:
        super().__init__(title)
        self.draft, self.key, self.on_map, self.refused = draft, key, on_map, ""
        self.slots = slots_at(draft, key)

    def guide(self) -> list[str]:
        return [
            "{less} and {more} turn a value, and {choose} types it or lists the choices. Changes "
            "count at once; {close} goes back, and {editor.undo} on the map undoes them. A dim "
            "value is left out of the file, and comes from the troop type or the rules."
        ]

    def footer_actions(self) -> list[KeyAction]:
        return [
            KeyAction("more", ("left/right",), "change", ""),
            KeyAction("choose", ("enter",), "type or list", ""),
            *(a for a in super().footer_actions() if a.name not in ("more", "choose")),
        ]

    def table(self) -> dict[str, Any]:
        table: dict[str, Any] | None = self.draft.get(self.key)
        return blank_table(self.draft, self.key) if table is None else table

    def _faults(self, key: Key) -> list[str]:
        return [str(cause) for at, cause in self.draft.faults if at[: len(key)] == key]

    def rows(self, width: int) -> Sequence[Row]:
        rows, table = [], self.table()
        for slot in self.slots:
            value = table.get(slot.name)
            if slot.name == "map":
                value = f"{self.draft.chart.rise} m a level"
            elif slot.name in ("red", "blue"):
                value = {k: v for k, v in table[slot.name].items() if k in ("name", "home", "plan")}
            text = words(usual(self.draft, slot) if value is None else value)
            ink = "faint" if value is None else "strong"
            label = fit(upper(slot.name.replace("_", " ")), 15)
            flag = ("! ", "bad") if self._faults(slot.key) else ("  ", "")
            rows.append(Row([(label, ""), flag, (text, ink)], slot))
        return rows

    def detail(self, value: EntryField) -> Sequence[Line]:
        if wrong := self.refused or next(iter(self._faults(value.key)), ""):
            return [[(upper(wrong), "bad")]]
        whole = [str(cause) for at, cause in self.draft.faults if at == self.key]
        return [*([(upper(cause), "bad")] for cause in whole[:1]), [(value.meaning, "faint")]]

    def press(self, key: str) -> None:
        self.refused = ""
        super().press(key)

    def set(self, slot: EntryField, value: Any, turning: bool = False) -> str | None:
        draft, table, owner = self.draft, self.table(), owner_of(self.draft, self.key)
        if value == slot.default and slot.default is not None:
            value = None
        changed = with_value(table, (slot.name,), value)
        if changed == table and (slot.name != "do" or draft.get(self.key)):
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
        if slot.name == "name" and owner and owner.key == self.key and owner.kind in ROLES:
            side = str(self.key[0])
            plain = plain | {side: renamed(plain[side], owner.name, value)}
        what = f"the {slot.name.replace('_', ' ')}" + (f" of {owner.name}" if owner else "")
        why = draft.change(what, plain, (self, slot.key) if turning else None)
        return why and upper(f"{slot.name.replace('_', ' ')} {why.partition(': ')[2]}.")

    def _turn(self, steps: int) -> None:
        slot = self.slots[self.index]
        value = self.table().get(slot.name)
        now = usual(self.draft, slot) if value is None else value
        listed = None if isinstance(slot.shape, types.VarTupleType) else choices(self.draft, slot)
        if isinstance(slot.shape, types.IntType):
            low, high = slot.shape.ge or 0, slot.shape.le or 0
            value = max(low, min((now or 0) + steps, high))
            if (now or 0) + steps < low and not slot.required and slot.default is None:
                value = None
        elif listed and not isinstance(slot.shape, types.DictType):
            ring = [None] * (not slot.required and usual(self.draft, slot) is None) + list(listed)
            value = ring[(ring.index(now) + steps) % len(ring) if now in ring else 0]
        else:
            self.refused = self.worded("Press {choose} to change this one.")
            return
        self.refused = self.set(slot, value, turning=True) or ""

    def do_more(self) -> None:
        self._turn(1)

    def do_less(self) -> None:
        self._turn(-1)

    def do_reset(self) -> None:
        slot = self.slots[self.index]
        self.refused = "This cannot be left out." if slot.required else self.set(slot, None) or ""

    def choose(self, value: EntryField) -> None:
        slot, shape, now = value, value.shape, self.table().get(value.name)
        label = upper(slot.name.replace("_", " "))
        title = f"{self.title}: {label.lower()}"
        if slot.name in ("at", "to"):
            self.on_map(slot.key)
        elif isinstance(shape, types.StructType | types.DictType):
            self.stage.open(Inspector(title, self.draft, slot.key, self.on_map))
        elif isinstance(shape, types.BoolType):
            self._turn(1)
        elif (listed := choices(self.draft, slot)) is not None:
            self.stage.open(_Pick(label, self, slot, listed))
        elif isinstance(shape, types.VarTupleType):
            self.stage.open(_EntryList(title, self, slot))
        elif isinstance(shape, types.IntType):
            hint = f"Now {words(usual(self.draft, slot) if now is None else now)}. "
            hint += f"From {shape.ge} to {shape.le}."
            self.stage.open(Prompt(label, "", partial(self._number, slot), hint))
        elif isinstance(shape, types.StrType) and shape.min_length is None:
            accept = partial(self._prose, slot, now or "")
            self.stage.open(TextArea(label, (now or "").strip(), accept, slot.meaning))
        else:
            hint = "Ctrl+U clears the line."
            self.stage.open(Prompt(label, now or "", partial(self.set, slot), hint))

    def _number(self, slot: EntryField, text: str) -> str | None:
        try:
            return self.set(slot, int(text)) if text else None
        except ValueError:
            return "Type a whole number."

    def _prose(self, slot: EntryField, old: str, text: str) -> str | None:
        return None if text == old.strip() else self.set(slot, text + "\n" if text else None)


class _Pick(Chooser):
    """One of the choices; or, for a list, any number of them."""

    sections = ("search", "list")
    width = 64
    empty = "There is none to choose from."

    def __init__(
        self, title: str, above: Inspector, slot: EntryField, listed: dict[Any, str]
    ) -> None:
        super().__init__(title)
        self.above, self.slot = above, slot
        self.many = isinstance(slot.shape, types.VarTupleType)
        self.listed = listed | {each: "" for each in self._held() if each not in listed}
        if not (self.many or slot.required or slot.default is not None):
            fallback = usual(above.draft, slot)
            self.listed = {None: f"Left out: {words(fallback)}."} | self.listed
        self.detail_rows = 2 * any(self.listed.values())
        self.index = next((n for n, each in enumerate(self.listed) if each in self._held()), 0)

    def _held(self) -> list[Any]:
        value = self.above.table().get(self.slot.name)
        return [] if value is None else value if self.many else [value]

    def rows(self, width: int) -> Sequence[Row]:
        held = self._held()
        return [
            Row([
                (("[x] " if each in held else "[ ] ") * self.many, "key"),
                ("(leave out)", "faint") if each is None else (words(each), ""),
            ], each)
            for each in self.listed
        ]  # fmt: skip

    def detail(self, value: Any) -> Sequence[Line]:
        return [[(upper(self.listed[value]), "faint")]]

    def choose(self, value: Any) -> None:
        if self.many:
            held = self._held()
            value = [each for each in held if each != value] if value in held else [*held, value]
        else:
            self.do_close()
        self.above.refused = self.above.set(self.slot, value) or ""


class _EntryList(Chooser):
    """A squad's named men, or its issues of equipment."""

    sections = ("list", "roll")

    def __init__(self, title: str, above: Inspector, slot: EntryField) -> None:
        super().__init__(title)
        self.above, self.slot = above, slot

    def _held(self) -> list[Any]:
        return list(self.above.table().get(self.slot.name, ()))

    def rows(self, width: int) -> Sequence[Row]:
        rows = [Row([(words(each), "")], n) for n, each in enumerate(self._held())]
        return [*rows, Row([("Add one", "key")], len(rows))]

    def paint(self, sheet: Sheet) -> None:
        self.detail_rows = int(bool(self.above.refused))
        super().paint(sheet)

    def detail(self, value: int) -> Sequence[Line]:
        return [[(self.above.refused, "bad")]]

    def choose(self, value: int) -> None:
        held, above = self._held(), self.above
        if value == len(held):
            new = {"name": f"Man {value + 1}"} if self.slot.name == "named" else {"men": 1}
            above.refused = above.set(self.slot, [*held, new]) or ""
        if value < len(self._held()):
            key = (*self.slot.key, value)
            self.stage.open(Inspector(f"{self.title} {value + 1}", above.draft, key, above.on_map))

    def do_remove(self) -> None:
        self.above.set(self.slot, [each for n, each in enumerate(self._held()) if n != self.index])
