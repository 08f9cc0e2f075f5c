"""The designer's commands: the rules as they stand, a replay, and the minutes."""

from contextlib import closing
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
from .playing import _page_for, show


def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Only values that hold these.")
    ] = None,
    sheet: Annotated[
        bool,
        typer.Option(
            "--sheet", help="The battle's rules on one page; with the word campaign, its."
        ),
    ] = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Every live rule value, with its key and meaning.

    Example: tigertally rules rider --set troops.rider.pace=100
    """
    from tigertally.core.base.errors import BadInput, unknown
    from tigertally.core.store.meanings import meaning_of
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.store.rulevalues import as_toml, values_of

    from ..render.campaign.rulesheet import war_sheet
    from ..render.rulesheet import WIDTH, rule_sheet

    book = load_rules(rules, set_ or ())
    if sheet:
        width = max(40, min(WIDTH, get_terminal_size((WIDTH, 0)).columns))
        of_war = "campaign" in map(str.lower, words or ())
        page = (war_sheet if of_war else rule_sheet)(book, width)
        more = "" if of_war else "\n\nThe campaign's page: tigertally rules campaign --sheet"
        print_json({"sheet": page}) if json else print(page + more)
        return
    found = {
        path: value
        for path, value in values_of(book).items()
        if all(w.lower() in f"{'.'.join(path)} {meaning_of(path)}".lower() for w in words or ())
    }
    if json:
        print_json({".".join(path): value for path, value in found.items()})
        return
    if words and not found:
        keys = [".".join(path) for path in values_of(book)]
        raise BadInput(unknown("rule", ".".join(words), keys))
    for path, value in found.items():
        line, meaning = f"{'.'.join(path)} = {as_toml(value)}", meaning_of(path)
        print(f"{line:38}  # {meaning}" if meaning else line)


def replay(
    save: SaveArgument,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Watch a saved game, and play on from any turn or day of it, adopting any rule changes then.

    Example: tigertally replay ford-1.tally
    """
    from tigertally.core.table.lobby import HomeLobby

    from ..screens.meeting import replay_of
    from .trials import HomeTrials

    lobby = HomeLobby.for_saves(rules, set_ or ())
    if not _holds_a_campaign(save):
        show(ascii, replay_of(lobby.reopen(save), HomeTrials()))
        return
    from tigertally.core.table.campaign.match import WarMatch

    from ..screens.campaign.replay import WarReplay

    chair = lobby.lords_chair(WarMatch.resume(save))
    assert chair.bench is not None
    page = WarReplay(chair.bench.record, lambda: page.stage.open(_page_for(chair)), True)
    show(ascii, page)


def _holds_a_campaign(save: Path) -> bool:
    from tigertally.core.store.savefile import SaveFile

    with closing(SaveFile.open(save)) as opened:
        return opened.kind() == "campaign"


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
    from tigertally.core.store.writing import write_text
    from tigertally.core.table.campaign.history import bench_of
    from tigertally.core.table.campaign.match import WarMatch
    from tigertally.core.table.history import History
    from tigertally.core.table.match import Match

    from ..render.campaign.minutes import war_minutes
    from ..render.minutes import minutes

    if _holds_a_campaign(save):
        text = war_minutes(bench_of(WarMatch.resume(save)).record)
    else:
        match = Match.resume(save)
        assert match.save is not None
        text = minutes(History(match, match.save))
    write_text(out, text, overwrite) if out else print(text, end="")
