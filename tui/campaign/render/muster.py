"""An army's squads as a table, and the roll of each."""

from collections.abc import Sequence
from typing import get_args

from tigertally.core.battle.formulas.units import level_of
from tigertally.core.campaign.formulas import economy, ranks
from tigertally.core.campaign.formulas.forces import Army, Holding, Squad
from tigertally.core.campaign.formulas.sergeants import sergeant_of
from tigertally.core.campaign.protocol.orders import Slot
from tigertally.core.campaign.view.provisions import food_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.troops import Kit

from ...toolkit.sheet import Line, Span, pad, shortened, table, width_of
from ...toolkit.text import join_list, tr, tr_data, tr_name, trc
from . import words

_LONGEST_NAME, _LONGEST_TITLE = 12, 24  # columns


def kit_words(view: CampaignView, kit: Kit) -> str:
    pieces = [(slot, getattr(kit, slot)) for slot in get_args(Slot)]
    return join_list(
        words.ware_title(view, slot, name) for slot, name in pieces if name not in (None, "none")
    )


def experience_each(squad: Squad) -> int:
    return squad.experience // max(1, squad.men)


def _figures(view: CampaignView, squad: Squad) -> list[Span]:
    rules, due = view.rules, ranks.overdue(view.rules, squad, view.day)
    return [
        (shortened(tr_name(squad.name), _LONGEST_NAME), "strong"),
        (shortened(words.troop_title(view, squad.troop), _LONGEST_TITLE), ""),
        (str(squad.men), "" if squad.men >= rules.stacking.squad else "warn"),
        (str(squad.men - squad.fit or ""), "warn"),
        (str(squad.morale), "" if squad.morale >= rules.morale.steady else "warn"),
        (str(experience_each(squad)), ""),
        (str(due or ""), "warn"),
    ]


def _sergeant(view: CampaignView, squad: Squad) -> str:
    rules, him = view.rules, sergeant_of(view.rules, squad)
    traits = [
        tr_data(rules.tempers[him.temper].title),
        tr("level {n}", n=level_of(rules, him)),
        *(tr_data(rules.skills[name].title) for name in him.skills),
    ]
    return tr("sergeant {name} ({traits})", name=him.name, traits=join_list(traits))


def remarks(view: CampaignView, force: Army, squad: Squad) -> list[Span]:
    """Its officers and its arms, the more important first."""
    notes = []
    if squad.leader:
        notes.append(tr("led by {officer}", officer=words.officer_name(view, squad.leader)))
    if leader := force.squad(squad.follows):
        notes.append(tr("follows {squad}", squad=leader.name))
    notes += [tr("with {officer}", officer=words.officer_name(view, id)) for id in squad.named]
    spans = [(note, "good") for note in notes]
    spans += [(kit_words(view, ranks.usual_kit(squad)), "faint")] if squad.files else []
    spans += [] if squad.leader or squad.follows else [(_sergeant(view, squad), "faint")]
    return [(f"; {text}" if nth else text, ink) for nth, (text, ink) in enumerate(spans)]


def squad_table(view: CampaignView, force: Army) -> list[Line]:
    """The headings, and then a row for each squad, with its `remarks` last."""
    headings = (
        tr("squad"), tr("troop"), trc("column", "men"), tr("unfit"), tr("morale"), tr("exp."),
        trc("column", "due"),
    )  # fmt: skip
    rows = [[(text, "title") for text in headings], *(_figures(view, s) for s in force.squads)]
    widths = [max(width_of(text) for text, _ in column) for column in zip(*rows, strict=True)]

    def aligned(row: Sequence[Span]) -> list[Span]:
        cells = [(text, ink, width) for (text, ink), width in zip(row, widths, strict=True)]
        names = [(pad(text, width + 1), ink) for text, ink, width in cells[:2]]
        numbers = [(" " * (w + 1 - width_of(text)) + text, ink) for text, ink, w in cells[2:]]
        return [*names, *numbers, ("  ", "")]

    ends = [[(tr("arms"), "title")], *(remarks(view, force, squad) for squad in force.squads)]
    return [[*aligned(row), *end] for row, end in zip(rows, ends, strict=True)]


def _town_line(view: CampaignView, force: Army, hold: Holding | None, coin: int) -> Line:
    if hold and hold.side == force.side and hold.district >= 0:
        text = tr(
            "{place} can spare {men}; workshops level {level}.",
            place=words.short(hold.name), men=words.men(hold.levy),
            level=economy.production(view.rules, view.land, hold),
        )  # fmt: skip
        return [(f"{text} ", ""), (tr("{coin:,} coin to spend.", coin=coin), "strong")]
    if any(each.side == force.side and each.district >= 0 for each in view.holds()):
        return [(tr("Men, arms and carriers are to be had only in one of your towns."), "faint")]
    return [(tr("You have no town to levy from. An officer can call for volunteers."), "warn")]


def summary(view: CampaignView, force: Army, hold: Holding | None, coin: int) -> list[Line]:
    train = join_list(
        tr("{number} {carriers}", number=number, carriers=words.carrier_title(view, kind))
        for kind, number in force.baggage.items()
        if number
    )
    upkeep = tr(
        "Baggage: {train}. Food for {days}. Pay {pay:,} a month.",
        train=train or trc("baggage", "none"), days=words.days(food_of(view, force).days),
        pay=force.men * view.rules.campaign.realm.pay,
    )  # fmt: skip
    names = join_list(words.officer_name(view, id) for id in force.officers)
    officers = tr("Officers: {names}.", names=names or tr("none but the commander"))
    return [_town_line(view, force, hold, coin), [(upkeep, "")], [(officers, "")]]


def pool_line(view: CampaignView, squad: Squad) -> Line:
    each = experience_each(squad)
    text = tr(
        "{squad}: experience {pool} / {men} = {each} a man.",
        squad=squad.name, pool=squad.experience, men=words.men(squad.men), each=each,
    )  # fmt: skip
    if step := next((step for step in view.rules.leaders.training if step > each), 0):
        text += " " + tr("It fights better from {experience}.", experience=step)
    return [(text, "faint")]


def roll_lines(view: CampaignView, force: Army, squad: Squad) -> list[Line]:
    headings = "", tr("served"), trc("column", "home"), tr("arms")
    rows: list[Line] = [[(text, "faint") for text in headings]]
    regions = view.land.regions
    for file in squad.files:
        late, kit = ranks.is_overdue(view.rules, file, view.day), kit_words(view, file.kit)
        who = tr("No. {number}", number=file.number) if file.number else words.men(file.men)
        rows.append([
            (who, "strong"),
            (words.days(max(0, view.day - file.enlisted)), "warn" if late else ""),
            (words.short(regions[file.home].name) if 0 <= file.home < len(regions) else "", ""),
            (join_list([kit, tr("wounded")]), "warn") if file.hurt else (kit, "faint"),
        ])  # fmt: skip
    counted = tr("In an officer's care, men are counted and not numbered.")
    return [[(counted, "")], *table(rows)] if force.counted else table(rows)
