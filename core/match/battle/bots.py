"""Makes a battle's bot, asks it for its orders, and checks those of a designer's own."""

from contextlib import suppress
from functools import partial

from ...base.errors import BadInput
from ...base.messages import Message, Text, message
from ...battle.mind.refusals import refusal
from ...battle.protocol.orders import Instruction
from ...battle.view.bots import AiBot, Bot, bots_for, is_built_in, is_spelt_out
from ...battle.view.view import View
from ...rules.ruleset import Rules
from ..bots import bot_named, bot_of, checked_orders


def bot_for(rules: Rules, name: str) -> Bot:
    if not is_spelt_out(name):
        return bot_named(name, bots_for(rules))
    # Few games have a tactic, and the others open sooner without these.
    from ...battle.view.tactics import TacticBot
    from ...files.tactics import read_tactic

    return TacticBot(rules, read_tactic(rules, name))


def saved_bot(rules: Rules, name: str) -> Bot:
    """A save may come from anyone, so it is never allowed to name code to import."""
    with suppress(BadInput):
        if is_spelt_out(name) or name in bots_for(rules):
            return bot_for(rules, name)
    return AiBot()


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
