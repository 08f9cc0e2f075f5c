"""The named modifiers of every test. The referee feeds it facts; a preview feeds it beliefs.

The codes are those of data/text/en/modifiers.toml.
"""

from collections.abc import Iterable

from ...base.grid import Cell, distance
from ...rules.battle import LightName
from ...rules.cards import CardRule, Formula, Redefine, Retire, Shoot, Stance, Strike
from ...rules.rolls import Modifier, Modifiers
from ...rules.ruleset import Rules
from ...rules.throws import value_of
from .condition import UnitCondition, faces, is_mounted, profile_of, side_towards
from .resolved import resolved
from .units import effective_men, level_of, missile_of, reach_of, strength_of

_SIDES = ("front", "flank", "rear")


def card_modifiers(
    rules: Rules,
    name: str,
    me: UnitCondition,
    target: UnitCondition | None = None,
    light: LightName = "day",
    precision: int = 0,
    weather: str | None = None,
) -> Modifiers:
    card = rules.cards[name]
    found = _formula(rules, card.test, name, me, target)
    found.append((f"titled:{card.title}", card.bonus))
    found += _condition(rules, card.test, me)
    found += [("precision", precision), _talent(rules, name, me, card)]
    if not card.routine:
        if isinstance(card.lead, Shoot):
            found += _shot(rules, card, me, target, light)
            if weather:
                sky = rules.weather[weather]
                found.append((f"titled:{sky.title}", sky.shooting))
        elif me.role == "squad":
            found.append(("training", rules.melee.training[me.training]))
        if isinstance(card.lead, Retire) and _keeps_feigning(rules, card, me):
            found.append(("under_way", rules.melee.under_way))
        if target and card.aimed_at_enemy and me.role == "figure":
            found += _figure_attack(rules, card, me, target)
    return _finish(rules, found)


def _keeps_feigning(rules: Rules, card: CardRule, me: UnitCondition) -> bool:
    if me.stance is None or not rules.stances[me.stance].looks_routed:
        return False
    return any(isinstance(each, Stance) and each.name == me.stance for each in card.success)


def _odds_against(me: UnitCondition, foe: UnitCondition) -> int:
    """How many squads of its own size it has to do with: several small ones may count as one."""
    return max(1, min(me.foes, (2 * (me.opposed or me.foes * foe.men) + me.men) // (2 * me.men)))


def is_outnumbered(me: UnitCondition) -> bool:
    return _odds_against(me, me) > 1


def _arms(rules: Rules, me: UnitCondition, weapon: str, at_horse: bool) -> list[Modifier]:
    """Mixed weapons count by their shares of the men."""
    if not me.arms:
        rule = rules.weapons[weapon]
        against = rule.against_horse * at_horse
        return [(f"titled:{rule.title}", rule.attack), (f"against_horse:{rule.title}", against)]
    points = men = 0
    for name, count in me.arms:
        rule = rules.weapons[name]
        points += count * (rule.attack + rule.against_horse * at_horse)
        men += count
    return [("mixed_arms", (2 * points + men) // (2 * men))]


def stands_higher(rules: Rules, me: UnitCondition, foe: UnitCondition) -> bool:
    lift = rules.tiles[me.tile].platform - rules.tiles[foe.tile].platform
    return me.metres + lift - foe.metres >= rules.melee.height


def stance_bonus(rules: Rules, unit: UnitCondition, name: str, kind: str) -> int:
    """What a stance gives this squad in "attack" or in "defence"."""
    stance = rules.stances[name]
    bonus = stance.attack if kind == "attack" else stance.defence
    if stance.joint == kind and stance.skill is not None:
        bonus += effective_men(rules, unit, stance.skill) // rules.melee.joint_men
    return bonus


def melee_modifiers(
    rules: Rules, me: UnitCondition, foe: UnitCondition, shock: int = 0, foe_shock: int = 0
) -> Modifiers:
    """One squad's side of an exchange. Shock is what a charge brings to its round of contact."""
    melee = rules.melee
    found = _formula(rules, melee.test, "melee", me, foe) + _condition(rules, melee.test, me)
    found += [
        _talent(rules, "melee", me),
        ("training", melee.training[me.training]),
        ("outnumbered", melee.outnumbered[min(_odds_against(me, foe), len(melee.outnumbered)) - 1]),
        ("inspired", me.inspired),
        ("footing", rules.tiles[me.tile].footing),
        ("disordered", -melee.disordered * me.disordered),
        ("desperate", melee.desperate * me.desperate),
        *_protection(rules, foe, 0),
    ]
    facing = side_towards(rules, me, foe.cell)
    if me.kit:
        at_horse = is_mounted(rules, foe) and faces(rules, me, foe.cell)
        found += _arms(rules, me, me.kit.weapon, at_horse)
    if foe.role == "prop":
        return _finish(rules, found)
    if me.troop in (troop := rules.troops[foe.troop]).frightens:
        found.append((f"afraid:{troop.title}", -melee.afraid))
    if me.formation:
        mine = rules.formations[me.formation]
        found.append((f"own_{_SIDES[facing]}:{mine.title}", mine.attack[facing]))
        found.append((f"own_drill:{mine.title}", mine.drill[me.training]))
    struck = side_towards(rules, foe, me.cell)
    if foe.formation:
        theirs = rules.formations[foe.formation]
        found.append((f"their_{_SIDES[struck]}:{theirs.title}", -theirs.defence[struck]))
        found.append((f"their_drill:{theirs.title}", -theirs.drill[foe.training]))
    if me.stance:
        stance = rules.stances[me.stance]
        found.append((f"titled:{stance.title}", stance_bonus(rules, me, me.stance, "attack")))
        if foe_shock and faces(rules, me, foe.cell):
            found.append((f"against_charge:{stance.title}", stance.against_charge))
            found.append(("charge_checked", melee.charge_checked * meets_charge(rules, me, foe)))
    if foe.stance:
        stance = rules.stances[foe.stance]
        found.append(
            (f"their_stance:{stance.title}", -stance_bonus(rules, foe, foe.stance, "defence"))
        )
    if shock and not meets_charge(rules, foe, me):
        found += _shock(rules, me, shock)
    # Depth tells against each small squad, however many of them there are.
    if me.men * 100 >= foe.men * melee.numbers:
        found.append(("greater_numbers", 1))
    if stands_higher(rules, me, foe):
        found.append(("higher_ground", melee.height_bonus))
    found.append(("their_ground", -rules.tiles[foe.tile].defence))
    found.append(("their_disorder", melee.disordered * foe.disordered))
    return _finish(rules, found)


def _shock(rules: Rules, me: UnitCondition, shock: int) -> list[Modifier]:
    """What the card, the troop and the formation each bring to a charge."""
    troop, formation = rules.troops[me.troop], rules.formations.get(me.formation or "")
    parts = [(f"charging:{each.title}", each.shock) for each in (troop, formation) if each]
    return [("charge", shock - value_of(tuple(parts))), *parts]


def same_posture(rules: Rules, one: UnitCondition, other: UnitCondition) -> bool:
    """Whether they agree in all that a modifier reads, apart from their places and their sheets.

    If so, the referee need not do the same sum again in the next round.
    """
    play = resolved(rules)
    return (
        one.men == other.men
        and one.role == other.role
        and one.troop == other.troop
        and one.formation == other.formation
        and one.stance == other.stance
        and one.kit is other.kit
        and one.leader is other.leader
        and (one.breath < play.spent) == (other.breath < play.spent)
        and (one.breath < play.winded) == (other.breath < play.winded)
        and one.training == other.training
        and one.disordered == other.disordered
        and one.foes == other.foes
        and one.desperate == other.desperate
        and one.champion == other.champion
        and one.opposed == other.opposed
        and one.inspired == other.inspired
        and one.arms == other.arms
    )


def meets_charge(rules: Rules, unit: UnitCondition, charger: UnitCondition) -> bool:
    """Whether a unit is set to receive a charge from that quarter."""
    if unit.stance is None or rules.stances[unit.stance].against_charge <= 0:
        return False
    return faces(rules, unit, charger.cell)


def nerve_modifiers(
    rules: Rules, me: UnitCondition, commander_near: bool, light: LightName
) -> Modifiers:
    """Holding out: against breaking, or against disorder."""
    morale = rules.morale
    found = _formula(rules, morale.test, "nerve", me, None)
    found += [
        _talent(rules, "nerve", me),
        ("standing_together", morale.nerve),
        ("training", rules.melee.training[me.training]),
        ("low_morale", -(max(0, morale.shaken - me.morale) // morale.nerve_step)),
        ("commander_near", morale.commander_bonus * commander_near),
        ("nowhere_to_run", morale.desperate_nerve * me.desperate),
        ("disordered", -rules.melee.disordered * me.disordered),
        (light, rules.light[light].nerve),
    ]
    return _finish(rules, found)


def rally_modifiers(
    rules: Rules, me: UnitCondition, routed: UnitCondition | None, now: int, enemies: Iterable[Cell]
) -> Modifiers:
    """Added to a rally card. The nearest routed band is easier before it has run long or far."""
    rout = rules.rout
    danger = any(distance(me.cell, cell) <= rout.rally_danger for cell in enemies)
    found = [
        ("leader_level", level_of(rules, me.leader)),
        ("enemy_close", -rout.rally_danger_penalty * danger),
    ]
    if routed and routed.broke:
        round, cell = routed.broke
        found.append(("time_in_flight", -((now - round) // rout.rally_rounds)))
        found.append(("scattered", -(distance(cell, routed.cell) // rout.rally_cells)))
    return _finish(rules, found)


def component_of(rules: Rules, test: Formula, name: str, me: UnitCondition) -> str:
    """The instrument picks the Component, unless a modifier has redefined the action."""
    for mark in me.sheet.marks if me.sheet else ():
        effect = mark.effect
        if isinstance(effect, Redefine) and effect.card == name and effect.component:
            return effect.component
    if test.component != "weapon":
        return test.component
    return rules.weapons[me.kit.weapon].component if me.kit else "body"


def _formula(
    rules: Rules, test: Formula, name: str, me: UnitCondition, target: UnitCondition | None
) -> list[Modifier]:
    profile = profile_of(rules, me)
    component = component_of(rules, test, name, me)
    kingdom = test.kingdom
    if kingdom == "target" and target:
        kingdom = profile_of(rules, target).kingdom
    elif kingdom in ("own", "target"):
        kingdom = profile.kingdom
    return [
        (component, profile.score(component)),
        (test.means, profile.score(test.means)),
        (f"titled:{rules.kingdoms[kingdom].title}", profile.score_in(kingdom)),
    ]


def _condition(rules: Rules, test: Formula, me: UnitCondition) -> list[Modifier]:
    """What weighs on physical tests."""
    if test.component not in ("body", "weapon"):
        return []
    found = [("own_armour", -rules.armour[me.kit.armour].hindrance)] if me.kit else []
    if me.role == "squad" and me.breath < rules.breath.spent:
        found.append(("spent", -rules.breath.spent_penalty))
    elif me.role == "squad" and me.breath < rules.breath.winded:
        found.append(("winded", -rules.breath.winded_penalty))
    return found


def talent_from(rules: Rules, attribute: int) -> int:
    return sum([attribute >= least for least in rules.dice.talent_from])


def _talent(rules: Rules, test: str, me: UnitCondition, card: CardRule | None = None) -> Modifier:
    """Talents never stack: only the best one counts."""
    best = ("", 0)
    offers: list[Modifier] = []
    for name in me.leader.skills if me.leader else ():
        skill = rules.skills[name]
        if test in skill.tests and effective_men(rules, me, name):
            offers.append((f"talent_for:{skill.title}", skill.talent))
    if me.leader:
        offers += [("talent_practice", n) for name, n in me.leader.talents if name == test]
    if me.sheet:
        for mark in me.sheet.marks:
            if isinstance(mark.effect, Redefine) and mark.effect.card == test:
                offers.append((f"talent_for:{rules.cards[mark.card].title}", mark.effect.talent))
    if test == "melee" or (card and isinstance(card.lead, Strike) and card.lead.level is None):
        strength = max(me.champion, strength_of(rules, me))
        offers.append(("talent_strength", talent_from(rules, strength)))
    if card and card.attribute and me.leader:
        score: int = getattr(me.leader, card.attribute)
        offers.append((f"talent_{card.attribute}", talent_from(rules, score)))
    for offer in offers:
        if offer[1] > best[1]:
            best = offer
    return best


def _protection(rules: Rules, target: UnitCondition, pierces: int | None) -> list[Modifier]:
    """Resistance, and armour unless the attack is one that armour means nothing to."""
    if target.role == "prop":
        prop = rules.props[target.troop]
        return [(f"titled:{prop.title}", -prop.penalty)]
    found = []
    if rules.figures.resistance_defends:
        found.append(("their_resistance", -profile_of(rules, target).resistance))
    if target.kit and pierces is not None:
        armour = rules.armour[target.kit.armour]
        found.append((f"their:{armour.title}", -max(0, armour.protection - pierces)))
    return found


def _shot(
    rules: Rules, card: CardRule, me: UnitCondition, target: UnitCondition | None, light: LightName
) -> list[Modifier]:
    missile, shooting = missile_of(rules, me), rules.shooting
    if missile is None:
        return []
    found: list[Modifier] = [(light, rules.light[light].shooting)]
    if me.role == "squad":
        found.append((f"training_with:{missile.title}", missile.skill[me.training]))
    if target is None:
        return found
    found += _protection(rules, target, missile.pierces)
    found.append(("cover", -rules.tiles[target.tile].cover))
    if distance(me.cell, target.cell) * 100 > reach_of(rules, card, me) * shooting.long_range:
        found.append(("long_range", -shooting.long_penalty))
    if me.metres - target.metres >= rules.melee.height:
        found.append(("higher_ground", rules.melee.height_bonus))
    if target.foes:
        found.append(("into_melee", -shooting.into_melee))
    if target.stance:
        stance = rules.stances[target.stance]
        found.append((f"their_stance:{stance.title}", stance.exposed))
    if target.formation:
        formation = rules.formations[target.formation]
        found.append((f"their:{formation.title}", formation.exposed))
        if not faces(rules, target, me.cell):
            found.append(("their_open_side", shooting.open_side))
    return found


def _figure_attack(
    rules: Rules, card: CardRule, me: UnitCondition, target: UnitCondition
) -> list[Modifier]:
    if isinstance(card.lead, Shoot):
        return []
    table = rules.melee.outnumbered
    found = [("outnumbered", table[min(max(me.foes, 1), len(table)) - 1])]
    physical = component_of(rules, card.test, "", me) == "body"
    return found + _protection(rules, target, 0 if physical else None)


def _finish(rules: Rules, found: list[Modifier]) -> Modifiers:
    """Drops the zeros, and bounds each penalty, though not their sum."""
    worst = -rules.dice.worst_penalty
    return tuple([each if each[1] >= worst else (each[0], worst) for each in found if each[1]])
