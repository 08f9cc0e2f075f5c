"""Plans as tables, for the model: where each squad goes, what sets it off, and whom it fights."""

from typing import NamedTuple

import numpy as np

from .....base.grid import Cell, offset
from .....base.ids import UnitId
from ....formulas.long_day import minutes_of, wear
from ....protocol.plans import BattlePlan, Job, Part
from ....protocol.sightings import Sighting
from ..situation import Situation
from .board import CELL, Array

_LEGS = 6
_NEVER, _ANY = 1 << 14, 200
_AT_HAND = 3  # cells within which even one who has other business must fight
_HOUR = 60


class Conduct(NamedTuple):
    """Of those who have one job, until the line goes forward."""

    attacks: bool  # anyone, once its time has come
    on_contact: bool  # which it does when the foot have met
    reach: int  # cells within which it goes for a free enemy
    help: int  # and for one who is held


class Script(NamedTuple):
    """One army's part in a trial."""

    plan: BattlePlan
    cells: dict[UnitId, Cell] | None = None  # where squads start, if not where they stand
    delays: dict[UnitId, int] | None = None  # turns before they have their orders
    targets: dict[UnitId, UnitId] | None = None


def _conduct(s: Situation, plan: BattlePlan, job: Job) -> Conduct:
    doctrine = s.doctrine
    if job == "line":
        reach = doctrine.engage if plan.eager else _AT_HAND
        return Conduct(True, plan.eager, reach, doctrine.engage)
    if job == "shot":
        return Conduct(True, plan.eager, _ANY * (plan.kind == "harass"), 0)
    if job == "reserve":
        return Conduct(False, False, doctrine.counter, _ANY)
    if job == "horse":
        return Conduct(False, False, doctrine.alarm, _ANY)
    if job == "wing" or job == "hidden":
        return Conduct(True, True, doctrine.counter * (job == "wing"), 0)
    return Conduct(False, job == "raider", _AT_HAND * (job != "bait"), _AT_HAND)


def _wear(s: Situation, unit: Sighting, cell: Cell) -> int:
    """Hundredths of morale a turn, in the middle of what is left of the day."""
    briefing = s.staff.briefing
    now = s.minutes_under_arms(unit.side)
    turns = max(1, briefing.turns - s.turn)
    end = now + minutes_of(s.rules, turns * briefing.turn_rounds)
    if end <= s.rules.day.fresh_for:
        return 0
    return (
        sum(wear(s.rules, s.map, unit, cell, s.camps(unit.side), s.staff.weather, now, end))
        // turns
    )


def _middle(cell: Cell) -> list[int]:
    return [cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2]


def _row(s: Situation, script: Script, unit: Sighting, enemies: list[UnitId]) -> list[int]:
    plan = script.plan
    part = plan.parts.get(unit.id) or Part("line", (0, 0), abreast=True)
    job, post, aside = part.job, part.post, (0, 0)
    if part.abreast:
        aside = offset((0, 0), plan.facing, part.post[0], part.post[1])
        post = s.map.clamp((plan.place[0] + aside[0], plan.place[1] + aside[1]))
    way = part.way
    if plan.shift and job == "line" and not way and s.clearance(unit.cell) > s.doctrine.engage:
        way = (s.map.clamp(offset(post, plan.facing, -s.doctrine.engage)),)
    legs = [*way, post, *(part.onward if job != "hidden" else ())][-_LEGS:]
    conduct, cue = _conduct(s, plan, job), _NEVER
    if plan.marches is not None and job in ("line", "shot"):
        cue = max(0, plan.marches - s.turn)
    target = (script.targets or {}).get(unit.id)
    prey = target or (plan.prey if job in ("line", "wing") else 0)
    return [
        *_middle((script.cells or {}).get(unit.id, unit.cell)),
        (script.delays or {}).get(unit.id, 0),
        len(way), len(legs) - 1, cue, conduct.attacks, conduct.on_contact,
        conduct.reach * CELL, conduct.help * CELL,
        enemies.index(prey) if prey in enemies else -1,
        CELL * (_ANY if target else s.doctrine.counter),
        job in ("hidden", "raider") and s.rules.tiles[s.map.tile(post)].conceals > 0,
        CELL * s.doctrine.counter if job in ("hidden", "bait") else -1,
        job == "line", part.abreast and job != "line", aside[0] * CELL, aside[1] * CELL,
        _wear(s, unit, unit.cell if part.abreast else post),
        *[tenths for leg in legs + legs[-1:] * (_LEGS - len(legs)) for tenths in _middle(leg)],
    ]  # fmt: skip


class Scripts:
    """Each of his own scripts against each of the enemy's. Trials go by his own first."""

    def __init__(
        self,
        s: Situation,
        armies: tuple[list[Sighting], list[Sighting]],
        ours: list[Script],
        theirs: list[Script],
    ) -> None:
        size, sides = max(len(armies[0]), len(armies[1])), []
        for side, scripts in enumerate((ours, theirs)):
            enemies = [unit.id for unit in armies[1 - side]]
            rows = [[_row(s, each, unit, enemies) for unit in armies[side]] for each in scripts]
            table = np.array(rows, np.int16).transpose(2, 1, 0)
            table = np.pad(table, ((0, 0), (0, size - len(armies[side])), (0, 0)))
            sides.append(np.tile(table, len(ours)) if side else np.repeat(table, len(theirs), 2))
        fields = np.stack(sides, axis=1)
        self.x: Array = fields[0]
        self.y: Array = fields[1]
        self.ready: Array = fields[2]
        self.post_leg: Array = fields[3]
        self.last_leg: Array = fields[4]
        self.cue: Array = fields[5]  # the turn in which its time comes, if nothing brings it sooner
        self.attacks: Array = fields[6] > 0
        self.on_contact: Array = fields[7] > 0
        self.reach: Array = fields[8]
        self.help: Array = fields[9]
        self.prey: Array = fields[10]
        self.preference: Array = fields[11]  # the extra way that its prey is worth
        self.hides: Array = fields[12] > 0
        self.spring: Array = fields[13]  # an enemy this near brings its time
        self.in_line: Array = fields[14] > 0
        self.abreast: Array = fields[15] > 0
        self.aside_x: Array = fields[16]
        self.aside_y: Array = fields[17]
        self.wear: Array = fields[18].astype(np.int32)
        self.legs_x: Array = np.ascontiguousarray(fields[19::2])
        self.legs_y: Array = np.ascontiguousarray(fields[20::2])
        self.waits_for_enemy = bool((self.spring > 0).any())
        self.keep_abreast = bool(self.abreast.any())
