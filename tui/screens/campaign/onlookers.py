"""The umpire's screen at a shared campaign, and the gallery's."""

from collections.abc import Sequence

from tigertally.core.base.errors import BadInput
from tigertally.core.protocol.campaign.orders import Command
from tigertally.core.rules.book import Rules
from tigertally.core.seat.afar import ask_umpire
from tigertally.core.seat.campaign.afar import FarChair, FarRecord
from tigertally.core.seat.campaign.bench import TRUTH
from tigertally.core.seat.campaign.picture import MoveArmy, SetGrain, unpack_orders
from tigertally.core.seat.place import Place

from ...render.campaign import map as war_map
from ...render.campaign.words import where
from ...render.sheet import Box, Line, Sheet, wrap
from ...render.words import upper
from ...widgets.keys import Action
from ..dialogues import Prompt, confirm
from ..sitting import STATES, Sitting
from ..umpire import Umpire
from .fields import FieldGlass
from .heading import seat_header
from .meeting import WarRules
from .overseeing import Overseer
from .replay import WarReplay


class _Onlooker(Overseer):
    def __init__(self, place: Place) -> None:
        self.chair = FarChair(place)
        super().__init__(self.chair.view())
        self.place, self.sitting = place, Sitting(place, self._see, self.say)

    def opened(self) -> None:
        self.sitting.begin(self.stage)

    def _see(self) -> None:
        self.chair.look()
        self.show(self.chair.view())

    def header(self) -> Line:
        dot, over = self.stage.look.glyph["dot"], self.view.outcome is not None
        return seat_header(self.sitting, super().header(), dot, over)

    def hint(self) -> Line:
        return [("The day has stopped for a battle.", "warn")] if self.chair.aside.waits else ()


class WarGallery(_Onlooker):
    title = "the gallery"
    sections = ("war_gallery", "land", "map")

    def guide(self) -> list[str]:
        return [
            "This screen is safe for every side to see. It shows no army, and shows each town as "
            "it was on the first day. To see everything, take the umpire's seat."
        ]

    def hint(self) -> Line:
        if self.chair.aside.out:
            return [("Your army is no more. The others play on without you.", "bad")]
        return super().hint() or [("Towns are as on day 1, and no army is shown.", "faint")]

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        view, players = self.view, {each.seat: each for each in self.place.company.players}
        lines: list[Line] = []
        for side, name in view.briefing.names.items():
            ink, letter = war_map.livery(view, side)
            state = STATES[players.pop(side).state] if side in players else ("", "")
            lines.append(
                [
                    (f"{letter} {name} ", ink),
                    ("has fallen", "bad") if side in view.staff.fallen else state,
                ]
            )
        lines += [[(f"{each.title} ", "strong"), STATES[each.state]] for each in players.values()]
        if not self.place.company.players:
            lines += [[], [("Days are running until news.", "faint")]]
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x, y, sheet.look.glyph["upright"], "frame")
        inside = Box(box.x + 2, box.y, box.width - 2, box.height)
        sheet.lines(inside, [part for line in lines for part in wrap(line, inside.width, 2)])


class _Replay(WarReplay):
    def actions(self) -> list[Action]:
        return [each for each in super().actions() if each.name not in ("minutes", "note")]


class _Rules(WarRules):
    without = ("write", "load", "trial")


class WarUmpiring(_Onlooker, Umpire):
    title = "the umpire"
    rule_screen, stamp = _Rules, "Day {}"

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.sections = ("war_umpire", *self.sitting.sections[1:], "war_watch", "land", "map")
        self._glass: FieldGlass | None = None

    def _see(self) -> None:
        waited = self.chair.aside.waits
        super()._see()
        if waited and not self.chair.aside.waits:
            self.message = ()
        if self._glass and (battle := self.chair.battle()):
            self._glass.show(battle.view())
        elif self._glass:
            self.stage.close(self._glass)
            self._glass = None

    def hint(self) -> Line:
        waits = super().hint()
        return [*waits, (" F shows it.", "")] if waits else ()

    def do_field(self) -> None:
        if battle := self.chair.battle():
            self._glass = FieldGlass(battle.view())
            self.stage.open(self._glass)
        else:
            self.say("no battle is being fought in person.", "")

    def guide(self) -> list[str]:
        return [
            "You see everything, and the table does not wait for you. Whatever you change is "
            "logged in the save. Players are told of a rewind or a change of rules; of a moved "
            "army or of grain they learn only what they can see."
        ]

    def footer_actions(self) -> list[Action]:
        return sorted(super().footer_actions(), key=lambda each: each.name != "next")

    def drafted(self) -> Sequence[Command]:
        players = () if self.chair.aside.waits else self.place.company.players
        given = [each for player in players for each in unpack_orders(player.orders)]
        return [e for e in given if isinstance(e, Command) and e.to in self.view.staff.statuses]

    def _impose(self, deed: MoveArmy | SetGrain) -> str | None:
        try:
            said = ask_umpire(self.place, deed)
        except BadInput as error:
            self.say(f"{error}.")
            return upper(f"{error}.")
        self.logged(said)
        return None

    def _in_battle(self) -> bool:
        if self.chair.aside.waits:
            self.say("that must wait until the battle is over.")
        return self.chair.aside.waits

    def do_move_army(self) -> None:
        if self._in_battle():
            return
        if self.army is None or self.army.force.cell == self.cursor:
            self.say("select an army with Tab, and put the cursor where it should stand.")
            return
        force, there = self.army.force, self.cursor

        def move() -> None:
            self._impose(MoveArmy(force.id, there))

        question = f"Move {force.name}? {upper(where(self.view, there))}"
        self.stage.open(confirm(question, "Yes, and log it", move))

    def do_grain(self) -> None:
        """The selected army first, then any other, and then the store."""
        if self._in_battle():
            return
        forces = sorted((s.force for s in self.view.armies()), key=lambda f: f.id != self.selected)
        here = [force for force in forces if force.cell == self.cursor and force.squads]
        keeper = here[0] if here else self.view.staff.hold_at(self.cursor)
        if keeper is None:
            self.say("put the cursor on an army or a store first.")
            return

        def accept(text: str) -> str | None:
            digits = text.replace(",", "")
            if not (digits.isdecimal() and len(digits) < 12):
                return "Give a number of sheng."
            return self._impose(SetGrain(keeper.id, int(digits)))

        hint = f"There are {keeper.grain:,} sheng now."
        self.stage.open(Prompt(f"The grain of {keeper.name}", "", accept, hint))

    def do_hurry(self) -> None:
        if not self.view.outcome:
            self.offer_hurry("the battle's turn" if self.chair.aside.waits else "the day")

    @property
    def _record(self) -> FarRecord:
        return FarRecord(self.place, self.view.side)

    def _live_rules(self) -> Rules:
        return self.view.rules

    def do_replay(self) -> None:
        replay = _Replay(self._record, self.sitting.catch_up)
        replay.eyes = TRUTH
        replay.look_again()
        self.stage.open(replay)

    def do_note(self) -> None:
        self.offer_note(f"day {self.view.day}")
