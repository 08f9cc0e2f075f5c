"""A battle's minutes as HTML, with its maps drawn and a chart of both armies' nerve."""

from xml.etree.ElementTree import Element

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.formulas.condition import wings_of
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.bench import BattleRecord
from tigertally.core.battle.view.view import View
from tigertally.core.seat.bench import Eyes

from ..common.html_page import element
from ..common.minutes_html import minutes_html
from ..common.svg_charts import line_chart
from ..common.svg_field import FieldPicture
from ..toolkit.text import tr, tr_data, trn
from ..toolkit.words import SIDE_NAMES

_MARKS = {"commander": "@", "stragglers": "!"}


def battle_minutes_html(record: BattleRecord, markdown: str) -> str:
    """Like the Markdown, it shows only what the player knows until the game is over."""
    head = record.head()
    eyes: Eyes = "truth" if head.over else record.side
    moments = {moment.id: moment for line in record.lines() for moment in line}
    noted = dict.fromkeys(each.moment for each in record.remarks() if each.kind == "note")
    maps = [_map(record.look(moments[id], eyes)) for id in noted]
    chart = _nerve(record.look(head, record.side))
    return minutes_html(markdown, maps, [*chart, _map(record.look(head, eyes))])


def _map(view: View) -> Element:
    layers = view.map.layers()
    rows = [bytes(row).decode("latin-1") for row in layers[..., 0]]
    picture = FieldPicture(rows, layers[..., 1].tolist())
    for each in view.briefing.objectives:
        picture.objective(each.cell, each.radius, tr_data(each.name))
    gone = {*view.staff.fates, *view.staff.missing}
    for unit in view.staff.knows.contacts.values():
        if unit.id in gone or unit.role == "courier":
            continue
        kind = (view.rules.props if unit.role == "prop" else view.rules.troops)[unit.troop]
        label, tip = _MARKS.get(unit.role, kind.letter), _tip(unit, kind.title)
        if unit.role == "squad":
            wings = wings_of(view.rules, unit.formation)
            picture.squad(unit.cell, unit.side, unit.facing, wings, label, tip)
        else:
            picture.individual(unit.cell, unit.side, label, tip)
    return picture.svg


def _tip(unit: Sighting, title: str) -> str:
    cell, troop = cell_name(unit.cell), tr_data(title)
    return trn(
        "{cell}: {troop}, {n} man", "{cell}: {troop}, {n} men", unit.men, cell=cell, troop=troop
    )


def _nerve(view: View) -> list[Element]:
    if len(tide := view.staff.tide) < 2:
        return []
    lines: dict[str, list[float]] = {
        view.side: [each.ours for each in tide],
        ENEMY[view.side]: [each.theirs for each in tide],
    }
    caption = tr(
        "Each army's nerve by turn, as {side}'s commander judged it. His own is the unbroken line.",
        side=SIDE_NAMES[view.side](),
    )
    chart = line_chart([str(each.turn) for each in tide], lines, {0: "0", 50: "50", 100: "100"})
    return [chart, element("p", caption, class_="dim")]
