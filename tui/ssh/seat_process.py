"""The process behind one seat. It has a terminal and a socket to the host, and opens no save."""

import socket
import sys
from importlib.util import find_spec

from tigertally.core.base import language
from tigertally.core.base.errors import BadInput

from ..toolkit.environment import prepare_environment
from ..toolkit.text import tr
from .client import TableClient


def run_seat(connection: socket.socket, ascii: bool, remote: bool = False) -> int:
    """Returns the exit status. A `remote` player is not shown the host's paths in a crash."""
    client = TableClient(connection)
    prepare_environment()
    from ..app import TallyApp
    from ..menu.seat_pages import page_for

    table = client.take_seat()
    app = TallyApp(ascii, page_for(table))
    app.crash_advice = tr("Your drafts are kept: take the seat again.")
    app.shows_traceback = not remote
    app.run()
    if table.farewell:
        _say(str(table.farewell))
    return app.return_code or bool(table.farewell)


def _say(text: str) -> None:
    print(tr("Tiger Tally: {reason}.", reason=text), end="\r\n", file=sys.stderr)


def _do_without_openssl() -> None:
    """asyncio and hashlib load it if they can, which costs each connection 5 MB for nothing."""
    if find_spec("_md5"):
        sys.modules.update(dict.fromkeys(("ssl", "_hashlib")))  # type: ignore[arg-type]


if __name__ == "__main__":
    _do_without_openssl()
    language.use(language.catalogue(language.OF_THE_LOCALE))
    try:
        sys.exit(
            run_seat(socket.socket(fileno=int(sys.argv[1])), "--ascii" in sys.argv, remote=True)
        )
    except Exception as error:
        _say(str(error) if isinstance(error, BadInput) else tr("this seat's screen has crashed"))
        sys.exit(1)
