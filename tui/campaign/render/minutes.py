"""The minutes of a campaign, as Markdown."""

import re
from typing import Final

from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.bench import TRUTH, CampaignRecord
from tigertally.core.campaign.view.provisions import food_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.projection import CELL
from tigertally.core.seat.bench import Moment

from ...characters.chronicle_words import chronicle_markdown
from ...common.markdown import fenced, flat, plain
from ...common.minutes import Minutes
from ...common.time_unit import DAYS
from ...maps.drawing import Overlay, draw_land
from ...maps.words import term
from ...toolkit.look import Look
from ...toolkit.sheet import Box, Sheet
from ...toolkit.text import join_list, tr, tr_data, tr_name, trn
from .briefing import result_lines, verdict_words
from .debrief import luck_lines
from .event_sentences import sentence
from .framing import frame_all
from .overlay import side_letter, topmost
from .words import side_name, where

_BOX = Box(0, 0, 96, 30)
_MOST_ARMIES, _MOST_EVENTS = 40, 200
_KEYED_GROUND: Final = "hills", "mountain", "forest", "sea"
_TURNING_POINTS = (
    ev.Fought, ev.Surrendered, ev.Took, ev.Burned, ev.OfficerLost, ev.SideFell, ev.Starving,
    ev.Parched, ev.LineCut, ev.StoreLost, ev.Message,
)  # fmt: skip


def _map(view: CampaignView) -> str:
    look = Look(256, ascii=True)
    sheet, window = Sheet(look, _BOX.width, _BOX.height), frame_all(view, _BOX)
    draw_land(sheet, view.land, window, Overlay(topmost(view, look, 0, window)))
    caption = tr("Day {day}; {km} km a row.", day=view.day, km=window.scale * CELL // 1000)
    return fenced(f"{sheet.text()}\n{caption}")


def _key(view: CampaignView) -> str:
    glyph = Look(256, ascii=True).glyph
    signs = {glyph["war-army"]: tr("an army, with its side's letter")}
    if not view.all_seeing:
        signs = {
            glyph["war-army"] + "1": tr("an army of his own"),
            "!": tr("another army, with its side's letter"),
            "?": tr("where one was seen some days ago"),
        }
    signs |= {
        glyph["war-town"]: tr("a town"),
        glyph["war-pass"]: tr("a pass"),
        glyph["war-depot"]: tr("a depot"),
        **{glyph[f"land-{ground}"]: term(ground) for ground in _KEYED_GROUND},
        glyph["land-water"]: tr("streams and rivers"),
        glyph["land-road"]: tr("roads"),
    }
    return tr(
        "Key: {signs}. A square shows one mark; the table under a map lists the armies.",
        signs="; ".join(f"`{sign}` {meaning}" for sign, meaning in signs.items()),
    )


def _armies(view: CampaignView) -> str:
    headings = (
        tr("Army"), tr("Side"), tr("Where"), tr("Men, with the unfit"), tr("Morale"),
        tr("Days of food"),
    )  # fmt: skip
    rows = [f"| {' | '.join(headings)} |", "|---|---|---|--:|--:|--:|"]
    for force in (status.force for status in view.armies()[:_MOST_ARMIES]):
        words = tr_name(force.name), side_name(view, force.side), where(view, force.cell)
        numbers = force.men, force.morale, food_of(view, force).days
        rows.append(f"| {' | '.join((*map(plain, words), *map(str, numbers)))} |")
    return "\n".join(rows)


class _CampaignMinutes(Minutes):
    unit = DAYS

    def __init__(self, record: CampaignRecord) -> None:
        super().__init__(record)
        self.record, self.eyes = record, TRUTH if self.head.over else record.side

    def map_of(self, moment: Moment) -> str:
        view = self.record.look(moment, self.eyes)
        return f"{_map(view)}\n\n{_armies(view)}"

    def verdict(self, moment: Moment) -> str:
        return verdict_words(self.record.look(moment, self.record.side))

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
        items = [
            "- " + tr("Day {day}: {event}", day=each.day, event=plain(sentence(view, each)))
            for each in notable[-_MOST_EVENTS:]
        ]
        if len(notable) > _MOST_EVENTS:
            only = trn(
                "The last {shown} of {n} event.",
                "The last {shown} of {n} events.",
                len(notable),
                shown=_MOST_EVENTS,
            )
            items.insert(0, f"{only}\n")
        return "\n".join(items) or tr("Nothing decisive.")


def _alone(battle: ev.Fought, happened: list[ev.AnyEvent]) -> bool:
    battles = (each for each in happened if isinstance(each, ev.Fought) and each.attacked)
    return all((each.day, each.at) != (battle.day, battle.at) for each in battles)


def _introduction(view: CampaignView) -> str:
    sides = join_list(
        f"{plain(side_name(view, side))} ({side}, `{side_letter(view, side)}`)"
        for side in view.briefing.names
    )
    seen = tr("The maps show what {side}'s lord knew.", side=view.side)
    return " ".join(
        [
            tr("The sides are {sides}.", sides=sides),
            tr("The maps show the truth.") if view.all_seeing else seen,
            tr("A side's letter is on its armies and, in small, on its towns."),
        ]
    )


def campaign_minutes(record: CampaignRecord) -> str:
    """While the campaign is still being played they show only what the player knows."""
    common = _CampaignMinutes(record)
    head, view = common.head, record.look(common.head, common.eyes)
    result = fenced(flat(result_lines(view, _BOX.width))) if view.outcome else ""
    chronicle = chronicle_markdown(view.rules, view.staff.chronicle).strip()
    luck = (
        [f"## {tr('Luck')}", fenced(flat(luck_lines(view, record.luck(head))))] if head.over else []
    )
    parts = [
        "# " + tr("Minutes: {title}", title=plain(tr_data(view.briefing.title))),
        _introduction(view),
        _key(view),
        f"## {tr('Result')}",
        result or tr("Not over: day {day}.", day=head.turn),
        *common.remarks_and_lines(),
        f"## {tr('What happened')}",
        common.story(view),
        f"## {tr('The map at the end')}",
        common.map_of(head),
        *luck,
        re.sub("(?m)^#", "##", chronicle),
        *common.to_reproduce(),
    ]
    return "\n\n".join(parts) + "\n"
