"""The commands that open a screen."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.ids import SIDES, Side

from .options import (
    AsciiOption,
    DifficultyOption,
    OverwriteOption,
    RulesOption,
    ScenarioArgument,
    SetOption,
    VariantOption,
)

if TYPE_CHECKING:
    from tigertally.core.seat.chair import Chair
    from tigertally.core.seat.lobby import Lobby

    from ..screens.page import Page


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
    from ..render.look import Look

    app = TallyApp(Look.of_terminal(ascii), *pages)
    app.run()
    raise typer.Exit(app.return_code or 0)


def open_table(ascii: bool, lobby: "Lobby", chair: "Chair | None" = None) -> None:
    """The menu, and over it a game if there is one."""
    from ..screens.meeting import Meeting
    from ..screens.menu import Menu
    from .trials import HomeTrials

    table = partial(Meeting, trials=HomeTrials())
    show(ascii, Menu(lobby, table), *([table(chair)] if chair else []))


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
) -> None:
    if context.invoked_subcommand is None:
        from tigertally.core.store.rulebooks import load_rules
        from tigertally.core.table.lobby import HomeLobby

        open_table(ascii, HomeLobby(load_rules(rules, set_ or ()), rules))


def play(
    scenario: ScenarioArgument,
    difficulty: DifficultyOption = "mortal",
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same dice.")
    ] = None,
    side: Annotated[str, typer.Option(metavar="SIDE", help="red or blue.")] = "red",
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save here instead of the usual folder.")
    ] = None,
    overwrite: OverwriteOption = False,
    variant: VariantOption = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Fight a battle against the computer.

    Example: tigertally play ford --difficulty wizard --seed 7
    """
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.table.lobby import HomeLobby

    lobby = HomeLobby(load_rules(rules, set_ or ()), rules)
    match = lobby.begin(scenario, difficulty, side_named(side), seed, variant)
    lobby.insist_on_room(save, overwrite)
    need_a_terminal()
    open_table(ascii, lobby, lobby.seat(match, save, overwrite))


def resume(
    save: Annotated[
        Path | None, typer.Argument(metavar="[SAVE]", help="The latest by default.")
    ] = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Continue a saved game. Rule changes wait on its rules screen until you adopt them.

    Example: tigertally resume
    """
    from tigertally.core.store.folders import recent_saves, saves_folder
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.table.lobby import HomeLobby

    save = save or next(iter(recent_saves()), None)
    if save is None:
        raise BadInput(f"{saves_folder()}: no saved game yet; start one with: tigertally play ford")
    lobby = HomeLobby(load_rules(rules, set_ or ()), rules)
    open_table(ascii, lobby, lobby.resume(str(save)))
