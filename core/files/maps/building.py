"""Builds a map from a designer's files, and amends a built one."""

import os
from collections.abc import Callable, Container, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...base.errors import BadInput
from ...base.messages import Message, message
from ...maps.build_stage import BuildStage
from ...maps.campaign_map import CampaignMap
from ...maps.map_file import pack_map
from ...maps.patch import Change, Patch
from ...rules.ruleset import Rules
from ...rules.schema import Fault
from ..extras import lacking
from ..toml.decoding import MOST_ENTRIES
from ..toml.reader import Source
from ..writing import write_bytes
from .bounding_box import around, frame_for, read_box
from .downloads import encodings_of, tidy_name
from .map_files import is_land
from .patches import edits_beside, read_patch, write_edits


class BuildInputs(NamedTuple):
    elevation: list[Path]
    rivers: list[Path] = []
    places: list[Path] = []
    sites: list[Path] = []
    patch: Path | None = None
    bbox: str | None = None
    title: str | None = None
    encodings: list[str] = []
    height_unit: str | None = None


def inputs_in(folder: Path) -> BuildInputs:
    """Files go by their names: elevation*, rivers*, lakes*, places*, sites* and patch.toml."""
    if is_land(folder):
        inputs = folder.with_suffix("")
        if inputs.is_dir():
            raise BadInput(message("map_files.built_name_folder", path=folder, folder=inputs))
        raise BadInput(message("map_files.built_build_again", path=folder))
    if not os.path.exists(folder):
        raise BadInput(message("map_files.no_folder", path=folder))
    if not os.path.isdir(folder):
        raise BadInput(message("map_files.not_a_folder", path=folder))

    def named(*starts: str) -> list[Path]:
        files = (path for path in sorted(folder.iterdir()) if path.suffix not in (".prj", ".xml"))
        return [path for path in files if path.name.lower().startswith(starts)]

    if not named("elevation"):
        raise BadInput(message("map_files.no_elevation", path=folder))
    patch = next(iter(named("patch.toml")), None)
    return BuildInputs(
        named("elevation"), named("rivers", "lakes"), named("places"), named("sites"), patch
    )


def require_packages(*packages: str) -> None:
    if not all(map(find_spec, packages)):
        raise lacking("maps", message("map_files.making_a_map"))


def build_land(
    rules: Rules,
    inputs: BuildInputs,
    out: Path,
    notes: list[Message],
    begin: Callable[[BuildStage], None],
) -> CampaignMap:
    """With any edits that are kept beside `out`, which is not yet written."""
    require_packages("rasterio", "scipy")
    from ...maps.builder.draft import MapSources
    from ...maps.builder.sea import MARGIN
    from .elevation import open_tiles
    from .places import read_places
    from .reprojection import reproject
    from .waterways import read_waterways

    begin("reading")
    patch, source = read_patch(inputs.patch)
    edits, edited = read_patch(edits_beside(out) if edits_beside(out).exists() else None)
    if edits.change:
        notes.append(message("map_files.edits_made", path=edited.name, n=len(edits.change)))
    encoding = encodings_of(inputs.encodings, [*inputs.places, *inputs.sites], inputs.rivers).get
    tiles = open_tiles(inputs.elevation, notes, inputs.height_unit)
    boxes = [tile.box for tile in tiles]
    if inputs.bbox is not None:
        box = read_box(inputs.bbox, boxes)
    else:
        box = read_box(patch.bbox, boxes, f"{source.name}: bbox") if patch.bbox else around(boxes)
    frame = frame_for(box)
    waters = rules.atlas.waters
    waterways = [
        w
        for path in inputs.rivers
        for w in read_waterways(waters, path, frame, notes, encoding(path))
    ]
    places = [
        p for path in inputs.places for p in read_places(path, frame, notes, False, encoding(path))
    ]
    sites = [
        p for path in inputs.sites for p in read_places(path, frame, notes, True, encoding(path))
    ]
    elevation = reproject(tiles, frame)
    if np.isnan(elevation.metres).all():
        raise BadInput(message("map_files.only_voids", path=inputs.elevation[0], box=str(box)))
    if (share := float(elevation.covered.mean())) < 0.75:
        notes.append(message("map_files.partly_covered", share=share))
    if elevation.grain > 3000:
        notes.append(message("map_files.coarse", km=elevation.grain / 1000))
    if (elevation.metres < 0).any():
        elevation = reproject(tiles, frame, MARGIN)._replace(grain=elevation.grain)
    # Loaded last, so that a mistake in the files is told quickly.
    from ...maps.builder.build import Corrections, build

    def stale(faults: Iterable[Fault]) -> BadInput:
        return BadInput(
            *edited.refuse(faults).messages,
            message("map_files.stale_edits", map=out.name, path=edited.name),
        )

    return build(
        rules,
        MapSources(frame, elevation, waterways, places, sites),
        Corrections(patch.change, source.refuse),
        Corrections(edits.change, stale),
        tidy_name(inputs.title or edits.title or patch.title or out.stem),
        _credits(edits.credits or patch.credits),
        begin,
    )


def _credits(text: str) -> str:
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    return "\n".join(lines).strip()


def amend_land(
    rules: Rules, land: CampaignMap, patch: Patch, source: Source, made: Container[Change]
) -> CampaignMap:
    require_packages("scipy")
    from ...maps.builder.build import Corrections, amended

    title, credits = tidy_name(patch.title or land.title), _credits(patch.credits or land.credits)
    return amended(rules, land, Corrections(patch.change, source.refuse, made), title, credits)


def saved_edits(path: Path) -> Patch:
    return read_patch(edits_beside(path) if edits_beside(path).exists() else None)[0]


def save_edited_map(out: Path, land: CampaignMap, edits: Patch) -> None:
    """Writes an amended map, and beside it all the edits that a rebuild must make again."""
    if len(edits.change) > MOST_ENTRIES:
        raise BadInput(
            message("map_files.too_many_edits", path=edits_beside(out), most=MOST_ENTRIES)
        )
    write_edits(edits_beside(out), edits)
    write_bytes(out, pack_map(land), True)
