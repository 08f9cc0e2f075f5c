"""Names and phrases for a character's attributes, actions and surroundings."""

from collections.abc import Mapping
from typing import assert_never

from tigertally.core.base import language
from tigertally.core.base.messages import message
from tigertally.core.characters.character import Character, KitMade, Surroundings
from tigertally.core.characters.growth import tier_of
from tigertally.core.characters.terms import attribute_term, ground_term, place_term, tier_term
from tigertally.core.rules.characters import (
    TIERS,
    Activity,
    AttributeName,
    Lore,
    Mishap,
    Secret,
    Service,
    Shelter,
    Sphere,
)
from tigertally.core.rules.ruleset import Rules

from ..toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trc, trn
from ..toolkit.words import upper

MEANINGS: dict[AttributeName, Phrase] = {
    "might": Phrase("The force of an act. Of use only beside another attribute."),
    "agility": Phrase("Deftness and speed, for crafts, theft and scouting. His agility in battle."),
    "endurance": Phrase("Bearing hunger and toil, and resisting persuasion."),
    "mental": Phrase("Study and lore. His intelligence in battle, and his grasp of orders."),
    "physical": Phrase("Strength, for labour and for loads. His strength in battle."),
    "psychic": Phrase("Sway over others, for leading, trading and persuading."),
}
SPHERES: dict[Sphere, Phrase] = {
    "living": Phrase("living"), "labour": Phrase("labour"), "craft": Phrase("craft"),
    "study": Phrase("study"), "trade": Phrase("trade"), "theft": Phrase("theft"),
    "scouting": Phrase("scouting"), "healing": Phrase("healing"), "drill": Phrase("drill"),
    "persuasion": Phrase("persuasion"),
}  # fmt: skip
SHELTERS: dict[Shelter, Phrase] = {
    "open": Phrase("no shelter"), "tent": Phrase("tent"), "billet": Phrase("billet"),
    "house": Phrase("house"),
}  # fmt: skip
SECRETS: dict[Secret, Phrase] = {"spring": Phrase("a spring"), "path": Phrase("a hidden path")}


def as_sentence(cause: object) -> str:
    """A refusal has no capital or stop of its own."""
    return upper(tr("{cause}.", cause=cause))


def full_name(him: Character) -> str:
    if language.is_chinese():
        own = tr_name(him.name)
        return own if own != him.name else him.native or own
    return f"{tr_name(him.name)} {him.native}".strip()


def attribute_name(attribute: AttributeName) -> str:
    return str(attribute_term(attribute))


def trait_name(trait: str) -> str:
    """Of a key of a profile."""
    return str(message(f"card.{trait}"))


def tier_name(rules: Rules, score: int) -> str:
    return str(tier_term(TIERS[tier_of(rules, score)]))


def action_title(rules: Rules, name: str | None) -> str:
    action = rules.lives.actions.get(name or "")
    return tr_data(action.title) if action else name or tr("Rest")


def skill_title(rules: Rules, name: str) -> str:
    return tr_data(rules.lives.skills.get(name, name))


def item_title(rules: Rules, name: str) -> str:
    return tr_data(rules.lives.items[name].title)


def coin_words(coin: int) -> str:
    return trn("{n} coin", "{n} coin", coin)


def goods_words(rules: Rules, goods: Mapping[str, int]) -> list[str]:
    return [tr("{n} {item}", n=n, item=item_title(rules, name)) for name, n in goods.items()]


def service_words(service: Service, n: int) -> str:
    match service:
        case "drill":
            return tr("{n} experience for his men", n=n)
        case "recruits":
            return trn("{n} man recruited", "{n} men recruited", n)
        case "healed":
            return trn("{n} man healed", "{n} men healed", n)
        case "grain":
            return trn("{n} ration for the army", "{n} rations for the army", n)
        case "scouting":
            return tr("{n} km more sight", n=n)
        case "works":
            return tr("{n} earthworks", n=n)
        case "morale":
            return tr("{n} morale for his men", n=n)
        case _:
            assert_never(service)


def arms_words(rules: Rules, made: KitMade) -> str:
    racks = {"weapon": rules.weapons, "armour": rules.armour, "missile": rules.missiles}
    title = tr_data(racks[made.slot][made.name].title)  # type: ignore[index]
    return trn("{arms} for {n} man", "{arms} for {n} men", made.men, arms=title)


def place_words(around: Surroundings) -> str:
    kind = tr("open country") if around.place == "field" else str(place_term(around.place))
    return join_list([around.name, kind]) if around.name else upper(kind)


def surroundings_words(around: Surroundings) -> list[str]:
    """The most pressing first."""
    parts = (
        (around.enemy, tr("enemy near")),
        (around.marching, tr("marching")),
        (True, str(ground_term(around.ground))),
        (around.water, tr("water")),
        (around.market, tr("market")),
        (around.troops, trn("{n} man", "{n} men", around.troops)),
        (around.wounded, trn("{n} wounded", "{n} wounded", around.wounded)),
        (True, SHELTERS[around.shelter]()),
        (around.fed, trc("he is fed", "rations")),
    )
    return [words for shown, words in parts if shown]


def gives_words(rules: Rules, action: Activity) -> str:
    parts = [arms_words(rules, KitMade(a.slot, a.name, a.men)) for a in [action.arms] if a]
    parts += [service_words(name, number) for name, number in action.serves.items()]
    parts += goods_words(rules, action.makes)
    others = (
        (action.coin, coin_words(action.coin)),
        (action.sway, tr("{n:+} to the listener's loyalty", n=action.sway)),
        (action.condition, tr("{n:+} condition", n=action.condition)),
        (action.mends, tr("quicker mending")),
        (action.meal, tr("his best meal, at once")),
    )
    return join_list(parts + [words for shown, words in others if shown]) or tr("practice")


def mishap_words(mishap: Mishap) -> str:
    parts = (
        (mishap.fine, tr("a fine of {n}", n=mishap.fine)),
        (mishap.harm, tr("{n} condition", n=mishap.harm)),
        (mishap.wounds, trn("{n} wound", "{n} wounds", mishap.wounds)),
        (mishap.caught, tr("some of his good name")),
    )
    return join_list(words for shown, words in parts if shown)


def lore_words(rules: Rules, lore: Lore) -> str:
    """How it is come by."""
    parts = []
    if lore.skill:
        skill, n = skill_title(rules, lore.skill), lore.successes
        parts.append(trn("{n} success as {skill}", "{n} successes as {skill}", n, skill=skill))
    if lore.reputation:
        parts.append(tr("reputation {n}", n=lore.reputation))
    if lore.told:
        parts.append(tr("{n} of it from tales", n=lore.told))
    for trait, n in lore.known.items():
        parts.append(tr("{trait} {n}", trait=tr_data(rules.lives.traits[trait].title), n=n))
    return join_list(parts)
