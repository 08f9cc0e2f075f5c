"""A battle's lists, forms and sentences under a made-up language."""

from typing import get_args

import pytest
from support.matches import begin, play
from support.pseudo_language import names_in, pseudo_language
from support.stage import Stage, battle

from tigertally.core.base.grid import Facing
from tigertally.core.base.messages import english_texts
from tigertally.core.battle.formulas.hand import Bar, TargetBar
from tigertally.core.battle.formulas.units import MoraleBand
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.dispatches import Intent
from tigertally.core.battle.view.assistant import Worry
from tigertally.core.match.battle.session import LocalBattleSession
from tigertally.core.rules.battle import DifficultyRoll, LightName
from tigertally.core.rules.profile import Energy
from tigertally.core.rules.schema import Cause
from tigertally.tui.battle.pages import hand
from tigertally.tui.battle.pages.battle import BattlePage
from tigertally.tui.battle.pages.tutorial import Tutorial
from tigertally.tui.battle.render import (
    briefing,
    debrief,
    inspection,
    labels,
    ladder,
    panel,
    rule_sheet,
)
from tigertally.tui.common.markdown import flat

DIALOGUES = "why", "examine", "log", "ledger", "legend", "briefing", "hand", "order"


@pytest.mark.parametrize(
    ("name", "turns", "more"), [("lines", 5, "form lull own_card"), ("duel", 6, "overview")]
)
def test_every_dialogue_in_the_middle_of_a_fight(name, turns, more):
    match = play(begin(name, blue="rush"), turns)
    with pseudo_language() as reader:
        reader.names |= names_in(match.scenario)
        reader.allow(*match.rules.lives.names.families, *match.rules.lives.names.given)
        stage = Stage(page := BattlePage(LocalBattleSession(match, "red")))
        page.select(next(u.id for u in page.view.army() if u.role == "figure" or not u.foes))
        for action in (*DIALOGUES, *more.split()):
            page.run(action)
            stage.pages.remove(page)  # the box would cover parts of its words
            reader.look(stage)
            reader.read_rows(stage, 2)
            stage.pages[:] = [page]


@pytest.mark.parametrize("name", ["duel", "lines"])
def test_everything_that_happens_in_a_battle(name):
    match, happened = begin(name), []
    while not match.over:
        match.commit({}, watch=happened.extend)
    view = match.view("red")
    with pseudo_language() as reader:
        reader.names |= names_in(match.scenario)
        reader.allow(*match.rules.lives.names.families, *match.rules.lives.names.given)
        for event in happened:
            reader.read(text := flat(ladder.explain(view, event)))
            assert "modifiers." not in text  # how a code without words would show
        for lines in (briefing.result_lines(view), debrief.luck_lines(view, happened)):
            reader.read(flat(lines))


def test_the_rule_sheet_and_the_first_lesson():
    view = battle("tutorial").top.view
    with pseudo_language() as reader:
        reader.read(rule_sheet.rule_sheet(view.rules))
        reader.read(flat([Tutorial(view).lesson(view, {})]))


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        (labels.PAUSES, ev.Pause),
        (labels.LOSSES, ev.Loss),
        (labels.INTENTS, Intent),
        (labels.FACINGS, Facing),
        (labels.LIGHTS, LightName),
        (labels.MORALE_BANDS, MoraleBand),
        (panel.MORALE, MoraleBand),
        (panel.FATES, ev.Fate),
        (debrief.RIDER_FATES, ev.Fate),
        (ladder.WASTES, ev.Waste),
        (briefing.WORRIES, Worry),
        (inspection.STRAGGLERS, Cause),
        (rule_sheet.BIASED_ROLLS, DifficultyRoll),
        (hand.OFFERS, Energy),
        (english_texts("declined"), ev.Declined),
        (english_texts("battle"), ev.Fate),
        (english_texts("card"), Bar),
        (english_texts("card"), TargetBar),
    ],
)
def test_every_code_has_its_words(table, codes):
    assert set(get_args(codes)) - table.keys() == set()
