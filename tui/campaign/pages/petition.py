"""A matter that waits for the lord's answer."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.campaign.mind.standings import towns_held
from tigertally.core.campaign.protocol.decrees import Answer
from tigertally.core.campaign.protocol.petitions import BY_ENVOY, Petition

from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.text import tr, tr_data, trn
from ...toolkit.words import upper
from ..render import affairs
from ..render.words import side_name
from .decree_forms import DecreeSink
from .order_forms import ActionList, entry


class HeadedList(ActionList):
    """With some lines above its rows."""

    heading: Sequence[Line] = ()

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        width = self.inner_width(sheet)
        top = [part for line in self.heading for part in wrap(line, width)]
        top = [*top[: max(2, sheet.height - 5 - rows)], []]
        box = super().open_box(sheet, rows + len(top))
        sheet.lines(box._replace(height=len(top)), top)
        return box._replace(y=box.y + len(top), height=box.height - len(top))


class PetitionPage(HeadedList):
    detail_rows = 2
    footer = "petition"

    def __init__(self, sink: DecreeSink, petition: Petition) -> None:
        view = sink.view
        rule = view.rules.statecraft.petition(petition.kind)
        wait = tr(
            "It can wait until day {day}, in your court ({key[war_orders.court]}).",
            day=petition.until,
        )
        # This comes first, so that a key meant for the map decides nothing.
        rows = [entry("", tr("Later"), [[(wait, "")]], lambda: None, "faint")]
        for number, (name, choice) in enumerate(rule.choices.items(), 1):
            answer = Answer(petition.id, name)
            why = sink.drafts.decree_refusal(answer)
            effects = affairs.choice_effects(view, petition, choice)
            told: list[Line] = [[(why, "bad") if why else (effects and f"{upper(effects)}.", "")]]
            title = affairs.filled(view, choice.title, petition)
            if price := petition.price * choice.cost // 100:
                title = tr("{order}, for {coin:,} coin", order=title, coin=price)
            rows.append(
                entry(str(number), title, told, partial(sink.decree, answer), "faint" * bool(why))
            )
        super().__init__(tr_data(rule.title), rows)
        heading: list[Line] = [[(affairs.petition_text(view, petition), "scene")]]
        heading += [
            affairs.portrait_line(view, him) for him in (petition.subject, petition.rival) if him
        ]
        if petition.kind in BY_ENVOY:
            towns = towns_held(view.staff)
            facts = trn(
                "{side} has {n} town to your {ours}, and is {name}.",
                "{side} has {n} towns to your {ours}, and is {name}.",
                towns[petition.side], side=side_name(view, petition.side), ours=towns[view.side],
                name=affairs.repute_span(view, petition.side)[0],
            )  # fmt: skip
            heading.append([(facts, "")])
        self.heading = heading
