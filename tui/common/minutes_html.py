"""The minutes as one HTML file, made from their Markdown."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..toolkit.text import tr
from .html_page import element, html_page, markup


def minutes_html(markdown: str, notes: Sequence[Element] = (), end: Sequence[Element] = ()) -> str:
    """`notes` are drawings of the maps under the notes, and `end` what the last map's section
    opens with. The maps in letters are folded away beneath them."""
    parser = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink"])
    tokens, drawings, body = parser.parse(markdown), iter(notes), list[Token]()
    last_heading = tr("The field at the end")
    for nth, token in enumerate(tokens):
        at_the_end = nth > 2 and tokens[nth - 2].content == last_heading
        at_the_end &= tokens[nth - 1].type == "heading_close"
        drawn = list(end) if at_the_end else []
        if token.type == "fence" and tokens[nth - 1].type == "blockquote_close":
            drawn = [each for each in [next(drawings, None)] if each is not None]
        if drawn and token.type == "fence":
            letters = element("summary", tr("The map in letters")), element("pre", token.content)
            drawn.append(element("details", *letters))
        body += [Token("html_block", "", 0, content=markup(each) + "\n") for each in drawn]
        body += [] if drawn and token.type == "fence" else [token]
    title = "".join(each.content for each in tokens[1].children or ())
    return html_page(title, [parser.renderer.render(body, parser.options, {})])
