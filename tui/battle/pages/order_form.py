"""The form on which a full order is written."""

from collections.abc import Callable
from typing import Any

from tigertally.core.base.grid import AHEAD, Cell, Facing
from tigertally.core.battle.formulas.hand import hand_of
from tigertally.core.battle.formulas.units import moves
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.orders import Command, Order, Task, Trigger
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules import cards

from ...toolkit.form import Form, FormField, Option
from ...toolkit.words import upper
from ..render.words import task_words, wait_words

_TURNS_AHEAD = 15
_NO_ANSWER = (cards.Form, cards.Wheel, cards.Span, cards.Pack, cards.Assemble, cards.Shed)
_TASKS: dict[type, str] = {
    orders.Go: "To the cursor, through any waypoints. Meeting the enemy is the attack.",
    orders.Hold: "Stay where this order finds you.",
    orders.Follow: "Keep just behind. A squad without a leader is attached by this order.",
    orders.Scout: "Go and look, turn back at the sight of the enemy, and report to the commander.",
    orders.Pursue: "Run down fugitives as the leader sees fit.",
    orders.Withdraw: "March off by your own edge of the map.",
    orders.Lead: "He runs his own squads, with his own eyes and riders.",
}


def facing_field(facing: Facing | None, optional: bool = True) -> FormField:
    text = "A squad fights best to its front, and worst when struck from behind."
    options = [Option("as it arrives", None, text)] * optional
    return FormField.at(
        "facing", "Facing", options + [Option(name, name, text) for name in AHEAD], facing
    )


def formation_field(
    view: View, unit: Sighting, name: str | None, optional: bool = True
) -> FormField:
    rules = view.rules
    options = [
        Option("as it is", None, "It changes for the march if need be, and back.")
    ] * optional
    for each in rules.troops[unit.troop].formations:
        rule = rules.formations[each]
        attack, defence = ("/".join(f"{n:+}" for n in side) for side in (rule.attack, rule.defence))
        text = f"{rule.text} Front/flank/rear: attack {attack}, defence {defence}."
        options.append(Option(rule.title, each, text))
    return FormField.at("formation", "Formation", options, name)


def _card_field(
    view: View, key: str, title: str, usual: str, names: list[str], name: str | None
) -> FormField:
    known = view.rules.cards
    options = [Option(usual, None, "What such troops do when the order does not say.")]
    for each in names:
        carry_on = key != "gait" and isinstance(known[each].lead, cards.Move)
        text = "Take no notice, and keep to the order." if carry_on else known[each].text
        options.append(Option("press on" if carry_on else known[each].title, each, text))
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
        *(orders.Follow(friend.id) for friend in friends),
    ]
    allowed = [t for t in dict.fromkeys(tasks) if not view.refusal(Command((unit.id,), Order(t)))]
    return FormField(
        "task",
        "Task",
        [Option(upper(task_words(view, t)), t, _TASKS[type(t)]) for t in allowed or tasks[:1]],
    )


def _wait_field(view: View, wait: Trigger | None) -> FormField:
    triggers = [
        (Trigger("contact"), "Lie still until an enemy is near or a friend is seen fighting."),
        *(
            (
                Trigger("signal", n + 1),
                "Lie still until you beat this signal, which is heard at once.",
            )
            for n in range(view.rules.post.signals)
        ),
        *(
            (Trigger("turn", view.turn + n + 1), "So that squads far apart can set off together.")
            for n in range(_TURNS_AHEAD)
        ),
    ]
    options = [Option(wait_words(trigger), trigger, text) for trigger, text in triggers]
    return FormField.at(
        "start", "Start", [Option("at once", None, "As soon as it arrives."), *options], wait
    )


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
        return f"as usual ({rules.cards[name].title if name else 'press on'})"

    fields = [_task_field(view, unit, tasks, cells)]
    if unit.role == "squad":
        fields += [facing_field(old.facing), formation_field(view, unit, old.formation)]
    if unit.role in ("squad", "figure"):
        fields.append(_card_field(view, "gait", "Gait", "as usual", gaits, old.gait))
        fields.append(
            _card_field(view, "on_sight", "On sight", usual(troop.on_sight), answers, old.on_sight)
        )
    if unit.role == "squad":
        fields.append(
            _card_field(
                view, "if_charged", "If charged", usual(troop.on_charge), answers, old.on_charge
            )
        )
    fields.append(_wait_field(view, old.wait))

    def accept(got: dict[str, Any]) -> str | None:
        names = "facing", "formation", "gait", "on_sight", "if_charged", "start"
        return draft(Order(got["task"], *(got.get(name) for name in names)))

    return Form(title, fields, accept)
