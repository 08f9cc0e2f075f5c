"""An effect that could do nothing is refused, or warned of, but never stops a save opening."""

import msgspec
import pytest
from support.matches import begin

from tigertally.core.base.errors import BadInput
from tigertally.core.files.check import check_file
from tigertally.core.files.rules.loading import load_rules, shipped_rules
from tigertally.core.files.rules.rule_values import plain_of
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.rules_draft import RulesDraft
from tigertally.core.rules.ruleset import Rules

CARD = """[cards.pray]
title = "Pray"
text = "For luck."
roles = {roles}
test = {{ component = "heart", means = "desire" }}
success = [{success}]
failure = [{failure}]
"""
REST = '{ does = "recover" }'
ALTER = '{ does = "alter", characteristic = "action", points = 1, rounds = 5 }'
FOR_FIGURES = [
    '{ does = "pools", life = 1 }',
    ALTER,
    '{ does = "redefine", card = "charge", talent = 2, rounds = 6 }',
    '{ does = "bend", rule = "wins_ties", rounds = 10 }',
    '{ does = "strike" }',
]


@pytest.fixture
def check(tmp_path):
    def warnings_for(roles, success, failure=""):
        file, warnings = tmp_path / "pray.toml", []
        file.write_text(CARD.format(roles=roles, success=success, failure=failure))
        assert check_file(shipped_rules(), file, warnings).english == "a rule file"
        return [each.english for each in warnings]

    return warnings_for


@pytest.mark.parametrize("effect", FOR_FIGURES)
def test_an_effect_for_figures_is_refused_on_a_squads_card(check, effect):
    assert check(["figure"], effect) == []
    for roles, success, failure, where in (
        (["squad"], effect, "", r":6: cards.pray.success.1"),
        (["figure", "squad"], effect, "", r":6: cards.pray.success.1"),
        (["squad"], f"{REST}, {effect}", "", r":6: cards.pray.success.2"),
        (["squad"], REST, effect, r":7: cards.pray.failure.1"),
    ):
        with pytest.raises(BadInput, match=f"{where}: .* for the role 'squad'.*single figures"):
            check(roles, success, failure)


def test_an_effect_for_squads_is_refused_on_a_figures_card(check):
    with pytest.raises(BadInput, match="'disorder' does nothing for the role 'figure'"):
        check(["figure"], REST, '{ does = "disorder" }')


def test_what_works_for_a_holder_is_accepted(check):
    assert check(["squad"], '{ does = "pools", breath = 1 }') == []
    assert check(["squad", "figure"], f"{REST}, {ALTER}") == []


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ('{ does = "move" }', "no path"),
        ('{ does = "harm", level = 1, on = "target" }', "no target"),
        ('{ does = "pools" }', "neither life nor breath"),
    ],
)
def test_an_effect_that_lacks_something_gets_a_warning(check, effect, why):
    [warning] = check(["figure"], REST, effect)
    assert "pray.toml:7: cards.pray.failure.1" in warning and why in warning


def test_a_save_whose_rules_would_be_refused_opens_plays_and_takes_changes(tmp_path):
    plain = plain_of(shipped_rules())
    plain["cards"]["salve"]["roles"] = ["figure", "squad"]
    with pytest.raises(BadInput):
        load_rules(None, ['cards.salve.roles=["figure", "squad"]'])
    first = begin("tutorial", rules=msgspec.convert(plain, Rules))
    first.save_to(tmp_path / "old.tally")
    first.save.close()

    match = BattleMatch.resume(tmp_path / "old.tally")
    desk = RulesDraft(match, None)
    desk.set("troops.rider.pace", "77")
    desk.adopt()
    match.commit({})
    assert match.rules.cards["salve"].roles == ("figure", "squad")
    assert (match.rules.troops["rider"].pace, match.game.turn) == (77, 2)
    with pytest.raises(BadInput, match=r"cards\.fury"):
        desk.set("cards.fury.roles", '["squad"]')
    match.save.close()
