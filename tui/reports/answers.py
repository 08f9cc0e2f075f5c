"""How each kind of answer is told, and what of it can be adopted."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, assert_never

from tigertally.core.files.rules.rule_values import as_toml
from tigertally.core.playtest.findings import Balance, Exploits, Matters
from tigertally.core.playtest.results import GridSweep, Summary, Sweep

from ..toolkit.text import join_list, tr, trn
from .bench_runner import Answer
from .comparison import sweep_text
from .findings import balance_text, exploits_text, matters_text
from .grid_sweep import grid_text
from .html_report import Draw
from .report import percent
from .summary import summary_text


class Change(NamedTuple):
    settings: list[str]  # each KEY=VALUE
    result: str = ""


class Telling(NamedTuple):
    sentence: str
    draw: Draw
    changes: Sequence[Change] = ()  # the one that it recommends first


def telling_of(answer: Answer) -> Telling:
    match answer:
        case Summary():
            return Telling(_wins_in(answer), partial(summary_text, answer))
        case Sweep():
            steps = [([f"{answer.key}={step.value}"], step.summary) for step in answer.steps]
            return _of_a_sweep(steps, partial(sweep_text, answer))
        case GridSweep():
            steps = [
                ([f"{k}={v}" for k, v in zip(answer.keys, step.values, strict=True)], step.summary)
                for step in answer.steps
            ]
            return _of_a_sweep(steps, partial(grid_text, answer))
        case Balance():
            changes = [Change(answer.settings)] if answer.values and answer.settings else []
            return Telling(str(answer.sentence), partial(balance_text, answer), changes)
        case Exploits():
            return Telling(str(answer.sentence), partial(exploits_text, answer))
        case Matters():
            return Telling(str(answer.sentence), partial(matters_text, answer), _ends_of(answer))
        case _:
            assert_never(answer)


def _wins_in(summary: Summary) -> str:
    side, wins = next(iter(summary.wins.items()))
    return trn(
        "{side} wins {share} of {n} game.", "{side} wins {share} of {n} games.", summary.games,
        side=side.capitalize(), share=percent(wins.share),
    )  # fmt: skip


def _of_a_sweep(steps: list[tuple[list[str], Summary]], draw: Draw) -> Telling:
    def unevenness(step: tuple[list[str], Summary]) -> float:
        return abs((next(iter(step[1].wins.values())).share or 0) - 1 / len(step[1].sides))

    changes = [Change(values, _wins_in(found)) for values, found in sorted(steps, key=unevenness)]
    values, result = join_list(changes[0].settings, "and"), changes[0].result
    return Telling(
        tr("Nearest to even: {values}. {result}", values=values, result=result), draw, changes
    )


def _ends_of(found: Matters) -> list[Change]:
    """Of each confirmed key, first the end that would even the sides."""
    behind = found.measure != "wins" or (found.base.mean or 0) < 0.5
    changes = []
    for each in (each for each in found.keys if each.confirmed):
        ends = [(each.higher, each.effect > 0), (each.lower, each.effect < 0)]
        for value, raises in sorted(ends, key=lambda end: end[1] != behind):
            if value != each.value:
                result = (
                    tr("It seems to raise the measure.")
                    if raises
                    else tr("It seems to lower the measure.")
                )
                changes.append(Change([f"{each.key}={as_toml(value)}"], result))
    return changes
