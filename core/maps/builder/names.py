"""Names for the places that are worked out: borrowed from real ones, or else invented."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from math import atan2, dist, floor, pi

from scipy.spatial import KDTree

from ...base.dice import draw
from ...base.grid import Cell
from ...rules.map_generation import SettlementRules
from ...rules.ruleset import Rules
from ..campaign_map import Alias, Place, names_of, plain_name
from .draft import KM, KnownPlace, MapDraft, middle, nearest_in

_QUARTERS = (("East", "東"), ("South", "南"), ("West", "西"), ("North", "北"))
_SUFFIXES = {"pass": "嶺", "gate": "關", "ford": "津"}
_SAME_SPOT = 3  # cells within which a listed pass or ford is the one that was found
_TRIED = 6  # nearest places
_MOST_TODAY, _MOST_ALIASES = 600, 5000  # of today's towns that can be asked for, and their names
_BORROWED = re.compile(r"(Far|East|South|West|North) |\w+ \d+$")
_OFFICE = re.compile(
    r" (Chengguanzhen|Neighbou?rhood|County|(Sub)?district|Township|Municipality|Prefecture"
    r"|Jiedao|Jieban|Nongchang|Sumu|(Dong|Nan|Xi|Bei)lu)$",
    re.IGNORECASE,
)
_NATIVE_OFFICE = re.compile(
    "(?<=..)(城[关關][镇鎮]|街道|街[办辦]|[农農][场場]|[苏蘇]木|[东東南西北]路)$"
)
_RANKS = {"shi": "市", "xian": "县縣", "zhen": "镇鎮", "xiang": "乡鄉", "qu": "区區"}


def unofficial(known: KnownPlace) -> KnownPlace:
    """Without the words of today's administration: Huaiyang, not Huaiyang Chengguanzhen."""
    name = known.name.rpartition(" / ")[2]
    name = _OFFICE.sub("", re.sub(r" \(\D+ \d+\)$", "", name))  # a city's numbered ward
    native = _NATIVE_OFFICE.sub("", known.native)
    for rank, signs in _RANKS.items():
        ranked = native.endswith(tuple(signs))
        if ranked and len(native) == 2:  # one syllable is no name: Yi Xian is Yixian
            name = name.replace(f" {rank.capitalize()}", rank)
        elif ranked:
            name, native = re.sub(f"(?i)(?<=..) ?{rank}$", "", name), native[:-1]
        else:
            name = name.removesuffix(f" {rank.capitalize()}")
    return known._replace(name=name, native=native)


def todays_names(rules: SettlementRules, draft: MapDraft, known: list[KnownPlace]) -> list[Alias]:
    """For the largest listed towns, each of which leads to the period's town there or to its own
    spot; and for the listed passes and fords that no road uses."""
    old = [place for place in draft.places if place.historic and place.size]
    placed = {name: place for place in draft.places for name in names_of(place)}
    aliases, habitable = [], draft.habitable
    towns = (each for each in known if not each.crossing)
    for each in sorted(towns, key=lambda each: -each.people)[:_MOST_TODAY]:
        bare, same = unofficial(each), placed.get(plain_name(unofficial(each).name))
        near = [
            (apart, place.cell)
            for place in ([*old, same] if same else old)
            if (apart := dist(middle(place.cell), each.spot)) * KM
            <= (rules.name_old if place.historic else rules.name_same)
        ]
        spot = nearest_in(habitable, each.spot, 1) or (floor(each.spot[0]), floor(each.spot[1]))
        cell = min(near)[1] if near else spot
        if not (same and same.cell == cell):
            aliases.append(Alias(bare.name, bare.native, cell))
        aliases += [Alias(other, "", cell) for other in each.others if other != bare.name]
    crossings = [
        Alias(each.name, each.native, (floor(each.spot[0]), floor(each.spot[1])))
        for each in known
        if each.crossing and plain_name(each.name) not in placed
    ]
    return aliases[:_MOST_ALIASES] + crossings[:_MOST_ALIASES]


class Namer:
    """No two places get one name, and a real place's own goes only to one that is close by."""

    def __init__(self, rules: Rules, known: list[KnownPlace], placed: list[Place]) -> None:
        self._rules = rules.atlas.settlements
        self._known = [unofficial(each) for each in known if not each.crossing]
        self._crossings = [each for each in known if each.crossing]
        self._tree = KDTree([each.spot for each in self._known]) if self._known else None
        self._used = {name for place in placed for name in names_of(place)}
        self._counts: Counter[str] = Counter()
        # Only where the real names are Chinese do we know how to make one that fits.
        chinese = 2 * sum(bool(_joined("", each.native, "")) for each in known) > len(known)
        self._families = [each.split() for each in rules.lives.names.families if " " in each]
        self._families *= chinese
        self._real = {plain_name(name) for each in self._known for name in each[:2]}

    @classmethod
    def of(cls, rules: Rules, places: list[Place]) -> "Namer":
        """For a finished map, whose own towns and villages lend their names."""
        lenders = sorted(p for p in places if p.size and not _BORROWED.match(p.name))
        known = [KnownPlace(p.name, p.native, p.kind, middle(p.cell), p.size) for p in lenders]
        return cls(rules, known, places)

    def _claim(self, name: str, native: str) -> tuple[str, str] | None:
        if plain_name(name) in self._used:
            return None
        self._used.add(plain_name(name))
        return name, native

    def _offers(self, cell: Cell, bare_within: int) -> Iterator[tuple[str, str]]:
        """The names of the real places about, each saying how it lies if it is further off."""
        if self._tree is None:
            return
        x, y = middle(cell)
        found = self._tree.query((x, y), _TRIED, distance_upper_bound=self._rules.name_within / KM)
        for apart, n in zip(*found, strict=True):
            if n < len(self._known):
                name, native, _, spot, *_ = self._known[n]
                quarter, sign = _QUARTERS[round(atan2(y - spot[1], x - spot[0]) * 2 / pi) % 4]
                if apart * KM <= bare_within:
                    yield name, native
                if apart * KM > self._rules.name_near:
                    if self._families and self._rules.endings:
                        return
                    quarter, sign = f"Far {quarter}", f"遠{sign}"
                yield f"{quarter} {name}", _joined(sign, native, "")

    def listed(self, known: KnownPlace, cell: Cell) -> tuple[str, str]:
        bare = unofficial(known)
        return self._claim(bare.name, bare.native) or self.settlement(cell, "town")

    def settlement(self, cell: Cell, kind: str) -> tuple[str, str]:
        for offer in self._offers(cell, self._rules.name_same):
            if name := self._claim(*offer):
                return name
        return self._invented(cell, self._rules.endings.get(kind, ())) or self._numbered(kind)

    def feature(self, cell: Cell, word: str) -> tuple[str, str]:
        """Of a pass, a gate or a ford."""
        kind = "ford" if word == "ford" else "pass"
        listed = ((dist(k.spot, middle(cell)), k) for k in self._crossings if k.kind == kind)
        for _, known in sorted(each for each in listed if each[0] <= _SAME_SPOT):
            if name := self._claim(known.name, known.native):
                return name
        for latin, native in self._offers(cell, self._rules.name_near):
            if name := self._claim(f"{latin} {word}", _joined("", native, _SUFFIXES[word])):
                return name
        ending = f"jia {word} 家{_SUFFIXES[word]}"
        return self._invented(cell, (ending,) * bool(self._rules.endings)) or self._numbered(word)

    def _invented(self, cell: Cell, endings: Sequence[str]) -> tuple[str, str] | None:
        """A family's name and an ending, as such places mostly have; but no real place's."""
        offers = [
            (family[0] + latin, family[-1] + native)
            for family in self._families
            for latin, _, native in (ending.rpartition(" ") for ending in endings)
        ]
        for nth in range(4 * len(offers)):
            offer = offers[draw(0, *cell, "name", nth) % len(offers)]
            if self._real.isdisjoint(map(plain_name, offer)) and (name := self._claim(*offer)):
                return name
        return None

    def _numbered(self, word: str) -> tuple[str, str]:
        for number in count(self._counts[word] + 1):
            if name := self._claim(f"{word.capitalize()} {number}", ""):
                self._counts[word] = number
                return name
        raise AssertionError


def _joined(before: str, native: str, after: str) -> str:
    """Only a Chinese name takes a Chinese sign."""
    return before + native + after if native and "\u3400" <= native[-1] <= "\u9fff" else ""
