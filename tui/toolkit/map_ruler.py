"""The map: ground, units and routes, two columns to a cell."""

from .sheet import Box

RULER = 4  # columns left of the map


def cells_in(box: Box) -> tuple[int, int]:
    return (box.width - RULER) // 2, box.height - 1
