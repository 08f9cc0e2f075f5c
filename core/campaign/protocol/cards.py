"""What a commander lays face down each morning."""

from typing import Literal, NamedTuple

from ...base.grid import Cell
from ..formulas.territory import SupplyLine
from .orders import Chore, Haste, Join

CardName = Literal["march", "attack", "rest", "dig", "drill", "forage", "besiege"]


class DayCard(NamedTuple):
    name: CardName
    path: tuple[Cell, ...] = ()
    haste: Haste = 0
    at: Cell | None = None  # what it attacks or besieges
    quarry: int = 0  # the army whose trail it follows, if that has marched first


class MorningPlan(NamedTuple):
    chores: list[Chore | Join]
    card: DayCard
    unasked: bool = False  # the chores are a trusted commander's own idea


class Requisition(NamedTuple):
    """Laid in the evening, from wherever the day has left the army."""

    store: int
    line: SupplyLine
