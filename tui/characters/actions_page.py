"""What a character can do today, and exactly what he lacks for the rest."""

from collections.abc import Sequence

from tigertally.core.characters.ai import shopping_for
from tigertally.core.characters.orders import Assign, Do
from tigertally.core.characters.requirements import all_of, convinced, listeners, missing, short_of

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.sheet import Line
from ..toolkit.text import Phrase, tr, tr_data, tr_name
from .explanations import action_lines, odds_of
from .layout import aligned, with_figures
from .tabs import OfficerTab
from .words import (
    SPHERES,
    action_title,
)

_WIDE = 50  # columns from which a row has room for its sphere


class ActionsPage(OfficerTab):
    title = Phrase("Actions")
    sections = ("officer-actions", *OfficerTab.sections)

    def hint(self) -> str:
        return tr(
            "{key[officer-actions.do]} does it today. As his assignment (*) he does it daily, "
            "buying the goods that it uses and selling what he makes."
        )

    def rows(self, width: int) -> Sequence[Row]:
        """The open ones first, and then those that are nearest to opening."""
        rules, entry = self.rules, self.entry
        him, actions = entry.character, rules.lives.actions
        lacks = {name: missing(rules, him, entry.surroundings, name) for name in actions}
        beyond = {name: bool(short_of(rules, him.attributes, name)) for name in actions}
        buys = {n for n in actions if shopping_for(rules, him, entry.surroundings, n, lacks[n])}
        names = sorted(actions, key=lambda n: (beyond[n], bool(lacks[n]) and n not in buys))
        lines: list[Line] = []
        for name in names:
            action, closed = actions[name], bool(lacks[name]) and name not in buys
            if beyond[name]:
                state = tr("too hard")
            elif name in buys:
                state = tr("must buy")
            else:
                state = tr("not now") if closed else odds_of(rules, him, action)
            lines.append([
                ("*" if name == him.assignment else " ", "key"),
                (tr_data(action.title), "faint" if closed else "strong"),
                *([(SPHERES[action.sphere](), "faint")] if width >= _WIDE else []),
                (state, "faint" if closed else "good"),
            ])  # fmt: skip
        return [*map(Row, with_figures(lines, width, texts=2), names)]

    def detail(self, value: str) -> Sequence[Line]:
        return aligned([*action_lines(self.rules, self.him, self.entry.surroundings, value)])

    def act(self, name: str) -> None:
        """A day may reorder the list, and the next Enter must still mean the same action."""
        held = self.selection()
        super().act(name)
        if name in ("do", "day", "until_news"):
            self.index = [row.value for row in self.rows(_WIDE)].index(held)

    def do_do(self) -> None:
        name = self.selection()
        action = self.rules.lives.actions[name]
        heard = convinced(self.him, listeners(self.entry.surroundings, action))
        if action.persuades and heard and not self.roster.refusal(self.entry.id, Do(name)):

            def speak(id: int) -> None:
                self.give(Do(name, id))

            rows = [Row([(tr_name(other.name), "")], other.id) for other in heard]
            self.stage.open(Chooser(tr("Whom?"), rows, speak))
        else:
            self.give(Do(name))

    def do_assign(self) -> None:
        name = self.selection()
        work = action_title(self.rules, name)
        if self.give(Assign(name), tr("His assignment: {work}, every day that he can.", work=work)):
            return
        rules, (_, him, surroundings, _) = self.rules, self.entry
        lacks = missing(rules, him, surroundings, name)
        if lacks and not shopping_for(rules, him, surroundings, name, lacks):
            warning = tr("For now he lacks {lacks}.", lacks=all_of(lacks))
            self.shared.said = [*self.shared.said, (warning, "warn")]

    def do_free(self) -> None:
        self.give(Assign(free=True), tr("He will choose his own work and spend his own points."))
