"""Checks a campaign against the rules and its map, finding every fault at once."""

import re
from collections.abc import Iterator
from itertools import islice

from ...base.errors import unknown
from ...base.grid import Cell
from ...base.messages import message
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable
from ...maps.patch import degrees
from ...rules.checks import all_named, named
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key
from ..protocol.chores import MOST_SQUADS
from .schema import (
    MOST_SIDES,
    ArmyOrderEntry,
    CampaignArmyEntry,
    CampaignScenario,
    HoldingEntry,
    locate,
)

_SEATS = ("umpire", "watch", "draw")
MOST_FAULTS = 100  # after which no more are sought, since each guess at a slip takes time


def campaign_faults(rules: Rules, land: CampaignMap, scenario: CampaignScenario) -> list[Fault]:
    return list(islice(_CampaignChecks(rules, land, scenario).everything(), MOST_FAULTS))


class _CampaignChecks:
    def __init__(self, rules: Rules, land: CampaignMap, scenario: CampaignScenario) -> None:
        self.rules, self.land, self.scenario = rules, land, scenario
        self.held: set[Cell] = set()
        self.owner: dict[Cell, str] = {}

    def everything(self) -> Iterator[Fault]:
        scenario, land = self.scenario, self.land
        if not 1 <= len(scenario.sides) <= MOST_SIDES:
            yield ("sides",), message("scenario_checks.sides", most=MOST_SIDES)
        yield from named(("on_time",), "side", scenario.on_time, scenario.sides)
        for side, entry in scenario.sides.items():
            if not re.fullmatch("[a-z]{1,16}", side) or side in _SEATS:
                yield ("sides", side), message("scenario_checks.side_key")
            for n, hold in enumerate(entry.holds):
                yield from self.hold(("sides", side, "holds", n), side, hold)
            for n, army in enumerate(entry.armies):
                yield from self.army(("sides", side, "armies", n), side, army)
            first = entry.armies[0]
            if entry.life and (entry.holds or entry.armies[1:] or first.squads or first.officers):
                yield ("sides", side), message("careers.bad_life")
            if entry.life and len(scenario.lords) < 2:
                yield ("sides", side), message("careers.no_lords")
            if entry.aim:
                yield from self.spot(("sides", side, "aim"), entry.aim)
        for n, hold in enumerate(scenario.neutral):
            yield from self.hold(("neutral", n), "", hold)
        if province := scenario.province:
            if not len(scenario.sides) <= province.towns <= len(land.regions):
                fields = {"least": len(scenario.sides), "most": len(land.regions)}
                yield ("province", "towns"), message("statecraft.province_size", **fields)
        if scenario.towns == "all":
            self.held.update(land.places[region.seat].cell for region in land.regions)
        for n, goal in enumerate(scenario.goals):
            yield from named(("goals", n, "side"), "side", goal.side, scenario.sides)
            if not (goal.hold or goal.share or goal.men):
                yield ("goals", n), message("scenario_checks.empty_goal")
            if goal.hold and scenario.province:
                yield ("goals", n, "hold"), message("statecraft.province_goal")
            for spot in goal.hold:
                yield from self.spot(("goals", n, "hold"), spot)
                if (cell := locate(land, spot)) and cell not in self.held:
                    yield ("goals", n, "hold"), message("scenario_checks.not_held", spot=spot)

    def spot(self, key: Key, spot: str) -> Iterator[Fault]:
        cell = locate(self.land, spot)
        if cell is None and degrees(spot):
            yield key, message("scenario_checks.off_the_map", spot=spot)
        elif cell is None and re.search(r"\d\s*[,，;°]", spot):
            yield key, message("scenario_checks.no_position", spot=spot)
        elif cell is None:
            notable = [place.name for place in self.land.places if place.kind != "village"]
            yield key, unknown("place", spot, notable)
        elif not passable(self.rules.marching, self.land, cell):
            ground = message(f"scenario_checks.ground_{self.land.terrain(cell)}")
            yield key, message("scenario_checks.impassable", spot=spot, ground=ground)

    def claim(self, key: Key, side: str, spot: str) -> Iterator[Fault]:
        yield from self.spot(key, spot)
        if (cell := locate(self.land, spot)) and self.owner.setdefault(cell, side) != side:
            yield key, message("scenario_checks.occupied", side=self.owner[cell], spot=spot)

    def hold(self, key: Key, side: str, hold: HoldingEntry) -> Iterator[Fault]:
        yield from self.claim((*key, "at"), side, hold.at)
        buildings = self.rules.statecraft.buildings
        yield from all_named((*key, "built"), "building", hold.built or (), buildings)
        if cell := locate(self.land, hold.at):
            if cell in self.held:
                yield (*key, "at"), message("scenario_checks.two_holds", spot=hold.at)
            self.held.add(cell)

    def army(self, key: Key, side: str, army: CampaignArmyEntry) -> Iterator[Fault]:
        rules = self.rules
        if army.at and self.scenario.sides[side].life:
            yield from self.spot((*key, "at"), army.at)
        elif army.at:
            yield from self.claim((*key, "at"), side, army.at)
        elif self.scenario.province is None:
            yield key, message("statecraft.army_nowhere")
        yield from all_named((*key, "baggage"), "carrier", army.baggage, rules.campaign.carriers)
        for n, officer in enumerate((army.commander, *army.officers), -1):
            his = (*key, "commander") if n < 0 else (*key, "officers", n)
            yield from named((*his, "temper"), "temper", officer.temper, rules.tempers)
            yield from named((*his, "nature"), "nature", officer.nature, rules.lives.natures)
            if officer.level > (top := len(rules.leaders.levels)):
                yield (*his, "level"), message("scenario_checks.level", top=top)
        formed = [name for name, troop in rules.troops.items() if troop.formations]
        for n, squads in enumerate(army.squads):
            yield from named((*key, "squads", n, "troop"), "troop", squads.troop, formed)
            if (squads.men or 0) > rules.stacking.squad:
                yield (
                    (*key, "squads", n, "men"),
                    message("scenario_checks.squad_size", most=rules.stacking.squad),
                )
        if sum(each.squads for each in army.squads) > MOST_SQUADS:
            yield (*key, "squads"), message("scenario_checks.army_size", most=MOST_SQUADS)
        if not army.squads and (army.baggage or army.grain):
            yield key, message("scenario_checks.baggage_without_troops")
        for n, order in enumerate(army.orders):
            yield from self.order((*key, "orders", n), order)

    def order(self, key: Key, order: ArmyOrderEntry) -> Iterator[Fault]:
        if not order.to and order.do not in ("camp", "entrust"):
            yield key, message("scenario_checks.needs_place", task=order.do)
        for spot in order.to:
            yield from self.spot((*key, "to"), spot)
        if order.wait_near:
            yield from self.spot((*key, "wait_near"), order.wait_near)
        if order.wait_day and order.wait_enemy is not None:
            yield key, message("scenario_checks.two_waits")
        if order.wait_near and order.wait_enemy is None:
            yield key, message("scenario_checks.wait_near")
