"""A character's sheet, and what explains an attribute, an action or an item."""

from tigertally.core.characters import growth, service
from tigertally.core.characters.character import Attributes, Character, Surroundings
from tigertally.core.characters.health import ailment, laid_up, life_of
from tigertally.core.characters.market import capacity_of, load_of
from tigertally.core.characters.requirements import missing, modifiers_for, short_of
from tigertally.core.characters.work import output_of, spells_in
from tigertally.core.rules.characters import TIERS, Activity, AttributeName, Lore
from tigertally.core.rules.profile import COMPONENTS, ENERGIES, MEANS
from tigertally.core.rules.rolls import chance, value_of
from tigertally.core.rules.ruleset import Rules

from ..toolkit.sheet import Line, fit
from ..toolkit.words import count, percent, upper
from .words import action_title, gives_words, goods_words, mishap_words, needs_words

LABEL = 11
MEANINGS: dict[AttributeName, str] = {
    "might": "The force of an act. Of use only beside another attribute.",
    "agility": "Deftness and speed, for crafts, theft and scouting. His agility in battle.",
    "endurance": "Bearing hunger and toil, and resisting persuasion.",
    "mental": "Study and lore. His intelligence in battle, and his grasp of orders.",
    "physical": "Strength, for labour and for loads. His strength in battle.",
    "psychic": "Sway over others, for leading, trading and persuading.",
}


def fact(label: str, text: str, ink: str = "") -> Line:
    return [(fit(label, LABEL), "faint"), (text, ink)]


def full_name(him: Character) -> str:
    return f"{him.name} {him.native}".strip()


def work_words(rules: Rules, him: Character) -> str:
    title = action_title(rules, him.assignment)
    if him.free:
        return f"{title} (his choice)" if him.assignment else "His own choice"
    return title


def odds_of(rules: Rules, him: Character, action: Activity) -> str:
    value = value_of(modifiers_for(rules, him, action))
    return percent(chance(rules.dice, value)) if action.test else "sure"


def health_lines(rules: Rules, him: Character) -> list[Line]:
    life, ailing = life_of(rules, him), ailment(rules, him)
    words = f"life {max(0, life - him.wounds)}/{life}, condition {him.condition}"
    words += ", laid up" if laid_up(rules, him) else ", ailing" * bool(ailing)
    risk = service.defection_risk(rules, him)
    loyalty = f"{him.loyalty}, {rules.lives.natures[him.nature].title}"
    return [
        fact("Health", words, "bad" if him.hurt or ailing else ""),
        fact("Loyalty", loyalty + f"; {risk}% a day to defect" * bool(risk), "bad" * bool(risk)),
    ]


def sheet_lines(rules: Rules, him: Character) -> list[Line]:
    lives, point = rules.lives, rules.lives.growth.point
    talents = {name: growth.talent_in(rules, him, name) for name in him.skills}
    skills = [
        f"{lives.skills[name]} {him.skills[name]}" + f" (+{talents[name]})" * bool(talents[name])
        for name in sorted(him.skills, key=lambda name: -him.skills[name])
    ]
    scores = [(name, him.profile.score(name)) for name in (*COMPONENTS, *MEANS, *ENERGIES)]
    profile = ", ".join(f"{name.title()} {score:+}" for name, score in scores if score)
    trade = "none"
    if him.trade:
        trade = (
            f"{lives.skills[him.trade]}: Efficiency {him.efficiency} "
            f"(+{growth.efficiency_bonus(rules, him)}%), Quality {him.quality} "
            f"(+{growth.quality_bonus(rules, him)})"
        )
    fame = str(him.reputation)
    if him.reputation:
        fame += f": +{growth.haste_of(rules, him)}% experience, "
        fame += f"+{growth.draw_of(rules, him)}% recruits"
    leader = [f"level {growth.rank_of(rules, him)}", rules.tempers[him.temper].title]
    leader += [rules.skills[name].title for name in him.squad_skills]
    to_learn = bool(growth.skills_open(rules, him))
    wits = f"keeps up {service.upkeep_of(rules, him)}% of training; "
    wits += f"grasps {count(service.steps_grasped(rules, him), 'step')} of an order"
    pack = f"{load_of(rules, him)}/{capacity_of(rules, him)} kg"
    return [
        fact("Work", work_words(rules, him)),
        fact(
            "Level", f"{growth.level_of(rules, him)} ({him.experience % point}/{point} to the next)"
        ),
        fact("Reputation", fame),
        [*fact("Leader", ", ".join(leader)), ("; a skill to learn" * to_learn, "good")],
        fact("Wits", wits),
        fact("Trade", trade),
        fact("Pack", ", ".join([pack, *goods_words(rules, him.inventory)])),
        fact("Knows", ", ".join(lives.knowledge[n].title for n in him.knowledge) or "nothing rare"),
        fact("Skills", ", ".join(skills) or "none yet"),
        fact("Profile", profile or "average"),
    ]


def within_reach(rules: Rules, attributes: Attributes) -> list[str]:
    """The actions that his attributes allow."""
    return [name for name in rules.lives.actions if not short_of(rules, attributes, name)]


def next_tier_lines(rules: Rules, attributes: Attributes, name: AttributeName) -> list[Line]:
    tier = growth.tier_of(rules, attributes.score(name)) + 1
    if tier == len(TIERS):
        return []
    score, now = growth.tier_begins(rules, tier), within_reach(rules, attributes)
    opened = [n for n in within_reach(rules, attributes._replace(**{name: score})) if n not in now]
    gains = [rules.lives.actions[each].title.lower() for each in opened]
    if any(action.test == name for action in rules.lives.actions.values()):
        gains.append("+1 on its tests")
    words = ", ".join(gains) or "no new action by itself"
    return [
        [(f"At {score}, {TIERS[tier].title()}: ", "strong"), (f"{words}.", "good" * bool(gains))]
    ]


def lore_words(rules: Rules, lore: Lore) -> str:
    """How it is come by."""
    parts = (
        [f"{lore.successes} successes as {rules.lives.skills[lore.skill]}"] if lore.skill else []
    )
    parts += [f"reputation {lore.reputation}"] * bool(lore.reputation)
    return ", ".join(parts + [f"{lore.told} of it from tales"] * bool(lore.told))


def action_lines(rules: Rules, him: Character, setting: Surroundings, name: str) -> list[Line]:
    lives, action = rules.lives, rules.lives.actions[name]
    lines: list[Line] = [[(action.title, "title"), (f"  {action.sphere}", "faint")]]
    for number, lack in enumerate(missing(rules, him, setting, name)):
        lines.append(fact("" if number else "He lacks", lack, "warn"))
    more = output_of(rules, him, action) - 100 if action.test else 0
    gives = gives_words(rules, action) + f", and {more}% more for his trade or fame" * bool(more)
    lines.append(fact("A success" if action.test else "Gives", gives, "good"))
    if action.reveals:
        lines.append(fact("Finds", f"a {action.reveals}, if all the day's rolls succeed", "good"))
    if costs := goods_words(rules, action.uses) + [f"{action.fee} coin"] * bool(action.fee):
        lines.append(fact("A day uses", ", ".join(costs)))
    if action.test and action.skill:
        helps = ", ".join(f"{n:+} {why}" for why, n in modifiers_for(rules, him, action))
        rolls = f"{count(spells_in(rules, setting), 'roll')} a day at {odds_of(rules, him, action)}"
        lines.append(fact("Test", f"{action.test.title()}, {rolls}" + f" ({helps})" * bool(helps)))
        trains = f"{lives.skills[action.skill]} ({him.skills.get(action.skill, 0)})"
        lines.append(fact("Trains", trains + ", and leadership" * action.leads))
    if action.mishap:
        risk = f"failing by {lives.work.mishap} costs {mishap_words(action.mishap)}"
        lines.append(fact("Risk", risk, "warn"))
    lines.append(fact("Needs", needs_words(rules, action)))
    for known, lore in lives.knowledge.items():
        if known not in him.knowledge and (
            known in action.knowledge or (lore.skill and lore.skill == action.skill)
        ):
            words = f"{lore.title} comes with {lore_words(rules, lore)}. {lore.text}"
            lines.append(fact("Knowledge", words))
    return lines


def item_lines(rules: Rules, him: Character, name: str) -> list[Line]:
    item, reach = rules.lives.items[name], within_reach(rules, him.attributes)
    kind = "a tool, which is kept" if item.kind == "tool" else f"{item.kind}, used up"
    lines: list[Line] = [
        [(upper(item.title), "title"), (f"  {kind}", "faint")],
        fact("Usually", f"{item.price} coin, {item.weight} kg"),
    ]
    if item.kind == "food":
        lines.append(fact("As a meal", f"{item.meal:+} to the condition that he tends to"))
    if item.carries:
        lines.append(fact("Carries", f"{item.carries} kg"))
    uses = {n: a for n, a in rules.lives.actions.items() if name == a.tool or name in a.uses}
    for label, titles, ink in (
        ("He could", [a.title for n, a in uses.items() if n in reach], "good"),
        ("Beyond him", [a.title for n, a in uses.items() if n not in reach], ""),
        ("Made by", [a.title for a in rules.lives.actions.values() if name in a.makes], ""),
    ):
        if titles:
            lines.append(fact(label, ", ".join(titles).lower(), ink))
    return lines
