"""The modifiers of a roll, in words."""

from tigertally.core.base.messages import message
from tigertally.core.rules.rolls import Modifiers

from ..toolkit.sheet import Line
from ..toolkit.text import tr, tr_data


def modifier_name(code: str) -> str:
    key, _, title = code.partition(":")
    return str(message(f"modifiers.{key}", title=tr_data(title)))


def modifier_spans(modifiers: Modifiers) -> Line:
    spans = [("  ", "")]
    for code, points in modifiers:
        name = modifier_name(code)
        spans += [(f"{points:+}", "good" if points > 0 else "warn"), (f" {name}   ", "")]
    return spans if modifiers else [*spans, (tr("no modifiers"), "faint")]
