"""A saved battle, looked at again."""

from contextlib import closing

from tigertally.core.battle.protocol.orders import Command, Order
from tigertally.core.battle.view.forecast import journey_of
from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.files.scenarios.battles import load_scenario
from tigertally.core.match.battle.history import BattleHistory
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.saves.save_file import Setup


def test_an_order_that_has_yet_to_leave_is_due_at_the_same_time_in_the_truth(tmp_path):
    rules, bots = shipped_rules(), {"red": "ai", "blue": "ai"}
    setup = Setup("ford", "The Ford", 1, "red", "mortal", None, bots)
    match = BattleMatch.begin(rules, load_scenario(rules, "ford"), setup)
    match.save_to(tmp_path / "game.tally")
    with closing(match.save):
        match.commit({})  # the orders of the first turn need no rider
        far = max(match.view("red").army(), key=lambda unit: unit.cell)
        match.commit({"red": [Command((far.id,), Order())]}, one_round=True)
        history = BattleHistory(match, match.save)
        own, truth = (history.look(history.head(), eyes) for eyes in ("red", "truth"))
    waiting = [own.staff.ledger[serial] for serial in own.staff.unsent]
    assert any(entry.by_rider for entry in waiting)
    for entry in waiting:
        assert journey_of(truth, entry)[1] == journey_of(own, entry)[1]
