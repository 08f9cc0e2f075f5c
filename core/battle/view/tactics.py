"""A tactic: a simple way of playing a side, given as data, and the bot that keeps to it."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec

from ...base.grid import parse_cell
from ...base.ids import UnitId
from ...base.messages import Message, message
from ...base.records import replace
from ...rules.checks import all_named, named
from ...rules.entries import CellName, ScenarioEntry
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Name
from ..formulas.battle_map import BattleMap
from ..formulas.hand import target_barred
from ..formulas.units import intelligence_of, most_waypoints
from ..mind.ai.simple_bots import with_one_card
from ..protocol.cards import Card
from ..protocol.orders import Command, Follow, Go, Hold, Instruction, Order, Play, lasts
from ..protocol.sightings import Sighting
from ..scenario.army_list import for_sale
from .bots import bots_for
from .decisions import commander_of, own_cards, touched_by
from .view import View

FORMAT = 1
_STANDING = "formation", "gait", "on_sight", "on_charge", "on_lull"


class Tactic(ScenarioEntry, frozen=True, kw_only=True):
    format: Literal[1] = 1
    kind: Literal["tactic"] = "tactic"
    base: Name = "ai"  # the built-in bot that commands whoever does not take the route
    route: Annotated[tuple[CellName, ...], msgspec.Meta(max_length=30)] = ()
    troop: Name | None = None  # only these take it
    army: Annotated[tuple[Name, ...], msgspec.Meta(max_length=30)] = ()  # troops, taken in turn
    formation: Name | None = None
    gait: Name | None = None
    on_sight: Name | None = None
    on_charge: Name | None = None
    on_lull: Name | None = None
    card: Name | None = None  # that the commander, or each figure, lays whenever he can


def bot_name_of(tactic: Tactic) -> str:
    bare = tactic == Tactic(base=tactic.base)
    return tactic.base if bare else msgspec.json.encode(tactic).decode()


def tactic_faults(rules: Rules, tactic: Tactic) -> Iterator[Fault]:
    yield from named(("base",), "bot", tactic.base, bots_for(rules))
    yield from named(("troop",), "troop", tactic.troop, rules.troops)
    yield from all_named(("army",), "troop_for_a_squad", tactic.army, for_sale(rules))
    yield from named(("formation",), "formation", tactic.formation, rules.formations)
    for key in ("gait", "on_sight", "on_charge"):
        yield from named((key,), "card", getattr(tactic, key), rules.cards_for["free"])
    yield from named(("on_lull",), "card", tactic.on_lull, rules.cards_for["lull"])
    yield from named(("card",), "card", tactic.card, rules.cards)


def route_faults(tactic: Tactic, ground: BattleMap) -> list[Message]:
    cells = {name: parse_cell(name) for name in tactic.route}
    strays = [name for name, cell in cells.items() if not (cell and ground.holds(cell))]
    return [message("tactics.off_the_map", cell=name) for name in strays]


class TacticBot:
    """Its `army` is no business of the bot's, which commands whatever it is given."""

    def __init__(self, rules: Rules, tactic: Tactic) -> None:
        self._tactic, self._base = tactic, bots_for(rules)[tactic.base]()
        self._route = tuple(filter(None, map(parse_cell, tactic.route)))
        self._met: set[UnitId] = set()

    def orders(self, view: View) -> list[Instruction]:
        fighters = [unit for unit in view.army() if unit.role in ("squad", "figure")]
        newcomers = [unit for unit in fighters if unit.id not in self._met]
        self._met.update(unit.id for unit in newcomers)
        sent = {unit.id for unit in fighters if self._takes_the_route(unit)}
        given = [each for each in self._base.orders(view) if not sent & _addressees(each)]
        if self._tactic.on_lull:
            given = with_one_card(view.rules, view.staff, given, self._tactic.on_lull)
        ordered = {id for each in given for id in _addressees(each)}
        given += self._first_orders(view, [unit for unit in newcomers if unit.id not in ordered])
        laid = [each for each in self._cards(view, fighters) if not view.why_not(each)]
        busy = {id for each in laid for id in each.to}
        given = [each for each in given if not (_is_a_card(each) and busy & _addressees(each))]
        return [self._dressed(view, each) for each in given + laid if not view.why_not(each)]

    def _takes_the_route(self, unit: Sighting) -> bool:
        return bool(self._route) and self._tactic.troop in (None, unit.troop)

    def _first_orders(self, view: View, units: list[Sighting]) -> Iterator[Command]:
        """The route; or else, to one who only stands, an order that can carry the choices."""
        has_choices = any(getattr(self._tactic, key) for key in _STANDING)
        for unit in units:
            standing = view.staff.standing_order(unit.id)
            if self._takes_the_route(unit):
                most = max(1, most_waypoints(view.rules, intelligence_of(view.rules, unit)))
                yield Command((unit.id,), Order(Go(self._route[-most:])))
            elif has_choices and isinstance(standing.task, Hold) and not standing.wait:
                yield Command((unit.id,), standing)
        me = commander_of(view)
        if me and units and self._route and not (self._tactic.troop or view.round):
            yield Command((me.id,), Order(Follow(units[-1].id)))

    def _cards(self, view: View, fighters: list[Sighting]) -> Iterator[Command]:
        if (name := self._tactic.card) is None:
            return
        if (me := commander_of(view)) and name in own_cards(view):
            target = touched_by(view, me, name)[0]
            yield Command((me.id,), Order(Play(Card(name, target=target.id))))
        enemies = [each for each in view.enemies() if each.round == view.round]
        for unit in (each for each in fighters if each.role == "figure"):
            for enemy in enemies:
                if not target_barred(view.rules, name, unit, enemy, view.map):
                    yield Command((unit.id,), Order(Play(Card(name, target=enemy.id))))
                    break

    def _dressed(self, view: View, given: Instruction) -> Instruction:
        """With each of the standing choices that this unit can follow."""
        for key in _STANDING:
            choice = getattr(self._tactic, key)
            if choice and isinstance(given, Command) and lasts(given.order):
                dressed = Command(given.to, replace(given.order, **{key: choice}))
                given = given if view.why_not(dressed) else dressed
        return given


def _addressees(given: Instruction) -> set[UnitId]:
    return set(given.to) if isinstance(given, Command) else set()


def _is_a_card(given: Instruction) -> bool:
    return isinstance(given, Command) and isinstance(given.order.task, Play)
