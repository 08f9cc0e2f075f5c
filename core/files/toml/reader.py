"""Reads a TOML file as people really save it, and says where in it a fault lies."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import BadInput
from ...rules.schema import Fault, Key
from ..reading import reading

MOST_BYTES = 2 << 20
MOST_NESTING = 20
TOO_DEEP = f"nested more than {MOST_NESTING} deep"
_MOST_FAULTS = 40
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=,]+)\]\]?\s*(#.*)?$")
_ASSIGNMENT = re.compile(r"([\w\s\"'.-]+)=")
_BARE_WORD = re.compile(r"=\s*([^\W\d][\w -]{0,60}?)\s*(#.*)?$")
# A string may lack its closing quote, so that no match fails late and the search stays linear.
_KEY_PART = re.compile(r"""[\w-]+|"(?:[^"\\\n]+|\\.?)*"?|'[^'\n]*'?""")
_COMMENT_TEXT_OR_KEY = re.compile(
    r"#.*"
    r'|"""(?s:[^"\\]+|\\.?|"(?!""))*"{0,5}'
    r"|'''(?:[^']+|'(?!''))*'{0,5}"
    rf"|(?P<key>(?:{_KEY_PART.pattern})(?:[ \t]*\.[ \t]*(?:{_KEY_PART.pattern}))*)"
)

Plain = dict[str, Any]


class Source(NamedTuple):
    name: str
    text: str

    def refuse(self, faults: Iterable[Fault]) -> BadInput:
        return BadInput(*self.describe(faults))

    def describe(self, faults: Iterable[Fault]) -> list[str]:
        """One line for each fault: file, line, key and cause."""
        lines, found = _lines_of_keys(self.text), list(dict.fromkeys(faults))
        placed = []
        for key, cause in found[:_MOST_FAULTS]:
            folded = tuple(fold(part) if isinstance(part, str) else part for part in key)
            line = next(
                (lines[folded[:n]] for n in range(len(key), 0, -1) if folded[:n] in lines), 0
            )
            place = f"{self.name}:{line}" if line else self.name
            placed.append(
                (line, f"{place}: {dotted(key)}: {cause}" if key else f"{place}: {cause}")
            )
        problems = [problem for _, problem in sorted(placed, key=lambda each: each[0])]
        if len(found) > _MOST_FAULTS:
            problems.append(f"{self.name}: and {len(found) - _MOST_FAULTS} more problems")
        return problems


@contextmanager
def noting(problems: list[str]) -> Iterator[None]:
    """Keeps a refusal for later, so that the checks after it are made as well."""
    try:
        yield
    except BadInput as error:
        problems += error.problems


def fold(name: str) -> str:
    """Letter case, and a hyphen or space for an underscore, make no difference to a name."""
    return re.sub(
        r"[\s_-]+",
        "_",
        unicodedata.normalize("NFC", unicodedata.normalize("NFKC", name).strip().lower()),
    )


def dotted(key: Key) -> str:
    """Lists count from 1, as people do."""
    path = ".".join(str(part + 1) if isinstance(part, int) else part[:60] for part in key)
    return path if path.isprintable() else repr(path)


def read(path: Path) -> Source:
    with reading(path), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if data.startswith(b"SQLite format 3\0") and data[68:72] == b"TIGT":
        raise BadInput(f"{path}: is a saved game; open it with resume, replay or inspect")
    if len(data) > MOST_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MOST_BYTES >> 20} MB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        # Latin-1, GBK and Big5 cannot be told apart, and a guess would garble names.
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
    return Source(str(path), text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"))


def line_of_deep_key(text: str) -> int | None:
    """tomllib spends the square of a key's parts in time and memory, so they are counted first."""
    for token in _COMMENT_TEXT_OR_KEY.finditer(text):
        key = token["key"] or ""
        if key.count(".") >= MOST_NESTING and len(_KEY_PART.findall(key)) > MOST_NESTING:
            return text.count("\n", 0, token.start()) + 1
    return None


def parse(source: Source) -> Plain:
    if number := line_of_deep_key(source.text):
        raise BadInput(f"{source.name}:{number}: {TOO_DEEP}")
    try:
        plain = tomllib.loads(source.text)
    except ValueError as error:
        found = re.search(r" \(at line (\d+), column (\d+)\)", str(error))
        place = f"{source.name}:{found[1]}" if found else source.name
        cause = str(error).replace(found[0], f" at column {found[2]}") if found else str(error)
        line = source.text.split("\n")[int(found[1]) - 1] if found else ""
        if re.search("[“”‘’]", line):
            cause += '; use straight quotes (") instead of curly ones'
        elif re.search("[\u00a0\u3000＝，]", line):
            cause += "; the line has a non-breaking or full-width space or sign"
        elif cause.startswith("Invalid value") and (word := _BARE_WORD.search(line[:200])):
            flag = word[1].lower() in ("true", "false")
            cause += f"; write {word[1].lower()}" if flag else f'; write "{word[1]}", in quotes'
        raise BadInput(f"{place}: not valid TOML: {cause}") from None
    except RecursionError:
        plain = None
    if plain is None or _depth(plain) > MOST_NESTING:
        raise BadInput(f"{source.name}: {TOO_DEEP}")
    return plain


def _depth(plain: Plain) -> int:
    level: list[Any] = [plain]
    for depth in range(MOST_NESTING + 1):
        level = [
            child
            for each in level
            if isinstance(each, dict | list)
            for child in (each.values() if isinstance(each, dict) else each)
        ]
        if not level:
            return depth
    return MOST_NESTING + 1


def _lines_of_keys(text: str) -> dict[Key, int]:
    """tomllib keeps no positions, so the headers and assignments are found again."""
    lines: dict[Key, int] = {}
    counts: dict[Key, int] = {}
    table: Key = ()
    listed: Key = ()  # an inline list that has one table to a line
    quoted = False
    for number, line in enumerate(text.split("\n"), 1):
        if quoted:
            pass
        elif header := _HEADER.match(line):
            table = ()
            parts = _split(header[2])
            for count, part in enumerate(parts, 1):
                table += (part,)
                if header[1] == "[[" and count == len(parts):
                    counts[table] = counts.get(table, -1) + 1
                if table in counts:
                    table += (counts[table],)
                lines.setdefault(table, number)
        elif line.lstrip().startswith("{") and listed:
            counts[listed] = counts.get(listed, -1) + 1
            lines[(*listed, counts[listed])] = number
        elif assignment := _ASSIGNMENT.match(line):
            listed = table
            for part in _split(assignment[1]):
                listed += (part,)
                lines.setdefault(listed, number)
        quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines


def _split(key: str) -> list[str]:
    return [fold(part.strip().strip("\"'")) for part in key.split(".")[:MOST_NESTING]]
