"""Decrees, petitions and treaties in words."""

from string import Template
from typing import assert_never

from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol.petitions import UNKNOWN, Petition, Portrait, Treaty
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.statecraft import Choice

from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trc, trn
from .words import army_name, officer_name, short, side_name, temper_words, troop_title

TERMS: dict[d.Terms, Phrase] = {
    "truce": Phrase("a truce"),
    "alliance": Phrase("a joint war"),
    "tribute": Phrase("tribute"),
    "submission": Phrase("submission"),
    "forgery": Phrase("a forged letter"),
}
REASONS: dict[d.Reason, Phrase] = {
    "silent": Phrase("He kept the envoy waiting, and never answered."),
    "to_the_end": Phrase('"There is room here for only one of us."'),
    "overmighty": Phrase('"You have swallowed too much already. I will not help you to more."'),
    "strong": Phrase('"You are strong, and I am not a fool."'),
    "weak": Phrase('"Why should I treat with one whom I need not fear?"'),
    "busy": Phrase('"I have another enemy at my gates."'),
    "common_foe": Phrase('"There is one whom we both have more cause to fear."'),
    "winning": Phrase('"My army is already on its way to your towns."'),
    "gift": Phrase('"Your gift speaks well for you."'),
    "faithless": Phrase('"All the world knows what your word is worth."'),
    "honest": Phrase('"You have a name for keeping faith."'),
    "grudge": Phrase('"I have not forgotten what you did to me."'),
    "grateful": Phrase('"You were generous to a man of mine."'),
    "proud": Phrase('"I bow to nobody."'),
    "peaceable": Phrase('"I have never wished for war with you."'),
    "heir": Phrase('"My lord is gone, and his people are mine."'),
    "cornered": Phrase('"I have no choice, and you know it."'),
    "no_quarrel": Phrase('"I see nothing in it for me."'),
    "bound": Phrase('"I have sworn a truce with him."'),
}
# The least loyalty above that at which he may go over, for each word.
_LOYALTIES = (
    (50, Phrase("devoted"), "good"),
    (25, Phrase("content"), ""),
    (1, Phrase("restless"), "warn"),
    (-100, Phrase("disloyal"), "bad"),
)
_NAMES = (
    (40, Phrase("revered"), "good"),
    (15, Phrase("well spoken of"), "good"),
    (-14, Phrase("little talked of"), "faint"),
    (-39, Phrase("distrusted"), "warn"),
    (-100, Phrase("hated"), "bad"),
)


def loyalty_span(view: CampaignView, loyalty: int, nature: str) -> tuple[str, str]:
    above = loyalty - view.rules.lives.natures[nature].defects
    _, word, ink = next(each for each in _LOYALTIES if above >= each[0])
    return f"{loyalty} {word()}", ink


def repute_span(view: CampaignView, side: str) -> tuple[str, str]:
    repute = view.staff.repute.get(side, 0)
    _, word, ink = next(each for each in _NAMES if repute >= each[0])
    return f"{word()} ({repute:+})" if repute else word(), ink


def building_title(view: CampaignView, name: str) -> str:
    building = view.rules.statecraft.buildings.get(name)
    return tr_data(building.title) if building else name


def place_name(view: CampaignView, id: int) -> str:
    return short(view.staff.holds[id].name) if id in view.staff.holds else tr("a town")


def filled(view: CampaignView, text: str, petition: Petition) -> str:
    """A text of the rules, with the petition's names in it."""
    return Template(tr_data(text)).safe_substitute(
        subject=tr_name(petition.subject.name) if petition.subject else "",
        rival=tr_name(petition.rival.name) if petition.rival else "",
        side=side_name(view, petition.side),
        against=side_name(view, petition.against),
        place=short(petition.place),
        price=f"{petition.price:,}",
    )


def petition_text(view: CampaignView, petition: Petition) -> str:
    rule = view.rules.statecraft.petition(petition.kind)
    gift = petition.price and petition.kind in ("truce", "alliance")
    more = (
        " " + tr("His envoy brings a gift of {coin:,} coin.", coin=petition.price) if gift else ""
    )
    return filled(view, rule.text, petition) + more


def portrait_line(view: CampaignView, him: Portrait) -> Line:
    nature = view.rules.lives.natures[him.nature]
    facts = tr(
        "Mental {mental}, level {level}, {temper}, {nature}.",
        mental=him.mental, level=him.level, temper=temper_words(view, him.temper),
        nature=tr_data(nature.title),
    )  # fmt: skip
    line = [
        (f"{tr_name(him.name)}: ", "strong"),
        (f"{facts} ", ""),
        (tr_data(nature.text), "faint"),
    ]
    if him.loyalty != UNKNOWN:
        line.append((" " + tr("Loyalty {n}.", n=him.loyalty), ""))
    return line


def choice_effects(view: CampaignView, petition: Petition, choice: Choice) -> str:
    """Its numbers, and what it sets going."""
    court, parts = view.rules.statecraft.court, list[str]()
    parts += [tr("your name {n:+}", n=choice.repute)] * bool(choice.repute)
    for man, points in ((petition.subject, choice.loyalty), (petition.rival, choice.rival)):
        if man and points:
            parts.append(tr("{name}'s loyalty {n:+}", name=man.name, n=points))
    parts += [tr("all your officers' loyalty {n:+}", n=choice.court)] * bool(choice.court)
    parts += [tr("peace {n:+}", n=choice.peace)] * bool(choice.peace)
    outcomes = {
        "win_over": tr("likelier if his loyalty is low, his nature pliant and your name good"),
        "ransom": tr("{coin:,} coin, if his lord will pay", coin=petition.price),
        "free": tr("his lord will remember it"),
        "kill": tr("his lord will not forgive it"),
        "promote": tr(
            "loyalty {n:+}, {pay} coin a month, and others' envy",
            n=court.grade_loyalty, pay=court.grade_pay,
        ),
        "open_gates": tr("the cleverer he is, the likelier he is right"),
        "come_over": tr("a greedy or fickle man is likelier to mean it"),
    }  # fmt: skip
    return join_list([*parts, *filter(None, [outcomes.get(choice.does)])])


def treaty_words(view: CampaignView, treaty: Treaty) -> str:
    """As one of its two sides would call it."""
    if treaty.against:
        foe = side_name(view, treaty.against)
        return tr("joint war on {side}, until day {day}", side=foe, day=treaty.until)
    if not treaty.tribute:
        return tr("truce until day {day}", day=treaty.until)
    if treaty.sides[0] == view.side:
        return tr("pays you {coin:,}, until day {day}", coin=treaty.tribute, day=treaty.until)
    return tr("takes {coin:,} from you, until day {day}", coin=treaty.tribute, day=treaty.until)


def _envoy(view: CampaignView, envoy: d.Envoy) -> str:
    fields = {"side": side_name(view, envoy.to), "against": side_name(view, envoy.against)}
    match envoy.terms:
        case "truce":
            return tr("offer {side} a truce", **fields)
        case "alliance":
            return tr("ask {side} for a joint war on {against}", **fields)
        case "tribute":
            return tr("demand tribute of {side}", **fields)
        case "submission":
            return tr("demand that {side} submit", **fields)
        case "forgery":
            return tr("make {side} think that {against} plots against him", **fields)
        case _:
            assert_never(envoy.terms)


def decree_words(view: CampaignView, decree: d.Decree, officer: str = "") -> str:
    """A label, in lower case. `officer` names one who is no longer in any report."""
    match decree:
        case d.Answer():
            petition = view.staff.petitions.get(decree.petition)
            if petition is None:
                return trc("decree", "your answer")
            choice = view.rules.statecraft.petition(petition.kind).choices[decree.choice]
            return tr('answer "{choice}"', choice=filled(view, choice.title, petition))
        case d.Envoy():
            return _envoy(view, decree)
        case d.Denounce():
            return tr("break your word to {side}", side=side_name(view, decree.side))
        case d.Summon():
            return tr("summon {place}", place=place_name(view, decree.hold))
        case d.Build():
            title, place = building_title(view, decree.building), place_name(view, decree.hold)
            return tr("{building} for {place}", building=title, place=place)
        case d.BuyGrain():
            return tr("buy grain for {place}", place=place_name(view, decree.hold))
        case d.Search():
            return tr("search {place} for an able man", place=place_name(view, decree.hold))
        case d.Reinforce():
            return trn(
                "send {n} squad of {troop} from {place} to {army}",
                "send {n} squads of {troop} from {place} to {army}",
                decree.squads, troop=troop_title(view, decree.troop),
                place=place_name(view, decree.hold), army=army_name(view, decree.army),
            )  # fmt: skip
        case d.Reward():
            return tr("reward {name}", name=officer or officer_name(view, decree.officer))
        case d.Promote():
            return tr("promote {name}", name=officer or officer_name(view, decree.officer))
        case d.SendOfficer():
            name = officer or officer_name(view, decree.officer)
            if decree.to in view.staff.holds:
                return tr(
                    "send {name} to govern {place}", name=name, place=place_name(view, decree.to)
                )
            return tr("send {name} to {army}", name=name, army=army_name(view, decree.to))
        case d.Budget():
            return tr("let commanders spend {n}% of the spare coin", n=decree.percent)
        case _:
            assert_never(decree)
