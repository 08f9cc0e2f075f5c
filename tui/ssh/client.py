"""A seat's end of its connection to the host. Each packet is its length, and then MessagePack."""

import socket
import threading
from contextlib import suppress
from queue import SimpleQueue

import msgspec

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import message
from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

LENGTH = 4  # bytes
MOST_REQUEST = 64 << 10
_WAIT = 30  # seconds, for the first sight of the game
_GONE = message("hosting.host_gone")


def framed(packet: msgspec.Struct) -> bytes:
    data = msgspec.msgpack.encode(packet)
    return len(data).to_bytes(LENGTH) + data


class TableClient:
    """A thread reads all the while, so that a terminal which has stalled holds nothing up."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket, self._table = connection, TableConnection(self._ask)
        self._answers: SimpleQueue[wire.Answer] = SimpleQueue()
        self._seated, self._open = threading.Event(), True
        threading.Thread(target=self._listen, daemon=True).start()

    def take_seat(self) -> TableConnection:
        if not self._seated.wait(_WAIT) or self._table.farewell:
            raise BadInput(self._table.farewell or message("hosting.no_answer"))
        return self._table

    def _listen(self) -> None:
        decoder = msgspec.msgpack.Decoder(wire.Told)
        with suppress(OSError, msgspec.MsgspecError), self._socket.makefile("rb") as stream:
            while length := int.from_bytes(stream.read(LENGTH)):
                packet = decoder.decode(stream.read(length))
                if isinstance(packet, wire.Answer):
                    self._answers.put(packet)
                else:
                    self._table.receive(packet)
                if isinstance(packet, wire.Company):
                    self._seated.set()
        self._open = False
        self._table.receive(wire.Farewell(message("hosting.host_gone_for_now")))
        self._answers.put(wire.Answer(_GONE))
        self._seated.set()

    def _ask(self, request: wire.Request) -> wire.Answer:
        data = framed(request)
        if len(data) > MOST_REQUEST:
            return wire.Answer(message("hosting.too_much"))
        with suppress(OSError):
            if self._open:
                self._socket.sendall(data)
                return self._answers.get()
        return wire.Answer(_GONE)
