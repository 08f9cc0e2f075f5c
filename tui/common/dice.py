"""The reveal: a turn's cards by round and margin, and the dice behind each."""

from tigertally.core.rules.rolls import Modifiers

from ..toolkit.sheet import Line


def modifier_spans(modifiers: Modifiers) -> Line:
    spans = [("  ", "")]
    for name, points in modifiers:
        spans += [(f"{points:+}", "good" if points > 0 else "warn"), (f" {name}   ", "")]
    return spans if modifiers else [("  no modifiers", "faint")]
