"""All of a seat's officers, and one assignment for many."""

from collections.abc import Sequence

from tigertally.core.characters.health import ailment
from tigertally.core.characters.orders import Assign
from tigertally.core.characters.requirements import missing
from tigertally.core.characters.roster import RosterEntry
from tigertally.core.characters.service import defection_risk
from tigertally.core.rules.characters import ATTRIBUTES

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.sheet import Line, fit
from ..toolkit.words import count
from .sheet import fact, full_name, health_lines, sheet_lines, work_words
from .tabs import OfficerTab, OfficerTabs
from .words import gives_words

_NAME = 14  # columns


class RosterPage(OfficerTab):
    title = "Officers"
    sections = ("officer-roll", *OfficerTab.sections)
    share = 52
    hint = "Mark several to give them one assignment. ! is a man who is hurt, ailing or disloyal."

    def __init__(self, visit: OfficerTabs) -> None:
        super().__init__(visit)
        self.marked: set[int] = set()

    def rows(self, width: int) -> Sequence[Row]:
        rules, rows = self.rules, []
        for entry in self.roster.entries():
            him = entry.character
            trouble = him.hurt or ailment(rules, him) or defection_risk(rules, him)
            line = [
                ("*" if entry.id in self.marked else " ", "key"),
                (fit(him.name, _NAME), "strong"),
                ("! " if trouble else "  ", "bad"),
                (work_words(rules, him), ""),
            ]
            rows.append(Row(line, entry))
        return rows

    def detail(self, value: RosterEntry) -> Sequence[Line]:
        him = value.character
        scores = zip(ATTRIBUTES, him.attributes, strict=True)
        return [
            [(full_name(him), "title")],
            fact("Attributes", ", ".join(f"{name.title()} {score}" for name, score in scores)),
            *health_lines(self.rules, him),
            *sheet_lines(self.rules, him)[1:4],
        ]

    def subject(self) -> RosterEntry:
        entry: RosterEntry = self.in_hand()
        return entry

    def _chosen(self) -> list[RosterEntry]:
        marked = [entry for entry in self.roster.entries() if entry.id in self.marked]
        return marked or [self.in_hand()]

    def _give_all(self, order: Assign) -> None:
        chosen = self._chosen()
        refused = [
            f"{entry.character.name}: {cause}"
            for entry in chosen
            if (cause := self.give(order, id=entry.id))
        ]
        done = f"{count(len(chosen) - len(refused), 'officer')} assigned. "
        self.visit.said = [(done, "good"), (" ".join(refused), "bad")]
        self.marked.clear()

    def do_visit(self) -> None:
        self.visit.id = self.in_hand().id
        self.turn_to(0)

    def do_mark(self) -> None:
        self.marked ^= {self.in_hand().id}
        self.do_down()

    def do_mark_all(self) -> None:
        self.marked = set() if self.marked else {each.id for each in self.roster.entries()}

    def do_assign(self) -> None:
        rules, chosen, ranked = self.rules, self._chosen(), []
        for name, action in rules.lives.actions.items():
            able = [one for one in chosen if not self.roster.refusal(one.id, Assign(name))]
            ready = sum(not missing(rules, one.character, one.setting, name) for one in able)
            if able:
                line = [
                    (fit(action.title, 25), "strong" if ready else "faint"),
                    (f"{ready}/{len(chosen)} can now  ", "good" if ready else "faint"),
                    (gives_words(rules, action), "faint"),
                ]
                ranked.append((-ready, Row(line, Assign(name))))
        rows = [row for _, row in sorted(ranked, key=lambda each: each[0])]
        self.stage.open(Chooser(f"Assign {count(len(chosen), 'officer')}", rows, self._give_all))

    def do_free(self) -> None:
        self._give_all(Assign(free=True))
