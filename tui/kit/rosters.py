"""Each unit's roster, with its sums done by the same formulas that the referee uses."""

from collections.abc import Iterator

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import Side
from tigertally.core.base.records import replace
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.blows import blows_of, frontage_of, likely_force, volley_force
from tigertally.core.battle.formulas.command_cards import breath_regained
from tigertally.core.battle.formulas.condition import profile_of
from tigertally.core.battle.formulas.modifiers import (
    card_modifiers,
    melee_modifiers,
    nerve_modifiers,
)
from tigertally.core.battle.formulas.opposed import champion_modifiers, guidance
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.table_setup import Piece, TableSetup
from tigertally.core.rules.cards import Charge, Shoot
from tigertally.core.rules.profile import COMPONENTS, ENERGIES, MEANS
from tigertally.core.rules.rolls import Modifiers
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.throws import value_of

from ..battle.render.labels import FACINGS, TRAINING, score_name
from ..toolkit.text import join_list, tr, tr_data, trn
from .card_faces import cards_held, harm_words
from .content import Roster, Table, Track, sentences, signed

_MARGINS = range(1, 9)
_MOST_BOXES = 12
# The tables add these, since they change in play.
_PASSING = "their", "footing", "afraid", "against_horse", "day", "low_morale"


def _lasting(modifiers: Modifiers) -> int:
    return value_of(tuple(each for each in modifiers if not each[0].startswith(_PASSING)))


def _fresh(unit: Sighting) -> Sighting:
    return replace(unit, breath=100, foes=0, opposed=0, stance=None, tile=0, desperate=False)


def roster_of(rules: Rules, piece: Piece) -> Roster:
    unit = _fresh(piece.unit)
    kind = [tr_data(rules.troops[unit.troop].title)]
    kind += [TRAINING[unit.training]()] if unit.role == "squad" else []
    cell, facing = cell_name(unit.cell), FACINGS[unit.facing]()
    place = tr("arrives at {cell}", cell=cell) if piece.late else tr("at {cell}", cell=cell)
    if unit.formation:
        formation = tr_data(rules.formations[unit.formation].title)
        place = tr(
            "{place} in {formation}, facing {way}", place=place, formation=formation, way=facing
        )
    heading = tr("{name}: {facts}", name=piece.name, facts=join_list([*kind, place]))
    if unit.role == "squad":
        lines, tracks = _of_a_squad(rules, piece, unit)
    else:
        lines, tracks = _of_one_man(rules, piece, unit)
    if unit.ammunition:
        tracks.append(Track(tr("Shots"), unit.ammunition))
    usual = _usual_wait(rules, unit)
    cards = (_card(rules, name, unit, usual) for name in cards_held(rules, unit))
    lines.append(
        tr("Cards, with a wait of {n} unless shown: {list}.", n=usual, list=join_list(cards))
    )
    return Roster(piece.label, heading, lines, [*tracks, Track(tr("Wait"), 0)])


def _usual_wait(rules: Rules, unit: Sighting) -> int:
    waits = [units.card_rounds(rules, name, unit)[1] for name in cards_held(rules, unit)]
    return min(waits, default=1)


def _card(rules: Rules, name: str, unit: Sighting, usual: int) -> str:
    card, modifiers = rules.cards[name], card_modifiers(rules, name, unit)
    rounds, wait = units.card_rounds(rules, name, unit)
    talent = sum(points for code, points in modifiers if code.startswith("talent"))
    cost, dealt = units.breath_cost(rules, card, unit), unit.sheet.dealt if unit.sheet else ()
    facts = [
        tr("wait {n}", n=wait) if wait != usual and card.when == "free" else "",
        tr("acts in its round {n}", n=rounds) if card.delayed and rounds > 1 else "",
        tr("{n} breath", n=cost) if cost else "",
        tr("reach {n}", n=units.reach_of(rules, card, unit))
        if isinstance(card.lead, Charge)
        else "",
        tr("Talent {n:+} included", n=talent) if talent and unit.sheet else "",
        trn("{n} use", "{n} uses", dealt.count(name)) if card.dealt else "",
    ]
    words = f"{tr_data(card.title)} {signed(_lasting(modifiers))}".replace(" ", "\u00a0")
    return (
        tr("{card} ({facts})", card=words, facts=join_list(filter(None, facts)))
        if any(facts)
        else words
    )


def _of_a_squad(rules: Rules, piece: Piece, unit: Sighting) -> tuple[list[str], list[Track]]:
    troop, profile, morale = rules.troops[unit.troop], profile_of(rules, unit), rules.morale
    bare = replace(unit, formation=None)
    nerve = _lasting(nerve_modifiers(rules, unit, False, "day"))
    second = nerve - profile.score(morale.test.means) + profile.score(morale.second_chance)
    assert unit.kit is not None
    armour, weapon = rules.armour[unit.kit.armour], rules.weapons[unit.kit.weapon]
    guard = armour.protection + profile.resistance * rules.figures.resistance_defends
    values = tr(
        "Melee {melee}, Guard {guard}, Nerve {nerve}, Speed {speed}, strength {strength}, troop's "
        "pace {pace}.",
        melee=signed(_lasting(melee_modifiers(rules, bare, bare))), guard=guard,
        nerve=signed(nerve, second), speed=profile.speed, strength=troop.strength, pace=troop.pace,
    )  # fmt: skip
    frightened = join_list((tr_data(rules.troops[name].title) for name in troop.frightens), "and")
    traits = sentences(
        weapon.against_horse and tr("Against horse {n:+}.", n=weapon.against_horse),
        troop.mounted and tr("Mounted."),
        troop.shock and tr("Shock {n:+}.", n=troop.shock),
        frightened and tr("It frightens {troops}.", troops=frightened),
        tr(
            "Winded below {winded} breath, and spent below {spent}. Disorder lasts {rounds} more "
            "rounds.",
            winded=-(-piece.full_breath * rules.breath.winded // 100),
            spent=-(-piece.full_breath * rules.breath.spent // 100),
            rounds=units.disorder_rounds(rules, unit.leader),
        ),
    )
    saves = tr(
        "Its armour saves {n}%, and a man has {life} life.", n=armour.saves, life=piece.men[-1].life
    )
    lines = [
        sentences(values, traits),
        sentences(*_arms(rules, unit), saves, _leader(rules, piece)),
    ]
    breath = sum(man.breath for man in piece.men)
    tracks = [
        Track(tr("Men"), unit.men),
        Track(tr("Morale"), unit.morale),
        Track(tr("Breath"), breath),
    ]
    return lines, tracks


def _leader(rules: Rules, piece: Piece) -> str:
    unit = piece.unit
    if (leader := unit.leader) is None:
        return tr("It has no leader of its own.")
    counted = {
        rules.skills[name].title: units.effective_men(rules, unit, name) for name in leader.skills
    }
    skills = join_list(f"{tr_data(title)} {men}" for title, men in counted.items() if men)
    return sentences(
        tr(
            "Leader: level {level}, {life} life, Champion {champion}.",
            level=units.level_of(rules, leader), life=piece.men[0].life,
            champion=signed(value_of(champion_modifiers(rules, unit.troop, leader))),
        ),
        skills and tr("Men that his skills count: {list}.", list=skills),
    )  # fmt: skip


def _arms(rules: Rules, unit: Sighting) -> Iterator[str]:
    assert unit.kit is not None
    weapon, missile = rules.weapons[unit.kit.weapon], units.missile_of(rules, unit)

    def damage(level: int) -> str:
        harm = rules.figures.damage[level - 1]
        if unit.sheet:
            return tr("level {n}", n=level)
        return tr("a wound takes {harm}", harm=harm_words(harm))

    component = [score_name(weapon.component)] if unit.sheet else []
    facts = join_list([*component, damage(weapon.damage)])
    yield tr("Weapon: {name} ({facts}).", name=tr_data(weapon.title), facts=facts)
    if missile is None:
        return
    hasty = units.shots_of(rules, Shoot(aimed=False), replace(unit, loaded=missile.magazine))
    rate = volley_force(rules, missile, unit.men, 1) / rules.shooting.hit_scale
    parts = [
        tr("range {n}", n=missile.range + units.perception_reach(rules, unit)),
        damage(missile.damage),
        "" if unit.sheet else tr("rate {rate:.3f}", rate=rate),
        trn("{n} hasty shot", "{n} hasty shots", hasty),
        tr("pierces {n}", n=missile.pierces) if missile.pierces else "",
        trn("spanned after {n} shot", "spanned after {n} shots", missile.magazine)
        if missile.magazine
        else "",
        tr("packed at the start") if missile.assembly else "",
    ]
    yield tr(
        "Missile: {name} ({facts}).",
        name=tr_data(missile.title),
        facts=join_list(filter(None, parts)),
    )


def _of_one_man(rules: Rules, piece: Piece, unit: Sighting) -> tuple[list[str], list[Track]]:
    [man], profile = piece.men, profile_of(rules, unit)
    pools = (tr("Life"), man.life), (tr("Breath"), man.breath)
    tracks = [Track(name, n, n <= _MOST_BOXES and name == pools[0][0]) for name, n in pools]
    if unit.role != "figure":
        pace = tr("Pace {n}.", n=units.pace_of(rules, unit))
        if unit.role != "commander":
            return [pace], []
        said = tr(
            "Guidance {guidance}. Each turn he regains {idle} breath, or {busy} if he lays a card.",
            guidance=signed(value_of(guidance(rules, unit, unit))),
            idle=breath_regained(rules, unit, True), busy=breath_regained(rules, unit, False),
        )  # fmt: skip
        return [sentences(pace, said)], tracks
    assert unit.kit is not None
    scores = [f"{score_name(name)} {signed(profile.score(name))}" for name in (*COMPONENTS, *MEANS)]
    energies = [f"{score_name(name)} {profile.score(name)}" for name in ENERGIES]
    kingdoms = [
        f"{tr_data(kingdom.title)} {profile.score_in(name)}"
        for name, kingdom in sorted(rules.kingdoms.items(), key=lambda e: e[0] != profile.kingdom)
        if profile.score_in(name)
    ]
    others = tr(
        "Energies: {energies}. Kingdoms, his own first: {kingdoms}. Armour {armour}.",
        energies=join_list(energies), kingdoms=join_list(kingdoms),
        armour=rules.armour[unit.kit.armour].protection,
    )  # fmt: skip
    mounted = rules.troops[unit.troop].mounted and tr("Mounted.")
    return [
        tr("{list}.", list=join_list(scores)),
        sentences(others, mounted, *_arms(rules, unit)),
    ], tracks


def squad_table(setup: TableSetup, side: Side) -> Table:
    """Squads that are alike share their rows."""
    rules, melee = setup.rules, setup.rules.melee
    alike: dict[tuple[tuple[str, ...], ...], list[str]] = {}
    for piece in (each for each in setup.of(side) if each.unit.role == "squad"):
        shapes = []
        for name in rules.troops[piece.unit.troop].formations:
            unit = replace(_fresh(piece.unit), formation=name)
            assert unit.kit is not None
            rate = likely_force(rules, unit) / melee.hit_scale / 100
            blows = blows_of(rules, unit.kit.weapon, rules.troops[unit.troop].agility, 100)
            figures = units.pace_of(rules, unit), frontage_of(rules, unit), blows
            hits = (f"{int(100 * rate * (n + melee.hit_base) + 1e-9) / 100:.2f}" for n in _MARGINS)
            title = tr_data(rules.formations[name].title)
            shapes.append((title, *map(str, figures), *hits, f"{rate:.3f}"))
        alike.setdefault(tuple(shapes), []).append(piece.label)
    heads = tr("Squads"), tr("Formation"), tr("Pace"), tr("Front"), tr("Blows")
    rows = [[*heads, *map(str, _MARGINS), tr("Each more")]]
    for formations, labels in alike.items():
        rows += [["" if nth else " ".join(labels), *row] for nth, row in enumerate(formations)]
    note = tr(
        "Hits in melee, by the winner's margin. The front is for the men that it begins with, and "
        "shrinks with them, to the nearest man. Blows are at most 1, and 1 more for each full {n}% "
        "of its breath. With a smaller front or fewer blows, hits are fewer in proportion.",
        n=melee.breath_per_blow,
    )
    return Table(
        tr("The table of squads"), rows, (4, 3.2, 2, 2, 2, *[2] * len(_MARGINS), 3.4), note
    )
