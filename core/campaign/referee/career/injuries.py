"""What becomes of a man who is struck down."""

from ....characters.health import life_of, wound
from ...protocol.careers import Career
from ...protocol.episode_checks import score_bonus
from .. import officers
from ..context import DayContext
from . import annals

_AVERAGE = 5  # Endurance


def strike_down(ctx: DayContext, career: Career) -> bool:
    """He is left for dead. By his margin he lives, is maimed, or dies; True if he lives."""
    values, him = ctx.rules.careers, officers.character(ctx, career.person)
    hardiness = score_bonus(ctx.rules, him.attributes.endurance, _AVERAGE)
    modifiers = ("survival", values.survival), ("tier_endurance", hardiness)
    roll = ctx.roll(career.person, "survival", modifiers)
    if roll.margin <= -values.death:
        annals.end(ctx, career, "killed")
        return False
    lay_up(ctx, career)
    if roll.success:
        annals.record(ctx, career, "struck_down")
    else:
        maim(ctx, career)
    return True


def lay_up(ctx: DayContext, career: Career) -> None:
    him = officers.character(ctx, career.person)
    wound(ctx.rules, him, life_of(ctx.rules, him))


def maim(ctx: DayContext, career: Career) -> None:
    him = officers.character(ctx, career.person)
    name = ("might", "agility", "physical")[ctx.dice.below(3, ctx.day, career.person, "maimed")]
    score = max(1, him.attributes.score(name) - ctx.rules.careers.maiming)
    him.attributes = him.attributes._replace(**{name: score})
    annals.record(ctx, career, "maimed", name)
    annals.trigger(career, "maimed")
