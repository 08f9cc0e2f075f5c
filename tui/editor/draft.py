"""The scenario being edited, with its history. No version is ever changed in place."""

from typing import Any, NamedTuple

import msgspec

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.scenario.schema import BattleScenario, MapEntry, battle_map_of
from tigertally.core.battle.scenario.warnings import scenario_warnings
from tigertally.core.files.toml.reader import FileFaults
from tigertally.core.frontend.scenario_editing import Plain, ScenarioEditing
from tigertally.core.rules.schema import Fault, Key

_MOST_STEPS = 500
_VARIANTS = ("variants",)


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


class UndoStep(NamedTuple):
    what: str
    plain: Plain
    variant: str


class Refusal(NamedTuple):
    whole: str  # with the key that it is about
    cause: str


class ScenarioDraft:
    def __init__(self, files: ScenarioEditing) -> None:
        self.files, self.rules = files, files.rules
        self.saved = files.opened
        self.past: list[UndoStep] = []
        self.future: list[UndoStep] = []
        self.unprotected = ""  # why the recovery copy could not be written
        self.variant = ""  # the one that has been laid over the scenario, if any
        self._stroke: object = None
        self._warnings: list[Fault] | None = None  # until they are asked for
        self._take(files.opened)

    @property
    def changed(self) -> bool:
        return self.plain != self.saved

    @property
    def warnings(self) -> list[Fault]:
        """What is legal, but can hardly be meant. None is looked for while there are faults."""
        if self._warnings is None and not self.faults:
            scenario = msgspec.convert(with_value(self.plain, _VARIANTS, None), BattleScenario)
            self._warnings = scenario_warnings(self.rules, scenario)
        return self._warnings or []

    def get(self, key: Key) -> Any:
        return value_at(self.plain, key)

    def without_changes(self) -> Plain:
        """The scenario as it was last saved, with the variants that it has now.

        A resize moves the variants too, so each is taken as it was before the changes began.
        """
        scenario = with_value(self.saved, _VARIANTS, None)
        versions = self.plain, *(step.plain for step in reversed(self.past)), self.saved
        last = next(each for each in versions if with_value(each, _VARIANTS, None) == scenario)
        listed = self.plain.get("variants", {})
        variants = {name: last.get("variants", {}).get(name, listed[name]) for name in listed}
        plain: Plain = with_value(scenario, _VARIANTS, variants or None)
        return plain

    def change(
        self, what: str, plain: Plain, stroke: object = None, variant: str | None = None
    ) -> Refusal | None:
        """Returns why not, if no file could hold it. One stroke's changes are undone as one.

        With `variant`, that one is shown from now on, or none if it is empty.
        """
        try:
            plain = self.files.tidied(plain)
        except BadInput as error:
            first = error.messages[0]
            cause = error.faults[0][1] if isinstance(error, FileFaults) else first
            return Refusal(str(first), str(cause))
        variant = self.variant if variant is None else variant
        if (plain, variant) != (self.plain, self.variant):
            if stroke is None or stroke != self._stroke:
                self.past = [*self.past[-_MOST_STEPS:], UndoStep(what, self.plain, self.variant)]
            self.future, self.variant = [], variant
            self._move_to(plain, stroke)
        return None

    def undo(self) -> str | None:
        return self._step(self.past, self.future)

    def redo(self) -> str | None:
        return self._step(self.future, self.past)

    def save(self, file: str, overwrite: bool) -> None:
        self.files.save(self.plain, file, overwrite)
        self.saved, self._stroke, self.unprotected = self.plain, None, ""
        self.variant = ""
        self._take(self.plain)

    def _step(self, source: list[UndoStep], other: list[UndoStep]) -> str | None:
        if not source:
            return None
        what, plain, variant = source.pop()
        other.append(UndoStep(what, self.plain, self.variant))
        self.variant = variant
        self._move_to(plain, None)
        return what

    def _move_to(self, plain: Plain, stroke: object) -> None:
        self._stroke, self.unprotected = stroke, ""
        self._take(plain)
        try:
            self.files.keep(plain if self.changed else None)
        except BadInput as error:
            self.unprotected = str(error)

    def _take(self, plain: Plain) -> None:
        self.plain: Plain = plain
        self.map = battle_map_of(MapEntry(**plain["map"]))
        # Variants are changes to the scenario itself, and need not fit one that is being shown.
        shown = with_value(plain, _VARIANTS, None) if self.variant else plain
        self.faults = self.files.faults(shown)
        self._warnings = None
