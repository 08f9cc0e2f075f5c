"""A standoff in words: who faces whom, why nothing moves, and how long that can last."""

from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.view.fronts import Cause, Front
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.sheet import Line, Span
from ...toolkit.text import Phrase, join_list, tr, tr_name
from .words import days, men, short, where

_CAUSES: dict[Cause, Phrase] = {
    "his_walls": Phrase("his walls"),
    "his_camp": Phrase("his camp"),
    "our_walls": Phrase("your walls"),
    "our_camp": Phrase("your camp"),
    "road": Phrase("a road too narrow for all your men"),
    "even": Phrase("even numbers"),
}
_SOON = 10  # days


def _lasts(front: Front) -> Span:
    if front.falls is not None and (front.food is None or front.falls <= front.food):
        return tr("falls in ~{days}", days=days(front.falls)), "good" if front.force else "bad"
    if front.his_food is not None and (front.food is None or front.his_food < front.food):
        return tr("his grain: {days}", days=days(front.his_food)), "good"
    if front.food is not None:
        return tr(
            "your grain: {days}", days=days(front.food)
        ), "bad" if front.food < _SOON else "warn"
    return tr("no end in sight"), "faint"


def front_row(view: CampaignView, front: Front) -> Line:
    ours = f"{tr_name(front.force.name)} {front.force.fit}" if front.force else tr("the militia")
    his = tr("the militia")
    if front.foe:
        his = f"{tr_name(front.foe.name)} ~{front.foe.men}"
    place = short(front.place.name) if front.place else where(view, front.at, brief=True)
    return [(place, "strong"), (ours, ""), (his, "warn"), _lasts(front)]


def front_lines(view: CampaignView, front: Front) -> list[Line]:
    force, foe, label = front.force, front.foe, "faint"
    causes = [_CAUSES[each]() for each in front.causes if each in _CAUSES]
    kept = tr("It has lasted {days}.", days=days(front.days))
    if causes:
        kept += " " + tr("It is kept up by {causes}.", causes=join_list(causes, "and"))
    lines: list[Line] = [[(kept, "")]]
    if "ours_to_break" in front.causes:
        lines.append([(tr("You have the odds to break it now."), "good")])
    if force is None:
        return [*lines, [(tr("No army of yours is there. Send one, or let it go."), "warn")]]
    fed = (
        tr("fed by its carts")
        if front.food is None
        else tr("food for {days}", days=days(front.food))
    )
    ours = [men(force.fit), tr("morale {n}", n=force.morale), fed]
    ours += [tr("towers and engines {n}%", n=n) for n in [logistics.breach(view.rules, force)] if n]
    stung = max(force.goaded, force.shamed) >= view.day
    ours += [tr("losing heart under his insults")] * stung
    lines.append([(f"{tr_name(force.name)}: ", label), (join_list(ours), "bad" if stung else "")])
    if foe:
        his = [tr("about {men}", men=men(foe.men)), *[tr("in a bad way")] * foe.weak]
        his += [tr("drawn up in the open")] * foe.exposed
        his += [tr("towers {n}%", n=foe.towers)] * bool(foe.towers)
        known = front.his_food is not None
        his.append(
            tr("food for {days}", days=days(front.his_food or 0))
            if known
            else tr("his grain unknown")
        )
        lines.append([(f"{tr_name(foe.name)}: ", label), (join_list(his), "")])
    return lines
