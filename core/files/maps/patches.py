"""Patch files, and the file of edits that is kept beside a map."""

from pathlib import Path

import msgspec

from ...base.messages import message
from ...maps.patch import FORMAT, Patch
from ..toml import decoding, reader
from ..toml.changes import points_as_text
from ..toml.reader import Plain, Source

_POINTS = ("at", "place", "via", "area", "places", "instead_of", "bbox")


def is_patch(plain: Plain) -> bool:
    return not {"change", "bbox", "credits"}.isdisjoint(map(reader.fold, plain))


def read_patch(path: Path | None) -> tuple[Patch, Source]:
    if path is None:
        return Patch(), Source("", "")
    source = reader.read(path)
    return decode_patch(reader.parse(source), source), source


def decode_patch(plain: Plain, source: Source) -> Patch:
    decoding.refuse_newer(plain, source, FORMAT)
    return decoding.decode(points_as_text(plain, _POINTS), Patch, source)


def edits_beside(land: Path) -> Path:
    return land.with_name(f"{land.stem}.edits.toml")


def write_edits(path: Path, edits: Patch) -> None:
    """A file that is there already keeps its comments."""
    from ..toml.rewriting import rewrite

    def as_written(patch: Patch) -> Plain:
        plain: Plain = msgspec.json.decode(msgspec.json.encode(patch))
        return {"format": FORMAT} | plain

    def read(plain: Plain) -> Plain:
        return as_written(decode_patch(plain, Source(str(path), "")))

    heading = message("map_files.edits_heading")
    rewrite(path, as_written(edits), read, True, f"# {heading}\n")
