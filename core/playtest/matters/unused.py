"""Which rule values never came into play."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec import to_builtins

from ...battle.scenario.schema import BattleScenario
from ..batch import Batch, GameRunner
from ..comparison import alike
from .variation import Variable, Variation

_PASSES = 3


def unused_values(
    runner: GameRunner,
    variation: Variation,
    variables: Sequence[Variable],
    watched: Batch,
    games: int,
) -> list[Variable]:
    """Those that no game of `watched` read; and those of things that were never on the field, if
    within so many games it can be shown that changing them changes nothing.

    The second kind are read all the same, as the engine makes its tables.
    """
    read = watched.census.read
    unread = [each for each in variables if not any(key in read for key in _keys_to(each))]
    absent, skipped = set(_absent_entries(watched)), set(unread)
    suspects: dict[tuple[str | int, ...], list[Variable]] = {}
    for each in variables:
        if each.path[:2] in absent and each not in skipped:
            suspects.setdefault(each.path[:2], []).append(each)
    inert = _Trials(runner, variation, watched, games).inert(list(suspects.values()))
    skipped.update(each for group in inert for each in group)
    return [each for each in variables if each in skipped]


def _keys_to(variable: Variable) -> list[str]:
    """A list or a profile is read as a whole."""
    parts = variable.key.split(".")
    return [".".join(parts[:n]) for n in range(1, len(parts) + 1)]


def _absent_entries(watched: Batch) -> Iterator[tuple[str, str]]:
    rules, scenario, census = watched.trial.rules, watched.trial.scenario, watched.census
    if not isinstance(scenario, BattleScenario):
        return
    named = {*_words_in(to_builtins(scenario))}
    if not scenario.skirmish:
        named |= {rules.post.rider, rules.post.runner, rules.post.scout, rules.post.commander}
    named |= {*_words_in(to_builtins([rules.troops[name] for name in named & {*rules.troops}]))}
    for table in ("troops", "weapons", "missiles", "armour"):
        yield from ((table, name) for name in getattr(rules, table) if name not in named)
    for table, counts in (("cards", census.cards), ("formations", census.formations)):
        yield from ((table, name) for name, count in counts.items() if not count)
    for name, terrain in rules.terrain.items():
        if terrain.symbol not in scenario.map.ground and name != rules.movement.unexplored:
            yield "terrain", name


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words_in(each)
    elif isinstance(value, str):
        yield value


class _Trials:
    """Changes many groups of values at once, and halves them if the games go differently."""

    def __init__(
        self, runner: GameRunner, variation: Variation, watched: Batch, games: int
    ) -> None:
        self._runner, self._variation, self._watched = runner, variation, watched
        self._last = runner.played + games

    def inert(self, groups: list[list[Variable]]) -> list[list[Variable]]:
        """Each of the watched games is played again, by turns with all up and with all down."""
        rows = range(len(self._watched.games))
        for _ in range(_PASSES):
            changed = next((row for row in rows if not self._is_alike(groups, row)), None)
            if changed is None:
                return groups
            groups = self._inert_in(groups, changed)
        return []

    def _inert_in(self, groups: list[list[Variable]], row: int) -> list[list[Variable]]:
        """Of groups that together change that game."""
        half, found = len(groups) // 2, []
        for part in (groups[:half], groups[half:]) if half else ():
            found += part if self._is_alike(part, row) else self._inert_in(part, row)
        return found

    def _is_alike(self, groups: list[list[Variable]], row: int) -> bool:
        if not groups:
            return True
        if self._runner.halted or self._runner.played >= self._last:
            return False
        changes = [(each, (each.higher, each.lower)[row % 2]) for group in groups for each in group]
        trial, old = self._variation.trial_with(changes)[0], self._watched.games[row]
        again = self._runner.play_apart([trial], old.seed, 1)[0].games
        return bool(again) and alike(old, again[0])


def whole_tables(unused: Collection[Variable], variables: Collection[Variable]) -> list[str]:
    """Their keys, with TABLE.* wherever that stands for several and for no others."""
    counts, totals = (Counter(k for v in each for k in _keys_to(v)) for each in (unused, variables))
    shortest = [next(k for k in _keys_to(each) if counts[k] == totals[k]) for each in unused]
    keys = zip(shortest, unused, strict=True)
    return list(dict.fromkeys(f"{key}.*" if counts[key] > 1 else each.key for key, each in keys))
