"""Characters with no campaign round them, for trying one out and for his growth curve."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from msgspec import structs

from ..base.dice import Dice
from ..base.messages import Message
from ..characters.character import Bystander, Character, DayResult, Surroundings, will_of
from ..characters.chronicle import Chronicle, ChronicleEntry
from ..characters.day import live_a_day
from ..characters.execution import OrderContext, apply, refusal
from ..characters.orders import Assign, CharacterOrder
from ..characters.roster import RosterEntry
from ..characters.service import sway
from ..files.writing import write_text
from ..rules.ruleset import Rules

Location = Literal["garrison", "village", "capital", "camp"]
LOCATIONS: dict[Location, Surroundings] = {
    "garrison": Surroundings(
        "town", "Xuanshi", water=True, market=2, troops=300, wounded=12, shelter="billet", fed=True
    ),
    "village": Surroundings("village", "Linlü", "woods", True, 1, shelter="house"),
    "capital": Surroundings("city", "Handan", water=True, market=3, shelter="billet"),
    "camp": Surroundings(
        "camp", "Changping", "hills", True, troops=600, wounded=40, shelter="tent", fed=True,
        enemy=True,
    ),
}  # fmt: skip
_SIDE = "red"
_DAYS_KEPT = 40
_MONTH, _YEAR = 30, 360


class CharacterSandbox:
    def __init__(self, rules: Rules, characters: Sequence[Character], seed: int = 1) -> None:
        self.rules, self.today, self.dice = rules, 1, Dice(seed)
        self.characters, self.full_chronicle = list(characters), Chronicle()
        self.surroundings = next(iter(LOCATIONS.values()))
        self._days: list[deque[tuple[int, DayResult]]] = [
            deque(maxlen=_DAYS_KEPT) for _ in characters
        ]

    def entries(self) -> list[RosterEntry]:
        return [
            RosterEntry(id, him, self._surroundings_of(id), tuple(self._days[id]))
            for id, him in enumerate(self.characters)
        ]

    def chronicle(self) -> list[ChronicleEntry]:
        return self.full_chronicle.seen_by(_SIDE)

    def refusal(self, id: int, order: CharacterOrder) -> Message | None:
        return refusal(self._context(id), self.characters[id], order)

    def give(self, id: int, order: CharacterOrder) -> DayResult:
        return self._keep(id, apply(self._context(id), self.characters[id], order, self.dice))

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        write_text(path, text, overwrite)

    def pass_day(self) -> None:
        for id in range(len(self.characters)):
            him, surroundings = self.characters[id], self._surroundings_of(id)
            self._keep(id, live_a_day(self.rules, him, surroundings, self.dice, self.today, id))
        self.today += 1

    def go(self, location: Location) -> None:
        self.surroundings = LOCATIONS[location]

    def _surroundings_of(self, id: int) -> Surroundings:
        others = (
            Bystander(n, c.name, will_of(c)) for n, c in enumerate(self.characters) if n != id
        )
        return structs.replace(self.surroundings, others=tuple(others))

    def _context(self, id: int) -> OrderContext:
        return OrderContext(
            self.rules, self.today, id, _SIDE, _SIDE, self._surroundings_of(id), self.full_chronicle
        )

    def _keep(self, id: int, day: DayResult) -> DayResult:
        him = self.characters[id] = day.character
        self.full_chronicle.record(
            self.rules, self.today, id, him.name, _SIDE, day.deeds, aside=him.free
        )
        if day.yields.swayed:
            other, points = day.yields.swayed
            self.characters[other] = sway(self.rules, self.characters[other], points)
        self._days[id].append((self.today, day))
        return day


def growth_curve(rules: Rules, character: Character, seed: int) -> Iterator[tuple[int, Character]]:
    """Month by month for a year, left to himself in a garrison town, with no battles or tales."""
    sandbox = CharacterSandbox(rules, [character], seed)
    sandbox.give(0, Assign(free=True))
    for day in range(_YEAR + 1):
        if day % _MONTH == 0:
            yield day, sandbox.characters[0]
        sandbox.pass_day()
