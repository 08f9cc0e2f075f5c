"""Brings episodes before a man, and settles his choices."""

from msgspec.structs import replace

from ....rules.careers import Trigger
from ....rules.rolls import Roll
from ...protocol import episode_checks as checks
from ...protocol.careers import Annal, Career, Occasion, Result
from ...protocol.orders import Choose
from ..context import DayContext
from . import annals, outcomes, posts
from .circumstances import standing_of


def drawn(ctx: DayContext, career: Career, trigger: Trigger) -> str | None:
    """By lot and weight, among those that he lacks nothing for."""
    s, urn = standing_of(ctx, career), list[str]()
    for name, episode in sorted(ctx.rules.careers.episodes.items()):
        if episode.on == trigger and checks.suits(s, episode) and not checks.episode_lacks(s, name):
            urn += [name] * episode.weight
    return urn[ctx.dice.below(len(urn), ctx.day, career.person, "episode")] if urn else None


def bring(ctx: DayContext, career: Career) -> None:
    """Each evening, and at most one at a time."""
    values = ctx.rules.careers
    if career.occasion and ctx.day >= career.occasion.until:
        _lapse(ctx, career, career.occasion.episode)
    while career.due and not (career.occasion or career.fate):
        _open(ctx, career, drawn(ctx, career, career.due.pop(0)))
    quiet = ctx.day - max(career.chosen, career.news)
    if not (career.occasion or career.fate) and quiet >= values.gap // 2:
        if ctx.dice.below(values.gap, ctx.day, career.person, "chance") < 2:
            _open(ctx, career, drawn(ctx, career, "chance"))


def _open(ctx: DayContext, career: Career, name: str | None) -> None:
    if name and not career.fate:
        career.occasion = Occasion(name, ctx.day + ctx.rules.careers.patience)
        career.played[name], career.news = ctx.day, ctx.day


def _lapse(ctx: DayContext, career: Career, name: str) -> None:
    career.occasion = None
    if lapse := ctx.rules.careers.episodes[name].lapse:
        _attempt(ctx, career, Choose(name, lapse))


def choose(ctx: DayContext, career: Career, choice: Choose) -> None:
    career.occasion, career.choices, career.chosen = None, career.choices + 1, ctx.day
    career.played[choice.episode] = ctx.day
    if ctx.rules.careers.episodes[choice.episode].duty:
        career.dutiful = ctx.day
    _attempt(ctx, career, choice)


def _attempt(ctx: DayContext, career: Career, choose: Choose) -> None:
    choice = ctx.rules.careers.episodes[choose.episode].choices[choose.choice]
    if choice.fight:
        career.fight = choose
    elif choice.test:
        modifiers = checks.test_modifiers(standing_of(ctx, career), choice)
        roll = ctx.roll(career.person, "choice", modifiers)
        settle(ctx, career, choose, roll.success, roll)
    else:
        enlists = choice.success.does == "enlist" and choose.side
        unwanted = enlists and posts.army_for_him(ctx, career, choose.side) is None
        settle(ctx, career, choose, not unwanted)


def settle(
    ctx: DayContext, career: Career, choose: Choose, success: bool, roll: Roll | None = None
) -> None:
    choice = ctx.rules.careers.episodes[choose.episode].choices[choose.choice]
    outcome, before = choice.success if success else choice.failure, career.names
    place, rank = len(career.annals), career.rank
    outcomes.carry_out(ctx, career, outcome, choose)
    # It is told of the lord whom he had, and of the friend or foe whom it made.
    names = replace(before, friend=career.names.friend, foe=career.names.foe)
    if town := ctx.world.holds.get(choose.town):
        names = replace(names, place=town.name)
    names = replace(names, rival=choose.side or names.rival)
    if outcome.annal:
        key = f"{choose.episode}.{choose.choice}.{'success' if success else 'failure'}"
        career.annals.insert(place, Annal(ctx.day, "episode", names, rank, key))
    career.result = Result(ctx.day, choose.episode, choose.choice, success, names, roll)
    career.news = ctx.day
    _open(ctx, career, outcome.then)


def begin(ctx: DayContext, career: Career) -> None:
    annals.record(ctx, career, "born")
    _open(ctx, career, drawn(ctx, career, "birth"))
