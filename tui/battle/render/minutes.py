"""The minutes of a game, as Markdown."""

from tigertally.core.base.ids import SIDES
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.battle.view.view import View
from tigertally.core.seat.bench import Eyes, Moment

from ...common.markdown import fenced, flat, plain
from ...common.minutes import Minutes
from ...toolkit.look import Look
from ...toolkit.viewport import RULER
from ...toolkit.sheet import Box, Sheet
from . import briefing, field_map
from .debrief import luck_lines
from .events import sentence

_TURNING_POINTS = (
    ev.Broke, ev.Surrendered, ev.Rallied, ev.DuelWon, ev.CampLost, ev.ArmyBroke, ev.ObjectiveTaken,
    ev.Ambushed, ev.LightFell,
)  # fmt: skip


def _map(view: View) -> str:
    look, chart = Look(256, ascii=True), view.map
    sheet = Sheet(look, RULER + 2 * chart.width, chart.height + 1)
    marks = field_map.objective_marks(view, look) | field_map.unit_marks(view, look)
    rows = field_map.ground_rows(look, view.rules, chart, view.staff.distances)
    field_map.draw_map(sheet, Box(0, 0, sheet.width, sheet.height), (0, 0), rows, marks, (-1, -1))
    return fenced(sheet.text())


def _ground_key(view: View) -> str:
    look, rules, chart = Look(256, ascii=True), view.rules, view.map
    used = {chart.tile((x, y)) for x in range(chart.width) for y in range(chart.height)}
    signs = (
        (field_map.terrain_glyph(look, rules, ord(each.symbol))[0].strip()[:1], each.title)
        for each in rules.terrain.values()
        if ord(each.symbol) in used
    )
    return ", ".join(f"`` {sign} `` {plain(title)}" for sign, title in signs if sign)


class _BattleMinutes(Minutes):
    def __init__(self, record: BattleRecord) -> None:
        super().__init__(record)
        self.record = record
        self.eyes: Eyes = "truth" if self.head.over else record.side

    def picture(self, moment: Moment) -> str:
        return _map(self.record.look(moment, self.eyes))

    def verdict(self, moment: Moment) -> str:
        return " ".join(briefing.verdict_words(self.record.look(moment, self.record.side))[1:])


def minutes(record: BattleRecord) -> str:
    """While the game is still being played they show only what the player knows."""
    common = _BattleMinutes(record)
    head, view = common.head, record.look(common.head, common.eyes)
    names = " against ".join(f"{plain(view.briefing.names[side])} ({side})" for side in SIDES)
    seen = "the truth" if head.over else f"what {record.side}'s commander knew"
    parts = [
        f"# Minutes: {plain(view.briefing.title)}",
        f"{names}. The maps show {seen}. On them {record.side}'s units are numbers and capitals, "
        "the other side's are small letters, `!` marks stragglers, `r` a courier, `o` a scout, "
        "`@` and `&` the commanders, `$` an objective and `+` its reach. `^>v<` is a unit's "
        f"facing, and `|` or `-` its wing. The ground: {_ground_key(view)}.",
        "## Result",
        fenced(flat(briefing.result_lines(view))) if head.over else f"Not over: turn {head.turn}.",
        *common.of_the_meeting(),
    ]
    last, shown = _map(view), [part for part in parts if part.startswith("```")]
    last = "As under the last note." if last == (shown or [""])[-1] else last
    parts += ["## What happened", _story(view), "## The field at the end", last]
    if head.over:
        parts += ["## Luck", fenced(flat(luck_lines(view, record.events(head))))]
    return "\n\n".join(parts + common.to_reproduce()) + "\n"


def _story(view: View) -> str:
    first = next((n.event for n in view.staff.log if isinstance(n.event, ev.Engaged)), None)

    def notable(event: ev.AnyEvent) -> bool:
        fell = isinstance(event, ev.Gone) and event.who.role in ("figure", "commander", "prop")
        return fell or event is first or isinstance(event, _TURNING_POINTS)

    events = [note.event for note in view.staff.log if notable(note.event)]
    turn_of = view.briefing.turn_of
    items = [f"- Turn {turn_of(event.round)}: {plain(sentence(view, event))}" for event in events]
    return "\n".join(items) or "Nothing decisive."
