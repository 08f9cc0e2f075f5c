"""A comparison of two batches, or a sweep over several, as a report."""

from typing import assert_never

from rich.text import Text

from tigertally.core.playtest.results import (
    ChangeVerdict,
    Comparison,
    Difference,
    Summary,
    Sweep,
    ending_name,
    signed,
)
from tigertally.core.playtest.verdicts import FEWEST_PAIRS

from ..toolkit.text import Phrase, tr, trc, trn
from .charts import SHARES, intervals
from .report import NOTHING, TextReport, number, percent
from .summary import add_outlier, add_partial_notice, add_title, interval, winner_label

_MOST_CARDS = 6
_NOTABLE = 0.1  # a card's use must change by this share to be listed
_LUCK = Phrase("Luck alone marks anything as higher or lower on at most one page in twenty.")


def comparison_text(found: Comparison, report: TextReport) -> Text:
    add_title(report, found.base, trn("{n:,} game each", "{n:,} games each", found.pairs))
    arms = (tr("Base:"), found.base.label), (tr("Changed:"), found.changed.label)
    shipped = tr("the game as shipped")
    report.table([[name, label or shipped] for name, label in arms], "<<", head=False)
    report.heading(str(found.sentence))
    if found.pairs:
        winners = trn(
            "The winner changed on {other} of {n} seed.",
            "The winner changed on {other} of {n} seeds.",
            found.pairs,
            other=found.other_winner,
        )
        alike = trn(
            "{n} played out exactly as before.",
            "{n} played out exactly as before.",
            found.identical,
        )
        report.say(f"{winners} {alike}")
        if found.base.label == found.changed.label:
            report.say(
                tr("Both batches had the same settings. Give a change, such as --set KEY=VALUE.")
            )
        _narrowing(report, found)
        _differences(report, found)
        _endings(report, found)
        _cards(report, found)
    if found.outliers:
        report.heading(tr("Seeds that changed most"))
    for each in found.outliers:
        seed, base, changed = each.seed, each.base, each.changed
        add_outlier(report, tr("Seed {seed}, base, {why}", seed=seed, why=base.why), base)
        add_outlier(report, tr("Seed {seed}, changed, {why}", seed=seed, why=changed.why), changed)
    add_partial_notice(report, found.base)
    return report.text()


def _narrowing(report: TextReport, found: Comparison) -> None:
    if len(found.looks) < 2:
        return
    report.heading(tr("How the interval narrowed"), tr("the change in wins, by pairs of games"))
    reach = 0.5 if max(-found.looks[-1].low, found.looks[-1].high) < 0.4 else 1.0
    ticks = {each: f"{100 * each:+z.0f}" for each in (-reach, 0.0, reach)}
    points = [(e.low, min(max(e.difference, -reach), reach), e.high) for e in found.looks]
    intervals(report, [str(look.pairs) for look in found.looks], points, ticks)


def _verdict(difference: Difference) -> Text:
    match difference.verdict:
        case ChangeVerdict.HIGHER:
            return Text(tr("higher"), "bold")
        case ChangeVerdict.LOWER:
            return Text(tr("lower"), "bold")
        case ChangeVerdict.NO_DIFFERENCE:
            return Text(tr("no difference"))
        case ChangeVerdict.TOO_FEW:
            return Text(tr("too few games"), "dim")
        case _:
            assert_never(difference.verdict)


def _span(difference: Difference) -> str:
    if difference.low is None or difference.high is None or difference.pairs < FEWEST_PAIRS:
        return NOTHING
    scale = 100 if difference.unit == "share" else 1
    low, high = signed(difference.low * scale), signed(difference.high * scale)
    return tr("{low} to {high}", low=low, high=high)


def _differences(report: TextReport, found: Comparison) -> None:
    report.heading(
        tr("Differences a game"),
        tr("wins in percentage points, delay in days")
        if found.base.kind == "campaign"
        else tr("wins in percentage points, delay in rounds"),
    )
    rows: list[list[str | Text]] = [
        [
            "",
            tr("base"),
            tr("changed"),
            trc("size of a change", "by"),
            tr("likely range"),
            tr("verdict"),
        ]
    ]
    # Of many sides, only the first two have their losses and orders listed.
    unlisted = tuple(f"{side}_" for side in list(found.base.sides)[2:])
    for name, each in found.differences.items():
        if name.startswith(unlisted) and each.unit != "share":
            continue
        show, scale = (percent, 100) if each.unit == "share" else (number, 1)
        by = NOTHING if each.difference is None else f"{each.difference * scale:+z.1f}"
        figures = show(each.base), show(each.changed), by, _span(each)
        rows.append([str(each.title), *figures, _verdict(each)])
    report.table(rows, "<>>>><")
    report.say(_LUCK(), "dim")


def _endings(report: TextReport, found: Comparison) -> None:
    report.heading(tr("Endings"))
    rows = [["", tr("base"), tr("changed")]]
    for name in found.base.endings | found.changed.endings:
        counts = found.base.endings.get(name, 0), found.changed.endings.get(name, 0)
        if any(counts):
            rows.append([str(ending_name(name)), *(percent(each / found.pairs) for each in counts)])
    report.table(rows, "<>>")


def _cards(report: TextReport, found: Comparison) -> None:
    base, changed = found.base.census["cards"], found.changed.census["cards"]
    uses = [(name, base.get(name, 0), changed.get(name, 0)) for name in base | changed]
    moved = [(name, old, new) for name, old, new in uses if abs(new - old) > _NOTABLE * old]
    if not moved:
        return
    report.heading(tr("Cards whose use changed most"), tr("plays a game; not tested against luck"))
    rows = [["", tr("base"), tr("changed")]]
    for name, old, new in sorted(moved, key=lambda use: -abs(use[2] - use[1]))[:_MOST_CARDS]:
        rows.append([name, number(old / found.pairs), number(new / found.pairs)])
    report.table(rows, "<>>")


def sweep_text(found: Sweep, report: TextReport) -> Text:
    first = found.steps[0]
    games = trn("{n:,} game a value", "{n:,} games a value", first.summary.games)
    add_title(report, first.summary, games)
    if first.summary.games:
        _wins(report, found)
        _mean_games(report, found)
    add_partial_notice(report, first.summary)
    return report.text()


def _wins(report: TextReport, found: Sweep) -> None:
    first = found.steps[0].summary
    player, *rest = first.wins
    report.heading(
        tr("{side}'s wins by {rule}", side=player.capitalize(), rule=found.key),
        tr("with 95% intervals"),
    )
    wins = [step.summary.wins[player] for step in found.steps]
    points = [(each.low, each.share or 0.0, each.high) for each in wins]
    intervals(report, [step.value for step in found.steps], points, SHARES)
    winners = [winner_label(first, name) for name in rest]
    rows: list[list[str | Text]] = [
        [tr("value"), player, tr("95% interval"), *winners, tr("against the first"), tr("verdict")]
    ]
    for step, ours in zip(found.steps, wins, strict=True):
        others = (percent(step.summary.wins[name].share) for name in rest)
        change = step.against_first.get(f"{player}_wins")
        against: list[str | Text] = [_span(change), _verdict(change)] if change else ["", ""]
        rows.append([step.value, percent(ours.share), interval(ours), *others, *against])
    report.table(rows, ">" * (4 + len(rest)) + "<")
    report.say(
        tr("Against the first: the likely change in {side}'s wins, in points.", side=player), "dim"
    )
    report.say(_LUCK(), "dim")


def _mean_games(report: TextReport, found: Sweep) -> None:
    def cells(summary: Summary) -> list[str]:
        sides = list(summary.sides.values())[:2]
        dead = [(s.dead_before_break.mean or 0) + (s.dead_after_break.mean or 0) for s in sides]
        return [
            number(summary.turns.mean),
            " / ".join(map(number, dead)),
            " / ".join(number(side.captured.mean) for side in sides),
            " / ".join(number(side.mean_order_delay) for side in sides),
            " / ".join(percent(side.obsolete_share) for side in sides),
        ]

    first = found.steps[0].summary
    length = tr("days") if first.kind == "campaign" else tr("turns")
    title = tr("The mean campaign") if first.kind == "campaign" else tr("The mean battle")
    report.heading(title, " / ".join(list(first.sides)[:2]))
    rows = [[step.value, *cells(step.summary)] for step in found.steps]
    head = [
        tr("value"),
        length,
        tr("dead"),
        tr("captured"),
        tr("order delay"),
        tr("obsolete orders"),
    ]
    report.table([head, *rows], ">" * len(head))
