"""The rules on one page, from live values."""

from textwrap import fill

from tigertally.core.rules.cards import CardRule, Formula
from tigertally.core.rules.rolls import THROWS, chance
from tigertally.core.rules.ruleset import Rules

WIDTH = 100
_TIES = {
    "mixed": "blows cancel, other cards both apply, and a die gives a contested cell",
    "cancel": "neither of two conflicting cards applies",
    "both": "both apply",
    "die": "the higher luck die goes first",
}


def _formula(test: Formula) -> str:
    kingdom = {"own": "own Kingdom", "target": "target's Kingdom"}.get(test.kingdom)
    return f"{test.component.title()} + {test.means.title()} + {kingdom or test.kingdom.title()}"


def _signed(values: tuple[int, ...]) -> str:
    return "/".join(f"{value:+}" for value in values)


def _card(card: CardRule) -> str:
    test = f"{card.test.component}+{card.test.means}".title()
    facts = ["routine" if card.routine else test + (f"{card.bonus:+}" if card.bonus else "")]
    facts += [f"{card.rounds}r"] * (card.rounds > 1) + [f"{card.exertion}b"] * bool(card.exertion)
    return f"{card.title} ({' '.join(facts)})"


def rule_sheet(rules: Rules, width: int = WIDTH) -> str:
    sections = _the_round(rules) | _the_fight(rules) | _the_field(rules)
    return page_of("THE RULES", sections, width)


def page_of(title: str, sections: dict[str, str], width: int) -> str:
    body = [
        fill(f"{name}. {text}", width, subsequent_indent="  ") for name, text in sections.items()
    ]
    return "\n\n".join([f"TIGER TALLY: {title}", *body])


def _the_round(rules: Rules) -> dict[str, str]:
    dice, time = rules.dice, rules.time
    odds = ", ".join(f"{chance(dice, v) * len(THROWS)} at {v:+}" for v in range(-3, 5))
    return {
        "TESTS": f"Luck d6 - bad luck d6 + Component + Means + Kingdom + modifiers. Above 0 "
        f"succeeds by that margin; 0 {'succeeds' if dice.zero_succeeds else 'fails'}. "
        + "6-1 always succeeds and 1-6 fails. " * dice.criticals
        + f"One Talent counts; no penalty passes -{dice.worst_penalty}. Successes in 36: {odds}.",
        "ROUND": f"{time.round_seconds} s; {time.turn_rounds} to a turn. Each unit at wait 0 lays "
        f"a card; all are paid, rolled, and resolved by falling margin, then Speed; then "
        f"{_TIES[dice.ties]}. "
        f"Wait = max({time.wait_base}/agility, the card's rounds) + load - tools.",
        "CARDS": "(r rounds, b breath per 100 men) "
        + ", ".join(_card(card) for card in rules.cards.values() if "squad" in card.roles)
        + ".",
    }


def _the_fight(rules: Rules) -> dict[str, str]:
    melee, morale, rout = rules.melee, rules.morale, rules.rout
    shapes = "; ".join(
        f"{f.title} {_signed(f.attack)}, {_signed(f.defence)}, {f.pace[1]}%"
        for f in rules.formations.values()
    )
    ranges = ", ".join(f"{missile.title} {missile.range}" for missile in rules.missiles.values())
    damage = ", ".join(f"{each.life}/{each.breath}" for each in rules.figures.damage)
    return {
        "MELEE": f"Squads that touch both roll each round and take no orders: "
        f"{_formula(melee.test)}"
        f", less Resistance and armour. The higher success lands hits, which cost breath and morale"
        f"; {melee.wound}% wound, {melee.wound_flanked}% from flank or rear. A margin of "
        f"{melee.push_margin} pushes. Outnumbered {_signed(melee.outnumbered[1:])}, higher ground "
        f"{melee.height_bonus:+}, training {_signed(melee.training)}.",
        "FORMATIONS": f"(attack, then defence, to front/flank/rear; pace) {shapes}.",
        "MISSILES": f"Range: {ranges}. Long range -{rules.shooting.long_penalty}, into melee "
        f"-{rules.shooting.into_melee}, less cover.",
        "MORALE": f"Starts at {morale.start}. Below {morale.shaken}, each loss tests "
        f"{_formula(morale.test)} {morale.nerve:+}, then {morale.second_chance.title()} less the "
        f"failure. Fail both and the squad breaks, or surrenders if surrounded. An army breaks "
        f"with {morale.army_breaks}% standing. Fugitives escape {rout.escape}% of blows. Rally "
        f"reaches {rout.rally_reach} cells, at -1 for each {rout.rally_rounds} rounds of flight.",
        "FIGURES": f"Life = Components {rules.profiles.life_base:+}; breath = Means "
        f"{rules.profiles.breath_base:+}. Move by {rules.figures.movement}. If both strike, the "
        f"higher margin lands. An Energy costs {rules.figures.energy_cost} breath a point; without "
        f"breath one must pass. Damage levels (life/breath): {damage}.",
    }


def _the_field(rules: Rules) -> dict[str, str]:
    post, stacking = rules.post, rules.stacking
    a_turn = rules.time.turn_rounds / rules.movement.straight
    paces = ", ".join(
        f"{t.title} {t.pace * a_turn:g}" for t in rules.troops.values() if t.formations
    )
    ground = ", ".join(f"{t.title} {t.foot}%" for t in rules.terrain.values() if t.foot > 100)
    levels = ", ".join(f"{level.title} {level.bias:+}" for level in rules.difficulty.values())
    return {
        "MOVING": f"Cells a turn: {paces}. Time on foot: {ground}. A squad has at most "
        f"{stacking.squad} men, and passes through friends only if all total {stacking.passage}.",
        "ORDERS": f"Obeyed at once within {post.earshot} cells. Otherwise {post.first_order} "
        f"rounds to write, "
        f"then one of {post.riders} riders at {rules.troops[post.rider].pace * a_turn:g} "
        f"cells a turn, who finds his man {post.arrival}% a round. Points on "
        f"{', '.join(rules.dice.difficulty_rolls) or 'no'} rolls: {levels}.",
    }
