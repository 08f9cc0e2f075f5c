"""The phrases in a campaign's save of format 1 become codes, and read as they did."""

import shutil
from contextlib import closing

import msgspec
import pytest
from battle.pages.test_random_keys import NoTrials
from support.campaign_stage import CampaignStage
from support.mutations import SAMPLES

from tigertally.core.campaign.protocol.events import AnyEvent
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.saves.format_2.campaign import upgrade_events
from tigertally.tui.campaign.pages.local import LocalCampaignPage
from tigertally.tui.campaign.render.event_sentences import sentence
from tigertally.tui.campaign.render.events import explain

WHO = [1, "red", "Li", [1, 1]]
ROLL = [4, 3, [["holding out", 2], ["days besieged", -1], ["no grain", -2]], 0, False, 0, False]


@pytest.fixture
def resumed(tmp_path):
    def resumed(name):
        path = shutil.copyfile(SAMPLES / f"{name}.tally", tmp_path / "game.tally")
        return CampaignMatch.resume(path)

    return resumed


def explained(view, event):
    return " ".join(" ".join(text for line in explain(view, event) for text, _ in line).split())


def test_the_log_the_dice_and_the_ledger_are_as_the_first_release_showed_them(resumed):
    match = resumed("campaign")
    with closing(match.save):
        view, ledger = match.view("red"), match.game.world.ledger
    assert [sentence(view, note.event) for note in view.staff.log] == [
        "Grain is reaching Lü Meng from The barn.",
        "Lü Meng and Xiang are in a standoff 3 km north-west of Easton.",
        "Peng has food for only 5 days.",
        "Peng is at North Weston, and awaits orders.",
    ]
    dice = " ".join(explained(view, note.event) for note in view.staff.cards)
    assert "+1 clever commander" in dice and "-1 slow commander" in dice and "+2 march" in dice
    assert ledger.grain == {
        "start": 28216, "eaten_by_carters": -32, "eaten": -863, "officers_work": 1800,
    }  # fmt: skip
    assert ledger.coin == {"start": 5280, "officers_own": -14}


def test_every_day_of_a_replay_and_the_debrief_can_be_read(resumed):
    match = resumed("guandu")
    with closing(match.save) as save:
        view = match.view("red")
        told = [explained(view, e) for step in save.steps()[1:] for e in save.events(step)]
        assert "Guandu is besieged by Zhang He." in told
        assert not [each for each in told if "modifiers." in each]
    session = LocalLobby(load_rules()).resume(str(save.path))
    with closing(session.match.save):
        stage = CampaignStage(LocalCampaignPage(session, session.bench, NoTrials()), size=(160, 45))
        del stage.pages[1:]
        stage.press("D", "y", "r")
        assert "act as he sees fit" in stage.text and "rrived after" in stage.text


def sighting(source):
    return [2, "blue", "Ji", 3, [2, 2], 90, False, 0, False, False, [3, source, 88, 40, 2, 0]]


def test_the_events_that_those_saves_lack(resumed):
    """Each is laid out as format 1 had it."""
    letter, officer = sighting("a captured letter"), sighting("a captured officer")
    old = {
        "hemmed in by the enemy": ["Halted", 3, WHO, "hemmed in"],
        "unable to find a way": ["Halted", 3, WHO, "no way"],
        "From a defector: Ji has 88 men": ["Informed", 3, WHO, "a defector", letter, [
            3, "a defector", 88, 40, 2, 0], ""],
        "Li sighted Ji": ["Sighted", 3, WHO, officer],
        "of day 2, from Ji": ["Intercepted", 3, WHO, "Ji", 2, 0, "", [], [
            sighting("a defector")], [], ""],
        "(burn the store): it is {wet}.": ["Refused", 3, WHO, {"do": "burn"}, "it is {wet}"],
        "he needs a forge.": ["Hindered", 3, WHO, "Wu", "a forge"],
        "+2 holding out -1 days besieged -2 no grain": ["Took", 3, WHO, 9, "Xu", 0, ROLL],
        "no way to retreat": ["Surrendered", 3, WHO, 30, 0, None],
        "on day 1": ["Posted", 3, WHO, 2, 1, 1, [], "too late", [1, 1], 0, ""],
    }  # fmt: skip
    upgrade_events(old.values())
    events = msgspec.convert(list(old.values()), list[AnyEvent])
    match = resumed("campaign")
    with closing(match.save):
        for words, event in zip(old, events, strict=True):
            assert words in explained(match.view("red"), event)
    assert events[-1].fate == "too_late"
