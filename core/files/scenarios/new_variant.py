"""Writes a scenario's file again, with its comments, and with one more variant."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from ..toml import decoding
from ..toml.changes import split_setting
from ..toml.reader import Plain, fold
from .battles import read_scenario
from .differences import variant_between
from .drafts import unvaried
from .variants import Variant, varied, with_settings

_FILE_KEYS = "character", "map"


def write_with_variant(
    path: Path,
    scenario: str,
    variant: str | None,
    settings: Sequence[str],
    name: str,
    text: str,
    overwrite: bool,
) -> str:
    """The new variant is the given one with the settings laid over it. Returns its name, which is
    numbered if that is taken."""
    from ..toml.rewriting import rewritten, write_toml

    plain, source = read_scenario(scenario)
    if (folder := Path(source.name).parent.resolve()) != path.parent.resolve():
        plain = _with_whole_paths(plain, folder)
    key = decoding.spelt("variants", plain) or "variants"
    variants, changes = plain.get(key, {}), dict[str, Any]()
    for setting in settings:
        parts, value = split_setting(setting)
        changes.pop(".".join(parts), None)  # the last to be given is applied last
        changes[".".join(parts)] = value
    new: Plain = {"set": changes}
    if variant:
        old = decoding.decode(variants[decoding.spelt(variant, variants)], Variant, source)
        before = unvaried(plain)
        after = with_settings(varied(lambda each, _: each, before, old, source.name), settings)
        new = variant_between(before, after)
    names = (name if n == 1 else f"{name}-{n}" for n in count(1))
    name = next(each for each in names if not decoding.spelt(each, variants))
    plain = plain | {key: variants | {name: {"text": text, **new}}}
    write_toml(path, rewritten(source.text, plain, lambda each: each), overwrite)
    return name


def _with_whole_paths(value: Any, folder: Path, key: str = "") -> Any:
    """The files that it names are looked for beside it, and the copy will be elsewhere."""
    if isinstance(value, dict):
        return {name: _with_whole_paths(each, folder, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_whole_paths(each, folder) for each in value]
    named = isinstance(value, str) and fold(key.rpartition(".")[2]) in _FILE_KEYS
    beside = named and Path(value).suffix and not value.startswith("~/")
    return str(folder / value) if beside else value
