"""From an episode's fight to a small battle, of single figures or of his own squads, and back."""

from itertools import cycle

from msgspec.structs import replace

from ...base.grid import cell_name
from ...base.ids import Side, opaque
from ...base.records import replace as replace_record
from ...battle.game.setup import against_the_computer, muster
from ...battle.game.state import BattleState
from ...battle.protocol.dispatches import SideDifficulty
from ...battle.scenario.schema import (
    ArmyEntry,
    BattleScenario,
    CommanderEntry,
    MapEntry,
    SquadEntry,
)
from ...battle.world.roster import recount
from ...battle.world.state import BattleWorld
from ...characters.character import Character
from ...characters.health import life_of
from ...characters.service import cast_as
from ...rules.careers import Fighter
from ...rules.entries import FigureEntry, OrderEntry
from ...rules.ruleset import Rules
from ..formulas.forces import Squad
from ..protocol.careers import Career
from ..referee import officers
from ..referee.career import posts
from ..referee.career.battles import SkirmishResult, fight_of
from ..referee.context import DayContext

HIS_COLOUR: Side = "red"
_ABREAST = 0, -1, 1, -2, 2, -3  # rows from the middle
_APART = 2  # rows from the middle to each of two squads
_THEIR_LEADERS = "Corporal", "Sergeant"


def _seed(ctx: DayContext, career: Career) -> int:
    return opaque("skirmish", ctx.dice.seed, ctx.day, career.person)


def _figure(rules: Rules, fighter: Fighter) -> FigureEntry:
    return FigureEntry(
        name=fighter.name, troop=rules.careers.troop, at="", weapon=fighter.weapon,
        armour=fighter.armour, strength=fighter.strength, profile=fighter.profile,
        cards=fighter.cards,
    )  # fmt: skip


def _in_line(figures: list[FigureEntry], x: int, y: int) -> tuple[FigureEntry, ...]:
    """No two may be called alike."""
    found: dict[str, FigureEntry] = {}
    for each, row in zip(figures, _ABREAST, strict=False):
        name = each.name if each.name not in found else f"{each.name[:56]} {len(found) + 1}"
        found[name] = replace(each, name=name, at=cell_name((x, y + row)))
    return tuple(found.values())


def _figures(ctx: DayContext, career: Career, middle: int, east: int) -> tuple[ArmyEntry, ...]:
    rules, fight = ctx.rules, fight_of(ctx, career)
    arms = rules.careers.rank(career.rank)

    def armed(him: Character) -> FigureEntry:
        return cast_as(rules, him, _figure(rules, Fighter(him.name, arms.weapon, arms.armour)))

    him = officers.character(ctx, career.person)
    ours = [replace(armed(him), cards=arms.cards)]
    ours += [armed(each) for each in career.sworn if not fight.alone]
    ours += [_figure(rules, each) for each in fight.allies]
    red = ArmyEntry(
        name=him.name, home="west", knows_ground=True, figures=_in_line(ours, 2, middle)
    )
    foes = _in_line([_figure(rules, each) for each in fight.foes], east, middle)
    return red, ArmyEntry(name=fight.opponent, home="east", knows_ground=True, figures=foes)


def _party(ctx: DayContext, career: Career) -> dict[str, Squad]:
    """Those of his own squads that he takes, by names that differ from his and each other's."""
    fit = [each for each in posts.own_squads(ctx, career) if each.fit][: len(_THEIR_LEADERS)]
    own, found = officers.character(ctx, career.person).name, dict[str, Squad]()
    for squad in fit if fight_of(ctx, career).troops else ():
        taken = squad.name == own or squad.name in found
        found[f"{squad.name[:56]} {len(found) + 2}" if taken else squad.name] = squad
    return found


def _squads(ctx: DayContext, career: Career, middle: int, east: int) -> tuple[ArmyEntry, ...]:
    """Squad for squad, with each leader close behind his men."""
    fight, him = fight_of(ctx, career), officers.character(ctx, career.person)
    ours, theirs, party = [], [], _party(ctx, career)
    for nth, ((name, squad), troop) in enumerate(zip(party.items(), cycle(fight.troops))):
        y = middle + _APART * (2 * nth + 1 - len(party))
        ours.append(SquadEntry(
            name=name, troop=squad.troop, men=squad.fit, at=cell_name((2, y)),
            morale=max(1, squad.morale), experience=squad.experience // squad.men,
        ))  # fmt: skip
        men = max(1, squad.fit * fight.odds // 100)
        order = OrderEntry(do="move", to=(ours[-1].at,), on_sight="charge")
        theirs.append(SquadEntry(
            name=_THEIR_LEADERS[nth], troop=troop, men=men, at=cell_name((east, y)),
            morale=fight.morale, order=order,
        ))  # fmt: skip
    chief = cast_as(ctx.rules, him, CommanderEntry(name=him.name, at=cell_name((1, middle))))
    follow = OrderEntry(do="follow", follow=_THEIR_LEADERS[0])
    rival = CommanderEntry(name=fight.opponent, at=cell_name((east + 1, middle)), order=follow)
    return (
        ArmyEntry(name=him.name, home="west", knows_ground=True, commander=chief,
            squads=tuple(ours), plan="attack"),
        ArmyEntry(name=fight.opponent, home="east", knows_ground=True, commander=rival,
            squads=tuple(theirs), plan="attack"),
    )  # fmt: skip


def _scenario(ctx: DayContext, career: Career) -> BattleScenario:
    rules, fight = ctx.rules, fight_of(ctx, career)
    ground = rules.careers.grounds[fight.ground]
    rows, armies = ground.split(), _squads if fight.troops else _figures
    red, blue = armies(ctx, career, len(rows) // 2, len(rows[0]) - 3)
    return BattleScenario(
        title=fight.title, briefing=fight.text, turns=rules.careers.turns, on_time="blue",
        map=MapEntry(ground=ground), red=red, blue=blue,
    )  # fmt: skip


def open_skirmish(ctx: DayContext, career: Career, means: SideDifficulty) -> BattleState:
    rules, scenario, seed = ctx.rules, _scenario(ctx, career), _seed(ctx, career)
    levels = [name for name, each in rules.difficulty.items() if each.title == means.title]
    level = next(iter(levels or rules.difficulty))
    state = muster(rules, scenario, seed, against_the_computer(rules, scenario, HIS_COLOUR, level))
    him = officers.character(ctx, career.person)
    unit = state.world.units[opaque(seed, HIS_COLOUR, him.name)]
    unit.men[0] = replace_record(unit.men[0], life=max(1, unit.men[0].life - him.wounds))
    recount(rules, unit)
    return state


def result_of_skirmish(ctx: DayContext, career: Career, world: BattleWorld) -> SkirmishResult:
    him, seed = officers.character(ctx, career.person), _seed(ctx, career)
    gone = {each.unit: each for each in world.sides[HIS_COLOUR].departed}

    def life_left(name: str) -> int:
        id = opaque(seed, HIS_COLOUR, name)
        if id in gone:
            return gone[id].men[0].life if gone[id].fate == "left" else 0
        return world.units[id].men[0].life if id in world.units else 1

    left, won = life_left(him.name), bool(world.verdict and world.verdict.winner == HIS_COLOUR)
    wounds = max(0, life_of(ctx.rules, him) - him.wounds - left) if left else 0
    fallen = [each.name for each in career.sworn if not life_left(each.name)]
    lost = [each for each in world.sides[HIS_COLOUR].departed if each.fate != "left"]
    losses = {
        squad.id: sum([len(e.men) for e in lost if e.unit == opaque(seed, HIS_COLOUR, name)])
        for name, squad in _party(ctx, career).items()
    }
    return SkirmishResult(won, wounds, not left, fallen, losses)
