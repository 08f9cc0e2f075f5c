"""Names for the places that are worked out, borrowed from real ones."""

from collections import Counter
from itertools import count
from math import atan2, hypot, pi

from scipy.spatial import KDTree

from ...base.grid import Cell
from ...rules.land import Place, names_of, plain_name
from .draft import KM, Known, middle

_QUARTERS = (("East", "東"), ("South", "南"), ("West", "西"), ("North", "北"))
_SUFFIXES = {"pass": "嶺", "gate": "關", "ford": "津"}
_SAME_SPOT = 3  # cells within which a listed pass is the one that was found
_TRIED = 6  # nearest places


class Namer:
    """No two places get one name."""

    def __init__(self, known: list[Known], within: int, placed: list[Place]) -> None:
        self._within = within / KM
        self._known = [each for each in known if each.kind != "pass"]
        self._passes = [each for each in known if each.kind == "pass"]
        self._tree = KDTree([each.spot for each in self._known]) if self._known else None
        self._used = {name for place in placed for name in names_of(place)}
        self._counts: Counter[str] = Counter()

    def claim(self, name: str, native: str) -> tuple[str, str] | None:
        if plain_name(name) in self._used:
            return None
        self._used.add(plain_name(name))
        return name, native

    def _near(self, cell: Cell) -> list[Known]:
        if self._tree is None:
            return []
        _, found = self._tree.query(middle(cell), _TRIED, distance_upper_bound=self._within)
        return [self._known[n] for n in found if n < len(self._known)]

    def settlement(self, cell: Cell, kind: str) -> tuple[str, str]:
        """The nearest real place's name; with a quarter before it if that is taken."""
        x, y = middle(cell)
        for known in self._near(cell):
            quarter, sign = _QUARTERS[
                round(atan2(y - known.spot[1], x - known.spot[0]) * 2 / pi) % 4
            ]
            qualified = f"{quarter} {known.name}", _joined(sign, known.native, "")
            if name := self.claim(known.name, known.native) or self.claim(*qualified):
                return name
        return self._numbered(kind)

    def feature(self, cell: Cell, word: str) -> tuple[str, str]:
        """Of a pass, a gate or a ford."""
        x, y = middle(cell)
        for known in self._passes if word == "pass" else ():
            if hypot(known.spot[0] - x, known.spot[1] - y) <= _SAME_SPOT:
                if name := self.claim(known.name, known.native):
                    return name
        for known in self._near(cell):
            if name := self.claim(
                f"{known.name} {word}", _joined("", known.native, _SUFFIXES[word])
            ):
                return name
        return self._numbered(word)

    def _numbered(self, word: str) -> tuple[str, str]:
        for number in count(self._counts[word] + 1):
            if name := self.claim(f"{word.capitalize()} {number}", ""):
                self._counts[word] = number
                return name
        raise AssertionError


def _joined(before: str, native: str, after: str) -> str:
    """Only a Chinese name takes a Chinese sign."""
    return before + native + after if native and "\u3400" <= native[-1] <= "\u9fff" else ""
