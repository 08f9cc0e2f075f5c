"""One round of a battle, phase by phase."""

from ...base.ids import UnitId
from ..protocol.cards import Card
from ..protocol.sightings import Sighting
from . import (
    bouts,
    breaking,
    contact,
    figures,
    hazards,
    melee,
    resolution,
    rolling,
    rout,
    strain,
    verdict,
)
from .context import RoundContext


def play(ctx: RoundContext, cards: dict[UnitId, Card], before: dict[UnitId, Sighting]) -> None:
    """Action and Resolution. `before` is every unit as it stood when the cards were laid."""
    rolling.lay(ctx, cards, before)
    resolution.resolve(ctx)
    contact.review(ctx)
    bouts.end_broken_lulls(ctx)
    melee.exchange_blows(ctx)
    contact.part(ctx)
    strain.wear_down(ctx)
    breaking.demoralise_encircled(ctx)
    breaking.test_nerves(ctx)
    bouts.keep_time(ctx)
    rout.cut_down_fugitives(ctx)
    rout.rejoin(ctx)
    hazards.catch_lone_men(ctx)
    hazards.find_the_hidden(ctx)
    verdict.judge(ctx)


def prepare(ctx: RoundContext) -> None:
    """Moves the clock on, then Preparation, which treats each unit alone.

    It closes a round instead of opening the next, so that commanders give their orders on the
    very state that the cards will be rolled against.
    """
    ctx.world.round = ctx.round = ctx.round + 1
    verdict.update_light(ctx)
    # Once for the modifiers that depend on being outnumbered, and again after the dead are removed.
    figures.count_foes(ctx)
    for unit in list(ctx.world.units.values()):
        unit.moving = not unit.foes and unit.id in ctx.moved
        if unit.wait:
            unit.wait -= 1
        if unit.disorder:
            unit.disorder -= 1
        if unit.inspired:
            unit.inspired_for -= 1
            unit.inspired = unit.inspired if unit.inspired_for else 0
        if unit.figure:
            figures.prepare(ctx, unit)
        elif unit.role == "stragglers":
            rout.scatter(ctx, unit)
    figures.count_foes(ctx)
