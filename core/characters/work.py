"""A day's work at one action: the rolls, what they teach, and what they make."""

from functools import lru_cache

from ..base.dice import Dice
from ..rules.characters import Activity, Mishap
from ..rules.odds import THROWS
from ..rules.rolls import Modifiers, Roll
from ..rules.ruleset import Rules
from ..rules.throws import throw
from .character import Character, DayResult, Deed, KitMade, Surroundings
from .growth import draw_of, efficiency_bonus, gain_experience, rank_of, talent_in
from .health import change_condition, eat, wound
from .market import foods_of, offer_for, room_of
from .reputation import gain_leadership, learn, record_deed
from .requirements import convinced, listeners, modifiers_for


def spells_in(rules: Rules, surroundings: Surroundings) -> int:
    return rules.lives.work.marching_spells if surroundings.marching else rules.lives.work.spells


def output_of(rules: Rules, character: Character, action: Activity) -> int:
    """Percent of what the action gives a beginner."""
    percent = 100
    if character.trade == action.skill:
        percent += efficiency_bonus(rules, character)
    return percent + (draw_of(rules, character) if action.famed else 0)


def work(
    rules: Rules,
    day: DayResult,
    surroundings: Surroundings,
    name: str,
    dice: Dice,
    today: int,
    id: int,
    target: int | None = None,
    selling: bool = False,
) -> None:
    """The action must be open. If `selling`, he takes what he makes to the market."""
    him, action = day.character, rules.lives.actions[name]
    day.action = name
    if action.meal:
        eat(rules, day, foods_of(rules, him)[-1], today)
    else:
        him.worked = today
    if action.fee:
        day.pay(-action.fee)
    for item, number in action.uses.items():
        day.stow(item, -number)
    successes = _roll(rules, day, surroundings, action, dice, today, id) if action.test else 1
    if successes:
        # A die rounds the fractions, so that a little Efficiency counts on small outputs too.
        share = successes * output_of(rules, him, action)
        luck = dice.below(100, today, id, "output") if share % 100 else 0
        _produce(rules, day, surroundings, action, share, luck, selling)
        if action.persuades:
            heard = convinced(him, listeners(surroundings, action, target))
            other = heard[dice.below(len(heard), today, id, "listener")]
            day.yields.swayed = other.id, action.sway * successes
    if action.skill and action.test:
        gain_experience(rules, day, len(day.rolls) * rules.lives.growth.spell)
        if successes:
            _practise(rules, day, action.skill, successes, today)
            _reward_good_day(rules, day, action, successes, today)
    if action.mishap and day.mishap:
        _suffer(rules, day, action.mishap, surroundings, today)


@lru_cache(128)
def _outcomes(rules: Rules, modifiers: Modifiers) -> dict[tuple[int, int], Roll]:
    return {pair: throw(rules.dice, pair, modifiers) for pair in THROWS}


def _roll(
    rules: Rules,
    day: DayResult,
    surroundings: Surroundings,
    action: Activity,
    dice: Dice,
    today: int,
    id: int,
) -> int:
    outcomes = _outcomes(rules, modifiers_for(rules, day.character, action))
    rolls, successes = list[Roll](), 0
    for spell in range(spells_in(rules, surroundings)):
        roll = outcomes[dice.pair(today, id, "work", spell)]
        rolls.append(roll)
        if roll.success:
            successes += 1
        elif action.mishap and roll.margin <= -rules.lives.work.mishap:
            day.mishap = True
            break
    day.rolls += tuple(rolls)
    return successes


def _produce(
    rules: Rules,
    day: DayResult,
    surroundings: Surroundings,
    action: Activity,
    share: int,
    luck: int,
    selling: bool,
) -> None:
    him = day.character
    if action.coin:
        day.pay((action.coin * share + luck) // 100)
    for item, each in action.makes.items():
        _keep_or_sell(rules, day, surroundings, item, (each * share + luck) // 100, selling)
    for service, each in action.serves.items():
        setattr(day.yields, service, (each * share + luck) // 100)
    if day.yields.healed:
        day.yields.healed = min(day.yields.healed, surroundings.wounded)
    if arms := action.arms:
        day.yields.arms = KitMade(arms.slot, arms.name, (arms.men * share + luck) // 100)
    if action.condition or action.mends:
        change_condition(him, action.condition)
        him.hurt = max(0, him.hurt - action.mends)


def _keep_or_sell(
    rules: Rules, day: DayResult, surroundings: Surroundings, item: str, made: int, selling: bool
) -> None:
    """What he cannot carry is sold if it can be, and otherwise left."""
    him, rule = day.character, rules.lives.items[item]
    kept = made
    if selling and surroundings.market:
        larder = rules.lives.work.larder if rule.kind == "food" else 0
        kept = max(0, min(made, larder - him.inventory.get(item, 0)))
    if kept and rule.weight:
        kept = max(0, min(kept, room_of(rules, him) // rule.weight))
    day.stow(item, kept)
    if surroundings.market and made > kept:
        day.pay(offer_for(rules, him, surroundings, item, made - kept))


def _practise(rules: Rules, day: DayResult, skill: str, successes: int, today: int) -> None:
    him = day.character
    before = talent_in(rules, him, skill)
    him.skills[skill] = him.skills.get(skill, 0) + successes
    if him.trade == skill:
        for _ in range(successes):
            if him.focus == "quality" or (him.focus == "both" and him.quality < him.efficiency):
                him.quality += 1
            else:
                him.efficiency += 1
    if (talent := talent_in(rules, him, skill)) > before:
        record_deed(rules, day, Deed("talent", skill, talent), today)
    learn(rules, day, today)


def _reward_good_day(
    rules: Rules, day: DayResult, action: Activity, successes: int, today: int
) -> None:
    """What only a good day brings."""
    him, work = day.character, rules.lives.work
    if action.leads and 2 * successes > work.spells:
        if rank_of(rules, him) < rules.lives.command.drill_level:
            gain_leadership(rules, day, 1, today)
    if successes < work.spells:
        return
    if action.reveals:
        day.yields.reveals += (action.reveals,)
    if him.trade == action.skill:
        # By the dice alone, or a master's every day would be a deed.
        if sum([roll.luck - roll.bad for roll in day.rolls]) >= work.masterwork:
            record_deed(rules, day, Deed("masterwork", day.action or ""), today)


def _suffer(
    rules: Rules, day: DayResult, mishap: Mishap, surroundings: Surroundings, today: int
) -> None:
    him = day.character
    day.pay(-min(him.coin, mishap.fine))
    change_condition(him, -mishap.harm)
    if mishap.wounds:
        wound(rules, him, mishap.wounds)
        record_deed(rules, day, Deed("wounded", surroundings.name), today)
    if mishap.caught:
        record_deed(rules, day, Deed("caught", surroundings.name), today)
