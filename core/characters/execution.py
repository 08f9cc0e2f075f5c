"""Refuses a player's order with the reason, or carries it out."""

from collections.abc import Collection
from typing import NamedTuple, assert_never

from msgspec import structs

from ..base.dice import Dice
from ..base.errors import BadInput, unknown
from ..base.ids import SIDES, opaque
from ..base.messages import Message, from_data, message
from ..rules.characters import ATTRIBUTES, AttributeName
from ..rules.ruleset import Rules
from .ai import raise_attribute
from .character import Character, DayResult, Surroundings, begin
from .chronicle import Chronicle, ChronicleEntry, substance_of, tidied
from .growth import rank_of, upgrade_cost
from .market import cannot_buy, cannot_sell, offer_for, price_of
from .orders import Assign, Buy, CharacterOrder, Commend, Do, Learn, Sell, TakeUp, Tell, Upgrade
from .reputation import become_known, room_for_honour
from .requirements import all_of, missing, short_of, unlearned
from .terms import attribute_term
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
    surroundings: Surroundings
    chronicle: Chronicle
    sides: tuple[str, ...] = SIDES  # who may read a public tale


def refusal(at: OrderContext, character: Character, order: CharacterOrder) -> Message | None:
    rules, lives = at.rules, at.rules.lives
    match order:
        case Do():
            return _unknown("action", order.action, lives.actions) or _refuse_doing(
                at, character, order
            )
        case Assign(action=action):
            if action is None:
                return None
            return _unknown("action", action, lives.actions) or _refuse_assigning(
                rules, character, action
            )
        case Buy() | Sell():
            if not 1 <= order.number <= MOST_AT_ONCE:
                return message("characters.number_out_of_range", most=MOST_AT_ONCE)
            check = cannot_buy if isinstance(order, Buy) else cannot_sell
            return _unknown("item", order.item, lives.items) or check(
                rules, character, at.surroundings, order.item, order.number
            )
        case Upgrade(attribute=name):
            return _unknown("attribute", name, ATTRIBUTES) or _refuse_raising(
                rules, character, name
            )
        case TakeUp():
            return _unknown("trade", order.trade, lives.skills)
        case Learn(skill=skill):
            return _unknown("skill", skill, rules.skills) or _refuse_learning(
                rules, character, skill
            )
        case Tell():
            return _refuse_telling(at, order)
        case Commend():
            return _refuse_commending(at, order)
        case _:
            assert_never(order)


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
            work(rules, day, at.surroundings, order.action, dice, at.today, at.id, order.target)
        case Assign():
            him.assignment, him.free = order.action, order.free
        case Buy(item=item, number=number):
            day.pay(-price_of(rules, at.surroundings, item) * number)
            day.stow(item, number)
        case Sell(item=item, number=number):
            day.pay(offer_for(rules, him, at.surroundings, item, number))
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
        case _:
            assert_never(order)
    return day


def tale_worth(rules: Rules, entry: ChronicleEntry) -> int:
    """What telling of this deed would earn, before the daily limit."""
    rule = rules.lives.deeds.get(entry.deed.kind) if entry.deed and not entry.told else None
    return rule.tale * rules.lives.fame.telling // 100 if rule else 0


def _unknown(what: str, name: str, known: Collection[str]) -> Message | None:
    return None if name in known else unknown(what, name, known)


def _needs(lacks: list[Message]) -> Message | None:
    return message("characters.needs", lacks=all_of(lacks)) if lacks else None


def _refuse_doing(at: OrderContext, him: Character, order: Do) -> Message | None:
    if cause := _needs(missing(at.rules, him, at.surroundings, order.action, order.target)):
        return cause
    if at.rules.lives.actions[order.action].meal:
        return message("characters.has_eaten") if him.ate == at.today else None
    return message("characters.has_worked") if him.worked == at.today else None


def _refuse_assigning(rules: Rules, him: Character, name: str) -> Message | None:
    """Place and goods may change by tomorrow, so they do not bar an assignment."""
    action = rules.lives.actions[name]
    if action.meal:
        return message("characters.eats_untold")
    return _needs([*short_of(rules, him.attributes, name), *unlearned(rules, him, action)])


def _refuse_raising(rules: Rules, him: Character, name: AttributeName) -> Message | None:
    score, attribute = him.attributes.score(name), attribute_term(name)
    if score >= rules.lives.growth.most:
        return message("characters.at_most", attribute=attribute, most=rules.lives.growth.most)
    if (cost := upgrade_cost(rules, score)) > him.points:
        return message(
            "characters.upgrade_too_dear",
            attribute=attribute,
            score=score + 1,
            n=cost,
            held=him.points,
        )
    return None


def _refuse_learning(rules: Rules, him: Character, name: str) -> Message | None:
    skill, rank = rules.skills[name], rank_of(rules, him)
    if name in him.squad_skills:
        return message("characters.skill_known", skill=from_data(skill.title))
    if (needed := max(skill.level, len(him.squad_skills) + 1)) > rank:
        return message("characters.needs_rank", least=needed, rank=rank)
    return None


def _entry(at: OrderContext, id: int | None) -> ChronicleEntry | None:
    return next((e for e in at.chronicle.entries if e.id == id and at.side in e.known), None)


def _refuse_telling(at: OrderContext, order: Tell) -> Message | None:
    fame = at.rules.lives.fame
    text = order.text if len(order.text) > _SLACK * fame.longest else tidied(order.text)
    if len(text) > fame.longest:
        return message("characters.tale_too_long", n=len(text), most=fame.longest)
    if order.about is not None:
        entry = _entry(at, order.about)
        if not (entry and entry.deed and entry.side == at.side and entry.who == at.id):
            return message("characters.not_his_deed")
        if entry.told:
            return message("characters.deed_told")
    if order.manner is not None:
        if order.about is None:
            return message("characters.not_his_deed")
        if (cause := _unknown("trait", order.manner, at.rules.lives.traits)) or not text:
            return cause
    his = (e for e in at.chronicle.entries if e.side == at.side and e.who == at.id)
    if sum(bool(entry.text) and entry.day == at.today for entry in his) >= fame.tales_daily:
        return message("characters.too_many_tales", n=fame.tales_daily)
    if substance_of(text) < fame.shortest:
        return message("characters.tale_too_short")
    if at.chronicle.repeats(at.rules, at.side, text):
        return message("characters.tale_repeated")
    return None


def _tell(at: OrderContext, day: DayResult, order: Tell) -> None:
    text, deed = tidied(order.text), _entry(at, order.about)
    known = tuple(sorted({at.side, *at.sides})) if order.public else (at.side,)
    tale = ChronicleEntry(
        opaque(at.today, at.side, text), at.today, at.id, day.character.name, at.side, known,
        text=text, seat=at.seat, about=deed.deed if deed else None,
    )  # fmt: skip
    if text:
        at.chronicle.add_tale(at.rules, tale)
    if deed and order.manner:
        worth = min(tale_worth(at.rules, deed), room_for_honour(at.rules, day.character, at.today))
        become_known(at.rules, day, {order.manner: worth}, at.today)
        at.chronicle.amend(structs.replace(deed, told=True))


def _refuse_commending(at: OrderContext, order: Commend) -> Message | None:
    tale = _entry(at, order.tale)
    if tale is None or tale.deed:
        return message("characters.not_a_tale")
    if tale.seat == at.seat or (tale.side == at.side and tale.who == at.id):
        return message("characters.own_tale")
    return message("characters.commended_already") if at.seat in tale.commended else None
