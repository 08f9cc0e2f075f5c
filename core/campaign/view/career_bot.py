"""How the computer lives a life. It has the player's own choices, and his odds."""

from ...base.dice import draw
from ...characters.ai import next_to_raise
from ...characters.growth import upgrade_cost
from ...characters.health import life_of as most_life
from ...characters.orders import Upgrade
from ...rules.careers import Outcome
from ...rules.characters import ATTRIBUTES
from ...rules.odds import chance
from ...rules.throws import value_of
from ..protocol.episode_checks import Standing, test_modifiers
from ..protocol.orders import Command, Instruction, Life, Order
from .aims import Option, aims, life_of, lords_known, options
from .view import CampaignView

# What each thing is worth to him, against `careers.wishes`.
_MERIT, _FAVOUR, _FAME, _WOUND, _MAN, _FRIEND, _COIN = 4, 1, 1, -6, 1, 15, 15
_DANGER = 14  # of a fight to the death
_WHIM = 14
_WORTH_WHILE = 8  # the least for which he takes up an aim
_PATIENCE = 50  # the most that being his own master is worth
_RESTLESS = 3  # days in which that wanes by a point
_LOOKS_ROUND = 5  # days


def live(view: CampaignView) -> list[Instruction]:
    s = life_of(view)
    found: list[Instruction] = [*_spend(view, s)]
    if s.career.occasion:
        open, least = options(view, s.career.occasion.episode), -1000
    elif view.day % _LOOKS_ROUND == 0 and not s.career.bound:
        ready = [aim.episode for aim in aims(view) if not aim.lacks]
        open, least = [each for name in ready for each in options(view, name)], _WORTH_WHILE
    else:
        return found
    scored = [(_appeal(view, s, each), each.choose) for each in open if not each.lacks]
    best = max(scored, key=lambda each: each[0], default=None)
    return [*found, best[1]] if best and best[0] >= least else found


def _spend(view: CampaignView, s: Standing) -> list[Command]:
    """Whatever is within reach of a tier comes first, and then his best gift."""
    him, rules = s.him, s.rules
    best = max(ATTRIBUTES, key=him.attributes.score)
    cheap = next_to_raise(rules, him.attributes)
    name = cheap if cheap and him.attributes.score(cheap) < rules.lives.growth.tiers[0] else best
    score = him.attributes.score(name)
    if score >= rules.lives.growth.most or upgrade_cost(rules, score) > him.points:
        return []
    return [Command(view.staff.me, Order(Life(s.career.person, Upgrade(name))))]


def _appeal(view: CampaignView, s: Standing, option: Option) -> int:
    choice, choose, odds, risk = option.choice, option.choose, 100, 0
    if choice.test:
        odds = int(100 * chance(s.rules.dice, value_of(test_modifiers(s, choice))))
    elif choice.fight:
        fight, spare = (
            s.rules.careers.fights[choice.fight],
            most_life(s.rules, s.him) - s.him.wounds,
        )
        friends = 1 + len(fight.allies) + len(s.career.sworn) * (not fight.alone)
        if fight.troops:
            odds, risk = min(90, 125 - fight.odds * fight.morale // 100), _DANGER // 2
        else:
            odds = min(90, 20 + 35 * friends // len(fight.foes) + 2 * s.him.attributes.physical)
            risk = _DANGER * fight.deadly * 2 // max(1, spare)
    worth = odds * _worth(s, choice.success) + (100 - odds) * _worth(s, choice.failure)
    whim = draw(s.career.person, view.day, 0, f"{choose.choice}{choose.side}") % _WHIM
    remote = 2 * lords_known(view).index(choose.side) if choose.side else 0
    return worth // 100 - risk + whim - remote


def _worth(s: Standing, outcome: Outcome) -> int:
    career, serving = s.career, bool(s.career.lord)
    # Each man has his own taste in names, and his own share of ambition and restlessness.
    fame = sum(
        points * (draw(career.person, 0, 0, trait) % 4 - 1)
        for trait, points in outcome.known.items()
    )
    wish = s.rules.careers.wishes.get(outcome.does, 0)
    if wish and outcome.does not in ("promote", "enlist"):
        wish += draw(career.person, 0, 0, outcome.does) % 41 - 20
    if outcome.does == "enlist":
        patience = draw(career.person, 0, 0, "patience") % _PATIENCE + _PATIENCE * bool(career.rank)
        wish += (s.today - career.since) // _RESTLESS - patience
    return (
        wish
        + serving * (outcome.merit * _MERIT + outcome.favour * _FAVOUR)
        + fame * _FAME
        + outcome.wounds * _WOUND
        + outcome.men * _MAN
        + (outcome.friend - outcome.foe) * _FRIEND
        + outcome.morale // 3
        + outcome.coin * 10 // (_COIN * 10 + s.him.coin)
        + 5 * bool(outcome.learns or outcome.goods or outcome.grain or outcome.reveals)
    )
