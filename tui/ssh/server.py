"""The SSH server: who gets in, and that all he gets is one seat."""

import asyncio
import os
import re
import warnings
from collections import defaultdict
from functools import partial

from tigertally.core.base.messages import located

from ..toolkit.text import tr

with warnings.catch_warnings():
    # It names algorithms that its cryptography library has deprecated, and that we do not offer.
    warnings.simplefilter("ignore")
    import asyncssh

from tigertally.core.base.errors import BadInput
from tigertally.core.files.toml import reader

from . import limits
from .invitations import Invitation, Invitations, host_key_file, write_privately
from .table_host import TableHost
from .terminal import SeatSession

_MOST_REMEMBERED = 10_000  # addresses that have failed
# An RFC 4716 block, or a PEM one; or else a line.
_ENTRY = re.compile(r"^[ \t]*-{4,} ?BEGIN .*?^[ \t]*-{4,} ?END [^\n]*|[^\n]+", re.M | re.S)


def host_key() -> asyncssh.SSHKey:
    """One for all of a user's games, so that players are never warned of a change."""
    path = host_key_file()
    try:
        if not path.exists():
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError):
        raise BadInput(
            tr("{path}: the host key cannot be read; delete it to get a new one", path=path)
        ) from None


def public_keys(source: reader.Source) -> tuple[str, ...]:
    """One to a line, as in a .pub file, or each in a block, as PuTTY exports them."""
    if "PRIVATE KEY" in source.text or source.text.startswith("PuTTY-User-Key"):
        raise BadInput(
            tr("{path}: this is a private key; give the .pub file beside it", path=source.name)
        )
    whole, keys = "\n".join(source.text.splitlines()), []
    for found in _ENTRY.finditer(whole):
        if (entry := found[0].strip()) and not entry.startswith("#"):
            try:
                keys.append(_public_key(entry))
            except BadInput as error:
                line = whole.count("\n", 0, found.start()) + 1
                raise BadInput(located(f"{source.name}:{line}", error.messages[0])) from None
    if not keys:
        raise BadInput(tr("{path}: holds no public key", path=source.name))
    return tuple(keys)


def _public_key(entry: str) -> str:
    try:
        # The library would read the first of two blocks that have run together, and no more.
        if len(re.findall("^-{4,} ?BEGIN ", entry, re.M)) > 1:
            raise ValueError
        key = asyncssh.import_public_key(entry.encode())
    except (ValueError, IndexError):
        raise BadInput(tr("not an SSH public key, such as ssh-ed25519 AAAA...")) from None
    key.set_comment(None)
    return key.export_public_key().decode().strip()


class SshServer:
    def __init__(self, host: TableHost, invitations: Invitations, ascii: bool) -> None:
        self.host, self.seats, self.ascii = host, invitations.seats, ascii
        self.strangers: list[asyncssh.SSHServerConnection] = []
        self.admitted: dict[str, list[asyncssh.SSHServerConnection]] = defaultdict(list)
        self._failures: dict[tuple[str, str], limits.TokenBucket] = {}

    async def open(self, address: str, port: int, key: asyncssh.SSHKey) -> int:
        """Returns the port, which 0 leaves to the system."""
        try:
            self._server = await asyncssh.listen(
                address, port, server_factory=partial(_Authenticator, self), server_host_keys=[key],
                config=None, server_version="TigerTally", encoding=None, line_editor=False,
                public_key_auth=True, password_auth=True, kbdint_auth=False,
                host_based_auth=False, gss_host=None, x509_trusted_certs=None,
                agent_forwarding=False, x11_forwarding=False, allow_scp=False,
                # _Authenticator keeps these limits. The library would refuse the newest stranger,
                # so that a few idle connections could shut out every player.
                max_startups=None, max_auth_tries=None,
                kex_algs="-*sha1*", mac_algs="-*sha1*,umac-64*",
                compression_algs=None, login_timeout=limits.LOGIN_SECONDS,
                keepalive_interval=limits.KEEPALIVE_SECONDS, keepalive_count_max=limits.KEEPALIVES,
            )  # fmt: skip
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else tr("no such address on this machine")
            raise BadInput(
                tr(
                    "cannot listen on {address} port {port}: {cause}; "
                    "try another --port or --listen",
                    address=address,
                    port=port,
                    cause=cause,
                )
            ) from None
        return self._server.get_port()

    def failures(self, address: str, seat: str) -> limits.TokenBucket:
        """By seat too, so that one player's slips cannot shut out another at the same address."""
        if len(self._failures) >= _MOST_REMEMBERED:
            del self._failures[next(iter(self._failures))]
        fresh = limits.TokenBucket(limits.FAILURES, limits.FAILURES_A_SECOND)
        return self._failures.setdefault((address, seat if seat in self.seats else ""), fresh)

    async def close(self) -> None:
        self._server.close()
        for _ in range(20):
            if any(self.admitted.values()):
                await asyncio.sleep(0.1)
        for connection in [*self.strangers, *(c for each in self.admitted.values() for c in each)]:
            connection.abort()
        await asyncio.sleep(0)


class _Authenticator(asyncssh.SSHServer):
    """Forwarding of every kind is refused by not being provided for."""

    def __init__(self, server: SshServer) -> None:
        self._server, self._seat = server, ""
        self._passphrases = self._keys = self._sessions = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, str((conn.get_extra_info("peername") or "?")[0])
        strangers = self._server.strangers
        strangers.append(conn)
        if len(strangers) > limits.STRANGERS:
            strangers.pop(0).abort()

    def connection_lost(self, exc: Exception | None) -> None:
        for connections in (self._server.strangers, *self._server.admitted.values()):
            if self._connection in connections:
                connections.remove(self._connection)

    def _invitation(self, username: str) -> Invitation:
        """An unknown seat is asked for a passphrase like any other, and none fits."""
        return self._server.seats.get(username.lower(), Invitation())

    def _disconnect(self, why: str) -> None:
        self._connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, why)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        invited = map(asyncssh.import_public_key, self._invitation(username).keys)
        if any(each.public_data == key.public_data for each in invited):
            return True
        self._keys += 1
        if self._keys >= limits.KEYS:
            self._disconnect(tr("too many keys were tried; name yours with ssh -i"))
        return False

    def begin_auth(self, username: str) -> bool:
        self._seat = username
        return True

    def password_auth_supported(self) -> bool:
        return not self._invitation(self._seat).keys

    def validate_password(self, username: str, password: str) -> bool:
        failures = self._server.failures(self._address, username.lower())
        if failures.left < 1:
            self._disconnect(tr("too many wrong passphrases; wait a minute"))
            return False
        if self._invitation(username).fits(password):
            return True
        failures.spend()
        self._passphrases += 1
        seat = username.lower() if username.lower() in self._server.seats else tr("no such seat")
        self._server.host.report(
            tr(
                "a wrong passphrase came from {address}, for {seat}",
                address=self._address,
                seat=seat,
            )
        )
        if self._passphrases >= limits.PASSPHRASES:
            self._disconnect(tr("too many wrong passphrases"))
        return False

    def auth_completed(self) -> None:
        server, connection = self._server, self._connection
        # The name that was proved, which need not be the first that was tried.
        self._seat = connection.get_extra_info("username").lower()
        if connection in server.strangers:
            server.strangers.remove(connection)
        at_seat = server.admitted[self._seat]
        at_seat.append(connection)
        # With room to spare, since the host turns out an old screen more gently.
        if len(at_seat) > limits.screens_at(self._seat) + 2:
            at_seat.pop(0).disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, str(limits.CROWDED))

    def session_requested(self) -> SeatSession | bool:
        self._sessions += 1
        if self._sessions > 1:
            return False
        connect = partial(self._server.host.connection_for, self._seat, self._address)
        return SeatSession(connect, self._server.ascii)
