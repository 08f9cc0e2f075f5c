"""A deed as a sentence."""

from typing import assert_never

from tigertally.core.characters.character import Deed
from tigertally.core.characters.terms import tier_term
from tigertally.core.rules.characters import ATTRIBUTES, TIERS
from tigertally.core.rules.ruleset import Rules

from ..toolkit.text import tr, tr_data, trn
from .words import SECRETS, action_title, attribute_name, skill_title


def deed_sentence(rules: Rules, name: str, deed: Deed) -> str:
    kind, what, n = deed.kind, deed.what, deed.number
    match kind:
        case "victory" if what:
            return tr("{name} won a battle at {place}.", name=name, place=what)
        case "victory":
            return tr("{name} won a battle.", name=name)
        case "defeat" if what:
            return tr("{name} lost a battle at {place}.", name=name, place=what)
        case "defeat":
            return tr("{name} lost a battle.", name=name)
        case "wounded" if what:
            return tr("{name} was wounded at {place}.", name=name, place=what)
        case "wounded":
            return tr("{name} was wounded.", name=name)
        case "defected" if what:
            return tr("{name} went over to the enemy at {place}.", name=name, place=what)
        case "defected":
            return tr("{name} went over to the enemy.", name=name)
        case "caught" if what:
            return tr("{name} was caught stealing at {place}.", name=name, place=what)
        case "caught":
            return tr("{name} was caught stealing.", name=name)
        case "took":
            return tr("{name} took {place}.", name=name, place=what)
        case "held" if what:
            return tr("{name} held {place}.", name=name, place=what)
        case "held":
            return tr("{name} held his ground.", name=name)
        case "command":
            return trn(
                "{name} was given command of {n} man.",
                "{name} was given command of {n} men.",
                n,
                name=name,
            )
        case "rank":
            return tr("{name} rose to level {n} as a leader.", name=name, n=n)
        case "talent" if n > 1:
            return tr("{name} became a master {skill}.", name=name, skill=skill_title(rules, what))
        case "talent":
            return tr("{name} became a skilled {skill}.", name=name, skill=skill_title(rules, what))
        case "masterwork":
            work = action_title(rules, what)
            return tr("{name} did a day's work to be talked of ({work}).", name=name, work=work)
        case "learned":
            lore = rules.lives.knowledge.get(what)
            title = tr_data(lore.title) if lore else what
            return tr("{name} gained knowledge of {title}.", name=name, title=title)
        case "grew":
            tier = tier_term(TIERS[min(n, len(TIERS) - 1)])
            attribute = next((attribute_name(each) for each in ATTRIBUTES if each == what), what)
            return tr(
                "{name} reached the {tier} tier in {attribute}.",
                name=name,
                tier=tier,
                attribute=attribute,
            )
        case "found":
            secret = next((words() for each, words in SECRETS.items() if each == what), what)
            return tr("{name} found {secret}.", name=name, secret=secret)
        case _:
            assert_never(kind)
