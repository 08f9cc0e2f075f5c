"""How a side falls, and how a campaign ends."""

from collections import Counter

from ..protocol.campaign.dispatches import Goal
from ..protocol.campaign.events import SideFell, Who
from ..protocol.campaign.sightings import Ending, Verdict
from ..rules.campaign.forces import NEUTRAL
from ..world.campaign.state import Realm
from . import officers
from .theatre import Theatre


def find_heirs(theatre: Theatre) -> None:
    """When a lord's army is no more, the commander of the greatest that is left succeeds him."""
    realm = theatre.realm
    for side, power in realm.powers.items():
        if not power.fallen and power.chief not in realm.armies:
            armies = [army for army in realm.armies.values() if army.side == side]
            if armies:
                power.chief = max(armies, key=lambda army: (army.men, army.id)).id
            else:
                fall(theatre, side)


def standing(realm: Realm) -> list[str]:
    return [side for side, power in realm.powers.items() if not power.fallen]


def fall(theatre: Theatre, side: str) -> None:
    """Its men go home, and its towns obey nobody."""
    realm = theatre.realm
    realm.powers[side].fallen = True
    theatre.events.append(SideFell(theatre.day, Who(0, side, "", (0, 0))))
    if len(standing(realm)) <= 1:
        return  # the last picture is left as it stood
    for army in [army for army in realm.armies.values() if army.side == side]:
        officers.disperse(theatre, army)
    for hold in realm.holds.values():
        if hold.side == side:
            if hold.governor:
                officers.strike_off(theatre, hold.governor)
            hold.side, hold.governor = NEUTRAL, 0


def judge(theatre: Theatre) -> None:
    realm = theatre.realm
    men: Counter[str] = Counter()
    for army in realm.armies.values():
        men[army.side] += army.men
    towns = Counter(hold.side for hold in realm.holds.values() if hold.kind == "town")
    for side, power in realm.powers.items():
        spent = realm.breaks and men[side] * 100 <= power.tally.men * realm.breaks
        homeless = power.landed and not towns[side] and men[side] < theatre.rules.stacking.squad
        if not power.fallen and (spent or homeless):
            fall(theatre, side)
    left = standing(realm)
    winners = [
        side
        for side in left
        if any(_met(realm, goal, side, towns, men[side]) for goal in realm.goals)
    ]
    if len(left) < min(2, len(realm.powers)):
        realm.verdict = Verdict(left[0] if left else None, _manner(realm))
    elif winners:
        realm.verdict = Verdict(winners[0] if len(winners) == 1 else None, "objective")
    elif realm.day >= realm.days:
        most = [side for side in left if towns[side] == max(towns[each] for each in left)]
        by_towns = any(goal.share for goal in realm.goals) and len(most) == 1
        realm.verdict = Verdict(most[0] if by_towns else realm.on_time, "time")


def _met(realm: Realm, goal: Goal, side: str, towns: Counter[str], men: int) -> bool:
    if goal.side not in (None, side) or any(realm.holds[id].side != side for id in goal.holds):
        return False
    return towns[side] * 100 >= goal.share * towns.total() and men >= goal.men


def _manner(realm: Realm) -> Ending:
    beaten = [power.tally for power in realm.powers.values() if power.fallen]
    taken = sum(tally.captured for tally in beaten) * 2
    return "surrender" if taken > sum(t.men + t.recruited for t in beaten) else "broken"


def concede(theatre: Theatre, side: str) -> None:
    fall(theatre, side)
    if len(left := standing(theatre.realm)) <= 1:
        theatre.realm.verdict = Verdict(left[0] if left else None, "surrender")
