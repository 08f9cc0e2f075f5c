"""How long the computer leaves a scenario's orders alone, and when it beats the drum."""

import pytest
from support.battle_cases import Case, squad

from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.mind.ai.outbox import Outbox
from tigertally.core.battle.mind.ai.situation import Situation
from tigertally.core.battle.protocol.orders import Drum

WAITING = squad(order={"do": "move", "to": ["H1"], "wait_signal": 1})


def drums(case):
    instructions, _ = command(case.rules, case.game.headquarters("red"))
    return Drum(1) in instructions


@pytest.mark.parametrize(
    ("began", "morale", "kept"), [(80, 55, True), (80, 54, False), (50, 44, True), (50, 43, False)]
)
def test_a_plan_is_dropped_for_a_squad_that_has_been_shaken(began, morale, kept):
    """One that began low must have lost more than a charge takes, which is 6."""
    case = Case("a..........v", a=squad(morale=began, order={"do": "move", "to": ["H1"]}))
    outbox = Outbox(Situation(case.rules, case.game.headquarters("red")))
    case["a"].morale = morale
    assert outbox.on_opening_plan(case.see("a")) == kept


def test_the_drum_is_beaten_when_the_foot_meet():
    assert not drums(Case("a....b.....v", a=WAITING).run(1))
    assert drums(Case("a....bv", a=WAITING).run(1))


def test_a_fight_of_horse_brings_the_drum_only_when_it_drags_on():
    horse = squad(troop="horse")
    case = Case("a....bv", "doctrine.stale=3", a=WAITING, b=horse, v=horse)
    assert not drums(case.run(1))
    assert drums(case.run(4))
