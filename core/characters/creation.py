"""New characters: blank, or generated from a seed."""

from msgspec import structs

from ..base.dice import Dice
from ..rules.characters import ATTRIBUTES
from ..rules.profile import COMPONENTS, MEANS, Profile, profile_faults
from ..rules.ruleset import Rules
from .character import Attributes, Character
from .growth import skills_open

_LEANING = 3  # his two strong attributes are this many times as likely to get each point


def newcomer(rules: Rules, name: str, attributes: Attributes) -> Character:
    creation = rules.lives.creation
    return Character(
        name,
        attributes,
        rules.leaders.temper,
        creation.nature,
        coin=creation.coin,
        condition=rules.lives.health.start,
        loyalty=creation.loyalty,
    )


def generate(rules: Rules, seed: int, number: int, rank: int = 0) -> Character:
    """A free officer. Numbers in a row get different names, until the lists run out."""
    dice, lives = Dice(seed), rules.lives

    def pick(limit: int, purpose: str, nth: int = 0) -> int:
        return dice.below(limit, 0, number, purpose, nth)

    families, given = lives.names.families, lives.names.given
    lap, place = divmod(number + dice.below(len(families), 0, 0, "family"), len(families))
    family, _, family_sign = families[place].partition(" ")
    own = given[(lap + dice.below(len(given), 0, place, "given")) % len(given)].partition(" ")

    count = len(ATTRIBUTES)
    scores = [1] * count
    urn = [*range(count), *[pick(count, "leaning", n) for n in range(2)] * (_LEANING - 1)]
    for point in range(lives.creation.points - count):
        urn = [each for each in urn if scores[each] < lives.creation.most]
        scores[urn[pick(len(urn), "point", point)]] += 1

    him = newcomer(rules, f"{family} {own[0]}", Attributes(*scores))
    him.native, him.free = family_sign + own[2], True
    tempers = [*sorted(rules.tempers), *[him.temper] * 2]
    natures = [*sorted(lives.natures), *[him.nature] * 2]
    him.temper = tempers[pick(len(tempers), "temper")]
    him.nature = natures[pick(len(natures), "nature")]
    gifts = COMPONENTS[pick(len(COMPONENTS), "component")], MEANS[pick(len(MEANS), "means")]
    profile = structs.replace(Profile(), **{str(gift): 1 for gift in gifts})
    if not profile_faults(rules.profiles, profile):
        him.profile = profile
    him.leadership = max([0, *rules.leaders.levels[:rank]])
    while skills := skills_open(rules, him):
        # A skill that only a handful of men can use is his last choice.
        skills = [
            s for s in skills if 2 * rules.skills[s].most_men > rules.stacking.squad
        ] or skills
        him.squad_skills += (skills[pick(len(skills), "skill", len(him.squad_skills))],)
    return him


def gifted(rules: Rules, gift: str, seed: int) -> Character:
    """One of the ready-made men with whom a life can begin, with a name and a nature by lot."""
    him, made = generate(rules, seed, 0), rules.careers.gifts[gift]
    him.attributes, him.profile = Attributes(*made.attributes), made.profile
    return him
