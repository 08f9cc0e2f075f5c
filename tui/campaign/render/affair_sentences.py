"""The events of a standoff and of a lord's affairs, each in a sentence or two."""

from typing import assert_never

from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol.orders import PloyKind
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.text import Phrase, tr, tr_data
from . import affairs
from .words import army_name, at, men, short, side_name, task_words, where

# When it worked, and when it did not.
_PLOYS: dict[PloyKind, tuple[Phrase, Phrase]] = {
    "sortie": (
        Phrase("{name} raided {enemy}'s camp by night, and burned {amount:,} sheng and his works."),
        Phrase("{name}'s raid on {enemy} was expected, and cost {men}."),
    ),
    "provoke": (
        Phrase("{name}'s insults have stung {enemy}."),
        Phrase("{enemy} only laughed at {name}'s insults."),
    ),
    "challenge": (
        Phrase("{name} stands in the open, and {enemy}'s men are ashamed to sit still."),
        Phrase("{name} stands in the open, but {enemy} pays him no heed."),
    ),
    "towers": (
        Phrase("{name}'s towers and ramps are {amount}% built."),
        Phrase("{name}'s towers and ramps go slowly, and are {amount}% built."),
    ),
    "feint": (
        Phrase("{name} has let his fires go out, and {enemy} seems to believe it."),
        Phrase("{enemy} was not deceived by {name}'s empty ramparts."),
    ),
    "tempt": (
        Phrase("{name}'s gold has found a taker in {enemy}'s camp."),
        Phrase("{name}'s gold went into {enemy}'s camp, and nothing came of it."),
    ),
}
_HARRIED: dict[PloyKind, tuple[Phrase, Phrase]] = {
    "sortie": (
        Phrase("{enemy} raided {name}'s camp by night, and burned {amount:,} sheng and his works."),
        Phrase("{name} beat off a night raid by {enemy}."),
    ),
    "provoke": (
        Phrase("{enemy} jeers at {name}, whose men lose heart each day that he sits still."),
        Phrase("{enemy} jeers at {name}, to no purpose."),
    ),
    "challenge": (
        Phrase("{enemy} has drawn up in the open. {name}'s men lose heart until he attacks."),
        Phrase("{enemy} has drawn up in the open, and dares {name} to attack."),
    ),
}


def of_a_front(view: CampaignView, event: ev.FrontEvent) -> str:
    name = short(event.who.name)
    match event:
        case ev.Ployed() | ev.Harried():
            said = (_PLOYS if isinstance(event, ev.Ployed) else _HARRIED)[event.ploy]
            fields = {"enemy": event.enemy, "amount": event.amount, "men": men(event.amount)}
            return said[not event.worked](name=name, **fields)
        case ev.Intends(takes=True):
            return tr("{name} means to take {place}.", name=name, place=where(view, event.at))
        case ev.Intends():
            return tr("{name} means to stand {where}.", name=name, where=at(view, event.at))
        case ev.Raised(men=0):
            there = at(view, event.who.cell)
            return tr("{name} has raised your banner again, {where}.", name=name, where=there)
        case ev.Raised():
            return tr(
                "{name} has {men} {where}, with this order: {order}.", name=name,
                men=men(event.men), where=at(view, event.who.cell),
                order=task_words(view, event.task),
            )  # fmt: skip
        case ev.SeasonBegan():
            season = view.rules.statecraft.seasons.get(event.season)
            title = tr_data(season.title) if season else event.season
            return tr("It is {season}.", season=title) + (
                f" {tr_data(season.text)}" if season else ""
            )
        case _:
            assert_never(event)


def of_the_state(view: CampaignView, event: ev.StateEvent) -> str:
    if isinstance(event, ev.CourtEvent):
        return _of_the_court(view, event)
    if isinstance(event, ev.TreatyEvent):
        reason = affairs.REASONS.get(getattr(event, "reason", ""))
        asked = not isinstance(event, ev.Truce | ev.Alliance | ev.Tribute) or (
            event.treaty.sides[0] == view.side
        )
        asked = asked and not (isinstance(event, ev.Submission) and event.to != view.side)
        return _of_a_treaty(view, event) + (f" {reason()}" if reason and asked else "")
    return _of_a_captive(view, event)


def _settled(view: CampaignView, event: ev.Settled) -> str:
    petition, rule = event.petition, view.rules.statecraft.petition(event.petition.kind)
    choice = rule.choices.get(event.choice)
    text = choice and (choice.result if event.worked else choice.failure)
    title = affairs.filled(view, choice.title, petition) if choice else event.choice
    said = affairs.filled(view, text, petition) if text else ""
    if event.lapsed:
        late = tr("{matter}: no answer came in time.", matter=tr_data(rule.title))
        return f"{late} {said}".rstrip()
    return said or tr("{matter}: {choice}.", matter=tr_data(rule.title), choice=title)


def _decreed(view: CampaignView, event: ev.Decreed) -> str:
    decree = event.decree
    if isinstance(decree, d.SendOfficer):
        if event.who.name:
            return tr("{name} now governs {place}.", name=event.name, place=short(event.who.name))
        army = army_name(view, decree.to or view.staff.me)
        return tr("{name} has joined {army}.", name=event.name, army=army)
    order = affairs.decree_words(view, decree, event.name)
    if isinstance(decree, d.Build):
        return tr("Work has begun: {order}.", order=order)
    return tr("Done as you ordered: {order}.", order=order)


def _of_the_court(view: CampaignView, event: ev.CourtEvent) -> str:
    name = short(event.who.name)
    match event:
        case ev.Petitioned():
            return affairs.petition_text(view, event.petition)
        case ev.Settled():
            return _settled(view, event)
        case ev.Thwarted():
            order = affairs.decree_words(view, event.decree)
            return tr("Nothing came of an order ({order}): {why}.", order=order, why=event.why)
        case ev.Decreed():
            return _decreed(view, event)
        case ev.Built():
            title = affairs.building_title(view, event.building)
            return tr("{place} has its {building}.", place=name, building=title)
        case ev.Summoned() if event.roll.success:
            return tr("{place} has refused your summons.", place=name)
        case ev.Summoned():
            return tr("{place} has opened its gates at your summons.", place=name)
        case ev.Reputed():
            own = event.who.side == view.side and not view.all_seeing
            said = (
                Phrase("Your name now stands at {n:+}.")
                if own
                else Phrase("The name of {side} now stands at {n:+}.")
            )
            return said(side=side_name(view, event.who.side), n=event.repute)
        case _:
            assert_never(event)


def _of_a_treaty(view: CampaignView, event: ev.TreatyEvent) -> str:
    side = side_name(view, event.who.side)
    match event:
        case ev.Truce() | ev.Alliance() | ev.Tribute() | ev.TruceEnded():
            treaty = event.treaty
            one, other = (side_name(view, each) for each in treaty.sides)
            said = {
                ev.Truce: Phrase("{one} and {other} have sworn a truce, until day {day}."),
                ev.Alliance: Phrase("{one} and {other} have sworn a joint war on {against}."),
                ev.Tribute: Phrase(
                    "{other} will pay {one} {coin:,} coin a month, until day {day}."
                ),
                ev.TruceEnded: Phrase("The truce between {one} and {other} has run out."),
            }[type(event)]
            against = side_name(view, treaty.against)
            return said(
                one=one, other=other, day=treaty.until, against=against, coin=treaty.tribute
            )
        case ev.Submission():
            return tr(
                "{side} has submitted to {other}.", side=side, other=side_name(view, event.to)
            )
        case ev.Rebuffed():
            terms = affairs.TERMS[event.terms]()
            return tr("{side} refuses {terms}.", side=side_name(view, event.by), terms=terms)
        case ev.WordBroken():
            victim = side_name(view, event.victim)
            return tr("{side} has broken his word to {other}.", side=side, other=victim)
        case ev.Plot():
            return tr(
                "A letter has fallen into your hands: {plotter} asks {other} to make war on you.",
                plotter=side_name(view, event.plotter), other=side_name(view, event.other),
            )  # fmt: skip
        case ev.Forgery():
            said = Phrase("{reader} has seen through a letter that {forger} forged.")
            if event.believed:
                said = Phrase("{reader} has read the letter that {forger} forged, and believes it.")
            return said(reader=side_name(view, event.reader), forger=side_name(view, event.forger))
        case _:
            assert_never(event)


def _of_a_captive(view: CampaignView, event: ev.FateEvent) -> str:
    fields = {"captor": side_name(view, event.captor), "home": side_name(view, event.home)}
    match event:
        case ev.WonOver():
            return tr("{name} has left {home}, and serves {captor}.", name=event.name, **fields)
        case ev.Ransom():
            said = Phrase("{home} has paid {captor} {coin:,} coin for {name}.")
            return said(name=event.name, coin=event.coin, **fields)
        case ev.Freed():
            return tr("{captor} has let {name} go.", name=event.name, **fields)
        case ev.Executed():
            return tr("{captor} has put {name} to death.", name=event.name, **fields)
        case _:
            assert_never(event)
