"""What a character can do today, and exactly what he lacks for the rest."""

from collections.abc import Sequence

from tigertally.core.characters.ai import shopping_for
from tigertally.core.characters.orders import Assign, Do
from tigertally.core.characters.requirements import convinced, listeners, missing, short_of

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.list_detail import right
from ..toolkit.sheet import Line, fit
from .sheet import action_lines, odds_of
from .tabs import OfficerTab

_WIDE = 50  # columns from which a row has room for its sphere


class ActionsPage(OfficerTab):
    title = "Actions"
    sections = ("officer-actions", *OfficerTab.sections)
    hint = (
        "{do} does it today. As his assignment (*) he does it daily, buying the goods that it "
        "uses and selling what he makes."
    )

    def rows(self, width: int) -> Sequence[Row]:
        """The open ones first, and then those that are nearest to opening."""
        rules, entry = self.rules, self.entry
        him, actions = entry.character, rules.lives.actions
        lacks = {name: missing(rules, him, entry.setting, name) for name in actions}
        beyond = {name: bool(short_of(rules, him.attributes, name)) for name in actions}
        buys = {n for n in actions if shopping_for(rules, him, entry.setting, n, lacks[n])}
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
        return action_lines(self.rules, self.him, self.entry.setting, value)

    def act(self, name: str) -> None:
        """A day may reorder the list, and the next Enter must still mean the same action."""
        held = self.in_hand()
        super().act(name)
        if name in ("do", "day", "until_news"):
            self.index = [row.value for row in self.rows(_WIDE)].index(held)

    def do_do(self) -> None:
        name = self.in_hand()
        action = self.rules.lives.actions[name]
        heard = convinced(self.him, listeners(self.entry.setting, action))
        if action.persuades and heard and not self.roster.refusal(self.entry.id, Do(name)):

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
        rules, (_, him, setting, _) = self.rules, self.entry
        lacks = missing(rules, him, setting, name)
        if lacks and not shopping_for(rules, him, setting, name, lacks):
            self.visit.said = [*self.visit.said, (f"For now he lacks {'; '.join(lacks)}.", "warn")]

    def do_free(self) -> None:
        self.give(Assign(free=True), "He will choose his own work and spend his own points.")
