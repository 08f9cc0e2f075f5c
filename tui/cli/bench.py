"""The designer's commands: the rules as they stand, a replay, and the minutes."""

from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer

from .options import (
    AsciiOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    SaveArgument,
    SetOption,
    print_json,
)
from .playing import show


def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Only values that hold these.")
    ] = None,
    sheet: Annotated[bool, typer.Option("--sheet", help="The rules on one page.")] = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Every live rule value, with its key and meaning.

    Example: tigertally rules rider --set troops.rider.pace=100
    """
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.store.rulevalues import as_toml, meaning_of, values_of

    from ..render.rulesheet import WIDTH, rule_sheet

    book = load_rules(rules, set_ or ())
    if sheet:
        page = rule_sheet(book, max(40, min(WIDTH, get_terminal_size((WIDTH, 0)).columns)))
        print_json({"sheet": page}) if json else print(page)
        return
    found = {
        path: value
        for path, value in values_of(book).items()
        if all(w.lower() in f"{'.'.join(path)} {meaning_of(path)}".lower() for w in words or ())
    }
    if json:
        print_json({".".join(path): value for path, value in found.items()})
        return
    for path, value in found.items():
        line, meaning = f"{'.'.join(path)} = {as_toml(value)}", meaning_of(path)
        print(f"{line:38}  # {meaning}" if meaning else line)


def replay(
    save: SaveArgument,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Watch a saved game, and play on from any turn of it, adopting any rule changes then.

    Example: tigertally replay ford-1.tally
    """
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.table.lobby import HomeLobby

    from ..screens.meeting import replay_of
    from .trials import HomeTrials

    chair = HomeLobby(load_rules(rules, set_ or ()), rules).reopen(save)
    show(ascii, replay_of(chair, HomeTrials()))


def report(
    save: SaveArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here instead of printing.")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """The minutes of a game as Markdown: notes beside maps, rule changes and the result.

    Example: tigertally report ford-1.tally --out minutes.md
    """
    from tigertally.core.table.history import History
    from tigertally.core.table.match import Match

    from ..render.minutes import minutes

    match = Match.resume(save)
    assert match.save is not None
    record = History(match, match.save)
    if out:
        record.write(out, minutes(record), overwrite)
    else:
        print(minutes(record), end="")
