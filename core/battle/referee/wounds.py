"""Hits in the ranks, and the one place where men are taken off an army's strength."""

from typing import assert_never

from ...base.ids import UnitId
from ...base.records import replace
from ...rules.battle import DamageRules
from ...rules.troops import OfficerRule
from ..formulas.new_leaders import new_leader, taught
from ..formulas.units import level_of
from ..protocol.events import Fate, Gone, LeaderFell, Promoted
from ..protocol.sightings import Soldier
from ..world.roster import recount, set_leader, set_pools, take_men
from ..world.state import Departure, Unit
from . import morale
from .context import RoundContext

_COUNTED = ("squad", "stragglers", "figure")  # couriers and the like are not of the strength


def hit_ranks(
    ctx: RoundContext,
    unit: Unit,
    by: UnitId,
    hits: int,
    exposed: int,
    damage: DamageRules,
    wound: int,
    wound_spent: int,
) -> int:
    """Most hits cost a breath; a few wound. Returns how many men died."""
    rules, dead = ctx.rules, 0
    share = rules.formations[unit.formation].leader_share if unit.formation else 0
    for nth in range(hits):
        # Four dice in one throw: three percentiles, and the rest for which man is struck.
        dice = ctx.below(1 << 60, unit, "hit", by + nth)
        on_leader, wounding, saving = dice % 100, dice // 100 % 100, dice // 10_000 % 100
        rest = dice // 1_000_000
        head, men = int(unit.leader is not None), min(exposed, len(unit.men))
        index = 0 if (head and on_leader < share) or men <= head else head + rest % (men - head)
        man = unit.men[index]
        wounded = wounding < (wound if man.breath else wound_spent)
        if not wounded or saving < rules.armour[man.kit.armour].saves:
            set_pools(unit, index, man.life, max(0, man.breath - 1))
        elif man.life > damage.life:
            set_pools(unit, index, man.life - damage.life, max(0, man.breath - damage.breath))
        else:
            dead += 1
            lose_man(ctx, unit, index, "killed")
            if not ctx.present(unit):
                break
            if unit.role == "squad":
                morale.suffer(ctx, unit, 100 * rules.morale.death, "men_killed", by + nth)
    return dead


def lose_man(ctx: RoundContext, unit: Unit, index: int, fate: Fate) -> None:
    if len(unit.men) == 1:
        if unit.leader or unit.role == "squad":
            ctx.events.append(Gone(ctx.round, unit.who, fate))
        remove_unit(ctx, unit, fate)
        return
    leader = unit.leader if index == 0 else None
    if unit.role == "stragglers":
        ctx.stragglers_at[unit.cell] -= 1
    _count(ctx, unit, *take_men(ctx.rules, unit, index, 1), fate)
    if leader:
        _succeed(ctx, unit, leader)


def remove_unit(ctx: RoundContext, unit: Unit, fate: Fate) -> None:
    """The whole unit is gone."""
    _count(ctx, unit, list(unit.men), unit.experience, fate)
    ctx.remove(unit)


def _count(ctx: RoundContext, unit: Unit, gone: list[Soldier], experience: int, fate: Fate) -> None:
    army, fleeing = ctx.world.sides[unit.side], unit.cause in ("routed", "deserted")
    if unit.role in _COUNTED or unit.role == "commander":
        army.departed.append(Departure(unit.id, unit.role, fate, fleeing, gone, experience))
    if unit.role not in _COUNTED:
        return
    tally, men = army.tally, len(gone)
    tally.experience_lost += experience
    if fate == "killed":
        tally.dead += men
        tally.dead_fleeing += men if fleeing else 0
    elif fate == "captured":
        tally.captured += men
    elif fate in ("left", "defected"):
        tally.left += men
    else:
        assert_never(fate)


def _succeed(ctx: RoundContext, unit: Unit, fallen: OfficerRule) -> None:
    """The most experienced named man takes over, or else the next in line. The pool is his."""
    rules = ctx.rules
    named = [(man.officer.experience, -i) for i, man in enumerate(unit.men) if man.officer]
    if named:
        unit.men.insert(0, unit.men.pop(-max(named)[1]))
    else:
        seed = unit.successor or unit.id
        set_leader(unit, new_leader(rules, seed, rules.troops[unit.troop]))
        unit.successor = seed + 1
    recount(rules, unit)
    successor = unit.leader.name if unit.leader else None
    ctx.events.append(LeaderFell(ctx.round, unit.who, fallen.name, successor))
    if unit.role == "squad":
        morale.lose(ctx, unit, rules.morale.leader_fell, "leader_fell")


def credit_leader(ctx: RoundContext, unit: Unit, points: int) -> None:
    """Personal experience. With each level, the leader of a squad learns a skill."""
    rules, old = ctx.rules, unit.leader
    if old is None:
        return
    new = replace(old, experience=old.experience + points)
    if (level := level_of(rules, new)) > level_of(rules, old):
        if unit.role == "squad":
            new = taught(rules, new, rules.troops[unit.troop], level)
        skill = new.skills[-1] if new.skills != old.skills else None
        ctx.events.append(Promoted(ctx.round, unit.who, level, skill))
    set_leader(unit, new)
