"""Whether an action is open to a character, and what helps or hinders his roll."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..rules.characters import ATTRIBUTES, TIERS, Activity, Need
from ..rules.rolls import Modifiers
from ..rules.ruleset import Rules
from .character import Attributes, Bystander, Character, Surroundings
from .growth import level_of, quality_bonus, talent_in, tier_begins, tier_of
from .health import ailment, laid_up
from .market import foods_of

NEEDS: dict[Need, str] = {
    "water": "water near by",
    "market": "a market",
    "troops": "troops with him",
    "wounded": "wounded men",
    "enemy": "an enemy near",
}


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


@lru_cache(1 << 14)
def short_of(rules: Rules, attributes: Attributes, name: str) -> tuple[str, ...]:
    needs = rules.lives.actions[name].needs
    return tuple(
        f"{each.title()} {tier.title()} ({least}; he has {attributes.score(each)})"
        for each in ATTRIBUTES
        if (tier := needs.get(each))
        if attributes.score(each) < (least := tier_begins(rules, TIERS.index(tier)))
    )


def unlearned(rules: Rules, character: Character, action: Activity) -> Iterator[str]:
    if action.level and (level := level_of(rules, character)) < action.level:
        yield f"level {action.level} (he is {level})"
    for name in action.knowledge:
        if name not in character.knowledge:
            yield f"knowledge of {rules.lives.knowledge[name].title}"


def unequipped(rules: Rules, character: Character, action: Activity) -> Iterator[str]:
    items = rules.lives.items
    if action.tool and action.tool not in character.inventory:
        yield f"a tool: {items[action.tool].title}"
    for name, number in action.uses.items():
        if (held := character.inventory.get(name, 0)) < number:
            yield f"{number} {items[name].title} (he has {held})"
    if action.fee > character.coin:
        yield f"{action.fee} coin (he has {character.coin})"
    if action.meal and not foods_of(rules, character):
        yield "food"


def misplaced(setting: Surroundings, action: Activity) -> Iterator[str]:
    if action.places and setting.place not in action.places:
        yield f"a {either(action.places)}"
    if action.ground and setting.ground not in action.ground:
        yield f"ground: {either(action.ground)}"
    for need in action.near:
        if not getattr(setting, need):
            yield NEEDS[need]


def listeners(
    setting: Surroundings, action: Activity, target: int | None = None
) -> list[Bystander]:
    friend = action.persuades == "friend"
    return [o for o in setting.others if o.friend == friend and target in (None, o.id)]


def convinced(character: Character, others: Sequence[Bystander]) -> list[Bystander]:
    """The higher Psychic convinces, and a tie convinces nobody."""
    return [other for other in others if character.attributes.psychic > other.will]


def _unheard(character: Character, action: Activity, others: Sequence[Bystander]) -> Iterator[str]:
    if not others:
        yield f"{'a comrade' if action.persuades == 'friend' else 'an enemy officer'} to talk to"
    elif not convinced(character, others):
        weakest, own = min(others, key=lambda other: other.will), character.attributes.psychic
        yield f"Psychic {weakest.will + 1} to convince {weakest.name} (he has {own})"


def missing(
    rules: Rules,
    character: Character,
    setting: Surroundings | None,
    name: str,
    target: int | None = None,
) -> list[str]:
    """All that he lacks for an action. With no setting, all that he would lack anywhere."""
    action = rules.lives.actions[name]
    lacks = [
        *short_of(rules, character.attributes, name),
        *unlearned(rules, character, action),
        *unequipped(rules, character, action),
    ]
    if action.test and laid_up(rules, character):
        lacks.append("his wounds to mend")
    if setting:
        lacks += misplaced(setting, action)
        if action.persuades:
            lacks += _unheard(character, action, listeners(setting, action, target))
    return lacks


def modifiers_for(rules: Rules, character: Character, action: Activity) -> Modifiers:
    """The same for the roll and for the odds on the screen."""
    if not (action.test and action.skill):
        return ()
    tier = tier_of(rules, character.attributes.score(action.test))
    found = (
        (action.test.title(), tier - TIERS.index(action.needs.get(action.test, TIERS[0]))),
        ("Talent", talent_in(rules, character, action.skill)),
        ("Quality", quality_bonus(rules, character) if character.trade == action.skill else 0),
        ("wounds", -character.wounds),
        ("ailing", -ailment(rules, character)),
    )
    return tuple([each for each in found if each[1]])
