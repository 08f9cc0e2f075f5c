"""Hits in the ranks, and the one place where men are taken off an army's strength."""

from msgspec.structs import replace

from ..base.ids import UnitId
from ..protocol.events import Gone, LeaderFell, Promoted
from ..protocol.sightings import Soldier
from ..rules.arms import Officer
from ..rules.formulas import level_of
from ..rules.sections import Damage
from ..world.roster import recount, set_leader, set_pools, take_men
from ..world.state import Departure, Fate, Unit
from . import morale
from .field import Field

_COUNTED = ("squad", "stragglers", "figure")  # couriers and the like are not of the strength


def hit_ranks(
    field: Field,
    unit: Unit,
    by: UnitId,
    hits: int,
    exposed: int,
    damage: Damage,
    wound: int,
    wound_spent: int,
) -> int:
    """Most hits cost a breath; a few wound. Returns how many men died."""
    rules, dead = field.rules, 0
    share = rules.formations[unit.formation].leader_share if unit.formation else 0
    for nth in range(hits):
        rest, on_leader = divmod(field.below(1 << 60, unit, "hit", by + nth), 100)
        rest, wounding = divmod(rest, 100)
        rest, saving = divmod(rest, 100)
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
            lose_man(field, unit, index, "killed")
            if not field.present(unit):
                break
            if unit.role == "squad":
                morale.lose(field, unit, rules.morale.death, "men killed")
    return dead


def lose_man(field: Field, unit: Unit, index: int, fate: Fate) -> None:
    if len(unit.men) == 1:
        if unit.leader or unit.role == "squad":
            field.events.append(Gone(field.round, unit.who, fate))
        strike_off(field, unit, fate)
        return
    leader = unit.leader if index == 0 else None
    if unit.role == "stragglers":
        field.stragglers_at[unit.cell] -= 1
    _count(field, unit, *take_men(field.rules, unit, index, 1), fate)
    if leader:
        _succeed(field, unit, leader)


def strike_off(field: Field, unit: Unit, fate: Fate) -> None:
    """The whole unit is gone."""
    _count(field, unit, list(unit.men), unit.experience, fate)
    field.remove(unit)


def _count(field: Field, unit: Unit, gone: list[Soldier], experience: int, fate: Fate) -> None:
    host, fleeing = field.world.hosts[unit.side], unit.cause in ("routed", "deserted")
    if unit.role in (*_COUNTED, "commander"):
        host.departed.append(Departure(unit.id, unit.role, fate, fleeing, gone, experience))
    if unit.role not in _COUNTED:
        return
    tally, men = host.tally, len(gone)
    tally.experience_lost += experience
    if fate == "killed":
        tally.dead += men
        tally.dead_fleeing += men if fleeing else 0
    elif fate == "captured":
        tally.captured += men
    else:
        tally.left += men


def _succeed(field: Field, unit: Unit, fallen: Officer) -> None:
    """The most experienced named man takes over, or else the next in line. The pool is his."""
    rules = field.rules
    named = [(man.officer.experience, -i) for i, man in enumerate(unit.men) if man.officer]
    if named:
        unit.men.insert(0, unit.men.pop(-max(named)[1]))
    else:
        troop, name = rules.troops[unit.troop], f"No. {unit.men[0].number}"
        set_leader(
            unit,
            Officer(name, troop.strength, troop.agility, troop.intelligence, rules.leaders.temper),
        )
    recount(rules, unit)
    successor = unit.leader.name if unit.leader else None
    field.events.append(LeaderFell(field.round, unit.who, fallen.name, successor))
    if unit.role == "squad":
        morale.lose(field, unit, rules.morale.leader_fell, "its leader's fall")


def credit_leader(field: Field, unit: Unit) -> None:
    """Personal experience for breaking a squad or winning a duel."""
    if old := unit.leader:
        new = replace(old, experience=old.experience + field.rules.leaders.rout_experience)
        set_leader(unit, new)
        if (level := level_of(field.rules, new)) > level_of(field.rules, old):
            field.events.append(Promoted(field.round, unit.who, level))
