"""Officers' own days in a campaign: their orders, their work, and their loyalty."""

from functools import lru_cache

from msgspec.structs import replace

from ...base.errors import BadInput
from ...base.grid import Cell
from ...base.messages import message, verbatim
from ...characters import reputation, service
from ...characters.ai import worth_to_the_army
from ...characters.character import Bystander, DayResult, Surroundings, will_of
from ...characters.day import live_a_day
from ...characters.execution import OrderContext, apply
from ...maps.campaign_map import CampaignMap
from ...rules.characters import Ground, Place, Shelter
from ...rules.ruleset import Rules
from ..formulas import ranks, territory
from ..formulas.forces import Army, Holding, PersonId
from ..protocol.careers import Career
from ..protocol.events import Hindered, Refused
from ..protocol.orders import Life
from ..protocol.sightings import OfficerStatus
from ..world.perception import who
from . import hardship, officer_services, officers
from .context import DayContext

_GROUNDS: dict[str, Ground] = {
    "forest": "woods", "hills": "hills", "mountain": "hills", "marsh": "marsh",
}  # fmt: skip
_MARKETS: dict[str, tuple[Place, int]] = {
    "city": ("city", 3), "town": ("town", 2), "village": ("village", 1), "pass": ("pass", 0),
}  # fmt: skip
_OPEN_COUNTRY: tuple[Place, int] = "field", 0
_DAYS_KEPT = 6


@lru_cache(512)
def _site(rules: Rules, land: CampaignMap, cell: Cell) -> Surroundings:
    """What the map alone says of a cell."""
    found = land.place_at(cell)
    place, market = _MARKETS.get(found.kind if found else "", _OPEN_COUNTRY)
    ground = _GROUNDS.get(land.terrain(cell), "plain")
    water = territory.well_watered(rules, land).item(cell[1], cell[0])
    return Surroundings(place, found.name if found else "", ground, water, market)


def setting_of(ctx: DayContext, at: Army | Holding) -> Surroundings:
    """Of an army's officers, or of a town's governor. It holds nothing that they could not see."""
    values, site = ctx.values, _site(ctx.rules, ctx.land, at.cell)
    army, hold = at if isinstance(at, Army) else None, ctx.hold_at.get(at.cell)
    squads, market = army.squads if army else [], site.market
    marching = bool(army and army.marched)
    place = "camp" if site.place == "field" and squads and not marching else site.place
    ours = hold is not None and hold.side == at.side
    shelter: Shelter = "billet" if market else "tent" if squads else "open"
    troops, wounded = army.men if army else hold.militia if hold else 0, 0
    for squad in squads:
        wounded += squad.sick + ranks.hurt(squad)
    return Surroundings(
        place, site.name, site.ground, site.water, market,
        values.siege.dearness if hold and hold.besieged else 100, troops, wounded,
        "house" if ours and market else shelter,
        bool(army and squads and not army.hunger) or (ours and market > 1), marching,
        bool(ctx.enemies(at.side, at.cell, values.sight.sure)),
        wants_men=bool(army and troops < _men_wanted(ctx, at.side)),
    )  # fmt: skip


def _men_wanted(ctx: DayContext, side: str) -> int:
    world = ctx.world
    if side not in world.powers or world.powers[side].landed:
        return 0
    return max((goal.men for goal in world.goals if goal.side in (None, side)), default=0)


def company(ctx: DayContext, army: Army) -> list[PersonId]:
    """Its officers, and the governor of the town that it stands in."""
    hold = ctx.own_hold(army)
    return [army.commander, *army.officers, *([hold.governor] if hold and hold.governor else [])]


def _settings(ctx: DayContext, army: Army, ids: list[PersonId]) -> dict[PersonId, Surroundings]:
    setting, people = setting_of(ctx, army), ctx.world.people
    foes = ctx.enemies(army.side, army.cell, ctx.values.works.standoff) if setting.enemy else []
    present: list[Bystander] = []
    for id in ids + [foe.commander for foe in foes]:
        him = people[id].character
        present.append(Bystander(id, him.name, will_of(him), id in ids))
    others, settings = tuple(present), {}
    for nth, id in enumerate(ids):
        settings[id] = replace(setting, others=others[:nth] + others[nth + 1 :])
    return settings


def officer_statuses(ctx: DayContext, army: Army) -> tuple[OfficerStatus, ...]:
    people, settings = ctx.world.people, _settings(ctx, army, company(ctx, army))
    statuses = [
        OfficerStatus(id, people[id].character.copy(), setting, people[id].days)
        for id, setting in settings.items()
    ]
    return tuple(statuses)


def officer_status(ctx: DayContext, army: Army, id: PersonId) -> OfficerStatus:
    person, setting = ctx.world.people[id], _settings(ctx, army, _everyone(ctx, army))[id]
    return OfficerStatus(id, person.character.copy(), setting, person.days)


def _everyone(ctx: DayContext, army: Army) -> list[PersonId]:
    return company(ctx, army) + [each.person for each in ctx.followers(army)]


def obey(ctx: DayContext, army: Army, chore: Life) -> DayResult:
    """Raises BadInput, having changed nothing, if he cannot."""
    settings, world = _settings(ctx, army, _everyone(ctx, army)), ctx.world
    if chore.officer not in settings:
        raise BadInput(message("campaign.officer_gone"))
    at = OrderContext(
        ctx.rules, ctx.day, chore.officer, army.side, army.side, settings[chore.officer],
        world.chronicle, tuple(world.powers),
    )  # fmt: skip
    day = apply(at, officers.character(ctx, chore.officer), chore.order, ctx.dice)
    _keep(ctx, army, chore.officer, day)
    officers.refresh(ctx, army)
    return day


def obey_by_letter(ctx: DayContext, army: Army, chore: Life) -> None:
    try:
        obey(ctx, army, chore)
    except BadInput as error:
        ctx.events.append(Refused(ctx.day, who(army), chore, verbatim(error.messages[0])))


def _keep(ctx: DayContext, at: Army | Holding, id: PersonId, day: DayResult) -> None:
    rules, people = ctx.rules, ctx.world.people
    officers.tell_of_wounds(ctx, at, people[id].character, day.character)
    officers.settle(ctx, id, day, aside=day.character.free)
    career = ctx.career_of(id)
    if career and career.lord:
        career.merit, career.work = _with_merit_for(rules, career, day)
    if ctx.world.powers[career.seat if career else at.side].direct and (day.action or day.hindered):
        worked = not any(last.hindered for _, last in people[id].days)
        if day.hindered and worked and not day.character.free:
            ctx.events.append(Hindered(ctx.day, who(at), day.character.name, day.hindered))
        people[id].days = (*people[id].days[1 - _DAYS_KEPT :], (ctx.day, day))
    officer_services.apply_yields(ctx, at, id, day)
    if (swayed := day.yields.swayed) and (other := people.get(swayed[0])):
        other.character = service.sway(rules, other.character, swayed[1])
    if (praised := day.yields.praised) and (other := people.get(praised[0])):
        officers.settle(
            ctx, other.id, reputation.praise(rules, other.character, praised[1], ctx.day)
        )


def _with_merit_for(rules: Rules, career: Career, day: DayResult) -> tuple[int, int]:
    merit, work = divmod(career.work + worth_to_the_army(rules, day), rules.careers.work_merit)
    return career.merit + merit, work


def live(ctx: DayContext) -> None:
    world, rules, today = ctx.world, ctx.rules, ctx.day
    for army in list(world.armies.values()):
        ids = [army.commander, *army.officers] + [each.person for each in ctx.followers(army)]
        for id, setting in _settings(ctx, army, ids).items():
            him = officers.character(ctx, id)
            _keep(ctx, army, id, live_a_day(rules, him, setting, ctx.dice, today, id))
        officers.refresh(ctx, army)
    for hold in world.holds.values():
        if id := hold.governor:
            him, setting = officers.character(ctx, id), setting_of(ctx, hold)
            _keep(ctx, hold, id, live_a_day(rules, him, setting, ctx.dice, today, id))
    for army in list(world.armies.values()):
        _weigh_loyalty(ctx, army)


def _weigh_loyalty(ctx: DayContext, army: Army) -> None:
    rules, chief = ctx.rules, army.id == ctx.world.powers[army.side].chief
    for id in army.officers if chief else (*army.officers, army.commander):
        person = ctx.world.people[id]
        if ctx.career_of(id):
            continue
        if chief:
            person.character.heeded = ctx.day
        person.character = service.brood(rules, person.character, ctx.day)
        if service.would_defect(rules, person.character, ctx.dice, ctx.day, id):
            _defect(ctx, army, id)


def _defect(ctx: DayContext, army: Army, id: PersonId) -> None:
    """To the nearest enemy that he can reach in a night, with all that he knows."""
    near = ctx.enemies(army.side, army.cell, ctx.values.sight.far)
    if not near:
        return
    enemy, person = near[0], ctx.world.people[id]
    hardship.inform(ctx, enemy, army, "defector", person.character.name)
    officers.lose(ctx, army, id, "defected")
    person.side, person.days, enemy.officers = enemy.side, (), (*enemy.officers, id)
    day = service.defect(ctx.rules, person.character, ctx.day)
    day.character.free = True
    officers.settle(ctx, id, day, (army.side,))
