"""Moves men into and out of units, keeping the sums and the experience pool true."""

from ...base.ids import opaque
from ...rules.profile import Profile, most_breath, most_life
from ...rules.ruleset import Rules
from ...rules.schema import Cause
from ...rules.troops import Kit, OfficerRule
from ..formulas.condition import acting_profile
from ..protocol.sightings import Soldier
from .state import Unit


def profile_of(rules: Rules, unit: Unit) -> Profile:
    if unit.figure:
        return unit.figure.profile
    return acting_profile(rules, unit.role, unit.troop, unit.leader)


def enlist(
    rules: Rules, number: int, profile: Profile, kit: Kit, named: OfficerRule | None
) -> Soldier:
    life, breath = most_life(rules.profiles, profile), most_breath(rules.profiles, profile)
    return Soldier(number, life, breath, kit, named)


def recount(rules: Rules, unit: Unit) -> None:
    """Call after any change to who is in a unit."""
    men = unit.men
    unit.leader = men[0].officer if men else None
    unit.full_breath = len(men) * most_breath(rules.profiles, profile_of(rules, unit))
    breath, champion, alike = 0, 0, True
    for man in men:
        breath += man.breath
        alike = alike and man.kit is men[0].kit
        if man.officer is not None:
            champion = max(champion, man.officer.strength)
    unit.breath, unit.champion = breath, champion
    if men and unit.role != "prop":
        kits = [men[0].kit] if alike else [man.kit for man in men]
        unit.kit = kits[0] if kits.count(kits[0]) == len(kits) else max(kits, key=kits.count)
        weapons = [kit.weapon for kit in kits]
        arms = tuple([(name, weapons.count(name)) for name in sorted(set(weapons))])
        unit.arms = arms if len(arms) > 1 else ()


def set_pools(unit: Unit, index: int, life: int, breath: int) -> None:
    man = unit.men[index]
    unit.breath += breath - man.breath
    unit.men[index] = Soldier(man.number, life, breath, man.kit, man.officer)


def set_leader(unit: Unit, officer: OfficerRule) -> None:
    man = unit.men[0]
    unit.men[0] = Soldier(man.number, man.life, man.breath, man.kit, officer)
    unit.leader = officer


def spend_breath(unit: Unit, points: int) -> None:
    """The freshest men pay first."""
    men = unit.men
    while points > 0 and unit.breath > 0:
        most = 0
        for man in men:
            if man.breath > most:
                most = man.breath
        for index, man in enumerate(men):
            if man.breath == most:
                set_pools(unit, index, man.life, most - 1)
                points -= 1
                if not points:
                    return


def bring_the_fresh_forward(unit: Unit) -> None:
    """Behind the leader, by falling breath. There are only a few levels of it."""
    head = 1 if unit.leader else 0
    levels: list[list[Soldier]] = []
    most = -1
    for man in unit.men[head:]:
        while most < man.breath:
            levels.append([])
            most += 1
        levels[man.breath].append(man)
    del unit.men[head:]
    while levels:
        unit.men += levels.pop()


def restore_breath(unit: Unit, points: int, first: int = 0) -> None:
    """The most tired of the men from `first` on recover first."""
    men = unit.men
    while points > 0 and first < len(men):
        full = least = -(-unit.full_breath * (100 - unit.worn) // (100 * len(men)))
        for index in range(first, len(men)):
            if men[index].breath < least:
                least = men[index].breath
        if least == full:
            return
        for index in range(first, len(men)):
            if men[index].breath == least:
                set_pools(unit, index, men[index].life, least + 1)
                points -= 1
                if not points:
                    return


def take_men(rules: Rules, unit: Unit, start: int, count: int) -> tuple[list[Soldier], int]:
    """Men leave with their share of the pool; the remainder stays with the rest."""
    taken = unit.men[start : start + count]
    share = unit.experience * len(taken) // len(unit.men)
    del unit.men[start : start + count]
    unit.experience -= share
    recount(rules, unit)
    return taken, share


def split_off(rules: Rules, unit: Unit, count: int, cause: Cause, round: int) -> Unit:
    """The rearmost men become a band of stragglers that remembers where it belongs."""
    men, share = take_men(rules, unit, len(unit.men) - count, count)
    unit.offspring += 1
    band = Unit(opaque(unit.id, unit.offspring), unit.side, "stragglers", unit.troop, unit.cell,
                unit.facing, men)  # fmt: skip
    band.experience, band.cause, band.parent = share, cause, unit.id
    band.morale = unit.morale if cause in ("lagging", "detached") else 0
    band.broke = unit.broke or (round, unit.cell)
    recount(rules, band)
    return band


def absorb(rules: Rules, unit: Unit, band: Unit) -> None:
    unit.men += band.men
    unit.experience += band.experience
    band.men, band.experience = [], 0
    recount(rules, unit)
