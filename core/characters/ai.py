"""How a free officer runs his own life, by the rules that bind a player."""

from functools import lru_cache

from ..base.messages import Message
from ..rules.characters import ATTRIBUTES, SERVICES, Activity, AttributeName, Ground, Place
from ..rules.odds import THROWS
from ..rules.ruleset import Rules
from ..rules.throws import succeeds, value_of
from .character import Attributes, Character, DayResult, Deed, Surroundings
from .growth import skills_open, tier_begins, tier_of, upgrade_cost
from .health import laid_up
from .market import on_sale, price_of, room_of
from .reputation import record_deed
from .requirements import convinced, listeners, modifiers_for, unlearned, within_reach
from .work import output_of

_TENTHS = 10
_URGENT = 3  # times its usual worth: coin to a poor man, or a lookout with the enemy near
_OUTGROWN = 2  # he leaves his trade for a skill with this many times its successes
_IDLE = 5  # tenths of a coin that any practice is worth


def to_buy(
    rules: Rules, character: Character, surroundings: Surroundings, action: Activity, tools: bool
) -> dict[str, int] | None:
    """What he must buy for a day of it, or None if he cannot get it all and pay the fee."""
    held, items = character.inventory, rules.lives.items
    wanted = {
        name: n - held.get(name, 0) for name, n in action.uses.items() if held.get(name, 0) < n
    }
    if action.tool and action.tool not in held:
        if not tools:
            return None
        wanted[action.tool] = 1
    cost, weight = action.fee, 0
    for name, number in wanted.items():
        if not on_sale(rules, surroundings, name):
            return None
        cost += price_of(rules, surroundings, name) * number
        weight += items[name].weight * number
    if cost > character.coin or (weight and weight > room_of(rules, character)):
        return None
    return wanted


def shopping_for(
    rules: Rules,
    him: Character,
    surroundings: Surroundings,
    name: str,
    lacks: list[Message],
    tools: bool = False,
) -> dict[str, int]:
    """What he can buy here to open an action, if that is all that he lacks."""
    wanted = to_buy(rules, him, surroundings, rules.lives.actions[name], tools) or {}
    # Each thing to buy is one lack, so any more is something that coin cannot mend.
    return wanted if len(wanted) == len(lacks) else {}


@lru_cache(1 << 10)
def _safe_actions(rules: Rules, attributes: Attributes, place: Place, ground: Ground) -> list[str]:
    """He takes no risk that he is not told to take."""
    found = []
    for name in sorted(within_reach(rules, attributes)):
        action = rules.lives.actions[name]
        there = place in (action.places or (place,)) and ground in (action.ground or (ground,))
        if there and action.test and not action.mishap:
            found.append(name)
    return found


@lru_cache(256)
def _odds(rules: Rules, value: int) -> int:
    return sum(succeeds(rules.dice, luck, bad, value) for luck, bad in THROWS)


@lru_cache(1 << 10)
def _prospects(rules: Rules, name: str, enemy: bool, troops: bool) -> tuple[int, int, int]:
    """In tenths of a coin: a success to his purse, a success to the army, and a day's outlay."""
    lives, action = rules.lives, rules.lives.actions[name]
    wants, items = lives.wants, lives.items
    goods = sum(items[item].price * number for item, number in action.makes.items())
    purse = _TENTHS * action.coin + _TENTHS * goods * lives.market.selling // 100
    army = abs(action.sway) * wants.get("sway", 0) + bool(action.reveals) * wants.get("reveals", 0)
    army += action.arms.men * wants.get("arms", 0) if action.arms else 0
    for service, number in action.serves.items():
        urgent = enemy and service in ("scouting", "works")
        army += number * wants.get(service, 0) * (_URGENT if urgent else 1)
    outlay = action.fee + sum(items[item].price * number for item, number in action.uses.items())
    return purse, army if troops else army // _URGENT, _TENTHS * outlay


def worth_to_the_army(rules: Rules, day: DayResult) -> int:
    """Of a day's work, in tenths of a coin."""
    wants, made = rules.lives.wants, day.yields.arms
    served = sum([day.yields.of(service) * wants.get(service, 0) for service in SERVICES])
    return served + (made.men * wants.get("arms", 0) if made else 0)


def _worth(rules: Rules, him: Character, surroundings: Surroundings, name: str, rival: int) -> int:
    """0 will do for whatever could not be worth more than a rival if every roll succeeded."""
    lives, action = rules.lives, rules.lives.actions[name]
    purse, army, outlay = _prospects(rules, name, surroundings.enemy, surroundings.troops > 0)
    need = _URGENT if him.coin < lives.work.savings and not surroundings.fed else 1
    if action.makes and not surroundings.market:
        # Goods that he cannot sell are of use only as food.
        eats = not surroundings.fed and any(
            lives.items[item].kind == "food" for item in action.makes
        )
        purse *= eats
    if surroundings.wants_men and him.coin >= action.fee * lives.work.review:
        army += action.serves.get("recruits", 0) * lives.wants.get("recruits", 0) * _URGENT**2
    each = (purse * need + army) * output_of(rules, him, action) // 100 + _IDLE
    if action.sphere == "study" and any(
        lore.skill == action.skill and known not in him.knowledge
        for known, lore in lives.knowledge.items()
    ):
        each += lives.wants.get("study", 0)
    if max(0, each) * lives.work.spells - outlay * need <= rival:
        return 0
    odds = _odds(rules, value_of(modifiers_for(rules, him, action)))
    return each * odds * lives.work.spells // len(THROWS) - outlay * need


def choose_work(rules: Rules, character: Character, surroundings: Surroundings) -> str | None:
    """The action worth most to him and his army, of those that he can do or buy his way into."""
    if laid_up(rules, character):
        return None
    best, most = None, 0
    # Men of the same tiers have the same choice, so the lowest scores stand for them all.
    tiers = Attributes(*[tier_begins(rules, tier_of(rules, s)) for s in character.attributes])
    for name in _safe_actions(rules, tiers, surroundings.place, surroundings.ground):
        action = rules.lives.actions[name]
        if action.near and not all(getattr(surroundings, need) for need in action.near):
            continue
        if (
            (worth := _worth(rules, character, surroundings, name, most)) > most
            and not any(unlearned(rules, character, action))
            and (not action.persuades or convinced(character, listeners(surroundings, action)))
            and to_buy(rules, character, surroundings, action, tools=True) is not None
        ):
            best, most = name, worth
    return best


def raise_attribute(rules: Rules, day: DayResult, name: AttributeName, today: int) -> None:
    him = day.character
    score = him.attributes.score(name)
    him.points -= upgrade_cost(rules, score)
    him.attributes = him.attributes._replace(**{name: score + 1})
    if (tier := tier_of(rules, score + 1)) > tier_of(rules, score):
        record_deed(rules, day, Deed("grew", name, tier), today)


@lru_cache(512)
def next_to_raise(rules: Rules, attributes: Attributes) -> AttributeName | None:
    """Whichever reaches its next tier most cheaply, since tiers are what open actions."""
    growth = rules.lives.growth

    def to_next_tier(name: AttributeName) -> int:
        score = attributes.score(name)
        goal = next((step for step in growth.tiers if step > score), growth.most)
        return sum(upgrade_cost(rules, each) for each in range(score, goal))

    rising = [name for name in ATTRIBUTES if attributes.score(name) < growth.most]
    return min(rising, key=to_next_tier, default=None)


def spend_points_and_learn(rules: Rules, day: DayResult, today: int) -> None:
    """Spends his points, learns what he may, and makes his best skill his trade."""
    him = day.character
    while him.points and not him.keeps_points and (name := next_to_raise(rules, him.attributes)):
        if upgrade_cost(rules, him.attributes.score(name)) > him.points:
            break
        raise_attribute(rules, day, name, today)
    while skills := skills_open(rules, him):
        him.squad_skills += (max(skills, key=lambda skill: rules.skills[skill].counts),)
    best = max(sorted(him.skills), key=him.skills.__getitem__, default=None)
    if best and him.skills[best] > _OUTGROWN * him.skills.get(him.trade or "", 0):
        him.trade, him.efficiency, him.quality = best, 0, 0
