"""Random keys, clicks and resizes in each language: no crash, and no character cut in half."""

from random import Random

import pytest
from multiplayer.test_shared_screens import hammer_at
from support.lives import Life
from support.stage import battle

from tigertally.core.base import language
from tigertally.core.rules.careers import CAPTAIN, GENERAL, SOLDIER
from tigertally.tui.campaign.pages.campaign import CampaignPage
from tigertally.tui.toolkit.settings import Settings

RANKS = {"en": SOLDIER, "fr": CAPTAIN, "zh-Hant": GENERAL, "zh-Hans": CAPTAIN}


def speaking(code):
    def adopt(stage):
        stage.adopt(Settings(language=code, board="characters"))

    return adopt


@pytest.mark.parametrize("code", language.CODES)
def test_a_life(code, seed=0, bouts=14):
    life = Life("careers.gap=4").rise_to(RANKS[code])
    dice = Random(f"{code} {seed}")
    hammer_at(lambda: CampaignPage(life.session), dice, bouts, speaking(code))
    assert language.code_of(language.current()) == code


@pytest.mark.parametrize("code", language.CODES[1:])
def test_a_battle_on_the_board_of_characters(code, seed=0, bouts=10):
    dice, page = Random(f"{code} {seed}"), battle(blue="ai").pages[0]
    stage = hammer_at(lambda: page, dice, bouts, speaking(code))
    assert stage.look.board == "characters"
