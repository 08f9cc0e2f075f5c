"""One batch's summary, as a page."""

from collections.abc import Mapping

from rich.text import Text

from tigertally.core.playtest.results import Outlier, Share, Summary

from .charts import histogram
from .heat_map import heat_map
from .report import SIDE_STYLES, Report, counted, number, percent

_BAR = 24


def summary_text(summary: Summary, page: Report) -> Text:
    opening(page, summary, "")
    page.say(summary.label, indent=0)
    if summary.games:
        _wins(page, summary)
        _length(page, summary)
        _losses(page, summary)
        _orders(page, summary)
        _cards(page, summary)
        _census(page, summary)
        heat_map(page, summary.fallen, summary.games)
    if summary.outliers:
        page.heading("Games worth watching")
    for outlier in summary.outliers:
        offer(page, f"Seed {outlier.seed}", outlier)
    closing(page, summary)
    return page.text()


def opening(page: Report, summary: Summary, each: str) -> None:
    first, last = summary.first_seed, summary.first_seed + summary.games - 1
    seeds = f", seeds {first} to {last}" if last > first else f", seed {first}" * summary.games
    partial = " (partial)" if summary.partial else ""
    page.heading(f"{summary.title}: {counted(summary.games, 'game')}{each}{seeds}{partial}")


def closing(page: Report, summary: Summary) -> None:
    if summary.partial:
        page.heading(f"Partial results: stopped after {summary.games} of {summary.asked} seeds.")


def offer(page: Report, name: str, outlier: Outlier) -> None:
    page.say(f"{name}, {outlier.why}")
    for command in (outlier.save, outlier.replay):
        if command:
            page.line(f"    {command}", "cyan")


def delay_unit(summary: Summary) -> str:
    return "days" if summary.kind == "campaign" else "rounds"


def interval(share: Share) -> str:
    return f"{percent(share.low)} to {percent(share.high)}"


def _tally(counts: Mapping[str, int], of: int) -> str:
    ranked = sorted(counts.items(), key=lambda each: -each[1])
    return ", ".join(f"{name} {percent(count / of)}" for name, count in ranked if count)


def _wins(page: Report, summary: Summary) -> None:
    page.heading("Wins")
    names = {side: f"{side} ({each.name[:20]})" for side, each in summary.sides.items()}
    rows: list[list[str | Text]] = [["", "games", "share", "95% interval", ""]]
    block = "#" if page.ascii else "█"
    for name, share in summary.wins.items():
        bar = Text(block * round(_BAR * (share.share or 0)), SIDE_STYLES.get(name, ""))
        figures = str(share.count), percent(share.share), interval(share)
        rows.append([names.get(name, name), *figures, bar])
    page.table(rows, "<>>><")
    page.say(f"Endings: {_tally(summary.endings, summary.games)}.")


def _length(page: Report, summary: Summary) -> None:
    turns, unit = summary.turns, "day" if summary.kind == "campaign" else "turn"
    if turns.least == turns.most:
        page.heading("Length", counted(turns.least or 0, unit))
        return
    page.heading("Length", f"games by their number of {unit}s")
    page.say(
        f"Mean {number(turns.mean)} (95%: {number(turns.low)} to {number(turns.high)}), "
        f"median {turns.median:g}, shortest {turns.least}, longest {turns.most}."
    )
    histogram(page, turns.games)


def _losses(page: Report, summary: Summary) -> None:
    page.heading("Losses", "men a game, and shares of the army")
    dead = ["dead before the break", "dead after it"]
    if summary.kind == "campaign":
        dead = ["dead of battle or want", "killed in flight"]
    rows = [["", "men", *dead, "captured"]]
    for side, each in summary.sides.items():
        means = each.dead_before_break, each.dead_after_break, each.captured
        rows.append([side, str(each.men), *(number(mean.mean) for mean in means)])
    for name, lost in summary.losses.items():
        parts = lost.dead_before_break, lost.dead_after_break, lost.captured
        rows.append([name, "", *(percent(part, 1) for part in parts)])
    page.table(rows, "<>>>>")


def _orders(page: Report, summary: Summary) -> None:
    page.heading("Orders")
    rows = [["", "a game", f"delay in {delay_unit(summary)}", "obsolete on arrival"]]
    for side, each in summary.sides.items():
        delay, obsolete = number(each.mean_order_delay), percent(each.obsolete_share, 1)
        rows.append([side, number(each.orders.mean), delay, obsolete])
    page.table(rows, "<>>>")
    if reasons := summary.obsolete_orders:
        page.say(f"Obsolete because: {_tally(reasons, sum(reasons.values()))}.")


def _cards(page: Report, summary: Summary) -> None:
    page.heading("Cards")
    rows = [["", "played", "a game", "succeeded", "failed", "wasted"]]
    for name, use in sorted(summary.cards.items(), key=lambda each: -each[1].played):
        if use.played:
            fates = (
                percent(count / use.played) for count in (use.succeeded, use.failed, use.wasted)
            )
            rows.append([name, f"{use.played:,}", number(use.played / summary.games), *fates])
    page.table(rows, "<>>>>>")


def _census(page: Report, summary: Summary) -> None:
    page.heading("Census")
    formations, events = summary.census["formations"], summary.census["events"]
    if turns := sum(formations.values()):
        page.say(f"Squads' turns in each formation: {_tally(formations, turns)}.")
    ranked = sorted(events.items(), key=lambda each: -each[1])
    page.say(f"Events: {', '.join(f'{name}={count}' for name, count in ranked if count)}.")
    for kind, counts in summary.census.items():
        if unseen := [name for name, count in counts.items() if not count]:
            page.say(f"{kind.capitalize()} never seen: {', '.join(unseen)}.", "dim")
