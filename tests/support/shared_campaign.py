"""A small campaign on a made-up road, as a file, and a table to share it at."""

from pathlib import Path

import tomli_w
from msgspec.structs import replace
from support import shared_battle
from support.campaign_cases import ROW, country

from tigertally.core.battle.view import codec as field
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.campaign.view.bots import IdleLord
from tigertally.core.campaign.view.codec import unpack_view
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.maps.map_file import pack_map
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.multiplayer import opening

LAND = country(width=140, towns=(2, 70, 137))
SAVE = Path("war.tally")


def spot(x):
    return "{},{}".format(*LAND.latlon((x, ROW)))


def army(name, x, men=12, **more):
    return {
        "at": spot(x),
        "commander": {"name": name, "character": "wang-ping", "temper": "steady"},
        "squads": [{"troop": "spears", "men": men}],
        "baggage": {"porters": 10},
    } | more


def road(days=12):
    """Each side has a lord at home and an officer on the road, all out of each other's sight."""

    def side(name, town, lord, officer, at):
        return {
            "name": name, "coin": 1000, "briefing": f"The secret of {name}.",
            "holds": [{"at": f"Town {town}"}], "armies": [army(lord, town), army(officer, at)],
        }  # fmt: skip

    return {
        "kind": "campaign", "title": "The Road", "briefing": "Two towns.", "map": "road.land",
        "days": days, "on_time": "blue",
        "sides": {
            "red": side("Han", 2, "Liu", "Peng", 50), "blue": side("Chu", 137, "Xiang", "Ji", 100),
        },
    }  # fmt: skip


def face_to_face():
    """The lords stand two cells apart."""
    plain = road()
    plain["sides"]["red"]["armies"][0] = army("Liu", 30, 30)
    plain["sides"]["blue"]["armies"][0] = army("Xiang", 32, 8)
    return plain


def written(plain=None, name="road.toml"):
    Path("road.land").write_bytes(pack_map(LAND))
    Path(name).write_text(tomli_w.dumps(plain or road()), "utf-8")
    return name


def solo(plain=None, blue="idle"):
    lobby = LocalLobby(load_rules())
    match = lobby.begin_campaign(written(plain), "mortal", "red", 7)
    match = match.begin(match.rules, match.loaded, replace(match.setup, bots={"blue": blue}))
    SAVE.unlink(missing_ok=True)
    return lobby.save_campaign(match, SAVE)


def named(match, name):
    return next(each for each in match.game.world.armies.values() if each.name == name)


class Person(shared_battle.Person):
    @property
    def view(self):
        return unpack_view(self.sight.view).view

    @property
    def extras(self):
        return unpack_view(self.sight.view).extras

    @property
    def field(self):
        return field.unpack_view(self.extras.field).view

    def army(self, name):
        return next(each.force for each in self.view.armies() if each.force.name == name)

    def order(self, name, bid):
        return Command(self.army(name).id, Order(bid))


class Room(shared_battle.Room):
    def __init__(self, plain=None, **wishes):
        self.path, self.time, self.faults = SAVE, 0.0, []
        wishes = opening.GameRequest(written(plain), load_rules(), **{"seed": 7} | wishes)
        self.path.unlink(missing_ok=True)  # an earlier room's, which may still be open
        self._lay(*opening.begin(wishes, self.path))

    def sit(self, *seats):
        people = [Person(self.table, seat) for seat in seats]
        return people if len(people) > 1 else people[0]

    def keep_still(self, side):
        """Whenever the computer plays it."""
        self.game._bots[side] = IdleLord()

    @property
    def day(self):
        return self.match.game.world.day
