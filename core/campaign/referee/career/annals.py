"""What is written down of a life, and how it ends."""

from ....rules.careers import MASTER, Fate, Trigger
from ...protocol.careers import Annal, AnnalKind, Career
from ..context import DayContext

_MOST_ANNALS = 400


def record(ctx: DayContext, career: Career, kind: AnnalKind, key: str = "") -> None:
    career.annals.append(Annal(ctx.day, kind, career.names, career.rank, key))
    career.news = ctx.day
    if len(career.annals) > _MOST_ANNALS:
        del career.annals[_MOST_ANNALS // 2]  # the beginning and the end matter most


def trigger(career: Career, what: Trigger) -> None:
    if what not in career.due:
        career.due.append(what)


def set_rank(ctx: DayContext, career: Career, rank: int) -> None:
    if rank != career.rank:
        career.rank, career.since = rank, ctx.day
    if rank > career.highest:
        career.highest = rank
        record(ctx, career, "rank")


def end(ctx: DayContext, career: Career, fate: Fate) -> None:
    if career.fate is None:
        if fate == "master":
            career.rank = career.highest = MASTER
        career.fate, career.ended = fate, ctx.day
        career.occasion, career.fight, career.due = None, None, []
        record(ctx, career, "end", fate)
