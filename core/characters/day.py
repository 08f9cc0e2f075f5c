"""One day of a character's life."""

from functools import lru_cache

from ..base.dice import Dice
from ..rules.ruleset import Rules
from .ai import choose_work, shopping_for, spend_points_and_learn
from .character import Character, DayResult, Surroundings, begin
from .health import pass_the_night
from .market import price_of
from .requirements import all_of, missing
from .work import work


def live_a_day(
    rules: Rules, character: Character, surroundings: Surroundings, dice: Dice, today: int, id: int
) -> DayResult:
    """His assignment, unless he has already worked today; then his supper and his night."""
    day = begin(character)
    if character.worked != today:
        name = _todays_work(rules, day, surroundings, today, id)
        if name := name or _rest_action(rules):
            work(rules, day, surroundings, name, dice, today, id, selling=True)
    pass_the_night(rules, day, surroundings, today)
    return day


@lru_cache(8)
def _rest_action(rules: Rules) -> str | None:
    """What a man does who does nothing."""
    restful = (
        name
        for name, action in sorted(rules.lives.actions.items())
        if action.mends and not (action.test or action.needs or action.uses or action.fee)
        if not (action.meal or action.persuades)
    )
    return next(restful, None)


def _todays_work(
    rules: Rules, day: DayResult, surroundings: Surroundings, today: int, id: int
) -> str | None:
    him = day.character
    # Officers review their lives on different days, which spreads the cost of their thinking.
    review = him.free and (today + id) % rules.lives.work.review == 0
    chosen = rules.lives.actions.get(him.assignment or "")
    too_risky = him.free and chosen and chosen.mishap
    if review:
        spend_points_and_learn(rules, day, today)
    elif him.assignment and not too_risky and _make_ready(rules, day, surroundings, him.assignment):
        return him.assignment
    if him.free:
        him.assignment, day.hindered = choose_work(rules, him, surroundings), None
        if him.assignment and _make_ready(rules, day, surroundings, him.assignment):
            return him.assignment
    return None


def _make_ready(rules: Rules, day: DayResult, surroundings: Surroundings, name: str) -> bool:
    """Buys the day's goods if they are all that he lacks. Only a free officer buys tools."""
    him = day.character
    if name not in rules.lives.actions:
        return False
    lacks = missing(rules, him, surroundings, name)
    if not lacks:
        return True
    wanted = shopping_for(rules, him, surroundings, name, lacks, him.free)
    if not wanted:
        day.hindered = all_of(lacks)
        return False
    for item, number in wanted.items():
        day.pay(-price_of(rules, surroundings, item) * number)
        day.stow(item, number)
    return True
