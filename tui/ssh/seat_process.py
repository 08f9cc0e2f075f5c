"""The process behind one seat. It has a terminal and a line to the host, and opens no save."""

import socket
import sys
from importlib.util import find_spec

from tigertally.core.base.errors import BadInput

from ..toolkit.environment import prepare_environment
from .client import TableClient


def run_seat(connection: socket.socket, ascii: bool, far: bool = False) -> int:
    """Returns the exit status. Someone `far` away is not shown the host's paths in a crash."""
    line = TableClient(connection)
    prepare_environment()
    from ..app import TallyApp
    from ..menu.seat_pages import page_for

    place = line.take_seat()
    app = TallyApp(ascii, page_for(place))
    app.crash_advice, app.shows_traceback = "Your drafts are kept: take the seat again.", not far
    app.run()
    if place.farewell:
        _say(place.farewell)
    return app.return_code or bool(place.farewell)


def _say(text: str) -> None:
    print(f"Tiger Tally: {text}.", end="\r\n", file=sys.stderr)


def _do_without_openssl() -> None:
    """asyncio and hashlib load it if they can, which costs each connection 5 MB for nothing."""
    if find_spec("_md5"):
        sys.modules.update(dict.fromkeys(("ssl", "_hashlib")))  # type: ignore[arg-type]


if __name__ == "__main__":
    _do_without_openssl()
    try:
        sys.exit(run_seat(socket.socket(fileno=int(sys.argv[1])), "--ascii" in sys.argv, far=True))
    except Exception as error:
        _say(str(error) if isinstance(error, BadInput) else "this seat's screen has crashed")
        sys.exit(1)
