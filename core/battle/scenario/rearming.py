"""A scenario in which the points that some squads cost have bought other troops."""

from collections.abc import Sequence
from itertools import count, cycle

from ...base.errors import BadInput
from ...base.grid import AHEAD, Cell, cell_name, distance
from ...base.ids import SIDES, Side
from ...base.messages import message
from ...base.records import replace
from ...rules.checks import standard_kit
from ...rules.ruleset import Rules
from ..formulas.routes import ground_cost
from ..formulas.units import training_of
from . import army_list
from .army_list import Purchase
from .checks import scenario_faults
from .schema import BattleScenario, SquadEntry, battle_map_of, equip, place

_BEHIND = 2, 3, 4, 5, 6  # cells from a squad, at which one that is added to it may stand


def with_army(
    rules: Rules,
    scenario: BattleScenario,
    side: Side,
    troops: Sequence[str],
    in_place_of: str | None = None,
) -> BattleScenario:
    """Each squad, or each of that troop, keeps its leader and its place, and takes the next of
    the `troops`. Dear ones have fewer men; cheap ones leave points for more squads and training."""
    army = scenario.army(side)
    old = [squad for squad in army.squads if in_place_of in (None, squad.troop)]
    if not old:
        raise BadInput(message("tactics.no_squads", side=side))
    budget = army_list.total_points(rules, [_purchase_of(rules, squad) for squad in old])
    offers = cycle([army_list.usual(rules, troop) for troop in troops])
    bought, entries = [next(offers) for _ in old], list(old)
    taken = _taken_cells(scenario)
    leaders = [each for each in old if not each.follows]
    late = scenario.latecomers(side)
    for model in [each for each in leaders if each.name not in late]:
        extra = next(offers)
        too_many = len(bought) >= army_list.most_squads(rules, len(old))
        if too_many or army_list.total_points(rules, [*bought, extra]) > budget:
            break
        if cell := _room_behind(rules, scenario, side, model, extra.troop, taken):
            taken.add(cell)
            bought.append(extra)
            name = _unused_name(model.name, [*scenario.people(side), *(e.name for e in entries)])
            entries.append(replace(model, name=name, at=cell_name(cell), named=()))
    fitted = army_list.fitted(rules, bought, budget)
    new = {e.name: _rearmed(rules, e, squad) for e, squad in zip(entries, fitted, strict=True)}
    squads = (*(new.pop(squad.name, squad) for squad in army.squads), *new.values())
    changed = replace(scenario, **{side: replace(army, squads=squads)})
    if faults := scenario_faults(rules, changed):
        raise BadInput(message("tactics.army_unfit", troops=list(troops), why=faults[0][1]))
    return changed


def _purchase_of(rules: Rules, squad: SquadEntry) -> Purchase:
    kit = equip(standard_kit(rules.troops[squad.troop]), squad)
    experience = rules.leaders.experience if squad.experience is None else squad.experience
    return Purchase(squad.troop, kit, squad.men, training_of(rules, experience, 1))


def _rearmed(rules: Rules, squad: SquadEntry, bought: Purchase) -> SquadEntry:
    order = squad.order and replace(squad.order, formation=None, on_sight=None, on_charge=None)
    return replace(
        squad, troop=bought.troop, men=bought.men, order=order, named=squad.named[: bought.men - 1],
        experience=rules.army_list.experience[bought.training],
        weapon=None, armour=None, missile=None, tool=None, formation=None, issue=(),
        ammunition=None,
    )  # fmt: skip


def _taken_cells(scenario: BattleScenario) -> set[Cell]:
    armies = [scenario.army(side) for side in SIDES]
    return {
        place(cell)
        for army in armies
        for cell in (*(each.at for each in army.squads), *(each.at for each in army.props))
    }


def _room_behind(
    rules: Rules,
    scenario: BattleScenario,
    side: Side,
    squad: SquadEntry,
    troop: str,
    taken: set[Cell],
) -> Cell | None:
    ground, (x, y) = battle_map_of(scenario.map), place(squad.at)
    dx, dy = AHEAD[scenario.army(side).home]
    behind = [(x + dx * n + dy * by, y + dy * n + dx * by) for n in _BEHIND for by in (0, 2, -2)]
    for cell in [*behind, (x + 2 * dy, y + 2 * dx), (x - 2 * dy, y - 2 * dx)]:
        free = all(distance(cell, other) > 1 for other in taken)
        if free and ground_cost(rules, ground, cell, rules.troops[troop].mounted):
            return cell
    return None


def _unused_name(name: str, used: Sequence[str]) -> str:
    return next(each for n in count(2) if (each := f"{name[:50]} {n}") not in used)
