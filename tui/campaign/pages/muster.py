"""The muster screen: an army's squads, and commands for any number of them at once."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.campaign.formulas.forces import Army, ArmyId, Holding, Squad
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.dialogues import Reader, Row
from ...toolkit.keys import KeyAction, actions_in
from ...toolkit.page import Page
from ...toolkit.scrolling import more_marks
from ...toolkit.sheet import Box, Line, Sheet, leading_spans, wrap
from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ..render import muster, words
from ..render.forecasts import camp_works
from .chore_forms import CHORES, ChoreForms
from .order_forms import ActionList, OrderSink, entry

_BELOW = 4  # rows under the table, at least
_MARGIN = 4  # columns for the pointer and the mark


def _wrapped(lines: Sequence[Line], width: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, width, 2)]


class MusterView(Page):
    """For looking only."""

    title = Phrase("the muster")
    sections: tuple[str, ...] = ("war_roll",)

    def __init__(self, view: CampaignView, army: ArmyId, select: Callable[[ArmyId], None]) -> None:
        self.view, self.id, self._select = view, army, select
        self.index = self.top = 0
        self.marked: set[int] = set()

    @property
    def force(self) -> Army:
        """A day may pass beneath it, at a table where others play."""
        statuses = self.view.staff.statuses
        return (statuses.get(self.id) or self.view.armies()[0]).force

    @property
    def squad(self) -> Squad | None:
        squads = self.force.squads
        return squads[min(self.index, len(squads) - 1)] if squads else None

    def resources(self) -> tuple[Holding | None, int]:
        return self.view.staff.hold_at(self.force.cell), self.view.staff.coin

    def below(self) -> list[Line]:
        return [muster.pool_line(self.view, self.squad)] if self.squad else []

    def _header(self) -> Line:
        view, force = self.view, self.force
        parts = [
            trn("{n} squad", "{n} squads", len(force.squads)),
            words.men(force.men),
            words.at(view, force.cell),
        ]
        report = tr("report {age}", age=words.age(view, force.day))
        return [
            (" " + tr("{name}'s army", name=force.name), "strong"),
            (f": {parts[0]}", ""),
            *((join_list(["", part]), "") for part in parts[1:]),
            (f"; {report}", ""),
        ]

    def paint(self, sheet: Sheet) -> None:
        view, force, glyph, width = self.view, self.force, sheet.look.glyph, sheet.width - 3
        sheet.line(0, 0, leading_spans(self._header(), sheet.width), sheet.width, "bar")
        heading, *rows = muster.squad_table(view, force)
        shown = [leading_spans(row, width - _MARGIN) for row in rows]
        above = _wrapped(muster.summary(view, force, *self.resources()), width)
        above.append([(" " * _MARGIN, ""), *leading_spans(heading, width - _MARGIN)])
        sheet.lines(Box(1, 1, width, len(above)), above)
        notes = self.below()
        if self.squad and shown[nth := force.squads.index(self.squad)] != rows[nth]:
            notes.append(muster.remarks(view, force, self.squad))
        below, top = _wrapped(notes, width), 1 + len(above)
        room = sheet.height - top - 2
        height = room - min(max(_BELOW, len(below)), room * 2 // 3)
        box = Box(1, top, width, max(1, min(len(rows), height)))
        self._paint_squads(sheet, box, shown)
        y = box.y + box.height
        sheet.put(1, y, glyph["across"] * width, "frame")
        sheet.lines(Box(1, y + 1, width, sheet.height - y - 2), below)
        self.paint_footer(sheet)

    def _paint_squads(self, sheet: Sheet, box: Box, rows: Sequence[Line]) -> None:
        glyph, squads = sheet.look.glyph, self.force.squads
        self.top = max(min(self.top, self.index), self.index - box.height + 1)
        for y, n in enumerate(range(self.top, len(rows))[: box.height], box.y):
            signs = glyph["pointer"] if n == self.index else " "
            signs += f" {glyph['war-mark']} " if squads[n].id in self.marked else "   "
            ink = "chosen" if n == self.index else ""
            sheet.line(box.x, y, [(signs, "key"), *rows[n]], box.width, ink)
            sheet.spot(box.x, y, box.width, partial(self.point, n))
        if not rows:
            sheet.put(box.x + _MARGIN, box.y, tr("He has no troops."), "faint")
        more = self.top > 0, self.top + box.height < len(rows)
        more_marks(sheet, box.x + box.width + 1, box, *more)

    def point(self, index: int) -> None:
        self.index = max(0, min(index, len(self.force.squads) - 1))

    def do_up(self) -> None:
        self.point(self.index - 1)

    def do_down(self) -> None:
        self.point(self.index + 1)

    def _step(self, steps: int) -> None:
        ids = [status.force.id for status in self.view.armies()]
        self.id = ids[(ids.index(self.force.id) + steps) % len(ids)]
        self.index, self.marked = 0, set()
        self._select(self.id)

    def do_next(self) -> None:
        self._step(1)

    def do_previous(self) -> None:
        self._step(-1)

    def do_roll(self) -> None:
        if squad := self.squad:
            lines = muster.roll_lines(self.view, self.force, squad)
            self.stage.open(Reader(tr("The roll of {squad}'s squad", squad=squad.name), lines))


class MusterPage(MusterView):
    sections = ("war_muster", "war_roll")
    footer = "muster"

    def __init__(self, sink: OrderSink, army: ArmyId, select: Callable[[ArmyId], None]) -> None:
        super().__init__(sink.view, army, select)
        self.sink, self.refused = sink, ""

    def guide(self) -> list[str]:
        return [
            tr(
                "Mark squads with {key[war_muster.mark]}, and give them all one command; with none "
                "marked it goes to the squad in hand. A command is a draft until you send it, with "
                "{key[war_orders.commit]} on the map."
            ),
            tr("exp. is experience a man. due counts the men who have served their year."),
        ]

    def resources(self) -> tuple[Holding | None, int]:
        return self.sink.drafts.resources(self.force.id)

    def paint(self, sheet: Sheet) -> None:
        self.view = self.sink.view
        super().paint(sheet)

    def below(self) -> list[Line]:
        lines: list[Line] = [[(self.refused, "bad")]] if self.refused else []
        his = [each for each in self.sink.drafts.commands if each.to == self.force.id]
        if told := "; ".join(words.command_words(self.view, each) for each in his):
            lead = tr("Drafts, sent with {key[war_orders.commit]} on the map:") + " "
            lines.append([(lead, "draft"), (f"{told}.", "")])
        for letter in self.view.staff.sent.get(self.force.id, ()):
            if told := "; ".join(words.command_words(self.view, each) for each in letter.commands):
                lines.append([(tr("In the post:") + " ", "riding"), (f"{told}.", "")])
        return lines + super().below()

    def _forms(self) -> ChoreForms:
        ids = [squad.id for squad in self.force.squads if squad.id in self.marked]
        return ChoreForms(
            self.sink, self.force, tuple(ids or ([self.squad.id] if self.squad else []))
        )

    def _begin(self, action: str) -> Command | Callable[[], Page] | None:
        """The command, or its form. None for an action that gives no order."""
        forms = self._forms()
        if action == "train":
            return forms.command(orders.Camp("drill"))
        begun = forms.begin(CHORES[action]) if action in CHORES else None
        return forms.command(begun) if isinstance(begun, orders.Chore) else begun

    def act(self, name: str) -> None:
        self.refused, begun = "", self._begin(name)
        if begun is None:
            super().act(name)
        elif isinstance(begun, Command):
            self.refused = self.sink.give(begun) or ""
        else:
            self.stage.open(begun())

    def _entry(self, action: KeyAction, begun: Command | Callable[[], Page]) -> Row:
        title, do = tr_data(action.help), partial(self.act, action.name)
        if not isinstance(begun, Command):
            asks = tr("A form asks the rest, and shows the price.")
            return entry(action.key, f"{title}...", [[(asks, "faint")]], do)
        told = self._forms().preview(begun)
        if isinstance(camp := begun.order.bid, orders.Camp):
            told = [[(camp_works(self.view, self.force)[camp.work], "")]]
        if why := self.sink.drafts.refusal(begun):
            return entry(action.key, title, [[(why, "warn")], *told], do, "faint")
        return entry(action.key, title, told, do)

    def do_commands(self) -> None:
        actions = actions_in(("war_muster",))
        rows = [self._entry(each, begun) for each in actions if (begun := self._begin(each.name))]
        number = len(self._forms().squads)
        title = trn("Commands for {n} squad", "Commands for {n} squads", number)
        self.stage.open(ActionList(title, rows))

    def point(self, index: int) -> None:
        self.refused = ""
        super().point(index)

    def do_mark(self) -> None:
        if squad := self.squad:
            self.marked ^= {squad.id}
            self.do_down()

    def do_mark_all(self) -> None:
        self.marked = set() if self.marked else {squad.id for squad in self.force.squads}

    def do_undo(self) -> None:
        self.sink.withdraw(self.force.id)
