"""Bots by name: the built-in ones, or a designer's own as module:name."""

import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from ..base.errors import BadInput, unknown
from ..battle.protocol.orders import Instruction
from ..battle.view.bots import BOTS, Bot
from ..battle.view.view import View
from ..campaign.protocol import orders as war_orders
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
        raise BadInput(f"{unknown('bot', name, built_in)} (or your own, as module:name)")
    # An installed command does not look in the working folder, where a designer's bot will be.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise BadInput(f"bot {name}: cannot import {module_name}: {error}") from None
    found = getattr(module, attribute, None)
    if found is None:
        offered = [each for each, value in vars(module).items() if hasattr(value, "orders")]
        raise BadInput(f"bot {name}: {unknown('name', attribute, offered)}")
    return cast(B, bot_from(found, name))


def bot_from(found: object, name: str) -> Any:
    """An object that is a bot already, or a class to make one of."""
    if not callable(getattr(found, "orders", None)):
        raise BadInput(f"bot {name}: it needs a method orders(self, view)")
    if isinstance(found, type):
        try:
            signature(found).bind()
        except TypeError as error:
            raise BadInput(f"bot {name}: it is made with no arguments, but is {error}") from None
        found = found()
    return found


def vetted(view: View | CampaignView, given: object, whose: str) -> list[Any]:
    """Orders from a designer's code, once they are known to be such as this side may give."""
    when = f"turn {view.turn}" if isinstance(view, View) else f"day {view.day}"
    if not isinstance(given, Iterable):
        raise BadInput(f"{whose}, {when}: orders come as a list, not as {given!r}")
    orders = list(given)
    for each in orders:
        if why := _refusal(view, each):
            raise BadInput(f"{whose}, {when}: {why}")
    return orders


def _refusal(view: View | CampaignView, given: object) -> str | None:
    if isinstance(view, View):
        return view.refusal(given) if isinstance(given, Instruction) else f"{given!r} is no Command"
    if not isinstance(given, war_orders.Instruction):
        return f"{given!r} is no campaign Command"
    try:  # a struct made in Python has had none of its fields checked
        msgspec.msgpack.decode(msgspec.msgpack.encode(given), type=war_orders.Instruction)
    except (msgspec.MsgspecError, TypeError, OverflowError) as error:
        return f"{given!r}: {error}"
    return view.refusal(given)


def ask(bot: Bot, view: View) -> list[Instruction]:
    given = bot.orders(view) or ()
    return list(given) if type(bot) in BOTS.values() else vetted(view, given, f"{view.side}'s bot")


def ask_lord(bot: CampaignBot, view: CampaignView) -> list[war_orders.Instruction]:
    given, ours = bot.orders(view) or (), type(bot) in CAMPAIGN_BOTS.values()
    return list(given) if ours else vetted(view, given, f"{view.side}'s bot")
