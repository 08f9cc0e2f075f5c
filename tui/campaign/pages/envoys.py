"""The other lords, and the envoys that can be sent to each."""

from functools import partial

from tigertally.core.campaign.mind.standings import towns_held
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.dialogues import Row, confirm
from ...toolkit.form import FormField, Option
from ...toolkit.page import Page
from ...toolkit.sheet import Line, Span, table
from ...toolkit.text import tr, trn
from ...toolkit.words import upper
from ..render import affairs
from ..render.overlay import side_ink
from ..render.words import side_name
from .decree_forms import DecreeForm, DecreeSink, decree_entry
from .order_forms import ActionList, entry

_GIFTS = 0, 200, 500, 1000, 2000, 5000


def _others(view: CampaignView) -> list[str]:
    towns, gone = towns_held(view.staff), (view.side, *view.staff.fallen)
    return sorted((s for s in view.briefing.names if s not in gone), key=lambda s: -towns[s])


def _stance(view: CampaignView, side: str) -> Span:
    if treaty := view.staff.treaties.get(side):
        return affairs.treaty_words(view, treaty), "good"
    return tr("at war"), "warn"


def _about(view: CampaignView, side: str) -> list[Line]:
    name, ink = affairs.repute_span(view, side)
    lines: list[Line] = [[(tr("His name:") + " ", ""), (name, ink)]]
    for league in view.staff.leagues:
        if side in league.sides and league.until >= view.day and league.against:
            other, foe = side_name(view, league.other(side)), side_name(view, league.against)
            said = tr("He is leagued with {other} against {foe}.", other=other, foe=foe)
            lines.append([(said, "bad" if league.against == view.side else "")])
    for each in view.staff.issued[::-1]:
        if isinstance(each.decree, d.Envoy) and each.decree.to == side:
            order = affairs.decree_words(view, each.decree)
            lines.append(
                [
                    (
                        tr(
                            "Your last envoy left on day {day}: {order}.", day=each.day, order=order
                        ),
                        "faint",
                    )
                ]
            )
            break
    return lines


def envoys_page(sink: DecreeSink) -> Page:
    view, towns, others = sink.view, towns_held(sink.view.staff), _others(sink.view)
    lines = table([
        [(side_name(view, side), side_ink(view, side)),
         (trn("{n} town", "{n} towns", towns[side]), ""), _stance(view, side)]
        for side in others
    ])  # fmt: skip
    values = [(_about(view, side), partial(_open_terms, sink, side)) for side in others]
    page = ActionList(tr("Envoys: to whom?"), list(map(Row, lines, values)))
    page.empty = tr("No other lord is left.")
    return page


def _open_terms(sink: DecreeSink, side: str) -> None:
    view, values = sink.view, sink.view.rules.statecraft
    name, open = side_name(view, side), sink.stage.open
    truce = tr(
        "Neither attacks the other for {n} days. He is likelier to agree if you are strong, if he "
        "has another enemy, or for a gift.", n=values.envoys.truce,
    )  # fmt: skip
    alliance = tr(
        "A truce, and you both turn on a third. Lords band together against one who grows too "
        "great."
    )
    tribute = tr("A truce, for {n}% of his taxes. He must fear you.", n=values.envoys.tribute)
    submission = tr(
        "His towns, armies and officers become yours. He must be far weaker, and cornered."
    )
    forgery = tr(
        "A letter that seems to show another lord plotting against him. If he sees through it, "
        "your name suffers."
    )
    rows = [
        entry(
            "t", tr("Offer a truce..."), [[(truce, "")]], lambda: open(_form(sink, side, "truce"))
        )
    ]
    if len(_others(view)) > 1:
        rows += [
            entry(
                "j",
                tr("Propose a joint war..."),
                [[(alliance, "")]],
                lambda: open(_form(sink, side, "alliance")),
            ),
            entry(
                "f",
                tr("Plant a forged letter..."),
                [[(forgery, "")]],
                lambda: open(_form(sink, side, "forgery")),
            ),
        ]
    rows += [
        decree_entry(sink, "p", tr("Demand tribute"), tribute, d.Envoy(side, "tribute")),
        decree_entry(
            sink, "s", tr("Demand his submission"), submission, d.Envoy(side, "submission")
        ),
    ]
    if side in view.staff.treaties:
        price = tr(
            "He will not know at once. Your name {name:+}, and your officers' loyalty {loyalty:+}.",
            name=values.repute.broken_word, loyalty=values.repute.shame,
        )  # fmt: skip

        def break_it() -> None:
            sink.decree(d.Denounce(side))

        ask = confirm(tr("Break your word to {side}?", side=name), tr("Yes, break it"), break_it)
        rows.append(entry("b", tr("Break your word"), [[(price, "warn")]], partial(open, ask)))
    open(ActionList(tr("An envoy to {side}", side=name), rows))


def _form(sink: DecreeSink, side: str, terms: d.Terms) -> Page:
    view, fields = sink.view, []
    if terms != "truce":
        thirds = [Option(side_name(view, s), s) for s in _others(view) if s != side]
        fields.append(
            FormField(
                "against", tr("Against") if terms == "alliance" else tr("In the name of"), thirds
            )
        )
    if terms != "forgery":
        text = tr("It is paid only if he agrees.")
        gifts = [Option(tr("{coin:,} coin", coin=n) if n else tr("none"), n, text) for n in _GIFTS]
        fields.append(FormField("gift", tr("Gift"), gifts))
    title = upper(
        tr("{terms}, to {side}", terms=affairs.TERMS[terms](), side=side_name(view, side))
    )
    return DecreeForm(
        sink,
        title,
        fields,
        lambda got: d.Envoy(side, terms, got.get("gift", 0), got.get("against", "")),
    )
