"""Sets a finished battle from history beside the computer's try at it, and the player's best."""

from msgspec.structs import replace

from ...base.ids import SIDES
from ...battle.view.standings import Showing, Standings, showing_of
from ...files.best_results import best_with
from ...files.rules.rule_values import settings_for
from .match import BattleMatch, outcome_of

_MOST_WORK = 20_000  # squads times turns, of a battle that is played again while he waits


def standings_of(match: BattleMatch) -> Standings | None:
    setup, scenario, save = match.setup, match.scenario, match.save
    if not (scenario.history and save and (own := _showing(match))) or match.side in setup.bots:
        return None
    meddled = any(each.kind != "note" for each in save.remarks())
    counts = not (meddled or setup.levels or settings_for(match.rules))
    battle = " | ".join([setup.title, setup.variant or "", setup.side, setup.difficulty])
    return Standings(
        own, _by_the_computer(match), best_with(battle, own if counts else None), counts
    )


def _by_the_computer(match: BattleMatch) -> Showing | None:
    scenario = match.scenario
    if sum(len(scenario.army(side).squads) for side in SIDES) * scenario.turns > _MOST_WORK:
        return None
    setup = replace(match.setup, bots=dict.fromkeys(SIDES, "ai"))
    again = BattleMatch.begin(match.rules, scenario, setup)
    while not again.over:
        again.commit({})
    return _showing(again)


def _showing(match: BattleMatch) -> Showing | None:
    world = match.game.world
    outcome = outcome_of(world)
    return (
        showing_of(outcome, match.side, -(-world.round // world.turn_rounds)) if outcome else None
    )
