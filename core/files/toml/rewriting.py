"""Changes a user's TOML with tomlkit, keeping its comments and layout.

tomlkit is slow to import, so import this module only when there is something to write.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Null, Table

from ...base.errors import BadInput
from ..writing import write_text
from . import reader
from .decoding import spelt
from .list_matching import matched
from .reader import Plain, Source

Reader = Callable[[Plain], Plain]  # what a file's data means, in the form in which it is written
_STRING = r"""'''.*?'{3,5}|"{3}(?:\\.|.)*?"{3,5}|"(?:\\.|[^"])*"|'[^']*'"""
_LINE = re.compile(rf"((?:{_STRING}|[^#\n])*(#[^\n]*)?\n)", re.DOTALL)


def rewrite(path: Path, plain: Plain, read: Reader, overwrite: bool, heading: str = "") -> None:
    """A file that is new, or that `read` refuses, is begun afresh with the `heading`."""
    old = heading
    with suppress(BadInput):
        if path.is_file():
            source = reader.read(path)
            read(reader.parse(source))
            old = source.text
    write_toml(path, rewritten(old, plain, read), overwrite)


def write_toml(path: Path, toml: str, overwrite: bool) -> None:
    """With the line endings of the file that it replaces."""
    with suppress(OSError):
        if path.is_file() and b"\r\n" in path.read_bytes():
            toml = toml.replace("\n", "\r\n")
    write_text(path, toml, overwrite)


def rewritten(old: str, plain: Plain, read: Reader) -> str:
    """The `old` text, changed only where what `read` makes of it differs from `plain`."""
    old += "\n" * (old[-1:] not in ("", "\n"))
    with suppress(TOMLKitError, BadInput):
        document = tomlkit.parse(old)
        headings = list(_take_headings(document, []))
        _update_table(document, read(document.unwrap()) if document else {}, plain, ())
        for table, heading in headings:
            table.trivia.indent = heading
        new = document.as_string()
        if read(reader.parse(Source("", new))) == read(plain):
            return _with_lost_comments(old, new)
    # tomlkit cannot change every arrangement of tables. The data matters more than the layout.
    document = tomlkit.document()
    _update_table(document, {}, plain, ())
    return _with_lost_comments(old, document.as_string())


def one_line(value: Any) -> Any:
    """A tomlkit item that needs no more than a line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: one_line(each) for key, each in value.items()})
        return tomlkit.value(f"{{ {table.as_string()[1:-1]} }}") if value else table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(one_line, value))
        return array
    return tomlkit.item(value)


def _new_item(value: Any, path: tuple[str, ...]) -> Any:
    """As a person would write it: a map as a picture, and one unit to a line."""
    tables = isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value)
    if tables and len(path) == 1:
        return AoT([_new_table(each, (*path, "")) for each in value])
    if isinstance(value, dict) and _has_header(path):
        return _new_table(value, path)
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        # A literal string leaves scrub, which is a quotation mark, unescaped.
        with suppress(TOMLKitError):
            return tomlkit.value(f"'''\n{value}'''")
    return one_line(value).multiline(True) if tables else one_line(value)


def _new_table(value: Plain, path: tuple[str, ...]) -> Table:
    table = tomlkit.table()
    _update_table(table, {}, value, path)
    table.trivia.indent = "" if table.is_super_table() else "\n"
    return table


def _has_header(path: tuple[str, ...]) -> bool:
    """All but what an army, a list's entry or a variant's setting holds."""
    return len(path) == 1 or not ({"red", "blue", "set", ""} & {*path[:-1]})


def _update_table(table: Any, before: Plain, after: Plain, path: tuple[str, ...]) -> None:
    for name in before:
        if name not in after and (key := _key_in(table, name)) is not None:
            del table[key]
    for name, value in after.items():
        if (key := _key_in(table, name)) is None and before.get(name) != value:
            table[name] = _new_item(value, (*path, name))
        elif key is not None:
            _update(table, key, before.get(name), value, (*path, name))


def _key_in(table: Any, name: str) -> str | None:
    return name if name in table else spelt(name, table)


def _update(holder: Any, slot: str | int, before: Any, after: Any, path: tuple[str, ...]) -> None:
    if before == after:
        return
    item = holder[slot]
    # tomlkit spaces an inline table unevenly when it gains or loses a key.
    if isinstance(item, InlineTable) and not (before and before.keys() == {*after}):
        holder[slot] = one_line(after)
    elif isinstance(item, dict) and isinstance(after, dict):
        _update_table(item, before or {}, after, path)
    elif isinstance(item, list) and isinstance(after, list | tuple) and before and after:
        _update_list(item, before, after, (*path, ""))
    else:
        inline = isinstance(holder, InlineTable | list)
        holder[slot] = one_line(after) if inline else _new_item(after, path)


def _update_list(entries: Any, before: Any, after: Any, path: tuple[str, ...]) -> None:
    origins = {now: was for was, now in matched(before, after).items()}
    for index in sorted({*range(len(before))} - {*origins.values()}, reverse=True):
        del entries[index]
    for index, value in enumerate(after):
        if index in origins:
            _update(entries, index, before[origins[index]], value, path)
        elif isinstance(entries, AoT):
            entries.insert(index, _new_table(value, path))
        else:
            entries.insert(index, one_line(value))


def _take_headings(
    container: Container, above: list[tuple[Container, int]]
) -> Iterator[tuple[Table, str]]:
    """Takes out the comments above each header, which tomlkit counts to the table before it."""
    for index, (key, item) in enumerate(container.body):
        if key is None:
            above.append((container, index))
        elif key.is_dotted() or not isinstance(item, Table | AoT):
            above.clear()
        else:
            for table in item.body if isinstance(item, AoT) else [item]:
                if not table.is_super_table():
                    heading = "".join(each.body[n][1].as_string() for each, n in above)
                    yield table, heading + table.trivia.indent
                    while above:
                        each, n = above.pop()
                        each.body[n] = None, Null()
                yield from _take_headings(table.value, above)


def _with_lost_comments(old: str, new: str) -> str:
    """tomlkit removes a value or a table with its comments. They go back where it stood."""
    was, now = _LINE.findall(old), _LINE.findall(new)
    lost = Counter(each for _, each in was if each) - Counter(each for _, each in now if each)
    lines: list[str] = []
    for verb, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        for _, comment in was[a:b] if verb != "equal" else ():
            if lost[comment] > 0:
                lost[comment] -= 1
                lines.append(f"{comment}\n")
        lines += [line for line, _ in now[c:d]]
    return "".join(lines)
