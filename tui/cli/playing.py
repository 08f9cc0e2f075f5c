"""The commands that open a screen."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, SaveLost, unknown
from tigertally.core.base.ids import SIDES, Side

from .exit_message import note_save, print_parting, program
from .options import (
    AsciiOption,
    LevelsOption,
    OverwriteOption,
    RulesOption,
    SaveOption,
    ScenarioArgument,
    SeatOption,
    SeedOption,
    SetOption,
    VariantOption,
    names_in,
    pairs_in,
    save_names,
)

if TYPE_CHECKING:
    from tigertally.core.battle.view.session import BattleSession
    from tigertally.core.campaign.view import session as war
    from tigertally.core.characters.character import Character
    from tigertally.core.frontend.lobby import Lobby
    from tigertally.core.match.battle.match import BattleMatch
    from tigertally.core.match.campaign.match import CampaignMatch
    from tigertally.core.match.lobby import LocalLobby
    from tigertally.core.multiplayer.shared_game import Seating, SharedGame

    from ..toolkit.page import Page


def need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            "this command needs a terminal; over SSH use ssh -t, and without one use sim"
        )


def show(ascii: bool, *pages: "Page") -> None:
    need_a_terminal()
    # Textual reads these as it is imported, and Rich prefers them to the terminal's true size.
    os.environ.setdefault("ESCDELAY", "30")
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    from ..app import TallyApp
    from ..toolkit.settings import settings_file

    app = TallyApp(ascii, *pages, settings_file=settings_file())
    app.run()
    print_parting()
    raise typer.Exit(app.return_code or 0)


def open_table(
    ascii: bool, lobby: "Lobby", session: "BattleSession | war.CampaignSession | None" = None
) -> None:
    """The menu, and over it a game if there is one."""
    show(ascii, _main_menu(lobby), *([_page_for(session)] if session else []))


def _main_menu(lobby: "Lobby") -> "Page":
    from tigertally.core.multiplayer.opening import GameRequest, begin

    from ..menu.main_menu import MainMenu

    def hot_seat(scenario: str, level: str) -> "Page":
        wishes = GameRequest(scenario, lobby.rules, levels={"": level})
        return _curtain(*begin(wishes, None, hotseat=True))

    return MainMenu(lobby, _page_for, hot_seat)


def _usual_level(scenario: str) -> str:
    from ..battle.pages.tutorial import TUTORIAL, TUTORIAL_LEVEL
    from ..toolkit.settings import load_settings, settings_file

    chosen = load_settings(settings_file()).difficulty
    return TUTORIAL_LEVEL if scenario.strip().lower() == TUTORIAL else chosen


def _match_of(
    session: "BattleSession | war.CampaignSession",
) -> "BattleMatch | CampaignMatch | None":
    from tigertally.core.match.battle.session import LocalBattleSession
    from tigertally.core.match.campaign.session import LocalCampaignSession

    return session.match if isinstance(session, LocalBattleSession | LocalCampaignSession) else None


def campaign_page(session: "war.CampaignSession") -> "Page":
    from ..campaign.pages.campaign import CampaignPage
    from ..campaign.pages.local import LocalCampaignPage
    from .comparisons import LocalComparisons

    bench, match = getattr(session, "bench", None), _match_of(session)
    note_save(match.save if match else None)
    return LocalCampaignPage(session, bench, LocalComparisons()) if bench else CampaignPage(session)


def _page_for(session: "BattleSession | war.CampaignSession") -> "Page":
    """A game that was shared stays shared: opened here, it goes on behind the curtain."""
    from tigertally.core.campaign.view import session as war
    from tigertally.core.multiplayer import opening

    from ..battle.pages.local import LocalBattlePage
    from .comparisons import LocalComparisons

    match = _match_of(session)
    save = match.save if match else None
    if match and save and opening.seating_of(save.path):
        from .hosting import insist_not_hosted

        insist_not_hosted(save.path)
        return _curtain(*opening.reopen(save.path, draft=match.draft_rules))
    note_save(save)
    return (
        campaign_page(session)
        if isinstance(session, war.CampaignSession)
        else LocalBattlePage(session, LocalComparisons())
    )


def _curtain(game: "SharedGame", seating: "Seating") -> "Page":
    from tigertally.core.files.folders import remember
    from tigertally.core.multiplayer.hotseat import HotSeat

    from ..menu.hotseat import HotSeatPage
    from ..toolkit.dialogues import Reader

    remember(game.save.path)
    note_save(game.save)
    circle = HotSeat(game, seating)
    curtain = HotSeatPage(circle.title, circle.players, circle.sit)

    def save_elsewhere(lost: SaveLost) -> None:
        """Unasked, since a seat is never shown the error of a table's save."""
        lost.save_as(lost.spare, False)
        lines = [[(f"{lost}.", "warn")], [(f"The whole game is saved in {lost.spare}", "")]]
        notice = Reader("The game is saved elsewhere", lines)
        curtain.stage.after(0, partial(curtain.stage.open, notice))

    game.save.on_lost = save_elsewhere
    return curtain


def side_named(name: str) -> Side:
    for side in SIDES:
        if name.strip().lower() == side:
            return side
    raise BadInput(f"--side: {unknown('side', name, SIDES)}")


def menu(
    context: typer.Context,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("tigertally", metadata.version("tigertally"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        from tigertally.core.files.rules.loading import load_rules
        from tigertally.core.match.lobby import LocalLobby

        open_table(ascii, LocalLobby(load_rules(rules, set_ or ()), rules, set_ or ()))


def play(
    scenario: ScenarioArgument,
    difficulty: LevelsOption = None,
    seed: SeedOption = None,
    side: Annotated[
        str | None,
        typer.Option(
            "--side", metavar="SIDE", help="red (the default), blue, or a campaign's other."
        ),
    ] = None,
    character: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FILE", help="Put this character at your side's head, in a campaign."
        ),
    ] = None,
    hotseat: Annotated[
        bool, typer.Option("--hotseat", help="People play every side, by turns at this screen.")
    ] = False,
    seat: SeatOption = None,
    save: SaveOption = None,
    overwrite: OverwriteOption = False,
    variant: VariantOption = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Fight a battle or a campaign against the computer, or with --hotseat against each other.

    Example: tigertally play ford --difficulty wizard --seed 7
    """
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.scenarios.battles import names_a_campaign
    from tigertally.core.match.lobby import LocalLobby

    lobby = LocalLobby(load_rules(rules, set_ or ()), rules, set_ or ())
    campaign = names_a_campaign(scenario)
    if character and (hotseat or not campaign):
        raise BadInput("--character needs a campaign against the computer, such as: play rise")
    levels = {name: level.lower() for name, level in pairs_in(difficulty)}
    levels.setdefault("", _usual_level(scenario))
    if hotseat:
        from tigertally.core.multiplayer.opening import GameRequest, begin

        wishes = GameRequest(scenario, lobby.rules, variant, seed, levels, (), names_in(seat))
        lobby.insist_on_room(save, overwrite)
        show(ascii, _curtain(*begin(wishes, save, overwrite, True, need_a_terminal)))
    if seat or any(levels):
        raise BadInput("--seat, and a difficulty for each side, need --hotseat or tigertally host")
    level = levels[""]
    if campaign:
        muster = partial(lobby.begin_campaign, scenario, level, side, seed, variant)
        _open_campaign(ascii, lobby, muster, character, save, overwrite)
        return
    match = lobby.begin(scenario, level, side_named(side or "red"), seed, variant)
    lobby.insist_on_room(save, overwrite)
    need_a_terminal()
    open_table(ascii, lobby, lobby.seat(match, save, overwrite))


def _open_campaign(
    ascii: bool,
    lobby: "LocalLobby",
    muster: "Callable[[Character | None], CampaignMatch]",
    character: str | None,
    save: Path | None,
    overwrite: bool,
) -> None:
    """One that asks for the player's own character begins with making him."""
    from tigertally.core.files.characters import load_character

    match = muster(load_character(lobby.rules, character) if character else None)
    lobby.insist_on_room(save, overwrite)
    need_a_terminal()
    if character or not match.loaded.scenario.create:
        open_table(ascii, lobby, lobby.enthrone(match, save, overwrite))
        return
    from ..characters.creation_page import CreationPage

    hall = _main_menu(lobby)

    def begin(lord: "Character") -> None:
        hall.stage.open(campaign_page(lobby.enthrone(muster(lord), save, overwrite)))

    story = match.war.state.briefings[match.setup.side].text
    show(ascii, hall, CreationPage(lobby.rules, begin, lobby.characters(), match.setup.seed, story))


def resume(
    save: Annotated[
        Path | None,
        typer.Argument(metavar="[SAVE]", help="The latest by default.", autocompletion=save_names),
    ] = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Continue a saved game, or host it again. Rule changes wait until you adopt them.

    Example: tigertally resume
    """
    from tigertally.core.files.folders import recent_saves, save_named, saves_folder
    from tigertally.core.match.lobby import LocalLobby
    from tigertally.core.multiplayer import opening

    from .hosting import Hosting, insist_not_hosted, open_doors

    save = save_named(save) if save else next(iter(recent_saves()), None)
    if save is None:
        raise BadInput(
            f"{saves_folder()}: no saved game yet; start one with: {program()} play ford"
        )
    if opening.seating_of(save):
        insist_not_hosted(save)
        game, seating = opening.reopen(save, rules, set_ or ())
        if seating.hotseat:
            show(ascii, _curtain(game, seating))
        open_doors(game, seating, Hosting(ascii=ascii, drafted=bool(rules or set_)))
    else:
        lobby = LocalLobby.for_saves(rules, set_ or ())
        open_table(ascii, lobby, lobby.resume(str(save)))
