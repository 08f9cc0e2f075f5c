"""A table in the test's own process, with a clock that the test winds."""

from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace
from support.stage import Stage, paddock

from tigertally.core.battle.protocol.orders import Command, Go, Order
from tigertally.core.battle.view.codec import unpack_view
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.table import Table
from tigertally.core.seat import wire
from tigertally.core.seat.codec import pack
from tigertally.core.seat.connection import TableConnection
from tigertally.tui.menu.seat_pages import page_for


class Person(TableConnection):
    """He keeps every byte that he is sent."""

    def __init__(self, table, seat):
        super().__init__(self._carry)
        self.table, self.heard = table, []
        self.guest = table.sit(seat, self.receive)

    def _carry(self, request):
        answer = self.table.hear(self.guest, request)
        self.heard.append(msgspec.msgpack.encode(answer))
        return answer

    def receive(self, message):
        self.heard.append(msgspec.msgpack.encode(message))
        super().receive(message)

    def leave(self):
        self.table.leave(self.guest)

    @property
    def view(self):
        return unpack_view(self.sight.view).view

    @property
    def states(self):
        return {each.seat: each.state for each in self.company.players}

    def id_of(self, name):
        return next(each.id for each in self.view.briefing.army.values() if each.name == name)

    def go(self, name, cell):
        return Command((self.id_of(name),), Order(Go((cell,))))

    def draft(self, *orders):
        self.ask(wire.Draft(self.sight.now, pack(orders)))

    def commit(self, *orders, span="turn"):
        self.ask(wire.Commit(self.sight.now, pack(orders) if orders else b"", span))

    def do(self, deed):
        return self.ask(wire.Act(pack(deed)))

    def screen(self, **options):
        return Stage(page_for(self), **options)


def scenario_file(folder, plain):
    path = Path(folder) / "field.toml"
    path.write_text(tomli_w.dumps(plain), "utf-8")
    return str(path)


class Room:
    def __init__(self, folder, plain=None, rules=None, clock=0, stand_in=0, **wishes):
        self.path, self.time, self.faults = Path(folder) / "game.tally", 0.0, []
        name = scenario_file(folder, plain or paddock())
        wishes = opening.GameRequest(name, rules or load_rules(), **{"seed": 7} | wishes)
        self.path.unlink(missing_ok=True)  # an earlier room's, which may still be open
        game, seating = opening.begin(wishes, self.path)
        self._lay(game, replace(seating, clock=clock, stand_in=stand_in))

    def _lay(self, game, seating):
        self.game, self.match = game, game.match
        self.table = Table(game, seating, self.faults.append, lambda: self.time)

    def reopen(self):
        self.game.save.close()
        self._lay(*opening.reopen(self.path))

    def sit(self, *seats):
        people = [Person(self.table, seat) for seat in seats]
        return people if len(people) > 1 else people[0]

    def wait(self, seconds):
        self.time += seconds
        self.table.tick()

    @property
    def turn(self):
        return self.match.game.turn

    def ledger(self, side):
        return [entry.order for entry in self.match.view(side).staff.ledger]


def divided():
    """Red's Peng stands 32 cells from his chief, behind a wood, with a squad of his own."""
    plain = paddock()
    plain["map"] = {"ground": "\n".join(["." * 14 + "TTT" + "." * 22 + "TTT" + "." * 38] * 14)}
    plain["red"]["officers"] = [{"name": "Peng", "at": "AG2"}]
    plain["red"]["squads"].append(
        {"name": "Gao", "troop": "spears", "men": 30, "at": "AG4", "under": "Peng"}
    )
    plain["blue"]["commander"]["at"] = "CA14"
    for squad, at in zip(plain["blue"]["squads"], ("BY3", "BY11"), strict=True):
        squad["at"] = at
    return plain
