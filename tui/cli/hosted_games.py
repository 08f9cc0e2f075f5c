"""Serves a shared game, and tells whether one is being served already."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tigertally.core.base.errors import BadInput, SaveLost

from ..toolkit.text import tr
from .exit_message import printable, program

if TYPE_CHECKING:
    from tigertally.core.multiplayer.shared_game import Seating, SharedGame


class HostOptions(NamedTuple):
    """How a game is to be served. What is None stays as it was last time."""

    keys: Mapping[str, tuple[str, ...]] = {}
    listen: str | None = None
    port: int | None = None
    ssh: bool | None = None
    renew: bool = False
    drafted: bool = False  # changes to the rules wait for the umpire
    ascii: bool = False
    json: bool = False


def insist_not_hosted(path: Path, even_if_damaged: bool = False) -> None:
    from tigertally.core.multiplayer.shared_game import seating_of

    from ..ssh.invitations import TableAccess

    try:
        seating = seating_of(path)
    except BadInput:
        if even_if_damaged:
            return
        raise
    access = TableAccess.of(seating.token) if seating else None
    if access and access.is_open() and not access.is_of_another_file(path):
        raise BadInput(
            tr(
                "{path}: is being hosted now; take a seat with: {command}",
                path=path,
                command=f"{program()} join",
            )
        )


def serve_game(
    game: "SharedGame",
    seating: "Seating",
    options: HostOptions,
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
    notes = []
    if options.drafted:
        notes.append(tr("Your rule changes wait for the umpire, on his rules screen."))
    if TableAccess.of(seating.token).is_of_another_file(save.path):
        seating = replace(seating, token=token_hex(16))
        notes.append(tr("This is a copy of a hosted game, so its invitations are new."))
    table, access = Table(game, seating, report_fault), TableAccess.of(seating.token)
    if not table.players:
        raise BadInput(tr("the computer has every seat; give one to a person with --seat"))
    invitations = access.read()
    invitations.title = save.setup().title
    invitations.invite(table.seats, options.keys, options.renew)
    for name in ("listen", "port", "ssh"):
        if (value := getattr(options, name)) is not None:
            setattr(invitations, name, value)

    def note_file() -> None:
        invitations.belong_to(save.path)
        access.write(invitations)
        remember(save.path)

    def save_elsewhere(lost: SaveLost) -> None:
        """Unasked, since the players cannot mend it and nobody may be at the host's terminal."""
        try:
            lost.save_as(lost.spare, False)
        except BadInput as error:
            report_fault(printable(str(error)))
            raise lost from None
        report_fault(
            printable(
                tr("{problem}. The whole game is saved in {path}", problem=lost, path=save.path)
            )
        )
        report_fault(printable(tr("To go on later: {command}", command=going_on_with(save.path))))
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
        announce(invitations, table, fingerprint, options.json, notes)

    asyncio.run(serve(table, access, invitations, options.ascii, ready))
    save.insist_in_place()
