"""What `host` prints: a line for each seat."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from socket import gethostname

from tigertally.core.multiplayer.table import Table
from tigertally.core.seat.wire import UMPIRE, WATCH

from ..ssh.invitations import Invitations
from ..toolkit.sheet import pad, width_of
from ..toolkit.text import join_list, tr, tr_data, trn
from .exit_message import printable, program
from .options import print_json

_NAMED = 4


def _typed(path: Path) -> str:
    """As short as a shell will take it from any folder, so that it stays on one line."""
    if path.is_relative_to(home := os.path.expanduser("~")):
        return f"~/{shlex.quote(str(path.relative_to(home)))}"
    return shlex.quote(str(path))


def going_on_with(path: Path) -> str:
    return f"{program()} host {_typed(path)}"


def announce(
    invited: Invitations, table: Table, fingerprint: str, json: bool, notes: Sequence[str] = ()
) -> None:
    address = gethostname() if invited.listen in ("0.0.0.0", "::") else invited.listen
    seats = {
        seat: {
            "command": f"ssh -p {invited.port} {seat}@{address}"
            if invited.ssh
            else f"{program()} join {seat}",
            "passphrase": each.passphrase if invited.ssh and each.passphrase else None,
        }
        for seat, each in invited.seats.items()
    }
    others = [seat for seat in table.game.seats() if seat not in table.players]
    if json:
        where = {"listen": invited.listen, "port": invited.port} if invited.ssh else {}
        facts = {"fingerprint": fingerprint, "seats": seats, "computer": others}
        print_json({"save": invited.save, **where, **facts})
        sys.stdout.flush()
        return
    roles = {
        **table.players,
        UMPIRE: tr("sees and may change everything"),
        WATCH: tr("safe for all to see"),
    }
    lines = [_heading(invited, resumed=bool(table.game.now)), ""]
    widest = max(width_of(str(each["command"])) for each in seats.values())
    for seat, each in seats.items():
        command, words = pad(str(each["command"]), widest), each["passphrase"]
        way_in = tr("passphrase {words}", words=words) if words else tr("with its key")
        lines += [f"{seat}: {roles[seat]}", f"  {command}  {way_in if invited.ssh else ''}"]
    lines.append("")
    if others:
        lines += [_computers_seats(others), tr("--seat NAME gives one to a person.")]
    every_key = [key for each in invited.seats.values() for key in set(each.keys)]
    if len(every_key) > len(set(every_key)):
        lines.append(tr("One key was given for several seats, and its owner can take any of them."))
    if invited.ssh:
        lines.append(tr("The host key is {fingerprint}", fingerprint=fingerprint))
        if invited.listen.startswith(("127.", "localhost")) or invited.listen == "::1":
            lines.append(tr("Only this machine can connect; --listen 0.0.0.0 lets others in."))
        join = f"{program()} join {next(iter(seats))}"
        lines.append(tr("In another pane of this machine: {command}", command=join))
    lines += [*notes, tr("Ctrl+C stops. To go on later:"), f"  {going_on_with(Path(invited.save))}"]
    for line in lines:
        print(printable(line.rstrip()), flush=True)


def _heading(invited: Invitations, resumed: bool) -> str:
    title = tr_data(invited.title)
    if resumed:
        state = tr("{title} is open, and goes on from its save.", title=title)
    else:
        state = tr("{title} is open.", title=title)
    advice = (
        tr("Send each person only his own line.") if invited.ssh else tr("Run a line in each pane.")
    )
    return f"{state} {advice}"


def _computers_seats(seats: Sequence[str]) -> str:
    named, more = join_list(seats[:_NAMED]), len(seats) - _NAMED
    if more <= 0:
        return tr("The computer plays {seats}.", seats=named)
    return trn(
        "The computer plays {seats} and {n} more (--json lists it).",
        "The computer plays {seats} and {n} more (--json lists them).",
        more,
        seats=named,
    )
