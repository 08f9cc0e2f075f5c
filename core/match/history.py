"""A saved game's past, read from what was recorded and never played again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..base.messages import message, verbatim
from ..files.rules.rule_values import settings_for
from ..files.writing import write_text
from ..rules.ruleset import Rules
from ..saves.save_file import SaveFile
from ..seat.bench import Moment, Remark
from .saved_match import SavedMatch

SNAPSHOTS = 4  # kept decoded, for stepping to and fro


class BaseHistory:
    """What is the same for every kind of game."""

    truth = "truth"

    def __init__(self, match: SavedMatch[Any, Any], save: SaveFile, sides: Sequence[str]) -> None:
        self._match, self._save, self.sides = match, save, sides
        self.side = match.setup.side
        self.all_seeing = False  # an umpire's, whose looking is marked once and for all
        self._rules: dict[int, Rules] = {}
        self._marked: set[tuple[int, str]] = set()

    @property
    def path(self) -> Path:
        return self._save.path

    def head(self) -> Moment:
        return self._save.head()

    def lines(self) -> list[list[Moment]]:
        steps = self._save.steps()
        parents = {step.parent for step in steps}
        return [line_to(step, steps) for step in steps if step.id not in parents]

    def secret(self, eyes: str) -> bool:
        if self.all_seeing:
            return False
        head = self.head()
        watched = len(self._match.setup.bots) == len(self.sides) and len(self.lines()) == 1
        # Where people play each other, whoever opens the save could be either of them.
        setup = self._match.setup
        own = eyes == self.side and (len(self.sides) - len(setup.bots) <= 1 or not setup.levels)
        return not (own or head.over or watched or (head.id, eyes) in self._marked)

    def _log_looking(self, eyes: str) -> None:
        if (eyes != self.side or self._match.setup.levels) and self.secret(eyes):
            code = "save.looked_at_truth" if eyes == self.truth else "save.looked_at_side"
            self._save.remark(head := self.head(), "umpire", message(code, side=eyes))
            self._marked.add((head.id, eyes))

    def _rules_at(self, moment: Moment) -> Rules:
        if moment.rules not in self._rules:
            self._rules[moment.rules] = self._save.rules(moment)
        return self._rules[moment.rules]

    def remarks(self) -> list[Remark]:
        return self._save.remarks()

    def note(self, moment: Moment, text: str) -> None:
        self._save.remark(moment, "note", verbatim(text))

    def rewind(self, moment: Moment) -> None:
        self._match.rewind(moment)

    def command(self) -> list[str]:
        setup = self._match.setup
        levels = [f"{side}={level}" for side, level in setup.levels.items()] or [setup.difficulty]
        flags = [("--seed", str(setup.seed)), *(("--difficulty", level) for level in levels)]
        flags += [("--variant", setup.variant)] if setup.variant else []
        flags += [("--set", each) for each in settings_for(self._rules_at(self._save.steps()[0]))]
        flags += [("--set", each) for each in self._match.scenario_settings]
        if setup.levels:
            verb, more = "host", [("--ai", side) for side in setup.bots]
            more += [("--seat", side) for side in self.sides[2:] if side not in setup.bots]
        elif len(setup.bots) == len(self.sides):
            verb, more = "sim", [("-n", "1")]
            more += [("--bot", f"{side}={bot}") for side, bot in setup.bots.items() if bot != "ai"]
        else:
            verb, more = "play", [("--side", setup.side)]
        words = [word for flag in flags + more for word in flag]
        return ["tigertally", verb, setup.scenario, *words]

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        write_text(path, text, overwrite)


def line_to(last: Moment, steps: list[Moment]) -> list[Moment]:
    by_id, line = {step.id: step for step in steps}, [last]
    while (parent := line[-1].parent) is not None:
        line.append(by_id[parent])
    return line[::-1]
