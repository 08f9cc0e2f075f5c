"""Builds a map from a designer's files, and amends a built one."""

import os
from collections.abc import Callable, Container, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...base.errors import BadInput
from ...maps.campaign_map import CampaignMap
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

STAGES = ("reading", "ground", "streams", "towns", "roads", "passes", "villages", "regions")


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
        raise BadInput(
            f"{folder}: is a built map, which does not hold the files that it was made from; "
            + (
                f"name their folder, {inputs}"
                if inputs.is_dir()
                else f"run its `map build` again with --out {folder} --overwrite; its edits stay"
            )
        )
    if not os.path.isdir(folder):
        cause = "is not a folder" if os.path.exists(folder) else "no such folder"
        raise BadInput(f"{folder}: {cause}")

    def named(*starts: str) -> list[Path]:
        files = (path for path in sorted(folder.iterdir()) if path.suffix not in (".prj", ".xml"))
        return [path for path in files if path.name.lower().startswith(starts)]

    if not named("elevation"):
        raise BadInput(f"{folder}: holds no file whose name begins with elevation")
    patch = next(iter(named("patch.toml")), None)
    return BuildInputs(
        named("elevation"), named("rivers", "lakes"), named("places"), named("sites"), patch
    )


def need(*packages: str) -> None:
    if not all(map(find_spec, packages)):
        raise lacking("maps", "making a map")


def build_land(
    rules: Rules, inputs: BuildInputs, out: Path, notes: list[str], begin: Callable[[str], None]
) -> CampaignMap:
    """With any edits that are kept beside `out`, which is not yet written."""
    need("rasterio", "scipy")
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
        notes.append(f"{edited.name}: made its {len(edits.change)} edits again")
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
        raise BadInput(f"{inputs.elevation[0]}: holds no heights within {box}, only voids")
    if (share := float(elevation.covered.mean())) < 0.75:
        notes.append(f"the elevation covers {share:.0%} of the map; the rest is uncharted")
    if elevation.grain > 3000:
        notes.append(f"the elevation has a point only every {elevation.grain / 1000:.0f} km")
    if (elevation.metres < 0).any():
        elevation = reproject(tiles, frame, MARGIN)._replace(grain=elevation.grain)
    # Loaded last, so that a mistake in the files is told quickly.
    from ...maps.builder.build import Corrections, build

    def stale(faults: Iterable[Fault]) -> BadInput:
        return BadInput(
            *edited.refuse(faults).problems,
            f"These are edits of an earlier {out.name}, and no longer fit. Correct them in "
            f"{edited.name}; or to build without any, rename that file or give another --out.",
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
    need("scipy")
    from ...maps.builder.build import Corrections, amended

    title, credits = tidy_name(patch.title or land.title), _credits(patch.credits or land.credits)
    return amended(rules, land, Corrections(patch.change, source.refuse, made), title, credits)


def kept_edits(path: Path) -> Patch:
    return read_patch(edits_beside(path) if edits_beside(path).exists() else None)[0]


def keep_land(out: Path, land: CampaignMap, edits: Patch) -> None:
    """Writes an amended map, and beside it all the edits that a rebuild must make again."""
    if len(edits.change) > MOST_ENTRIES:
        raise BadInput(f"{edits_beside(out)}: would pass the limit of {MOST_ENTRIES} changes")
    write_edits(edits_beside(out), edits)
    write_bytes(out, land.packed(), True)
