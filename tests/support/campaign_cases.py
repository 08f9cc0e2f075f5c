"""The campaign's casebook: a small made-up country, a few armies, and dice that can be forced."""

import msgspec
import numpy as np

from tigertally.core.base.dice import Dice
from tigertally.core.campaign.game.game import CampaignGame
from tigertally.core.campaign.game.setup import against_the_computer, hold_id, muster
from tigertally.core.campaign.protocol.decrees import Answer
from tigertally.core.campaign.protocol.orders import Command, Order
from tigertally.core.campaign.scenario.checks import campaign_faults
from tigertally.core.campaign.scenario.schema import CampaignScenario, LoadedCampaign
from tigertally.core.campaign.world.state import stock
from tigertally.core.files.characters import load_character
from tigertally.core.files.rules.loading import load_rules, shipped_rules
from tigertally.core.maps.campaign_map import ROAD, STREAM, CampaignMap, Place, Region
from tigertally.core.maps.projection import Projection
from tigertally.core.match.campaign.match import view_of
from tigertally.core.rules.grounds import GROUNDS

RULES = shipped_rules()
ROW = 7  # of the road


def rules_with(*settings):
    return load_rules(None, settings)


def country(width=80, height=15, road=ROAD, ground="plain", stream=True, towns=(), paint=None):
    """A level road runs east along row 7, with a stream beside it.

    `towns` are columns on the road, each the seat of 10,000 households. `paint` may change the
    layers, which it is given by name.
    """
    shape = height, width
    layers = {
        "metres": np.zeros(shape, np.int16),
        "ground": np.full(shape, GROUNDS.index(ground), np.uint8),
        "water": np.zeros(shape, np.uint8),
        "road": np.zeros(shape, np.uint8),
        "region": np.full(shape, -1, np.int16),
    }
    layers["road"][ROW] = road
    layers["water"][ROW] = STREAM * stream
    places = [Place(f"Town {x}", "", "town", (x, ROW), 1000, n) for n, x in enumerate(towns)]
    for x in range(width) if towns else ():
        layers["region"][:, x] = min(range(len(towns)), key=lambda n: abs(towns[n] - x))
    if paint:
        paint(**layers)
    regions = [Region(place.name, n, 10_000, 0, ()) for n, place in enumerate(places)]
    frame = Projection(35.0, 110.0, width / 2, height / 2, width, height)
    return CampaignMap("Test", "", frame, **layers, places=places, regions=regions)


def army(at, squads=4, troop="spears", each=None, **more):
    """`at` is a cell, or a column on the road. Its commander is of middling wit, and steady."""
    listed = [{"troop": troop, "squads": squads, **(each or {})}] if squads else []
    return {
        "at": at,
        "squads": listed,
        "commander": {"character": "wang-ping", "temper": "steady"},
    } | more


def cell(at):
    return (at, ROW) if isinstance(at, int) else at


class Level(Dice):
    """Every test rolls a luck of 4 against a bad luck of 3, unless its purpose is given a pair."""

    def __init__(self, seed=1, **forced):
        super().__init__(seed)
        self.forced = forced

    def pair(self, round, actor, purpose, nth=0):
        pair = self.forced.get(purpose, (4, 3))
        return pair.get(actor, (4, 3)) if isinstance(pair, dict) else pair


class CampaignCase:
    """`red` and `blue` are lists of armies, and the first of each has the lord."""

    def __init__(
        self, land, red, blue=(), holds=None, rules=RULES, level="god", dice=None, coin=10_000,
        people=("red", "blue"), seed=1, green=(), neutral_at=(), **scenario,
    ):  # fmt: skip
        self.rules, self.land, self.happened = rules, land, []

        def placed(entry):
            return entry | {"at": "{},{}".format(*land.latlon(cell(entry["at"])))}

        sides = {
            side: {
                "name": side.title(),
                "coin": coin,
                "armies": [placed(each) for each in armies],
                "holds": [placed(each) for each in (holds or {}).get(side, ())],
            }
            for side, armies in (("red", red), ("blue", blue), ("green", green))
            if armies
        }
        plain = {"kind": "campaign", "title": "Test", "map": "test", "days": 5000, "sides": sides}
        plain["neutral"] = [placed({"at": at}) for at in neutral_at]
        campaign = msgspec.convert(plain | scenario, CampaignScenario)
        assert not campaign_faults(rules, land, campaign)
        armies = [each for side in campaign.sides.values() for each in side.armies]
        names = {o.character for a in armies for o in (a.commander, *a.officers) if o.character}
        self.loaded = LoadedCampaign(
            campaign, land, {name: load_character(rules, name) for name in names}
        )
        means = against_the_computer(rules, sides, dict.fromkeys(sides, level))
        state = muster(rules, self.loaded, seed, means, people)
        self.game = CampaignGame.start(rules, land, state, dice or Level(seed))
        self.world = self.game.world
        self.red = [each for each in self.world.armies.values() if each.side == "red"]
        self.blue = [each for each in self.world.armies.values() if each.side == "blue"]

    def hold(self, at):
        return self.world.holds[hold_id(cell(at))]

    def view(self, side="red"):
        return view_of(self.game, side)

    def order(self, force, *bids, wait=None):
        """From its lord. Any task after the first is queued."""
        commands = [Command(force.id, Order(bid, wait), bool(n)) for n, bid in enumerate(bids)]
        self.game.give({self.game.state.lords[force.side]: commands})
        return self

    def decree(self, side, *decrees):
        self.game.give({self.game.state.lords[side]: list(decrees)})
        return self

    def petitions(self, side):
        return self.view(side).staff.open_petitions()

    def answer(self, side, choice):
        """The latest matter that has been put to him."""
        return self.decree(side, Answer(self.petitions(side)[-1].id, choice))

    def days(self, count=1):
        """Plays them, and returns their events. Nothing may appear or vanish unaccounted for."""
        happened = []
        for _ in range(count):
            if self.world.verdict is None:
                happened += self.game.play_day()
                ledger = self.world.ledger
                books = ledger.grain, ledger.men, ledger.coin
                assert stock(self.world) == tuple(sum(book.values()) for book in books)
        self.happened += happened
        return happened

    def events(self, kind, force=None):
        return [e for e in self.happened if type(e) is kind and (not force or e.who.id == force.id)]
