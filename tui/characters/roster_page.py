"""All of a seat's officers, and one assignment for many."""

from collections.abc import Sequence

from tigertally.core.characters.health import ailment
from tigertally.core.characters.orders import Assign
from tigertally.core.characters.requirements import missing
from tigertally.core.characters.roster import RosterEntry
from tigertally.core.characters.service import defection_risk
from tigertally.core.rules.characters import ATTRIBUTES

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.sheet import Line, pad, shortened, table
from ..toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trn
from .layout import aligned, fact
from .sheet import health_lines, standing_lines, work_words
from .tabs import OfficerTab, OfficerTabs
from .words import (
    attribute_name,
    full_name,
    gives_words,
)

_NAME = 14  # columns


class RosterPage(OfficerTab):
    title = Phrase("Officers")
    sections = ("officer-roll", *OfficerTab.sections)
    share = 52

    def __init__(self, shared: OfficerTabs) -> None:
        super().__init__(shared)
        self.marked: set[int] = set()

    def hint(self) -> str:
        return tr(
            "Mark several to give them one assignment. ! is a man who is hurt, ailing or disloyal."
        )

    def rows(self, width: int) -> Sequence[Row]:
        rules, rows = self.rules, []
        for entry in self.roster.entries():
            him = entry.character
            trouble = him.hurt or ailment(rules, him) or defection_risk(rules, him)
            line = [
                ("*" if entry.id in self.marked else " ", "key"),
                (pad(shortened(tr_name(him.name), _NAME), _NAME), "strong"),
                ("! " if trouble else "  ", "bad"),
                (work_words(rules, him), ""),
            ]
            rows.append(Row(line, entry))
        return rows

    def detail(self, value: RosterEntry) -> Sequence[Line]:
        him = value.character
        scores = zip(ATTRIBUTES, him.attributes, strict=True)
        attributes = join_list(f"{attribute_name(name)} {score}" for name, score in scores)
        return aligned([
            [(full_name(him), "title")],
            fact(tr("Attributes"), attributes),
            *health_lines(self.rules, him),
            *standing_lines(self.rules, him),
        ])  # fmt: skip

    def subject(self) -> RosterEntry:
        entry: RosterEntry = self.selection()
        return entry

    def _chosen(self) -> list[RosterEntry]:
        marked = [entry for entry in self.roster.entries() if entry.id in self.marked]
        return marked or [self.selection()]

    def _give_all(self, order: Assign) -> None:
        chosen = self._chosen()
        refused = [
            tr("{name}: {cause}", name=entry.character.name, cause=cause)
            for entry in chosen
            if (cause := self.give(order, id=entry.id))
        ]
        done = trn("{n} officer assigned.", "{n} officers assigned.", len(chosen) - len(refused))
        self.shared.said = [(f"{done} ", "good"), (" ".join(refused), "bad")]
        self.marked.clear()

    def do_visit(self) -> None:
        self.shared.id = self.selection().id
        self.turn_to(0)

    def do_mark(self) -> None:
        self.marked ^= {self.selection().id}
        self.do_down()

    def do_mark_all(self) -> None:
        self.marked = set() if self.marked else {each.id for each in self.roster.entries()}

    def do_assign(self) -> None:
        rules, chosen, ranked = self.rules, self._chosen(), []
        for name, action in rules.lives.actions.items():
            able = [one for one in chosen if not self.roster.refusal(one.id, Assign(name))]
            ready = sum(not missing(rules, one.character, one.surroundings, name) for one in able)
            if able:
                line = [
                    (tr_data(action.title), "strong" if ready else "faint"),
                    (
                        tr("{n}/{all} can now", n=ready, all=len(chosen)),
                        "good" if ready else "faint",
                    ),
                    (gives_words(rules, action), "faint"),
                ]
                ranked.append((-ready, line, Assign(name)))
        ranked.sort(key=lambda each: each[0])
        rows = [*map(Row, table([each[1] for each in ranked]), [each[2] for each in ranked])]
        title = trn("Assign {n} officer", "Assign {n} officers", len(chosen))
        self.stage.open(Chooser(title, rows, self._give_all))

    def do_free(self) -> None:
        self._give_all(Assign(free=True))
