"""A table whose seats take turns at one screen."""

from msgspec.structs import replace

from ..seat import wire
from ..seat.connection import TableConnection
from .shared_game import Seating, SharedGame
from .table import Table


def connection_to(table: Table, seat: str, shared_screen: bool = False) -> TableConnection:
    """A connection in the table's own process."""
    connection = TableConnection(lambda request: table.hear(client, request), shared_screen)
    client = table.sit(seat, connection.receive)
    return connection


class HotSeat:
    def __init__(self, game: SharedGame, seating: Seating) -> None:
        self.title = game.save.setup().title
        self._table = Table(game, replace(seating, clock=0, stand_in=0), one_screen=True)
        self._connections = {
            seat: connection_to(self._table, seat, True) for seat in self._table.players
        }

    def players(self) -> list[wire.Presence]:
        return [self._table.presence(seat) for seat in self._table.players]

    def sit(self, seat: str) -> TableConnection:
        return self._connections.get(seat) or connection_to(self._table, seat, True)
