"""The rule values that can be turned up and down, and trials with many of them turned at once."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, get_type_hints

import msgspec

from ...battle.scenario.checks import scenario_faults
from ...battle.scenario.schema import BattleScenario
from ...campaign.scenario.checks import campaign_faults
from ...files.rules.loading import shipped_plain
from ...files.rules.rule_values import plain_of
from ...rules.checks import rule_faults
from ...rules.ruleset import Rules
from ..record import Trial

STEP = 0.25  # of a value, or at least 1
_CAMPAIGNS_ONLY = "atlas", "marching", "campaign", "lives"
Path = tuple[str | int, ...]


class Variable(NamedTuple):
    path: Path
    value: int
    lower: int
    higher: int

    @property
    def key(self) -> str:
        """As --set takes it."""
        return ".".join(str(part + 1) if isinstance(part, int) else part for part in self.path)


Change = tuple[Variable, int]


def _leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for part, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, (*path, part))
    else:
        yield path, value


def _put(plain: Any, path: Path, value: int) -> None:
    for part in path[:-1]:
        plain = plain[part]
    plain[path[-1]] = value


class Variation:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._plain = trial, plain_of(trial.rules)
        self._text = msgspec.json.encode(self._plain)
        self._inherited = rule_faults(trial.rules)
        self._tables = get_type_hints(Rules, include_extras=True)

    def variables(self) -> list[Variable]:
        """The numbers and the switches. A flag of one card or troop, or a 0 that no file spells
        out, is left: it says what kind of thing that is, and not how much."""
        spelt_out = {path for path, _ in _leaves(shipped_plain())}
        found = []
        for path, value in _leaves(self._plain):
            if self._trial.kind == "battle" and path[0] in _CAMPAIGNS_ONLY:
                continue
            if type(value) is bool and len(path) == 2:
                found.append(Variable(path, value, False, True))
            elif type(value) is int and (value or path in spelt_out):
                step = max(1, round(abs(value) * STEP))
                ends = [
                    n if self._fits(path, value, n) else value for n in (value - step, value + step)
                ]
                found.append(Variable(path, value, *ends))
        return [each for each in found if each.lower != each.higher]

    def _fits(self, path: Path, value: int, other: int) -> bool:
        """Within the bounds of its type."""
        _put(self._plain, path, other)
        try:
            msgspec.convert(self._plain[str(path[0])], self._tables[str(path[0])])
        except msgspec.ValidationError:
            return False
        finally:
            _put(self._plain, path, value)
        return True

    def playable(self, variables: Sequence[Variable]) -> list[Variable]:
        """Each without an end that the checks refuse even on its own."""
        ends = [[(each, each.lower) for each in variables], [(e, e.higher) for e in variables]]
        refused = {change for changes in ends for change in self._refused(changes)}
        kept = [
            each._replace(
                lower=each.value if (each, each.lower) in refused else each.lower,
                higher=each.value if (each, each.higher) in refused else each.higher,
            )
            for each in variables
        ]
        return [each for each in kept if each.lower != each.higher]

    def _refused(self, changes: Sequence[Change]) -> list[Change]:
        if not changes or self._rules_with(changes):
            return []
        if (half := len(changes) // 2) == 0:
            return list(changes)
        return self._refused(changes[:half]) + self._refused(changes[half:])

    def trial_with(self, changes: Sequence[Change]) -> tuple[Trial, list[Change]]:
        """And those of the changes that were made, since some may not stand together."""
        made, rules = list[Change](), self._trial.rules
        waiting = [list(changes)]
        while waiting:
            part = waiting.pop()
            if changed := self._rules_with([*made, *part]):
                made, rules = made + part, changed
            elif half := len(part) // 2:
                waiting += [part[half:], part[:half]]
        return self._trial._replace(rules=rules), made

    def _rules_with(self, changes: Sequence[Change]) -> Rules | None:
        plain, scenario = msgspec.json.decode(self._text), self._trial.scenario
        for variable, value in changes:
            _put(plain, variable.path, value)
        rules = msgspec.convert(plain, Rules)
        if any(fault not in self._inherited for fault in rule_faults(rules)):
            return None
        if isinstance(scenario, BattleScenario):
            return None if scenario_faults(rules, scenario) else rules
        return None if campaign_faults(rules, scenario.land, scenario.scenario) else rules
