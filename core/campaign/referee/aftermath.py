"""What a battle leaves: the squads' losses, the fugitives, the officers' fates, and the ground."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...base.grid import Cell, around, distance
from ...battle.protocol.sightings import Ending
from ...characters import service
from ...characters.character import Deed
from ..formulas import logistics, ranks
from ..formulas.forces import Army, Cohort, PersonId, Squad
from ..formulas.sergeants import seed_of
from ..formulas.territory import stoppers
from ..protocol.events import Cover, Fought, Losses, Regathered
from ..world.perception import who
from ..world.spatial_index import presences
from ..world.state import Engagement
from . import hardship, holdings, honours, officers
from .context import DayContext


@dataclass
class SquadReturn:
    """Of the men that one squad sent: its first `sent`, with `brought` of its pool."""

    army: Army
    squad: Squad
    sent: int
    brought: int
    standing: list[Cohort] = field(default_factory=list)
    fugitives: list[Cohort] = field(default_factory=list)
    experience: int = 0  # of those who stand
    fled_with: int = 0
    morale: int | None = None  # None if it no longer stands as a squad
    dead: int = 0
    dead_fleeing: int = 0
    captured: int = 0
    deeds: int = 0  # that its officer has gained
    sergeants_lost: int = 0
    sergeants_deeds: int = 0  # in all, of the one who comes back


class BattleSide(NamedTuple):
    """One side of a battle."""

    armies: list[Army]  # the first leads it
    returns: list[SquadReturn]
    militia: Army | None  # who are not soldiers, and are in no ledger
    lost: dict[PersonId, Literal["killed", "captured"]]
    wounds: dict[PersonId, int]

    @property
    def losses(self) -> Losses:
        each = self.returns
        return Losses(
            sum(one.sent for one in each), sum(one.dead for one in each),
            sum(one.captured for one in each), sum(len(one.fugitives) for one in each),
        )  # fmt: skip

    @property
    def name(self) -> str:
        return self.armies[0].name if self.armies else self.militia.name if self.militia else ""


class BattleResult(NamedTuple):
    engagement: Engagement
    cover: Cover
    carried: bool  # the attack succeeded
    ending: Ending
    turns: int
    attack: BattleSide
    defence: BattleSide


def settle(ctx: DayContext, result: BattleResult) -> None:
    fight = result.engagement
    winner, loser = (result.attack, result.defence)[:: 1 if result.carried else -1]
    for step in (_tell, _return_squads, _settle_officers):
        step(ctx, result, winner, loser, True)
        step(ctx, result, loser, winner, False)
    victors = [army for army in winner.armies if ctx.present(army) and army.squads]
    if not (result.carried and victors):
        return
    for army in ctx.enemies(fight.attacker, fight.cell, 0):
        _fall_back(ctx, army, victors[0])
    ctx.move(victors[0], fight.cell)
    holdings.occupy(ctx, victors[0])
    hold = ctx.hold_at.get(fight.cell)
    if hold and hold.kind == "town" and result.cover == "walls":
        towns = ctx.rules.statecraft.towns
        hold.peace = max(0, hold.peace - towns.sack)
        honours.change_repute(ctx, fight.attacker, towns.sack_repute, hold.cell)


def _tell(
    ctx: DayContext, result: BattleResult, ours: BattleSide, theirs: BattleSide, won: bool
) -> None:
    fight, hold = result.engagement, ctx.hold_at.get(result.engagement.cell)
    left_out = sum(army.fit for army in ours.armies)
    left_out -= sum(each.sent for each in ours.returns if each.army is not ours.militia)
    tellers = [who(army) for army in ours.armies] or ([who(hold)] if hold else [])
    for teller in tellers:
        ctx.events.append(
            Fought(
                ctx.day, teller, fight.cell, theirs.name, ours is result.attack, result.cover,
                won, result.ending, result.turns, ours.losses, theirs.losses, left_out,
            )
        )  # fmt: skip
    if ours.armies:
        ctx.world.powers[ours.armies[0].side].tally.battles += 1


def _return_squads(
    ctx: DayContext, result: BattleResult, ours: BattleSide, theirs: BattleSide, won: bool
) -> None:
    values = ctx.values
    captor = next((army for army in theirs.armies if army.squads), None)
    if ours.militia and (hold := ctx.hold_at.get(result.engagement.cell)):
        mine = [each for each in ours.returns if each.army is ours.militia]
        hold.militia -= min(hold.militia, sum(each.dead + each.captured for each in mine))
    for army in ours.armies:
        returns = [each for each in ours.returns if each.army is army]
        fled = sum(len(each.fugitives) for each in returns)
        roll = ctx.roll(army.id, "regather", logistics.regather_modifiers(ctx.rules, army))
        share = values.battle.regathered + values.battle.per_margin * roll.margin
        share = 100 if won else max(0, min(100, share + ctx.bias(army.side, "rally")))
        share += _rearm(ctx, army, fled, share)
        lost = sum(_return_squad(ctx, each, share, captor) for each in returns)
        bandits = lost * values.battle.bandits // 100
        ctx.strike_off(army, bandits, "bandits")
        ctx.strike_off(army, lost - bandits, "home")
        if fled and not won:
            event = Regathered(ctx.day, who(army), roll, fled - lost, lost - bandits, bandits)
            ctx.events.append(event)
        ctx.hearten(army, values.spirit.victory if won else -values.spirit.defeat)
        ctx.tire(army, values.fatigue.battle)
        army.facing = army.stride = army.goaded = army.shamed = army.exposed = army.feigning = 0
        ctx.close_ranks(army)
        if captor and army.squads and any(each.captured for each in returns):
            hardship.inform(ctx, captor, army, "prisoners")


def _rearm(ctx: DayContext, army: Army, fled: int, share: int) -> int:
    """The percent more of its fugitives who come back, because there are arms for them."""
    lost, armed = fled * (100 - share) // 100, 0
    for kind, count in army.baggage.items():
        if each := ctx.values.carriers[kind].rearms:
            used = min(count, -(-(lost - armed) // each))
            army.baggage[kind] -= used
            armed = min(lost, armed + used * each)
    return min(100 - share, -(-100 * armed // fled)) if armed else 0


def _return_squad(ctx: DayContext, sent: SquadReturn, share: int, captor: Army | None) -> int:
    """Returns the fugitives who will not come back. The rest straggle in."""
    army, squad, values = sent.army, sent.squad, ctx.values
    back = ctx.portion(len(sent.fugitives), share * 10, squad.id, "regather")
    stayed, behind = list(ranks.singly(squad.files))[sent.sent :], squad.behind
    ranks.refile(squad, [*sent.standing, *stayed, *sent.fugitives[:back]])
    squad.experience += sent.experience - sent.brought
    squad.experience += sent.fled_with * back // max(1, len(sent.fugitives))
    squad.behind = behind + back
    if sent.sergeants_lost:
        squad.sergeant, squad.deeds = seed_of(squad) + sent.sergeants_lost, 0
    squad.deeds = max(squad.deeds, sent.sergeants_deeds)
    squad.sick += min(squad.fit, sent.dead * values.battle.wounded // 100)
    # An hour's fright passes; having run does not.
    if sent.morale is None:
        squad.morale = min(squad.morale, values.battle.rout_morale + values.spirit.defeat)
    else:
        squad.morale = (squad.morale + min(squad.morale, sent.morale)) // 2
    ctx.strike_off(army, sent.dead, "dead")
    ctx.strike_off(army, sent.captured, "captured", captor)
    ctx.world.powers[army.side].tally.dead_fleeing += sent.dead_fleeing
    return len(sent.fugitives) - back


def _settle_officers(
    ctx: DayContext, result: BattleResult, ours: BattleSide, theirs: BattleSide, won: bool
) -> None:
    place = ctx.land.nearest(result.engagement.cell)
    enemy = tuple(army.side for army in theirs.armies[:1])
    captor = next((army for army in theirs.armies if ctx.present(army)), None)
    earned = {each.squad.leader: each.deeds for each in ours.returns}
    for army in ours.armies:
        for id in (*army.officers, army.commander):
            him = officers.character(ctx, id)
            if fate := ours.lost.get(id):
                if fate == "captured" and captor:
                    hardship.inform(ctx, captor, army, "captured_officer", him.name)
                officers.lose(ctx, army, id, fate, captor.side if captor else "")
                continue
            if not officers.is_fit(ctx, id):
                continue  # he had no part in it
            day = service.after_battle(
                ctx.rules, him, ctx.day, won, place.name if place else "",
                ours.wounds.get(id, 0), earned.get(id, 0),
            )  # fmt: skip
            officers.tell_of_wounds(ctx, army, him, day.character)
            officers.settle(ctx, id, day, enemy)
        if won and ours is result.defence and result.cover == "walls" and ctx.present(army):
            officers.credit(ctx, army, Deed("held", place.name if place else ""))


def _fall_back(ctx: DayContext, army: Army, victor: Army) -> None:
    """Away from the victor, by the easiest ground. With no way out of reach, it yields."""
    rules, land, start = ctx.rules, ctx.land, army.cell
    plunder = army.grain * ctx.values.grain.plunder // 100
    army.grain, victor.grain = army.grain - plunder, victor.grain + plunder

    def free(cell: Cell) -> bool:
        hold, foes = ctx.hold_at.get(cell), ctx.enemies(army.side, cell, 1)
        return (
            0 < logistics.step_cost(rules, land, army, army.cell, cell) <= 2 * rules.marching.day
            and not (hold and hold.side != army.side and not hold.ruined)
            and not ctx.strangers(army.side, cell)
            and not stoppers(rules, cell, army.men, presences(foes))
            and distance(cell, start) > distance(army.cell, start)
        )

    def ease(cell: Cell) -> int:
        cost = logistics.step_cost(rules, land, army, army.cell, cell)
        return cost - distance(cell, victor.cell) * rules.marching.day // 8

    for _ in range(ctx.values.battle.retreat):
        if ways := [cell for cell in around(army.cell) if free(cell)]:
            ctx.move(army, min(ways, key=ease))
    if army.cell == start:
        hardship.surrender(ctx, army, victor)
