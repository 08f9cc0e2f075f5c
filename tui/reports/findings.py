"""What `balance`, `exploit` and `matters` found, as reports."""

import shlex
from collections.abc import Sequence

from rich.text import Text

from tigertally.core.playtest.findings import (
    Balance,
    Exploit,
    Exploits,
    Finding,
    KeyEffect,
    Matters,
    MeasureName,
    Worth,
)
from tigertally.core.playtest.results import Mean

from ..toolkit.text import join_list, tr, tr_data, trn
from .charts import SHARES, intervals
from .report import NOTHING, TextReport, number, percent

_MOST_UNUSED = 25
_MOST_KEYS = 12


def _opening(report: TextReport, found: Finding) -> None:
    title, games = tr_data(found.title), trn("{n:,} game", "{n:,} games", found.games)
    report.heading(
        tr("{title}: {facts} (partial)", title=title, facts=games)
        if found.partial
        else tr("{title}: {facts}", title=title, facts=games)
    )
    report.say(found.label, indent=0)
    report.heading(str(found.sentence))


def _shown(value: float | None, measure: MeasureName) -> str:
    return number(value) if measure == "length" else percent(value, int(measure == "losses"))


def _range(mean: Mean, measure: MeasureName) -> str:
    if mean.low is None:
        return NOTHING
    return tr("{low} to {high}", low=_shown(mean.low, measure), high=_shown(mean.high, measure))


def _measure_name(found: Balance | Matters) -> str:
    if found.measure == "length":
        return tr("mean days") if found.kind == "campaign" else tr("mean turns")
    if found.measure == "wins":
        return tr("{side} wins", side=found.side)
    return tr("{side} losses", side=found.side)


def _command(report: TextReport, command: str | None) -> None:
    if command:
        report.line(f"    {command}", "cyan")


def balance_text(found: Balance, report: TextReport) -> Text:
    _opening(report, found)
    measure, name = found.measure, _measure_name(found)
    if found.values:
        was = {key: join_list(map(str, values)) or NOTHING for key, values in found.was.items()}
        report.line()
        report.table(
            [
                ["", tr("before"), tr("after")],
                *([key, was[key], str(value)] for key, value in found.values.items()),
                [name, _shown(found.before.mean, measure), _shown(found.measured.mean, measure)],
                [
                    tr("95% interval"),
                    _range(found.before, measure),
                    _range(found.measured, measure),
                ],
            ],
            "<>>",
        )
    if found.tried:
        target = _shown(found.target, measure)
        report.heading(
            tr("What was tried"),
            tr("{measure}; the target is {target}", measure=name, target=target),
        )
        _attempts(report, found)
    if found.file:
        report.heading(tr("Written"))
        report.say(join_list(filter(None, (found.file, found.rules_file))))
        _command(report, found.command)
    return report.text()


def _attempts(report: TextReport, found: Balance) -> None:
    measure = found.measure
    if len(found.was) > 1:
        report.say(tr("The values are of {keys}.", keys=join_list(found.was, "and")))
        rows = [[tr("values"), tr("games"), _measure_name(found), tr("95% interval")]]
        for each in found.tried:
            values, mean = join_list(map(str, each.values.values())), each.measured
            rows.append(
                [values, str(each.games), _shown(mean.mean, measure), _range(mean, measure)]
            )
        report.table(rows, "<>>>")
        return
    means = [each.measured for each in found.tried]
    points = [(m.low or 0, m.mean or 0, m.high or m.mean or 0) for m in means]
    top = 1.0 if measure == "wins" else max(found.target, *(high for _, _, high in points)) or 1.0
    ticks = {each: _shown(each, measure) for each in (0, found.target, top)}
    names = [str(*each.values.values()) for each in found.tried]
    intervals(report, names, points, SHARES | ticks if measure == "wins" else ticks)


def exploits_text(found: Exploits, report: TextReport) -> Text:
    _opening(report, found)
    for nth, each in enumerate(found.found, 1):
        report.heading(f"{nth}. {each.description}")
        report.say(_rate(each))
        if each.stronger:
            report.say(tr("It is stronger than the computer, on the same seeds."))
        if each.simpler:
            report.say(tr("It takes no thought, and does about as well as the computer or better."))
        _command(report, each.replay and shlex.join(["tigertally", "replay", each.replay]))
        _command(report, each.command)
    for title, others in (
        (tr("Tried on fresh seeds, and no exploit"), found.dismissed),
        (tr("The best so far, which luck may have flattered"), found.unconfirmed),
    ):
        if others:
            report.heading(title)
        for each in others:
            report.say(f"{each.description} {_rate(each)}")
    return report.text()


def _rate(each: Exploit) -> str:
    return trn(
        "It wins {share} of {n} game ({low} to {high}).",
        "It wins {share} of {n} games ({low} to {high}).",
        each.games, share=percent(each.share), low=percent(each.low), high=percent(each.high),
    )  # fmt: skip


def matters_text(found: Matters, report: TextReport) -> Text:
    _opening(report, found)
    if found.keys:
        _ranking(report, found)
    if found.cards:
        report.heading(
            tr("What each card is worth"), tr("points of {side}'s wins", side=found.side)
        )
        _worths(report, found.cards, [tr_data(each.title) for each in found.cards])
    if found.troops:
        report.heading(tr("What each troop is worth"), tr("against another for the same points"))
        names = [
            tr("{troop}, for {other}", troop=tr_data(each.title), other=tr_data(each.instead or ""))
            for each in found.troops
        ]
        _worths(report, found.troops, names)
    if found.keys or found.cards:
        report.say(tr("Luck alone marks anything as clear in at most one table in twenty."), "dim")
    if found.unused:
        report.heading(
            trn(
                "{n} value never came into play",
                "{n} values never came into play",
                len(found.unused),
            ),
            trn("in {n} game", "in {n} games", found.watched),
        )
        report.say(join_list(found.unused_tables[:_MOST_UNUSED]))
        if (more := len(found.unused_tables) - _MOST_UNUSED) > 0:
            report.say(trn("--json lists {n} more.", "--json lists {n} more.", more), "dim")
    return report.text()


def _signed(change: float, measure: MeasureName) -> str:
    places = 0 if measure == "wins" else 1
    return f"{change * (1 if measure == 'length' else 100):+z.{places}f}"


def _figures(size: float, each: KeyEffect | Worth, measure: MeasureName) -> list[str | Text]:
    span = tr("{low} to {high}", low=_signed(each.low, measure), high=_signed(each.high, measure))
    return [_signed(size, measure), span, Text(tr("clear") if each.clear else "", "bold")]


def _ranking(report: TextReport, found: Matters) -> None:
    confirmed, measure = found.keys[0].confirmed, found.measure
    report.heading(
        tr("Rule values") if confirmed else tr("Rule values, which luck may have flattered"),
        tr("the change in {measure}", measure=_measure_name(found))
        if measure == "length"
        else tr("the change in {measure}, in points", measure=_measure_name(found)),
    )
    rows: list[list[str | Text]] = [["", tr("from, to"), tr("effect"), tr("95% interval"), ""]]
    for each in found.keys[:_MOST_KEYS]:
        ends = join_list(str(end).lower() for end in (each.lower, each.higher))
        rows.append([each.key, ends, *_figures(each.effect, each, measure)])
    report.table(rows, "<>>><")
    if (more := len(found.keys) - _MOST_KEYS) > 0:
        report.say(trn("{n} more value showed less.", "{n} more values showed less.", more), "dim")


def _worths(report: TextReport, worths: Sequence[Worth], names: Sequence[str]) -> None:
    rows: list[list[str | Text]] = [["", tr("worth"), tr("95% interval"), ""]]
    for name, each in zip(names, worths, strict=True):
        rows.append([name, *_figures(each.worth, each, "wins")])
    report.table(rows, "<>><")
