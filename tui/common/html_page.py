"""One HTML file that needs no other. It is built as a tree, so that users' text stays text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

from ..toolkit.look import ui_data

# Should any text ever get through as markup, it could still neither run nor fetch anything.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def colour(table: str, name: str) -> str:
    colours: dict[str, str] = ui_data("paper")[table]
    return colours.get(name) or colours["other"]


def element(tag: str, *children: Element | str, **attributes: object) -> Element:
    """An attribute's underscores stand for hyphens, and a last one is dropped."""
    made = Element(tag)
    for name, value in attributes.items():
        text = f"{value:.5g}" if isinstance(value, float) else str(value)
        made.set(name.rstrip("_").replace("_", "-"), text)
    for child in children:
        if not isinstance(child, str):
            made.append(child)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + _printable(child)
        else:
            made.text = (made.text or "") + _printable(child)
    return made


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c in "\n\u00a0\u3000" else " " for c in text)


def markup(part: Element) -> str:
    return tostring(part, "unicode", method="html")


def html_page(title: str, body: Iterable[str]) -> str:
    """The body is markup already."""
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("style", ui_data("paper")["page"]["style"]),
    )
    return "\n".join(
        ["<!DOCTYPE html>", "<html>", markup(head), "<body>", *body, "</body></html>\n"]
    )
