"""Patch files, and the file of edits that is kept beside a map."""

from pathlib import Path

import msgspec
import tomli_w

from ..atlas.patch import FORMAT, Patch
from . import strict, text
from .changes import worded
from .text import Plain, Source

_POINTS = ("at", "place", "via", "area", "places", "instead_of", "bbox")
_HEADING = "# Made by `tigertally map edit`. Each build of the map beside it makes these again.\n\n"


def is_patch(plain: Plain) -> bool:
    return not {"change", "bbox", "credits"}.isdisjoint(map(text.fold, plain))


def read_patch(path: Path | None) -> tuple[Patch, Source]:
    if path is None:
        return Patch(), Source("", "")
    source = text.read(path)
    return decode_patch(text.parse(source), source), source


def decode_patch(plain: Plain, source: Source) -> Patch:
    strict.refuse_newer(plain, source, FORMAT)
    return strict.decode(worded(plain, _POINTS), Patch, source)


def edits_beside(land: Path) -> Path:
    return land.with_name(f"{land.stem}.edits.toml")


def patch_text(patch: Patch) -> str:
    plain = msgspec.to_builtins(patch)
    changes = plain.pop("change", ())
    parts = [tomli_w.dumps({"format": FORMAT} | plain)]
    parts += ["[[change]]\n" + tomli_w.dumps(change) for change in changes]
    return _HEADING + "\n".join(parts)
