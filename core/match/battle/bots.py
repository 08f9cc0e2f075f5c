"""Asks a battle's bot for its orders, and checks those of a designer's own."""

from functools import partial

from ...base.messages import Message, Text, message
from ...battle.mind.refusals import refusal
from ...battle.protocol.orders import Instruction
from ...battle.view.bots import Bot, is_built_in
from ...battle.view.view import View
from ..bots import bot_of, checked_orders


def ask(bot: Bot, view: View) -> list[Instruction]:
    given = bot.orders(view) or ()
    return list(given) if is_built_in(bot) else vetted(view, given, bot_of(view.side))


def vetted(view: View, given: object, whose: Text) -> list[Instruction]:
    def in_turn(problem: Message) -> Message:
        return message("bots.in_turn", whose=whose, turn=view.turn, problem=problem)

    return checked_orders(given, partial(_refusal, view), in_turn)


def _refusal(view: View, given: object) -> Message | None:
    if not isinstance(given, Instruction):
        return message("bots.no_command", given=repr(given))
    return refusal(view.rules, view.staff, given)
