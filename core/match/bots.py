"""Bots by name: the built-in ones, or a designer's own as module:name."""

import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from ..base.errors import BadInput, unknown
from ..base.messages import Message, Text, located, message
from ..battle.mind.refusals import refusal
from ..battle.protocol.orders import Instruction
from ..battle.view.bots import BOTS, Bot
from ..battle.view.view import View
from ..campaign.protocol import orders as campaign_orders
from ..campaign.view.bots import BOTS as CAMPAIGN_BOTS
from ..campaign.view.bots import CampaignBot
from ..campaign.view.view import CampaignView

B = TypeVar("B")


def bot_named(name: str, built_in: Mapping[str, type[B]]) -> B:
    """A class is made anew for each game, so that a bot may keep notes on itself."""
    if name.lower() in built_in:
        return built_in[name.lower()]()
    module_name, colon, attribute = name.partition(":")
    if not (colon and all(part.isidentifier() for part in module_name.split("."))):
        raise BadInput(message("bots.unknown", problem=unknown("bot", name, built_in)))
    # An installed command does not look in the working folder, where a designer's bot will be.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise BadInput(
            message("bots.cannot_import", name=name, module=module_name, cause=error)
        ) from None
    found = getattr(module, attribute, None)
    if found is None:
        offered = [each for each, value in vars(module).items() if hasattr(value, "orders")]
        raise BadInput(
            message("bots.not_in_module", name=name, problem=unknown("name", attribute, offered))
        )
    return cast(B, bot_from(found, name))


def bot_from(found: object, name: Text) -> Any:
    """An object that is a bot already, or a class to make one of."""
    if not callable(getattr(found, "orders", None)):
        raise BadInput(message("bots.no_method", name=name))
    if isinstance(found, type):
        try:
            signature(found).bind()
        except TypeError as error:
            raise BadInput(message("bots.needs_arguments", name=name, cause=error)) from None
        found = found()
    return found


def vetted(view: View | CampaignView, given: object, whose: Text) -> list[Any]:
    """Orders from a designer's code, once they are known to be such as this side may give."""

    def refuse(problem: Message) -> BadInput:
        if isinstance(view, View):
            return BadInput(message("bots.in_turn", whose=whose, turn=view.turn, problem=problem))
        return BadInput(message("bots.on_day", whose=whose, day=view.day, problem=problem))

    if not isinstance(given, Iterable):
        raise refuse(message("bots.not_a_list", given=repr(given)))
    orders = list(given)
    for each in orders:
        if why := _refusal(view, each):
            raise refuse(why)
    return orders


def _refusal(view: View | CampaignView, given: object) -> Message | None:
    if isinstance(view, View):
        if not isinstance(given, Instruction):
            return message("bots.no_command", given=repr(given))
        return refusal(view.rules, view.staff, given)
    if not isinstance(given, campaign_orders.Instruction):
        return message("bots.no_campaign_command", given=repr(given))
    try:  # a struct made in Python has had none of its fields checked
        msgspec.msgpack.decode(msgspec.msgpack.encode(given), type=campaign_orders.Instruction)
    except (msgspec.MsgspecError, TypeError, OverflowError) as error:
        return located(repr(given), str(error))
    return view.why_not(given)


def _bot_of(side: str) -> Message:
    return message("bots.of_side", side=side)


def ask(bot: Bot, view: View) -> list[Instruction]:
    given = bot.orders(view) or ()
    return list(given) if type(bot) in BOTS.values() else vetted(view, given, _bot_of(view.side))


def ask_lord(bot: CampaignBot, view: CampaignView) -> list[campaign_orders.Instruction]:
    given, ours = bot.orders(view) or (), type(bot) in CAMPAIGN_BOTS.values()
    return list(given) if ours else vetted(view, given, _bot_of(view.side))
