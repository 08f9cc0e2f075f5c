"""Themes change the inks of data/ui/look, so a new ink needs nothing more to be in all of them."""

import colorsys
from functools import cache
from importlib.resources import files
from typing import Any

from rich.color import Color, ColorSystem
from rich.style import Style

from tigertally.core.base.shipped import read_shipped

THEMES = "dark", "light", "colour-blind"
_PLAIN = 16, 231  # black and white


@cache
def theme_data(name: str) -> dict[str, Any]:
    path = files("tigertally.data") / "ui" / "themes" / f"{name}.toml"
    return read_shipped(path)


def themed(theme: str, name: str, ink: list[str], column: int, true_colour: bool) -> Style:
    """The columns of an ink are for 256 colours, 16, none, and perhaps true colour."""
    data = theme_data(theme)
    if column < len(own := data.get("inks", {}).get(name, ())):
        return Style.parse(own[column] or "none")
    finer = true_colour and len(ink) > 3 and not data.get("turned")
    style = Style.parse(ink[3 if finer else column] or "none")
    text, ground = style.color, style.bgcolor
    if column == 1 and text and not ground:
        return style + Style(color=data.get("sixteen", {}).get(text.name))
    if column or not data.get("turned") or (text and ground and text.number in _PLAIN):
        return style
    pale = ground and data["grounds"].get(str(ground.number))
    return style + Style(
        color=text and _turned(text, False),
        bgcolor=Color.from_ansi(pale) if pale else ground and _turned(ground, True),
    )


def _turned(colour: Color, ground: bool) -> Color:
    hue, light, vivid = colorsys.rgb_to_hls(*colour.get_truecolor().normalized)
    if not vivid:
        light = 1 - light * 0.6 if ground else (1 - light) * 0.85
    elif ground:
        light, vivid = 0.85, 1
    else:
        # Yellows, greens and cyans look far brighter than reds and blues of the same measure.
        light, vivid = 0.19 if 0.13 < hue < 0.53 else 0.29, 1
    red, green, blue = (255 * part for part in colorsys.hls_to_rgb(hue, light, vivid))
    return Color.from_rgb(red, green, blue).downgrade(ColorSystem.EIGHT_BIT)
