"""Quick battles: a field and two even armies from a size, a kind of ground and a seed."""

from itertools import count
from typing import Any

from msgspec import to_builtins

from ...base.dice import draw
from ...base.grid import OPPOSITE, Cell, Facing, cell_name, distance
from ...base.ids import SIDES, opaque
from ...base.messages import message
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..formulas.new_leaders import new_leader
from ..formulas.sight import SightMap
from ..formulas.units import level_of
from . import army_list
from .army_list import Purchase
from .battlefield import FieldForce, Position, battlefield, deploy
from .quick_names import GROUNDS, SIZES, QuickBattle
from .schema import battle_map_of
from .zones import zones_of

Plain = dict[str, Any]

_FOOT = ("spears", "swords", "spears", "guards", "levies", "swords")
_SHOT = ("bows", "crossbows")
_HORSE = ("horse", "horse", "horse-bows")
_NAMES = (
    "An Bai Cai Chen Deng Du Fan Gao Guo Han He Hu Jia Jin Kang Li Lin Liu Lu Ma Meng Pan Qian "
    "Ren Shi Song Sun Tang Tian Wang Wei Wu Xie Xu Yan Yang Yuan Zhang Zhao Zhou "
    "Bao Cao Cui Ding Dong Fang Feng Gu Hou Jiang Kong Lei Liang Luo Qin Shen Su Tao Wen Xia Yao"
)
_FRONT, _SPACING = 9, 3  # the front rank's column, and the cells between squads
_TITLE = 24  # letters that the top of the screen shows


def quick_battle(rules: Rules, quick: QuickBattle) -> Plain:
    """On made-up ground, as a file would have it, but with Messages for title and briefing."""
    return _Generator(rules, SIZES[quick.size], quick.seed).scenario(quick)


def quick_battle_at(rules: Rules, land: CampaignMap, cell: Cell, quick: QuickBattle) -> Plain:
    """The same armies on a real place's ground, coming along its road."""
    plain, home = quick_battle(rules, quick), _road_in(land, cell)
    red, blue = (len(plain[side]["squads"]) for side in SIDES)
    field = battlefield(rules, land, cell, FieldForce(home, red), FieldForce(OPPOSITE[home], blue))
    sight, zones = SightMap(rules, battle_map_of(field.map)), zones_of(field)
    for side, deployment in field.sides.items():
        army = plain[side]
        army.update(name=_army_name(deployment.home), home=deployment.home, knows_ground=True)
        del army["zone"]
        army.update({"zone": list(zones[side])} if zones else {})
        posts = deploy(deployment, [rules.troops[squad["troop"]] for squad in army["squads"]])
        units = [*army["squads"], army["commander"], *army["scouts"]]
        for unit, post in zip(
            units, posts + _outlooks(sight, deployment.staff, posts), strict=False
        ):
            unit["at"] = post.at
    title = message("generated.quick_at", place=field.title)
    return plain | {
        "title": title if len(title.english) <= _TITLE else field.title,
        "briefing": message(
            "generated.quick_briefing_at", features=field.features, armies=plain["briefing"]
        ),
        "map": to_builtins(field.map),
    }


def _army_name(home: Facing) -> str:
    return message(f"generated.army_from_{home}").english


def _outlooks(sight: SightMap, staff: list[Position], squads: list[Position]) -> list[Position]:
    """The staff's posts, beginning with that from which most of the squads can be seen."""
    width = sight.map.width

    def hidden(post: Position) -> int:
        seen = sight.viewshed(post.cell, width)
        return sum(not seen.shows(cell) for cell, _ in squads)

    return sorted(staff, key=hidden)


def _road_in(land: CampaignMap, cell: Cell) -> Facing:
    """West or north, whichever the roads about the cell run more nearly from."""
    left, top = land.clamp((cell[0] - 2, cell[1] - 2))
    y, x = land.road[top : cell[1] + 3, left : cell[0] + 3].nonzero()
    return "north" if abs(y + top - cell[1]).sum() > abs(x + left - cell[0]).sum() else "west"


class _Generator:
    def __init__(self, rules: Rules, squads: int, seed: int) -> None:
        self.rules = rules
        self.squads, self.seed, self._draws = squads, seed, count()
        self.width, self.height = 41 + squads // 2 * 2, max(21, 2 * squads + 9)
        self.ground = [["."] * self.width for _ in range(self.height)]
        self.levels = [[0] * self.width for _ in range(self.height)]

    def below(self, limit: int) -> int:
        return draw(self.seed, 0, 0, "quick battle", next(self._draws)) % limit

    def scenario(self, quick: QuickBattle) -> Plain:
        size, ground = quick.size, quick.ground
        hills, woods, scrub, river = GROUNDS[ground]
        thousands = self.width * self.height
        for _ in range(-(-hills * thousands // 1000)):
            top = 2 + self.below(3)
            for (x, y), depth in self._patch(4, 0):
                self.levels[y][x] = max(self.levels[y][x], -(-top * depth // 100))
        for symbol, patches in (("T", woods), ('"', scrub)):
            for _ in range(patches * thousands // 1000):
                for (x, y), depth in self._patch(2, _FRONT + 5):
                    self.ground[y][x] = symbol if depth > self.below(30) else self.ground[y][x]
        if river:
            self._river()
        armies = dict.fromkeys(SIDES, self._fair_army())
        for side in SIDES:
            if side in quick.bought:
                armies[side] = army_list.parse(self.rules, quick.bought[side], self.squads)
        names = sorted(_NAMES.split(), key=lambda _: self.below(1000))
        return {
            "title": message(f"generated.quick_on_{ground}"),
            "briefing": message(f"generated.armies_{size}"),
            "turns": 80,
            "map": {
                "ground": "\n".join("".join(row) for row in self.ground),
                "height": "\n".join("".join(map(str, row)) for row in self.levels),
            },
            "red": self._army("west", armies["red"], names),
            "blue": self._army("east", armies["blue"], names[::-1]),
        }

    def _patch(self, least: int, margin: int) -> list[tuple[Cell, int]]:
        """The cells of an oval somewhere, each with how deep inside it lies, in percent."""
        cx, cy = margin + self.below(self.width - 2 * margin), self.below(self.height)
        rx, ry = least + self.below(3), least + self.below(4)
        cells = [
            ((x, y), 100 - 100 * (x - cx) ** 2 // rx**2 - 100 * (y - cy) ** 2 // ry**2)
            for y in range(max(0, cy - ry), min(self.height, cy + ry + 1))
            for x in range(max(0, cx - rx), min(self.width, cx + rx + 1))
        ]
        return [(cell, depth) for cell, depth in cells if depth > 0]

    def _river(self) -> None:
        x, next_ford = self.width // 2, 1 + self.below(4)
        for y in range(self.height):
            x = min(max(x + self.below(3) - 1, self.width // 2 - 3), self.width // 2 + 2)
            if y > next_ford + 3:
                next_ford = y + 2 + self.below(4)
            for bank in range(-2, 4):
                self.levels[y][x + bank] = 0
            self.ground[y][x : x + 2] = "==" if y >= next_ford else "~~"

    def _fair_army(self) -> list[Purchase]:
        rules, shot = self.rules, self.squads // 4
        kinds = [_FOOT] * (self.squads - 2 * shot) + [_SHOT] * shot + [_HORSE] * shot
        army = [army_list.usual(rules, each[self.below(len(each))]) for each in kinds]
        return army_list.fitted(rules, army, army_list.budget_for(rules, self.squads))

    def _array(self, army: list[Purchase]) -> list[tuple[Purchase, Cell]]:
        """Foot in front with a reserve behind, shooters between, and horse on the wings."""
        horse = [squad for squad in army if self.rules.troops[squad.troop].mounted]
        shot = [squad for squad in army if squad.kit.missile and squad not in horse]
        foot = [squad for squad in army if squad not in horse and squad not in shot]
        line, middle = len(foot) - (len(foot) + 2) // 4, self.height // 2
        ranks = (foot[:line], _FRONT), (shot, _FRONT - 2), (foot[line:], _FRONT - 5)
        wanted = [
            (squad, (x, middle + (2 * n - len(rank) + 1) * _SPACING // 2))
            for rank, x in ranks
            for n, squad in enumerate(rank)
        ]
        for n, squad in enumerate(horse):
            out = (line * _SPACING // 2 + 2 + n // 2 * 2) * (1 if n % 2 else -1)
            wanted.append((squad, (_FRONT - 1, middle + out)))
        free = [(x, y) for x in range(_FRONT + 1) for y in range(self.height)]
        return [(squad, _take_nearest(free, cell)) for squad, cell in wanted]

    def _army(self, home: Facing, army: list[Purchase], names: list[str]) -> Plain:
        def at(x: int, y: int) -> str:
            x = x if home == "west" else self.width - 1 - x
            return cell_name((x, y))

        middle = self.height // 2
        return {
            "name": _army_name(home),
            "home": home,
            "zone": [at(0, 0), at(_FRONT + 1, self.height - 1)],
            "commander": {
                "name": names[0],
                "at": at(_FRONT - 4, middle),
                "riders": 3 + self.squads // 5,
                **self._general(),
            },
            "scouts": [{"name": names[1], "at": at(_FRONT - 3, middle - 1)}],
            "squads": [
                {"name": name, "at": at(*cell), **self._squad(nth, squad)}
                for nth, (name, (squad, cell)) in enumerate(
                    zip(names[2:], self._array(army), strict=False)
                )
            ],
        }

    def _general(self) -> Plain:
        """The same for both armies."""
        troop = self.rules.troops[self.rules.post.commander]
        general = new_leader(self.rules, opaque(self.seed, "general"), troop)
        return {"temper": general.temper, "intelligence": general.intelligence}

    def _squad(self, nth: int, squad: Purchase) -> Plain:
        """Both armies have the same leaders, under other names, so that neither is favoured."""
        rules, troop = self.rules, self.rules.troops[squad.troop]
        leader = new_leader(rules, opaque(self.seed, nth), troop, sum(rules.leaders.levels[:1]))
        own = {
            part: name
            for part in ("weapon", "armour", "missile")
            if (name := getattr(squad.kit, part)) != getattr(troop, part)
        }
        return own | {
            "troop": squad.troop,
            "men": squad.men,
            "experience": rules.army_list.experience[squad.training],
            "level": level_of(rules, leader),
            "skills": list(leader.skills),
            **{
                key: getattr(leader, key)
                for key in ("strength", "agility", "intelligence", "temper")
            },
        }


def _take_nearest(free: list[Cell], cell: Cell) -> Cell:
    nearest = cell if cell in free else min(free, key=lambda each: distance(each, cell))
    free.remove(nearest)
    return nearest
