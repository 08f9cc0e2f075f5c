"""What a character can do today, and exactly what he lacks for the rest."""

from collections.abc import Sequence

from tigertally.core.lives.choosing import shopping_for
from tigertally.core.lives.gates import convinced, listeners, missing, short_of
from tigertally.core.lives.orders import Assign, Do

from ...render.life_sheet import action_lines, odds_of
from ...render.sheet import Line, fit
from ..dialogues import Chooser, Row
from .panes import right
from .visit import Leaf

_WIDE = 50  # columns from which a row has room for its sphere


class ActionsLeaf(Leaf):
    title = "Actions"
    sections = ("officer-actions", *Leaf.sections)
    hint = (
        "{do} does it today. As his assignment (*) he does it daily, buying the goods that it "
        "uses and selling what he makes."
    )

    def rows(self, width: int) -> Sequence[Row]:
        """The open ones first, and then those that are nearest to opening."""
        rules, lodger = self.rules, self.lodger
        him, actions = lodger.character, rules.lives.actions
        lacks = {name: missing(rules, him, lodger.setting, name) for name in actions}
        beyond = {name: bool(short_of(rules, him.attributes, name)) for name in actions}
        buys = {n for n in actions if shopping_for(rules, him, lodger.setting, n, lacks[n])}
        rows = []
        for name in sorted(actions, key=lambda n: (beyond[n], bool(lacks[n]) and n not in buys)):
            action, closed = actions[name], bool(lacks[name]) and name not in buys
            state = "not now" if closed else odds_of(rules, him, action)
            state = "must buy" if name in buys else state
            sphere = fit(action.sphere, 12) * (width >= _WIDE)
            line = [
                ("*" if name == him.assignment else " ", "key"),
                (fit(action.title, width - 9 - len(sphere)), "faint" if closed else "strong"),
                (sphere, "faint"),
                (right("too hard" if beyond[name] else state, 8), "faint" if closed else "good"),
            ]
            rows.append(Row(line, name))
        return rows

    def detail(self, value: str) -> Sequence[Line]:
        return action_lines(self.rules, self.him, self.lodger.setting, value)

    def act(self, name: str) -> None:
        """A day may reorder the list, and the next Enter must still mean the same action."""
        held = self.in_hand()
        super().act(name)
        if name in ("do", "day", "until_news"):
            self.index = [row.value for row in self.rows(_WIDE)].index(held)

    def do_do(self) -> None:
        name = self.in_hand()
        action = self.rules.lives.actions[name]
        heard = convinced(self.him, listeners(self.lodger.setting, action))
        if action.persuades and heard and not self.quarters.refusal(self.lodger.id, Do(name)):

            def speak(id: int) -> None:
                self.give(Do(name, id))

            self.stage.open(Chooser("Whom?", [Row([(o.name, "")], o.id) for o in heard], speak))
        else:
            self.give(Do(name))

    def do_assign(self) -> None:
        name = self.in_hand()
        title = self.rules.lives.actions[name].title.lower()
        if self.give(Assign(name), f"His assignment: {title}, every day that he can."):
            return
        rules, (_, him, setting, _) = self.rules, self.lodger
        lacks = missing(rules, him, setting, name)
        if lacks and not shopping_for(rules, him, setting, name, lacks):
            self.visit.said = [*self.visit.said, (f"For now he lacks {'; '.join(lacks)}.", "warn")]

    def do_free(self) -> None:
        self.give(Assign(free=True), "He will choose his own work and spend his own points.")
