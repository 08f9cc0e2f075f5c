"""The commands for playing together."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from tigertally.core.base.errors import BadInput, SaveLost, unknown

from .exit_message import printable, program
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
    names_in,
    pairs_in,
    scenario_names,
)
from .playing import need_a_terminal

if TYPE_CHECKING:
    from tigertally.core.multiplayer.opening import GameRequest
    from tigertally.core.multiplayer.shared_game import Seating, SharedGame

_A_WEEK = 7 * 24 * 3600


class Hosting(NamedTuple):
    """How a game is to be served. What is None stays as it was last time."""

    keys: Mapping[str, tuple[str, ...]] = {}
    listen: str | None = None
    port: int | None = None
    ssh: bool | None = None
    renew: bool = False
    drafted: bool = False  # changes to the rules wait for the umpire
    ascii: bool = False
    json: bool = False


def _seconds(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(min=0, max=_A_WEEK, metavar="SECONDS", help=help)
    return option


def host(
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO",
            help="A name or a TOML file; or a save, to go on.",
            autocompletion=scenario_names,
        ),
    ],
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="P", help="2222; 0 takes a free one.")
    ] = None,
    listen: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="127.0.0.1; 0.0.0.0 lets others in.")
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=FILE.pub", help="In place of a passphrase. Repeatable."),
    ] = None,
    renew: Annotated[
        bool, typer.Option("--renew", help="Give every seat a new passphrase; keys stay.")
    ] = False,
    seat: SeatOption = None,
    ai: Annotated[
        list[str] | None, typer.Option(metavar="SIDE", help="The computer plays it. Repeatable.")
    ] = None,
    difficulty: LevelsOption = None,
    clock: Annotated[int | None, _seconds("A turn's time; then drafts are committed.")] = None,
    stand_in: Annotated[int | None, _seconds("The computer holds a seat left this long.")] = None,
    ssh: Annotated[
        bool | None, typer.Option("--ssh/--no-ssh", help="Without it, only join gets in.")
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
    """Serve a game's seats over SSH, and print an invitation for each.

    Example: tigertally host ford --listen 0.0.0.0 --key blue=friend.pub
    """
    from msgspec.structs import replace

    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.toml import reader
    from tigertally.core.multiplayer import opening
    from tigertally.core.saves.save_file import insist_on_room_for_save
    from tigertally.core.seat.wire import UMPIRE, WATCH

    from ..ssh.server import public_keys

    if listen is not None and not listen.strip():
        raise BadInput("--listen: give an address, such as 127.0.0.1 or 0.0.0.0")
    keys: dict[str, tuple[str, ...]] = {}
    for name, file in pairs_in(key):
        if not (name and file):
            raise BadInput("--key: write it as SEAT=FILE.pub, such as red=id_ed25519.pub")
        keys[name] = keys.get(name, ()) + public_keys(reader.read(Path(file).expanduser()))
    people = tuple(name for name in (*names_in(seat), *keys) if name not in (UMPIRE, WATCH))
    levels = {side: level.lower() for side, level in pairs_in(difficulty)}
    hosting = Hosting(keys, listen, port, ssh, renew, ascii=ascii, json=json)
    computer, new_file = names_in(ai), None
    if _is_a_save(Path(scenario)):
        if save or variant or difficulty or seed is not None:
            raise BadInput(f"{scenario}: a saved game keeps its own file, dice and levels")
        game, seating = _take_up(Path(scenario), people, computer, rules, set_ or ())
        hosting = hosting._replace(drafted=bool(rules or set_))
    else:
        book = load_rules(rules, set_ or ())
        wishes = opening.GameRequest(scenario, book, variant, seed, levels, computer, people)
        if save and _goes_on(save, wishes, overwrite):
            game, seating = _take_up(save, people, computer)
        else:
            if save:
                insist_on_room_for_save(save, overwrite)
            game, seating = opening.begin_in_memory(wishes)
            new_file = partial(_save_new_game, game, scenario, save, overwrite)
    clocks = {"clock": clock, "stand_in": stand_in}
    seating = replace(seating, **{name: n for name, n in clocks.items() if n is not None})
    open_doors(game, seating, hosting, new_file)


def _is_a_save(path: Path) -> bool:
    from tigertally.core.files.folders import SUFFIX

    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(6) == b"SQLite" or path.suffix == SUFFIX
    except (OSError, ValueError):
        return False
    return path.suffix == SUFFIX


def _goes_on(save: Path, wishes: "GameRequest", overwrite: bool) -> bool:
    """The command that began a game goes on with it, since that is what is typed after a crash."""
    from tigertally.core.multiplayer import opening

    if not (_is_a_save(save) and save.exists()):
        return False
    if overwrite:
        insist_not_hosted(save, even_if_damaged=True)
    return not overwrite and opening.began_as(save, wishes)


def _save_new_game(game: "SharedGame", scenario: str, save: Path | None, overwrite: bool) -> None:
    from tigertally.core.files.folders import fresh_save

    game.save.save_as(save or fresh_save(scenario), overwrite and save is not None)


def _take_up(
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
            raise BadInput(f"--ai: {unknown('seat', name, game.seats())}")
    players = dict.fromkeys((*seating.players, *people))
    return game, replace(seating, players=tuple(p for p in players if p not in computer))


def insist_not_hosted(path: Path, even_if_damaged: bool = False) -> None:
    from tigertally.core.multiplayer.opening import seating_of

    from ..ssh.invitations import TableAccess

    try:
        seating = seating_of(path)
    except BadInput:
        if even_if_damaged:
            return
        raise
    door = TableAccess.of(seating.token) if seating else None
    if door and door.is_open() and not door.is_of_another_file(path):
        raise BadInput(f"{path}: is being hosted now; take a seat with: {program()} join")


def open_doors(
    game: "SharedGame",
    seating: "Seating",
    hosting: Hosting,
    new_file: Callable[[], None] | None = None,
) -> None:
    """`new_file` gives a new game its file, and is called when nothing else can fail."""
    import asyncio
    from secrets import token_hex

    from msgspec.structs import replace

    from tigertally.core.files.folders import remember
    from tigertally.core.multiplayer.shared_game import SEATING
    from tigertally.core.multiplayer.table import Table

    from ..ssh.invitations import TableAccess
    from ..ssh.serving import report_fault, serve
    from .invitations import announce, going_on_with

    save = game.save
    notes = ["Your rule changes wait for the umpire, whose R shows them."] * hosting.drafted
    if TableAccess.of(seating.token).is_of_another_file(save.path):
        seating = replace(seating, token=token_hex(16))
        notes.append("This is a copy of a hosted game, so its invitations are new.")
    table, door = Table(game, seating, report_fault), TableAccess.of(seating.token)
    if not table.players:
        raise BadInput("the computer has every seat; give one to a person with --seat")
    invitations = door.read()
    invitations.title = save.setup().title
    invitations.invite(table.seats, hosting.keys, hosting.renew)
    for name in ("listen", "port", "ssh"):
        if (value := getattr(hosting, name)) is not None:
            setattr(invitations, name, value)

    def note_file() -> None:
        invitations.belong_to(save.path)
        door.write(invitations)
        remember(save.path)

    def save_elsewhere(lost: SaveLost) -> None:
        """Unasked, since the players cannot mend it and nobody may be at the host's terminal."""
        try:
            lost.save_as(lost.spare, False)
        except BadInput as error:
            report_fault(printable(str(error)))
            raise lost from None
        report_fault(printable(f"{lost}. The whole game is saved in {save.path}"))
        report_fault(printable(f"To go on later: {going_on_with(save.path)}"))
        try:
            note_file()
        except BadInput as error:
            report_fault(printable(str(error)))

    def ready(fingerprint: str) -> None:
        if new_file:
            new_file()
        save.keep_fact(SEATING, replace(seating, hotseat=False))
        note_file()
        save.on_lost = save_elsewhere
        announce(invitations, table, fingerprint, hosting.json, notes)

    asyncio.run(serve(table, door, invitations, hosting.ascii, ready))
    save.insist_in_place()


def join(
    seat: Annotated[
        str | None, typer.Argument(metavar="[SEAT]", help="red, blue, umpire, watch or an officer.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Which game, if several are being hosted.")
    ] = None,
    ascii: AsciiOption = False,
) -> None:
    """Take a seat at a game that you are hosting on this machine, as from another tmux pane.

    Example: tigertally join blue
    """
    from tigertally.core.seat import wire

    from ..ssh.client import framed
    from ..ssh.invitations import TableAccess
    from ..ssh.seat_process import sit

    doors = {door: door.read() for door in TableAccess.open_now()}
    if save:
        doors = {
            d: each for d, each in doors.items() if Path(each.save).resolve() == save.resolve()
        }
    if not doors:
        what = f"{save} is not being hosted" if save else "you are hosting no game"
        raise BadInput(f"{what} on this machine; start with: {program()} host {save or 'ford'}")
    if len(doors) > 1:
        choices = [f"  --save {shlex.quote(each.save)}  ({each.title})" for each in doors.values()]
        raise BadInput("several games are being hosted; say which:", *choices)
    [(door, invitations)] = doors.items()
    if seat is None:
        need_a_terminal()
        seat = typer.prompt(f"{invitations.title}: which seat ({', '.join(invitations.seats)})")
    if (seat := seat.strip().lower()) not in invitations.seats:
        raise BadInput(unknown("seat", seat, invitations.seats))
    need_a_terminal()
    if not (connection := door.connect()):
        raise BadInput("the host has just stopped")
    connection.sendall(framed(wire.Hello(wire.VERSION, seat)))
    if not (status := sit(connection, ascii)):
        print(f"Your drafts are kept. To take the seat again: {program()} join {seat}")
    raise typer.Exit(status)


def register(app: typer.Typer) -> None:
    app.command()(host)
    app.command()(join)
