"""The text of a large file that was downloaded, or saved by a spreadsheet."""

import unicodedata
import zipfile
import zlib
from pathlib import Path

from ...base.errors import BadInput
from ...base.messages import message
from ..reading import reading

MOST_BYTES = 200 << 20


def encodings_of(said: list[str], lists: list[Path], others: list[Path]) -> dict[Path, str]:
    """From --encoding: NAME for all of the lists of places, or FILE=NAME for any one file."""
    found: dict[Path, str] = {}
    for each in sorted(said, key=lambda each: "=" in each):
        file, _, name = each.rpartition("=")
        try:
            "a".encode(name)
        except (LookupError, ValueError):
            raise BadInput(message("map_files.unknown_encoding", said=each)) from None
        named = [path for path in (*lists, *others) if Path(file) in (path, Path(path.name))]
        if file and not named:
            raise BadInput(message("map_files.encoding_of_no_file", said=each, file=file))
        found |= dict.fromkeys(named if file else lists, name)
    return found


def read_download(path: Path, endings: tuple[str, ...], encoding: str | None = None) -> str:
    """A zip file stands for its one member with such an ending."""
    try:
        with reading(path) as status:
            data = _unzipped(path, endings) if zipfile.is_zipfile(path) else None
            if (status.st_size if data is None else len(data)) > MOST_BYTES:
                raise BadInput(
                    message("map_files.download_too_large", path=path, most=MOST_BYTES >> 20)
                )
            data = path.read_bytes() if data is None else data
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise BadInput(message("map_files.zip_damaged", path=path)) from None

    def not_text(place: object) -> BadInput:
        name = encoding or "UTF-8"
        return BadInput(message("map_files.not_text", place=place, encoding=name, file=path.name))

    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise not_text(f"{path}:{line}") from None
    if "\0" in text:
        raise not_text(path)
    return text.removeprefix("\ufeff").rstrip("\x1a")


def _unzipped(path: Path, endings: tuple[str, ...]) -> bytes:
    with zipfile.ZipFile(path) as archive:
        names = [
            name
            for name in archive.namelist()
            if name.lower().endswith(endings)
            and not name.lower().startswith(("readme", "__macosx"))
        ]
        if len(names) != 1:
            raise BadInput(message("map_files.archive", path=path, ending=endings[0]))
        with archive.open(names[0]) as file:
            return file.read(MOST_BYTES + 1)


def tidy_name(name: str) -> str:
    """One short line, with nothing in it that a terminal would obey."""
    plain = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name[:200]))
    return " ".join(plain.replace("’", "'").split())[:50]


def first_few(names: list[str], most: int) -> list[str]:
    return [*names[:most], "..."] if len(names) > most else names
