"""Whether an action is open to a character, and what helps or hinders his roll."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from ..base.messages import Message, from_data, message
from ..rules.characters import ATTRIBUTES, TIERS, Activity
from ..rules.rolls import Modifiers
from ..rules.ruleset import Rules
from .character import Attributes, Bystander, Character, Surroundings
from .growth import level_of, quality_bonus, talent_in, tier_begins, tier_of
from .health import ailment, laid_up
from .market import foods_of
from .terms import attribute_term, ground_term, need_term, place_term, tier_term


def all_of(lacks: Sequence[Message]) -> Message:
    """One or more, as a list. A lack may hold commas, so these are parted more strongly."""
    return reduce(lambda a, b: message("characters.lacks_both", first=a, second=b), lacks)


@lru_cache(1 << 12)
def short_of(rules: Rules, attributes: Attributes, name: str) -> tuple[Message, ...]:
    needs = rules.lives.actions[name].needs
    return tuple(
        message(
            "characters.lacks_tier",
            attribute=attribute_term(each),
            tier=tier_term(tier),
            least=least,
            score=attributes.score(each),
        )
        for each in ATTRIBUTES
        if (tier := needs.get(each))
        if attributes.score(each) < (least := tier_begins(rules, TIERS.index(tier)))
    )


@lru_cache(8)
def _least_scores(rules: Rules) -> dict[str, list[tuple[int, int]]]:
    """For each action, the places in `Attributes` of those that it asks for, with their scores."""
    return {
        name: [
            (ATTRIBUTES.index(each), tier_begins(rules, TIERS.index(tier)))
            for each, tier in action.needs.items()
        ]
        for name, action in rules.lives.actions.items()
    }


def within_reach(rules: Rules, attributes: Attributes) -> list[str]:
    """The actions that his attributes allow."""
    found = []
    for name, needs in _least_scores(rules).items():
        for nth, least in needs:
            if attributes[nth] < least:
                break
        else:
            found.append(name)
    return found


def needs_of(rules: Rules, action: Activity) -> Message:
    """What the action asks of anyone, apart from what it uses up."""
    lives = rules.lives
    needs = [
        message("characters.asks_tier", attribute=attribute_term(name), tier=tier_term(tier))
        for name, tier in action.needs.items()
    ]
    if action.level:
        needs.append(message("characters.asks_level", least=action.level))
    for name in action.knowledge:
        title = from_data(lives.knowledge[name].title)
        needs.append(message("characters.lacks_knowledge", title=title))
    if action.tool:
        needs.append(from_data(lives.items[action.tool].title))
    if action.places:
        needs.append(message("characters.lacks_place", places=[*map(place_term, action.places)]))
    if action.ground:
        needs.append(message("characters.asks_ground", grounds=[*map(ground_term, action.ground)]))
    needs += map(need_term, action.near)
    return all_of(needs) if needs else message("characters.asks_nothing")


def unlearned(rules: Rules, character: Character, action: Activity) -> Iterator[Message]:
    if action.level and (level := level_of(rules, character)) < action.level:
        yield message("characters.lacks_level", least=action.level, level=level)
    for name in action.knowledge:
        if name not in character.knowledge:
            title = from_data(rules.lives.knowledge[name].title)
            yield message("characters.lacks_knowledge", title=title)


def unequipped(rules: Rules, character: Character, action: Activity) -> Iterator[Message]:
    items = rules.lives.items
    if action.tool and action.tool not in character.inventory:
        yield message("characters.lacks_tool", item=from_data(items[action.tool].title))
    for name, number in action.uses.items():
        if (held := character.inventory.get(name, 0)) < number:
            yield message(
                "characters.lacks_goods", n=number, item=from_data(items[name].title), held=held
            )
    if action.fee > character.coin:
        yield message("characters.lacks_coin", n=action.fee, held=character.coin)
    if action.meal and not foods_of(rules, character):
        yield message("characters.lacks_food")


def misplaced(surroundings: Surroundings, action: Activity) -> Iterator[Message]:
    if action.places and surroundings.place not in action.places:
        yield message("characters.lacks_place", places=[*map(place_term, action.places)])
    if action.ground and surroundings.ground not in action.ground:
        yield message("characters.lacks_ground", grounds=[*map(ground_term, action.ground)])
    for need in action.near:
        if not getattr(surroundings, need):
            yield need_term(need)


def listeners(
    surroundings: Surroundings, action: Activity, target: int | None = None
) -> list[Bystander]:
    friend = action.persuades == "friend"
    return [o for o in surroundings.others if o.friend == friend and target in (None, o.id)]


def convinced(character: Character, others: Sequence[Bystander]) -> list[Bystander]:
    """The higher Psychic convinces, and a tie convinces nobody."""
    return [other for other in others if character.attributes.psychic > other.will]


def _unheard(
    character: Character, action: Activity, others: Sequence[Bystander]
) -> Iterator[Message]:
    if not others:
        friend = action.persuades == "friend"
        yield message("characters.lacks_comrade" if friend else "characters.lacks_enemy")
    elif not convinced(character, others):
        weakest, own = min(others, key=lambda other: other.will), character.attributes.psychic
        yield message(
            "characters.lacks_psychic", least=weakest.will + 1, name=weakest.name, score=own
        )


def missing(
    rules: Rules,
    character: Character,
    surroundings: Surroundings | None,
    name: str,
    target: int | None = None,
) -> list[Message]:
    """All that he lacks for an action. With no surroundings, all that he would lack anywhere."""
    action = rules.lives.actions[name]
    lacks = list(short_of(rules, character.attributes, name))
    if action.level or action.knowledge:
        lacks += unlearned(rules, character, action)
    if action.tool or action.uses or action.fee or action.meal:
        lacks += unequipped(rules, character, action)
    if action.test and laid_up(rules, character):
        lacks.append(message("characters.lacks_health"))
    if surroundings:
        if action.places or action.ground or action.near:
            lacks += misplaced(surroundings, action)
        if action.persuades:
            lacks += _unheard(character, action, listeners(surroundings, action, target))
    return lacks


def modifiers_for(rules: Rules, character: Character, action: Activity) -> Modifiers:
    """The same for the roll and for the odds on the screen."""
    if not (action.test and action.skill):
        return ()
    test = action.test
    tier = tier_of(rules, getattr(character.attributes, test))
    return _modifiers(
        test,
        tier - TIERS.index(action.needs.get(test, TIERS[0])),
        talent_in(rules, character, action.skill),
        quality_bonus(rules, character) if character.trade == action.skill else 0,
        character.wounds if character.hurt else 0,
        ailment(rules, character),
    )


@lru_cache(512)
def _modifiers(
    test: str, tiers: int, talent: int, quality: int, wounds: int, ailing: int
) -> Modifiers:
    found = (
        (f"tier_{test}", tiers),
        ("work_talent", talent),
        ("work_quality", quality),
        ("work_wounds", -wounds),
        ("work_ailing", -ailing),
    )
    return tuple([each for each in found if each[1]])
