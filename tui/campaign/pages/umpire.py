"""The umpire's screen at a shared campaign, and his hand in its battles."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.battle.protocol.orders import Instruction
from tigertally.core.battle.view import codec as field
from tigertally.core.campaign.formulas.forces import Army, Holding
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.bench import TRUTH
from tigertally.core.campaign.view.codec import LEAVE, ForceDice, MoveArmy, SetGrain, unpack_orders
from tigertally.core.campaign.view.remote import RemoteCampaignRecord
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.connection import TableConnection

from ...battle.pages.debrief import line_in_play
from ...battle.pages.umpire import BattleUmpirePage
from ...common.table_status import TableStatus
from ...common.umpire_controls import UmpireControls
from ...toolkit.dialogues import Prompt, confirm
from ...toolkit.form import Option
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ...toolkit.words import upper
from ..render.words import where
from .debrief import CampaignDebrief
from .local import CampaignRulesPage
from .replay import CampaignReplay
from .spectator import TableObserverPage

_NERVE = Option("its next test of nerve", "nerve", "When it is next called on to yield.")
_TESTS = [
    Option("its next order of the day", "card", "A march, an attack, digging: whichever it lays."),
    _NERVE,
    Option("its next rally", "regather", "After its next battle: if beaten, how many come back."),
]
_OF_THE_MAP = ("rules", "replay", "debrief", "note")


class _UmpireReplay(CampaignReplay):
    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name not in ("minutes", "note")]


class _UmpireRules(CampaignRulesPage):
    without = ("write", "load", "trial")


class _BattleUmpire(BattleUmpirePage):
    """It shares the map's sitting, and is told by the map when there is something new."""

    stamp = "Day {}"

    def __init__(self, place: TableConnection, sitting: TableStatus) -> None:
        super().__init__(place)
        self.sitting = sitting

    def opened(self) -> None:
        self.see()

    def actions(self) -> list[KeyAction]:
        back = "Leave it where it was; or go back to the campaign's map"
        return [
            each._replace(help=back) if each.name == "cancel" else each
            for each in super().actions()
            if each.name not in _OF_THE_MAP
        ]

    def footer_actions(self) -> list[KeyAction]:
        back = next(each for each in self.actions() if each.name == "cancel")
        actions = super().footer_actions()
        return [*actions[:3], back._replace(footer="map"), *actions[3:]]

    def after_the_end(self) -> str:
        return self.worded("{cancel} goes back to the map.")

    def written(self) -> list[Instruction]:
        given = (each.orders for each in self.place.company.players if each.orders != LEAVE)
        return [order for data in given for order in field.unpack_orders(data)]

    def do_cancel(self) -> None:
        super().do_cancel() if self.lifted else self.do_close()


class CampaignUmpirePage(TableObserverPage, UmpireControls):
    title = "the umpire"
    rule_screen, stamp = _UmpireRules, "Day {}"

    def __init__(self, place: TableConnection) -> None:
        super().__init__(place)
        self.sections = ("war_umpire", *self.sitting.sections[1:], "war_watch", "land", "map")
        self._field: _BattleUmpire | None = None

    def _see(self) -> None:
        before = self.session.aside
        super()._see()
        if before.waits and not self.session.aside.waits:
            self.message = ()
        if self._field and self.session.aside.field and self.session.aside.battle == before.battle:
            self._field.see()
        elif self._field:
            self.stage.close(self._field)
            self._field = None

    def hint(self) -> Line:
        waits = super().hint()
        return [*waits, (self.worded(" {field} takes you there."), "")] if waits else ()

    def do_field(self) -> None:
        if self.session.aside.field:
            self._field = _BattleUmpire(self.session.field, self.sitting)
            self.stage.open(self._field)
        else:
            self.say("no battle is being fought in person.", "")

    def guide(self) -> list[str]:
        return [
            "You see everything, and the table does not wait for you. Whatever you change is "
            "logged in the save. Players are told of a rewind or a change of rules; of a moved "
            "army or of grain they learn only what they can see."
        ]

    def footer_actions(self) -> list[KeyAction]:
        return sorted(super().footer_actions(), key=lambda each: each.name != "next")

    def drafted(self) -> Sequence[Command]:
        players = () if self.session.aside.waits else self.place.company.players
        given = [each for player in players for each in unpack_orders(player.orders)]
        return [e for e in given if isinstance(e, Command) and e.to in self.view.staff.statuses]

    def _in_battle(self) -> bool:
        if self.session.aside.waits:
            self.say("that must wait until the battle is over.")
        return self.session.aside.waits

    def do_move_army(self) -> None:
        if self._in_battle():
            return
        if self.army is None or self.army.force.cell == self.cursor:
            advice = "select an army with {next}, and put the cursor where it should stand."
            self.say(self.worded(advice))
            return
        force, there = self.army.force, self.cursor

        def move() -> None:
            if why := self.impose(MoveArmy(force.id, there)):
                self.say(why)

        question = f"Move {force.name}? {upper(where(self.view, there))}"
        self.stage.open(confirm(question, "Yes, and log it", move))

    def _in_hand(self, alone_too: bool) -> Army | Holding | None:
        """At the cursor: the selected army first, then any other, and then the place."""
        forces = sorted((s.force for s in self.view.armies()), key=lambda f: f.id != self.selected)
        here = [each for each in forces if each.cell == self.cursor and (each.squads or alone_too)]
        found = here[0] if here else self.view.staff.hold_at(self.cursor)
        if found is None:
            self.say("put the cursor on an army or a store first.")
        return found

    def do_grain(self) -> None:
        if self._in_battle() or not (keeper := self._in_hand(False)):
            return

        def accept(text: str) -> str | None:
            digits = text.replace(",", "")
            if not (digits.isdecimal() and len(digits) < 12):
                return "Give a number of sheng."
            return self.impose(SetGrain(keeper.id, int(digits)))

        hint = f"There are {keeper.grain:,} sheng now."
        self.stage.open(Prompt(f"The grain of {keeper.name}", "", accept, hint))

    def do_force(self) -> None:
        if tested := self._in_hand(True):
            tests = _TESTS if isinstance(tested, Army) else [_NERVE]
            self.offer_dice(tested.name, tests, partial(ForceDice, tested.id))

    def do_hurry(self) -> None:
        if not self.view.outcome:
            self.offer_hurry("the battle's turn" if self.session.aside.waits else "the day")

    @property
    def _record(self) -> RemoteCampaignRecord:
        return RemoteCampaignRecord(self.place, self.view.side)

    def _live_rules(self) -> Rules:
        return self.view.rules

    def do_replay(self) -> None:
        replay = _UmpireReplay(self._record, self.sitting.catch_up)
        replay.eyes = TRUTH
        replay.look_again()
        self.stage.open(replay)

    def do_debrief(self) -> None:
        self.stage.open(CampaignDebrief(self._record, *line_in_play(self._record)))

    def do_note(self) -> None:
        self.offer_note(f"day {self.view.day}")
