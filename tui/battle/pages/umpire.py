"""The umpire's screen at a shared battle: the true field, everyone's orders, and his changes."""

from functools import partial

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.protocol.orders import Instruction
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import codec
from tigertally.core.battle.view.remote import RemoteBattleRecord, RemoteBattleSession
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.remote import ask_umpire
from tigertally.core.seat.umpire_actions import ListArmy

from ...common.saved_game import SavedGame
from ...common.table_status import TableStatus
from ...common.umpire_controls import UmpireControls
from ...toolkit.dialogues import Prompt
from ...toolkit.form import Option
from ...toolkit.sheet import Line, Sheet
from ...toolkit.text import Phrase, tr, tr_data, trn
from ...toolkit.words import upper
from ..render import briefing, panel
from ..render.counters import unit_glyph, units_at
from ..render.field_map import Overlay
from ..render.words import name_of
from .drafts import BattleDrafts
from .field import FieldPage
from .replay import BattleReplay, saved_battle
from .table_header import paint_seat_header


def _tests() -> list[Option]:
    return [
        Option(tr("its next card"), "card", tr("Whichever card it lays next, even a march.")),
        Option(
            tr("its next exchange of blows"),
            "melee",
            tr("Its own roll; the enemy's is left to chance."),
        ),
        Option(
            tr("its next test of nerve"), "nerve", tr("Against breaking, surrender or disorder.")
        ),
    ]


class BattleUmpirePage(FieldPage):
    title = Phrase("the umpire")
    sections: tuple[str, ...] = ("umpire", "watching", "map")
    end_advice = Phrase("{key[umpire.debrief]} debriefs; {key[umpire.replay]} replays.")

    def __init__(self, connection: TableConnection, table: TableStatus | None = None) -> None:
        """Given another page's `table`, it is that page which must call `see`."""
        self.connection, self.session = connection, RemoteBattleSession(connection)
        super().__init__(self.session.view())
        if connection.shared_screen:
            self.sections = ("umpire", "hotseat", "watching", "map")
        self.lifted: Sighting | None = None
        self.table = self.add(
            table
            or TableStatus(self, self.say, connection, self.see, lambda: bool(self.view.outcome))
        )
        self.umpire = self.add(
            UmpireControls(
                self,
                self.say,
                self.table,
                saved=self.saved,
                rules=lambda: self.view.rules,
                replay=lambda play_on: BattleReplay(self._record(), play_on),
            )
        )

    def _record(self) -> RemoteBattleRecord:
        return RemoteBattleRecord(self.connection, self.view.side)

    def saved(self) -> SavedGame:
        return saved_battle(self._record())

    def see(self) -> None:
        self.session.look()
        listed, self.lifted = self.selected, None
        self.show(self.session.view())
        if self.selected != listed:
            self.select(self.selected)

    def written(self) -> list[Instruction]:
        seats = self.session.seat_view.seats.values()
        given = [each.orders for each in self.connection.company.players if each.seat in seats]
        return [order for data in given for order in codec.unpack_orders(data)]

    def drafted(self) -> panel.Drafted:
        return BattleDrafts(self.view, self.written()).by_unit()

    def paint_header(self, sheet: Sheet) -> None:
        paint_seat_header(sheet, self.header(), self.table, self.view.outcome is not None)

    def overlay(self) -> tuple[Overlay, Line]:
        view = self.view
        if unit := self.lifted:
            advice = tr(
                "{name}: {key[umpire.set_down]} puts it down here, and {key[umpire.cancel]} leaves "
                "it.",
                name=upper(name_of(view, unit)),
            )
            glyph = unit_glyph(view, self.stage.look, unit)
            return Overlay({self.cursor: glyph}), [(advice, "draft")]
        if view.outcome:
            return Overlay(), [(f"{briefing.verdict_words(view)[1]} {self.end_advice()}", "title")]
        side = tr_data(view.briefing.names[view.side])
        return Overlay(), [(tr("The list shows {side} and its drafts.", side=side), "faint")]

    def _at_cursor(self) -> Sighting | None:
        unit = next(iter(units_at(self.view, self.cursor)), None)
        if unit is None:
            self.say(
                tr(
                    "Put the cursor on a unit first: {key[watching.next]} or {key[watching.enemy]} "
                    "finds one."
                )
            )
        return unit

    def do_lift(self) -> None:
        self.lifted = self._at_cursor()

    def do_cancel(self) -> None:
        self.lifted = None

    def do_set_down(self) -> None:
        if self.lifted and (why := self.umpire.impose(codec.Move(self.lifted.id, self.cursor))):
            self.say(why)

    def do_wound(self) -> None:
        if not (unit := self._at_cursor()):
            return

        def wound(text: str) -> str | None:
            if not (text.isdecimal() and len(text) < 6):
                return tr("Give a number.")
            return self.umpire.impose(codec.Wound(unit.id, int(text)))

        hint = trn(
            "It has {n} man. How many die?",
            "How many of its {n} men die? The rearmost fall first.",
            unit.men,
        )
        if unit.sheet:
            hint = tr("How much of its {life} life is lost?", life=unit.sheet.life)
        self.stage.open(Prompt(tr("Wound {name}", name=name_of(self.view, unit)), "", wound, hint))

    def do_force(self) -> None:
        if unit := self._at_cursor():
            self.umpire.offer_dice(
                name_of(self.view, unit), _tests(), partial(codec.Force, unit.id)
            )

    def do_other_side(self) -> None:
        ask_umpire(self.connection, ListArmy(ENEMY[self.view.side]))
        self.table.catch_up()

    def do_hurry(self) -> None:
        if not self.view.outcome:
            self.umpire.offer_hurry(tr("Play the turn now?"))
