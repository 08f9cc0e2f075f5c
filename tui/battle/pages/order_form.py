"""The form on which a full order is written."""

from collections.abc import Callable
from typing import Any, assert_never

from tigertally.core.base.grid import Cell, Facing
from tigertally.core.battle.formulas.hand import hand_of
from tigertally.core.battle.formulas.units import moves
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.orders import Command, Order, Task, Trigger
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules import cards

from ...toolkit.form import Form, FormField, Option
from ...toolkit.text import Phrase, tr, tr_data
from ...toolkit.words import upper
from ..render.labels import FACINGS
from ..render.words import card_title, task_words, wait_words

_TURNS_AHEAD = 15
_NO_ANSWER = (
    cards.Form,
    cards.Wheel,
    cards.Span,
    cards.Pack,
    cards.Assemble,
    cards.Shed,
    cards.Relieve,
)


def _task_help(task: Task) -> str:
    match task:
        case orders.Go():
            return tr("To the cursor, through any waypoints. Meeting the enemy is the attack.")
        case orders.Hold():
            return tr("Stay where this order finds you.")
        case orders.Follow():
            return tr("Keep just behind. A squad without a leader is attached by this order.")
        case orders.Relieve():
            return tr("Wait behind that squad, and take its place in its next lull.")
        case orders.Scout():
            return tr(
                "Go and look, turn back at the sight of the enemy, and report to the commander."
            )
        case orders.Pursue():
            return tr("Run down fugitives as the leader sees fit.")
        case orders.Withdraw():
            return tr("March off by your own edge of the map.")
        case orders.Lead():
            return tr("He runs his own squads, with his own eyes and riders.")
        case orders.Play() | orders.Tell():
            return ""  # each has a dialogue of its own
        case _:
            assert_never(task)


def facing_field(facing: Facing | None, optional: bool = True) -> FormField:
    text = tr("A squad fights best to its front, and worst when struck from behind.")
    options = [Option(tr("as it arrives"), None, text)] if optional else []
    options += [Option(label(), name, text) for name, label in FACINGS.items()]
    return FormField.at("facing", tr("Facing"), options, facing)


def formation_field(
    view: View, unit: Sighting, name: str | None, optional: bool = True
) -> FormField:
    rules = view.rules
    same = Option(tr("as it is"), None, tr("It changes for the march if need be, and back."))
    options = [same] if optional else []
    said = Phrase("Front/flank/rear: attack {attack}, defence {defence}.")
    for each in rules.troops[unit.troop].formations:
        rule = rules.formations[each]
        attack, defence = ("/".join(f"{n:+}" for n in side) for side in (rule.attack, rule.defence))
        text = f"{tr_data(rule.text)} {said(attack=attack, defence=defence)}"
        options.append(Option(tr_data(rule.title), each, text))
    return FormField.at("formation", tr("Formation"), options, name)


def _card_field(
    view: View, key: str, title: str, usual: str, names: list[str], name: str | None
) -> FormField:
    options = [Option(usual, None, tr("What such troops do when the order does not say."))]
    for each in names:
        rule = view.rules.cards[each]
        if key != "gait" and isinstance(rule.lead, cards.Move):
            text = tr("Take no notice, and keep to the order.")
            options.append(Option(tr("press on"), each, text))
        else:
            options.append(Option(tr_data(rule.title), each, tr_data(rule.text)))
    return FormField.at(key, title, options, name)


def _task_field(
    view: View, unit: Sighting, first: list[Task], cells: tuple[Cell, ...]
) -> FormField:
    friends = sorted(view.army(), key=lambda each: each.cell != cells[-1])
    tasks: list[Task] = [
        *first,
        orders.Lead("attack", cells[-1]),
        orders.Lead("defend", cells[-1]),
        orders.Hold(),
        orders.Scout(cells),
        orders.Pursue(),
        orders.Withdraw(),
        *(orders.Relieve(friend.id) for friend in friends if friend.foes),
        *(orders.Follow(friend.id) for friend in friends),
    ]
    allowed = [t for t in dict.fromkeys(tasks) if not view.why_not(Command((unit.id,), Order(t)))]
    return FormField(
        "task",
        tr("Task"),
        [Option(upper(task_words(view, t)), t, _task_help(t)) for t in allowed or tasks[:1]],
    )


def _wait_field(view: View, wait: Trigger | None) -> FormField:
    contact = tr("Lie still until an enemy is near or a friend is seen fighting.")
    signal = tr("Lie still until you beat this signal, which is heard at once.")
    turn = tr("So that squads far apart can set off together.")
    triggers = [
        (Trigger("contact"), contact),
        *((Trigger("signal", n + 1), signal) for n in range(view.rules.post.signals)),
        *((Trigger("turn", view.turn + n + 1), turn) for n in range(_TURNS_AHEAD)),
    ]
    options = [Option(tr("at once"), None, tr("As soon as it arrives."))]
    options += [Option(wait_words(trigger), trigger, text) for trigger, text in triggers]
    return FormField.at("start", tr("Start"), options, wait)


def order_form(
    view: View,
    title: str,
    unit: Sighting,
    old: Order,
    tasks: list[Task],
    cells: tuple[Cell, ...],
    draft: Callable[[Order], str | None],
) -> Form:
    """`tasks` are offered first; `cells` are the waypoints and the cursor."""
    rules, troop = view.rules, view.rules.troops[unit.troop]
    hand = hand_of(rules, unit)
    gaits = [
        n
        for n in hand
        if moves(rules.cards[n]) and not isinstance(rules.cards[n].lead, cards.Charge)
    ]
    plain = rules.cards_that(unit.role, cards.Move)[:1]
    answers = [n for n in hand if not isinstance(rules.cards[n].lead, (cards.Move, *_NO_ANSWER))]
    answers = [name for name in answers if not rules.cards[name].dealt] + list(plain)

    def usual(name: str | None) -> str:
        return tr("as usual ({card})", card=card_title(view, name) if name else tr("press on"))

    fields = [_task_field(view, unit, tasks, cells)]
    if unit.role == "squad":
        fields += [facing_field(old.facing), formation_field(view, unit, old.formation)]
    if unit.role in ("squad", "figure"):
        fields.append(_card_field(view, "gait", tr("Gait"), tr("as usual"), gaits, old.gait))
        fields.append(
            _card_field(
                view, "on_sight", tr("On sight"), usual(troop.on_sight), answers, old.on_sight
            )
        )
    if unit.role == "squad":
        fields.append(
            _card_field(
                view, "if_charged", tr("If charged"), usual(troop.on_charge), answers, old.on_charge
            )
        )
        own = usual(troop.on_lull) if troop.on_lull else tr("as its leader sees fit")
        choices = hand_of(rules, unit, "lull")
        fields.append(_card_field(view, "in_a_lull", tr("In a lull"), own, choices, old.on_lull))
    fields.append(_wait_field(view, old.wait))

    def accept(got: dict[str, Any]) -> str | None:
        names = "facing", "formation", "gait", "on_sight", "if_charged", "start", "in_a_lull"
        return draft(Order(got["task"], *(got.get(name) for name in names)))

    return Form(title, fields, accept)
