"""Bots by name: the built-in ones, or a designer's own as module:name."""

import sys
from importlib import import_module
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
    if not callable(getattr(found, "orders", None)):
        raise BadInput(f"bot {name}: it needs a method orders(self, view)")
    return cast(Bot, found() if isinstance(found, type) else found)


def ask(bot: Bot, view: View) -> list[Instruction]:
    """A bot's orders, once they are known to be such as it may give."""
    given = list(bot.orders(view) or ())
    if type(bot) not in BOTS.values():
        for each in given:
            why = view.refusal(each) if isinstance(each, Instruction) else f"{each!r} is no Command"
            if why:
                raise BadInput(f"{view.side}'s bot, turn {view.turn}: {why}")
    return given
