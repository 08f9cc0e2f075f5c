"""How far porters can take an army: found by marching one, under the daily rules."""

from math import isfinite
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ..base.errors import BadInput
from ..base.messages import message
from ..campaign.game.game import CampaignGame
from ..campaign.game.setup import against_the_computer, muster
from ..campaign.protocol.orders import Command, March, Order
from ..campaign.scenario.schema import (
    CampaignArmyEntry,
    CampaignScenario,
    LoadedCampaign,
    SideEntry,
    SquadsEntry,
)
from ..maps.campaign_map import HIGHWAY, NOWHERE, PLAIN, STREAM, CampaignMap
from ..maps.projection import CELL, MOST_SIDE, Projection
from ..rules.ruleset import Rules

MOST_PORTERS = 10_000  # a soldier; they go home a company at a time, which takes long to play
_SOLDIERS = 100
_MOST_DAYS = 400
_HOME, _FAR = (0, 0), (MOST_SIDE - 1, 0)
_SIDE = "red"


class PorterRange(NamedTuple):
    days_one_way: int
    days_out_if_returning: int
    soldiers: int
    porters: int
    km_one_way: int
    sent_home: list[tuple[int, int]]  # porters, by the day


def _highway() -> CampaignMap:
    """Level, beside a stream, and with nobody living on it."""
    shape = 1, MOST_SIDE
    ground, water, road = (np.full(shape, each, np.uint8) for each in (PLAIN, STREAM, HIGHWAY))
    projection = Projection(0, 0, MOST_SIDE / 2, 0.5, MOST_SIDE, 1)
    level, region = np.zeros(shape, np.int16), np.full(shape, NOWHERE, np.int16)
    return CampaignMap("road", "", projection, level, ground, water, road, region)


class _March:
    def __init__(self, rules: Rules, loaded: LoadedCampaign) -> None:
        difficulties = against_the_computer(rules, [_SIDE], {_SIDE: next(iter(rules.difficulty))})
        state = muster(rules, loaded, 1, difficulties, ())
        for person in state.world.people.values():
            person.character.free = False  # or he might go hunting
        self.game = CampaignGame.start(rules, loaded.land, state)
        [self.army] = state.world.armies.values()
        self.turn_to(_FAR)

    def turn_to(self, cell: tuple[int, int]) -> None:
        self.game.give({self.army.id: [Command(self.army.id, Order(March((cell,))))]})

    def fed_another_day(self) -> bool:
        world = self.game.world
        if world.day > _MOST_DAYS or self.army.cell == _FAR:
            km = self.army.cell[0] * CELL // 1000
            raise BadInput(message("playtest.endless_grain", days=world.day - 1, km=km))
        before = world.ledger.grain.get("eaten", 0)
        self.game.play_day()
        return world.ledger.grain.get("eaten", 0) != before

    def comes_home_fed(self, days_out: int) -> bool:
        for _ in range(days_out):
            self.fed_another_day()
        self.turn_to(_HOME)
        while self.army.cell != _HOME:
            if not self.fed_another_day():
                return False
        return True


def marching_range(rules: Rules, each: float) -> PorterRange:
    """With this many porters to each soldier, all fully laden, and no store on the way."""
    if not (isfinite(each) and 0 <= each <= MOST_PORTERS):
        raise BadInput(message("playtest.porters_out_of_range", most=MOST_PORTERS))
    values, porters = rules.campaign, round(each * _SOLDIERS)
    kind = next((name for name, carrier in values.carriers.items() if carrier.goes_home), None)
    if kind is None:
        raise BadInput(message("playtest.no_porters"))
    # The question is grain alone, so the stream waters any number.
    water = replace(values.water, flows=(_SOLDIERS + porters,) * 4)
    rules = replace(rules, campaign=replace(values, water=water))
    land, size = _highway(), min(_SOLDIERS, rules.stacking.squad)
    sizes = [min(size, _SOLDIERS - first) for first in range(0, _SOLDIERS, size)]
    army = CampaignArmyEntry(
        at="{},{}".format(*land.latlon(_HOME)),
        squads=tuple(SquadsEntry(troop=values.realm.militia_troop, men=men) for men in sizes),
        baggage={kind: porters} if porters else {},
    )
    sides = {_SIDE: SideEntry(name=_SIDE, coin=10**9, armies=(army,))}
    campaign = CampaignScenario(
        kind="campaign", title=land.title, map="-", days=36_000, sides=sides
    )
    loaded = LoadedCampaign(campaign, land, {})
    march, days, km, sent = _March(rules, loaded), 0, 0, list[tuple[int, int]]()
    while march.fed_another_day():
        days, km = days + 1, march.army.cell[0] * CELL // 1000
        if gone := march.army.away.get(kind, 0) - sum(count for _, count in sent):
            sent.append((days, gone))
    fed = (out for out in range(days, 0, -1) if _March(rules, loaded).comes_home_fed(out))
    return PorterRange(days, next(fed, 0), _SOLDIERS, porters, km, sent)
