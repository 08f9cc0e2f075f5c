"""The text of a large file that was downloaded, or saved by a spreadsheet."""

import unicodedata
import zipfile
import zlib
from pathlib import Path

from ...base.errors import BadInput
from ..reading import reading

MOST_BYTES = 200 << 20
_EXAMPLES = "cp1252, cp1250, cp1254, gbk, big5, cp932, cp949 or utf-16"


def encodings_of(said: list[str], lists: list[Path], others: list[Path]) -> dict[Path, str]:
    """From --encoding: NAME for all of the lists of places, or FILE=NAME for any one file."""
    found: dict[Path, str] = {}
    for each in sorted(said, key=lambda each: "=" in each):
        file, _, name = each.rpartition("=")
        try:
            "a".encode(name)
        except (LookupError, ValueError):
            raise BadInput(f"--encoding {each}: unknown encoding; try {_EXAMPLES}") from None
        named = [path for path in (*lists, *others) if Path(file) in (path, Path(path.name))]
        if file and not named:
            raise BadInput(f"--encoding {each}: {file} is not among the places, sites and rivers")
        found |= dict.fromkeys(named if file else lists, name)
    return found


def read_download(path: Path, endings: tuple[str, ...], encoding: str | None = None) -> str:
    """A zip file stands for its one member with such an ending."""
    try:
        with reading(path) as status:
            data = _unzipped(path, endings) if zipfile.is_zipfile(path) else None
            if (status.st_size if data is None else len(data)) > MOST_BYTES:
                raise BadInput(f"{path}: larger than the limit of {MOST_BYTES >> 20} MB")
            data = path.read_bytes() if data is None else data
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise BadInput(f"{path}: the zip file is damaged or locked") from None
    advice = (
        f"save it as UTF-8, or name its encoding with --encoding {path.name}=NAME, "
        f"such as {_EXAMPLES}"
    )
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(f"{path}:{line}: not {encoding or 'UTF-8'} text; {advice}") from None
    if "\0" in text:
        raise BadInput(f"{path}: not {encoding or 'UTF-8'} text; {advice}")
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
            raise BadInput(f"{path}: is a workbook or an archive; give a {endings[0]} file instead")
        with archive.open(names[0]) as file:
            return file.read(MOST_BYTES + 1)


def tidy_name(name: str) -> str:
    """One short line, with nothing in it that a terminal would obey."""
    plain = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name[:200]))
    return " ".join(plain.replace("’", "'").split())[:50]
