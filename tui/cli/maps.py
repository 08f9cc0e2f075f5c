"""Building, asking and viewing maps."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, FileTaken
from tigertally.core.base.messages import Message, message
from tigertally.core.maps.build_stage import STAGES, BuildStage

from ..toolkit.text import Phrase, join_list, tr
from .exit_message import printable
from .options import (
    AsciiOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    SetOption,
    described,
    help_text,
    print_json,
)
from .screens import page_for, show

if TYPE_CHECKING:
    from tigertally.core.files.maps.building import BuildInputs
    from tigertally.core.maps.campaign_map import CampaignMap
    from tigertally.core.rules.ruleset import Rules

MapArgument = Annotated[
    str, typer.Argument(metavar="MAP", help=tr("north-china, alps, or the path of a built map."))
]
PointArgument = Annotated[
    str, typer.Argument(metavar="LAT,LON", help=tr("A position in degrees, or a place's name."))
]
Files = list[Path] | None
EncodingOption = Annotated[
    list[str] | None,
    typer.Option(
        "--encoding",
        metavar="[FILE=]NAME",
        help=tr("Of places and sites that are not UTF-8, such as gbk; or of one file. Repeatable."),
    ),
]
HeightUnitOption = Annotated[
    str | None,
    typer.Option(metavar="UNIT", help=tr("Of elevation that names none, such as ft; else metres.")),
]
_PROGRESS_WIDTH = 60
STAGE_NAMES: dict[BuildStage, Phrase] = {
    "reading": Phrase("reading"), "ground": Phrase("ground"), "streams": Phrase("streams"),
    "towns": Phrase("towns"), "roads": Phrase("roads"), "passes": Phrase("passes"),
    "villages": Phrase("villages"), "regions": Phrase("regions"),
}  # fmt: skip


def register(app: typer.Typer) -> None:
    maps = typer.Typer(
        help=help_text(
            tr("Build, ask, view and correct campaign maps."), example="map view north-china"
        ),
        rich_markup_mode=None,
        no_args_is_help=True,
    )
    for command in (view, build, rebuild, edit):
        maps.command()(command)
    for asking in (at, route):
        # So that a southern latitude is not taken for an option.
        maps.command(context_settings={"ignore_unknown_options": True})(asking)
    app.add_typer(maps, name="map")


def _file(name: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, metavar="FILE", help=help)
    return option


@described(
    tr(
        "Make a map of 2 km cells, with its streams, villages, roads and passes, from real heights."
    ),
    tr("With --overwrite an older map is replaced, and the edits kept beside it are made again."),
    example="map build --elevation N44W072.hgt --places US.txt --out white.land",
)
def build(
    elevation: Annotated[
        list[Path],
        _file("--elevation", tr("GeoTIFF, SRTM .hgt, ESRI ASCII or NetCDF; one or more.")),
    ],
    out: Annotated[
        Path, typer.Option(metavar="MAP", help=tr("The map to write, such as my.land."))
    ],
    tiles: Annotated[Files, typer.Argument(metavar="[FILE]...", help=tr("More elevation."))] = None,
    rivers: Annotated[
        Files, _file("--rivers", tr("Rivers and lakes as GeoJSON. Repeatable."))
    ] = None,
    places: Annotated[
        Files, _file("--places", tr("Today's towns: CSV or GeoNames. Repeatable."))
    ] = None,
    sites: Annotated[
        Files, _file("--sites", tr("The period's cities, passes and fords: CSV."))
    ] = None,
    patch: Annotated[Path | None, _file("--patch", tr("Corrections for the period: TOML."))] = None,
    bbox: Annotated[
        str | None,
        typer.Option(metavar="W,S,E,N", help=tr("In degrees; else all of the elevation.")),
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help=tr("The map's name."))] = None,
    encoding: EncodingOption = None,
    height_unit: HeightUnitOption = None,
    overwrite: OverwriteOption = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.maps.building import BuildInputs
    from tigertally.core.files.rules.loading import load_rules

    files = [*elevation, *(tiles or ())], rivers or [], places or [], sites or []
    inputs = BuildInputs(*files, patch, bbox, title, encoding or [], height_unit)
    _make(load_rules(rules, set_ or ()), inputs, out, overwrite, json)


@described(
    tr("Build from a folder of files named elevation*, rivers*, places*, sites* and patch.toml."),
    tr("The folder's own map, FOLDER.land, is replaced. Any other needs --overwrite."),
    example="map rebuild data/maps/north-china",
)
def rebuild(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=tr("Holds the map's inputs."))],
    out: Annotated[Path | None, typer.Option(metavar="MAP", help=tr("Else FOLDER.land."))] = None,
    encoding: EncodingOption = None,
    height_unit: HeightUnitOption = None,
    overwrite: OverwriteOption = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.maps.building import inputs_in
    from tigertally.core.files.maps.map_files import is_land
    from tigertally.core.files.rules.loading import load_rules

    inputs, named = inputs_in(folder), folder if folder.name else folder.resolve()
    inputs = inputs._replace(encodings=encoding or [], height_unit=height_unit)
    if out is None:
        out = Path(f"{named}.land")
        overwrite = overwrite or is_land(out)
    _make(load_rules(rules, set_ or ()), inputs, out, overwrite, json)


def _insist_on_room(out: Path, overwrite: bool) -> None:
    from tigertally.core.files.writing import insist_on_room

    insist_on_room(out, overwrite)
    if not out.parent.is_dir():
        raise BadInput(tr("{path}: no such folder", path=out))


def _make(rules: "Rules", inputs: "BuildInputs", out: Path, overwrite: bool, json: bool) -> None:
    from tigertally.core.files.maps.building import build_land
    from tigertally.core.files.writing import write_bytes
    from tigertally.core.maps.map_file import pack_map

    from ..toolkit.sheet import pad

    def progress(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{pad(text, _PROGRESS_WIDTH)}\r", end="", file=sys.stderr, flush=True)

    def begin(stage: BuildStage) -> None:
        done = STAGES.index(stage)
        progress(f"[{'##' * done:<{2 * len(STAGES)}}] {STAGE_NAMES[stage]}")

    _insist_on_room(out, overwrite)
    notes: list[Message] = []
    try:
        land = build_land(rules, inputs, out, notes, begin)
    finally:
        progress("")
    write_bytes(out, pack_map(land), overwrite)
    _report(land, out, notes, json)


def _report(land: "CampaignMap", out: Path, notes: list[Message], json: bool) -> None:
    from tigertally.core.files.maps.map_files import census, height_range, outline

    if json:
        english = [note.english for note in notes]
        print_json({"path": str(out), "title": land.title, **census(land), "notes": english})
        return
    low, high = height_range(land)
    heights = tr("heights run from {low} to {high} m", low=low, high=high)
    for line in (*map(str, notes), heights, f"{out}: {outline(land)}"):
        print(printable(line))


@described(
    tr("Look over a map, find places, and measure an army's marches."),
    example="map view north-china",
)
def view(
    map: MapArgument, rules: RulesOption = None, set_: SetOption = None, ascii: AsciiOption = False
) -> None:
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.match.lobby import LocalLobby

    from ..menu.main_menu import MainMenu

    menu = MainMenu(LocalLobby(load_rules(rules, set_ or ()), rules), page_for)
    show(ascii, menu, menu.viewer(map))


@described(
    tr("Correct a map's rivers, roads, places and ground: on the screen, or from a patch file."),
    tr(
        "The changes are also kept in NAME.edits.toml beside the map, and `map build` makes "
        "them again. A shipped map is saved as a copy in this folder."
    ),
    example="map edit my.land --patch han.toml",
)
def edit(
    map: MapArgument,
    patch: Annotated[
        Path | None, _file("--patch", tr("Make its changes, and open no screen."))
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="MAP", help=tr("Save here, and leave the first as it is.")),
    ] = None,
    overwrite: OverwriteOption = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.maps.editing import MapFileEditor
    from tigertally.core.files.maps.map_files import find_land, shipped_lands
    from tigertally.core.files.maps.patches import edits_beside
    from tigertally.core.files.rules.loading import load_rules

    path = find_land(map)
    out = out or (Path(path.name) if path in shipped_lands().values() else path)
    editor = MapFileEditor(load_rules(rules, set_ or ()), map, out)
    for taken in (out, edits_beside(out)):
        if taken.exists() and not overwrite and out.resolve() != path.resolve():
            raise FileTaken(
                tr(
                    "{path}: already exists; edit {out}, name another --out, or add --overwrite",
                    path=taken,
                    out=out,
                )
            )
    _insist_on_room(out, True)
    if patch is None:
        from ..maps.editor import MapEditor

        show(ascii, MapEditor(editor))
    else:
        note = message(
            "map_files.edits_kept", result=editor.apply(str(patch)), path=edits_beside(out)
        )
        _report(editor.land, out, [note], json)


@described(tr("Say what is at a point."), example="map at north-china 34.6,110.3")
def at(map: MapArgument, point: PointArgument, json: JsonOption = False) -> None:
    from tigertally.core.files.maps.map_files import load_land
    from tigertally.core.maps.queries import facts, locate

    from ..maps.words import describe

    land = load_land(map)
    cell = locate(land, point)
    if json:
        print_json(facts(land, cell))
    else:
        print("\n".join((*_modern_name(land, point), *describe(land, cell))))


def _modern_name(land: "CampaignMap", point: str) -> list[str]:
    """The name that was asked for, if the map does not show it."""
    from tigertally.core.maps.campaign_map import Alias
    from tigertally.core.maps.queries import called

    from ..maps.words import named

    found = called(land, point)
    return [tr("Today's {name}:", name=named(found))] if isinstance(found, Alias) else []


@described(
    tr("Find an army's best way between two points."),
    example='map route north-china "Chang\'an" 34.73,112.62',
)
def route(
    map: MapArgument,
    start: Annotated[str, typer.Argument(metavar="FROM", help=tr("LAT,LON or a place's name."))],
    goal: Annotated[str, typer.Argument(metavar="TO", help=tr("The same."))],
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.maps.map_files import load_land
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.maps.queries import journey, locate

    from ..maps.words import named, position, term, trip, whereabouts

    land, marching = load_land(map), load_rules(rules, set_ or ()).marching
    found = journey(marching, land, locate(land, start), locate(land, goal))
    if json:
        points = [land.latlon(cell) for cell in found.cells]
        by = [place.name for place in found.places]
        print_json({"km": found.km, "days": found.days, "by": by, "points": points})
    else:
        # The builder names a pass "Han pass", and to say so again would be noise.
        stops = [
            named(p) if p.name.endswith(f" {p.kind}") else join_list([named(p), term(p.kind)])
            for p in found.places
        ]
        for point, cell, n in (goal, found.cells[-1], len(stops)), (start, found.cells[0], 0):
            if not land.place_at(cell):
                name = _modern_name(land, point) or [f"{position(land, cell)}:"]
                stops.insert(n, f"{name[0]} {whereabouts(land, cell)}")
        print(trip(found), *stops, sep="\n  ")
