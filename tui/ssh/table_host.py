"""The table's end of every connection. The game has a thread, so that no key waits for a turn."""

import asyncio
import socket
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Message, message, verbatim
from tigertally.core.multiplayer.table import Table
from tigertally.core.seat import wire

from ..toolkit.text import tr
from . import limits
from .client import LENGTH, MOST_REQUEST, framed

T = TypeVar("T")

_REQUESTS = msgspec.msgpack.Decoder(wire.Request)
_FAREWELL_SECONDS = 2  # for a farewell to be read


class TableHost:
    def __init__(self, table: Table, report: Callable[[str], None]) -> None:
        self._table, self.report = table, report
        self._loop, self._thread = asyncio.get_running_loop(), ThreadPoolExecutor(1)
        self._writers: dict[str, list[StreamWriter]] = {seat: [] for seat in table.seats}
        self._tasks: set[asyncio.Future[None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def _in_game_thread(self, action: Callable[[], T]) -> T:
        result, due = await self._loop.run_in_executor(
            self._thread, lambda: (action(), self._table.next_tick())
        )
        if self._timer:
            self._timer.cancel()
        self._timer = None if due is None else self._loop.call_later(due, self._tick)
        return result

    def _tick(self) -> None:
        self._keep(asyncio.ensure_future(self._in_game_thread(self._table.tick)))

    def _keep(self, task: asyncio.Future[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def connection_for(self, seat: str, origin: str) -> socket.socket:
        """One end of a new connection, on which no other seat can be claimed."""
        ours, theirs = socket.socketpair()

        async def serve() -> None:
            await self._serve(*await asyncio.open_connection(sock=ours), seat, origin)

        self._keep(asyncio.ensure_future(serve()))
        return theirs

    def greet(self, reader: StreamReader, writer: StreamWriter) -> None:
        """For the socket, which only the host's own user can reach."""
        self._keep(asyncio.ensure_future(self._serve(reader, writer, None, tr("this machine"))))

    async def _serve(
        self, reader: StreamReader, writer: StreamWriter, seat: str | None, origin: str
    ) -> None:
        why: Message | None = None
        try:
            if seat is None:
                data = await asyncio.wait_for(_read(reader), limits.LOGIN_SECONDS)
                hello = msgspec.msgpack.decode(data, type=wire.Hello)
                if hello.version != wire.VERSION:
                    raise BadInput(message("hosting.other_version"))
                seat = hello.seat
            await self._answer_requests(reader, writer, seat, origin)
        except BadInput as error:
            first = error.messages[0]
            why = first if isinstance(first, Message) else verbatim(first)
        except (msgspec.MsgspecError, RecursionError, ValueError):
            why = message("hosting.unreadable")
        except (OSError, EOFError):
            pass
        finally:
            self._disconnect(writer, why)

    async def _answer_requests(
        self, reader: StreamReader, writer: StreamWriter, seat: str, origin: str
    ) -> None:
        def send(packet: wire.Told) -> None:
            self._loop.call_soon_threadsafe(_write, writer, framed(packet))

        table = self._table
        guest = await self._in_game_thread(partial(table.sit, seat, send))
        writers = self._writers[seat]
        writers.append(writer)
        if len(writers) > limits.screens_at(seat):
            self._disconnect(writers.pop(0), limits.CROWDED)
        self.report(tr("{seat} has sat down, from {origin}", seat=seat, origin=origin))
        allowance = limits.TokenBucket(limits.REQUESTS, limits.REQUESTS_A_SECOND)
        try:
            while True:
                request = _REQUESTS.decode(await _read(reader))
                if not allowance.spend():
                    raise BadInput(message("hosting.too_fast"))
                if writer.is_closing():
                    return
                send(await self._in_game_thread(partial(table.hear, guest, request)))
        finally:
            with suppress(ValueError):
                writers.remove(writer)
            self.report(tr("{seat} has left", seat=seat))
            await self._in_game_thread(partial(table.leave, guest))

    def _disconnect(self, writer: StreamWriter, why: Message | None) -> None:
        if why:
            _write(writer, framed(wire.Farewell(why)))
        writer.close()
        self._loop.call_later(_FAREWELL_SECONDS, writer.transport.abort)

    async def close(self) -> None:
        for writer in [each for writers in self._writers.values() for each in writers]:
            self._disconnect(writer, message("hosting.host_stopped"))
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_FAREWELL_SECONDS + 1)
        if self._timer:
            self._timer.cancel()


async def _read(reader: StreamReader) -> bytes:
    length = int.from_bytes(await reader.readexactly(LENGTH))
    if length > MOST_REQUEST:
        raise BadInput(message("hosting.too_long", most=MOST_REQUEST))
    return await reader.readexactly(length)


def _write(writer: StreamWriter, data: bytes) -> None:
    """Never waits: a process that has stopped reading is cut off instead."""
    if writer.transport.get_write_buffer_size() > limits.UNREAD:
        writer.transport.abort()
    elif not writer.is_closing():
        writer.write(data)
