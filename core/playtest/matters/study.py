"""Shares out the games of `matters`, and gathers what they show."""

from typing import cast

from ...base.ids import Side
from ...base.messages import Message, message
from ...battle.scenario.schema import BattleScenario
from ..batch import GameRunner
from ..findings import KeyEffect, Matters, MeasureName
from ..measures import estimate_of, measure_of
from ..record import GameRecord, Trial
from .ranking import Ranking
from .restricted_play import cards_to_forbid, troops_to_forbid, worth_of_cards, worth_of_troops
from .unused import unused_values, whole_tables
from .variation import Variation

USUAL_GAMES = 1500
# Shares of the games. The ranking has the rest.
_WATCHED, _PROVING, _CARDS, _TROOPS = 0.015, 0.08, 0.2, 0.15
_FEWEST_WATCHED, _MOST_WATCHED = 2, 60


def matters(
    runner: GameRunner,
    trial: Trial,
    side: str,
    measure: MeasureName = "wins",
    games: int = USUAL_GAMES,
    first_seed: int = 1,
) -> tuple[list[GameRecord], Matters]:
    """It plays no more than so many games. Those that it returns had nothing changed."""
    runner.planned = games
    runner.tell(message("matters.watching"))
    count = min(_MOST_WATCHED, max(_FEWEST_WATCHED, round(games * _WATCHED)))
    [watched] = runner.play(
        [trial._replace(notes_reads=True)], range(first_seed, first_seed + count)
    )
    variation = Variation(trial)
    variables, unused = variation.variables(), []
    if watched.games:
        unused = unused_values(runner, variation, variables, watched, int(games * _PROVING))

    cards, swaps, scenario = [], {}, trial.scenario
    if isinstance(scenario, BattleScenario):
        cards = cards_to_forbid(watched, scenario, cast(Side, side))
        swaps = troops_to_forbid(trial, scenario, cast(Side, side))
    for_cards = int(games * _CARDS) * bool(cards)
    each_troop = int(games * _TROOPS) // (len(swaps) + 1) * bool(swaps)
    left = games - runner.played - for_cards - each_troop * (len(swaps) + 1)

    ranking, idle = Ranking(runner, variation, side, measure, watched.seeds.stop), set(unused)
    in_play = [] if runner.halted else variation.playable([v for v in variables if v not in idle])
    keys = ranking.rank(in_play, left)

    runner.tell(message("matters.forbidding_cards"))
    seeds = range(ranking.next_seed, ranking.next_seed + for_cards)
    of_cards = worth_of_cards(runner, trial, cast(Side, side), cards, seeds)
    runner.tell(message("matters.forbidding_troops"))
    base, *others = runner.play(
        [trial, *swaps.values()], range(seeds.stop, seeds.stop + each_troop)
    )
    unchanged = [*watched.games, *base.games]
    return unchanged, Matters(
        scenario=trial.setup.scenario, kind=trial.kind, title=trial.setup.title, label=trial.label,
        side=side, games=runner.played, partial=runner.halted,
        sentence=_sentence(side, measure, keys), measure=measure,
        base=estimate_of([measure_of(game, measure, side) for game in unchanged], measure),
        keys=keys, watched=len(watched.games), unused=[each.key for each in unused],
        unused_tables=whole_tables(unused, variables), cards=of_cards,
        troops=worth_of_troops(side, list(swaps), base, others),
    )  # fmt: skip


def _sentence(side: str, measure: MeasureName, keys: list[KeyEffect]) -> Message:
    what = message(f"matters.of_{measure}", side=side)
    if not (keys and keys[0].confirmed):
        return message("matters.unconfirmed")
    if not any(each.effect for each in keys):
        return message("matters.all_alike", what=what)
    clear = [each.key for each in keys if each.clear]
    return message("matters.clear" if clear else "matters.none_clear", keys=clear, what=what)
