"""The menu, `play` and `resume`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.garbage import without_gc
from tigertally.core.base.ids import SIDES, Side
from tigertally.core.base.language import CODES
from tigertally.core.base.messages import located

from ..toolkit.text import tr, tr_data
from . import screens
from .exit_message import program
from .hosted_games import HostOptions, insist_not_hosted, serve_game
from .options import (
    AsciiOption,
    CharacterOption,
    LevelsOption,
    OverwriteOption,
    RulesOption,
    SaveOption,
    ScenarioArgument,
    SeatOption,
    SeedOption,
    SetOption,
    VariantOption,
    described,
    names_in,
    pairs_in,
    save_names,
)

if TYPE_CHECKING:
    from tigertally.core.characters.character import Character
    from tigertally.core.match.campaign.match import CampaignMatch
    from tigertally.core.match.lobby import LocalLobby


def _usual_level(scenario: str) -> str:
    from ..battle.pages.tutorial import TUTORIAL, TUTORIAL_LEVEL
    from ..toolkit.settings import load_settings, settings_file

    chosen = load_settings(settings_file()).difficulty
    return TUTORIAL_LEVEL if scenario.strip().lower() == TUTORIAL else chosen


def _side_named(name: str) -> Side:
    for side in SIDES:
        if name.strip().lower() == side:
            return side
    raise BadInput(located("--side", unknown("side", name, SIDES)))


@without_gc()
def menu(
    context: typer.Context,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
    version: Annotated[
        bool, typer.Option("--version", help=tr("Print the version and the engine."))
    ] = False,
    # `choose_language` has taken it out, and it stands here for the help.
    lang: Annotated[
        str | None,
        typer.Option(
            "--lang",
            metavar="|".join(CODES),
            help=tr("The language, with any command. By default, the setting's or the locale's."),
        ),
    ] = None,
) -> None:
    if version:
        from importlib import metadata

        from tigertally.core.base import compiled

        # Scripts read this, so it is the same in every language.
        engine = "compiled" if compiled.engine == "compiled" else "plain"
        print("tigertally", metadata.version("tigertally"), f"({engine} engine)")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from tigertally.core.files.rules.loading import load_rules
        from tigertally.core.match.lobby import LocalLobby

        screens.show_menu(ascii, LocalLobby(load_rules(rules, set_ or ()), rules, set_ or ()))


@described(
    tr("Fight a battle or a campaign against the computer, or with --hotseat against each other."),
    example="play ford --difficulty wizard --seed 7",
)
@without_gc()
def play(
    scenario: ScenarioArgument,
    difficulty: LevelsOption = None,
    seed: SeedOption = None,
    side: Annotated[
        str | None,
        typer.Option(
            "--side", metavar="SIDE", help=tr("red (the default), blue, or a campaign's other.")
        ),
    ] = None,
    character: CharacterOption = None,
    hotseat: Annotated[
        bool, typer.Option("--hotseat", help=tr("People play every side, by turns at this screen."))
    ] = False,
    seat: SeatOption = None,
    save: SaveOption = None,
    overwrite: OverwriteOption = False,
    variant: VariantOption = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.scenarios.battles import names_a_campaign
    from tigertally.core.files.scenarios.settings import split_settings
    from tigertally.core.match.lobby import LocalLobby

    campaign = names_a_campaign(scenario)
    of_rules, own = split_settings(set_ or (), campaign)
    lobby = LocalLobby(load_rules(rules, of_rules), rules, of_rules)
    if character and hotseat:
        raise BadInput(tr("--character needs a game against the computer, without --hotseat"))
    levels = {name: level.lower() for name, level in pairs_in(difficulty)}
    levels.setdefault("", _usual_level(scenario))
    if hotseat:
        from tigertally.core.multiplayer.opening import GameRequest, begin

        request = GameRequest(scenario, lobby.rules, variant, seed, levels, (), names_in(seat), own)
        lobby.insist_on_room(save, overwrite)
        screens.show(
            ascii,
            screens.hot_seat_page(*begin(request, save, overwrite, True, screens.need_a_terminal)),
        )
    if seat or any(levels):
        raise BadInput(
            tr("--seat, and a difficulty for each side, need --hotseat or tigertally host")
        )
    level = levels[""]
    if campaign:
        begin_campaign = partial(
            lobby.begin_campaign, scenario, level, side, seed, variant, settings=own
        )
        _open_campaign(ascii, lobby, begin_campaign, character, save, overwrite)
        return
    match = lobby.begin(scenario, level, _side_named(side or "red"), seed, variant, character, own)
    lobby.insist_on_room(save, overwrite)
    screens.need_a_terminal()
    screens.show_menu(ascii, lobby, lobby.save_battle(match, save, overwrite))


def _open_campaign(
    ascii: bool,
    lobby: "LocalLobby",
    begin: "Callable[[Character | None], CampaignMatch]",
    character: str | None,
    save: Path | None,
    overwrite: bool,
) -> None:
    """One that asks for the player's own character begins with making him."""
    from tigertally.core.files.characters import load_character

    match = begin(load_character(lobby.rules, character) if character else None)
    lobby.insist_on_room(save, overwrite)
    screens.need_a_terminal()
    if character or not match.loaded.scenario.create:
        screens.show_menu(ascii, lobby, lobby.save_campaign(match, save, overwrite))
        return
    from ..characters.creation_page import CreationPage

    first_page = screens.main_menu(lobby)

    def begin_with(lord: "Character") -> None:
        first_page.stage.open(
            screens.campaign_page(lobby.save_campaign(begin(lord), save, overwrite))
        )

    if match.lives:
        from ..menu.new_life import life_form

        screens.show(ascii, first_page, life_form(lobby, lambda him, _: begin_with(him)))
    story = tr_data(match.game.state.briefings[match.setup.side].text)
    screens.show(
        ascii,
        first_page,
        CreationPage(lobby.rules, begin_with, lobby.characters(), match.setup.seed, story),
    )


@described(
    tr("Continue a saved game, or host it again. Rule changes wait until you adopt them."),
    example="resume",
)
def resume(
    save: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SAVE]", help=tr("The latest by default."), autocompletion=save_names
        ),
    ] = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.files.folders import recent_saves, save_named, saves_folder
    from tigertally.core.multiplayer.shared_game import seating_of

    save = save_named(save) if save else next(iter(recent_saves()), None)
    if save is None:
        raise BadInput(
            tr(
                "{folder}: no saved game yet; start one with: {command}",
                folder=saves_folder(),
                command=f"{program()} play ford",
            )
        )
    if seating_of(save):
        from tigertally.core.multiplayer.opening import reopen

        insist_not_hosted(save)
        game, seating = reopen(save, rules, set_ or ())
        if seating.hotseat:
            screens.show(ascii, screens.hot_seat_page(game, seating))
        serve_game(game, seating, HostOptions(ascii=ascii, drafted=bool(rules or set_)))
    else:
        with without_gc():
            from tigertally.core.match.lobby import LocalLobby

            lobby = LocalLobby.for_saves(rules, set_ or ())
            screens.show_menu(ascii, lobby, lobby.resume(str(save)))
