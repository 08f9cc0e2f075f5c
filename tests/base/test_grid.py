from itertools import product

import pytest

from tigertally.core.base import grid
from tigertally.core.base.grid import FLANK, FRONT, REAR

CELLS = list(product(range(-6, 7), repeat=2))


@pytest.mark.parametrize(
    ("cell", "name"), [((0, 0), "A1"), ((6, 11), "G12"), ((25, 0), "Z1"), ((26, 99), "AA100")]
)
def test_cells_are_said_aloud(cell, name):
    assert grid.cell_name(cell) == name
    assert grid.parse_cell(name) == grid.parse_cell(f" {name.lower()} ") == cell


@pytest.mark.parametrize("name", ["", "A", "12", "A0", "A-1", "1A", "A1B", "ABCD1"])
def test_what_is_not_a_cell(name):
    assert grid.parse_cell(name) is None


def test_full_width_letters_name_a_cell():
    assert grid.parse_cell("Ｇ１２") == (6, 11)


def test_exactly_the_eight_neighbours_are_at_one():
    assert {cell for cell in CELLS if grid.distance((0, 0), cell) == 1} == set(grid.around((0, 0)))


def test_distance_keeps_close_to_the_straight_line():
    assert grid.distance((0, 0), (3, 4)) == 5
    assert all(abs(grid.distance((0, 0), (x, y)) - (x * x + y * y) ** 0.5) < 1 for x, y in CELLS)


@pytest.mark.parametrize("facing", grid.AHEAD)
def test_relative_undoes_offset(facing):
    assert all(
        grid.relative((2, 3), facing, grid.offset((2, 3), facing, *by)) == by for by in CELLS
    )


def test_front_flank_and_rear_of_a_unit_facing_north():
    sides = [[grid.aspect((0, 0), "north", (x, y)) for x in (-1, 0, 1)] for y in (-1, 1)]
    assert sides == [[FRONT, FRONT, FRONT], [FLANK, REAR, FLANK]]
    assert grid.aspect((0, 0), "north", (1, 0)) == grid.aspect((0, 0), "north", (2, -1)) == FLANK


def test_wings_widen_the_front_and_the_rear():
    assert grid.aspect((0, 0), "north", (2, -1), wings=1) == FRONT
    assert grid.aspect((0, 0), "north", (1, 1), wings=1) == REAR


def test_a_diagonal_keeps_a_facing_that_already_serves():
    assert [grid.towards((0, 0), (1, 1), each) for each in ("south", "east", "north")] == [
        "south",
        "east",
        "east",
    ]


def test_straight_lines_are_unbroken_and_mirror_each_other():
    for x, y in CELLS:
        line = grid.straight_line((0, 0), (x, y))
        assert [(0, 0), *line][-1] == (x, y)
        assert all(grid.distance(a, b) == 1 for a, b in zip([(0, 0), *line], line, strict=False))
        assert grid.straight_line((0, 0), (-x, y)) == [(-a, b) for a, b in line]
