"""Correcting a campaign map by hand: mark some points, then say what they are."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, get_args

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell, straight_line
from tigertally.core.frontend.map_editing import MapEditing
from tigertally.core.maps import patch
from tigertally.core.maps.campaign_map import KINDS, ROADS, WATERS

from ..toolkit.dialogues import Chooser, Prompt, Reader, Row
from ..toolkit.sheet import Line, fit
from . import words
from .drawing import MapMark, Overlay
from .page import CampaignMapPage

_GUIDE = (
    "{point} marks points, and {change} offers what can be done with them: along a line, a river "
    "or a road; within it, other ground. Two points are a box's corners and more are an outline. "
    "With no points, {change} changes what is at the cursor.",
    "Each change is saved at once, in the map and in a file of edits beside it, which `map build` "
    "makes again.",
)
_HINT = "{point} marks points for a river, a road or an area. {change} changes the map."


class MapEditor(CampaignMapPage):
    title = "map editor"
    sections = ("land_editor", "land", "map")

    def __init__(self, desk: MapEditing) -> None:
        super().__init__(desk.land)
        self.desk = desk
        self.points: list[Cell] = []
        self.note: Line = [(self.worded(_HINT), "faint")]

    def guide(self) -> list[str]:
        return list(_GUIDE)

    def header(self) -> Line:
        return [*super().header(), (f": editing {self.desk.file}", "")]

    def overlay(self) -> Overlay:
        line = [cell for a, b in pairwise(self.points) for cell in straight_line(a, b)]
        marks = [MapMark(cell, str(n % 100), "land-route") for n, cell in enumerate(self.points, 1)]
        return Overlay(marks, [(line, "land-tint")])

    def status(self) -> Sequence[Line]:
        position = (f"  {words.position(self.land, self.cursor)}", "faint")
        return [[*self.look_line(), position], self.note]

    def do_point(self) -> None:
        if self.points[-1:] != [self.cursor]:
            self.points.append(self.cursor)

    def do_unpoint(self) -> None:
        del self.points[-1:]

    def do_undo(self) -> None:
        self._attempt(lambda: "Taken back." if self.desk.undo() else "Nothing to take back.")

    def do_batch(self) -> None:
        def apply(file: str) -> None:
            if file:
                self._attempt(lambda: f"{file}: {words.patched(*self.desk.apply(file))}.")

        self.stage.open(Prompt("Patch file", "", apply, "The path of a TOML patch."))

    def _attempt(self, action: Callable[[], str]) -> None:
        try:
            self.note, self.points = [(action(), "good")], []
        except BadInput as error:
            lines = [[(each.removeprefix(": change.1."), "")] for each in error.problems]
            self.stage.open(Reader("Nothing was changed", lines))
        self.land = self.desk.land

    def _make(self, change: patch.Change) -> None:
        def made() -> str:
            self.desk.change(change)
            return f"Saved in {self.desk.file}."

        self._attempt(made)

    def _pick(self, title: str, choices: Sequence[str], then: Callable[[Any], None]) -> None:
        self.stage.open(Chooser(title, [Row([(each, "")], each) for each in choices], then))

    def _name(self, title: str, now: str, then: Callable[[str, str], None]) -> None:
        def accept(text: str) -> str | None:
            name, _, native = text.partition("/")
            if not name.strip():
                return "It needs a name."
            then(name.strip(), native.strip())
            return None

        self.stage.open(Prompt(title, now, accept, "Such as Ye, or with its own script: Ye / 鄴"))

    def do_change(self) -> None:
        at = tuple("{}, {}".format(*self.land.latlon(c)) for c in self.points or [self.cursor])
        choices = self._along(at) if len(at) > 1 else self._at(at[0])
        make, pick = self._make, self._pick
        choices += [
            ("g", "Paint the ground", lambda: pick(
                "Ground", get_args(patch.Paint), lambda g: make(patch.Repaint(area=at, ground=g))
            )),
            ("d", "Drain its streams and rivers", lambda: make(patch.Drain(area=at))),
        ]  # fmt: skip
        rows = [Row([(fit(key, 3), "key"), (text, "")], act, key) for key, text, act in choices]
        title = f"With these {len(at)} points" if len(at) > 1 else "Here"
        self.stage.open(Chooser(title, rows, lambda act: act()))

    def _along(self, at: tuple[str, ...]) -> list[tuple[str, str, Callable[[], None]]]:
        make, pick, (x, y) = self._make, self._pick, self.points[0]
        moved: Any = WATERS[self.land.water.item(y, x) or 2]
        return [
            ("r", "Build a road through them", lambda: pick(
                "Road", ROADS[1:], lambda size: make(patch.Road(via=at, size=size))
            )),
            ("c", "Close the road between them", lambda: make(patch.CloseRoad(via=at))),
            ("w", "Draw a river through them", lambda: pick(
                "River", WATERS[1:], lambda size: make(patch.River(via=at, size=size))
            )),
            ("m", "Move the river between the first and the last to this line", lambda: make(
                patch.River(via=at, size=moved, instead_of=(at[0], at[-1]))
            )),
        ]  # fmt: skip

    def _at(self, at: str) -> list[tuple[str, str, Callable[[], None]]]:
        make, name = self._make, self._name

        def add(kind: Any) -> None:
            name("Name", "", lambda a, b: make(patch.AddPlace(name=a, native=b, at=at, kind=kind)))

        def label() -> None:
            name("Label", "", lambda a, b: make(patch.Caption(name=a, native=b, at=at)))

        choices: list[tuple[str, str, Callable[[], None]]] = [
            ("a", "Add a town, a pass or another place", lambda: self._pick("Kind", KINDS, add)),
            ("l", "Label a range or a country", label),
        ]
        if place := self.land.place_at((self.points or [self.cursor])[0]):
            # By name if that is sure, since a rebuild may shift a village by a cell or two.
            which = place.name if self.land.find(place.name) == place else at
            now = f"{place.name} / {place.native}" if place.native else place.name
            choices += [
                ("n", f"Rename {place.name}", lambda: name(
                    "Name", now, lambda a, b: make(patch.Rename(place=which, name=a, native=b))
                )),
                ("x", f"Remove {place.name}", lambda: make(patch.Remove(places=(which,)))),
            ]  # fmt: skip
        return choices
