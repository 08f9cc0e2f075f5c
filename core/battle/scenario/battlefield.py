"""A battlefield for any cell of a campaign map: its ground, works, objectives and posts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ...base.grid import AHEAD, OPPOSITE, Cell, Facing, around, cell_name, offset, relative, towards
from ...base.ids import ENEMY, Side
from ...base.messages import Message, from_data, message
from ...maps.campaign_map import CampaignMap
from ...maps.noise import Ints
from ...rules.ruleset import Rules
from ...rules.troops import Troop
from ..formulas.barriers import closed
from ..formulas.battle_map import BattleMap
from ..formulas.resolved import going_for
from .schema import MOST_CELLS, MapEntry, ObjectiveEntry, PropEntry
from .terrain_generator import TURNS, Mask, TerrainGenerator, facing_turned

Works = Literal["open", "camp", "walls"]

_SPACING, _RANKS = 3, 2  # cells between squads in a rank, and between ranks
_GATE = 4  # posts on the wall, nearest the gate
_STAFF = 12  # posts for a commander, his officers and his scouts


class FieldForce(NamedTuple):
    home: Facing  # the edge that it comes from
    squads: int
    metres: int | None = None  # the height of the map's cell that it stood on


class Position(NamedTuple):
    cell: Cell
    facing: Facing

    @property
    def at(self) -> str:
        return cell_name(self.cell)


class Deployment(NamedTuple):
    """One side's part of the field. No cell is in two of the lists."""

    home: Facing
    posts: list[Position]  # one for each squad: the front rank first, from its middle
    ramparts: list[Position]  # on the walls, from the gate outwards: for foot only
    staff: list[Position]  # the commander's, then some for officers and scouts
    props: tuple[PropEntry, ...]


class Battlefield(NamedTuple):
    title: Message
    features: tuple[Message, ...]  # the kind of ground, and then such things as a ford
    map: MapEntry
    objectives: tuple[ObjectiveEntry, ...]
    sides: dict[Side, Deployment]


def approach(cell: Cell, came_from: Cell) -> Facing:
    """The edge of a cell's battlefield by which an army enters it."""
    return towards(cell, came_from, "west")


def battlefield(
    rules: Rules,
    land: CampaignMap,
    cell: Cell,
    red: FieldForce,
    blue: FieldForce,
    defender: Side = "blue",
    works: Works = "open",
) -> Battlefield:
    """The attacker's edge is always kept. The defender's is too, in open country.

    Behind works, a river or a defile, or if both name one edge, he faces the attacker squarely.
    At a pass, walls are a gate across the defile.
    """
    attack, defence = (red, blue) if defender == "blue" else (blue, red)
    field, turns = rules.atlas.battlefield, TURNS[attack.home]
    most = max(1, red.squads, blue.squads)
    across = min(field.widest, max(field.size[1], most * _SPACING * 2 // 3 + 10))
    depth = -(-most * _SPACING // (across - 8)) * _RANKS
    along = min(MOST_CELLS, max(field.size[0], field.gap + 2 * (depth + 11)))
    scene = TerrainGenerator(rules, land, cell, turns, (along, across))
    at_pass = scene.place is not None and scene.place.kind == "pass"
    narrow = at_pass or land.terrain(cell) == "mountain"
    home = facing_turned(defence.home, turns)
    if home == "west" or narrow or works != "open" or scene.crossing():
        home = "east"
    if home != "east":
        side = max(along, across)
        scene = TerrainGenerator(rules, land, cell, turns, (side, side))
    gap = min(field.gap, scene.width - 16)
    fronts = _fronts(scene, home, gap)

    front = fronts[1][0]
    scene.lay_relief(fronts[1])
    if narrow:
        narrows = front - (0 if works == "walls" else 4)
        scene.pinch(narrows, field.defile if at_pass else field.valley)
    scene.lay_water(front - gap // 3, narrow)
    scene.lay_roads()
    scene.settle(offset(fronts[1], home, 7))
    props, ramparts = _fortify(scene, works, front, defence.squads)

    open_ground = _reached(scene, fronts[0])
    if open_ground.sum() < len(props) + red.squads + blue.squads + 2 * _STAFF:
        # House rules may bar so much ground that the armies would have nowhere to stand.
        scene.paint(~_passable(scene) & ~scene.holds("wall", "palisade"), "grass")
        open_ground = _reached(scene, fronts[0])
    for _, at in props:
        open_ground[at[1], at[0]] = False
    inside = offset(fronts[1], home, 2 * (works != "open"))
    held = _deployment(scene, home, inside, defence.squads, open_ground)
    coming = _deployment(scene, "west", fronts[0], attack.squads, open_ground)
    held = held._replace(
        ramparts=[_post(scene, each, "west") for each in ramparts],
        props=tuple(PropEntry(kind=k, at=cell_name(scene.on_compass(at))) for k, at in props),
    )
    if attack.metres is not None and defence.metres is not None:
        below, above = ([p.cell for p in (*s.posts, *s.ramparts)] for s in (coming, held))
        scene.lean(fronts, below, above, defence.metres - attack.metres)
    sides = {ENEMY[defender]: coming, defender: held}
    objectives: tuple[ObjectiveEntry, ...] = ()
    heart = cell_name(scene.on_compass(_on_way(scene, min(front + 9, scene.width - 2))))
    if works == "camp":
        objectives = (
            ObjectiveEntry(
                name=message("generated.camp").english, at=heart, radius=2, camp=defender
            ),
        )
    elif works == "walls":
        name = message("generated.gate_yard" if at_pass else "generated.market").english
        goal = ObjectiveEntry(name=name, at=heart, radius=2, turns=field.hold, side=ENEMY[defender])
        objectives = (goal,)
    ground, height, rise = scene.as_text()
    entry = MapEntry(ground=ground, height=height, rise=rise)
    features = message(f"generated.ground_{land.terrain(cell)}"), *dict.fromkeys(scene.features)
    return Battlefield(_title(land, cell), features, entry, objectives, sides)


def _title(land: CampaignMap, cell: Cell) -> Message:
    if place := land.place_at(cell):
        return from_data(place.name[:60])
    if place := land.nearest(cell):
        return message("generated.near", name=place.name[:55])
    return from_data(land.title[:60]) if land.title else message("generated.field")


def _on_way(scene: TerrainGenerator, x: int) -> Cell:
    return x, int(scene.way[x])


def _fronts(scene: TerrainGenerator, home: Facing, gap: int) -> tuple[Cell, Cell]:
    """The middle of each army's front rank, the attacker's first."""
    x, y = scene.middle
    if home == "east":
        return _on_way(scene, x - gap // 2), _on_way(scene, x + gap // 2)
    # Each leans away from the other's edge, or their wings would begin in contact.
    hand, lean = (1 if home == "south" else -1), scene.height // 6
    return (x - gap // 2 - 3, y - hand * lean), (x + lean, y + hand * (gap // 2 + 3))


def _fortify(
    scene: TerrainGenerator, works: Works, front: int, squads: int
) -> tuple[list[tuple[str, Cell]], list[Cell]]:
    """Draws the works. Returns their props, and where men may stand on them."""
    if works == "open":
        return [], []
    field, (_, gate) = scene.field, _on_way(scene, front)
    firm, off = ~scene.holds("water", "crag"), np.abs(scene.y - gate)
    half = scene.height if works == "walls" else min(scene.height // 2 - 3, max(7, squads + 2))
    within = (scene.x >= front) & (off <= half)
    cleared = (scene.x >= front - 4) & (off <= half + 2)
    scene.paint(cleared & scene.holds("woods", "scrub", "marsh"), "grass")
    if works == "camp":
        scene.paint(within & scene.holds("houses", "wall"), "grass")
        scene.paint(within & firm & (off == half), "palisade")
        scene.build(within & (scene.x >= front + 7) & (scene.aside > 2), "tents", 30)
    elif not (scene.place and scene.place.kind == "pass"):
        scene.build(within & (scene.x >= front + 5) & (scene.aside > 2), "houses", 25)
    wall = within & firm & (scene.x == front) & (off > 0)
    if works == "walls":
        # Ladders can be set only near the gate. A garrison could not man the whole face.
        scene.paint(wall, "palisade")
        wall &= off <= max(field.scalable, squads + 1)
    scene.paint(wall, "wall")
    scene.paint((np.abs(scene.x - front) <= 1) & (off == 0), "road")
    scene.features.append(
        message("generated.fortified_camp") if works == "camp" else message("generated.walls")
    )
    rows = sorted(np.nonzero(wall)[0].tolist(), key=lambda y: (abs(y - gate), y))
    ramparts = [(front, y) for y in rows if abs(y - gate) % _SPACING == 2]
    stakes = [(front - 2, y) for y in (gate - 1, gate + 1) if firm[y, front - 2]]
    return [(field.gate, (front, gate)), *((field.stakes, at) for at in stakes)], ramparts


def _passable(scene: TerrainGenerator) -> Mask:
    foot, horse = (going_for(scene.rules, m).cost_array[scene.ground] > 0 for m in (False, True))
    return np.asarray(foot & horse)


def _reached(scene: TerrainGenerator, start: Cell) -> Mask:
    """Where horse and foot can both get to from the way between the armies."""
    pairs = scene.ground.astype("<u2").tobytes()
    battle_map = BattleMap(scene.width, scene.height, 1).redrawn(pairs)
    passable, reached = _passable(scene), np.zeros(scene.ground.shape, np.bool_)
    found = [_on_way(scene, start[0])]
    while found:
        for x, y in found:
            reached[y, x] = True
        _spread(reached, passable)
        # Only where two cells touch at a corner may a barrier close the way between them.
        rows, columns = np.nonzero(passable & ~reached & _beside(reached))
        found = [
            cell
            for cell in zip(columns.tolist(), rows.tolist(), strict=True)
            for other in around(cell)
            if battle_map.holds(other) and reached[other[1], other[0]]
            if not closed(scene.rules, battle_map, other, cell, False)
            if not closed(scene.rules, battle_map, other, cell, True)
        ]
    return reached


def _spread(reached: Mask, passable: Mask) -> None:
    """As far as straight steps go, taking a whole open stretch of a row or a column at a time."""
    rows, columns = _stretches(passable | reached), _stretches((passable | reached).T).T
    before = 0
    while (count := int(reached.sum())) > before:
        before = count
        for stretches in (rows, columns):
            entered = np.zeros(stretches.size + 1, np.bool_)
            entered[stretches[reached]] = True
            reached |= entered[stretches]


def _stretches(ground: Mask) -> Ints:
    """A number for each unbroken part of a row, and 0 where there is no such ground."""
    begins = ground.copy()
    begins[:, 1:] &= ~ground[:, :-1]
    return np.asarray(np.cumsum(begins).reshape(ground.shape) * ground, np.int64)


def _beside(cells: Mask) -> Mask:
    """Those that touch any of these at a corner."""
    wide = np.pad(cells, 1)
    return np.asarray(wide[:-2, :-2] | wide[:-2, 2:] | wide[2:, :-2] | wide[2:, 2:])


def _post(scene: TerrainGenerator, cell: Cell, facing: Facing) -> Position:
    return Position(scene.on_compass(cell), facing_turned(facing, -scene.turns))


def _deployment(
    scene: TerrainGenerator, home: Facing, front: Cell, squads: int, free: Mask
) -> Deployment:
    """Ranks as wide as the army needs, with any that the ground spoils made up from behind.

    The cells that it takes are no longer free.
    """
    file = min(max(3, squads * 3 // 4), scene.height // _SPACING - 2) // 2 * _SPACING
    dx, dy = AHEAD[home]
    back = (scene.x - front[0]) * dx + (scene.y - front[1]) * dy
    aside = scene.y - front[1] if dx else scene.x - front[0]
    loose = (back % _RANKS != 0) | (aside % _SPACING != 0) | scene.holds("ford", "marsh")
    off = np.abs(aside)
    posts = _first(free, squads, [back < 0, loose, off > file, np.abs(back), off, aside])
    for x, y in posts:
        free[y, x] = False
    rear = max((relative(front, home, cell)[0] for cell in posts), default=0)
    x, y = offset(front, home, min(rear + 1, 5))
    behind = free & (back >= 0)
    room = behind if behind.sum() >= _STAFF else free
    staff = _first(room, _STAFF, [(scene.x - x) ** 2 + (scene.y - y) ** 2])
    for x, y in staff:
        free[y, x] = False
    lists = ([_post(scene, cell, OPPOSITE[home]) for cell in cells] for cells in (posts, [], staff))
    return Deployment(facing_turned(home, -scene.turns), next(lists), next(lists), next(lists), ())


def _first(cells: Mask, count: int, keys: list[Ints | Mask]) -> list[Cell]:
    """In the order of these layers, and then of the cells themselves."""
    y, x = np.nonzero(cells)
    order = np.lexsort([y, x, *[key[cells] for key in keys[::-1]]])[:count]
    return list(zip(x[order].tolist(), y[order].tolist(), strict=True))


def deploy(deployment: Deployment, troops: Sequence[Troop]) -> list[Position]:
    """A post for each squad: foot on the walls or in front, shooters behind, horse on the wings."""
    if not deployment.posts:
        return []
    first = deployment.posts[0]
    posts, ramparts = list(deployment.posts), list(deployment.ramparts)
    chosen: dict[int, Position] = {}
    foot = [n for n, troop in enumerate(troops) if not troop.mounted]
    # A quarter stay below, to meet whatever comes through the gate.
    above = sorted(foot, key=lambda n: not troops[n].missile)[: len(foot) * 3 // 4]
    # The blows fall beside the gate, which is no place for shooters.
    fighters = [n for n in above if not troops[n].missile][:_GATE]
    for n in dict.fromkeys(fighters + above):
        if ramparts:
            chosen[n] = ramparts.pop(0)
    posts = posts[: len(troops) - len(chosen)]
    for n, troop in enumerate(troops):
        if troop.mounted:
            chosen[n] = max(posts, key=lambda p: abs(relative(first.cell, first.facing, p.cell)[1]))
            posts.remove(chosen[n])
    rest = sorted((n for n in foot if n not in chosen), key=lambda n: bool(troops[n].missile))
    chosen.update(zip(rest, posts, strict=True))
    return [chosen[n] for n in range(len(troops))]
