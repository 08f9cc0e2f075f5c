"""One batch's summary, as a report."""

from collections.abc import Iterable

from rich.text import Text

from tigertally.core.base.messages import message
from tigertally.core.playtest.results import Outlier, Share, Summary, ending_name

from ..toolkit.sheet import width_of
from ..toolkit.text import Phrase, join_list, tr, tr_data, trn
from .charts import histogram
from .heat_map import heat_map
from .report import GAP, SIDE_STYLES, TextReport, number, percent

_SHORTEST_BAR, _LONGEST_BAR = 8, 24  # for all of the games


def summary_text(summary: Summary, report: TextReport) -> Text:
    add_title(report, summary, trn("{n:,} game", "{n:,} games", summary.games))
    report.say(summary.label, indent=0)
    if summary.games:
        _lives(report, summary)
        _wins(report, summary)
        _length(report, summary)
        _drama(report, summary)
        _losses(report, summary)
        _orders(report, summary)
        _cards(report, summary)
        _census(report, summary)
        heat_map(report, summary.fallen, summary.games)
    if summary.outliers:
        report.heading(tr("Games worth watching"))
    for each in summary.outliers:
        add_outlier(report, tr("Seed {seed}, {why}", seed=each.seed, why=each.why), each)
    add_partial_notice(report, summary)
    return report.text()


def add_title(report: TextReport, summary: Summary, games: str) -> None:
    first, last = summary.first_seed, summary.first_seed + summary.games - 1
    facts = [games]
    if last > first:
        facts.append(tr("seeds {first} to {last}", first=first, last=last))
    elif summary.games:
        facts.append(tr("seed {seed}", seed=first))
    title, listed = tr_data(summary.title), join_list(facts)
    report.heading(
        tr("{title}: {facts} (partial)", title=title, facts=listed)
        if summary.partial
        else tr("{title}: {facts}", title=title, facts=listed)
    )


def add_partial_notice(report: TextReport, summary: Summary) -> None:
    if summary.partial:
        report.heading(
            trn(
                "Partial results: stopped after {done} of {n} seed.",
                "Partial results: stopped after {done} of {n} seeds.",
                summary.asked,
                done=summary.games,
            )
        )


def add_outlier(report: TextReport, description: str, outlier: Outlier) -> None:
    report.say(description)
    for command in (outlier.save, outlier.replay):
        if command:
            report.line(f"    {command}", "cyan")


def interval(share: Share) -> str:
    return tr("{low} to {high}", low=percent(share.low), high=percent(share.high))


def winner_label(summary: Summary, winner: str) -> str:
    """A side goes by its key in the scenario's file, as it does in --bot."""
    return winner if winner in summary.sides else tr("draw")


def _shares(counts: Iterable[tuple[object, int]]) -> str:
    ranked = sorted(counts, key=lambda each: -each[1])
    total = sum(count for _, count in ranked)
    return join_list(f"{name} {percent(count / total)}" for name, count in ranked if count)


def _lives(report: TextReport, summary: Summary) -> None:
    if (lives := summary.lives) is None:
        return
    report.heading(tr("Lives"), tr("how many came at least so far"))
    rows = [
        [tr_data(title), str(share.count), percent(share.share), interval(share)]
        for title, share in zip(lives.titles, lives.reached, strict=True)
    ]
    report.table([["", tr("lives"), tr("share"), tr("95% interval")], *rows[1:]], "<>>>")
    fates = _shares((message(f"careers.fate_{fate}"), n) for fate, n in lives.fates.items())
    report.say(tr("Fates: {fates}.", fates=fates))
    report.say(
        tr(
            "At the median: {days:g} days, {battles:g} battles and {choices:g} choices.",
            days=lives.days, battles=lives.battles, choices=lives.choices,
        )
    )  # fmt: skip


def _wins(report: TextReport, summary: Summary) -> None:
    report.heading(tr("Wins"))
    names = {side: f"{side} ({tr_data(each.name)})" for side, each in summary.sides.items()}
    rows = [["", tr("games"), tr("share"), tr("95% interval")]]
    for winner, share in summary.wins.items():
        name = names.get(winner) or winner_label(summary, winner)
        rows.append([name, str(share.count), percent(share.share), interval(share)])
    used = sum(GAP + max(map(width_of, column)) for column in zip(*rows, strict=True))
    length = max(_SHORTEST_BAR, min(_LONGEST_BAR, report.width - used - GAP))
    block = "#" if report.ascii else "█"
    bars = [Text()] + [
        Text(block * round(length * (share.share or 0)), SIDE_STYLES.get(winner, ""))
        for winner, share in summary.wins.items()
    ]
    report.table([[*row, bar] for row, bar in zip(rows, bars, strict=True)], "<>>><")
    endings = _shares((ending_name(ending), n) for ending, n in summary.endings.items())
    report.say(tr("Endings: {endings}.", endings=endings))


def _length(report: TextReport, summary: Summary) -> None:
    turns, days = summary.turns, summary.kind == "campaign"
    if turns.least == turns.most:
        n = turns.least or 0
        length = trn("{n:,} day", "{n:,} days", n) if days else trn("{n:,} turn", "{n:,} turns", n)
        report.heading(tr("Length"), length)
        return
    report.heading(
        tr("Length"),
        tr("games by their number of days") if days else tr("games by their number of turns"),
    )
    report.say(
        tr(
            "Mean {mean} (95%: {low} to {high}), median {median:g}, shortest {least}, "
            "longest {most}.",
            mean=number(turns.mean), low=number(turns.low), high=number(turns.high),
            median=turns.median, least=turns.least, most=turns.most,
        )
    )  # fmt: skip
    histogram(report, turns.games)


def _drama(report: TextReport, summary: Summary) -> None:
    if (drama := summary.drama) is None:
        return
    days = summary.kind == "campaign"
    report.heading(tr("Is it a good game?"))
    report.say(tr("Changes of lead: {mean} a game.", mean=number(drama.lead_changes.mean)))
    if drama.settled.mean is not None:
        report.say(
            tr(
                "Comebacks: {share} of the winners had been far behind ({interval}).",
                share=percent(drama.comebacks.share), interval=interval(drama.comebacks),
            )
        )  # fmt: skip
        settled = (
            Phrase("Settled: by day {turn} on average, {share} of the way through.")
            if days
            else Phrase("Settled: by turn {turn} on average, {share} of the way through.")
        )
        report.say(settled(turn=number(drama.settled.mean), share=percent(drama.settled_share)))
    each = join_list(f"{side} {number(mean.mean)}" for side, mean in drama.decisions.items())
    said = Phrase("Orders a day: {list}.") if days else Phrase("Decisions a turn: {list}.")
    report.say(said(list=each))


def _losses(report: TextReport, summary: Summary) -> None:
    report.heading(tr("Losses"), tr("men a game, and shares of the army"))
    dead = [tr("dead before the break"), tr("dead after it")]
    if summary.kind == "campaign":
        dead = [tr("dead of battle or want"), tr("killed in flight")]
    rows = [["", tr("men"), *dead, tr("captured")]]
    for side, each in summary.sides.items():
        means = each.dead_before_break, each.dead_after_break, each.captured
        rows.append([side, str(each.men), *(number(mean.mean) for mean in means)])
    for role, lost in summary.losses.items():
        parts = lost.dead_before_break, lost.dead_after_break, lost.captured
        name = tr("winner") if role == "winner" else tr("loser")
        rows.append([name, "", *(percent(part, 1) for part in parts)])
    report.table(rows, "<>>>>")


def _orders(report: TextReport, summary: Summary) -> None:
    report.heading(tr("Orders"))
    delay = tr("delay in days") if summary.kind == "campaign" else tr("delay in rounds")
    rows = [["", tr("a game"), delay, tr("obsolete on arrival")]]
    for side, each in summary.sides.items():
        delay, obsolete = number(each.mean_order_delay), percent(each.obsolete_share, 1)
        rows.append([side, number(each.orders.mean), delay, obsolete])
    report.table(rows, "<>>>")
    if reasons := summary.obsolete_orders:
        report.say(tr("Obsolete because: {reasons}.", reasons=_shares(reasons.items())))


def _cards(report: TextReport, summary: Summary) -> None:
    report.heading(tr("Cards"))
    rows = [["", tr("played"), tr("a game"), tr("succeeded"), tr("failed"), tr("wasted")]]
    for name, use in sorted(summary.cards.items(), key=lambda each: -each[1].played):
        if use.played:
            fates = (percent(n / use.played) for n in (use.succeeded, use.failed, use.wasted))
            rows.append([name, f"{use.played:,}", number(use.played / summary.games), *fates])
    report.table(rows, "<>>>>>")


def _census(report: TextReport, summary: Summary) -> None:
    """Cards, formations and events go by their keys, as in rule files and JSON."""
    report.heading(tr("Census"))
    cards, formations, events = (summary.census[kind] for kind in ("cards", "formations", "events"))
    if any(formations.values()):
        shares = _shares(formations.items())
        report.say(tr("Squads' turns in each formation: {shares}.", shares=shares))
    ranked = sorted(events.items(), key=lambda each: -each[1])
    counts = join_list(f"{name}={count}" for name, count in ranked if count)
    report.say(tr("Events: {counts}.", counts=counts))
    for counted, never_seen in (
        (cards, Phrase("Cards never seen: {names}.")),
        (formations, Phrase("Formations never seen: {names}.")),
        (events, Phrase("Events never seen: {names}.")),
    ):
        if unseen := [name for name, count in counted.items() if not count]:
            report.say(never_seen(names=join_list(unseen)), "dim")
