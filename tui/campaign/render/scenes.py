"""A war's turning points, told as scenes. Each says only what its event does."""

from collections.abc import Sequence
from typing import NamedTuple

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.text import Phrase, tr, trn
from .words import at, days, men, short, side_name


class Scene(NamedTuple):
    title: str
    text: str
    cell: Cell | None  # for the map to show
    weight: int


def _defector(view: CampaignView, event: ev.Informed, heard: Sequence[ev.AnyEvent]) -> Scene:
    told, fields = event.inside, {"man": event.informer, "foe": event.army.name}
    parts = [
        tr(
            "A horseman comes to {host}'s lines alone, with empty hands. It is {man}, who until "
            "today sat in {foe}'s council.",
            host=short(event.who.name),
            **fields,
        )
    ]
    if told.hunger:
        said = Phrase('"He has {men}," he says, "and they have not eaten for {days}."')
    else:
        said = Phrase('"He has {men}," he says, "and grain in camp for {days}."')
    parts.append(said(men=men(told.men), days=days(told.hunger or told.food)))
    depot = next((each for each in heard if isinstance(each, ev.DepotFound)), None)
    if depot:
        said = Phrase('He puts a finger on the map. "The rest lies at {place}."')
        parts.append(said(place=short(depot.name)))
    title = tr("{man} comes over", **fields)
    return Scene(title, " ".join(parts), depot.at if depot else event.army.cell, 8)


def _near_victory(view: CampaignView, event: ev.NearsVictory) -> Scene:
    side, left = side_name(view, event.who.side), max(1, event.needed - event.towns)
    if event.who.side == view.side:
        title = tr("The land is within your reach")
        text = trn(
            "Your clerks count {towns} towns that pay you tax. {n} more, and nobody can deny you.",
            "Your clerks count {towns} towns that pay you tax. {n} more, and nobody can deny you.",
            left,
            towns=event.towns,
        )
    else:
        title = tr("{side} nears victory", side=side)
        text = trn(
            "Every traveller tells of the banners of {side}, now over {towns} towns. With {n} more "
            "the war is theirs, and this news is already old.",
            "Every traveller tells of the banners of {side}, now over {towns} towns. With {n} more "
            "the war is theirs, and this news is already old.",
            left,
            side=side,
            towns=event.towns,
        )
    return Scene(title, text, None, 9)


def _scene(view: CampaignView, event: ev.AnyEvent, heard: Sequence[ev.AnyEvent]) -> Scene | None:
    name, cell = short(event.who.name), event.who.cell
    match event:
        case ev.Informed(source="defector") if event.informer:
            return _defector(view, event, heard)
        case ev.NearsVictory():
            return _near_victory(view, event)
        case ev.Burned() if event.grain:
            place = short(event.name)
            said = Phrase(
                "{name}'s men run from stack to stack with torches, and by dawn the smoke of "
                "{place} is seen for a day's march. {grain:,} sheng of grain will feed nobody."
            )
            text = said(name=name, place=place, grain=event.grain)
            return Scene(tr("{place} burns", place=place), text, cell, 7)
        case ev.StoreLost():
            place = short(event.name)
            said = Phrase(
                "The carts that left {name}'s camp for {place} come back empty, at a run. Before "
                "the officers can forbid it, every man knows that no more grain will come."
            )
            return Scene(tr("{place} is lost", place=place), said(name=name, place=place), cell, 6)
        case ev.Yielded():
            said = Phrase(
                "{enemy} walks out to {name} {where}, with his seal on a cord round his neck. "
                "Behind him {men} lay their arms in heaps."
            )
            text = said(enemy=event.enemy, name=name, where=at(view, cell), men=men(event.men))
            return Scene(tr("{enemy} yields", enemy=event.enemy), text, cell, 5)
        case ev.OfficerLost(fate="defected"):
            said = Phrase(
                "In the morning {man}'s tent stands empty, and the sentries will not meet your "
                "eye. All that he knew of your armies and your stores, the enemy knows."
            )
            return Scene(tr("{man} is gone", man=event.name), said(man=event.name), cell, 5)
        case ev.Submission():
            side, to = side_name(view, event.who.side), side_name(view, event.to)
            said = Phrase(
                "The lord of {side} comes out on foot, in white, with the registers of his towns "
                "in a cart behind him. From today his men march under the banners of {to}."
            )
            return Scene(tr("{side} submits", side=side), said(side=side, to=to), None, 7)
        case ev.WordBroken() if event.victim == view.side:
            side = side_name(view, event.who.side)
            said = Phrase(
                "A rider throws down the half of the tally that {side} swore on. It has been "
                "snapped in two. His armies may be on the road already."
            )
            return Scene(tr("{side} breaks the truce", side=side), said(side=side), None, 7)
        case ev.SideFell() if event.who.side != view.side:
            side = side_name(view, event.who.side)
            said = Phrase(
                "The last banners of {side} are furled, and its soldiers go home by night. Any "
                "town that it still had now obeys nobody."
            )
            return Scene(tr("The end of {side}", side=side), said(side=side), None, 4)
        case _:
            return None


def scene_among(view: CampaignView, notes: Sequence[DayLogEntry]) -> Scene | None:
    """The weightiest, if there is any."""
    heard = [note.event for note in notes]
    scenes = [scene for event in heard if (scene := _scene(view, event, heard))]
    return max(scenes, key=lambda each: each.weight, default=None)
