"""No run of keys, clicks and sizes breaks a seat, a campaign's bench, the settings or the maps."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from bench.conftest import working_folder  # noqa: F401
from campaign_bench import marches
from saves.oddities import SAMPLES
from stage import Stage
from table import seating
from ui.test_random_keys import LOOKS, hammer
from warbook import ROW

from tigertally.core.base.errors import BadInput
from tigertally.core.protocol.campaign.orders import Attack, Command, Order
from tigertally.core.store.rulebooks import load_rules
from tigertally.core.table.hotseat import HotSeat
from tigertally.core.table.mapdesk import HomeMapDesk
from tigertally.tui.cli.playing import campaign_page
from tigertally.tui.screens.campaign.fields import FieldReplay
from tigertally.tui.screens.curtain import Curtain
from tigertally.tui.screens.landeditor import LandEditor
from tigertally.tui.screens.places import page_for
from tigertally.tui.widgets.settings import load_settings

ROOMS = {
    "battle": lambda: seating.Room(".", seating.divided(), people=("peng",)),
    "campaign": lambda: marches.Room(marches.face_to_face(), people=("peng",)),
}


def hammer_at(make_page, dice, bouts, between=lambda stage: None, **options):
    """A page that has been left is opened again."""
    stage = Stage(**dice.choice(LOOKS), **options)
    for _ in range(bouts):
        between(stage)
        for _ in range(5):
            if not stage.pages:
                stage.open(make_page())
                stage.paint()
            with suppress(BadInput):  # the app shows it in a dialogue
                hammer(stage, dice, 1)
    return stage


def hammer_a_seat(kind, seat, seed, bouts=12):
    room, dice = ROOMS[kind](), Random(f"{seat} {seed}")
    others = [room.sit(each) for each in room.table.players if each != seat]

    def the_others_commit(_):
        for other in others:
            if not (other.company.sealed or room.game.over) and room.game.acts(other.seat):
                other.commit()

    hammer_at(lambda: page_for(room.sit(seat)), dice, bouts, the_others_commit)
    assert not room.faults, room.faults[0]


@pytest.mark.parametrize("seat", ["red", "peng", "umpire", "watch"])
@pytest.mark.parametrize("kind", ROOMS)
def test_a_seat(kind, seat):
    hammer_a_seat(kind, seat, 0)


@pytest.mark.parametrize("kind", ROOMS)
def test_a_hot_seat(kind, seed=0):
    room = ROOMS[kind]()
    circle = HotSeat(room.game, room.table.seating)
    hammer_at(lambda: Curtain(circle.title, circle.players, circle.sit), Random(seed), 12)


def test_a_campaigns_replay_and_rules(seed=0):
    chair, dice = marches.solo(marches.face_to_face()), Random(seed)
    for _ in range(3):
        chair.commit([], "day")

    def open_the_bench(stage):
        if len(stage.pages) == 1:
            stage.press(dice.choice("ttR"))

    hammer_at(lambda: campaign_page(chair), dice, 16, open_the_bench)


def test_the_replay_of_a_campaigns_battle(seed=0):
    chair, opened = marches.solo(marches.face_to_face()), set()
    chair.commit([Command(chair.view().staff.me, Order(Attack((32, ROW))))], "day")
    chair.battle().commit([], "turn")
    chair.leave_battle()

    def open_it(stage):
        if stage.pages and not isinstance(stage.top, FieldReplay):
            del stage.pages[1:]
            opened.add(type(stage.press("t", "<", "F").top))

    hammer_at(lambda: campaign_page(chair), Random(seed), 8, open_it)
    assert FieldReplay in opened


def test_the_settings_and_the_palette(seed=0):
    chair, dice, file = marches.solo(), Random(seed), Path("settings.toml")
    habits = ["f2", "right"], ["f2", "end", "enter", "down", "enter"], ["ctrl+p"]

    def open_one(stage):
        if len(stage.pages) == 1:
            stage.press(*dice.choice(habits))

    stage = hammer_at(lambda: campaign_page(chair), dice, 16, open_one, settings_file=file)
    assert load_settings(file) == stage.settings


def test_the_map_editor(seed=0):
    desk, dice = (
        HomeMapDesk(load_rules(), str(SAMPLES / "ridge.land"), Path("my.land")),
        Random(seed),
    )

    def make_a_change(stage):
        if len(stage.pages) == 1:
            stage.press(
                "space", dice.choice("HJKL"), "enter", *["down"] * dice.randrange(9), "enter"
            )

    hammer_at(lambda: LandEditor(desk), dice, 12, make_a_change)
