"""Correcting a campaign map by hand: mark some points, then say what they are."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import Any, get_args

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell, straight_line
from tigertally.core.frontend.map_editing import MapEditing
from tigertally.core.maps import patch
from tigertally.core.maps.campaign_map import KINDS, ROADS, WATERS

from ..toolkit.dialogues import Chooser, Prompt, Row, problem_box
from ..toolkit.sheet import Line, leading_spans, width_of
from ..toolkit.text import Phrase, tr, trn
from . import words
from .drawing import MapMark, Overlay
from .page import CampaignMapPage


class MapEditor(CampaignMapPage):
    title = Phrase("map editor")
    sections = ("land_editor", "land", "map")

    def __init__(self, editing: MapEditing) -> None:
        super().__init__(editing.land)
        self.editing = editing
        self.points: list[Cell] = []
        self.note: Line = ()

    def guide(self) -> list[str]:
        return [
            tr(
                "{key[land_editor.point]} marks points, and {key[land_editor.change]} offers what "
                "can be done with them: along a line, a river or a road; within it, other ground. "
                "Two points are a box's corners and more are an outline. With no points, "
                "{key[land_editor.change]} changes what is at the cursor."
            ),
            tr(
                "Each change is saved at once, in the map and in a file of edits beside it, which "
                "`map build` makes again."
            ),
        ]

    def header(self) -> Line:
        return [*super().header(), (": " + tr("editing {file}", file=self._file_name()), "")]

    def overlay(self) -> Overlay:
        line = [cell for a, b in pairwise(self.points) for cell in straight_line(a, b)]
        marks = [MapMark(cell, str(n % 100), "land-route") for n, cell in enumerate(self.points, 1)]
        return Overlay(marks, [(line, "land-tint")])

    def status(self) -> Sequence[Line]:
        position = (f"  {words.position(self.land, self.cursor)}", "faint")
        hint = [
            (tr("{key[land_editor.point]} marks points for a river, a road or an area."), "faint"),
            (" " + tr("{key[land_editor.change]} changes the map."), "faint"),
        ]
        lines = [*self.look_line(), position], self.note or hint
        return [leading_spans(line, self.status_width) for line in lines]

    def _file_name(self) -> str:
        """Without its folder, if that would crowd out the words round it."""
        file = self.editing.file
        return file if width_of(file) <= self.status_width // 2 else PurePath(file).name

    def do_point(self) -> None:
        if self.points[-1:] != [self.cursor]:
            self.points.append(self.cursor)

    def do_unpoint(self) -> None:
        del self.points[-1:]

    def do_undo(self) -> None:
        self._attempt(
            lambda: tr("Taken back.") if self.editing.undo() else tr("Nothing to take back.")
        )

    def do_batch(self) -> None:
        def apply(file: str) -> None:
            if file:
                self._attempt(
                    lambda: tr("{file}: {result}.", file=file, result=self.editing.apply(file))
                )

        self.stage.open(Prompt(tr("Patch file"), "", apply, tr("The path of a TOML patch.")))

    def _attempt(self, action: Callable[[], str]) -> None:
        try:
            self.note, self.points = [(action(), "good")], []
        except BadInput as error:
            self.stage.open(problem_box(tr("Nothing was changed"), error))
        self.land = self.editing.land

    def _make(self, change: patch.Change) -> None:
        def made() -> str:
            self.editing.change(change)
            return tr("Saved in {file}.", file=self._file_name())

        self._attempt(made)

    def _pick(self, title: str, choices: Sequence[Any], then: Callable[[Any], None]) -> None:
        rows = [Row([(words.term(each), "")], each) for each in choices]
        self.stage.open(Chooser(title, rows, then))

    def _name(self, title: str, now: str, then: Callable[[str, str], None]) -> None:
        def accept(text: str) -> str | None:
            name, _, native = text.partition("/")
            if not name.strip():
                return tr("It needs a name.")
            then(name.strip(), native.strip())
            return None

        hint = tr("Such as Ye, or with its own script: Ye / 鄴")
        self.stage.open(Prompt(title, now, accept, hint))

    def do_change(self) -> None:
        at = tuple("{}, {}".format(*self.land.latlon(c)) for c in self.points or [self.cursor])
        choices = self._along(at) if len(at) > 1 else self._at(at[0])
        make, pick = self._make, self._pick
        choices += [
            ("g", tr("Paint the ground"), lambda: pick(
                tr("Ground"), get_args(patch.Paint),
                lambda g: make(patch.Repaint(area=at, ground=g))
            )),
            ("d", tr("Drain its streams and rivers"), lambda: make(patch.Drain(area=at))),
        ]  # fmt: skip
        rows = [Row([(f"{key}  ", "key"), (text, "")], act, key) for key, text, act in choices]
        title = (
            trn("With this {n} point", "With these {n} points", len(at))
            if len(at) > 1
            else tr("Here")
        )
        self.stage.open(Chooser(title, rows, lambda act: act()))

    def _along(self, at: tuple[str, ...]) -> list[tuple[str, str, Callable[[], None]]]:
        make, pick, (x, y) = self._make, self._pick, self.points[0]
        moved: Any = WATERS[self.land.water.item(y, x) or 2]
        return [
            ("r", tr("Build a road through them"), lambda: pick(
                tr("Road"), ROADS[1:], lambda size: make(patch.Road(via=at, size=size))
            )),
            ("c", tr("Close the road between them"), lambda: make(patch.CloseRoad(via=at))),
            ("w", tr("Draw a river through them"), lambda: pick(
                tr("River"), WATERS[1:], lambda size: make(patch.River(via=at, size=size))
            )),
            ("m", tr("Move the river between the first and the last to this line"), lambda: make(
                patch.River(via=at, size=moved, instead_of=(at[0], at[-1]))
            )),
        ]  # fmt: skip

    def _at(self, at: str) -> list[tuple[str, str, Callable[[], None]]]:
        make, name = self._make, self._name

        def add(kind: Any) -> None:
            name(
                tr("Name"),
                "",
                lambda a, b: make(patch.AddPlace(name=a, native=b, at=at, kind=kind)),
            )

        def label() -> None:
            name(tr("Label"), "", lambda a, b: make(patch.Caption(name=a, native=b, at=at)))

        choices: list[tuple[str, str, Callable[[], None]]] = [
            (
                "a",
                tr("Add a town, a pass or another place"),
                lambda: self._pick(tr("Kind"), KINDS, add),
            ),
            ("l", tr("Label a range or a country"), label),
        ]
        if place := self.land.place_at((self.points or [self.cursor])[0]):
            # By name if that is sure, since a rebuild may shift a village by a cell or two.
            which = place.name if self.land.find(place.name) == place else at
            now = f"{place.name} / {place.native}" if place.native else place.name

            def rename(latin: str, native: str) -> None:
                make(patch.Rename(place=which, name=latin, native=native))

            def remove() -> None:
                make(patch.Remove(places=(which,)))

            choices += [
                ("n", tr("Rename {name}", name=place.name), lambda: name(tr("Name"), now, rename)),
                ("x", tr("Remove {name}", name=place.name), remove),
            ]
        return choices
