"""One round of a battle, phase by phase."""

from collections.abc import Mapping

from ..base.ids import UnitId
from ..protocol.cards import Card
from ..protocol.sightings import Sighting
from . import action, figures, hazards, melee, morale, resolution, rout, verdict
from .field import Field


def play(field: Field, cards: Mapping[UnitId, Card], before: Mapping[UnitId, Sighting]) -> None:
    """Action and Resolution. `before` is every unit as it stood when the cards were laid."""
    action.lay(field, cards, before)
    resolution.resolve(field)
    melee.exchange_blows(field)
    morale.close_the_ring(field)
    morale.test_nerves(field)
    rout.cut_down_fugitives(field)
    rout.rejoin(field)
    hazards.catch_lone_men(field)
    hazards.find_the_hidden(field)
    verdict.judge(field)


def prepare(field: Field) -> None:
    """Moves the clock on, then Preparation, which treats each unit alone.

    It closes a round instead of opening the next, so that commanders give their orders on the
    very state that the cards will be rolled against.
    """
    field.world.round = field.round = field.round + 1
    verdict.watch_the_sky(field)
    # Once for the modifiers that depend on being outnumbered, and again after the burials.
    figures.count_foes(field)
    for unit in list(field.world.units.values()):
        unit.moving = unit.id in field.moved and not unit.foes
        if unit.wait:
            unit.wait -= 1
        if unit.disorder:
            unit.disorder -= 1
        if unit.figure:
            figures.prepare(field, unit)
        elif unit.role == "stragglers":
            rout.scatter(field, unit)
    figures.count_foes(field)
