"""Sentences about a character's actions, days and deeds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import structs

from tigertally.core.characters.character import DayResult, Deed, KitMade, Surroundings, Yields
from tigertally.core.characters.growth import tier_of
from tigertally.core.characters.requirements import NEEDS, either
from tigertally.core.rules.characters import TIERS, Activity, Mishap, Service
from tigertally.core.rules.rolls import chance
from tigertally.core.rules.ruleset import Rules

from ..common.dice import modifier_spans
from ..toolkit.sheet import Line
from ..toolkit.words import count, percent, upper

SERVICES: dict[Service, str] = {
    "drill": "{} experience for his men",
    "recruits": "{} men recruited",
    "healed": "{} men healed",
    "grain": "{} rations for the army",
    "scouting": "{} km more sight",
    "works": "{} earthworks",
    "morale": "{} morale for his men",
}
SECRETS = {"spring": "a spring", "path": "a hidden path"}


def service_words(service: Service, number: int) -> str:
    return SERVICES[service].replace("{} men", count(number, "man", "men")).format(number)


def tier_name(rules: Rules, score: int) -> str:
    return TIERS[tier_of(rules, score)].title()


def action_title(rules: Rules, name: str | None) -> str:
    action = rules.lives.actions.get(name or "")
    return action.title if action else name or "Rest"


def goods_words(rules: Rules, goods: Mapping[str, int]) -> list[str]:
    return [f"{number} {rules.lives.items[name].title}" for name, number in goods.items()]


def arms_words(rules: Rules, made: KitMade) -> str:
    racks = {"weapon": rules.weapons, "armour": rules.armour, "missile": rules.missiles}
    title = racks[made.slot][made.name].title  # type: ignore[index]
    return f"{title} for {count(made.men, 'man', 'men')}"


def setting_words(setting: Surroundings) -> str:
    kind = "open country" if setting.place == "field" else setting.place
    parts = ["enemy near"] * setting.enemy + ["marching"] * setting.marching + [setting.ground]
    parts += ["water"] * setting.water + ["market"] * bool(setting.market)
    parts += [f"{setting.troops} men"] * bool(setting.troops)
    parts += [f"{setting.wounded} wounded"] * bool(setting.wounded)
    parts += ["no shelter" if setting.shelter == "open" else setting.shelter]
    place = f"{setting.name}, {kind}" if setting.name else upper(kind)
    return f"{place}: {', '.join(parts + ['rations'] * setting.fed)}"


def gives_words(rules: Rules, action: Activity) -> str:
    parts = [arms_words(rules, KitMade(a.slot, a.name, a.men)) for a in [action.arms] if a]
    parts += [service_words(name, number) for name, number in action.serves.items()]
    parts += goods_words(rules, action.makes) + [f"{action.coin} coin"] * bool(action.coin)
    parts += [f"{action.sway:+} to the listener's loyalty"] * bool(action.sway)
    parts += [f"{action.condition:+} condition"] * bool(action.condition)
    parts += ["quicker mending"] * bool(action.mends) + ["his best meal, at once"] * action.meal
    return ", ".join(parts) or "practice"


def needs_words(rules: Rules, action: Activity) -> str:
    lives = rules.lives
    parts = [f"{name.title()} {tier.title()}" for name, tier in action.needs.items()]
    parts += [f"level {action.level}"] * bool(action.level)
    parts += [f"knowledge of {lives.knowledge[name].title}" for name in action.knowledge]
    parts += [lives.items[action.tool].title] if action.tool else []
    parts += [f"a {either(action.places)}"] if action.places else []
    parts += [either(action.ground)] if action.ground else []
    return "; ".join(parts + [NEEDS[need] for need in action.near]) or "nothing"


def mishap_words(mishap: Mishap) -> str:
    parts = [f"a fine of {mishap.fine}"] * bool(mishap.fine)
    parts += [f"{mishap.harm} condition"] * bool(mishap.harm)
    parts += [count(mishap.wounds, "wound")] * bool(mishap.wounds)
    return ", ".join(parts + ["some of his good name"] * mishap.caught)


def deed_words(rules: Rules, deed: Deed) -> str:
    """To follow his name."""
    lives, what, number = rules.lives, deed.what, deed.number
    at, lore = f" at {what}" * bool(what), rules.lives.knowledge.get(what)
    grade = "master" if number > 1 else "skilled"
    return {
        "victory": f"won a battle{at}",
        "defeat": f"lost a battle{at}",
        "wounded": f"was wounded{at}",
        "took": f"took {what}",
        "held": f"held {what}",
        "command": f"was given command of {count(number, 'man', 'men')}{at}",
        "defected": f"went over to the enemy{at}",
        "rank": f"rose to level {number} as a leader",
        "talent": f"became a {grade} {lives.skills.get(what, what)}",
        "masterwork": f"did a day's work to be talked of ({action_title(rules, what).lower()})",
        "learned": f"gained knowledge of {lore.title if lore else what}",
        "grew": f"reached the {TIERS[min(number, len(TIERS) - 1)].title()} tier in {what.title()}",
        "found": f"found {SECRETS.get(what, what)}",
        "caught": f"was caught stealing{at}",
    }[deed.kind]


def day_line(rules: Rules, day: DayResult) -> Line:
    """Empty if there is nothing to tell."""
    yields, line = day.yields, []
    if day.hindered:
        work = action_title(rules, day.character.assignment).lower()
        line.append((f"To {work} he needs {day.hindered}. ", "warn"))
    gains = [arms_words(rules, yields.arms)] if yields.arms else []
    gains += [service_words(name, yields.of(name)) for name in SERVICES if yields.of(name)]
    gains += [f"{yields.swayed[1]:+} loyalty"] if yields.swayed else []
    gains += [f"word of {SECRETS[secret]}" for secret in yields.reveals]
    gains += [f"{n:+} {rules.lives.items[item].title}" for item, n in day.goods.items()]
    gains += [f"{day.coin:+} coin"] * bool(day.coin)
    gains += [f"{day.reputation:+} reputation"] * bool(day.reputation)
    if day.action:
        wins = sum(roll.success for roll in day.rolls)
        score = f", {wins} of {len(day.rolls)}" * bool(day.rolls)
        line.append(
            (f"{action_title(rules, day.action)}{score}{': ' if gains else '. '}", "strong")
        )
    if gains:
        line.append((f"{', '.join(gains)}. ", ""))
    line += [("A mishap ended the day. ", "bad")] * day.mishap
    line += [("He went hungry. ", "bad")] * day.hungry
    for deed in day.deeds:
        rule = rules.lives.deeds.get(deed.kind)
        line.append(
            (f"He {deed_words(rules, deed)}. ", "warn" if rule and rule.reputation < 0 else "good")
        )
    return line


def total_of(days: Sequence[DayResult]) -> DayResult:
    """Several days as one, to be told in a line. What went wrong is the last day's."""
    last = days[-1]
    arms = [day.yields.arms for day in days if day.yields.arms]
    goods: Counter[str] = Counter()
    yields = Yields(reveals=tuple(secret for day in days for secret in day.yields.reveals))
    if arms:
        yields.arms = arms[-1]._replace(men=sum(a.men for a in arms if a.name == arms[-1].name))
    for day in days:
        goods.update(day.goods)
        for service in SERVICES:
            # Sight does not add up from day to day.
            before = 0 if service == "scouting" else yields.of(service)
            setattr(yields, service, before + day.yields.of(service))
    same = all(day.action == last.action for day in days)
    return structs.replace(
        last,
        action=last.action if same else None,
        rolls=tuple(roll for day in days for roll in day.rolls),
        deeds=tuple(deed for day in days for deed in day.deeds),
        yields=yields,
        coin=sum(day.coin for day in days),
        goods={item: number for item, number in goods.items() if number},
        reputation=sum(day.reputation for day in days),
    )


def why_lines(rules: Rules, date: int, day: DayResult) -> list[Line]:
    """The dice of a day's work, and every modifier."""
    lines: list[Line] = [[(f"Day {date}. ", "title"), *day_line(rules, day)]]
    if day.rolls:
        first = day.rolls[0]
        odds = percent(chance(rules.dice, first.value))
        lines.append([*modifier_spans(first.modifiers), (f"  (chance of success {odds})", "faint")])
    for roll in day.rolls:
        lines.append([
            (f"  luck {roll.luck} - bad luck {roll.bad} {roll.value:+} = {roll.margin:+}", ""),
            (", success", "good") if roll.success else (", failure", "warn"),
        ])  # fmt: skip
    return lines + [[(f"  {day.experience} experience", "faint")]] * bool(day.experience)
