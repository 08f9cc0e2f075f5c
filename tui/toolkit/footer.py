"""The bottom line of keys. What each page lists there is in the [footers] of data/ui/keys/."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base import language

from .keys import KeyAction
from .look import ui_data
from .sheet import Sheet, width_of

CONTEXT = "key bar"  # of the labels' translations


def footer_for(name: str, actions: Sequence[KeyAction]) -> list[KeyAction]:
    """An entry is "commit", or "commit: result" for another label, or "up/down: select" for a
    pair. "*" is all others that have a label, and "-next" keeps one out of those. An action that
    the page lacks, or that is listed already, is passed over. Several names are run together."""
    footers: dict[str, list[str]] = ui_data("keys")["footers"]
    entries = [entry for each in name.split() for entry in footers[each]] or ["*"]
    own = {each.name: each for each in reversed(actions)}
    named = {part for entry in entries for part in entry.lstrip("-").split(":")[0].split("/")}
    found: list[KeyAction] = []
    for entry in entries:
        names, _, label = entry.partition(": ")
        if entry == "*":
            found += [each for each in actions if each.footer and each.name not in named]
        elif all(part in own for part in names.split("/")):
            pair = [own.pop(part) for part in names.split("/")]
            keys = "/".join(each.keys[0] for each in pair)
            found.append(pair[-1]._replace(keys=(keys,), footer=label or pair[-1].footer))
    # The palette's key goes just before help, and so shows only if there is room to spare.
    found = [each for each in found if each.name != "actions"]
    if found and found[-1].name == "help":
        found[-1:-1] = [each for each in actions if each.name == "actions"]
    return found


def footer_label(label: str) -> str:
    """A word of the key files. One that a page has worded already comes back as it is."""
    return language.current().pgettext(CONTEXT, label)


def paint_footer(sheet: Sheet, actions: Sequence[KeyAction], act: Callable[[str], None]) -> None:
    """As many as fit, and always the last, which is the way to the rest."""
    y, x = sheet.height - 1, 1
    sheet.line(0, y, (), sheet.width, "bar")
    labels = [footer_label(action.footer) for action in actions]
    widths = [width_of(f"{a.key} {label}  ") for a, label in zip(actions, labels, strict=True)]
    for action, label, width in zip(actions, labels, widths, strict=True):
        if action is actions[-1] or x + width + widths[-1] - 2 <= sheet.width:
            end = sheet.put(sheet.put(x, y, action.key, "bar-key"), y, f" {label}", "bar")
            sheet.spot(x, y, end - x, partial(act, action.name))
            x += width
