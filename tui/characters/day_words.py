"""What came of a character's day, or of several, and the dice behind it."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec import structs

from tigertally.core.characters.character import DayResult, Yields
from tigertally.core.rules.characters import Service
from tigertally.core.rules.odds import chance
from tigertally.core.rules.ruleset import Rules

from ..common.dice import modifier_spans
from ..toolkit.sheet import Line
from ..toolkit.text import join_list, tr, trn
from ..toolkit.words import percent
from .deed_words import deed_sentence
from .words import SECRETS, action_title, arms_words, as_sentence, item_title, service_words

_SERVICES: tuple[Service, ...] = get_args(Service)


def _gains(rules: Rules, day: DayResult) -> list[str]:
    yields = day.yields
    gains = [arms_words(rules, yields.arms)] if yields.arms else []
    gains += [service_words(name, yields.of(name)) for name in _SERVICES if yields.of(name)]
    if yields.swayed:
        gains.append(tr("{n:+} loyalty", n=yields.swayed[1]))
    gains += [tr("word of {secret}", secret=SECRETS[each]()) for each in yields.reveals]
    gains += [
        tr("{n:+} {item}", n=n, item=item_title(rules, item)) for item, n in day.goods.items()
    ]
    if day.coin:
        gains.append(trn("{n:+} coin", "{n:+} coin", day.coin))
    if day.reputation:
        gains.append(tr("{n:+} reputation", n=day.reputation))
    return gains


def day_line(rules: Rules, day: DayResult) -> Line:
    """Empty if there is nothing to tell."""
    gains, sentences = join_list(_gains(rules, day)), []
    if day.hindered:
        work = action_title(rules, day.character.assignment)
        sentences.append((tr("{work}: he needs {lacks}.", work=work, lacks=day.hindered), "warn"))
    if day.action:
        work = action_title(rules, day.action)
        if day.rolls:
            wins = sum(roll.success for roll in day.rolls)
            work = tr("{work}, {wins} of {rolls}", work=work, wins=wins, rolls=len(day.rolls))
        sentences.append((tr("{work}:", work=work) if gains else as_sentence(work), "strong"))
    if gains:
        sentences.append((tr("{gains}.", gains=gains), ""))
    if day.mishap:
        sentences.append((tr("A mishap ended the day."), "bad"))
    if day.hungry:
        sentences.append((tr("He went hungry."), "bad"))
    for deed in day.deeds:
        rule = rules.lives.deeds.get(deed.kind)
        ink = "warn" if rule and rule.reputation < 0 else "good"
        sentences.append((deed_sentence(rules, day.character.name, deed), ink))
    return [(f"{text} ", ink) for text, ink in sentences]


def dated_line(rules: Rules, first: int, last: int, day: DayResult) -> Line:
    if first == last:
        dates = tr("Day {day}.", day=first)
    else:
        dates = tr("Days {first} to {last}.", first=first, last=last)
    return [(f"{dates} ", "title"), *day_line(rules, day)]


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
        for service in _SERVICES:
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
    lines = [dated_line(rules, date, date, day)]
    if day.rolls:
        first = day.rolls[0]
        odds = tr("(chance of success {odds})", odds=percent(chance(rules.dice, first.value)))
        lines.append([*modifier_spans(first.modifiers), (f"  {odds}", "faint")])
    for roll in day.rolls:
        dice = tr(
            "luck {luck} - bad luck {bad} {value:+} = {margin:+}",
            luck=roll.luck,
            bad=roll.bad,
            value=roll.value,
            margin=roll.margin,
        )
        outcome = (tr("success"), "good") if roll.success else (tr("failure"), "warn")
        lines.append([(f"  {dice}, ", ""), outcome])
    if day.experience:
        lines.append([("  " + tr("{n} experience", n=day.experience), "faint")])
    return lines
