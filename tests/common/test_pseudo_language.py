"""The bench, replays, debriefs and every seat of both games, in a longer, wider language."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from support import shared_battle, shared_campaign
from support.bench import PACE, BenchStage
from support.campaign_cases import ROW
from support.pseudo_language import names_in, pseudo_language
from support.stage import Stage

from tigertally.core.battle.protocol.orders import Concede
from tigertally.core.campaign.protocol.orders import Attack, Command, Order
from tigertally.tui.campaign.pages.local import LocalCampaignPage

SEATS = "red", "blue", "peng", "umpire", "watch"
# These play turns, or open pages that are read by the tests of their own folders.
ELSEWHERE = (
    "commit", "until_news", "one_round", "actions", "redraw", "rules", "officers", "muster", "find",
    "hand", "examine", "legend", "why", "log", "ledger", "overview", "realm", "briefing", "goals",
    "order", "camp", "delegate", "wait", "layer", "next", "previous", "chief", "help",
)  # fmt: skip


def read_actions(reader, stage, *more):
    moves = [each.name for each in stage.top.actions() if each.section in ("map", "land")]
    reader.try_every_action(stage, (*ELSEWHERE, *moves, *more))
    reader.look(stage.press("?"))
    reader.read(stage.resize(160, 100).text)
    stage.press("escape")


def read_keys(reader, stage, *keys):
    for key in keys:
        reader.look(stage.press(key))
    return stage


def allow_names(reader, *values):
    """With their pieces, since a name may be cut, or lie partly under a dialogue."""
    words = {*names_in(*values), *SEATS}
    reader.allow(*(w[a:b] for w in words for a, b in combinations(range(len(w) + 1), 2)))


def allow_campaign(reader, view):
    armies = [each.force for each in view.armies()]
    things = [*armies, *view.holds(), *view.land.places, *(s for a in armies for s in a.squads)]
    allow_names(reader, [{"name": each.name} for each in things], shared_campaign.road())


def read_minutes(reader, stage, record):
    stage.press("W", "enter")
    text = Path(f"{record.path.stem}.md").read_text("utf-8")
    reader.read(re.sub(r"```text\n.*?```", "", text, flags=re.DOTALL))


def test_a_battle_with_its_bench_replay_debrief_and_minutes():
    stage = BenchStage()
    with pseudo_language() as reader:
        allow_names(reader, stage.match.view("red").briefing, stage.match.view("blue").briefing)
        reader.allow(stage.record.path, "game.md", PACE)
        read_actions(reader, stage)
        read_keys(reader, stage, "tab", "right", "right", "a", "down", "enter", "escape", "!")
        stage.turns(2).press("n").enter("1").rewind_to(2).turns(1)
        stage.rulebook.set(PACE, "50")
        stage.rulebook.adopt()
        read_actions(reader, stage.press("t"), "branch")
        read_keys(reader, stage, "<", "enter", "n", "escape")
        read_keys(reader, stage, "X", "y", "escape")
        read_actions(reader, stage.press("D"))
        read_minutes(reader, stage.press("escape"), stage.record)


def test_a_duel():
    stage = BenchStage("duel")
    with pseudo_language() as reader:
        allow_names(reader, stage.match.view("red").briefing, stage.match.view("blue").briefing)
        reader.look(stage)
        read_keys(reader, stage, "f", "e", "enter", "space", "?")


def test_the_rules_screen():
    stage = BenchStage()
    with pseudo_language() as reader:
        allow_names(reader, stage.match.view("red").briefing, stage.match.view("blue").briefing)
        values = stage.rulebook.values()
        reader.allow(*(f"{each.key} {each.draft}" for each in values), "--rules changes.toml")
        read_keys(reader, stage, "R", "a", "c")
        stage.rulebook.set(PACE, "50")
        read_keys(reader, stage, "w", "enter", "enter", "enter", "l", "escape", "a", "?")


def test_a_campaign_with_its_bench_replays_debrief_and_minutes():
    session = shared_campaign.solo(shared_campaign.face_to_face())
    session.commit([Command(session.view().staff.me, Order(Attack((32, ROW))))], "day")
    with pseudo_language() as reader:
        allow_campaign(reader, session.view())
        allow_names(reader, session.battle().view().briefing)
        reader.allow(session.bench.record.path, "war.md")
        stage = Stage(LocalCampaignPage(session, session.bench, None))
        reader.look(stage)
        read_keys(reader, stage, "l", "space", "Q", "down", "enter")
        del stage.pages[1:]
        read_actions(reader, stage.press("t", "<"), "branch")
        read_keys(reader, stage, "<", "F", ">", "escape", "escape")
        read_actions(reader, stage.press("D", "y"))
        read_minutes(reader, stage.press("escape", "n", "1", "enter"), session.bench.record)


@pytest.mark.parametrize("seat", ["red", "peng", "umpire", "watch"])
def test_a_seat_at_a_battle(seat):
    room = shared_battle.Room(".", shared_battle.divided(), people=("peng",))
    people = {each: room.sit(each) for each in {seat, "red", "blue", "peng"}}
    with pseudo_language() as reader:
        allow_names(reader, people["red"].view.briefing, people["blue"].view.briefing)
        stage = people[seat].screen()
        read_actions(
            reader, stage, "form", "drum", "scout", "mark", "mark_all", "replay", "debrief"
        )
        if seat == "umpire":
            read_keys(reader, stage, "tab", "m", "right", "enter", "f", "enter", "a", "escape")
        elif seat != "watch":
            read_keys(reader, stage, "t", "1", "enter", "space", "f", "escape")
        people["red"].commit(), people["peng"].commit()
        people["blue"].commit(Concede(), span="round")
        reader.look(stage.settle())
        assert room.game.over


@pytest.mark.parametrize("seat", ["red", "peng", "umpire", "watch"])
def test_a_seat_at_a_campaign(seat):
    room = shared_campaign.Room(shared_campaign.face_to_face(), people=("peng",))
    people = {each: room.sit(each) for each in {seat, "red", "blue", "peng"}}
    red = people["red"]
    with pseudo_language() as reader:
        allow_campaign(reader, red.view), allow_campaign(reader, people["blue"].view)
        stage = people[seat].screen().press("escape")
        read_actions(reader, stage, "scout", "haste", "then", "waypoint", "replay", "debrief")
        if seat in ("red", "peng"):
            read_keys(reader, stage, "t", "1", "enter", "space", "escape")
        red.commit(red.order("Liu", Attack((32, ROW))))
        people["blue"].commit(), people["peng"].commit()
        allow_names(reader, red.field.briefing, people["blue"].field.briefing)
        reader.allow(*red.view.rules.lives.names.given)
        reader.look(stage.settle())
        read_keys(reader, stage, *{"red": "lQ", "umpire": "F?"}.get(seat, ""))
