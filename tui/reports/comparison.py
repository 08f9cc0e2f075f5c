"""A comparison of two batches, or a sweep over several, as a page."""

from rich.text import Text

from tigertally.core.playtest.results import Comparison, Difference, Summary, Sweep, signed
from tigertally.core.playtest.verdicts import FEWEST_PAIRS

from .charts import shares
from .report import NOTHING, Report, number, percent
from .summary import closing, delay_unit, interval, offer, opening

_STYLES = {"higher": "bold", "lower": "bold", "no difference": "", "too few games to tell": "dim"}
_SHIPPED = "the game as shipped"
_MOST_CARDS = 6
_NOTABLE = 0.1  # a card's use must change by this share to be listed
_LUCK = "Luck alone marks anything as higher or lower on at most one page in twenty."


def comparison_text(found: Comparison, page: Report) -> Text:
    opening(page, found.base, " each")
    page.say(f"Base:    {found.base.label or _SHIPPED}")
    page.say(f"Changed: {found.changed.label or _SHIPPED}")
    page.heading(found.sentence)
    if found.pairs:
        page.say(
            f"The winner changed on {found.other_winner} of {found.pairs} seeds. "
            f"{found.identical} played out exactly as before."
        )
        if found.base.label == found.changed.label:
            page.say("Both batches had the same settings. Give a change, such as --set KEY=VALUE.")
        _differences(page, found)
        _endings(page, found)
        _cards(page, found)
    if found.outliers:
        page.heading("Seeds that changed most")
    for each in found.outliers:
        offer(page, f"Seed {each.seed}, base", each.base)
        offer(page, f"Seed {each.seed}, changed", each.changed)
    closing(page, found.base)
    return page.text()


def _verdict(difference: Difference) -> Text:
    short = difference.verdict.removesuffix(" to tell")
    return Text(short, _STYLES[difference.verdict])


def _span(difference: Difference) -> str:
    if difference.low is None or difference.high is None or difference.pairs < FEWEST_PAIRS:
        return NOTHING
    scale = 100 if difference.unit == "share" else 1
    return f"{signed(difference.low * scale)} to {signed(difference.high * scale)}"


def _differences(page: Report, found: Comparison) -> None:
    page.heading(
        "Differences a game", f"wins in percentage points, delay in {delay_unit(found.base)}"
    )
    rows: list[list[str | Text]] = [["", "base", "changed", "by", "likely range", "verdict"]]
    # Of many sides, only the first two have their losses and orders listed.
    unlisted = tuple(f"{side}_" for side in list(found.base.sides)[2:])
    for name, each in found.differences.items():
        if name.startswith(unlisted) and each.unit != "share":
            continue
        show, scale = (percent, 100) if each.unit == "share" else (number, 1)
        by = NOTHING if each.difference is None else f"{each.difference * scale:+z.1f}"
        figures = show(each.base), show(each.changed), by, _span(each)
        rows.append([each.title, *figures, _verdict(each)])
    page.table(rows, "<>>>><")
    page.say(_LUCK, "dim")


def _endings(page: Report, found: Comparison) -> None:
    page.heading("Endings")
    rows = [["", "base", "changed"]]
    for name, count in found.base.endings.items():
        counts = count, found.changed.endings[name]
        if any(counts):
            rows.append([name, *(percent(each / found.pairs) for each in counts)])
    page.table(rows, "<>>")


def _cards(page: Report, found: Comparison) -> None:
    base, changed = found.base.census["cards"], found.changed.census["cards"]
    uses = [(name, base.get(name, 0), changed.get(name, 0)) for name in base | changed]
    moved = [(name, old, new) for name, old, new in uses if abs(new - old) > _NOTABLE * old]
    if not moved:
        return
    page.heading("Cards whose use changed most", "plays a game; not tested against luck")
    rows = [["", "base", "changed"]]
    for name, old, new in sorted(moved, key=lambda use: -abs(use[2] - use[1]))[:_MOST_CARDS]:
        rows.append([name, number(old / found.pairs), number(new / found.pairs)])
    page.table(rows, "<>>")


def sweep_text(found: Sweep, page: Report) -> Text:
    first = found.steps[0]
    opening(page, first.summary, " a value")
    if first.summary.games:
        _wins(page, found)
        _mean_games(page, found)
    closing(page, first.summary)
    return page.text()


def _wins(page: Report, found: Sweep) -> None:
    player, *rest = found.steps[0].summary.wins
    page.heading(f"{player.capitalize()}'s wins by {found.key}", "with 95% intervals")
    wins = [step.summary.wins[player] for step in found.steps]
    points = [(each.low, each.share or 0.0, each.high) for each in wins]
    shares(page, [step.value for step in found.steps], points)
    rows: list[list[str | Text]] = [
        ["value", player, "95% interval", *rest, "against the first", "verdict"]
    ]
    for step, ours in zip(found.steps, wins, strict=True):
        others = (percent(step.summary.wins[name].share) for name in rest)
        change = step.against_first.get(f"{player}_wins")
        against: list[str | Text] = [_span(change), _verdict(change)] if change else ["", ""]
        rows.append([step.value, percent(ours.share), interval(ours), *others, *against])
    page.table(rows, ">" * (4 + len(rest)) + "<")
    page.say(f"Against the first: the likely change in {player}'s wins, in points.", "dim")
    page.say(_LUCK, "dim")


def _mean_games(page: Report, found: Sweep) -> None:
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
    length = "days" if first.kind == "campaign" else "turns"
    page.heading(f"The mean {first.kind}", " / ".join(list(first.sides)[:2]))
    rows = [[step.value, *cells(step.summary)] for step in found.steps]
    head = ["value", length, "dead", "captured", "order delay", "obsolete orders"]
    page.table([head, *rows], ">" * len(head))
