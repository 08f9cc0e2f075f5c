"""Reading the ground between two armies: crossings, strong lines, hiding places, ways round."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....base.grid import (
    AHEAD,
    Cell,
    Facing,
    around,
    centre,
    distance,
    offset,
    relative,
    straight_line,
    towards,
)
from ...formulas.routes import find_route
from ...formulas.sight import sight_map
from .model.board import CELL, board_of, lengths, shifted
from .situation import Situation

_MOST_CROSSINGS = 3
_WIDEST = 15  # cells, of anything that can be called a crossing
_SECURE = 2  # what a wing that rests on a barrier is worth, in points of melee


class Crossing(NamedTuple):
    middle: Cell
    posts: list[Cell]  # where the defender's squads would stand to close it
    facing: Facing  # theirs


class HidingPlace(NamedTuple):
    post: Cell
    mark: Cell  # on the enemy's way


class GroundReading:
    def __init__(self, s: Situation) -> None:
        self.s, self.board = s, board_of(s.rules, s.map)
        self._crossings: dict[tuple[Cell, Cell], list[Crossing]] = {}
        self._ways: dict[tuple[Cell, Cell, int], tuple[Cell, ...]] = {}

    def route(self, start: Cell, goal: Cell, shunned: set[Cell] | None = None) -> list[Cell]:
        s = self.s
        return find_route(s.rules, s.map, s.footing(start), goal, False, shunned)

    def crossings(self, start: Cell, goal: Cell) -> list[Crossing]:
        """Fords and defiles on the ways from an attacker to a defender, the likeliest first."""
        if (start, goal) not in self._crossings:
            self._crossings[start, goal] = (
                [] if self.board.net.is_plain else self._find(start, goal)
            )
        return self._crossings[start, goal]

    def _find(self, start: Cell, goal: Cell) -> list[Crossing]:
        found: list[Crossing] = []
        shunned: set[Cell] = set()
        while len(found) < _MOST_CROSSINGS:
            route = self.route(start, goal, shunned)
            chokes = [nth for nth, cell in enumerate(route[2:-1], 2) if self._is_choke(cell)]
            if not (chokes and shunned.isdisjoint(route)):
                break
            wet = [nth for nth in chokes if self._is_wet(route[nth])]
            last = min(wet or chokes, key=lambda nth: abs(2 * nth - len(route)))
            while last + 1 in (wet or chokes):
                last += 1
            facing = towards(route[last + 1], route[max(0, last - 3)], self.s.forward)
            cells = self._extent(route[last], facing, bool(wet))
            if len({relative(route[last], facing, cell)[1] for cell in cells}) > _WIDEST:
                break
            shunned |= cells
            found.append(self._crossing(cells, route[last], facing, bool(wet)))
        return found

    def _is_wet(self, cell: Cell) -> bool:
        return self.s.rules.tiles[self.s.map.tile(cell)].footing < 0

    def _is_choke(self, cell: Cell) -> bool:
        return self._is_wet(cell) or bool(self.board.narrow[cell[1], cell[0]] and self._gap(cell))

    def _gap(self, cell: Cell) -> bool:
        """Whether there is a barrier on both hands, and not just on one."""
        for facing in ("east", "south"):
            way: Facing = "east" if facing == "east" else "south"
            sides = [[offset(cell, way, hand * n) for n in range(1, 5)] for hand in (-1, 1)]
            if all(any(not self.s.passable(each) for each in side) for side in sides):
                return True
        return False

    def _extent(self, cell: Cell, facing: Facing, wet: bool) -> set[Cell]:
        """A whole ford; or the open cells across a defile."""
        s, found, edge = self.s, {cell}, [cell]
        while edge and len(found) < 3 * _WIDEST:
            here = edge.pop()
            beside = around(here) if wet else [offset(here, facing, 0, hand) for hand in (-1, 1)]
            for each in beside:
                if each not in found and s.passable(each) and (not wet or self._is_wet(each)):
                    found.add(each)
                    edge.append(each)
        return found

    def _crossing(self, cells: set[Cell], origin: Cell, facing: Facing, wet: bool) -> Crossing:
        s, spacing = self.s, self.s.doctrine.spacing
        rear: dict[int, int] = {}
        for cell in sorted(cells):
            forward, sideways = relative(origin, facing, cell)
            rear[sideways] = min(forward, rear.get(sideways, forward))
        first, last = min(rear), max(rear)
        count = (last - first) // spacing + 1
        posts = []
        for nth in range(count):
            sideways = (first + last + (2 * nth - count + 1) * spacing) // 2
            back = min([rear.get(sideways + hand, 0) for hand in (0,) if sideways in rear] or [0])
            post = s.map.clamp(offset(origin, facing, back - wet, sideways))
            posts.append(post if s.passable(post) else s.map.clamp(offset(post, facing, -1)))
        middle = min(sorted(cells), key=lambda cell: distance(cell, centre(sorted(cells))))
        return Crossing(middle, posts, facing)

    def strong_lines(self, facing: Facing, squads: int, ours: Cell, theirs: Cell) -> list[Cell]:
        """The middles of the best places for so many squads abreast, that he can reach first."""
        board, spacing, (dx, dy) = self.board, self.s.doctrine.spacing, AHEAD[facing]
        worth = board.worth(facing)
        worth = np.maximum(
            worth, np.maximum(shifted(worth, dx, dy, -1), shifted(worth, -dx, -dy, -1))
        )
        total = np.zeros(worth.shape, np.int32)
        for nth in range(squads):
            across = (2 * nth - squads + 1) * spacing // 2
            total += shifted(worth, abs(dy) * across, abs(dx) * across, -2)
        for hand in (-1, 1):
            across = hand * ((squads - 1) * spacing // 2 + 2)
            total += _SECURE * (shifted(board.open, abs(dy) * across, abs(dx) * across, 1) == 0)
        x, y = np.arange(board.width)[None, :], np.arange(len(total))[:, None]
        mine, his = lengths(x - ours[0], y - ours[1]), lengths(x - theirs[0], y - theirs[1])
        net = board.net
        mine = mine + net.detour[net.node[ours[1], ours[0]]].take(net.node) // CELL
        aside = np.abs(y - ours[1] if dx else x - ours[0])
        rank = np.where((mine + 4 < his) & (board.open > 0), 12 * total - mine - aside, -1000)
        found: list[Cell] = []
        for _ in range(2):
            # Of equal places the rearmost, so that mirrored armies choose alike.
            spot = int((rank * 512 - (x * dx + y * dy)).argmax())
            if rank.item(spot) <= 0:
                break
            found.append((spot % board.width, spot // board.width))
            rank[lengths(x - found[-1][0], y - found[-1][1]) <= self.s.doctrine.counter] = -1000
        return found

    def hiding_places(self, route: list[Cell]) -> list[HidingPlace]:
        """Just out of sight of a way, and with a clear run to it; in the order of the way."""
        s, found = self.s, list[HidingPlace]()
        for nth in range(2, len(route) - 1):
            facing = towards(route[nth - 2], route[nth], s.forward)
            for hand in (-1, 1):
                post = self._hideout(route[nth], facing, hand)
                if post and all(distance(post, each.post) > s.doctrine.spacing for each in found):
                    found.append(HidingPlace(post, route[nth]))
        return found

    def _hideout(self, mark: Cell, facing: Facing, hand: int) -> Cell | None:
        s, screens = self.s, 0
        for cells in range(1, s.doctrine.counter + 1):
            post = offset(mark, facing, 0, hand * cells)
            if not s.passable(post) or screens > 1:
                break
            terrain = s.rules.tiles[s.map.tile(post)]
            if 0 < terrain.conceals < cells:
                return post
            screens += terrain.screen > 0
        return None

    def exposure(self, way: tuple[Cell, ...], watchers: list[Cell]) -> int:
        """The cells of a way that could be seen from any of those places."""
        s, sight = self.s, sight_map(self.s.rules, self.s.map)
        views = [sight.viewshed(cell, s.rules.sight.far) for cell in watchers]
        cells = [cell for start, end in pairwise(way) for cell in self.route(start, end)]
        return len([cell for cell in cells if any(view.shows(cell) for view in views)])

    def way_round(self, start: Cell, goal: Cell, facing: Facing, hand: int) -> tuple[Cell, ...]:
        """Four waypoints, well aside from the direct way. The third is hidden if possible."""
        if (start, goal, hand) not in self._ways:
            self._ways[start, goal, hand] = self._way_round(start, goal, facing, hand)
        return self._ways[start, goal, hand]

    def _way_round(self, start: Cell, goal: Cell, facing: Facing, hand: int) -> tuple[Cell, ...]:
        s, berth = self.s, self.s.doctrine.engage
        outset = s.open_from(start, s.map.clamp(offset(start, facing, 0, hand * berth)))
        near = [
            offset(cell, facing, 0, n)
            for cell in straight_line(start, goal)[: -s.doctrine.shy]
            for n in range(-berth * 2 // 3, berth * 2 // 3 + 1)
        ]
        route = self.route(outset, goal, set(near))
        if len(route) < self.s.doctrine.engage:
            return ()
        hidden = [nth for nth, cell in enumerate(route) if self._conceals(cell)]
        first = max([nth for nth in hidden if nth < len(route) // 4] or [len(route) // 8])
        middle = range(len(route) // 5, len(route) * 6 // 10)
        post = max([nth for nth in hidden if nth in middle] or [middle.start])
        way = route[first], route[(first + post) // 2], route[post], route[len(route) * 4 // 5]
        return tuple([self._deeper(cell, facing, hand) for cell in way])

    def _conceals(self, cell: Cell) -> bool:
        return self.s.passable(cell) and self.s.rules.tiles[self.s.map.tile(cell)].conceals > 0

    def _deeper(self, cell: Cell, facing: Facing, hand: int) -> Cell:
        """From the edge of cover, where a passing wing would find him."""
        for _ in range(2):
            if self._conceals(cell) and self._conceals(beyond := offset(cell, facing, 0, hand)):
                cell = beyond
        return cell
