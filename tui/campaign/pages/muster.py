"""The muster screen: an army's squads, and commands for any number of them at once."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.campaign.formulas.forces import Army, ArmyId, Holding, Squad
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.view import CampaignView

from ...battle.render.words import possessive
from ...toolkit.dialogues import Reader, Row, scroll_marks
from ...toolkit.keys import KeyAction, actions_in
from ...toolkit.page import Page
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.words import count, upper
from ..render import muster as war_muster
from ..render import words
from ..render.forecasts import camp_works
from .chore_forms import ChoreForms
from .order_forms import ActionList, OrderSink, entry

_BELOW = 4  # rows under the table
_AT_ONCE: dict[str, Callable[[tuple[int, ...]], orders.Chore]] = {
    "refill": orders.Refill, "merge": orders.Merge, "halve": orders.Halve,
    "rotate": orders.Rotate, "disband": orders.Disband,
}  # fmt: skip
_BY_FORM = ("recruit", "equip", "detach", "transfer", "attach", "appoint", "hire")


class MusterView(Page):
    """For looking only."""

    title = "the muster"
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

    def means(self) -> tuple[Holding | None, int]:
        return self.view.staff.hold_at(self.force.cell), self.view.staff.coin

    def below(self) -> list[Line]:
        return [war_muster.pool_line(self.view, self.squad)] if self.squad else []

    def paint(self, sheet: Sheet) -> None:
        view, force, glyph, width = self.view, self.force, sheet.look.glyph, sheet.width - 3
        about = (
            f": {count(len(force.squads), 'squad')}, {force.men} men, "
            f"{words.at(view, force.cell)}; report {words.age(view, force.day)}"
        )
        sheet.line(
            0, 0, [(f" {possessive(force.name)} army", "strong"), (about, "")], sheet.width, "bar"
        )
        top = war_muster.summary(view, force, *self.means())
        sheet.lines(Box(1, 1, width, 4), [*top, [(f"    {war_muster.HEADING}", "title")]])
        box = Box(1, 5, width, min(max(1, len(force.squads)), sheet.height - 7 - _BELOW))
        self.top = max(min(self.top, self.index), self.index - box.height + 1)
        for y, (n, squad) in enumerate(list(enumerate(force.squads))[self.top :][: box.height], 5):
            signs = glyph["pointer"] if n == self.index else " "
            signs += f" {glyph['war-mark']} " if squad.id in self.marked else "   "
            line = war_muster.squad_line(view, force, squad)
            sheet.line(1, y, [(signs, "key"), *line], width, "chosen" * (n == self.index))
            sheet.spot(1, y, width, partial(self.point, n))
        if not force.squads:
            sheet.put(5, 5, "He has no troops.", "faint")
        scroll_marks(sheet, box, self.top, len(force.squads))
        y = box.y + box.height
        sheet.put(1, y, glyph["across"] * width, "frame")
        lines = [part for line in self.below() for part in wrap(line, width, 2)]
        sheet.lines(Box(1, y + 1, width, sheet.height - y - 2), lines)
        self.paint_footer(sheet)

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
            lines = war_muster.roll_lines(self.view, self.force, squad)
            self.stage.open(Reader(f"The roll of {possessive(squad.name)} squad", lines))


class MusterPage(MusterView):
    sections = ("war_muster", "war_roll")

    def __init__(self, desk: OrderSink, army: ArmyId, select: Callable[[ArmyId], None]) -> None:
        super().__init__(desk.view, army, select)
        self.desk, self.refused = desk, ""

    def guide(self) -> list[str]:
        return [
            "Mark squads with {mark}, and give them all one command; with none marked it goes to "
            "the squad in hand. A command is a draft until you send it, with "
            "{war_orders.commit} on the map.",
            "exp. is experience a man. due counts the men who have served their year.",
        ]

    def footer_actions(self) -> list[KeyAction]:
        actions = super().footer_actions()
        return sorted(actions, key=lambda a: {"commands": 0, "close": 1, "help": 3}.get(a.name, 2))

    def means(self) -> tuple[Holding | None, int]:
        return self.desk.drafts.means(self.force.id)

    def paint(self, sheet: Sheet) -> None:
        self.view = self.desk.view
        super().paint(sheet)

    def below(self) -> list[Line]:
        lines: list[Line] = [[(self.refused, "bad")]] if self.refused else []
        his = [each for each in self.desk.drafts.commands if each.to == self.force.id]
        if told := "; ".join(words.command_words(self.view, each) for each in his):
            lead = self.worded("Drafts, sent with {war_orders.commit} on the map: ")
            lines.append([(lead, "draft"), (f"{told}.", "")])
        for letter in self.view.staff.sent.get(self.force.id, ()):
            if told := "; ".join(words.command_words(self.view, each) for each in letter.commands):
                lines.append([("In the post: ", "riding"), (f"{told}.", "")])
        return lines + super().below()

    def _clerk(self) -> ChoreForms:
        ids = [squad.id for squad in self.force.squads if squad.id in self.marked]
        return ChoreForms(
            self.desk, self.force, tuple(ids or ([self.squad.id] if self.squad else []))
        )

    def _plain(self, name: str) -> Command:
        """A command that needs no form."""
        clerk = self._clerk()
        bid = orders.Camp("drill") if name == "train" else _AT_ONCE[name](clerk.squads)
        return clerk.command(bid)

    def act(self, name: str) -> None:
        self.refused = ""
        if name in _BY_FORM:
            self.stage.open(getattr(self._clerk(), name)())
        elif name in (*_AT_ONCE, "train"):
            self.refused = self.desk.give(self._plain(name)) or ""
        else:
            super().act(name)

    def _entry(self, action: KeyAction) -> Row:
        told: Sequence[Line] = [[("A form asks the rest, and shows the price.", "faint")]]
        why = None
        if action.name not in _BY_FORM:
            command = self._plain(action.name)
            why, told = self.desk.drafts.refusal(command), self._clerk().effect(command)
            if action.name == "train":
                told = [[(camp_works(self.view, self.force)["drill"], "")]]
            told = [[(f"{upper(why)}.", "warn")], *told] if why else told
        title = action.help + "..." * (action.name in _BY_FORM)
        return entry(action.key, title, told, partial(self.act, action.name), "faint" * bool(why))

    def do_commands(self) -> None:
        names = (*_AT_ONCE, *_BY_FORM, "train")
        rows = [self._entry(each) for each in actions_in(("war_muster",)) if each.name in names]
        self.stage.open(
            ActionList(f"Commands for {count(len(self._clerk().squads), 'squad')}", rows)
        )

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
        self.desk.withdraw(self.force.id)
