"""From an engagement on the map to a battle with those very men, and back."""

from collections import Counter

from ...base.ids import ENEMY, Side, opaque
from ...base.messages import message
from ...base.records import replace
from ...battle.game.setup import muster
from ...battle.game.state import BattleState
from ...battle.protocol.dispatches import Plan, SideDifficulty
from ...battle.protocol.sightings import Soldier
from ...battle.scenario import battlefield as fields
from ...battle.scenario.schema import (
    ArmyEntry,
    BattleScenario,
    CommanderEntry,
    ScoutEntry,
    SquadEntry,
    place,
    with_messages,
)
from ...battle.scenario.zones import zones_of
from ...battle.world.roster import recount, spend_breath
from ...battle.world.state import BattleWorld, Departure, Unit
from ...characters.growth import rank_of
from ...characters.service import cast_as
from ...rules.careers import CAPTAIN
from ...rules.entries import PersonEntry
from ...rules.profile import most_life
from ..formulas import logistics
from ..formulas.sergeants import seed_of, sergeant_of
from ..protocol.chores import most_following
from ..referee import officers
from ..referee.aftermath import BattleResult, SquadReturn
from .battle_lineup import BattleLineup


def scenario_of(lineup: BattleLineup, names: dict[str, str]) -> BattleScenario:
    ctx, cell, defender = lineup.ctx, lineup.fight.cell, ENEMY[lineup.attacker]
    forces = {}
    for side, array in lineup.arrays.items():
        army = array.returns[0].army
        origin = army.cell if army.cell != cell else army.came_from
        x, y = cell if side == defender else origin
        metres = ctx.land.metres.item(y, x)
        forces[side] = fields.FieldForce(fields.approach(cell, origin), len(array.returns), metres)
    field = fields.battlefield(
        lineup.rules, ctx.land, cell, forces["red"], forces["blue"], defender, lineup.cover
    )
    townsmen = message("campaign.name_townsmen").english
    armies = {
        side: _army(lineup, side, field.sides[side], names.get(lineup.sides[side], townsmen))
        for side in lineup.arrays
    }
    if lineup.cover == "open":
        zones = zones_of(field)
        armies = {side: replace(army, zone=zones.get(side)) for side, army in armies.items()}
    scenario = BattleScenario(
        title="", map=field.map,
        turns=ctx.values.battle.turns, on_time=defender, objectives=field.objectives,
        red=armies["red"], blue=armies["blue"],
    )  # fmt: skip
    briefing = message("generated.campaign_briefing", day=ctx.day, features=field.features)
    return with_messages(scenario, field.title, briefing)


def _army(lineup: BattleLineup, side: Side, station: fields.Deployment, name: str) -> ArmyEntry:
    rules, returns = lineup.rules, lineup.arrays[side].returns
    (leaders, names), commands = lineup.names(side), lineup.commands(side)
    scout, *seats = station.staff[::-1]
    staff = [CommanderEntry(name=own, at=seats.pop().at) for own in leaders]
    for nth, id in enumerate(lineup.commanders(side)):
        if id:
            cast = cast_as(rules, officers.character(lineup.ctx, id), staff[nth])
            staff[nth] = replace(cast, name=leaders[nth])
    under = {army.id: own for army, own in zip(commands[1:], leaders[1:], strict=False)}
    posts = fields.deploy(station, [rules.troops[each.squad.troop] for each in returns])
    follows = _followers(lineup, returns, names)
    wings = _wings(lineup, side, posts, leaders[len(commands) :])
    shock = lineup.shock(side)
    squads = []
    for own, sent, post in zip(names, returns, posts, strict=True):
        entry = SquadEntry(
            name=own, troop=sent.squad.troop, men=sent.sent, at=post.at, facing=post.facing,
            morale=max(1, sent.squad.morale - shock),
            under=wings.get(own) or under.get(sent.army.id),
            follows=None if own in wings or follows.get(own) in wings else follows.get(own),
        )  # fmt: skip
        if people := [officers.character(lineup.ctx, id) for id in lineup.people(sent.squad)]:
            ranked = tuple(cast_as(rules, him, PersonEntry(name=him.name)) for him in people[1:])
            entry = replace(cast_as(rules, people[0], entry), name=own, named=ranked, follows=None)
        squads.append(entry)
    attacks = side == lineup.attacker
    men = {each: sum(sent.sent for sent in a.returns) for each, a in lineup.arrays.items()}
    # Numbers count for little in the open unless they are brought forward.
    superior = men[side] * 100 >= men[ENEMY[side]] * lineup.ctx.values.doctrine.outmatched
    plan: Plan = "attack" if attacks or (superior and lineup.cover == "open") else "defend"
    return ArmyEntry(
        name=name, home=station.home, plan=plan,
        knows_ground=lineup.knows_ground(side), commander=staff[0],
        officers=tuple(staff[1:]), squads=tuple(squads), props=station.props,
        scouts=(ScoutEntry(name=message("campaign.name_scout").english, at=scout.at),),
    )  # fmt: skip


def _wings(
    lineup: BattleLineup, side: Side, posts: list[fields.Position], captains: list[str]
) -> dict[str, str]:
    """Whom each squad of a wing is under. A captain has those at one end of his army's line."""
    names, returns, found = lineup.names(side)[1], lineup.arrays[side].returns, dict[str, str]()
    cells = [place(post.at) for post in posts]
    across = len({x for x, _ in cells}) < len({y for _, y in cells})
    line = sorted(range(len(names)), key=lambda nth: cells[nth][::-1] if across else cells[nth])
    for career, captain in zip(lineup.captains(side), captains, strict=False):
        free = [n for n in line if returns[n].army.id == career.army and names[n] not in found]
        found |= {names[n]: captain for n in free[:-1][: lineup.rules.careers.rank(CAPTAIN).squads]}
    return found


def _followers(
    lineup: BattleLineup, returns: list[SquadReturn], names: list[str]
) -> dict[str, str]:
    """One whose leader is not on the field, or has too many, goes by itself."""
    rules, count, found = lineup.rules, Counter[int](), dict[str, str]()
    present = {sent.squad.id: (own, sent.squad) for own, sent in zip(names, returns, strict=True)}
    for own, squad in present.values():
        name, leader = present.get(squad.follows, ("", None))
        if leader and not leader.follows:
            count[leader.id] += 1
            found |= {own: name} if count[leader.id] <= most_following(rules, leader) else {}
    return found


def open_battle(
    lineup: BattleLineup, names: dict[str, str], means: dict[Side, SideDifficulty]
) -> BattleState:
    rules = lineup.rules
    units = {
        opaque(lineup.seed, side, name): sent
        for side, array in lineup.arrays.items()
        for name, sent in zip(lineup.names(side)[1], array.returns, strict=True)
    }

    def as_they_are(unit: Unit) -> None:
        sent = units[unit.id]
        own = [(number, man) for number, man in lineup.men[unit.side].items() if man.squad is sent]
        for nth, (number, man) in enumerate(own):
            fresh, officer = unit.men[nth], unit.men[nth].officer
            if officer and not man.person:
                officer = sergeant_of(rules, sent.squad)
            life = max(1, fresh.life - man.file.hurt)
            unit.men[nth] = Soldier(number, life, fresh.breath, man.file.kit, officer)
        unit.experience = sent.brought
        unit.successor = seed_of(sent.squad) + (not lineup.people(sent.squad))
        recount(rules, unit)
        spend_breath(unit, unit.breath * (100 - logistics.breath(rules, sent.army)) // 100)

    state = muster(rules, scenario_of(lineup, names), lineup.seed, means, as_they_are)
    for staff in state.staffs.values():
        attacks = staff.briefing.side == lineup.attacker
        aim = message("campaign.battle_attack" if attacks else "campaign.battle_defend")
        text = message("base.paragraphs", first=staff.briefing.text, rest=aim)
        staff.briefing = replace(staff.briefing, text=text)
    return state


def result_of(lineup: BattleLineup, world: BattleWorld | None) -> BattleResult:
    """With no world there was nobody fit to fight, and the ground goes to whoever has men."""
    attack, defence = lineup.arrays[lineup.attacker], lineup.arrays[ENEMY[lineup.attacker]]
    if world is None or world.verdict is None:
        empty = [each._replace(returns=[]) for each in (attack, defence)]
        return BattleResult(
            lineup.fight, lineup.cover, bool(attack.returns), "withdrawn", 0, *empty
        )
    for side, own in world.sides.items():
        for unit in world.units.values():
            if unit.side == side and unit.role in ("squad", "stragglers"):
                fleeing = unit.cause in ("routed", "deserted")
                left = Departure(unit.id, unit.role, "left", fleeing, unit.men, unit.experience)
                _account(lineup, side, left, unit.morale)
            elif unit.side == side and unit.role == "commander":
                _note_commander(
                    lineup, side, Departure(unit.id, unit.role, "left", False, unit.men, 0)
                )
        for gone in own.departed:
            if gone.role == "commander":
                _note_commander(lineup, side, gone)
            else:
                _account(lineup, side, gone, lineup.rules.morale.steady)
    turns = -(-world.round // world.turn_rounds)
    carried = world.verdict.winner == lineup.attacker
    return BattleResult(
        lineup.fight, lineup.cover, carried, world.verdict.ending, turns, attack, defence
    )


def _note_commander(lineup: BattleLineup, side: Side, gone: Departure) -> None:
    for name, id in zip(lineup.names(side)[0], lineup.commanders(side), strict=False):
        if not id or opaque(lineup.seed, side, name) != gone.unit:
            continue
        if gone.fate in ("killed", "captured"):
            lineup.arrays[side].lost[id] = gone.fate
        else:
            rules, profile = lineup.rules, officers.character(lineup.ctx, id).profile
            full = most_life(rules.profiles, profile) + rules.leaders.life
            lineup.arrays[side].wounds[id] = max(0, full - gone.men[0].life)


def _account(lineup: BattleLineup, side: Side, gone: Departure, morale: int) -> None:
    array, rules = lineup.arrays[side], lineup.rules
    for soldier in gone.men:
        sent, file, person = lineup.men[side][soldier.number]
        if gone.fate in ("killed", "captured"):
            sent.dead += gone.fate == "killed"
            sent.dead_fleeing += gone.fate == "killed" and gone.fleeing
            sent.captured += gone.fate == "captured"
            array.lost.update({person: gone.fate} if person else {})
            sent.sergeants_lost += soldier.officer is not None and not person
            continue
        own = soldier.officer.profile if soldier.officer else None
        full = most_life(rules.profiles, own or rules.troops[sent.squad.troop].profile)
        hurt = max(0, full + rules.leaders.life * bool(person) - soldier.life)
        back = sent.fugitives if gone.fleeing else sent.standing
        back.append(file if person else replace(file, hurt=hurt))
        if person:
            array.wounds[person] = max(0, hurt - file.hurt)
        if soldier.officer and not person:
            sent.sergeants_deeds = soldier.officer.experience
        elif soldier.officer and person == sent.squad.leader:
            had = [0, *rules.leaders.levels][rank_of(rules, officers.character(lineup.ctx, person))]
            sent.deeds = soldier.officer.experience - had
    if gone.men and gone.fate == "left":
        sent = lineup.men[side][gone.men[0].number].squad
        sent.fled_with += gone.experience * gone.fleeing
        sent.experience += gone.experience * (not gone.fleeing)
        sent.morale = morale if gone.role == "squad" else sent.morale
