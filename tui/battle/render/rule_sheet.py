"""The rules on one page, from live values."""

from collections.abc import Iterable
from typing import assert_never

from tigertally.core.rules.battle import DiceRules, DifficultyRoll
from tigertally.core.rules.cards import CardRule, Formula, When
from tigertally.core.rules.odds import THROWS, chance
from tigertally.core.rules.ruleset import Rules

from ...toolkit.sheet import wrap
from ...toolkit.text import Phrase, join_list, tr, tr_data
from .labels import score_name

WIDTH = 100
BIASED_ROLLS: dict[DifficultyRoll, Phrase] = {
    "scouting": Phrase("scouting"),
    "arrival": Phrase("arrival"),
    "rally": Phrase("rally"),
    "escape": Phrase("escape"),
}


def rule_sheet(rules: Rules, width: int = WIDTH) -> str:
    sections = {
        tr("TESTS"): _tests(rules.dice),
        tr("ROUND"): _round(rules),
        tr("CARDS"): _cards(rules),
        tr("MELEE"): _melee(rules),
        tr("LULLS"): _lulls(rules),
        tr("FORMATIONS"): _formations(rules),
        tr("MISSILES"): _missiles(rules),
        tr("MORALE"): _morale(rules),
        tr("FIGURES"): _figures(rules),
        tr("MOVING"): _moving(rules),
        tr("ORDERS"): _orders(rules),
    }
    return page_of(tr("THE RULES"), sections, width)


def page_of(title: str, sections: dict[str, str], width: int) -> str:
    def filled(name: str, text: str) -> str:
        lines = wrap([(tr("{heading}. {text}", heading=name, text=text), "")], width, 2)
        return "\n".join("".join(part for part, _ in line).rstrip() for line in lines)

    heading = tr("TIGER TALLY: {title}", title=title)
    return "\n\n".join([heading, *map(filled, sections, sections.values())])


def _component(test: Formula) -> str:
    return tr("Weapon") if test.component == "weapon" else score_name(test.component)


def _formula(rules: Rules, test: Formula) -> str:
    if test.kingdom in ("own", "target"):
        kingdom = tr("own Kingdom") if test.kingdom == "own" else tr("target's Kingdom")
    else:
        kingdom = tr_data(rules.kingdoms[test.kingdom].title)
    return f"{_component(test)} + {score_name(test.means)} + {kingdom}"


def _signed(values: tuple[int, ...]) -> str:
    return "/".join(f"{value:+}" for value in values)


def _titled(values: Iterable[tuple[str, object]]) -> str:
    return join_list(f"{tr_data(title)} {value}" for title, value in values)


def _tests(dice: DiceRules) -> str:
    odds = (tr("{n} at {value:+}", n=chance(dice, v) * len(THROWS), value=v) for v in range(-3, 5))
    parts = (
        tr("Luck d6 - bad luck d6 + Component + Means + Kingdom + modifiers."),
        tr("Above 0 succeeds by that margin; 0 succeeds.")
        if dice.zero_succeeds
        else tr("Above 0 succeeds by that margin; 0 fails."),
        tr("6-1 always succeeds and 1-6 fails.") if dice.criticals else "",
        tr("One Talent counts; no penalty passes -{n}.", n=dice.worst_penalty),
        tr("Successes in 36: {odds}.", odds=join_list(odds)),
    )
    return " ".join(filter(None, parts))


def _ties(dice: DiceRules) -> str:
    match dice.ties:
        case "mixed":
            return tr("blows cancel, other cards both apply, and a die gives a contested cell")
        case "cancel":
            return tr("neither of two conflicting cards applies")
        case "both":
            return tr("both apply")
        case "die":
            return tr("the higher luck die goes first")
        case _:
            assert_never(dice.ties)


def _round(rules: Rules) -> str:
    return tr(
        "{seconds} s; {rounds} to a turn. Each unit at wait 0 lays a card; all are paid, rolled, "
        "and resolved by falling margin, then Speed; then {ties}. "
        "Wait = max({wait}/agility, the card's rounds) + load - tools.",
        seconds=rules.time.round_seconds,
        rounds=rules.time.turn_rounds,
        ties=_ties(rules.dice),
        wait=rules.time.wait_base,
    )


def _card(card: CardRule) -> str:
    bonus = f"{card.bonus:+}" if card.bonus else ""
    test = f"{_component(card.test)}+{score_name(card.test.means)}{bonus}"
    facts = [tr("routine") if card.routine else test]
    facts += [tr("{n}r", n=card.rounds)] if card.rounds > 1 else []
    facts += [tr("{n}b", n=card.exertion)] if card.exertion else []
    return f"{tr_data(card.title)} ({' '.join(facts)})"


def _cards(rules: Rules) -> str:
    cards = join_list(
        _card(c) for c in rules.cards.values() if "squad" in c.roles and c.when == "free"
    )
    return tr("(r rounds, b breath per 100 men) {cards}.", cards=cards)


def _melee(rules: Rules) -> str:
    melee = rules.melee
    return tr(
        "In a bout both roll each round and take no orders: {test}, less Resistance and "
        "armour. The higher success lands hits, which cost breath and morale; {wound}% wound, "
        "{flanked}% from flank or rear. A margin of {push} pushes. Outnumbered {outnumbered}, "
        "higher ground {height:+}, training {training}.",
        test=_formula(rules, melee.test),
        wound=melee.wound,
        flanked=melee.wound_flanked,
        push=melee.push_margin,
        outnumbered=_signed(melee.outnumbered[1:]),
        height=melee.height_bonus,
        training=_signed(melee.training),
    )


def _opposed(rules: Rules, when: When) -> str:
    cards = [rules.cards[name] for name in rules.cards_for[when]]
    beaten = (join_list(tr_data(rules.cards[name].title) for name in card.beats) for card in cards)
    return "; ".join(
        f"{tr_data(c.title)} > {b}" if b else tr_data(c.title)
        for c, b in zip(cards, beaten, strict=True)
    )


def _lulls(rules: Rules) -> str:
    return tr(
        "After {rounds} rounds both lay a card, at {edge:+} to {beaten:+} for {cards}. Commanders "
        "do so each turn: {own}.",
        rounds=rules.bout.rounds,
        edge=rules.bout.edge,
        beaten=-rules.bout.beaten,
        cards=_opposed(rules, "lull"),
        own=_opposed(rules, "turn"),
    )


def _formations(rules: Rules) -> str:
    shapes = "; ".join(
        f"{tr_data(f.title)} {_signed(f.attack)}, {_signed(f.defence)}, {f.pace[1]}%"
        for f in rules.formations.values()
    )
    return tr("(attack, then defence, to front/flank/rear; pace) {formations}.", formations=shapes)


def _missiles(rules: Rules) -> str:
    return tr(
        "Range: {ranges}. Long range -{long}, into melee -{melee}, less cover.",
        ranges=_titled((each.title, each.range) for each in rules.missiles.values()),
        long=rules.shooting.long_penalty,
        melee=rules.shooting.into_melee,
    )


def _morale(rules: Rules) -> str:
    morale, rout = rules.morale, rules.rout
    return tr(
        "Starts at {start}. Below {shaken}, each loss tests {test} {nerve:+}, then {second} less "
        "the failure. Fail both and the squad breaks, or surrenders if surrounded. An army breaks "
        "with {breaks}% standing. Fugitives escape {escape}% of blows. Rally reaches {reach} "
        "cells, at -1 for each {rounds} rounds of flight.",
        start=morale.start,
        shaken=morale.shaken,
        test=_formula(rules, morale.test),
        nerve=morale.nerve,
        second=score_name(morale.second_chance),
        breaks=morale.army_breaks,
        escape=rout.escape,
        reach=rout.rally_reach,
        rounds=rout.rally_rounds,
    )


def _figures(rules: Rules) -> str:
    figures = rules.figures
    match figures.movement:
        case "breath":
            moving = tr("Move by breath.")
        case "margin":
            moving = tr("Move by margin.")
        case "die":
            moving = tr("Move by die.")
        case _:
            assert_never(figures.movement)
    pools = tr(
        "Life = Components {life:+}; breath = Means {breath:+}.",
        life=rules.profiles.life_base,
        breath=rules.profiles.breath_base,
    )
    blows = tr(
        "If both strike, the higher margin lands. An Energy costs {cost} breath a point; without "
        "breath one must pass. Damage levels (life/breath): {damage}.",
        cost=figures.energy_cost,
        damage=join_list(f"{each.life}/{each.breath}" for each in figures.damage),
    )
    return f"{pools} {moving} {blows}"


def _cells_a_turn(rules: Rules, pace: int) -> str:
    return f"{pace * rules.time.turn_rounds / rules.movement.straight:g}"


def _moving(rules: Rules) -> str:
    troops, terrains = rules.troops.values(), rules.terrain.values()
    return tr(
        "Cells a turn: {paces}. Time on foot: {ground}. A squad has at most {squad} men, and "
        "passes through friends only if all total {passage}.",
        paces=_titled((t.title, _cells_a_turn(rules, t.pace)) for t in troops if t.formations),
        ground=_titled((t.title, f"{t.foot}%") for t in terrains if t.foot > 100),
        squad=rules.stacking.squad,
        passage=rules.stacking.passage,
    )


def _orders(rules: Rules) -> str:
    post = rules.post
    text = tr(
        "Obeyed at once within {earshot} cells. Otherwise {writing} rounds to write, then one of "
        "{riders} riders at {pace} cells a turn, who finds his man {arrival}% a round.",
        earshot=post.earshot,
        writing=post.first_order,
        riders=post.riders,
        pace=_cells_a_turn(rules, rules.troops[post.rider].pace),
        arrival=post.arrival,
    )
    if not (rolls := join_list(BIASED_ROLLS[each]() for each in rules.dice.difficulty_rolls)):
        return text
    levels = _titled((each.title, f"{each.bias:+}") for each in rules.difficulty.values())
    return text + " " + tr("Points on {rolls} rolls: {levels}.", rolls=rolls, levels=levels)
