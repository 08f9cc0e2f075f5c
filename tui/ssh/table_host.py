"""The table's end of every line. The game runs in one thread, so that no key waits for a turn."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from tigertally.core.base.errors import BadInput
from tigertally.core.multiplayer.table import Table
from tigertally.core.seat import wire

from . import limits
from .client import LENGTH, MOST_REQUEST, framed

T = TypeVar("T")
Reader = asyncio.StreamReader
Writer = asyncio.StreamWriter

_REQUESTS = msgspec.msgpack.Decoder(wire.Request)
_LAST_WORDS = 2  # seconds for a farewell to be read


class TableHost:
    def __init__(self, table: Table, report: Callable[[str], None]) -> None:
        self._table, self.report = table, report
        self._loop, self._thread = asyncio.get_running_loop(), ThreadPoolExecutor(1)
        self._lines: dict[str, list[Writer]] = {seat: [] for seat in table.seats}
        self._tasks: set[asyncio.Future[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None

    async def _at_the_table(self, action: Callable[[], T]) -> T:
        result, due = await self._loop.run_in_executor(
            self._thread, lambda: (action(), self._table.next_tick())
        )
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if due is None else self._loop.call_later(due, self._ring)
        return result

    def _ring(self) -> None:
        self._keep(asyncio.ensure_future(self._at_the_table(self._table.tick)))

    def _keep(self, task: asyncio.Future[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def line_for(self, seat: str, whence: str) -> socket.socket:
        """One end of a new line, on which no other seat can be claimed."""
        ours, theirs = socket.socketpair()

        async def serve() -> None:
            await self._serve(*await asyncio.open_connection(sock=ours), seat, whence)

        self._keep(asyncio.ensure_future(serve()))
        return theirs

    def greet(self, reader: Reader, writer: Writer) -> None:
        """For the socket, which only the host's own user can reach."""
        self._keep(asyncio.ensure_future(self._serve(reader, writer, None, "this machine")))

    async def _serve(self, reader: Reader, writer: Writer, seat: str | None, whence: str) -> None:
        why = ""
        try:
            if seat is None:
                data = await asyncio.wait_for(_read(reader), limits.LOGIN_SECONDS)
                hello = msgspec.msgpack.decode(data, type=wire.Hello)
                if hello.version != wire.VERSION:
                    raise BadInput("the host is another version of Tiger Tally")
                seat = hello.seat
            await self._converse(reader, writer, seat, whence)
        except BadInput as error:
            why = str(error)
        except (msgspec.MsgspecError, RecursionError, ValueError):
            why = "a message could not be read"
        except (OSError, EOFError):
            pass
        finally:
            self._dismiss(writer, why)

    async def _converse(self, reader: Reader, writer: Writer, seat: str, whence: str) -> None:
        def send(message: wire.Told) -> None:
            self._loop.call_soon_threadsafe(_write, writer, framed(message))

        table = self._table
        guest = await self._at_the_table(partial(table.sit, seat, send))
        lines = self._lines[seat]
        lines.append(writer)
        if len(lines) > limits.screens_at(seat):
            self._dismiss(lines.pop(0), limits.CROWDED)
        self.report(f"{seat} has sat down, from {whence}")
        allowance = limits.TokenBucket(limits.REQUESTS, limits.REQUESTS_A_SECOND)
        try:
            while True:
                request = _REQUESTS.decode(await _read(reader))
                if not allowance.spend():
                    raise BadInput("too many requests came too fast")
                if writer.is_closing():
                    return
                send(await self._at_the_table(partial(table.hear, guest, request)))
        finally:
            with suppress(ValueError):
                lines.remove(writer)
            self.report(f"{seat} has left")
            await self._at_the_table(partial(table.leave, guest))

    def _dismiss(self, writer: Writer, why: str) -> None:
        if why:
            _write(writer, framed(wire.Farewell(why)))
        writer.close()
        self._loop.call_later(_LAST_WORDS, writer.transport.abort)

    async def close(self) -> None:
        for writer in [each for lines in self._lines.values() for each in lines]:
            self._dismiss(writer, "the host has stopped; every committed turn is saved")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_LAST_WORDS + 1)
        if self._alarm:
            self._alarm.cancel()


async def _read(reader: Reader) -> bytes:
    length = int.from_bytes(await reader.readexactly(LENGTH))
    if length > MOST_REQUEST:
        raise BadInput(f"a message was longer than {MOST_REQUEST} bytes")
    return await reader.readexactly(length)


def _write(writer: Writer, data: bytes) -> None:
    """Never waits: a process that has stopped reading is cut off instead."""
    if writer.transport.get_write_buffer_size() > limits.UNREAD:
        writer.transport.abort()
    elif not writer.is_closing():
        writer.write(data)
