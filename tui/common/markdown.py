"""The minutes of a game, as Markdown."""

import re

from ..toolkit.sheet import Line


def plain(text: str) -> str:
    """Users' words stay words: nothing in them is Markdown, HTML or a control code."""
    text = "".join(char if char.isprintable() else " " for char in text)
    return re.sub(r"([\\`*_\[\]<>#|&~!$])", r"\\\1", text)


def fenced(text: str) -> str:
    text = "\n".join(
        "".join(c if c.isprintable() else "?" for c in row) for row in text.split("\n")
    )
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def flat(lines: list[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines).strip("\n")
