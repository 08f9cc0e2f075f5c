"""Bots by name: the built-in ones, or a designer's own as module:name."""

import sys
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, cast

from ..base.errors import BadInput, unknown
from ..base.messages import Message, Text, message

B = TypeVar("B")


def bot_named(name: str, built_in: Mapping[str, Callable[[], B]]) -> B:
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


def checked_orders(
    given: object,
    refusal: Callable[[object], Message | None],
    dated: Callable[[Message], Message],
) -> list[Any]:
    """Orders from a designer's code, once they are known to be such as this side may give."""
    if not isinstance(given, Iterable):
        raise BadInput(dated(message("bots.not_a_list", given=repr(given))))
    orders = list(given)
    for each in orders:
        if why := refusal(each):
            raise BadInput(dated(why))
    return orders


def bot_of(side: str) -> Message:
    return message("bots.of_side", side=side)
