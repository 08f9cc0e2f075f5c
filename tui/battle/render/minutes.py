"""The minutes of a game, as Markdown."""

from tigertally.core.base.ids import SIDES, Side
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.battle.view.view import View
from tigertally.core.seat.bench import Eyes, Moment

from ...common.markdown import fenced, flat, plain
from ...common.minutes import Minutes
from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from ...toolkit.text import join_list, tr, tr_data
from ...toolkit.viewport import RULER, MapFrame
from ...toolkit.words import SIDE_NAMES
from . import briefing, field_map
from .counters import draw_units
from .debrief import luck_lines
from .ground import draw_ground, terrain_glyph
from .sentences import sentence
from .words import side_name

_TURNING_POINTS = (
    ev.Broke, ev.Surrendered, ev.Rallied, ev.DuelWon, ev.CampLost, ev.ArmyBroke, ev.ObjectiveTaken,
    ev.Ambushed, ev.LightFell,
)  # fmt: skip


def _map(view: View) -> str:
    look, ground = Look(256, ascii=True), view.map
    sheet = Sheet(look, RULER + 2 * ground.width, ground.height + 1)
    frame = MapFrame(Box(0, 0, sheet.width, sheet.height), (0, 0), view.size)
    field_map.draw_rulers(sheet, frame)
    draw_ground(sheet, frame, view.rules, ground, view.staff.distances)
    field_map.draw_marks(sheet, frame, field_map.objective_marks(view, look))
    draw_units(sheet, frame, view)
    return fenced(sheet.text())


def _ground_key(view: View) -> str:
    look, rules, ground = Look(256, ascii=True), view.rules, view.map
    used = {ground.tile((x, y)) for x in range(ground.width) for y in range(ground.height)}
    signs = (
        (terrain_glyph(look, rules, ord(each.symbol))[0].strip()[:1], each.title)
        for each in rules.terrain.values()
        if ord(each.symbol) in used
    )
    return join_list(f"`` {sign} `` {plain(tr_data(title))}" for sign, title in signs if sign)


class _BattleMinutes(Minutes):
    def __init__(self, record: BattleRecord) -> None:
        super().__init__(record)
        self.record = record
        self.eyes: Eyes = "truth" if self.head.over else record.side

    def map_of(self, moment: Moment) -> str:
        return _map(self.record.look(moment, self.eyes))

    def verdict(self, moment: Moment) -> str:
        return briefing.verdict_words(self.record.look(moment, self.record.side))[1]


def minutes(record: BattleRecord) -> str:
    """While the game is still being played they show only what the player knows."""
    common = _BattleMinutes(record)
    head, view = common.head, record.look(common.head, common.eyes)
    if head.over:
        result = fenced(flat(briefing.result_lines(view)))
    else:
        result = tr("Not over: turn {n}.", n=head.turn)
    parts = [
        "# " + tr("Minutes: {title}", title=plain(tr_data(view.briefing.title))),
        _introduction(view, record.side, head.over),
        "## " + tr("Result"),
        result,
        *common.remarks_and_lines(),
    ]
    last, shown = _map(view), [part for part in parts if part.startswith("```")]
    last = tr("As under the last note.") if last == (shown or [""])[-1] else last
    parts += ["## " + tr("What happened"), _story(view), "## " + tr("The field at the end"), last]
    if head.over:
        parts += ["## " + tr("Luck"), fenced(flat(luck_lines(view, record.events(head))))]
    return "\n\n".join(parts + common.to_reproduce()) + "\n"


def _introduction(view: View, side: Side, over: bool) -> str:
    red, blue = (plain(side_name(view, each)) for each in SIDES)
    colour = SIDE_NAMES[side]()
    sides = tr("{red} (red) against {blue} (blue).", red=red, blue=blue)
    seen = tr("The maps show what {side}'s commander knew.", side=colour)
    key = tr(
        "On them {side}'s units are numbers and capitals, the other side's are small letters, "
        "`!` marks stragglers, `r` a courier, `o` a scout, `@` and `&` the commanders, `$` an "
        "objective and `+` its reach. `^>v<` is a unit's facing, and `|` or `-` its wing. "
        "The ground: {ground}.",
        side=colour,
        ground=_ground_key(view),
    )
    return " ".join([sides, tr("The maps show the truth.") if over else seen, key])


def _story(view: View) -> str:
    first = next((n.event for n in view.staff.log if isinstance(n.event, ev.Engaged)), None)

    def notable(event: ev.AnyEvent) -> bool:
        fell = isinstance(event, ev.Gone) and event.who.role in ("figure", "commander", "prop")
        return fell or event is first or isinstance(event, _TURNING_POINTS)

    events = [note.event for note in view.staff.log if notable(note.event)]
    turn_of = view.briefing.turn_of
    items = [
        "- " + tr("Turn {n}: {event}", n=turn_of(event.round), event=plain(sentence(view, event)))
        for event in events
    ]
    return "\n".join(items) or tr("Nothing decisive.")
