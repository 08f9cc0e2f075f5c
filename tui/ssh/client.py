"""A seat's end of its line to the host. Each message is its length, and then MessagePack."""

import socket
import threading
from contextlib import suppress
from queue import SimpleQueue

import msgspec

from tigertally.core.base.errors import BadInput
from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

LENGTH = 4  # bytes
MOST_REQUEST = 64 << 10
_PATIENCE = 30  # seconds, for the first sight of the game
_GONE = "the host has gone; every committed turn is saved, so come back when it is running again"


def framed(message: msgspec.Struct) -> bytes:
    data = msgspec.msgpack.encode(message)
    return len(data).to_bytes(LENGTH) + data


class TableClient:
    """A thread reads all the while, so that a terminal which has stalled holds nothing up."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket, self.place = connection, TableConnection(self._ask)
        self._answers: SimpleQueue[wire.Answer] = SimpleQueue()
        self._seated, self._open = threading.Event(), True
        threading.Thread(target=self._listen, daemon=True).start()

    def take_seat(self) -> TableConnection:
        if not self._seated.wait(_PATIENCE) or self.place.farewell:
            raise BadInput(self.place.farewell or "the host does not answer")
        return self.place

    def _listen(self) -> None:
        decoder = msgspec.msgpack.Decoder(wire.Told)
        with suppress(OSError, msgspec.MsgspecError), self._socket.makefile("rb") as stream:
            while length := int.from_bytes(stream.read(LENGTH)):
                message = decoder.decode(stream.read(length))
                if isinstance(message, wire.Answer):
                    self._answers.put(message)
                else:
                    self.place.receive(message)
                if isinstance(message, wire.Company):
                    self._seated.set()
        self._open = False
        self.place.receive(wire.Farewell(_GONE))
        self._answers.put(wire.Answer("the host has gone"))
        self._seated.set()

    def _ask(self, request: wire.Request) -> wire.Answer:
        data = framed(request)
        if len(data) > MOST_REQUEST:
            return wire.Answer("that is too much to send at once")
        with suppress(OSError):
            if self._open:
                self._socket.sendall(data)
                return self._answers.get()
        return wire.Answer("the host has gone")
