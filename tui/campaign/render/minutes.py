"""The minutes of a campaign, as Markdown."""

import re

from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.campaign.view.provisions import food_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.projection import CELL
from tigertally.core.seat.bench import Moment

from ...characters.chronicle_words import chronicle_markdown
from ...common.markdown import fenced, flat, plain
from ...common.minutes import Minutes
from ...maps.drawing import Overlay, draw_land
from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from . import briefing as war_primer
from . import overlay as war_map
from .debrief import luck_lines
from .events import sentence
from .framing import theatre
from .words import side_name, where

_BOX = Box(0, 0, 96, 30)
_MOST_ARMIES, _MOST_EVENTS = 40, 200
_TURNING_POINTS = (
    ev.Fought, ev.Surrendered, ev.Took, ev.Burned, ev.OfficerLost, ev.SideFell, ev.Starving,
    ev.Parched, ev.LineCut, ev.StoreLost, ev.Message,
)  # fmt: skip


def _map(view: CampaignView) -> str:
    look = Look(256, ascii=True)
    sheet, window = Sheet(look, _BOX.width, _BOX.height), theatre(view, _BOX)
    draw_land(sheet, view.land, window, Overlay(war_map.topmost(view, look, 0, window)))
    return fenced(f"{sheet.text()}\nDay {view.day}; {window.scale * CELL // 1000} km a row.")


def _key(view: CampaignView) -> str:
    glyph = Look(256, ascii=True).glyph
    army = glyph["war-army"]
    signs = {army: "an army, with its side's letter"} if view.all_seeing else {
        f"{army}1": "an army of his own", "!": "another army, with its side's letter",
        "?": "where one was seen some days ago",
    }  # fmt: skip
    signs |= {glyph[f"war-{kind}"]: f"a {kind}" for kind in ("town", "pass", "depot")}
    signs |= {glyph[f"land-{name}"]: name for name in ("hills", "mountain", "forest", "sea")}
    signs |= {glyph["land-water"]: "streams and rivers", glyph["land-road"]: "roads"}
    listed = "; ".join(f"`{sign}` {meaning}" for sign, meaning in signs.items())
    return f"Key: {listed}. A square shows one mark; the table under a map lists the armies."


def _armies(view: CampaignView) -> str:
    rows = [
        "| Army | Side | Where | Men, with the unfit | Morale | Days of food |",
        "|---|---|---|--:|--:|--:|",
    ]
    for force in (status.force for status in view.armies()[:_MOST_ARMIES]):
        words = force.name, side_name(view, force.side), where(view, force.cell)
        numbers = force.men, force.morale, food_of(view, force).days
        rows.append(f"| {' | '.join((*map(plain, words), *map(str, numbers)))} |")
    return "\n".join(rows)


class _CampaignMinutes(Minutes):
    unit = "day"

    def __init__(self, record: CampaignRecord) -> None:
        super().__init__(record)
        self.record, self.eyes = record, TRUTH if self.head.over else record.side

    def picture(self, moment: Moment) -> str:
        view = self.record.look(moment, self.eyes)
        return f"{_map(view)}\n\n{_armies(view)}"

    def verdict(self, moment: Moment) -> str:
        return war_primer.verdict_words(self.record.look(moment, self.record.side))

    def story(self, view: CampaignView) -> str:
        """Of days that the save no longer holds, there is only what the player's log has kept."""
        happened = [note.event for note in self.record.look(self.head, view.side).staff.log]
        if view.all_seeing:
            truly = self.record.events(self.head)
            kept = {event.day for event in truly if not isinstance(event, ev.Posted)}
            # Both sides tell of a battle.
            truly = [
                e for e in truly if not isinstance(e, ev.Fought) or e.attacked or _alone(e, truly)
            ]
            happened = truly + [event for event in happened if event.day not in kept]
        notable = sorted(
            (e for e in happened if isinstance(e, _TURNING_POINTS)), key=lambda e: e.day
        )
        items = [f"- Day {e.day}: {plain(sentence(view, e))}" for e in notable[-_MOST_EVENTS:]]
        if len(notable) > _MOST_EVENTS:
            items.insert(0, f"The last {_MOST_EVENTS} of {len(notable)} events.\n")
        return "\n".join(items) or "Nothing decisive."


def _alone(battle: ev.Fought, happened: list[ev.AnyEvent]) -> bool:
    battles = (each for each in happened if isinstance(each, ev.Fought) and each.attacked)
    return all((each.day, each.at) != (battle.day, battle.at) for each in battles)


def war_minutes(record: CampaignRecord) -> str:
    """While the campaign is still being played they show only what the player knows."""
    common = _CampaignMinutes(record)
    head, view = common.head, record.look(common.head, common.eyes)
    names = ", ".join(
        f"{plain(name)} ({side}, `{war_map.livery(view, side)[1]}`)"
        for side, name in view.briefing.names.items()
    )
    seen = "the truth" if head.over else f"what {record.side}'s lord knew"
    result = fenced(flat(war_primer.result_lines(view))) if view.outcome else ""
    chronicle = chronicle_markdown(view.rules, view.staff.chronicle).strip()
    parts = [
        f"# Minutes: {plain(view.briefing.title)}",
        f"The sides are {names}. The maps show {seen}, with a side's letter on its armies and, "
        "in small, on its towns.",
        _key(view),
        "## Result",
        result or f"Not over: day {head.turn}.",
        *common.of_the_meeting(),
        "## What happened",
        common.story(view),
        "## The map at the end",
        common.picture(head),
        *(["## Luck", fenced(flat(luck_lines(view, record.luck(head))))] if head.over else []),
        re.sub("(?m)^#", "##", chronicle),
        *common.to_reproduce(),
    ]
    return "\n\n".join(parts) + "\n"
