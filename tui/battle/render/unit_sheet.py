"""All that is known of one unit: its odds, leader, profile, equipment and roster."""

from tigertally.core.base.messages import message
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.condition import FigureSheet, profile_of
from tigertally.core.battle.protocol.sightings import Sighting, Soldier
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Assemble
from tigertally.core.rules.carrying import weight_of
from tigertally.core.rules.profile import (
    COMPONENTS,
    ENERGIES,
    MEANS,
    Profile,
    classify,
    most_breath,
    most_life,
)
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.throws import value_of
from tigertally.core.rules.troops import Kit, Missile, OfficerRule

from ...common.dice import modifier_spans
from ...toolkit.look import Look
from ...toolkit.sheet import Line, pad, table, width_of
from ...toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trc, trn
from ...toolkit.words import percent
from .inspection import glance, knows_exactly
from .labels import TRAINING, score_name
from .words import age, name_of, rounds

LABELS = 11  # columns, at least
_ICONS = dict(zip((*COMPONENTS, *MEANS, *ENERGIES), "■◆♥♠◉►♦▬✶»◎", strict=True))

_Row = tuple[str, Line]  # a label, and what follows it


def kit_words(rules: Rules, kit: Kit) -> str:
    titles = [rules.weapons[kit.weapon].title]
    titles += [rules.missiles[kit.missile].title] if kit.missile else []
    titles += [rules.tools[kit.tool].title] if kit.tool else []
    return join_list(map(tr_data, [*titles, rules.armour[kit.armour].title]))


def profile_words(rules: Rules, look: Look, profile: Profile) -> str:
    """An icon for each point, barred when it is negative."""
    parts = []
    for name, icon in _ICONS.items():
        if score := profile.score(name):
            icons = "" if look.ascii else ("-" if score < 0 else "") + icon * abs(score) + " "
            parts.append(f"{icons}{score_name(name)} {score:+}")
    for kingdom in dict.fromkeys([profile.kingdom, *profile.kingdoms]):
        parts.append(f"{tr_data(rules.kingdoms[kingdom].title)} {profile.score_in(kingdom)}")
    return join_list(parts)


def _row(label: str, *parts: str) -> _Row:
    return label, [(join_list(parts), "")]


def unit_sheet(view: View, look: Look, unit: Sighting, against: Sighting | None) -> list[Line]:
    rows = [_prop_row(view, unit)] if unit.role == "prop" else _rows(view, look, unit, against)
    width = max(LABELS, *(width_of(label) + 1 for label, _ in rows))
    lines: list[Line] = [[(join_list(glance(view, unit)), "strong")]]
    lines += [[(pad(label, width), "faint"), *rest] for label, rest in rows]
    status = view.staff.statuses.get(unit.id)
    if unit.role == "squad" and status and status.roster:
        title = tr("Roster, front rank first, as reported {age}", age=age(view, status.round))
        roster = table([_soldier(view.rules, man) for man in status.roster])
        lines += [[], [(title, "title")], *roster]
    return lines


def _prop_row(view: View, unit: Sighting) -> _Row:
    prop = view.rules.props[unit.troop]
    said = Phrase("{kingdom}; -{n} on actions against it")
    if prop.failure:
        said = Phrase("{kingdom}; -{n} on actions against it; it hurts those who fail")
    kingdom = tr_data(view.rules.kingdoms[prop.kingdom].title)
    return _row(tr("Passive"), said(kingdom=kingdom, n=prop.penalty))


def _rows(view: View, look: Look, unit: Sighting, against: Sighting | None) -> list[_Row]:
    rules, known, rows = view.rules, knows_exactly(view, unit), []
    if against and (against.role, unit.role) in (("squad", "squad"), ("figure", "figure")):
        rows += _matchup_rows(view, against, unit)
    if unit.leader:
        rows += _officer_rows(rules, unit, unit.leader)
        if unit.role in ("squad", "stragglers") and (own := unit.leader.profile):
            scores = profile_words(rules, look, own)
            rows.append(_row("", tr("his own profile: {scores}", scores=scores)))
    rows.append(_row(tr("Profile"), profile_words(rules, look, profile_of(rules, unit))))
    if unit.kit:
        kit, weight = kit_words(rules, unit.kit), weight_of(rules, unit.kit)
        text = tr(
            "{kit}; {weight} kg, load {n}", kit=kit, weight=weight, n=units.burden(rules, unit)
        )
        rows.append(_row(tr("Equipment"), text))
    if (missile := units.missile_of(rules, unit)) and known:
        rows.append(_row(tr("Missiles"), _missile_words(rules, unit, missile)))
    if unit.sheet:
        rows += _figure_rows(view, unit, unit.sheet)
    elif known and unit.role == "squad":
        rows += _squad_rows(view, unit)
    return rows


def _missile_words(rules: Rules, unit: Sighting, missile: Missile) -> str:
    reach = missile.range + units.perception_reach(rules, unit)
    parts = [trn("{n} shot", "{n} shots", unit.ammunition), tr("range {n}", n=reach)]
    if missile.magazine:
        parts.append(tr("{n} loaded", n=unit.loaded))
    for card in rules.cards_that(unit.role, Assemble)[:1] if unit.assembly else ():
        time = rounds(units.card_rounds(rules, card, unit)[0])
        parts.append(tr("packed ({time} to assemble)", time=time))
    said = Phrase("{state}; {price} coin from a workshop of level {level}")
    return said(state=join_list(parts), price=missile.price, level=missile.production)


def _figure_rows(view: View, unit: Sighting, sheet: FigureSheet) -> list[_Row]:
    rules, limits, profile = view.rules, view.rules.profiles, sheet.profile
    strength, kind, dominant = (
        message(f"file_summary.class_{code}") for code in classify(limits, profile)
    )
    said = Phrase(
        "{strength}, {kind}, dominant: {dominant} (sums up his profile; no effect in play)"
    )
    rows = [
        _row(
            tr("Pools"),
            tr("life {n} of {most}", n=sheet.life, most=most_life(limits, profile)),
            tr("breath {n} of {most}", n=sheet.breath, most=most_breath(limits, profile)),
        ),
        _row(tr("Class"), said(strength=strength, kind=kind, dominant=dominant)),
        _row(tr("Moves"), trn("{n} cell", "{n} cells", units.allowance_of(rules, unit))),
    ]
    for mark in sheet.marks:
        rule, left = rules.cards[mark.card], rounds(mark.until - view.round + 1)
        text = tr("{card}, {time} more.", card=tr_data(rule.title), time=left)
        rows.append(_row(trc("an effect", "Under"), f"{text} {tr_data(rule.text)}"))
    return rows


def _matchup_rows(view: View, mine: Sighting, enemy: Sighting) -> list[_Row]:
    own, theirs, odds = forecast.matchup(view, mine, enemy)
    who, wins, loses = name_of(view, mine), percent(odds.wins), percent(odds.loses)
    text = tr("{who}: wins {wins}, loses {loses}", who=who, wins=wins, loses=loses)
    return [
        _row(tr("Each round"), text),
        (tr("Yours {n:+}", n=value_of(own)), modifier_spans(own)[1:]),
        (tr("Theirs {n:+}", n=value_of(theirs)), modifier_spans(theirs)[1:]),
    ]


def _officer_rows(rules: Rules, unit: Sighting, leader: OfficerRule) -> list[_Row]:
    temper, wait = rules.tempers[leader.temper], rounds(units.personal_wait(rules, leader.agility))
    who = tr(
        "{name}, level {level} ({experience} experience), {temper}.",
        name=leader.name,
        level=units.level_of(rules, leader),
        experience=leader.experience,
        temper=tr_data(temper.title),
    )
    most = trn("{n} waypoint", "{n} waypoints", units.most_waypoints(rules, leader.intelligence))
    rows = [
        _row(tr("Leader"), f"{who} {tr_data(temper.text)}"),
        _row(
            "",
            tr("strength {n}", n=leader.strength),
            tr("agility {n} (waits {time})", n=leader.agility, time=wait),
            tr("intelligence {n} ({waypoints})", n=leader.intelligence, waypoints=most),
        ),
    ]
    for name in leader.skills:
        skill = rules.skills[name]
        title = tr_data(skill.title)
        if men := units.effective_men(rules, unit, name):
            text = trn("{skill}: counts {n} man.", "{skill}: counts {n} men.", men, skill=title)
        else:
            text = trn(
                "{skill}: needs level {level}, {n} man at most.",
                "{skill}: needs level {level}, {n} men at most.",
                skill.most_men, skill=title, level=skill.level,
            )  # fmt: skip
        rows.append(_row(tr("Skill"), f"{text} {tr_data(skill.text)}"))
    return rows


def _squad_rows(view: View, unit: Sighting) -> list[_Row]:
    rules, status = view.rules, view.staff.statuses.get(unit.id)
    pace = units.pace_of(rules, unit) * 60 // (rules.time.round_seconds * rules.movement.straight)
    state = _row(
        tr("State"),
        tr("morale {n}", n=unit.morale),
        tr("breath {n}%", n=unit.breath),
        TRAINING[unit.training](),
        trn("{n} cell a minute", "{n} cells a minute", pace),
        tr("next card in {time}", time=rounds(unit.wait)) if unit.wait else tr("ready for a card"),
    )
    if not (status and status.roster):
        return [state]
    pool, share = status.experience, status.experience // len(status.roster)
    return [state, _row(tr("Experience"), tr("{pool} in the pool, {n} a man", pool=pool, n=share))]


def _soldier(rules: Rules, man: Soldier) -> Line:
    return [
        (f"{man.number:5}", "faint"),
        (tr_name(man.officer.name) if man.officer else "", "strong"),
        (tr("life {n}", n=man.life), ""),
        (tr("breath {n}", n=man.breath), ""),
        (kit_words(rules, man.kit), "faint"),
    ]
