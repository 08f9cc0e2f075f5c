"""Refuses a player's order with the reason, or carries it out."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import structs

from ..base.dice import Dice
from ..base.errors import BadInput, unknown
from ..base.ids import SIDES, opaque
from ..rules.characters import ATTRIBUTES
from ..rules.ruleset import Rules
from .ai import raise_attribute
from .character import Character, DayResult, Surroundings, begin
from .chronicle import Chronicle, ChronicleEntry, substance_of, tidied
from .growth import rank_of, upgrade_cost
from .market import cannot_buy, cannot_sell, offer_for, price_of
from .orders import Assign, Buy, CharacterOrder, Commend, Do, Learn, Sell, TakeUp, Tell, Upgrade
from .reputation import honour
from .requirements import missing, short_of, unlearned
from .work import work

MOST_AT_ONCE = 1000
_SLACK = 4  # a text this many times too long is refused before it is tidied


class OrderContext(NamedTuple):
    """Who gives an order, to whom, where and when. A screen may pass its own side's entries."""

    rules: Rules
    today: int
    id: int
    side: str
    seat: str
    setting: Surroundings
    chronicle: Chronicle
    sides: tuple[str, ...] = SIDES  # who may read a public tale


def refusal(at: OrderContext, character: Character, order: CharacterOrder) -> str | None:
    rules, lives = at.rules, at.rules.lives
    match order:
        case Do():
            return _stranger("action", order.action, lives.actions) or _no_doing(
                at, character, order
            )
        case Assign(action=str(name)):
            return _stranger("action", name, lives.actions) or _no_assigning(rules, character, name)
        case Buy() | Sell():
            if not 1 <= order.number <= MOST_AT_ONCE:
                return f"the number must be from 1 to {MOST_AT_ONCE}"
            check = cannot_buy if isinstance(order, Buy) else cannot_sell
            return _stranger("item", order.item, lives.items) or check(
                rules, character, at.setting, order.item, order.number
            )
        case Upgrade(attribute=name):
            return _stranger("attribute", name, ATTRIBUTES) or _no_raising(rules, character, name)
        case TakeUp():
            return _stranger("trade", order.trade, lives.skills)
        case Learn(skill=name):
            return _stranger("skill", name, rules.skills) or _no_learning(rules, character, name)
        case Tell():
            return _no_telling(at, order)
        case Commend():
            return _no_commending(at, order)
    return None


def apply(at: OrderContext, character: Character, order: CharacterOrder, dice: Dice) -> DayResult:
    """Tales and commendations go into the chronicle; the outcome's deeds are the caller's to enter.

    A refused order raises BadInput and changes nothing.
    """
    if cause := refusal(at, character, order):
        raise BadInput(cause)
    rules, day = at.rules, begin(character)
    him = day.character
    match order:
        case Do():
            work(rules, day, at.setting, order.action, dice, at.today, at.id, order.target)
        case Assign():
            him.assignment, him.free = order.action, order.free
        case Buy(item=item, number=number):
            day.pay(-price_of(rules, at.setting, item) * number)
            day.stow(item, number)
        case Sell(item=item, number=number):
            day.pay(offer_for(rules, him, at.setting, item, number))
            day.stow(item, -number)
        case Upgrade():
            raise_attribute(rules, day, order.attribute, at.today)
        case TakeUp():
            if order.trade != him.trade:
                him.efficiency = him.quality = 0
            him.trade, him.focus = order.trade, order.focus
        case Learn():
            him.squad_skills += (order.skill,)
        case Tell():
            _tell(at, day, order)
        case Commend():
            tale = _entry(at, order.tale)
            assert tale is not None
            at.chronicle.amend(structs.replace(tale, commended=(*tale.commended, at.seat)))
            day.yields.praised = tale.who, rules.lives.fame.commendation
    return day


def tale_worth(rules: Rules, entry: ChronicleEntry) -> int:
    """What telling of this deed would earn, before the daily limit."""
    rule = rules.lives.deeds.get(entry.deed.kind) if entry.deed and not entry.told else None
    return rule.tale * rules.lives.fame.telling // 100 if rule else 0


def _stranger(what: str, name: str, known: Collection[str]) -> str | None:
    return None if name in known else str(unknown(what, name, known))


def _needs(lacks: list[str]) -> str | None:
    return f"he needs {'; '.join(lacks)}" if lacks else None


def _no_doing(at: OrderContext, him: Character, order: Do) -> str | None:
    if cause := _needs(missing(at.rules, him, at.setting, order.action, order.target)):
        return cause
    if at.rules.lives.actions[order.action].meal:
        return "he has eaten today" if him.ate == at.today else None
    return "he has done his day's work" if him.worked == at.today else None


def _no_assigning(rules: Rules, him: Character, name: str) -> str | None:
    """Place and goods may change by tomorrow, so they do not bar an assignment."""
    action = rules.lives.actions[name]
    if action.meal:
        return "he eats every day without being told"
    return _needs([*short_of(rules, him.attributes, name), *unlearned(rules, him, action)])


def _no_raising(rules: Rules, him: Character, name: str) -> str | None:
    score = him.attributes.score(name)
    if score >= rules.lives.growth.most:
        return f"{name.title()} cannot pass {rules.lives.growth.most}"
    if (cost := upgrade_cost(rules, score)) > him.points:
        return f"{name.title()} {score + 1} costs {cost} upgrade points, and he has {him.points}"
    return None


def _no_learning(rules: Rules, him: Character, name: str) -> str | None:
    skill, rank = rules.skills[name], rank_of(rules, him)
    if name in him.squad_skills:
        return f"he already knows {skill.title}"
    if (needed := max(skill.level, len(him.squad_skills) + 1)) > rank:
        return f"he needs leader's level {needed} (he is {rank})"
    return None


def _entry(at: OrderContext, id: int | None) -> ChronicleEntry | None:
    return next((e for e in at.chronicle.entries if e.id == id and at.side in e.known), None)


def _no_telling(at: OrderContext, order: Tell) -> str | None:
    fame = at.rules.lives.fame
    text = order.text if len(order.text) > _SLACK * fame.longest else tidied(order.text)
    if len(text) > fame.longest:
        return f"the tale is {len(text)} characters long; the limit is {fame.longest}"
    if order.about is not None:
        entry = _entry(at, order.about)
        if not (entry and entry.deed and entry.side == at.side and entry.who == at.id):
            return "that is no deed of his"
        if entry.told:
            return "that deed has been told already"
    his = (e for e in at.chronicle.entries if e.side == at.side and e.who == at.id)
    if sum(bool(entry.text) and entry.day == at.today for entry in his) >= fame.tales_daily:
        return f"he has told {fame.tales_daily} tales today, which is the limit"
    if substance_of(text) < fame.shortest:
        return "that is too little for a tale: write a full sentence"
    if at.chronicle.repeats(at.rules, at.side, text):
        return "that tale has been told before: write a new one"
    return None


def _tell(at: OrderContext, day: DayResult, order: Tell) -> None:
    text, deed = tidied(order.text), _entry(at, order.about)
    known = tuple(sorted({at.side, *at.sides})) if order.public else (at.side,)
    tale = ChronicleEntry(
        opaque(at.today, at.side, text), at.today, at.id, day.character.name, at.side, known,
        text=text, seat=at.seat, about=deed.deed if deed else None,
    )  # fmt: skip
    at.chronicle.add_tale(at.rules, tale)
    if deed:
        honour(at.rules, day, tale_worth(at.rules, deed), at.today, told=True)
        at.chronicle.amend(structs.replace(deed, told=True))


def _no_commending(at: OrderContext, order: Commend) -> str | None:
    tale = _entry(at, order.tale)
    if tale is None or tale.deed:
        return "only a tale in the chronicle can be commended"
    if tale.seat == at.seat or (tale.side == at.side and tale.who == at.id):
        return "nobody may commend his own tale"
    return "you have commended it already" if at.seat in tale.commended else None
