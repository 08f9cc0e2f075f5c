"""The text of a large file that was downloaded, or saved by a spreadsheet."""

import codecs
import re
import unicodedata
import zipfile
import zlib
from pathlib import Path

from ..base.errors import BadInput
from .reading import reading

MOST_BYTES = 200 << 20
_SAMPLE = 1 << 20
_CHINESE = re.compile("[\u3400-\u9fff]{2,}")


def read_download(path: Path, endings: tuple[str, ...], notes: list[str]) -> str:
    """A zip file stands for its one member with such an ending."""
    try:
        with reading(path) as status:
            data = _unzipped(path, endings) if zipfile.is_zipfile(path) else None
            if (status.st_size if data is None else len(data)) > MOST_BYTES:
                raise BadInput(f"{path}: larger than the limit of {MOST_BYTES >> 20} MB")
            data = path.read_bytes() if data is None else data
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise BadInput(f"{path}: the zip file is damaged or locked") from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        if not (found := _legacy(data)):
            line = data.count(b"\n", 0, error.start) + 1
            raise BadInput(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
        notes.append(
            f"{path}: not UTF-8, so read as {found}; if names look wrong, save it as UTF-8"
        )
        text = data.decode(found)
    if "\0" in text:
        raise BadInput(f"{path}: not a text file; save it as {endings[0]} in UTF-8")
    return text.rstrip("\x1a")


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


def _legacy(data: bytes) -> str | None:
    """The older encoding in which nearly all of the text reads as names, if there is one."""

    def everyday(letter: str, encoding: str) -> bool:
        if encoding == "gb18030":
            return b"\xb0" <= letter.encode("gb2312", "ignore") < b"\xd8"
        return b"\xa4" <= letter.encode("big5", "ignore") < b"\xc7"

    shares = {}
    for encoding in ("gb18030", "big5", "windows-1252"):
        try:
            text = data.decode(encoding)[:_SAMPLE]
        except UnicodeDecodeError:
            continue
        if encoding == "windows-1252":
            runs = re.findall("[^\0-\x7f]+", text)
            good = sum(
                len(run) for run in runs if len(run) <= 2 and re.fullmatch("[À-ÿŒœŠšŽž’‘–°]+", run)
            )
        else:
            good = sum(
                everyday(letter, encoding) for run in _CHINESE.findall(text) for letter in run
            )
        shares[encoding] = good / max(1, sum(letter > "\x7f" for letter in text))
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= 0.75 else None


def tidy_name(name: str) -> str:
    """One short line, with nothing in it that a terminal would obey."""
    plain = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name[:200]))
    return " ".join(plain.replace("’", "'").split())[:50]
