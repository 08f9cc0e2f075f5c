"""No run of keys, clicks and sizes breaks a seat, a campaign's bench, the settings or the maps."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from battle.pages.test_random_keys import LOOKS, hammer
from support import shared_battle, shared_campaign
from support.campaign_cases import ROW
from support.mutations import SAMPLES
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.orders import Attack, Command, Order
from tigertally.core.files.maps.editing import MapFileEditor
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.multiplayer.hotseat import HotSeat
from tigertally.tui.campaign.pages.battle_replay import CampaignBattleReplay
from tigertally.tui.cli.screens import campaign_page
from tigertally.tui.maps.editor import MapEditor
from tigertally.tui.menu.hotseat import HotSeatPage
from tigertally.tui.menu.seat_pages import page_for
from tigertally.tui.toolkit.settings import load_settings

ROOMS = {
    "battle": lambda: shared_battle.Room(".", shared_battle.divided(), people=("peng",)),
    "campaign": lambda: shared_campaign.Room(shared_campaign.face_to_face(), people=("peng",)),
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
    hammer_at(lambda: HotSeatPage(circle.title, circle.players, circle.sit), Random(seed), 12)


def test_a_campaigns_replay_and_rules(seed=0):
    session, dice = shared_campaign.solo(shared_campaign.face_to_face()), Random(seed)
    for _ in range(3):
        session.commit([], "day")

    def open_the_bench(stage):
        if len(stage.pages) == 1:
            stage.press(dice.choice("ttR"))

    hammer_at(lambda: campaign_page(session), dice, 16, open_the_bench)


def test_the_replay_of_a_campaigns_battle(seed=0):
    session, opened = shared_campaign.solo(shared_campaign.face_to_face()), set()
    session.commit([Command(session.view().staff.me, Order(Attack((32, ROW))))], "day")
    session.battle().commit([], "turn")
    session.leave_battle()

    def open_it(stage):
        if stage.pages and not isinstance(stage.top, CampaignBattleReplay):
            del stage.pages[1:]
            opened.add(type(stage.press("t", "<", "F").top))

    hammer_at(lambda: campaign_page(session), Random(seed), 8, open_it)
    assert CampaignBattleReplay in opened


def test_the_settings_and_the_palette(seed=0):
    session, dice, file = shared_campaign.solo(), Random(seed), Path("settings.toml")
    habits = ["f2", "right"], ["f2", "end", "enter", "down", "enter"], ["ctrl+p"]

    def open_one(stage):
        if len(stage.pages) == 1:
            stage.press(*dice.choice(habits))

    stage = hammer_at(lambda: campaign_page(session), dice, 16, open_one, settings_file=file)
    assert load_settings(file) == stage.settings


def test_the_map_editor(seed=0):
    desk, dice = (
        MapFileEditor(load_rules(), str(SAMPLES / "ridge.land"), Path("my.land")),
        Random(seed),
    )

    def make_a_change(stage):
        if len(stage.pages) == 1:
            stage.press(
                "space", dice.choice("HJKL"), "enter", *["down"] * dice.randrange(9), "enter"
            )

    hammer_at(lambda: MapEditor(desk), dice, 12, make_a_change)
