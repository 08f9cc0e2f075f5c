"""The shades of ground, from deep shadow to full light. They are inks that are worked out.

`shade9` is a background, and `upper9` the same colour as text, for the top of a half block.
`shade9-war-red` is tinted with the ink `war-red`, where there are colours enough.
"""

import re
from collections.abc import Mapping

from rich.color import Color, blend_rgb
from rich.style import Style

from .themes import theme_data

SHADES = 24
_INK = re.compile(r"(shade|upper)(\d+)(?:-(.+))?")
_TINT = 0.14
_LIGHTEST_GREY = 255


def shade_style(name: str, theme: str, true_colour: bool, inks: Mapping[str, Style]) -> Style:
    found = _INK.fullmatch(name)
    if found is None:
        raise KeyError(name)
    ramp, level = theme_data(theme)["shades"], int(found[2])
    colour = Color.from_ansi(min(_LIGHTEST_GREY, ramp["darkest_grey"] + level // 2))
    if true_colour:
        dark, light = (Color.parse(ramp[end]).get_truecolor() for end in ("shadow", "light"))
        rgb = blend_rgb(dark, light, level / (SHADES - 1))
        if tint := found[3] and inks[found[3]].color:
            rgb = blend_rgb(rgb, tint.get_truecolor(), _TINT)
        colour = Color.from_triplet(rgb)
    return Style(bgcolor=colour) if found[1] == "shade" else Style(color=colour)
