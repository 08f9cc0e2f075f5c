"""Names, times and orders in words."""

from typing import assert_never

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import SIDES, Side, UnitId
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.events import Who
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules.ruleset import Rules

from ...toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trn
from .banners import banner_of
from .labels import FACINGS, INTENTS


def turns(n: int) -> str:
    return trn("{n} turn", "{n} turns", n)


def rounds(n: int) -> str:
    return trn("{n} round", "{n} rounds", n)


def duration(view: View, length: int) -> str:
    """Of so many rounds."""
    if view.briefing.turn_rounds == 1:
        return turns(length)
    seconds = length * view.rules.time.round_seconds
    return tr("{n} s", n=seconds) if seconds < 60 else tr("{n} min", n=(seconds + 30) // 60)


def age(view: View, round: int) -> str:
    if round >= view.round:
        return tr("now")
    return tr("{time} ago", time=duration(view, view.round - round))


def turn_stamp(view: View, round: int) -> str:
    return tr("T{n}", n=view.briefing.turn_of(round))


def side_name(view: View, side: Side) -> str:
    return tr_data(view.briefing.names[side])


def card_title(view: View, name: str) -> str:
    rule = view.rules.cards.get(name)
    return tr_data(rule.title) if rule else name


def difficulty_name(view: View) -> str:
    if title := view.briefing.difficulty.title:
        return tr_data(title)
    return tr("The truth") if view.briefing.army else tr("Gallery")


def intent_sentence(view: View) -> str:
    """What the computer meant to do; empty for a side that a person plays."""
    intents = view.staff.intents
    said = Phrase("{side} means to {intent}.")
    return " ".join(
        said(side=side_name(view, side), intent=INTENTS[intents[side]]())
        for side in sorted(SIDES, key=lambda side: side != view.side)
        if side in intents
    )


def _title_of(rules: Rules, unit: Who | Sighting) -> str:
    table = rules.props if unit.role == "prop" else rules.troops
    return table[unit.troop].title if unit.troop in table else unit.troop


def kind_of(rules: Rules, unit: Who | Sighting) -> str:
    return tr_data(_title_of(rules, unit))


def own_name(view: View, unit: Who | Sighting) -> str | None:
    """None for a unit that he knows only by its kind."""
    if posting := view.briefing.army.get(unit.id):
        return tr_name(posting.name)
    known = view.staff.recall(unit.id)
    if known and known.leader and (unit.role == "figure" or view.all_seeing):
        return tr_name(known.leader.name)
    return None


def short_name(view: View, unit: Who | Sighting) -> str:
    return own_name(view, unit) or _with_banner(view, unit)


def _with_banner(view: View, unit: Who | Sighting) -> str:
    kind, banner = kind_of(view.rules, unit), banner_of(view, unit.id)
    return tr("{banner} {kind}", banner=banner, kind=kind) if banner else kind


def brief_name(view: View, unit: Who | Sighting) -> str:
    """For a list: an enemy squad goes by its banner alone."""
    return own_name(view, unit) or banner_of(view, unit.id) or kind_of(view.rules, unit)


def says_its_kind(rules: Rules, name: str, unit: Who | Sighting) -> bool:
    """As "Left spears" and "Scout" do. Both name and title are as their files have them."""
    title, words = _title_of(rules, unit), name.lower().split()
    return words == [title] or (len(words) > 1 and title.endswith(words[-1]))


def _squad_name(rules: Rules, name: str, unit: Who | Sighting) -> str:
    if says_its_kind(rules, name, unit):
        return tr_name(name)
    kind = kind_of(rules, unit)
    # Such a squad is more likely named for a people than for its leader.
    if name.endswith("s"):
        return tr("{name} ({kind})", name=name, kind=kind)
    return tr("{name}'s {kind}", name=name, kind=kind)


def name_of(view: View, unit: Who | Sighting) -> str:
    """As in a sentence: "Li's spears", "enemy Wolf horse", "your rider"."""
    rules = view.rules
    if posting := view.briefing.army.get(unit.id):
        if posting.role == "squad" and posting.led:
            return _squad_name(rules, posting.name, unit)
        if posting.role != "scout":
            return tr_name(posting.name)
        nameless = posting.name.lower() == "scout"
        return tr("the scout") if nameless else tr("scout {name}", name=posting.name)
    kind, name, ours = kind_of(rules, unit), own_name(view, unit), unit.side == view.side
    if name and unit.role not in ("squad", "stragglers"):
        return name
    if view.all_seeing:
        side = side_name(view, unit.side)
        if name:
            return tr("{squad} ({side})", squad=_squad_name(rules, name, unit), side=side)
        return tr("{side} {kind}", side=side, kind=kind)
    kind = _with_banner(view, unit)
    if unit.role == "stragglers" and ours:
        return tr("your straggling {kind}", kind=kind)
    if unit.role == "stragglers":
        return tr("fleeing enemy {kind}", kind=kind)
    return tr("your {kind}", kind=kind) if ours else tr("enemy {kind}", kind=kind)


def name_by_id(view: View, id: UnitId) -> str:
    unit = view.staff.recall(id)
    return name_of(view, unit) if unit else tr("the enemy")


def _attack_words(view: View, id: UnitId, place: str, as_written: bool) -> str:
    enemy = view.staff.recall(id)
    name = short_name(view, enemy) if enemy else tr("the enemy")
    if id in view.staff.fates and not as_written:
        return tr("go to {cell} (was after {enemy})", cell=place, enemy=name)
    if enemy and own_name(view, enemy):
        return tr("attack {enemy}", enemy=name)
    if enemy and not as_written:
        place = cell_name(enemy.cell)
    return tr("attack {enemy} at {cell}", enemy=name, cell=place)


def _march_words(view: View, task: orders.Go | orders.Scout, as_written: bool) -> str:
    *others, cell = (cell_name(cell) for cell in task.waypoints)
    way = join_list(others)
    if isinstance(task, orders.Scout):
        if way:
            return tr("scout {cell} by {waypoints} and return", cell=cell, waypoints=way)
        return tr("scout {cell} and return", cell=cell)
    order = tr("go to {cell}", cell=cell)
    if task.enemy:
        order = _attack_words(view, task.enemy, cell, as_written)
    return tr("{order} by {waypoints}", order=order, waypoints=way) if way else order


def _card_words(view: View, card: Card) -> str:
    title = card_title(view, card.name)
    if card.target:
        words = tr("lay {card} at {enemy}", card=title, enemy=name_by_id(view, card.target))
    elif card.path:
        words = tr("lay {card} to {cell}", card=title, cell=cell_name(card.path[-1]))
    else:
        words = tr("lay {card}", card=title)
    return join_list(filter(None, (words, _posture(view, card))))


def _posture(view: View, wanted: Card | orders.Order) -> str:
    rule = view.rules.formations.get(wanted.formation or "")
    facing = FACINGS[wanted.facing]() if wanted.facing else ""
    if rule and facing:
        return tr("in {formation} facing {way}", formation=tr_data(rule.title), way=facing)
    if rule:
        return tr("in {formation}", formation=tr_data(rule.title))
    return tr("facing {way}", way=facing) if facing else ""


def task_words(view: View, task: orders.Task, as_written: bool = False, to_me: bool = False) -> str:
    """An attack names where its enemy is thought to be, or `as_written` where he was then."""
    match task:
        case orders.Hold():
            return tr("hold")
        case orders.Go() | orders.Scout():
            return _march_words(view, task, as_written)
        case orders.Follow():
            return tr("follow {friend}", friend=name_by_id(view, task.friend))
        case orders.Relieve():
            return tr("relieve {friend}", friend=name_by_id(view, task.friend))
        case orders.Pursue():
            return tr("pursue fugitives")
        case orders.Withdraw():
            return tr("leave the field")
        case orders.Play():
            return _card_words(view, task.card)
        case orders.Lead():
            cell, attack = cell_name(task.place), task.plan == "attack"
            if to_me and attack:
                return tr("attack {cell} with your squads", cell=cell)
            if to_me:
                return tr("defend {cell} with your squads", cell=cell)
            if attack:
                return tr("attack {cell} with his squads", cell=cell)
            return tr("defend {cell} with his squads", cell=cell)
        case orders.Tell():
            return tr('"{text}"', text=task.text)
        case _:
            assert_never(task)


def wait_words(wait: orders.Trigger) -> str:
    match wait.until:
        case "contact":
            return tr("on contact")
        case "turn":
            return tr("on turn {n}", n=wait.number)
        case "signal":
            return tr("on drum {n}", n=wait.number)
        case _:
            assert_never(wait.until)


def order_words(
    view: View, order: orders.Order, as_written: bool = False, to_me: bool = False
) -> str:
    task = task_words(view, order.task, as_written, to_me)
    if isinstance(order.task, orders.Play) and order.task.card.name == order.on_lull:
        task = ""
    if order.gait:
        task = tr("{order} ({gait})", order=task, gait=card_title(view, order.gait))
    parts = [wait_words(order.wait) if order.wait else "", task, _posture(view, order)]
    if order.on_sight:
        parts.append(tr("on sight {card}", card=card_title(view, order.on_sight)))
    if order.on_charge:
        parts.append(tr("if charged {card}", card=card_title(view, order.on_charge)))
    if order.on_lull:
        parts.append(tr("in every lull {card}", card=card_title(view, order.on_lull)))
    return join_list(filter(None, parts))
