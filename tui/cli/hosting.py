"""`host` and `join`."""

import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.messages import located

from ..toolkit.text import join_list, tr, tr_data
from .exit_message import program
from .hosted_games import HostOptions, insist_not_hosted, serve_game
from .options import (
    AsciiOption,
    JsonOption,
    LevelsOption,
    OverwriteOption,
    RulesOption,
    SaveOption,
    SeatOption,
    SeedOption,
    SetOption,
    VariantOption,
    described,
    names_in,
    pairs_in,
    scenario_names,
)
from .screens import need_a_terminal

if TYPE_CHECKING:
    from tigertally.core.multiplayer.opening import GameRequest
    from tigertally.core.multiplayer.shared_game import Seating, SharedGame

_A_WEEK = 7 * 24 * 3600


def _seconds(text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(min=0, max=_A_WEEK, metavar="SECONDS", help=text)
    return option


@described(
    tr("Serve a game's seats over SSH, and print an invitation for each."),
    example="host ford --listen 0.0.0.0 --key blue=friend.pub",
)
def host(
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO",
            help=tr("A name or a TOML file; or a save, to go on."),
            autocompletion=scenario_names,
        ),
    ],
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="P", help=tr("2222; 0 takes a free one.")),
    ] = None,
    listen: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=tr("127.0.0.1; 0.0.0.0 lets others in."))
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=FILE.pub", help=tr("In place of a passphrase. Repeatable.")),
    ] = None,
    renew: Annotated[
        bool, typer.Option("--renew", help=tr("Give every seat a new passphrase; keys stay."))
    ] = False,
    seat: SeatOption = None,
    ai: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE", help=tr("The computer plays it. Repeatable.")),
    ] = None,
    difficulty: LevelsOption = None,
    clock: Annotated[int | None, _seconds(tr("A turn's time; then drafts are committed."))] = None,
    stand_in: Annotated[
        int | None, _seconds(tr("The computer holds a seat left this long."))
    ] = None,
    ssh: Annotated[
        bool | None, typer.Option("--ssh/--no-ssh", help=tr("Without it, only join gets in."))
    ] = None,
    seed: SeedOption = None,
    save: SaveOption = None,
    overwrite: OverwriteOption = False,
    variant: VariantOption = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
    json: JsonOption = False,
) -> None:
    from msgspec.structs import replace

    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.scenarios.battles import names_a_campaign
    from tigertally.core.files.scenarios.settings import split_settings
    from tigertally.core.files.toml import reader
    from tigertally.core.multiplayer import opening
    from tigertally.core.saves.save_file import insist_on_room_for_save
    from tigertally.core.seat.wire import UMPIRE, WATCH

    from ..ssh.server import public_keys

    if listen is not None and not listen.strip():
        raise BadInput(tr("--listen: give an address, such as 127.0.0.1 or 0.0.0.0"))
    keys: dict[str, tuple[str, ...]] = {}
    for name, file in pairs_in(key):
        if not (name and file):
            raise BadInput(tr("--key: write it as SEAT=FILE.pub, such as red=id_ed25519.pub"))
        keys[name] = keys.get(name, ()) + public_keys(reader.read(Path(file).expanduser()))
    people = tuple(name for name in (*names_in(seat), *keys) if name not in (UMPIRE, WATCH))
    levels = {side: level.lower() for side, level in pairs_in(difficulty)}
    options = HostOptions(keys, listen, port, ssh, renew, ascii=ascii, json=json)
    computer, new_file = names_in(ai), None
    if _is_a_save(Path(scenario)):
        if save or variant or difficulty or seed is not None:
            raise BadInput(
                tr("{path}: a saved game keeps its own file, dice and levels", path=scenario)
            )
        game, seating = _reopen(Path(scenario), people, computer, rules, set_ or ())
        options = options._replace(drafted=bool(rules or set_))
    else:
        of_rules, own = split_settings(set_ or (), names_a_campaign(scenario))
        ruleset = load_rules(rules, of_rules)
        request = opening.GameRequest(
            scenario, ruleset, variant, seed, levels, computer, people, own
        )
        if save and _goes_on(save, request, overwrite):
            game, seating = _reopen(save, people, computer)
        else:
            if save:
                insist_on_room_for_save(save, overwrite)
            game, seating = opening.begin_in_memory(request)
            new_file = partial(_save_new_game, game, scenario, save, overwrite)
    clocks = {"clock": clock, "stand_in": stand_in}
    seating = replace(seating, **{name: n for name, n in clocks.items() if n is not None})
    serve_game(game, seating, options, new_file)


def _is_a_save(path: Path) -> bool:
    from tigertally.core.files.folders import SUFFIX

    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(6) == b"SQLite" or path.suffix == SUFFIX
    except (OSError, ValueError):
        return False
    return path.suffix == SUFFIX


def _goes_on(save: Path, request: "GameRequest", overwrite: bool) -> bool:
    """The command that began a game goes on with it, since that is what is typed after a crash."""
    from tigertally.core.multiplayer import opening

    if not (_is_a_save(save) and save.exists()):
        return False
    if overwrite:
        insist_not_hosted(save, even_if_damaged=True)
    return not overwrite and opening.began_as(save, request)


def _save_new_game(game: "SharedGame", scenario: str, save: Path | None, overwrite: bool) -> None:
    from tigertally.core.files.folders import fresh_save

    game.save.save_as(save or fresh_save(scenario), overwrite and save is not None)


def _reopen(
    path: Path,
    people: Sequence[str],
    computer: Sequence[str],
    rule_file: Path | None = None,
    settings: Sequence[str] = (),
) -> tuple["SharedGame", "Seating"]:
    from msgspec.structs import replace

    from tigertally.core.multiplayer import opening

    insist_not_hosted(path)
    game, seating = opening.reopen(path, rule_file, settings)
    for name in computer:
        if name not in game.seats():
            raise BadInput(
                located(
                    "--ai",
                    unknown("seat", name, game.seats()),
                )
            )
    players = dict.fromkeys((*seating.players, *people))
    return game, replace(seating, players=tuple(p for p in players if p not in computer))


@described(
    tr("Take a seat at a game that you are hosting on this machine, as from another tmux pane."),
    example="join blue",
)
def join(
    seat: Annotated[
        str | None,
        typer.Argument(metavar="[SEAT]", help=tr("red, blue, umpire, watch or an officer.")),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=tr("Which game, if several are being hosted.")),
    ] = None,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.seat import wire

    from ..ssh.client import framed
    from ..ssh.invitations import TableAccess
    from ..ssh.seat_process import run_seat

    games = {access: access.read() for access in TableAccess.open_now()}
    if save:
        games = {
            access: each
            for access, each in games.items()
            if Path(each.save).resolve() == save.resolve()
        }
    if not games:
        command = f"{program()} host {save or 'ford'}"
        raise BadInput(
            tr(
                "{path} is not being hosted on this machine; start with: {command}",
                path=save,
                command=command,
            )
            if save
            else tr(
                "you are hosting no game on this machine; start with: {command}", command=command
            )
        )
    if len(games) > 1:
        choices = [f"  --save {shlex.quote(each.save)}  ({each.title})" for each in games.values()]
        raise BadInput(tr("several games are being hosted; say which:"), *choices)
    [(access, invitations)] = games.items()
    if seat is None:
        need_a_terminal()
        title, seats = tr_data(invitations.title), join_list(invitations.seats)
        seat = typer.prompt(tr("{title}: which seat ({seats})", title=title, seats=seats))
    if (seat := seat.strip().lower()) not in invitations.seats:
        raise BadInput(unknown("seat", seat, invitations.seats))
    need_a_terminal()
    if not (connection := access.connect()):
        raise BadInput(tr("the host has just stopped"))
    connection.sendall(framed(wire.Hello(wire.VERSION, seat)))
    if not (status := run_seat(connection, ascii)):
        command = f"{program()} join {seat}"
        print(tr("Your drafts are kept. To take the seat again: {command}", command=command))
    raise typer.Exit(status)
