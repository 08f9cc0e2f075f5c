"""Who of an engagement comes to the field: which squads the roads let in, and each man of them."""

from collections import Counter
from typing import NamedTuple

from ...base.grid import Cell
from ...base.ids import ENEMY, NOBODY, Side, UnitId, opaque
from ...base.messages import message
from ...characters.growth import weight_of_name
from ...rules.careers import CAPTAIN, LEADER
from ...rules.checks import standard_kit
from ..formulas import economy, logistics, ranks
from ..formulas.forces import Army, Cohort, Holding, PersonId, Squad
from ..protocol.careers import Career
from ..protocol.events import Cover
from ..referee import officers
from ..referee.aftermath import BattleSide, SquadReturn
from ..referee.context import DayContext
from ..world.state import Engagement

_UNROLLED = 100_000  # men who are only counted are numbered from here, for this battle alone
_COVERS: tuple[Cover, ...] = "open", "camp", "walls"
_OFFICERS = 8  # under the chief; any further armies' squads are his own


class Man(NamedTuple):
    squad: SquadReturn
    file: Cohort
    person: PersonId  # who stands in his place, if any


class BattleLineup:
    """Both arrays, drawn up from the world alone, so that a saved battle finds its men again."""

    def __init__(self, ctx: DayContext, fight: Engagement) -> None:
        self.ctx, self.rules, self.fight = ctx, ctx.rules, fight
        self.seed = opaque("battle", ctx.dice.seed, ctx.day, *fight.cell)
        # A side keeps its colour where it can.
        swapped = fight.attacker == "blue" or fight.defender == "red"
        self.attacker: Side = "blue" if swapped else "red"
        self.sides = {self.attacker: fight.attacker, ENEMY[self.attacker]: fight.defender}
        hold = ctx.hold_at.get(fight.cell)
        self.hold = hold if hold and hold.side == fight.defender and not hold.ruined else None
        self.arrays = {
            self.attacker: self._array(fight.attackers, None),
            ENEMY[self.attacker]: self._array(fight.defenders, self.hold),
        }
        self.men = {side: self._roll(array) for side, array in self.arrays.items()}

    @property
    def surprised(self) -> bool:
        """Whether a traitor has opened the way into the place."""
        return (
            self.hold is not None
            and self.ctx.world.betrayed.get(self.hold.id) == self.fight.attacker
        )

    @property
    def cover(self) -> Cover:
        there = [a for a in self.arrays[ENEMY[self.attacker]].armies if a.cell == self.fight.cell]
        if self.surprised or any(army.exposed >= self.ctx.day for army in there):
            return "open"
        dug = any(army.works >= self.ctx.values.works.camp for army in there)
        degree = 2 if self.hold and self.hold.walls else 1 if dug or self.hold else 0
        attackers = self.arrays[self.attacker].armies
        breached = any(logistics.breach(self.rules, army) >= 100 for army in attackers)
        return _COVERS[max(0, degree - breached)]

    def shock(self, side: Side) -> int:
        """Morale that a side lacks as it begins."""
        return self._shock_of_the_place(side) + self._fear(ENEMY[side])

    def _fear(self, side: Side) -> int:
        """That the most dreaded of that side's leaders inspires."""
        ids = self.commanders(side)
        ids += [id for sent in self.arrays[side].returns for id in self.people(sent.squad)[:1]]
        men = [officers.character(self.ctx, id) for id in ids if id]
        fear = max([0, *[weight_of_name(self.rules, him, "fear") for him in men]])
        return min(fear, self.rules.careers.most_fear)

    def _shock_of_the_place(self, side: Side) -> int:
        """For being surprised, or for the ladders."""
        values = self.rules.statecraft
        if side != self.attacker:
            return values.envoys.surprise * self.surprised
        higher = economy.gain(self.rules, self.hold, "scaling") if self.hold else 0
        return (0, values.towns.scaling[0], values.towns.scaling[1] + higher)[
            _COVERS.index(self.cover)
        ]

    def knows_ground(self, side: Side) -> bool:
        """It is strange to an army that has just come into a district that is not its own."""
        town, armies = self.ctx.district(self.fight.cell), self.arrays[side].armies
        at_home = town is not None and town.side == self.sides[side]
        return at_home or not armies or any(army.facing or not army.marched for army in armies)

    @property
    def contested(self) -> bool:
        return all(array.returns for array in self.arrays.values())

    def _array(self, ids: list[int], hold: Holding | None) -> BattleSide:
        """Each road lets in so many men. A lord who is there takes the command."""
        ctx, cell, world = self.ctx, self.fight.cell, self.ctx.world
        armies = [world.armies[id] for id in ids if id in world.armies]
        armies.sort(key=lambda army: army.id != world.powers[army.side].chief)
        militia = self._militia(hold) if hold and hold.militia else None
        returns, come = list[SquadReturn](), Counter[Cell]()
        for army in armies + ([militia] if militia else []):
            way = army.cell if army.cell != cell else army.came_from if army.marched else None
            room = logistics.road_room(self.rules, ctx.land, way, cell) if way else None
            for squad in army.squads:
                if way and room and come[way] and come[way] + squad.fit > room:
                    continue
                if squad.fit > 0 and len(returns) < ctx.values.battle.squads:
                    come[way or cell] += squad.fit
                    returns.append(
                        SquadReturn(
                            army, squad, squad.fit, squad.experience * squad.fit // squad.men
                        )
                    )
        return BattleSide(armies, returns, militia, {}, {})

    def _militia(self, hold: Holding) -> Army:
        rules, troop = self.rules, self.ctx.values.realm.militia_troop
        count = -(-hold.militia // rules.stacking.squad)
        squads = []
        for nth in range(count):
            men = (hold.militia + nth) // count
            file = Cohort(men, 0, 0, -1, standard_kit(rules.troops[troop]))
            pool = men * hold.schooling
            name = message("campaign.name_ward", number=nth + 1).english
            squads.append(Squad(nth + 1, name, troop, (file,), men, pool, rules.morale.start))
        name = message("campaign.name_warden", place=hold.name).english[-60:]
        return Army(hold.id, hold.side, name, 0, 0, "", hold.cell, hold.cell, squads, {})

    def _roll(self, array: BattleSide) -> dict[int, Man]:
        men: dict[int, Man] = {}
        for sent in array.returns:
            people = self.people(sent.squad)
            for nth, file in enumerate(list(ranks.singly(sent.squad.files))[: sent.sent]):
                person = people[nth] if nth < len(people) else 0
                men[file.number or _UNROLLED + len(men) + 1] = Man(sent, file, person)
        return men

    def people(self, squad: Squad) -> list[PersonId]:
        """Its leader first; none, if he cannot fight."""
        risen = [c.person for c in self._serving(LEADER) if c.squad == squad.id]
        able = [id for id in (squad.leader, *squad.named) if self._is_fit(id)]
        return (risen + able * (squad.leader in able))[: squad.fit]

    def _is_fit(self, id: PersonId) -> bool:
        return id in self.ctx.world.people and officers.is_fit(self.ctx, id)

    def _serving(self, rank: int) -> list[Career]:
        """Those of that rank whose lives are played, and who have no army of their own."""
        careers = self.ctx.living()
        return [c for c in careers if c.rank == rank and not c.commands and self._is_fit(c.person)]

    def captains(self, side: Side) -> list[Career]:
        """Each has a wing, if that leaves the chief some squads of his own."""
        array, found = self.arrays[side], list[Career]()
        wing, commands = self.rules.careers.rank(CAPTAIN).squads, self.commands(side)
        for career in self._serving(CAPTAIN):
            there = sum(sent.army.id == career.army for sent in array.returns)
            taken = wing * sum(each.army == career.army for each in found)
            if there > taken + 1 and len(commands) + len(found) <= _OFFICERS:
                found.append(career)
        return found

    def commanders(self, side: Side) -> list[PersonId]:
        """As `names` has them; 0 for a deputy."""
        armies = [officers.field_commander(self.ctx, army) for army in self.commands(side)]
        return armies + [career.person for career in self.captains(side)]

    def unit_led_by(self, side: Side, person: PersonId) -> UnitId:
        """NOBODY if he leads none on that side."""
        leaders, squads = self.names(side)
        named = list(zip(self.commanders(side), leaders, strict=False))
        for sent, name in zip(self.arrays[side].returns, squads, strict=True):
            named += [(id, name) for id in self.people(sent.squad)[:1]]
        return next((opaque(self.seed, side, name) for id, name in named if id == person), NOBODY)

    def names(self, side: Side) -> tuple[list[str], list[str]]:
        """Of its commanders, the chief first, and of its squads. No two may be alike."""
        array, seen, names = self.arrays[side], Counter[str](), []
        leaders = [self._leader_of(army) for army in self.commands(side)] or [array.name]
        leaders += [officers.character(self.ctx, c.person).name for c in self.captains(side)]
        wanted = list(leaders)
        for sent in array.returns:
            led = self.people(sent.squad)[:1]
            wanted += [officers.character(self.ctx, id).name for id in led] or [sent.squad.name]
        for name in wanted:
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name[:56]} {seen[name]}")
        return names[: len(leaders)], names[len(leaders) :]

    def _leader_of(self, army: Army) -> str:
        if id := officers.field_commander(self.ctx, army):
            return officers.character(self.ctx, id).name
        return message("campaign.name_deputy", commander=army.name).english[-60:]

    def commands(self, side: Side) -> list[Army]:
        """The armies whose commanders are on the field. Each of them leads his own squads."""
        array = self.arrays[side]
        there = [a for a in array.armies[1:] if any(sent.army is a for sent in array.returns)]
        return [*array.armies[:1], *there[:_OFFICERS]]
