"""What `host` prints: a line for each seat."""

import shlex
import sys
from socket import gethostname

from tigertally.core.table.table import Table

from ..ssh.invitations import Invitations
from .options import print_json


def announce(invited: Invitations, table: Table, fingerprint: str, json: bool) -> None:
    address = gethostname() if invited.listen in ("0.0.0.0", "::") else invited.listen
    seats = {
        seat: {
            "command": f"ssh -p {invited.port} {seat}@{address}"
            if invited.ssh
            else f"tigertally join {seat}",
            "passphrase": each.passphrase if invited.ssh and each.passphrase else None,
        }
        for seat, each in invited.seats.items()
    }
    if json:
        where = {"listen": invited.listen, "port": invited.port} if invited.ssh else {}
        print_json({"save": invited.save, **where, "fingerprint": fingerprint, "seats": seats})
        sys.stdout.flush()
        return
    titles = {
        **table.players,
        "umpire": "sees and may change everything",
        "watch": "safe for all to see",
    }
    going_on = ", and goes on from its save" * bool(table.game.now)
    lines = [f"{invited.title} is open{going_on}. Send each person only his own line.", ""]
    widest = max(len(str(each["command"])) for each in seats.values())
    for seat, each in seats.items():
        opens = f"passphrase {each['passphrase']}" if each["passphrase"] else "with its key"
        lines += [f"{seat}: {titles[seat]}", f"  {each['command']:{widest}}  {opens * invited.ssh}"]
    lines.append("")
    if others := [seat for seat in table.game.seats() if seat not in table.players]:
        lines.append(f"The computer plays {', '.join(others)}; --seat NAME gives one to a person.")
    every_key = [key for each in invited.seats.values() for key in set(each.keys)]
    if len(every_key) > len(set(every_key)):
        lines.append("One key was given for several seats, and its owner can take any of them.")
    if invited.ssh:
        lines.append(f"The host key is {fingerprint}")
        if invited.listen.startswith(("127.", "localhost")) or invited.listen == "::1":
            lines.append("Only this machine can connect; --listen 0.0.0.0 lets others in.")
        lines.append(f"In another pane of this machine: tigertally join {next(iter(seats))}")
    lines.append(f"Ctrl+C stops. To go on later: tigertally host {shlex.quote(invited.save)}")
    for line in lines:
        print("".join(char if char.isprintable() else "?" for char in line.rstrip()), flush=True)
