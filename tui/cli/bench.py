"""The designer's commands: the rules as they stand, a replay, and the minutes."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer

from ..toolkit.text import tr, tr_data
from . import screens
from .batches import HtmlOption
from .options import (
    AsciiOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    SaveArgument,
    SetOption,
    described,
    print_json,
)

_COMMENT_COLUMN = 38


@described(
    tr("Every live rule value, with its key and meaning."),
    example="rules rider --set troops.rider.pace=100",
)
def rules(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help=tr("Only values that hold these.")),
    ] = None,
    sheet: Annotated[
        bool,
        typer.Option(
            "--sheet", help=tr("The battle's rules on one page; with the word campaign, its.")
        ),
    ] = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.base.errors import BadInput, unknown
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.rules.meanings import meaning_of
    from tigertally.core.files.rules.rule_values import as_toml, values_of

    from ..battle.render.rule_sheet import WIDTH, rule_sheet
    from ..campaign.render.rule_sheet import campaign_sheet
    from ..toolkit.search import has_all
    from ..toolkit.sheet import pad

    ruleset = load_rules(rules, set_ or ())
    if sheet:
        width = max(40, min(WIDTH, get_terminal_size((WIDTH, 0)).columns))
        campaign = "campaign" in map(str.lower, words or ())
        page = (campaign_sheet if campaign else rule_sheet)(ruleset, width)
        print_json({"sheet": page}) if json else print(page)
        if not (json or campaign):
            command = "tigertally rules campaign --sheet"
            print("", tr("The campaign's page: {command}", command=command), sep="\n")
        return
    found = {
        path: value
        for path, value in values_of(ruleset).items()
        if not words or has_all(" ".join(words), f"{'.'.join(path)} {tr_data(meaning_of(path))}")
    }
    if json:
        print_json({".".join(path): value for path, value in found.items()})
        return
    if words and not found:
        keys = [".".join(path) for path in values_of(ruleset)]
        raise BadInput(unknown("rule", ".".join(words), keys))
    # Those that have the words in their keys come before those that only speak of them.
    for path in sorted(found, key=lambda path: not has_all(" ".join(words or ()), ".".join(path))):
        value = found[path]
        line, meaning = f"{'.'.join(path)} = {as_toml(value)}", meaning_of(path)
        print(f"{pad(line, _COMMENT_COLUMN)}  # {tr_data(meaning)}" if meaning else line)


@described(
    tr(
        "Watch a saved game, and play on from any turn or day of it, adopting any rule changes "
        "then."
    ),
    example="replay ford-1.tally",
)
def replay(
    save: SaveArgument,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.match.lobby import LocalLobby

    from ..battle.pages.local import replay_of
    from .comparisons import LocalComparisons

    lobby = LocalLobby.for_saves(rules, set_ or ())
    if not _holds_a_campaign(save):
        screens.show(ascii, replay_of(lobby.reopen(save), LocalComparisons()))
        return
    from tigertally.core.match.campaign.match import CampaignMatch

    from ..campaign.pages.replay import CampaignReplay

    session = lobby.campaign_session(CampaignMatch.resume(save))
    assert session.bench is not None
    page = CampaignReplay(
        session.bench.record, lambda: page.stage.open(screens.page_for(session)), True
    )
    screens.show(ascii, page)


def _holds_a_campaign(save: Path) -> bool:
    from tigertally.core.saves.save_file import SaveFile

    with closing(SaveFile.open(save)) as opened:
        return opened.kind() == "campaign"


@described(
    tr("The minutes of a game as Markdown: notes beside maps, rule changes and the result."),
    tr("A file whose name ends in .html gets them as one web page."),
    example="report ford-1.tally --out minutes.md",
)
def report(
    save: SaveArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("Write here instead of printing."))
    ] = None,
    html: HtmlOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    from tigertally.core.files.writing import write_text
    from tigertally.core.match.battle.history import BattleHistory
    from tigertally.core.match.battle.match import BattleMatch
    from tigertally.core.match.campaign.history import bench_of
    from tigertally.core.match.campaign.match import CampaignMatch

    from ..battle.render.minutes import minutes
    from ..campaign.render.minutes import campaign_minutes
    from ..common.minutes_html import minutes_html
    from ..common.saved_game import is_web_page
    from ..reports.battle_minutes import battle_minutes_html

    if _holds_a_campaign(save):
        text = campaign_minutes(bench_of(CampaignMatch.resume(save)).record)
        as_page: Callable[[str], str] = minutes_html
    else:
        match = BattleMatch.resume(save)
        assert match.save is not None
        record = BattleHistory(match, match.save)
        text, as_page = minutes(record), partial(battle_minutes_html, record)
    if html:
        write_text(html, as_page(text), overwrite)
    if out:
        write_text(out, as_page(text) if is_web_page(out) else text, overwrite)
    elif not html:
        print(text, end="")
