"""What `host` prints: a line for each seat."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from socket import gethostname

from tigertally.core.multiplayer.table import Table

from ..ssh.invitations import Invitations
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
    titles = {
        **table.players,
        "umpire": "sees and may change everything",
        "watch": "safe for all to see",
    }
    going_on = ", and goes on from its save" * bool(table.game.now)
    advice = "Send each person only his own line" if invited.ssh else "Run a line in each pane"
    lines = [f"{invited.title} is open{going_on}. {advice}.", ""]
    widest = max(len(str(each["command"])) for each in seats.values())
    for seat, each in seats.items():
        opens = f"passphrase {each['passphrase']}" if each["passphrase"] else "with its key"
        lines += [f"{seat}: {titles[seat]}", f"  {each['command']:{widest}}  {opens * invited.ssh}"]
    lines.append("")
    if others:
        more = f" and {len(others) - _NAMED} more (--json lists them)" * (len(others) > _NAMED)
        lines.append(f"The computer plays {', '.join(others[:_NAMED])}{more}.")
        lines.append("--seat NAME gives one to a person.")
    every_key = [key for each in invited.seats.values() for key in set(each.keys)]
    if len(every_key) > len(set(every_key)):
        lines.append("One key was given for several seats, and its owner can take any of them.")
    if invited.ssh:
        lines.append(f"The host key is {fingerprint}")
        if invited.listen.startswith(("127.", "localhost")) or invited.listen == "::1":
            lines.append("Only this machine can connect; --listen 0.0.0.0 lets others in.")
        lines.append(f"In another pane of this machine: {program()} join {next(iter(seats))}")
    lines += [*notes, "Ctrl+C stops. To go on later:", f"  {going_on_with(Path(invited.save))}"]
    for line in lines:
        print(printable(line.rstrip()), flush=True)
