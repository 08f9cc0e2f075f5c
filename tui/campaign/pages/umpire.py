"""The umpire's screen at a shared campaign, and at the battles that are fought in it."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.battle.protocol.orders import Instruction
from tigertally.core.battle.view import codec as battle_codec
from tigertally.core.campaign.formulas.forces import Army, Holding
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.codec import LEAVE, ForceDice, MoveArmy, SetGrain, unpack_orders
from tigertally.core.campaign.view.remote import RemoteCampaignRecord, RemoteCampaignSession
from tigertally.core.seat.connection import TableConnection

from ...battle.pages.umpire import BattleUmpirePage
from ...common.saved_game import SavedGame
from ...common.table_status import TableStatus
from ...common.time_unit import DAYS
from ...common.umpire_controls import UmpireControls
from ...toolkit.dialogues import Prompt, confirm
from ...toolkit.form import Option
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr
from ...toolkit.words import upper
from ..render.words import where
from .replay import CampaignReplay, saved_campaign
from .table_header import seat_header
from .view_page import CampaignViewPage

_OF_THE_MAP = ("rules", "replay", "debrief", "note")
_BACK = Phrase("Leave it where it was; or go back to the campaign's map")


def _tests(tested: Army | Holding) -> list[Option]:
    nerve = Option(tr("its next test of nerve"), "nerve", tr("When it is next called on to yield."))
    if isinstance(tested, Holding):
        return [nerve]
    order = tr("A march, an attack, digging: whichever it lays.")
    rally = tr("After its next battle: if beaten, how many come back.")
    return [
        Option(tr("its next order of the day"), "card", order),
        nerve,
        Option(tr("its next rally"), "regather", rally),
    ]


class _CampaignBattleUmpirePage(BattleUmpirePage):
    footer = "field_umpire"
    end_advice = Phrase("{key[umpire.cancel]} goes back to the map.")

    def actions(self) -> list[KeyAction]:
        return [
            each._replace(help=_BACK.text) if each.name == "cancel" else each
            for each in super().actions()
            if each.name not in _OF_THE_MAP
        ]

    def saved(self) -> SavedGame:
        return super().saved()._replace(unit=DAYS)

    def written(self) -> list[Instruction]:
        given = (each.orders for each in self.connection.company.players if each.orders != LEAVE)
        return [order for data in given for order in battle_codec.unpack_orders(data)]

    def do_cancel(self) -> None:
        if self.lifted:
            super().do_cancel()
        else:
            self.do_close()


class CampaignUmpirePage(CampaignViewPage):
    title = Phrase("the umpire")
    sections: tuple[str, ...] = ("war_umpire", "war_watch", "land", "map")
    footer = "campaign_umpire"

    def __init__(self, connection: TableConnection) -> None:
        self.connection, self.session = connection, RemoteCampaignSession(connection)
        super().__init__(self.session.view())
        if connection.shared_screen:
            self.sections = ("war_umpire", "hotseat", "war_watch", "land", "map")
        self._field: BattleUmpirePage | None = None
        self.table = self.add(
            TableStatus(self, self.say, connection, self._see, lambda: bool(self.view.outcome))
        )
        self.umpire = self.add(
            UmpireControls(
                self,
                self.say,
                self.table,
                saved=lambda: saved_campaign(self._record()),
                rules=lambda: self.view.rules,
                replay=lambda play_on: CampaignReplay(self._record(), play_on),
            )
        )

    def _record(self) -> RemoteCampaignRecord:
        return RemoteCampaignRecord(self.connection, self.view.side)

    def _see(self) -> None:
        before = self.session.extras
        self.session.look()
        self.show(self.session.view())
        now = self.session.extras
        if before.waits and not now.waits:
            self.message = ()
        if self._field and now.field and now.battle == before.battle:
            self._field.see()
        elif self._field:
            self.stage.close(self._field)
            self._field = None

    def header(self) -> Line:
        return seat_header(self.table, super().header(), self.view.outcome is not None)

    def hint(self) -> Line:
        if not self.session.extras.waits:
            return ()
        there = tr("{key[war_umpire.field]} takes you there.")
        return [(tr("The day has stopped for a battle."), "warn"), (f" {there}", "")]

    def drafted(self) -> Sequence[Command]:
        players = () if self.session.extras.waits else self.connection.company.players
        given = [each for player in players for each in unpack_orders(player.orders)]
        return [e for e in given if isinstance(e, Command) and e.to in self.view.staff.statuses]

    def do_field(self) -> None:
        if self.session.extras.field:
            self._field = _CampaignBattleUmpirePage(self.session.field, self.table)
            self.stage.open(self._field)
        else:
            self.say(tr("No battle is being fought in person."), "")

    def _in_battle(self) -> bool:
        if self.session.extras.waits:
            self.say(tr("That must wait until the battle is over."))
        return self.session.extras.waits

    def do_move_army(self) -> None:
        if self._in_battle():
            return
        if self.army is None or self.army.force.cell == self.cursor:
            self.say(
                tr(
                    "Select an army with {key[war_watch.next]}, and put the cursor where it should "
                    "stand."
                )
            )
            return
        force, there = self.army.force, self.cursor

        def move() -> None:
            if why := self.umpire.impose(MoveArmy(force.id, there)):
                self.say(why)

        question = tr("Move {name}? {place}", name=force.name, place=upper(where(self.view, there)))
        self.stage.open(confirm(question, tr("Yes, and log it"), move))

    def _at_cursor(self, alone_too: bool) -> Army | Holding | None:
        """The selected army first, then any other, and then the place."""
        forces = sorted((s.force for s in self.view.armies()), key=lambda f: f.id != self.selected)
        here = [each for each in forces if each.cell == self.cursor and (each.squads or alone_too)]
        found = here[0] if here else self.view.staff.hold_at(self.cursor)
        if found is None:
            self.say(tr("Put the cursor on an army or a store first."))
        return found

    def do_grain(self) -> None:
        if self._in_battle() or not (keeper := self._at_cursor(False)):
            return

        def accept(text: str) -> str | None:
            digits = text.replace(",", "")
            if not (digits.isdecimal() and len(digits) < 12):
                return tr("Give a number of sheng.")
            return self.umpire.impose(SetGrain(keeper.id, int(digits)))

        hint = tr("There are {grain:,} sheng now.", grain=keeper.grain)
        self.stage.open(Prompt(tr("The grain of {name}", name=keeper.name), "", accept, hint))

    def do_force(self) -> None:
        if tested := self._at_cursor(True):
            self.umpire.offer_dice(tested.name, _tests(tested), partial(ForceDice, tested.id))

    def do_hurry(self) -> None:
        if self.view.outcome:
            return
        if self.session.extras.waits:
            self.umpire.offer_hurry(tr("Play the battle's turn now?"))
        else:
            self.umpire.offer_hurry(tr("Play the day now?"))
