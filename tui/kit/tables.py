"""The tables that the kit's rules refer to, cut down to what is in this battle."""

from collections.abc import Iterator

from tigertally.core.battle.formulas.units import allowance_used
from tigertally.core.battle.view.table_setup import TableSetup
from tigertally.core.rules.battle import LightName, Terrain
from tigertally.core.rules.cards import Stance
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.troops import Formation, StanceRule

from ..battle.render.labels import LIGHTS
from ..toolkit.text import join_list, tr, tr_data
from .card_faces import cards_held, effect_words
from .content import Table, sentences, signed

_NONE = "-"


def ground_key(setup: TableSetup) -> Table:
    rules, skirmish = setup.rules, setup.scenario.skirmish

    def cost(percent: int) -> str:
        straight, diagonal = rules.movement.straight, rules.movement.diagonal
        points = f"{straight * percent // 100} / {diagonal * percent // 100}"
        return (str(allowance_used(percent)) if skirmish else points) if percent else _NONE

    rows = [["", tr("Ground"), tr("On foot"), tr("Mounted"), tr("Also")]]
    for each in rules.terrain.values():
        if each.symbol in setup.scenario.map.ground:
            facts = join_list(filter(None, _ground_facts(each, skirmish)))
            rows.append(
                [each.symbol, tr_data(each.title), cost(each.foot), cost(each.horse), facts]
            )
    note = sentences(
        tr("Steps to enter a cell.") if skirmish else tr("Points for a step, straight / diagonal."),
        not skirmish and setup.has("figure") and tr(
            "A figure's step costs the straight one over {n}, to the nearest.",
            n=rules.movement.straight,
        ),
        tr("A dash is impassable. The number in a cell's corner is its height in metres."),
    )  # fmt: skip
    return Table(tr("The ground's key"), rows, (1, 4, 3, 3, 20), note)


def _ground_facts(ground: Terrain, skirmish: bool) -> Iterator[str]:
    yield tr("cover {n}", n=ground.cover) if ground.cover else ""
    yield tr("shows only within {n}", n=ground.conceals) if ground.conceals else ""
    yield tr("its top is {n} m up", n=ground.screen) if ground.screen else ""
    yield tr("lifts men {n} m", n=ground.platform) if ground.platform else ""
    if skirmish:
        return
    yield tr("defence {n}", n=ground.defence) if ground.defence else ""
    yield tr("footing {n:+}", n=ground.footing) if ground.footing else ""
    yield tr("escape {n:+}%", n=ground.escape) if ground.escape else ""
    tiring = tr("{n}% of a breath a man for each round of march or bout", n=ground.tires)
    yield tiring if ground.tires else ""
    yield tr("shelter") if ground.shelter else ""
    yield tr("water") if ground.water else ""


def sky_table(setup: TableSetup) -> Table:
    rules, scenario = setup.rules, setup.scenario
    lights: set[LightName | None] = {"day", *(event.light for event in scenario.events)}
    lights |= {"dusk" if scenario.dusk else None, "night" if scenario.night else None}
    rows = [["", tr("Shows within"), tr("Shooting"), tr("Nerve"), tr("Escape"), tr("Long day")]]
    for name, light in rules.light.items():
        if name in lights:
            figures = signed(light.shooting), signed(light.nerve), f"{signed(light.escape)}%"
            rows.append([LIGHTS[name](), str(light.sight), *figures, ""])
    for sky, weather in rules.weather.items():
        if sky in (scenario.weather, *(event.weather for event in scenario.events)):
            title, sight = tr_data(weather.title), str(weather.sight)
            rows.append([title, sight, signed(weather.shooting), "", "", f"{weather.wear}%"])
    columns = 3 if scenario.skirmish else 6
    return Table(tr("Light and weather"), [row[:columns] for row in rows], [1] * columns)


def prop_table(setup: TableSetup) -> list[Table]:
    rules = setup.rules
    rows = [[tr("Prop"), tr("Kingdom"), tr("Life"), tr("Penalty"), tr("Also")]]
    for kind in dict.fromkeys(each.unit.troop for each in setup.pieces if each.unit.role == "prop"):
        prop = rules.props[kind]
        harm = sentences(*(effect_words(rules, None, each) for each in prop.failure))
        facts = sentences(
            prop.bars == "horse" and tr("It stops only horse."),
            prop.alarm and tr("It finds enemies within {n} as each round ends.", n=prop.alarm),
            harm and tr("Its harm: {harm}", harm=harm),
        )
        kingdom = tr_data(rules.kingdoms[prop.kingdom].title)
        rows.append([tr_data(prop.title), kingdom, str(prop.life), str(prop.penalty), facts])
    note = tr(
        "A squad that marches into one throws its Melee less the penalty, and a success does its "
        "weapon's damage."
    )
    table = Table(tr("Props"), rows, (3, 3, 2, 2, 14), "" if setup.scenario.skirmish else note)
    return [table] if len(rows) > 1 else []


def battle_tables(setup: TableSetup) -> list[Table]:
    rules = setup.rules
    return [
        _melee(rules),
        _formations(setup),
        _stances(setup),
        _morale(rules),
        _nerve(rules),
        _shooting(rules),
        _other_tests(rules),
    ]


def _modifiers(title: str, rows: list[tuple[str, str]], note: str = "") -> Table:
    """Two to a row."""
    cells = [cell for row in rows for cell in row] + ["", ""] * (len(rows) % 2)
    paired = [cells[nth : nth + 4] for nth in range(0, len(cells), 4)]
    return Table(title, [[], *paired], (10, 3.6, 10, 3.6), note)


def _melee(rules: Rules) -> Table:
    melee, breath = rules.melee, rules.breath
    rows = [
        (tr("Own formation: its attack to that side, and its drill"), tr("add")),
        (tr("His formation: its defence on that side, and its drill"), tr("subtract")),
        (tr("Own stance's attack, and own ground's footing"), tr("add")),
        (tr("His stance's defence, and his ground's defence"), tr("subtract")),
        (tr("Winded / spent"), signed(-breath.winded_penalty, -breath.spent_penalty)),
        (tr("Disordered / he is"), signed(-melee.disordered, melee.disordered)),
        (
            tr("Against 1, 2 or more foes of its own size; smaller ones count together"),
            signed(*melee.outnumbered),
        ),
        (tr("It has {n}% of his men, or more", n=melee.numbers), signed(1)),
        (tr("It stands {n} m higher, or more", n=melee.height), signed(melee.height_bonus)),
        (tr("He is mounted and to its front"), tr("see roster")),
        (tr("Its charge lands in this round, and he is not set to meet it"), tr("its shock")),
        (
            tr("It is set to meet his charge, to its front"),
            tr("stance's, {n:+}", n=melee.charge_checked),
        ),
        (tr("Desperate"), signed(melee.desperate)),
        (tr("His troop frightens it"), signed(-melee.afraid)),
    ]
    note = tr("A charge's shock is the card's, the troop's and the formation's together.")
    return _modifiers(tr("The melee table"), rows, note)


def _formations(setup: TableSetup) -> Table:
    rules = setup.rules
    troops = [rules.troops[each.unit.troop] for each in setup.pieces if each.unit.role == "squad"]
    rows = [["", tr("Attack"), tr("Defence"), tr("Drill"), tr("Leader hit"), tr("Also")]]
    for name, each in rules.formations.items():
        if any(name in troop.formations for troop in troops):
            figures = signed(*each.attack), signed(*each.defence), signed(*each.drill)
            facts = join_list(filter(None, _formation_facts(each)))
            rows.append([tr_data(each.title), *figures, f"{each.leader_share}%", facts])
    note = tr("To the front / flank / rear. Drill and wheeling are for novice / trained / veteran.")
    return Table(tr("Formations"), rows, (2, 3, 3, 3, 2.5, 12), note)


def _formation_facts(each: Formation) -> Iterator[str]:
    yield tr("a wing on each side") if each.wings else ""
    yield tr("moves only forward") if each.forward_only else ""
    yield (
        tr("wheels {n} rounds slower", n=" / ".join(map(str, each.wheel)))
        if any(each.wheel)
        else ""
    )
    yield tr("all blows and charges count as to its front") if each.all_round else ""
    yield tr("marching order") if each.unready else ""
    yield tr("{n}% pace on a road", n=each.road_pace) if each.road_pace != 100 else ""
    yield tr("shock {n:+}", n=each.shock) if each.shock else ""
    yield tr("{n:+} to shots at it", n=each.exposed) if each.exposed else ""


def _stances(setup: TableSetup) -> Table:
    rules = setup.rules
    cards = [rules.cards[name] for each in setup.pieces for name in cards_held(rules, each.unit)]
    effects = [effect for card in cards for effect in (*card.success, *card.failure)]
    used = {effect.name for effect in effects if isinstance(effect, Stance)}
    rows = [["", tr("Attack"), tr("Defence"), tr("Also")]]
    for name, each in rules.stances.items():
        if name in used:
            facts = join_list(filter(None, _stance_facts(rules, each)))
            rows.append([tr_data(each.title), signed(each.attack), signed(each.defence), facts])
    return Table(tr("Stances"), rows, (4, 2, 2, 18))


def _stance_facts(rules: Rules, each: StanceRule) -> Iterator[str]:
    yield tr("set to meet a charge: {n:+}", n=each.against_charge) if each.against_charge else ""
    yield tr("{n:+} to shots at it", n=each.exposed) if each.exposed else ""
    yield tr("shows only within {n}", n=each.conceals) if each.conceals else ""
    if each.joint and each.skill:
        n, skill = rules.melee.joint_men, tr_data(rules.skills[each.skill].title)
        yield (
            tr("+1 attack for each {n} men that {skill} counts", n=n, skill=skill)
            if each.joint == "attack"
            else tr("+1 defence for each {n} men that {skill} counts", n=n, skill=skill)
        )
    if each.yields:
        share = rules.morale.yielding_loss
        yield tr(
            "any loss pushes it back; it feels {n}% of morale lost to one foe, unless he alone is "
            "mounted",
            n=share,
        )
    if each.looks_routed:
        yield tr("{n:+} to keep it up; contact ends it", n=rules.melee.under_way)
    if each.presses_on:
        yield tr(
            "if it is not winded and a foe is shaken as the bout ends, it pays {n}% of a breath a "
            "man, loses the stance, and the bout lasts a turn more",
            n=rules.bout.press_on,
        )


def _morale(rules: Rules) -> Table:
    morale = rules.morale
    rows = [
        (tr("Each hit: front / flank / rear *"), " / ".join(f"{n / 100:g}" for n in morale.hits)),
        (tr("Each hit of a volley *"), f"{morale.missile_hits / 100:g}"),
        (tr("Each man killed *"), str(morale.death)),
        (tr("The shock of a charge that lands or is repulsed **"), str(morale.charged)),
        (
            tr("Losing in a lull to a card that beats its own, and stays **"),
            str(rules.bout.outguessed),
        ),
        (
            tr("Ambushed / more in marching order / more if winded"),
            f"{morale.ambushed} / {morale.ambushed_unready} / {morale.ambushed_winded}",
        ),
        (
            tr(
                "Failing to retire, with an enemy within {n}: novice / trained / veteran",
                n=rules.sight.ranks,
            ),
            " / ".join(map(str, morale.faltered)),
        ),
        (
            tr("Its leader falls / its subordinate commander does"),
            f"{morale.leader_fell} / {morale.officer_lost}",
        ),
        (tr("A friend breaks within {n} ***", n=morale.witness), str(morale.friend_broke)),
        (tr("An enemy breaks within {n}: it gains ***", n=morale.witness), str(morale.enemy_broke)),
        (tr("Disordered by fleeing friends"), str(morale.trampled)),
        (tr("Each turn that it ends encircled"), str(morale.encircled)),
        (
            tr("Each turn within {n} of a troop that frightens it", n=morale.fear_reach),
            str(morale.fear),
        ),
        (tr("The enemy first holds the camp; then none is regained"), str(morale.camp_lost)),
    ]
    note = tr(
        "* Times {full} over its men, if it has fewer.  ** Times the other's men over its own, at "
        "most twice; so is any morale that a card takes from an enemy. A smaller squad causes "
        "disorder only at that chance.  *** Times the broken squad's men over {full}.  What "
        "friends cause is felt at {panic}% by novice / trained / veteran men. Fear alone, or "
        "friends with no enemy near, make no steady squad waver. Rest and lulls restore morale "
        "only to where it began.",
        full=rules.melee.full_men, panic=" / ".join(map(str, morale.panic)),
    )  # fmt: skip
    return _modifiers(tr("The morale table"), rows, note)


def _nerve(rules: Rules) -> Table:
    morale = rules.morale
    rows = [
        (
            tr("Each full {step} morale below {n}", step=morale.nerve_step, n=morale.shaken),
            signed(-1),
        ),
        (
            tr("Its commander is within {n}", n=morale.commander_near),
            signed(morale.commander_bonus),
        ),
        (tr("Desperate / disordered"), signed(morale.desperate_nerve, -rules.melee.disordered)),
        (tr("The light"), tr("add")),
    ]
    return _modifiers(tr("The nerve table"), rows)


def _shooting(rules: Rules) -> Table:
    shooting, melee = rules.shooting, rules.melee
    rows = [
        (tr("Beyond {n}% of the range", n=shooting.long_range), signed(-shooting.long_penalty)),
        (tr("The target is in a fight"), signed(-shooting.into_melee)),
        (tr("From his flank or rear"), signed(shooting.open_side)),
        (tr("From {n} m higher, or more", n=melee.height), signed(melee.height_bonus)),
        (tr("The cover of his ground"), tr("subtract")),
        (tr("The light, the weather, his stance and formation, and armour pierced"), tr("add")),
    ]
    return _modifiers(tr("The shooting table"), rows)


def _other_tests(rules: Rules) -> Table:
    melee, breath, near = rules.melee, rules.breath, rules.morale.commander_near
    rows = [
        (
            tr("Any test of Body: winded / spent"),
            signed(-breath.winded_penalty, -breath.spent_penalty),
        ),
        (tr("In a lull: disordered / desperate"), signed(-melee.disordered, melee.desperate)),
        (tr("In a lull, with its commander within {n}", n=near), tr("his Guidance")),
        (tr("In a lull: what the card is helped by"), tr("add")),
    ]
    note = tr(
        "Cover there is ground with a defence. Faster is half as fast again, by the troop's pace."
    )
    return _modifiers(tr("Cards' tests"), rows, note)
