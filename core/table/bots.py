"""Bots by name: the built-in ones, or a designer's own as module:name."""

import sys
from collections.abc import Iterable
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import cast

from ..base.errors import BadInput, unknown
from ..protocol.orders import Instruction
from ..seat.chair import BOTS, Bot
from ..seat.view import View


def bot_named(name: str) -> Bot:
    """A class is made anew for each game, so that a bot may keep notes on itself."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]()
    module_name, colon, attribute = name.partition(":")
    if not (colon and all(part.isidentifier() for part in module_name.split("."))):
        raise BadInput(f"{unknown('bot', name, BOTS)} (or your own, as module:name)")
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
    return bot_from(found, name)


def bot_from(found: object, name: str) -> Bot:
    """An object that is a bot already, or a class to make one of."""
    if not callable(getattr(found, "orders", None)):
        raise BadInput(f"bot {name}: it needs a method orders(self, view)")
    if isinstance(found, type):
        try:
            signature(found).bind()
        except TypeError as error:
            raise BadInput(f"bot {name}: it is made with no arguments, but is {error}") from None
        found = found()
    return cast(Bot, found)


def vetted(view: View, given: object, whose: str) -> list[Instruction]:
    """Orders from a designer's code, once they are known to be such as this side may give."""
    where = f"{whose}, turn {view.turn}"
    if not isinstance(given, Iterable):
        raise BadInput(f"{where}: orders come as a list, not as {given!r}")
    orders = list(given)
    for each in orders:
        why = view.refusal(each) if isinstance(each, Instruction) else f"{each!r} is no Command"
        if why:
            raise BadInput(f"{where}: {why}")
    return orders


def ask(bot: Bot, view: View) -> list[Instruction]:
    given = bot.orders(view) or ()
    return list(given) if type(bot) in BOTS.values() else vetted(view, given, f"{view.side}'s bot")
