"""The minutes of a game, as Markdown."""

import shlex
from abc import ABC, abstractmethod
from itertools import pairwise

from tigertally.core.seat.bench import HistoryReader, Moment, Remark

from .markdown import fenced, plain


class Minutes(ABC):
    """The parts that are the same for every kind of game."""

    unit = "turn"

    def __init__(self, record: HistoryReader) -> None:
        self._record, self.head, self._lines = record, record.head(), record.lines()
        self._remarks, self._command = record.remarks(), record.command()

    @abstractmethod
    def picture(self, moment: Moment) -> str: ...

    @abstractmethod
    def verdict(self, moment: Moment) -> str: ...

    def of_the_meeting(self) -> list[str]:
        parts = ["## Notes", *self._notes(), "## Rule changes", self._rule_changes()]
        if acts := self._dated("umpire"):
            parts += ["## Umpire's acts", acts]
        if len(self._lines) > 1:
            parts += ["## Lines of play", self._lines_of_play()]
        return parts

    def to_reproduce(self) -> list[str]:
        replay = shlex.join(["tigertally", "replay", str(self._record.path)])
        return [
            "## To reproduce it",
            "The first command begins the same game with the same dice. The second replays it as "
            f"it was played, and can play on from any {self.unit}.",
            fenced(f"{shlex.join(self._command)}\n{replay}"),
        ]

    def _when(self, remark: Remark) -> str:
        lines = enumerate(self._lines, 1)
        holders = [n for n, line in lines if any(each.id == remark.moment for each in line)]
        which = f", line of play {holders[0]}" if len(holders) < len(self._lines) else ""
        return f"{self.unit.title()} {remark.turn}{which}"

    def _dated(self, kind: str) -> str:
        remarks = (each for each in self._remarks if each.kind == kind)
        return "\n".join(f"- {self._when(each)}: {plain(each.text)}" for each in remarks)

    def _notes(self) -> list[str]:
        moments = {moment.id: moment for line in self._lines for moment in line}
        notes = [each for each in self._remarks if each.kind == "note"]
        parts = []
        for id in dict.fromkeys(each.moment for each in notes):
            together = [each for each in notes if each.moment == id]
            parts.append(f"### {self._when(together[0])}")
            parts += [f"> Note: {plain(each.text)}" for each in together]
            parts.append(self.picture(moments[id]))
        return parts or ["None were written."]

    def _rule_changes(self) -> str:
        from_the_start = [value for flag, value in pairwise(self._command) if flag == "--set"]
        items = [f"- From the start: {plain(setting)}" for setting in from_the_start]
        return "\n".join([*items, self._dated("rules")]).strip() or "None: the shipped rules."

    def _lines_of_play(self) -> str:
        items = []
        for number, line in enumerate(self._lines, 1):
            earlier = {moment.id for other in self._lines[: number - 1] for moment in other}
            fork = [moment.turn for moment in line if moment.id in earlier][-1:] or [1]
            end = (
                self.verdict(line[-1]) if line[-1].over else f"left at {self.unit} {line[-1].turn}"
            )
            this = " (this one)" * (self.head in line)
            items.append(f"{number}. From {self.unit} {fork[0]}: {plain(end)}{this}")
        return "\n".join(items)
