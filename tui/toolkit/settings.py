"""What a player has chosen for all his games, and the file that keeps it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import Struct
from platformdirs import user_config_path

from tigertally.core.base.errors import BadInput
from tigertally.core.base.language import Code
from tigertally.core.base.messages import message

if TYPE_CHECKING:
    from tigertally.core.files.toml.reader import Plain, Source

_PACES = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 2.5}


class Settings(Struct, frozen=True, omit_defaults=True, kw_only=True):
    format: Literal[1] = 1
    language: Code | None = None  # None follows the locale
    theme: Literal["dark", "light", "colour-blind"] = "dark"
    ascii: bool | None = None  # None follows the locale
    board: Literal["signs", "characters"] = "signs"
    animation: Literal["off", "fast", "normal", "slow"] = "normal"
    difficulty: Literal["god", "wizard", "mortal", "saint"] = "mortal"
    keys: dict[str, dict[str, tuple[str, ...]]] = {}

    @property
    def pace(self) -> float:
        """How many times as long as usual an animation takes."""
        return _PACES[self.animation]


def settings_file() -> Path:
    return user_config_path("tigertally", appauthor=False) / "settings.toml"


def load_settings(path: Path) -> Settings:
    if not os.path.lexists(path):
        return Settings()
    from tigertally.core.files.toml import reader

    source = reader.read(path)
    return _decoded(reader.parse(source), source)


def _decoded(plain: "Plain", source: "Source") -> Settings:
    from tigertally.core.files.toml import decoding, reader
    from tigertally.core.rules.schema import Fault

    from .bindings import read_bindings

    plain, faults = dict(plain), list[Fault]()
    spellings = [name for name in plain if reader.fold(name) == "keys"]
    keys = read_bindings([plain.pop(name) for name in spellings], faults)
    reading = decoding.read(plain, Settings)
    if faults := faults + reading.faults:
        raise source.refuse(faults)
    return msgspec.structs.replace(decoding.convert(reading, Settings, source), keys=keys)


def keep_settings(path: Path, old: Settings, new: Settings) -> None:
    """Only what has changed, so that neither a flag nor another window's choice is written over."""
    from tigertally.core.files.toml.reader import Source
    from tigertally.core.files.toml.rewriting import rewrite

    def as_written(settings: Settings) -> "Plain":
        plain: Plain = msgspec.json.decode(msgspec.json.encode(settings))
        return {"format": settings.format} | plain

    def read(plain: "Plain") -> "Plain":
        return as_written(_decoded(plain, Source(str(path), "")))

    before, now = msgspec.structs.asdict(old), msgspec.structs.asdict(new)
    changed = {name: value for name, value in now.items() if value != before[name]}
    plain = as_written(msgspec.structs.replace(load_settings(path), **changed))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(message("keys.cannot_be_written", path=path, why=error.strerror)) from None
    rewrite(path, plain, read, overwrite=True)
