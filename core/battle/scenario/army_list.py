"""An army that is bought with points, and its spelling in the name of a quick battle.

`spears.3,bows.great-bow.veteran` is three squads of spears, and one of veterans with great bows.
"""

from typing import NamedTuple

from ...base.errors import BadInput, unknown
from ...base.messages import Message, message
from ...base.records import replace
from ...rules.checks import kit_faults, standard_kit
from ...rules.ruleset import Rules
from ...rules.troops import Kit

TRAINING = "novice", "trained", "veteran"
_USUAL = 1


class Purchase(NamedTuple):
    troop: str
    kit: Kit
    men: int
    training: int = _USUAL


def for_sale(rules: Rules) -> list[str]:
    return [name for name, troop in rules.troops.items() if troop.formations]


def usual(rules: Rules, name: str) -> Purchase:
    troop, (foot, shooters, horse) = rules.troops[name], rules.army_list.men
    men = horse if troop.mounted else shooters if troop.missile else foot
    return Purchase(name, standard_kit(troop), min(men, rules.stacking.squad))


def points_of(rules: Rules, squad: Purchase) -> int:
    """With its leader."""
    kit, prices = squad.kit, rules.army_list
    each = rules.troops[squad.troop].points + rules.weapons[kit.weapon].points
    each += rules.armour[kit.armour].points
    each += rules.missiles[kit.missile].points if kit.missile else 0
    return squad.men * each * prices.training[squad.training] // 100 + prices.leader


def total_points(rules: Rules, army: list[Purchase]) -> int:
    return sum(points_of(rules, squad) for squad in army)


def budget_for(rules: Rules, size: int) -> int:
    return size * rules.army_list.budget


def most_squads(rules: Rules, size: int) -> int:
    return size * rules.army_list.most_squads // 100


def kit_fault(rules: Rules, squad: Purchase) -> Message | None:
    troop = rules.troops[squad.troop]
    faults = kit_faults(rules, (), squad.kit, troop.strength, troop.profile.kingdom)
    return faults[0][1] if faults else None


def list_fault(rules: Rules, army: list[Purchase], size: int) -> Message | None:
    """Why it cannot take the field in a battle of so many squads a side."""
    points, budget, most = (
        total_points(rules, army),
        budget_for(rules, size),
        most_squads(rules, size),
    )
    if not 0 < len(army) <= most:
        return message("scenario_checks.army_squads", most=most)
    if points > budget:
        return message("scenario_checks.army_points", points=points, budget=budget)
    return next(filter(None, (kit_fault(rules, squad) for squad in army)), None)


def fitted(rules: Rules, army: list[Purchase], budget: int) -> list[Purchase]:
    """The dearest lose men until it is within the budget, and what is left over buys training."""
    army = list(army)
    while total_points(rules, army) > budget and any(squad.men > 1 for squad in army):
        nth = max(range(len(army)), key=lambda n: (army[n].men > 1, points_of(rules, army[n])))
        army[nth] = army[nth]._replace(men=army[nth].men - 1)
    for nth, squad in enumerate(army):
        better = [*army[:nth], squad._replace(training=len(TRAINING) - 1), *army[nth + 1 :]]
        if total_points(rules, better) <= budget:
            army[nth] = better[nth]
    return army


def spell(rules: Rules, army: list[Purchase]) -> str:
    entries = []
    for squad in dict.fromkeys(army):
        plain, kit, count = usual(rules, squad.troop).kit, squad.kit, army.count(squad)
        words = [squad.troop, str(count) if count > 1 else None]
        words += [
            getattr(kit, p)
            for p in ("weapon", "armour", "missile")
            if getattr(kit, p) != getattr(plain, p)
        ]
        words.append(TRAINING[squad.training] if squad.training != _USUAL else None)
        entries.append(".".join(filter(None, words)))
    return ",".join(entries)


def parse(rules: Rules, text: str, size: int) -> list[Purchase]:
    army: list[Purchase] = []
    for entry in filter(None, text.lower().replace(" ", "").split(",")):
        troop, *words = entry.split(".")
        if troop not in for_sale(rules):
            raise BadInput(unknown("troop_for_a_squad", troop, for_sale(rules)))
        squad, count = usual(rules, troop), 1
        for word in words:
            if word.isdecimal() and len(word) < 4:
                count = int(word)
            else:
                squad = _with(rules, squad, word)
        army += [squad] * count
    if fault := list_fault(rules, army, size):
        raise BadInput(fault)
    return army


def _with(rules: Rules, squad: Purchase, word: str) -> Purchase:
    if word in TRAINING:
        return squad._replace(training=TRAINING.index(word))
    tables = {
        "weapon": list(rules.weapons),
        "armour": list(rules.armour),
        "missile": list(rules.missiles),
    }
    for part, names in tables.items():
        if word in names:
            return squad._replace(kit=replace(squad.kit, **{part: word}))
    known = [*TRAINING, *(name for names in tables.values() for name in names)]
    raise BadInput(unknown("kit_or_training", word, known))
