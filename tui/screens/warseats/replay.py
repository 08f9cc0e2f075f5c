"""Watching a saved campaign, day by day, and rewinding it."""

from collections.abc import Callable, Sequence

from tigertally.core.seat.campaign.agenda import Item
from tigertally.core.seat.campaign.bench import TRUTH, Record

from ...render import war_panel
from ...render.sheet import Line
from ...render.war_minutes import war_minutes
from ...widgets.keys import Action
from .. import files
from ..debrief import as_umpire
from ..dialogues import Chooser, Row
from ..reel import Reel
from .overseeing import Overseer


class WarReplay(Overseer, Reel):
    title = "the replay"
    sections = ("war_replay", "war_watch", "land", "map")
    unit = "day"
    record: Record

    def __init__(self, record: Record, play_on: Callable[[], None], at_start: bool = False) -> None:
        self.record, head = record, record.head()
        # The turns of a battle fought in person do not show on this map.
        days = [
            [each for each in line if not each.round or each in (head, line[-1])]
            for line in record.lines()
        ]
        self.wind(days, play_on, at_start)
        self.eyes = TRUTH if at_start and not record.secret(TRUTH) else record.side
        super().__init__(record.look(self.moment, self.eyes))
        self.remarks = record.remarks()

    def guide(self) -> list[str]:
        return [
            "Step with , and . or jump with t. Enter rewinds the campaign to the day shown, and "
            "you play on from there with the same dice. Later days are kept as another line.",
            "A long campaign keeps every recent day, and fewer of those long past.",
        ]

    def header(self) -> Line:
        return [(" REPLAY", "bar-key"), *war_panel.header(self.view, self.stage.look)]

    def footer_actions(self) -> list[Action]:
        return [each for each in super().footer_actions() if each.name != "next"]

    def items(self) -> list[Item]:
        return []

    def hint(self) -> Line:
        view = self.view
        whose = TRUTH if self.eyes == TRUTH else f"{view.briefing.names[view.side]}'s eyes"
        return [(f"{self.caption(whose)}.", "key")]

    def _tidings(self) -> list[Line]:
        here = [each for each in self.remarks if each.moment == self.moment.id]
        said: Sequence[Line] = [[(f"{r.kind.title()}: ", "key"), (r.text, "")] for r in here]
        return [*said, *super()._tidings()]

    def look_again(self) -> None:
        since = self.line[max(0, self.index - 1)].turn
        self.show(self.record.look(self.moment, self.eyes), since)
        self.remarks = self.record.remarks()

    def uncovered(self) -> None:
        self.look_again()

    def press(self, key: str) -> None:
        if not any(key in a.keys for a in self.actions() if a.name in ("run", "faster", "slower")):
            self._run = 0
        super().press(key)

    def do_eyes(self) -> None:
        def choose(eyes: str) -> None:
            def look() -> None:
                self.eyes = eyes
                self.look_again()
                self.select(self.selected if eyes == TRUTH else self.view.staff.me)

            as_umpire(self.stage, self.record, eyes, look)

        names = {TRUTH: "The truth"} | self.view.briefing.names
        rows = [Row([(name, "")], eyes) for eyes, name in names.items()]
        chooser = Chooser("See through whose eyes?", rows, choose)
        chooser.index = (list(names).index(self.eyes) + 1) % len(rows)
        self.stage.open(chooser)

    def do_note(self) -> None:
        files.write_note(self.stage, self.record, self.moment, self.say, self.unit)

    def do_minutes(self) -> None:
        files.offer_minutes(self.stage, self.record, lambda: war_minutes(self.record), self.say)
