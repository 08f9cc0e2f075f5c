"""Reads a TOML file as people really save it, and says where in it a fault lies."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import BadInput
from ...base.messages import Message, Text, from_data, located, message, verbatim
from ...rules.schema import Fault, Key
from ..reading import reading

MOST_BYTES = 2 << 20
MOST_NESTING = 20
TOO_DEEP = message("toml.too_deep", most=MOST_NESTING)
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


class FileFaults(BadInput):
    """Keeps each cause apart from its key, for an editor that shows them its own way."""

    def __init__(self, *messages: Text, faults: Sequence[Fault] = ()) -> None:
        super().__init__(*messages)
        self.faults = faults


class Source(NamedTuple):
    name: str  # empty for data that has no file
    text: str

    def refuse(self, faults: Iterable[Fault]) -> FileFaults:
        found = list(faults)
        return FileFaults(*self.describe(found), faults=found)

    def describe(self, faults: Iterable[Fault]) -> list[Message]:
        """One line for each fault: file, line, key and cause."""
        lines, found = _lines_of_keys(self.text), list(dict.fromkeys(faults))
        placed = []
        for key, cause in found[:_MOST_FAULTS]:
            folded = tuple(fold(part) if isinstance(part, str) else part for part in key)
            line = next(
                (lines[folded[:n]] for n in range(len(key), 0, -1) if folded[:n] in lines), 0
            )
            placed.append((line, self.at(line, located(dotted(key), cause) if key else cause)))
        problems = [problem for _, problem in sorted(placed, key=lambda each: each[0])]
        if (more := len(found) - _MOST_FAULTS) > 0:
            problems.append(self.at(0, message("toml.more_problems", n=more)))
        return problems

    def at(self, line: int, problem: Message) -> Message:
        """Line 0 is the whole file."""
        place = f"{self.name}:{line}" if line else self.name
        return located(place, problem) if self.name else problem


@contextmanager
def noting(problems: list[Text]) -> Iterator[None]:
    """Keeps a refusal for later, so that the checks after it are made as well."""
    try:
        yield
    except BadInput as error:
        problems += error.messages


def faults_at(key: Key, error: BadInput) -> list[Fault]:
    """The problems of another file, as faults of the key that names it."""
    return [(key, verbatim(problem)) for problem in error.messages]


@lru_cache(4096)  # a search reads a whole rule set for each value that it tries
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
        raise BadInput(message("file.is_a_save", path=path))
    if len(data) > MOST_BYTES:
        raise BadInput(message("file.too_large", path=path, megabytes=MOST_BYTES >> 20))
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        # Latin-1, GBK and Big5 cannot be told apart, and a guess would garble names.
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(message("file.not_utf8", path=path, line=line)) from None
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
        raise BadInput(source.at(number, TOO_DEEP))
    try:
        plain = tomllib.loads(source.text)
    except ValueError as error:
        raise BadInput(_syntax_error(source, str(error))) from None
    except RecursionError:
        plain = None
    if plain is None or _depth(plain) > MOST_NESTING:
        raise BadInput(source.at(0, TOO_DEEP))
    return plain


def _syntax_error(source: Source, report: str) -> Message:
    """tomllib gives its cause and position only as a sentence, which is taken apart here."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", report, re.DOTALL)
    if not found:
        return source.at(0, message("toml.invalid", cause=from_data(report)))
    line = source.text.split("\n")[int(found[2]) - 1]
    problem = message("toml.invalid_at", cause=from_data(found[1]), column=found[3])
    if re.search("[“”‘’]", line):
        problem = message("toml.curly_quotes", problem=problem)
    elif re.search("[\u00a0\u3000＝，]", line):
        problem = message("toml.wide_signs", problem=problem)
    elif re.match("Invalid value", report) and (word := _BARE_WORD.search(line[:200])):
        if word[1].lower() in ("true", "false"):
            problem = message("toml.write_flag", problem=problem, word=word[1].lower())
        else:
            problem = message("toml.write_quoted", problem=problem, word=word[1])
    return source.at(int(found[2]), problem)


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
