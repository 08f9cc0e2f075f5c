"""All of a seat's officers, and one assignment for many."""

from collections.abc import Sequence

from tigertally.core.lives.gates import missing
from tigertally.core.lives.health import ailment
from tigertally.core.lives.orders import Assign
from tigertally.core.lives.service import defection_risk
from tigertally.core.rules.lives import ATTRIBUTES
from tigertally.core.seat.quarters import Lodger

from ...render.life_sheet import fact, full_name, health_lines, sheet_lines, work_words
from ...render.life_words import gives_words
from ...render.sheet import Line, fit
from ...render.words import count
from ..dialogues import Chooser, Row
from .visit import Leaf, Visit

_NAME = 14  # columns


class RollLeaf(Leaf):
    title = "Officers"
    sections = ("officer-roll", *Leaf.sections)
    share = 52
    hint = "Mark several to give them one assignment. ! is a man who is hurt, ailing or disloyal."

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.marked: set[int] = set()

    def rows(self, width: int) -> Sequence[Row]:
        rules, rows = self.rules, []
        for lodger in self.quarters.lodgers():
            him = lodger.character
            trouble = him.hurt or ailment(rules, him) or defection_risk(rules, him)
            line = [
                ("*" if lodger.id in self.marked else " ", "key"),
                (fit(him.name, _NAME), "strong"),
                ("! " if trouble else "  ", "bad"),
                (work_words(rules, him), ""),
            ]
            rows.append(Row(line, lodger))
        return rows

    def detail(self, value: Lodger) -> Sequence[Line]:
        him = value.character
        scores = zip(ATTRIBUTES, him.attributes, strict=True)
        return [
            [(full_name(him), "title")],
            fact("Attributes", ", ".join(f"{name.title()} {score}" for name, score in scores)),
            *health_lines(self.rules, him),
            *sheet_lines(self.rules, him)[1:4],
        ]

    def subject(self) -> Lodger:
        lodger: Lodger = self.in_hand()
        return lodger

    def _chosen(self) -> list[Lodger]:
        marked = [lodger for lodger in self.quarters.lodgers() if lodger.id in self.marked]
        return marked or [self.in_hand()]

    def _give_all(self, order: Assign) -> None:
        chosen = self._chosen()
        refused = [
            f"{lodger.character.name}: {cause}"
            for lodger in chosen
            if (cause := self.give(order, id=lodger.id))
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
        self.marked = set() if self.marked else {each.id for each in self.quarters.lodgers()}

    def do_assign(self) -> None:
        rules, chosen, ranked = self.rules, self._chosen(), []
        for name, action in rules.lives.actions.items():
            able = [one for one in chosen if not self.quarters.refusal(one.id, Assign(name))]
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
