"""Serves a table on its socket and over SSH, until the host is told to stop."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from time import strftime

from tigertally.core.multiplayer.table import Table

from .invitations import Invitations, TableAccess
from .server import SshServer, host_key
from .table_host import TableHost


def report(text: str) -> None:
    """Comings and goings only: whoever reads this may be playing too."""
    with suppress(OSError):
        if sys.stderr.isatty():
            print(f"{strftime('%H:%M')} {text}", file=sys.stderr)


def report_fault(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr)


async def serve(
    table: Table,
    access: TableAccess,
    invitations: Invitations,
    ascii: bool,
    ready: Callable[[str], None],
) -> None:
    """`ready` is given the host key's fingerprint, once the invitations are good."""
    stop, host, fingerprint = asyncio.Event(), TableHost(table, report), ""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        if invitations.ssh:
            ssh, key = SshServer(host, invitations, ascii), host_key()
            invitations.port = await ssh.open(invitations.listen, invitations.port, key)
            stack.push_async_callback(ssh.close)
            fingerprint = key.get_fingerprint()
        access.write(invitations)
        server = await asyncio.start_unix_server(host.greet, sock=access.listen())
        stack.push_async_callback(host.close)
        stack.callback(access.close)
        stack.callback(server.close)
        ready(fingerprint)
        await stop.wait()
