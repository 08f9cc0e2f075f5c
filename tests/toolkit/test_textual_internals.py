"""Textual's private names are used in one module, and still do what that module expects."""

import ast
import asyncio
import inspect
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.widget import Widget

TUI = Path(__file__).parents[2] / "tui"
INTERNALS = TUI / "toolkit" / "textual_internals.py"
CHANGED = f"Textual {version('textual')} has changed: mend tui/toolkit/textual_internals.py"


def private_names(*classes):
    bases = {b for each in classes for b in each.__mro__ if b.__module__.startswith("textual")}
    source = "".join(Path(inspect.getfile(each)).read_text("utf-8") for each in bases)
    return set(re.findall(r"(?:self\.|def )(_[a-z]\w*)", source))


PRIVATE = private_names(App, Widget, LinuxDriver)


def private_uses(source):
    """Of Textual's modules and attributes, in source that imports Textual at all."""
    modules, names = set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            modules |= {f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Import):
            modules |= {each.name for each in node.names}
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names.add(node.name)
    modules = {each for each in modules if each.split(".")[0] == "textual"}
    return {each for each in modules if "._" in each} | (names & PRIVATE if modules else set())


def test_the_search_finds_a_planted_use():
    planted = "from textual._compositor import X\ndef _fatal_error(app): app._exit"
    assert private_uses(planted) == {"textual._compositor.X", "_fatal_error", "_exit"}


def test_no_other_module_uses_a_private_name():
    sources = {path: path.read_text("utf-8") for path in TUI.rglob("*.py") if path != INTERNALS}
    # os._exit is Python's own.
    uses = {
        path.name: private_uses(text.replace("os._exit", "os.exit"))
        for path, text in sources.items()
        if "textual" in text
    }
    assert {name: found for name, found in uses.items() if found} == {}


def test_textual_still_has_every_private_name():
    used = set(re.findall(r"(?:\.|def )(_[a-z]\w*)\b(?! import)", INTERNALS.read_text("utf-8")))
    assert used - {"_text"} - PRIVATE == set(), CHANGED


@pytest.fixture
def internals():
    try:
        from tigertally.tui.toolkit import textual_internals
    except ImportError as error:
        pytest.fail(f"{CHANGED}: {error}")
    return textual_internals


def test_the_parser_reads_keys(internals):
    parser = internals.new_parser()
    events = [*parser.feed("a\x1b[A"), *parser.tick()]
    assert [event.key for event in events] == ["a", "up"], CHANGED


def test_raw_text_reaches_the_terminal_and_a_crash_is_told_our_way(internals, capsys):
    written = []

    class Crashing(internals.BaseApp):
        is_headless = False

        def crash_report(self):
            return "our own report"

    async def run():
        async with Crashing().run_test() as pilot:
            app = pilot.app
            app._driver.write = written.append
            internals.send_to_terminal(app.screen, "\x1b[2;3Hraw")
            assert not app.is_exiting, CHANGED
            app.call_later(lambda: 1 / 0)
            await pilot.pause()

    with pytest.raises(ZeroDivisionError):
        asyncio.run(run())
    assert "\x1b[2;3Hraw" in "".join(written), CHANGED
    assert "our own report" in "".join(capsys.readouterr()), CHANGED
