"""Two worlds that differ only in what a commander cannot know must look the same to him.

Two belts of forest cut the field in three. Red's commander stands in the west, one of his squads
in the middle, and all of Blue in the east. Nobody can reach a belt in the turns that are played.
"""

from functools import cache
from typing import NamedTuple

import pytest
from support.builds import skip_if_compiled
from support.matches import begin, built, squad, unit_named

from tigertally.core.base.grid import cell_name
from tigertally.core.base.records import replace
from tigertally.core.battle.game import game as games
from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.protocol.events import Pushed, Spotted
from tigertally.core.battle.protocol.orders import Command, Go, Hold, Order
from tigertally.core.battle.referee import wounds
from tigertally.core.battle.view import forecast
from tigertally.core.battle.world.perception import BattleScene
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.seat.codec import pack

WIDTH, HEIGHT, TURNS = 96, 11, 3
BELTS = (30, 31, 32, 70, 71, 72)
THICKET = (26, 0)
PLACES = ((20, 5), THICKET, (45, 5), (52, 2), (90, 5))


@cache
def rules():
    """The numbers on which the distances above depend."""
    troops = "spears", "commander", "scout", "rider", "runner"
    return load_rules(None, [
        *(f"troops.{troop}.pace=10" for troop in troops),
        "time.turn_rounds=5", "post.earshot=3", "sight.eye=2", "sight.far=110", "sight.ranks=30",
        "terrain.woods.screen=8", "terrain.woods.conceals=2", "light.day.sight=200",
        "leaders.intelligence_per_follower=1",
    ])  # fmt: skip


def field():
    rows = [["T" if x in BELTS else "." for x in range(WIDTH)] for _ in range(HEIGHT)]
    rows[THICKET[1]][THICKET[0]] = "T"
    return {
        "title": "Twins",
        "map": {"ground": "\n".join(map("".join, rows))},
        "red": {
            "name": "Han",
            "home": "west",
            "commander": {"name": "Zhang", "at": "B9"},
            "squads": [squad("Near", (2, 9), men=30), squad("Aside", (1, 2), men=30),
                       squad("Far", (45, 5), men=10)],
        },
        "blue": {
            "name": "Chu",
            "home": "east",
            "commander": {"name": "Xiang", "at": cell_name((94, 5))},
            "squads": [squad("Ji", (92, 5), men=30), squad("Long", (92, 7), men=30),
                       squad("Yu", (92, 2), men=10)],
        },
    }  # fmt: skip


def nothing(_):
    pass


class Twin(NamedTuple):
    drawn: object = nothing  # changes the scenario
    befalls: object = nothing  # changes the match before its first round
    blue_orders: object = nothing


def blue_squad_at(cell, **more):
    return lambda plain: plain["blue"]["squads"].append(squad("Extra", cell, men=10, **more))


def ground_at(cell, symbol):
    def redraw(plain):
        rows = [list(row) for row in plain["map"]["ground"].split("\n")]
        rows[cell[1]][cell[0]] = symbol
        plain["map"]["ground"] = "\n".join(map("".join, rows))

    return redraw


def strike_off(match, name):
    """The unit is destroyed in the coming round, as the referee would do it."""
    skip_if_compiled()
    game, unit = match.game, unit_named(match, name)
    play = games.referee.play

    def play_then_kill(field, cards, before):
        play(field, cards, before)
        while field.present(unit):
            wounds.lose_man(field, unit, len(unit.men) - 1, "killed")

    def one_round():
        del game.play_round
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(games.referee, "play", play_then_kill)
            return game.play_round()

    game.play_round = one_round


def blue_advances(match):
    return [Command((unit_named(match, "Ji").id,), Order(Go(((80, 5),))))]


BEYOND_EVERY_EYE = {
    # It has no leader, who would give it away by sending a runner.
    "an enemy in a thicket": Twin(blue_squad_at(THICKET, follows="Ji")),
    "one more enemy": Twin(blue_squad_at((88, 9))),
    "one enemy fewer": Twin(lambda plain: plain["blue"]["squads"].pop()),
    "stronger enemies": Twin(lambda plain: plain["blue"]["squads"][2].update(men=25, level=2)),
    "an enemy destroyed": Twin(befalls=lambda match: strike_off(match, "Yu")),
    "another sealed order": Twin(blue_orders=blue_advances),
    "a lake in the east": Twin(ground_at((90, 5), "~")),
}
SEEN_BY_THE_FAR_SQUAD = {
    "an enemy on its route": Twin(blue_squad_at((52, 2))),
    "an enemy upon it": Twin(blue_squad_at((46, 5))),
    "its destruction": Twin(befalls=lambda match: strike_off(match, "Far")),
    "a lake on its route": Twin(ground_at((52, 2), "~")),
}


def all_he_is_shown(match):
    view = match.view("red")
    staff = pack(view.staff)
    shown = {"staff": staff, "outcome": view.outcome, "ai": command(view.rules, view.staff)}
    for id in view.briefing.army:
        orders = [Order(Hold()), *(Order(Go((place,))) for place in PLACES)]
        shown["refusals", id] = [view.refusal(Command((id,), order)) for order in orders]
        # A march is slow to preview, and all that it goes by is compared in every round.
        previewed = () if view.round % view.briefing.turn_rounds else orders[3:]
        shown["routes", id] = [forecast.march(view, view.unit(id), order) for order in previewed]
        shown["delivery", id] = forecast.delivery(view, Command((id,), Order()))
    return shown


def history(twin, difficulty, bot=None):
    """What Red's commander is shown in each round, and the hash of the true state at the end."""
    plain = field()
    twin.drawn(plain)
    match = begin(built(plain, rules()), 7, difficulty, bot, None, rules())
    orders = {"blue": twin.blue_orders(match) or []}
    if not bot:
        orders["red"] = [Command((unit_named(match, "Far").id,), Order(Go(((52, 2),))))]
    twin.befalls(match)
    shown = [all_he_is_shown(match)]
    for _ in range(TURNS):
        match.commit(orders, watch=lambda _: shown.append(all_he_is_shown(match)))
        orders = {}
    return shown, match.hash()


@cache
def plain_history(difficulty, bot):
    return history(Twin(), difficulty, bot)


def differences(one, other):
    """Each round and thing in which two histories differ."""
    assert one[1] != other[1], "the twins are the same world"
    pairs = enumerate(zip(one[0], other[0], strict=True))
    return [(round, key) for round, (a, b) in pairs for key in a if a[key] != b[key]]


@pytest.mark.parametrize("change", BEYOND_EVERY_EYE | SEEN_BY_THE_FAR_SQUAD)
@pytest.mark.parametrize(("difficulty", "bot"), [("mortal", None), ("saint", "ai")])
def test_a_commander_knows_nothing_beyond_his_own_eyes(change, difficulty, bot):
    twin = (BEYOND_EVERY_EYE | SEEN_BY_THE_FAR_SQUAD)[change]
    assert not differences(plain_history(difficulty, bot), history(twin, difficulty, bot))


@pytest.mark.parametrize("change", BEYOND_EVERY_EYE)
def test_a_wizard_knows_nothing_beyond_his_armys_eyes(change):
    twin = history(BEYOND_EVERY_EYE[change], "wizard")
    assert not differences(plain_history("wizard", None), twin)


@pytest.mark.parametrize("change", SEEN_BY_THE_FAR_SQUAD)
def test_a_wizard_does_know_what_his_far_squad_sees(change):
    twin = history(SEEN_BY_THE_FAR_SQUAD[change], "wizard")
    assert differences(plain_history("wizard", None), twin)


def leak_enemies(patch):
    look = BattleScene.own_eyes

    def leaky(scene, unit):
        return replace(look(scene, unit), enemies=scene.all_seeing(unit.side).enemies)

    patch.setattr(BattleScene, "own_eyes", leaky)


def leak_ground(patch):
    look = BattleScene.own_eyes

    def leaky(scene, unit):
        return replace(look(scene, unit), sight=scene.all_seeing(unit.side).sight)

    patch.setattr(BattleScene, "own_eyes", leaky)


def leak_events(patch):
    patch.setattr(games, "witnessed", lambda rules, side, in_sight, events: events)


@pytest.mark.parametrize(
    ("leak", "change", "betrayed_by"),
    [
        (leak_enemies, "an enemy on its route", "routes"),
        (leak_enemies, "one more enemy", "staff"),
        (leak_ground, "a lake on its route", "routes"),
        (leak_events, "its destruction", "refusals"),
        (leak_events, "another sealed order", "staff"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, leak, change, betrayed_by):
    skip_if_compiled()
    twin = (BEYOND_EVERY_EYE | SEEN_BY_THE_FAR_SQUAD)[change]
    leak(monkeypatch)
    found = differences(history(Twin(), "mortal"), history(twin, "mortal"))
    assert betrayed_by in {key if isinstance(key, str) else key[0] for _, key in found}


def close_quarters(plain):
    return begin(built(plain, rules()), 7, "mortal", None, None, rules())


def round_with(match, monkeypatch, deed):
    """Plays a round in which the referee does this and nothing else. Returns Red's ladder."""
    skip_if_compiled()
    with monkeypatch.context() as patch:
        patch.setattr(games.referee, "play", lambda field, cards, before: deed(field))
        match.commit({}, one_round=True)
    return [note.event for note in match.view("red").staff.ladder]


def test_men_in_hiding_do_not_know_that_a_scout_has_found_them(monkeypatch):
    match = close_quarters(field())
    near = unit_named(match, "Near")
    assert not round_with(match, monkeypatch, lambda f: f.events.append(Spotted(0, near.who)))


def test_what_befalls_a_feigning_enemy_does_not_show_that_he_is_still_a_squad(monkeypatch):
    plain = field()
    blue_squad_at((15, 5))(plain)
    match = close_quarters(plain)
    enemy = unit_named(match, "Extra")

    def feign(field):
        enemy.stance = next(name for name, each in rules().stances.items() if each.looks_routed)
        field.events.append(Pushed(0, enemy.who))

    [event] = round_with(match, monkeypatch, feign)
    assert event.who.role == match.view("red").unit(enemy.id).role == "stragglers"


def test_an_enemy_who_slips_out_of_sight_is_last_heard_of_where_he_was_last_seen(monkeypatch):
    plain, edge = field(), (THICKET[0] - 1, THICKET[1])
    blue_squad_at(edge)(plain)
    match = close_quarters(plain)
    enemy = unit_named(match, "Extra")

    def slip_away(field):
        field.shift(enemy, THICKET)
        field.events.append(Pushed(0, enemy.who))

    [event] = round_with(match, monkeypatch, slip_away)
    assert event.who.cell == edge


def test_a_squad_in_earshot_tells_the_same_whether_or_not_its_far_officer_lives():
    def told(officer_lives):
        plain = field()
        plain["red"]["officers"] = [{"name": "Peng", "at": cell_name((50, 9))}]
        plain["red"]["squads"][0]["under"] = "Peng"
        match = close_quarters(plain)
        near, peng = unit_named(match, "Near"), unit_named(match, "Peng")
        match.game.state.minds[near.id].untold = (Pushed(0, near.who),)
        if not officer_lives:
            strike_off(match, "Peng")
        ladders = []
        for _ in range(2):
            match.commit({})
            ladder = match.view("red").staff.ladder
            ladders.append([note.event for note in ladder if type(note.event) is Pushed])
        assert (peng.id in match.game.world.units) == officer_lives
        return ladders, Pushed(0, near.who)

    for officer_lives in (True, False):
        ladders, event = told(officer_lives)
        assert ladders == [[event], []]


def test_previews_and_the_computers_thinking_change_nothing():
    match = begin(built(field(), rules()), 7, "mortal", "ai", "ai", rules())
    match.commit({})
    before = match.hash()
    all_he_is_shown(match)
    assert match.hash() == before
