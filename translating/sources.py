"""Every text that a person may read, from the code and from the data."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog

from tigertally.core.base import names
from tigertally.core.base.messages import paragraph_key
from tigertally.core.base.shipped import read_shipped
from tigertally.core.files.rules.meanings import all_meanings
from tigertally.tui.toolkit import footer, keys

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "data"
# The keys under which each folder of data has words.
_WORDED = {
    "rules": {"title", "text", "telling", "annal", "opponent", "result", "failure"},
    "scenarios": {"title", "briefing", "scale", "hint", "history", "message", "text"},
    "characters": {"about"},
    "ui": {"title", "text", "help", "farewell", "goals_help", "events_help",
           "objectives_help"},
    "maps": {"title", "credits"},
}  # fmt: skip
_TYPERS_OWN = (
    "Options", "Arguments", "Commands", "Aborted!", "required", "default: {default}",
    "Missing command.", "Show this message and exit.", "Install completion for the current shell.",
    "Show completion for the current shell, to copy it or customize the installation.",
)  # fmt: skip


def template() -> Catalog:
    found = Catalog(fuzzy=False)

    def add(text: Any, path: Path, context: str | None = None) -> None:
        if "".join(text).strip():
            where = [(path.relative_to(ROOT).as_posix(), 0)]
            found.add(text, locations=where, context=context).flags.clear()

    for path in sorted((ROOT / "tui").rglob("*.py")):
        for text, context in _code_texts(path):
            add(text, path, context)
    for path in sorted((DATA / "text" / "en").glob("*.toml")):
        for text in read_shipped(path).values():
            add(text if isinstance(text, str) else tuple(text), path)
    for path, text, context in _data_texts():
        for paragraph in [text] if context else text.split("\n\n"):
            add(paragraph_key(paragraph), path, context)
    for text in _TYPERS_OWN:
        add(text, Path(__file__).resolve())
    for name in keys.NAMES.values():
        add(name, ROOT / "tui" / "toolkit" / "keys.py", keys.CONTEXT)
    for pattern in names.patterns():
        add(pattern, DATA / "locale" / "names.toml", names.CONTEXT)
    return found


def _code_texts(path: Path) -> Iterator[tuple[object, str | None]]:
    """Babel's own extractor passes over a call within an f-string."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("tr" | "Phrase"), [ast.Constant(text), *_]:
                yield text, None
            case ast.Name("trn"), [ast.Constant(one), ast.Constant(many), *_]:
                yield (one, many), None
            case ast.Name("trc"), [ast.Constant(str(context)), ast.Constant(text), *_]:
                yield text, context


def _leaves(value: object, key: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _leaves(each, (*key, *name.split(".")))
    elif isinstance(value, list):
        for each in value:
            yield from _leaves(each, key)
    elif isinstance(value, str):
        yield key, value


def _data_texts() -> Iterator[tuple[Path, str, str | None]]:
    for folder, worded in _WORDED.items():
        for path in sorted((DATA / folder).rglob("*.toml")):
            for key, text in _leaves(read_shipped(path)):
                if key[0] == "footers":
                    yield path, text.partition(": ")[2], footer.CONTEXT
                elif key[-1] == "footer":
                    yield path, text, footer.CONTEXT
                elif key[0] == "inks" or (folder == "maps" and len(key) > 1):
                    continue
                elif key[-1] in worded or key[:2] == ("lives", "skills"):
                    yield path, text, None
                elif key[-1] == "name" and (folder == "scenarios" or "fights" in key):
                    yield path, text, names.CONTEXT
    for key, text in _leaves(read_shipped(DATA / "figures.toml")):
        if key[-1] == "title":
            yield DATA / "figures.toml", text, None
    for meaning in all_meanings():
        yield DATA / "rules", meaning, None
