"""The man who leads a squad that has no officer. He is made from a seed, so saves stay small."""

from ...base.records import replace
from ...battle.formulas.new_leaders import new_leader
from ...rules.ruleset import Rules
from ...rules.troops import OfficerRule
from .forces import Squad

_MOST_DEEDS = 10_000


def seed_of(squad: Squad) -> int:
    """His successor's is one more."""
    return squad.sergeant or squad.id


def sergeant_of(rules: Rules, squad: Squad) -> OfficerRule:
    him = new_leader(
        rules, seed_of(squad), rules.troops[squad.troop], min(squad.deeds, _MOST_DEEDS)
    )
    families = [name.partition(" ")[0] for name in rules.lives.names.families]
    if squad.sergeant or squad.name not in families:
        return him
    # A squad is named for the family of its first sergeant.
    return replace(him, name=f"{squad.name} {him.name.rpartition(' ')[2]}")


def change_pools(one: Squad, other: Squad) -> None:
    """A pool of experience is its leader's, so it goes with him from one squad to another."""
    one.experience, other.experience = other.experience, one.experience
