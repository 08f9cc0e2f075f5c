"""The muster, the forms of orders and every event, in a longer, wider language."""

from typing import get_args

import pytest
from support.campaign_cases import RULES
from support.campaign_stage import named, play
from support.pseudo_language import pseudo_language

from tigertally.core.base.messages import message
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.protocol.cards import CardName
from tigertally.core.campaign.protocol.petitions import Petition, PetitionKind, Portrait, Treaty
from tigertally.core.campaign.protocol.sightings import ArmyDetails, ArmySighting, Source
from tigertally.core.characters.orders import Assign
from tigertally.core.rules.rolls import Roll
from tigertally.tui.campaign.render.events import explain
from tigertally.tui.toolkit.dialogues import Reader

HERE, THERE = (5, 7), (12, 3)
WHO = ev.Who(1, "red", "Li", HERE)
MODIFIERS = (
    *get_args(CardName), "clever_commander", "slow_commander", "tired", "hungry", "thirsty",
    "wavering", "gathering_fugitives", "hardiness", "height", "holding_out", "despair",
    "outnumbered", "days_besieged", "no_grain",
)  # fmt: skip
ROLL = Roll(4, 3, tuple((code, 1) for code in MODIFIERS), 1, True, 10, True)
FAILED = Roll(1, 3, (), -2, False, -10)
FOE, LOSSES = ArmySighting(2, "blue", "Foe", 1, THERE, 90), ev.Losses(90, 10, 5, 20)
TASKS = (
    o.March((HERE, THERE), 1), o.March((HERE,)), o.Attack(THERE, 0, 2), o.Besiege(HERE),
    o.Raid(HERE, 3), o.Join(9), o.Entrust(), *(o.Entrust(HERE, s) for s in get_args(o.Scope)),
    *map(o.Camp, get_args(o.Work)),
)  # fmt: skip
CHORES = (
    *(kind((1, 2)) for kind in (o.Refill, o.Rotate, o.Merge, o.Halve, o.Detach, o.Disband)),
    o.Recruit("spears"), o.Equip((1,), "weapon", "sword"), o.Transfer((1,), 9), o.Attach((1,)),
    o.Attach((1,), 2), *(o.Appoint(9, post) for post in get_args(o.Post)), o.Hire("mules", 2),
    o.Hire("mules", -2), o.Store(9), o.Burn(), o.Scout(THERE), o.Draw(), o.Draw(None),
    o.Life(9, Assign()), o.Load(50), *(o.Ploy(kind, THERE) for kind in get_args(o.PloyKind)),
)  # fmt: skip
WU = Portrait(9, "Wu", 5, 1, "steady", "proud", 50)
PETITIONS = [
    Petition(1, kind, 1, 9, HERE, 200, WU, WU, 9, "Town", "blue", "red")
    for kind in get_args(PetitionKind)
]
DECREES = (
    d.Answer(1, "free"), *(d.Envoy("blue", terms) for terms in get_args(d.Terms)),
    d.Denounce("blue"), d.Summon(9), d.Build(9, "road"), d.BuyGrain(9, 9), d.Search(9),
    d.Reinforce(9, 9, "spears"), d.Reward(9), d.Promote(9), d.SendOfficer(9, 9), d.Budget(50),
)  # fmt: skip
TREATY = Treaty(("red", "blue"), 9, "blue", 9)
# The fields of each kind of event, after its day and whom it befell.
EVENTS = {
    ev.Played: [*((card, ROLL) for card in get_args(CardName)), ("dig", FAILED),
                ("dig", ROLL, True)],
    ev.Halted: [(pause,) for pause in get_args(ev.Pause)],
    ev.Sickened: [(2, cause) for cause in get_args(ev.Illness)],
    ev.Informed: [(s, FOE, ArmyDetails(1, s, 9, 9, 2, n % 2), "Foe" * (n == 0))
                  for n, s in enumerate(get_args(Source) * 2)],
    ev.Fought: [(HERE, "Foe", attacked, cover, won, "broken", 9, LOSSES, LOSSES, 30)
                for cover in get_args(ev.Cover) for attacked in (0, 1) for won in (0, 1)],
    ev.Intercepted: [("Foe", 1, 2, "", *rest) for rest in (
        (TASKS, ()), ((), (FOE,)), ((), ()), ((), (), (), "Li"))],
    ev.OfficerLost: [(9, "Wu", fate, "Li") for fate in get_args(ev.OfficerFate)],
    ev.Organised: [(chore, 1, n, n % 2) for n, chore in enumerate(CHORES)],
    ev.Refused: [(o.Burn(), message("campaign.in_no_store"))],
    ev.Hindered: [("Wu", message("campaign.over"))],
    ev.Arrived: [()], ev.Starving: [()], ev.Dissolved: [()], ev.SideFell: [()], ev.Forgot: [(2,)],
    ev.Straggled: [(2, 1)], ev.Died: [(2, "hunger")], ev.Deserted: [(2,)], ev.GrainLeft: [(9,)],
    ev.PortersSent: [("porters", 9, 9)], ev.LineCut: [(HERE,), (THERE,)], ev.LineOpened: [(9,)],
    ev.LineRaided: [(9,)], ev.StoreLost: [(9, "Town")], ev.RunningOut: [(2,)],
    ev.Parched: [(True,), (False,)], ev.Sighted: [(FOE,)], ev.Standoff: [("Foe",)],
    ev.Slipped: [("Foe",), ("",)], ev.DepotFound: [("Town", HERE)], ev.Volunteered: [(1,), (2,)],
    ev.Found: [("spring", (HERE,)), ("path", (HERE,))], ev.Wounded: [("Wu", True), ("Wu", False)],
    ev.Mended: [("Wu",)], ev.Regathered: [(ROLL, 2, 2, 2)], ev.Nerve: [(ROLL,)],
    ev.Surrendered: [(9, 2, None), (9, 0, FAILED)], ev.Yielded: [(2, "Foe", 9)],
    ev.Besieged: [("Foe",)], ev.Took: [(9, "Town", 9, FAILED), (9, "Town", 0)],
    ev.Fell: [("blue",)], ev.Burned: [("Town", 9)], ev.Detached: [(9, o.Camp())],
    ev.Joined: [(9, "Wu")], ev.Accounts: [(9, 9, 9, 9)], ev.Delivered: [(1, 0), (1, 2)],
    ev.Posted: [(9, 1, 1, (), "riding", HERE)], ev.NotFound: [(9, "")], ev.Message: [("Li",)],
    ev.NearsVictory: [(9, 10)], ev.Rumoured: [("blue",)],
    ev.Ployed: [(k, "Foe", ROLL, worked) for k in get_args(o.PloyKind) for worked in (0, 1)],
    ev.Harried: [(k, "Foe", n) for k in ("sortie", "provoke", "challenge") for n in (0, 1)],
    ev.Intends: [(HERE, True), (HERE, False)], ev.Raised: [(o.Camp(), 0), (o.Camp(), 9)],
    ev.SeasonBegan: [("winter",)], ev.Petitioned: [(each,) for each in PETITIONS],
    ev.Settled: [(each, choice, n, not n) for each in PETITIONS for n in (0, 1)
                 for choice in RULES.statecraft.petition(each.kind).choices],
    ev.Thwarted: [(each, message("statecraft.too_late")) for each in DECREES],
    ev.Decreed: [(each, "Wu", 9) for each in DECREES], ev.Built: [("road",)],
    ev.Summoned: [(ROLL,), (FAILED,)], ev.Reputed: [(9, 9)], ev.Truce: [(TREATY, "")],
    ev.Alliance: [(TREATY, "busy")], ev.Tribute: [(TREATY, "")], ev.Submission: [("blue", "")],
    ev.Rebuffed: [("blue", "truce", reason) for reason in get_args(d.Reason)],
    ev.TruceEnded: [(TREATY,)], ev.WordBroken: [("blue",)], ev.Plot: [("blue", "red")],
    ev.Forgery: [("red", "blue", True), ("red", "blue", False)],
    ev.WonOver: [("Wu", "red", "blue", ROLL)], ev.Ransom: [("Wu", "red", "blue", 9)],
    ev.Freed: [("Wu", "red", "blue")], ev.Executed: [("Wu", "red", "blue")],
    ev.RiderTaken: [(True,), (False,)], ev.ScoutBack: [(THERE, 0), (THERE, 2)],
}  # fmt: skip


@pytest.fixture
def stage():
    worn = {"men": 20, "served": 400, "experience": 30}
    li = named("Li", 5, 12, "crossbows", worn, officers=[{"name": "Wu"}], baggage={"mules": 9})
    return play([li, named("Ma", 6), named("Lone", 40, 0)], [named("Foe", 9)])


def allow_names(reader, view):
    squads = [squad.name for each in view.armies() for squad in each.force.squads]
    reader.allow("Li Wu Ma Lone Foe Town", *squads, *view.rules.lives.names.given)


def read_dialogue(reader, stage, turns=2):
    """With its first rows, and some of the values of each."""
    for _ in getattr(stage.top, "fields", ()):
        for _ in range(turns):
            reader.look(stage.press("right"))
        stage.press("down")
    if not hasattr(stage.top, "fields"):
        reader.look(stage)
        reader.read_rows(stage, 14)
    stage.press("escape")


def test_every_event_and_order(stage):
    assert EVENTS.keys() == set(get_args(ev.AnyEvent))
    assert {*map(type, TASKS + CHORES)} == {*get_args(o.Task), *get_args(o.Chore)}
    assert {*map(type, DECREES)} == set(get_args(d.Decree))
    view = stage.top.view
    with pseudo_language() as reader:
        allow_names(reader, view)
        for kind, samples in EVENTS.items():
            for fields in samples:
                for line in explain(view, kind(1, WHO, *fields)):
                    reader.read("".join(text for text, _ in line))
        stage.open(Reader("", explain(view, ev.Fought(1, WHO, *EVENTS[ev.Fought][0]))))
        reader.look(stage)


def test_the_muster_and_its_forms(stage):
    stage.press("m", "p", "enter", "escape", "space")
    with pseudo_language() as reader:
        allow_names(reader, stage.top.view)
        reader.look(stage.press("m", "*"))
        for key in ("enter", "x", *"redtapc"):
            read_dialogue(reader, stage.press(key))
        reader.look(stage.press("f", "o", "m", "T", "h"))
        for _ in range(2):
            reader.look(stage.press("tab", "D", "D"))


def test_the_forms_on_the_map(stage):
    with pseudo_language() as reader:
        allow_names(reader, stage.top.view)
        stage.press("@").go(9)
        for keys in ("o", "c", "d", "u", "oS", "oL"):
            read_dialogue(reader, stage.press(*keys))
        read_dialogue(reader, stage.go(6).press("o"))
