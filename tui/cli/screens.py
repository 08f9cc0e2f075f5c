"""Opens the screen, and joins its pages to real games."""

import gc
import sys
from functools import partial
from typing import TYPE_CHECKING, cast

import typer

from tigertally.core.base.errors import BadInput, SaveLost

from ..toolkit.text import tr
from .exit_message import note_save, print_exit_message
from .hosted_games import insist_not_hosted

if TYPE_CHECKING:
    from tigertally.core.battle.view.session import BattleSession
    from tigertally.core.campaign.view.session import CampaignSession
    from tigertally.core.frontend.lobby import Lobby
    from tigertally.core.match.battle.match import BattleMatch
    from tigertally.core.match.campaign.match import CampaignMatch
    from tigertally.core.multiplayer.shared_game import Seating, SharedGame

    from ..toolkit.page import Page


def need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            tr("this command needs a terminal; over SSH use ssh -t, and without one use sim")
        )


def show(ascii: bool, *pages: "Page") -> None:
    need_a_terminal()
    from ..toolkit.environment import prepare_environment

    prepare_environment()
    from ..app import TallyApp
    from ..toolkit.settings import settings_file

    app = TallyApp(ascii, *pages, settings_file=settings_file())
    # What the launch has made lasts to the end, so the collector need not look through it.
    gc.freeze()
    gc.enable()
    app.run()
    gc.unfreeze()
    print_exit_message()
    raise typer.Exit(app.return_code or 0)


def show_menu(
    ascii: bool, lobby: "Lobby", session: "BattleSession | CampaignSession | None" = None
) -> None:
    """The menu, and over it a game if there is one."""
    show(ascii, main_menu(lobby), *([page_for(session)] if session else []))


def main_menu(lobby: "Lobby") -> "Page":
    from ..menu.main_menu import MainMenu

    def hot_seat(scenario: str, level: str) -> "Page":
        from tigertally.core.multiplayer.opening import GameRequest, begin

        request = GameRequest(scenario, lobby.rules, levels={"": level})
        return hot_seat_page(*begin(request, None, hotseat=True))

    return MainMenu(lobby, page_for, hot_seat)


def _match_of(
    session: "BattleSession | CampaignSession",
) -> "BattleMatch | CampaignMatch | None":
    from tigertally.core.match.battle.session import LocalBattleSession

    if isinstance(session, LocalBattleSession):
        return session.match
    from tigertally.core.match.campaign.session import LocalCampaignSession

    return session.match if isinstance(session, LocalCampaignSession) else None


def campaign_page(session: "CampaignSession") -> "Page":
    from ..campaign.pages.campaign import CampaignPage
    from ..campaign.pages.local import LocalCampaignPage
    from .comparisons import LocalComparisons

    bench, match = getattr(session, "bench", None), _match_of(session)
    note_save(match.save if match else None)
    return LocalCampaignPage(session, bench, LocalComparisons()) if bench else CampaignPage(session)


def page_for(session: "BattleSession | CampaignSession") -> "Page":
    """A game that was shared stays shared: opened here, it goes on by turns at this screen."""
    from tigertally.core.match.battle.session import LocalBattleSession
    from tigertally.core.multiplayer.shared_game import seating_of

    from ..battle.pages.local import LocalBattlePage
    from .comparisons import LocalComparisons

    match = _match_of(session)
    save = match.save if match else None
    if match and save and seating_of(save.path):
        from tigertally.core.multiplayer.opening import reopen

        insist_not_hosted(save.path)
        return hot_seat_page(*reopen(save.path, draft=match.draft_rules))
    note_save(save)
    if isinstance(session, LocalBattleSession):
        return LocalBattlePage(session, LocalComparisons())
    return campaign_page(cast("CampaignSession", session))


def hot_seat_page(game: "SharedGame", seating: "Seating") -> "Page":
    from tigertally.core.files.folders import remember
    from tigertally.core.multiplayer.battle.shared_battle import SharedBattle
    from tigertally.core.multiplayer.campaign.shared_campaign import SharedCampaign
    from tigertally.core.multiplayer.hotseat import HotSeat

    from ..menu.hotseat import HotSeatPage
    from ..toolkit.dialogues import Reader

    remember(game.save.path)
    note_save(game.save)
    hot_seat = HotSeat(game, seating)

    def drafted() -> bool:
        assert isinstance(game, SharedBattle | SharedCampaign)
        return game.match.draft_rules not in (None, game.match.rules)

    page = HotSeatPage(hot_seat.title, hot_seat.players, hot_seat.sit, drafted, lambda: game.over)

    def save_elsewhere(lost: SaveLost) -> None:
        """Unasked, since a seat is never shown the error of a table's save."""
        lost.save_as(lost.spare, False)
        lines = [
            [(tr("{problem}.", problem=lost), "warn")],
            [(tr("The whole game is saved in {path}", path=lost.spare), "")],
        ]
        notice = Reader(tr("The game is saved elsewhere"), lines)
        page.stage.after(0, partial(page.stage.open, notice))

    game.save.on_lost = save_elsewhere
    return page
