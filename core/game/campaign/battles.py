"""From an engagement on the map to a battle with those very men, and back."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from ...atlas import battlefield as fields
from ...base.grid import Cell
from ...base.ids import ENEMY, Side, opaque
from ...campaign import officers
from ...campaign.aftermath import Array, Result, Return
from ...campaign.theatre import Theatre
from ...lives.health import laid_up
from ...lives.service import cast_as
from ...protocol.campaign.events import Cover
from ...protocol.dispatches import Means
from ...protocol.sightings import Soldier
from ...rules.campaign import logistics, ranks
from ...rules.campaign.forces import File, Force, Hold, PersonId, Squad
from ...rules.formulas import most_followers
from ...rules.profile import most_life
from ...rules.references import standard_kit
from ...rules.scenario import Army, CommanderEntry, Person, Scenario, ScoutEntry, SquadEntry
from ...world.campaign.state import Engagement
from ...world.roster import recount, spend_breath
from ...world.state import Departure, Unit, World
from ..muster import muster
from ..state import State

_UNROLLED = 100_000  # men who are only counted are numbered from here, for this battle alone
_ATTACK, _DEFEND = "Drive them from the field in time.", "Hold until they give up."


class Man(NamedTuple):
    squad: Return
    file: File
    person: PersonId  # who stands in his place, if any


class Pitch:
    """Both arrays, drawn up from the realm alone, so that a saved battle finds its men again."""

    def __init__(self, theatre: Theatre, fight: Engagement) -> None:
        self.theatre, self.rules, self.fight = theatre, theatre.rules, fight
        self.seed = opaque("battle", theatre.dice.seed, theatre.day, *fight.cell)
        # A side keeps its colour where it can.
        swapped = fight.attacker == "blue" or fight.defender == "red"
        self.attacker: Side = "blue" if swapped else "red"
        self.sides = {self.attacker: fight.attacker, ENEMY[self.attacker]: fight.defender}
        hold = theatre.hold_at.get(fight.cell)
        self.hold = hold if hold and hold.side == fight.defender and not hold.ruined else None
        self.arrays = {
            self.attacker: self._array(fight.attackers, None),
            ENEMY[self.attacker]: self._array(fight.defenders, self.hold),
        }
        self.men = {side: self._roll(array) for side, array in self.arrays.items()}

    @property
    def cover(self) -> Cover:
        there = [a for a in self.arrays[ENEMY[self.attacker]].armies if a.cell == self.fight.cell]
        if self.hold and self.hold.walls:
            return "walls"
        dug = any(army.works >= self.theatre.values.works.camp for army in there)
        return "camp" if dug or self.hold else "open"

    @property
    def contested(self) -> bool:
        return all(array.returns for array in self.arrays.values())

    def _array(self, ids: list[int], hold: Hold | None) -> Array:
        """Each road lets in so many men. A lord who is there takes the command."""
        theatre, cell, realm = self.theatre, self.fight.cell, self.theatre.realm
        armies = [realm.armies[id] for id in ids if id in realm.armies]
        armies.sort(key=lambda army: army.id != realm.powers[army.side].chief)
        militia = self._militia(hold) if hold and hold.militia else None
        returns, come = list[Return](), Counter[Cell]()
        for army in armies + ([militia] if militia else []):
            way = army.cell if army.cell != cell else army.came_from if army.marched else None
            room = logistics.road_room(self.rules, theatre.land, way, cell) if way else None
            for squad in army.squads:
                if way and room and come[way] and come[way] + squad.fit > room:
                    continue
                if squad.fit > 0 and len(returns) < theatre.values.battle.squads:
                    come[way or cell] += squad.fit
                    returns.append(
                        Return(army, squad, squad.fit, squad.experience * squad.fit // squad.men)
                    )
        return Array(armies, returns, militia, {}, {})

    def _militia(self, hold: Hold) -> Force:
        rules, troop = self.rules, self.theatre.values.realm.militia_troop
        count = -(-hold.militia // rules.stacking.squad)
        squads = []
        for nth in range(count):
            men = (hold.militia + nth) // count
            file = File(men, 0, 0, -1, standard_kit(rules.troops[troop]))
            pool = men * hold.schooling
            squads.append(
                Squad(nth + 1, f"Ward {nth + 1}", troop, (file,), men, pool, rules.morale.start)
            )
        name = f"{hold.name}'s warden"[-60:]
        return Force(hold.id, hold.side, name, 0, 0, "", hold.cell, hold.cell, squads, {})

    def _roll(self, array: Array) -> dict[int, Man]:
        men: dict[int, Man] = {}
        for sent in array.returns:
            people = self._people(sent.squad)
            for nth, file in enumerate(list(ranks.singly(sent.squad.files))[: sent.sent]):
                person = people[nth] if nth < len(people) else 0
                men[file.number or _UNROLLED + len(men) + 1] = Man(sent, file, person)
        return men

    def _people(self, squad: Squad) -> list[PersonId]:
        """Its leader first; none, if he cannot fight."""
        people = self.theatre.realm.people
        able = [
            id for id in (squad.leader, *squad.named)
            if id in people and not laid_up(self.rules, people[id].character)
        ]  # fmt: skip
        return able[: squad.fit] if squad.leader in able else []

    def scenario(self, names: dict[str, str]) -> Scenario:
        theatre, fight, defender = self.theatre, self.fight, ENEMY[self.attacker]
        hosts = {}
        for side, array in self.arrays.items():
            army = array.returns[0].army
            origin = army.cell if army.cell != fight.cell else army.came_from
            hosts[side] = fields.Force(
                fields.approach(fight.cell, origin), len(self.arrays[side].returns)
            )
        field = fields.battlefield(
            self.rules, theatre.land, fight.cell, hosts["red"], hosts["blue"], defender, self.cover
        )
        armies = {
            side: self._army(side, field.sides[side], names.get(self.sides[side], "The townsmen"))
            for side in self.arrays
        }
        ground = ", ".join((theatre.land.terrain(fight.cell).capitalize(), *field.features))
        return Scenario(
            title=field.title, briefing=f"Day {theatre.day}. {ground}.", map=field.map,
            turns=theatre.values.battle.turns, on_time=defender, objectives=field.objectives,
            red=armies["red"], blue=armies["blue"],
        )  # fmt: skip

    def _names(self, side: Side) -> list[str]:
        """Of its commander and then its squads. No two may be alike."""
        array, seen, names = self.arrays[side], Counter[str](), []
        wanted = [array.name]
        for sent in array.returns:
            people = self._people(sent.squad)
            wanted.append(
                officers.character(self.theatre, people[0]).name if people else sent.squad.name
            )
        for name in wanted:
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name[:56]} {seen[name]}")
        return names

    def _army(self, side: Side, station: fields.Station, name: str) -> Army:
        rules, array, theatre = self.rules, self.arrays[side], self.theatre
        chief, *names = self._names(side)
        posts = fields.deploy(station, [rules.troops[each.squad.troop] for each in array.returns])
        commander = CommanderEntry(name=chief, at=station.staff[0].at)
        if array.armies:
            commander = cast_as(
                rules, officers.character(theatre, array.armies[0].commander), commander
            )
        led = {each.squad.id: (n, each) for n, each in zip(names, array.returns, strict=True)}
        followers, squads = Counter[int](), []
        for own, sent, post in zip(names, array.returns, posts, strict=True):
            squad, people = (
                sent.squad,
                [officers.character(theatre, id) for id in self._people(sent.squad)],
            )
            entry = SquadEntry(
                name=own, troop=squad.troop, men=sent.sent, at=post.at, facing=post.facing
            )
            entry = replace(entry, morale=max(1, squad.morale))
            if people:
                ranked = tuple(cast_as(rules, him, Person(name=him.name)) for him in people[1:])
                entry = replace(cast_as(rules, people[0], entry), name=own, named=ranked)
            elif squad.follows in led and not led[squad.follows][1].squad.follows:
                leader = led[squad.follows][1].squad
                followers[leader.id] += 1
                if followers[leader.id] <= most_followers(
                    rules, leader.wit or rules.troops[leader.troop].intelligence
                ):
                    entry = replace(entry, follows=led[squad.follows][0])
            squads.append(entry)
        attacks = side == self.attacker
        return Army(
            name=name, home=station.home, plan="attack" if attacks else "defend",
            briefing=_ATTACK if attacks else _DEFEND,
            knows_ground=True, commander=replace(commander, name=chief), squads=tuple(squads),
            scouts=(ScoutEntry(name="Scout", at=station.staff[1].at),), props=station.props,
        )  # fmt: skip

    def open(self, names: dict[str, str], means: dict[Side, Means]) -> State:
        units = {
            opaque(self.seed, side, name): sent
            for side, array in self.arrays.items()
            for name, sent in zip(self._names(side)[1:], array.returns, strict=True)
        }

        def as_they_are(unit: Unit) -> None:
            sent = units[unit.id]
            own = [(n, man) for n, man in self.men[unit.side].items() if man.squad is sent]
            for nth, (number, man) in enumerate(own):
                fresh, officer = unit.men[nth], unit.men[nth].officer
                if officer and not man.person:
                    officer = replace(officer, experience=min(sent.squad.deeds, 10_000))
                life = max(1, fresh.life - man.file.hurt)
                unit.men[nth] = Soldier(number, life, fresh.breath, man.file.kit, officer)
            unit.experience = sent.brought
            recount(self.rules, unit)
            spend_breath(unit, unit.breath * (100 - logistics.breath(self.rules, sent.army)) // 100)

        return muster(self.rules, self.scenario(names), self.seed, means, as_they_are)

    def result(self, world: World | None) -> Result:
        """With no world there was nobody fit to fight, and the ground goes to whoever has men."""
        attack, defence = self.arrays[self.attacker], self.arrays[ENEMY[self.attacker]]
        if world is None or world.verdict is None:
            empty = [each._replace(returns=[]) for each in (attack, defence)]
            return Result(self.fight, self.cover, bool(attack.returns), "withdrawn", 0, *empty)
        for side, host in world.hosts.items():
            for unit in world.units.values():
                if unit.side == side and unit.role in ("squad", "stragglers"):
                    fleeing = unit.cause in ("routed", "deserted")
                    left = Departure(unit.id, unit.role, "left", fleeing, unit.men, unit.experience)
                    self._account(side, left, unit.morale if unit.role == "squad" else None)
            for gone in host.departed:
                self._account(
                    side, gone, self.rules.morale.steady if gone.role == "squad" else None
                )
        turns = -(-world.round // world.turn_rounds)
        carried = world.verdict.winner == self.attacker
        return Result(self.fight, self.cover, carried, world.verdict.ending, turns, attack, defence)

    def _account(self, side: Side, gone: Departure, morale: int | None) -> None:
        array, rules = self.arrays[side], self.rules
        if gone.role == "commander":
            if array.armies and gone.fate != "left":
                array.lost[array.armies[0].commander] = gone.fate
            return
        for soldier in gone.men:
            sent, file, person = self.men[side][soldier.number]
            if gone.fate != "left":
                sent.dead += gone.fate == "killed"
                sent.dead_fleeing += gone.fate == "killed" and gone.fleeing
                sent.captured += gone.fate == "captured"
                array.lost.update({person: gone.fate} if person else {})
                continue
            full = most_life(rules.profiles, rules.troops[sent.squad.troop].profile)
            hurt = max(0, full + rules.leaders.life * bool(person) - soldier.life)
            (sent.fugitives if gone.fleeing else sent.standing).append(
                file if person else replace(file, hurt=hurt)
            )
            if person:
                array.wounds[person] = max(0, hurt - file.hurt)
            if soldier.officer and (person == sent.squad.leader or not person):
                before = (
                    cast_as(rules, officers.character(self.theatre, person), Person(name="")).level
                    if person
                    else 0
                )
                had = [0, *rules.leaders.levels][before] if person else sent.squad.deeds
                sent.deeds = max(sent.deeds, soldier.officer.experience - had)
        if gone.men and gone.fate == "left":
            sent = self.men[side][gone.men[0].number].squad
            sent.fled_with += gone.experience * gone.fleeing
            sent.experience += gone.experience * (not gone.fleeing)
            sent.morale = sent.morale if morale is None else morale
