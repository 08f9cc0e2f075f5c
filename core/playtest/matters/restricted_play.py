"""What a card or a troop is worth to a side: how much less it wins when it may not have it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from ...base.errors import BadInput
from ...base.ids import Side
from ...battle.scenario.army_list import for_sale
from ...battle.scenario.rearming import with_army
from ...battle.scenario.schema import BattleScenario
from ...rules.cards import Move, Recover
from ..batch import Batch, GameRunner
from ..estimates import PLACES
from ..findings import Worth
from ..record import Trial
from ..statistics import ALPHA
from ..verdicts import FEWEST_PAIRS, share_change
from .factorial import effects_of, lots

_FORBIDDEN = 0.25  # the share of the games in which each card is


def cards_to_forbid(watched: Batch, scenario: BattleScenario, side: Side) -> list[str]:
    """Those that were played and that a side chooses: it cannot do without walking or breathing."""
    rules = watched.trial.rules
    needed = {name for role in ("squad", "figure") for name in rules.cards_that(role, Move)[:1]}
    needed.update(rules.cards_that("figure", Recover)[:1])
    dealt = {name for figure in scenario.army(side).figures for name in figure.cards}
    return [
        name
        for name, card in rules.cards.items()
        if watched.census.cards[name] and name not in needed and (name in dealt or not card.dealt)
        if card.when == "turn" or {"squad", "figure"} & {*card.roles}
    ]


def without_cards(trial: Trial, side: Side, cards: Sequence[str]) -> Trial:
    scenario = trial.scenario
    assert isinstance(scenario, BattleScenario)
    army = scenario.army(side)
    figures = tuple(
        replace(each, cards=tuple(name for name in each.cards if name not in cards))
        for each in army.figures
    )
    scenario = replace(scenario, **{side: replace(army, figures=figures)})
    return trial._replace(scenario=scenario, forbidden=(side, *cards) if cards else ())


def worth_of_cards(
    runner: GameRunner, trial: Trial, side: Side, cards: Sequence[str], seeds: range
) -> list[Worth]:
    """Each game forbids several, so a card's worth is an average over what else is missing."""
    if not (cards and seeds):
        return []
    design = lots(np.random.default_rng(seeds.start), len(seeds), len(cards), _FORBIDDEN)
    trials = [
        without_cards(trial, side, [name for name, out in zip(cards, row, strict=True) if out])
        for row in design
    ]
    games = [game for batch in runner.play_apart(trials, seeds.start, 1) for game in batch.games]
    if len(games) < FEWEST_PAIRS:
        return []
    design = design[: len(games)]
    effects = effects_of(1 - design, np.array([game.winner == side for game in games], float))
    found = [
        Worth(
            name, trial.rules.cards[name].title, int(design[:, nth].sum()), *effects.interval(nth),
            effects.is_clear(nth),
        )
        for nth, name in enumerate(cards)
    ]  # fmt: skip
    return sorted(found, key=lambda each: -each.worth)


def troops_to_forbid(
    trial: Trial, scenario: BattleScenario, side: Side
) -> dict[tuple[str, str], Trial]:
    """By each troop and the one that its points buy instead: the side's commonest other."""
    own = [troop for troop, _ in Counter(e.troop for e in scenario.army(side).squads).most_common()]
    found = {}
    for troop in own:
        for other in (each for each in (*own, *for_sale(trial.rules)) if each != troop):
            with suppress(BadInput):
                changed = with_army(trial.rules, scenario, side, [other], troop)
                found[troop, other] = trial._replace(scenario=changed)
                break
    return found


def worth_of_troops(
    side: str, swaps: Sequence[tuple[str, str]], base: Batch, batches: Sequence[Batch]
) -> list[Worth]:
    found = []
    for (troop, other), batch in zip(swaps, batches, strict=True):
        pairs = zip(base.games, batch.games, strict=True)
        changes = [(old.winner == side) - (new.winner == side) for old, new in pairs]
        if changes:
            low, high = (round(end, PLACES) for end in share_change(changes, ALPHA))
            least, most = share_change(changes, ALPHA / len(swaps))
            titles = [base.trial.rules.troops[name].title for name in (troop, other)]
            worth, clear = round(fmean(changes), PLACES), least > 0 or most < 0
            found.append(Worth(troop, titles[0], len(changes), worth, low, high, clear, titles[1]))
    return sorted(found, key=lambda each: -each.worth)
