"""The sections of the minutes that are the same for every kind of game."""

import shlex
from abc import ABC, abstractmethod
from itertools import pairwise

from tigertally.core.seat.bench import HistoryReader, Moment, Remark, RemarkKind

from ..toolkit.text import tr
from ..toolkit.words import upper
from .markdown import fenced, plain
from .time_unit import TURNS


class Minutes(ABC):
    unit = TURNS

    def __init__(self, record: HistoryReader) -> None:
        self._record, self.head, self._lines = record, record.head(), record.lines()
        self._remarks, self._command = record.remarks(), record.command()

    @abstractmethod
    def map_of(self, moment: Moment) -> str: ...

    @abstractmethod
    def verdict(self, moment: Moment) -> str: ...

    def remarks_and_lines(self) -> list[str]:
        parts = ["## " + tr("Notes"), *self._notes()]
        parts += ["## " + tr("Rule changes"), self._rule_changes()]
        if acts := self._dated("umpire"):
            parts += ["## " + tr("Umpire's acts"), acts]
        if len(self._lines) > 1:
            parts += ["## " + tr("Lines of play"), self._lines_of_play()]
        return parts

    def to_reproduce(self) -> list[str]:
        replay = shlex.join(["tigertally", "replay", str(self._record.path)])
        first = tr("The first command begins the same game with the same dice.")
        return [
            "## " + tr("To reproduce it"),
            f"{first} {self.unit.reproduce()}",
            fenced(f"{shlex.join(self._command)}\n{replay}"),
        ]

    def _when(self, remark: Remark) -> str:
        lines, when = enumerate(self._lines, 1), self.unit.one(n=remark.turn)
        holders = [n for n, line in lines if any(each.id == remark.moment for each in line)]
        if any(each.over and each.id == remark.moment for line in self._lines for each in line):
            when = tr("at the end")
        if len(holders) < len(self._lines):
            when = tr("{when}, line of play {n}", when=when, n=holders[0])
        return upper(when)

    def _dated(self, kind: RemarkKind) -> str:
        remarks = (each for each in self._remarks if each.kind == kind)
        return "\n".join(f"- {self._when(each)}: {plain(str(each.text))}" for each in remarks)

    def _notes(self) -> list[str]:
        moments = {moment.id: moment for line in self._lines for moment in line}
        notes = [each for each in self._remarks if each.kind == "note"]
        parts = []
        for id in dict.fromkeys(each.moment for each in notes):
            together = [each for each in notes if each.moment == id]
            parts.append(f"### {self._when(together[0])}")
            parts += ["> " + tr("Note: {text}", text=plain(str(each.text))) for each in together]
            parts.append(self.map_of(moments[id]))
        return parts or [tr("None were written.")]

    def _rule_changes(self) -> str:
        settings = [value for flag, value in pairwise(self._command) if flag == "--set"]
        items = ["- " + tr("From the start: {setting}", setting=plain(each)) for each in settings]
        return "\n".join([*items, self._dated("rules")]).strip() or tr("None: the shipped rules.")

    def _lines_of_play(self) -> str:
        items = []
        for number, line in enumerate(self._lines, 1):
            earlier = {moment.id for other in self._lines[: number - 1] for moment in other}
            fork = max((moment.turn for moment in line if moment.id in earlier), default=1)
            end = tr("left at {when}", when=self.unit.one(n=line[-1].turn))
            end = plain(self.verdict(line[-1]) if line[-1].over else end)
            item = tr("From {when}: {end}", when=self.unit.one(n=fork), end=end)
            if self.head in line:
                item = tr("{line} (this one)", line=item)
            items.append(f"{number}. {item}")
        return "\n".join(items)
