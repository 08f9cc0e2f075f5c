"""One day of a character's life."""

from functools import lru_cache

from ..base.dice import Dice
from ..rules.ruleset import Rules
from .ai import choose_work, shopping_for, take_stock
from .character import Character, DayResult, Surroundings, begin
from .health import pass_the_night
from .market import price_of
from .requirements import missing
from .work import work


def live_a_day(
    rules: Rules, character: Character, setting: Surroundings, dice: Dice, today: int, id: int
) -> DayResult:
    """His assignment, unless he has already worked today; then his supper and his night."""
    day = begin(character)
    if character.worked != today:
        name = _settle_on_work(rules, day, setting, today, id)
        if name := name or _repose(rules):
            work(rules, day, setting, name, dice, today, id, selling=True)
    pass_the_night(rules, day, setting, today)
    return day


@lru_cache(8)
def _repose(rules: Rules) -> str | None:
    """What a man does who does nothing."""
    restful = (
        name
        for name, action in sorted(rules.lives.actions.items())
        if action.mends and not (action.test or action.needs or action.uses or action.fee)
        if not (action.meal or action.persuades)
    )
    return next(restful, None)


def _settle_on_work(
    rules: Rules, day: DayResult, setting: Surroundings, today: int, id: int
) -> str | None:
    him = day.character
    # Officers take stock on different days, which spreads the cost of their thinking.
    review = him.free and (today + id) % rules.lives.work.review == 0
    chosen = rules.lives.actions.get(him.assignment or "")
    too_risky = him.free and chosen and chosen.mishap
    if review:
        take_stock(rules, day, today)
    elif him.assignment and not too_risky and _make_ready(rules, day, setting, him.assignment):
        return him.assignment
    if him.free:
        him.assignment, day.hindered = choose_work(rules, him, setting), ""
        if him.assignment and _make_ready(rules, day, setting, him.assignment):
            return him.assignment
    return None


def _make_ready(rules: Rules, day: DayResult, setting: Surroundings, name: str) -> bool:
    """Buys the day's goods if they are all that he lacks. Only a free officer buys tools."""
    him = day.character
    if name not in rules.lives.actions:
        return False
    lacks = missing(rules, him, setting, name)
    if not lacks:
        return True
    wanted = shopping_for(rules, him, setting, name, lacks, him.free)
    if not wanted:
        day.hindered = "; ".join(lacks)
        return False
    for item, number in wanted.items():
        day.pay(-price_of(rules, setting, item) * number)
        day.stow(item, number)
    return True
