"""The umpire's screen: the true field, everyone's orders, and a hand on both."""

from functools import partial

from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.protocol.orders import Instruction
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import codec
from tigertally.core.battle.view.remote import RemoteBattleRecord, RemoteBattleSession
from tigertally.core.rules.ruleset import Rules
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.remote import ask_umpire
from tigertally.core.seat.umpire_actions import ListArmy

from ...common.rules_page import RulesPage
from ...common.table_status import TableStatus
from ...common.umpire_controls import UmpireControls
from ...toolkit.dialogues import Prompt
from ...toolkit.form import Option
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line, Sheet
from ...toolkit.words import upper
from ..render import briefing, field_map, panel
from ..render.field_map import Marks
from ..render.words import name_of
from .debrief import BattleDebrief, line_in_play
from .drafts import BattleDrafts
from .field import FieldPage
from .replay import BattleReplay

_TESTS = [
    Option("its next card", "card", "Whichever card it lays next, even a march."),
    Option("its next exchange of blows", "melee", "Its own roll; the enemy's is left to chance."),
    Option("its next test of nerve", "nerve", "Against breaking, surrender or disorder."),
]


class _Replay(BattleReplay):
    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name not in ("minutes", "note")]


class _Rules(RulesPage):
    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name not in ("write", "load", "trial")]


class BattleUmpirePage(FieldPage, UmpireControls):
    title = "the umpire"
    rule_screen, stamp = _Rules, "T{}"

    def __init__(self, place: TableConnection) -> None:
        self.session = RemoteBattleSession(place)
        super().__init__(self.session.view())
        self.place, self.sitting = place, TableStatus(place, self.see, self.say)
        self.sections = ("umpire", *self.sitting.sections[1:], "watching", "map")
        self.lifted: Sighting | None = None

    def opened(self) -> None:
        self.sitting.begin(self.stage)

    def guide(self) -> list[str]:
        return [
            "You see everything, and the table does not wait for you. Whatever you change is "
            "logged in the save. Players are told of a rewind or a change of rules; of a move or "
            "a wound they learn only what they can see."
        ]

    def see(self) -> None:
        self.session.look()
        self.view, self.lifted = self.session.view(), None
        if self.selected not in self.view.briefing.army:
            self.select(next(iter(self.view.briefing.army)))

    def written(self) -> list[Instruction]:
        seats = self.session.seat_view.seats.values()
        given = [each.orders for each in self.place.company.players if each.seat in seats]
        return [order for data in given for order in codec.unpack_orders(data)]

    def drafted(self) -> panel.Drafted:
        return BattleDrafts(self.view, self.written()).by_unit()

    def after_the_end(self) -> str:
        return self.worded("{debrief} debriefs; {replay} replays.")

    def paint(self, sheet: Sheet) -> None:
        super().paint(sheet)
        self.sitting.paint_header(sheet, self.header(), self.view.outcome is not None)

    def overlay(self) -> tuple[Marks, Line]:
        view = self.view
        if unit := self.lifted:
            words = f"{upper(name_of(view, unit))}: "
            words += self.worded("{set_down} puts it down here, and {cancel} leaves it.")
            return {self.cursor: field_map.unit_glyph(view, self.stage.look, unit)}, [
                (words, "draft")
            ]
        if view.outcome:
            return {}, [(f"{briefing.verdict_words(view)[1]} {self.after_the_end()}", "title")]
        return {}, [(f"The list shows {view.briefing.names[view.side]} and its drafts.", "faint")]

    def _in_hand(self) -> Sighting | None:
        unit = next(iter(field_map.units_at(self.view, self.cursor)), None)
        if unit is None:
            self.say(self.worded("put the cursor on a unit first: {next} or {enemy} finds one."))
        return unit

    def do_lift(self) -> None:
        self.lifted = self._in_hand()

    def do_cancel(self) -> None:
        self.lifted = None

    def do_set_down(self) -> None:
        if self.lifted and (why := self.impose(codec.Move(self.lifted.id, self.cursor))):
            self.say(why)

    def do_wound(self) -> None:
        if not (unit := self._in_hand()):
            return

        def wound(text: str) -> str | None:
            if not (text.isdecimal() and len(text) < 6):
                return "Give a number."
            return self.impose(codec.Wound(unit.id, int(text)))

        hint = f"How many of its {unit.men} men die? The rearmost fall first."
        if unit.sheet:
            hint = f"How much of its {unit.sheet.life} life is lost?"
        self.stage.open(Prompt(f"Wound {name_of(self.view, unit)}", "", wound, hint))

    def do_force(self) -> None:
        if unit := self._in_hand():
            self.offer_dice(name_of(self.view, unit), _TESTS, partial(codec.Force, unit.id))

    def do_other_side(self) -> None:
        ask_umpire(self.place, ListArmy(ENEMY[self.view.side]))
        self.sitting.catch_up()

    def do_hurry(self) -> None:
        if not self.view.outcome:
            self.offer_hurry("the turn")

    @property
    def _record(self) -> RemoteBattleRecord:
        return RemoteBattleRecord(self.place, self.view.side)

    def _live_rules(self) -> Rules:
        return self.view.rules

    def do_replay(self) -> None:
        replay = _Replay(self._record, self.sitting.catch_up)
        replay.eyes = "truth"
        self.stage.open(replay)
        replay.uncovered()

    def do_debrief(self) -> None:
        self.stage.open(BattleDebrief(self._record, *line_in_play(self._record)))

    def do_note(self) -> None:
        self.offer_note(f"turn {self.view.turn}")
