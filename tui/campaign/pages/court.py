"""A lord's court: the matters that wait for him, his officers, and what they may spend."""

from functools import partial

from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.mind.ai import upkeep
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.petitions import Petition
from tigertally.core.campaign.protocol.sightings import OfficerStatus
from tigertally.core.characters.growth import rank_of

from ...toolkit.dialogues import Row
from ...toolkit.form import FormField, Option
from ...toolkit.page import Page
from ...toolkit.sheet import Line, table
from ...toolkit.text import tr, tr_data, tr_name, trc
from ..render import affairs, words
from .decree_forms import DecreeForm, DecreeSink, decree_entry
from .order_forms import ActionList, entry
from .petition import HeadedList, PetitionPage

_BUDGETS = 0, 25, 50, 70, 100


def court_page(sink: DecreeSink) -> Page:
    view, open = sink.view, sink.stage.open
    rows = [_petition_row(sink, each) for each in sink.drafts.unanswered()]
    budget, ctx = upkeep.budget_of(view.rules, view.staff), view.decision_context()
    means = tr(
        "Each may now spend about {coin:,} a month, on men and arms.", coin=upkeep.allowance(ctx)
    )
    title = tr("Trusted commanders may spend {n}% of the spare coin", n=budget)
    rows.append(entry("$", title, [[(means, "")]], lambda: open(_budget_form(sink))))
    page = HeadedList(tr("Your court"), [*rows, *_officer_rows(sink)])
    page.width, page.detail_rows = 90, 3
    name, ink = affairs.repute_span(view, view.side)
    hint = tr(
        "To find more officers, search a town ({key[war_orders.town]}), or win a captive over."
    )
    page.heading = [[(tr("Your name:") + " ", ""), (name, ink), (f". {hint}", "faint")]]
    return page


def _petition_row(sink: DecreeSink, petition: Petition) -> Row:
    title = tr_data(sink.view.rules.statecraft.petition(petition.kind).title)
    told = [[(affairs.petition_text(sink.view, petition), "")]]
    line = [(trc("agenda", "Decide") + " ", "key"), (title, "warn")]
    return Row(line, (told, lambda: sink.stage.open(PetitionPage(sink, petition))))


def _officer_rows(sink: DecreeSink) -> list[Row]:
    view, lines, values = sink.view, list[Line](), list[tuple[list[Line], object]]()
    lord = view.staff.statuses[view.staff.me].force.commander
    for status in view.armies():
        force = status.force
        for each in status.people:
            if each.id != lord and each.id in (force.commander, *force.officers):
                him, nature = each.character, view.rules.lives.natures[each.character.nature]
                post = (
                    trc("an officer", "commands")
                    if each.id == force.commander
                    else tr("with {name}", name=force.name)
                )
                lines.append([
                    (tr_name(him.name) + " " + "*" * him.grade, "strong"), (post, ""),
                    (tr("Mental {n}", n=him.attributes.mental), ""), (tr_data(nature.title), ""),
                    affairs.loyalty_span(view, him.loyalty, him.nature),
                ])  # fmt: skip
                about = tr(
                    "Level {n}, {temper}.",
                    n=rank_of(view.rules, him),
                    temper=words.temper_words(view, him.temper),
                )
                told: list[Line] = [[(f"{about} {tr_data(nature.text)}", "")]]
                values.append((told, partial(_open_officer, sink, status, each)))
    for hold in view.holds():
        if hold.side == view.side and hold.warden:
            post = tr("governs {place}", place=words.short(hold.name))
            lines.append(
                [
                    (hold.warden, "strong"),
                    (post, ""),
                    (tr("Mental {n}", n=hold.steward), ""),
                    ("", ""),
                ]
            )
            text = tr("To recall him, bring an army to his town, and appoint him in its muster.")
            values.append(([[(text, "faint")]], lambda: None))
    return list(map(Row, table(lines), values))


def _open_officer(sink: DecreeSink, status: ArmyStatus, officer: OfficerStatus) -> None:
    view, court, id = sink.view, sink.view.rules.statecraft.court, officer.id
    reward = tr(
        "About {n:+} loyalty: more with a greedy man, and less with a faithful one.",
        n=court.reward_loyalty,
    )
    promotion = tr(
        "{n:+} loyalty, and a little more on each pay day. It costs {pay} coin a month, and his "
        "equals resent it.", n=court.grade_loyalty, pay=court.grade_pay,
    )  # fmt: skip
    rows = [
        decree_entry(sink, "r", tr("Reward him"), reward, d.Reward(id)),
        decree_entry(sink, "p", tr("Promote him"), promotion, d.Promote(id)),
    ]
    if status.force.id == view.staff.me:
        governs = tr(
            "{n}% more tax there, quicker building, and no revolt.",
            n=court.governor * officer.character.attributes.mental,
        )
        towns = [h for h in view.decision_context().ours if h.district >= 0 and not h.governor]
        for hold in sorted(towns, key=lambda each: -economy.tax(view.rules, view.land, each)):
            title = tr("Send him to govern {place}", place=words.short(hold.name))
            rows.append(decree_entry(sink, "", title, governs, d.SendOfficer(id, hold.id)))
        for other in view.armies()[1:]:
            title = tr("Send him to {army}", army=other.force.name)
            text = tr("He will lead a squad there, and take over if its commander falls.")
            rows.append(decree_entry(sink, "", title, text, d.SendOfficer(id, other.force.id)))
    sink.stage.open(ActionList(tr_name(officer.character.name), rows))


def _budget_form(sink: DecreeSink) -> Page:
    text = tr(
        "The rest is kept for you: for building, gifts and your own army. They hear of it by your "
        "next letter."
    )
    now = upkeep.budget_of(sink.view.rules, sink.view.staff)
    options = [Option(f"{n}%", n, text) for n in sorted({*_BUDGETS, now})]
    fields = [FormField.at("share", tr("Of the spare coin"), options, now)]
    return DecreeForm(sink, tr("Commanders' budget"), fields, lambda got: d.Budget(got["share"]))
