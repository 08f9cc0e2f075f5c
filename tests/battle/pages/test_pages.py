"""What each page shows, in every look and with any names."""

import importlib
import pkgutil
import re
import typing
from types import SimpleNamespace

import msgspec
import pytest
from battle.properties.test_twin_worlds import (
    BEYOND_EVERY_EYE,
    SEEN_BY_THE_FAR_SQUAD,
    Twin,
    field,
    rules,
)
from rich.cells import cell_len
from support.matches import begin, built, unit_named
from support.stage import battle, menu, paddock, stage_for

from tigertally import tui
from tigertally.core.battle.mind.staff import LogEntry
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Go, Order
from tigertally.core.rules.rolls import Roll
from tigertally.tui.battle.render import ladder, sentences
from tigertally.tui.campaign.pages import muster
from tigertally.tui.toolkit.keys import usual_keys
from tigertally.tui.toolkit.map_page import MapPage
from tigertally.tui.toolkit.page import Page, Part

PAGE_KEYS = "cofdrgwxizb?:XFGu+"


def in_melee(plain=None, **options):
    game = battle(plain, **options).press("e", "enter")
    for _ in range(15):
        if any(type(note.event) is ev.Clash for note in game.top.view.staff.ladder):
            return game.press("1")
        game.press("space")
    raise AssertionError(f"they never met\n{game.text}")


def every_page(game):
    """The screen's text as each page is opened in turn."""
    base = len(game.pages)
    yield game.text
    for key in PAGE_KEYS:
        yield game.press(key).text
        while len(game.pages) > base:
            yield game.press("end").text
            game.press("escape")


def test_why_gives_dice_and_modifiers_that_add_up():
    text = in_melee(size=(120, 40), ascii=True).press("w").text
    sums = re.findall(r"luck (\d) - bad luck (\d) ([+-]\d+) = ([+-]\d+), (\w+).*\n(.*)", text)
    assert sums, text
    for luck, bad, value, margin, result, modifiers in sums:
        assert int(luck) - int(bad) + int(value) == int(margin)
        assert result in ("routine", "success" if int(margin) > 0 else "failure")
        assert sum(map(int, re.findall(r"([+-]\d+) [A-Za-z]", modifiers))) == int(value)


def test_why_before_any_card_says_what_to_do():
    assert "Commit a turn with Space" in battle().press("w").text


def test_the_ladder_runs_by_round():
    rounds = re.findall(r"\| r(\d) ", in_melee(ascii=True).press("space").text)
    assert len(set(rounds)) > 1
    assert rounds == sorted(rounds)


def test_the_log_is_newest_first_with_age_and_source_and_can_be_searched():
    game = in_melee(size=(120, 40)).press("g", "end")
    assert re.search(r"\d+ min ago\. You saw it yourself", game.text)
    assert game.find("closed with enemy Bear spears")[1] < game.find("Sighted 2 enemies")[1]
    game.press("/").type("sighted").press("enter")
    assert len(game.top.shown()) == 1
    assert "Nothing matches" in game.press("/").type("elephants").press("enter").text


def test_examine_gives_a_roster_of_ones_own_and_none_of_the_enemy():
    game = battle(size=(100, 60)).press("x")
    assert re.search(r"Leader +Li, level 0", game.text)
    assert len(re.findall(r"life \d+ +breath", game.text)) == 30
    game = battle(difficulty="mortal", size=(100, 60)).press("e", "x")
    assert "Enemy Bear spears" in game.text
    assert "Roster" not in game.text
    assert "Ji" not in game.text


def test_the_cursor_can_rest_on_every_enemy_and_gate_of_a_siege():
    game = battle("siege")
    props = {unit.cell for unit in game.top.view.enemies() if unit.role == "prop"}
    visited = {game.press("e").top.cursor for _ in game.top.view.enemies()}
    assert props and props <= visited


def test_the_legend_names_every_terrain_on_the_map():
    text = battle("ford", size=(100, 60)).press("i").text
    for words in ("only remembered", "stragglers", "courier", "grass", "road", "woods", "ford"):
        assert words in text


def test_the_briefing_says_how_to_win():
    text = battle().press("b").text
    assert "Grass, and two armies." in text
    assert "You command Han" in text
    assert "break the army of Chu" in text


def test_the_overview_fits_a_wide_field_and_zooms_in_at_its_cursor():
    game = stage_for(begin(built(field(), rules()), 1, "god", None, None, rules()), ascii=True)
    assert "&" not in game.text
    game.press("z")
    assert "@" in game.text
    game.click(*game.find("&"))
    assert "SQUADS" in game.text
    assert "&" in game.text


def test_the_map_scrolls_to_keep_the_cursor_in_sight():
    game = battle("ford", size=(60, 18))
    for key in ["shift+right"] * 12 + ["shift+down"] * 8 + ["shift+left"] * 12:
        inks = [ink for row in game.press(key).sheet.inks for ink in row]
        assert sum("cursor" in ink for ink in inks) == 2


def test_help_is_searched_and_belongs_to_the_page_beneath():
    game = battle().press("?", "/").type("waypoint at").press("enter")
    assert "Add a waypoint" in game.text
    assert "Formation and facing" not in game.text
    game.press("escape", "o", "?")
    assert "The next value" in game.text
    assert "Add a waypoint" not in game.text


def test_typing_in_a_search_is_not_taken_for_keys():
    game = battle().press("?", "/").type("q? x").press("backspace", "home", "delete")
    assert not game.has_quit
    assert game.top.text == "? "


def test_the_action_menu_does_what_the_key_would():
    game = battle().press(":").type("single round").press("enter")
    assert "Turn 1 round 2" in game.lines[0]


def test_conceding_asks_first_and_ends_with_the_result():
    game = battle().press("X", "enter")
    assert "over" not in game.lines[0]
    game.press("X", "y")
    assert "Defeat. Han surrendered" in game.text
    assert re.search(r"Men who took part +90 +60", game.text)
    assert "battle is over" in game.press("escape", "right", "enter").text
    assert "Men who took part" in game.press("space").text


def test_a_won_battle_says_victory():
    plain = paddock()
    plain["objectives"] = [{"name": "the well", "at": "C7", "radius": 1, "turns": 2, "side": "red"}]
    assert "Victory" in battle(plain).press("space", "space", "space").text


@pytest.mark.parametrize("scenario", ["ford", "siege", "duel"])
def test_ascii_mode_draws_only_ascii_on_every_page(scenario):
    game = battle(scenario, "mortal", blue="ai", ascii=True).press("right", "enter", "space")
    for text in (*every_page(game), game.press("X", "y").text):
        assert text.isascii(), text


def test_ascii_mode_covers_the_menus_and_a_melee():
    stage = menu(ascii=True)
    texts = [stage.press(*keys).text for keys in ("", "s", ["escape", "b"], ["escape", "p"], "?")]
    for text in (*texts, *every_page(in_melee(ascii=True))):
        assert text.isascii(), text


def named(name):
    plain = paddock()
    plain["title"] = plain["red"]["name"] = plain["red"]["squads"][0]["name"] = name
    return plain


@pytest.mark.parametrize("name", ["韩信", "[bold]x", "[/]", "Zoë", "{0}%s"])
def test_a_name_is_only_text_and_keeps_the_columns(name):
    game, usual = battle(named(name)), battle()
    assert name in game.lines[0]
    row = game.find(f"1 {name} ")[1]
    before = [stage.lines[row].split("steady")[0] for stage in (game, usual)]
    assert cell_len(before[0]) == cell_len(before[1])
    game = in_melee(named(name))
    for _ in every_page(game):
        assert {cell_len("".join(row)) for row in game.sheet.chars} == {80}, game.text
    squad = f"{name} (spears)" if name.endswith("s") else f"{name}'s spears"
    assert squad in game.press("g").text


def test_a_long_chinese_name_is_cut_between_characters():
    game = in_melee(named("大将军淮阴侯韩信之前锋"))
    for width in (60, 61, 79, 80):
        for _ in every_page(game.resize(width, 24)):
            assert {cell_len("".join(row)) for row in game.sheet.chars} == {width}, game.text


def test_a_terminal_without_unicode_is_sent_none_in_names():
    for text in every_page(in_melee(named("韩信 Zoë"), ascii=True, unicode_text=False)):
        assert text.isascii(), text


def example_of(kind, match, mine):
    """An event of this kind, about one side's squad."""
    who, foe = (unit_named(match, name).who for name in ("Li", "Ji")[:: 1 if mine else -1])
    roll = Roll(5, 2, (("body", 1),), 4, True)
    values = {
        "round": 0, "who": who, "foe": foe, "card": "brace", "roll": roll, "foe_roll": roll,
        "rolls": (roll,), "outcome": "won", "charge": "landed", "aspect": 1, "index": 0,
        "losses": (("missiles", 9),), "cause": "routed", "name": "Li", "successor": "Bo",
        "fate": "killed", "light": "night", "refusal": "in_melee", "reason": "blocked",
        "order": Order(Go(((4, 4),))), "bound_for": (5, 5), "sender": who.id,
        "foe_card": "press", "friend": who, "wasted": None, "temper": "rash", "goal": (4, 4),
        "formation": "square", "why": "threatened", "weather": "rain", "text": "Hold on.",
    }  # fmt: skip
    fields = [each.name for each in msgspec.structs.fields(kind) if each.required]
    return kind(**{name: values.get(name, 2) for name in fields})


@pytest.fixture(scope="module")
def match_with_an_objective():
    plain = paddock()
    plain["objectives"] = [{"name": "the well", "at": "K7", "turns": 2}]
    plain["goals"] = [{"side": "red", "do": "take", "person": "Ji"}]
    return begin(built(plain), 1, "god", None, None)


@pytest.mark.parametrize("kind", typing.get_args(ev.AnyEvent), ids=lambda kind: kind.__name__)
def test_every_event_has_its_own_words_and_can_be_drawn(kind, match_with_an_objective):
    match = match_with_an_objective
    view = match.view("red")
    for mine in (True, False):
        event = example_of(kind, match, mine)
        sentence = sentences.sentence(view, event)
        assert sentence.endswith(".")
        assert "None" not in sentence
        assert ("arrived at" in sentence) == (kind is ev.Arrived)
        assert ladder.explain(view, event)
        view.staff.log = [LogEntry(event, 0, 0)]
        view.staff.ladder = [LogEntry(event, 0, 0)] * (kind.weight == "card")
        game = stage_for(match, size=(120, 30))
        assert sentence.split(". ")[0] in game.press("g").text  # a longer report wraps
        assert "Why" in game.press("escape", "w").text


@pytest.mark.parametrize("reason", typing.get_args(ev.Pause))
def test_every_pause_has_a_reason_in_words(reason, match_with_an_objective):
    match = match_with_an_objective
    event = ev.Paused(0, unit_named(match, "Li").who, reason)
    assert re.fullmatch(r"Li's spears at C3: .+\.", sentences.sentence(match.view("red"), event))


def kinds_of_page(base=Page):
    return [each for kind in base.__subclasses__() for each in (kind, *kinds_of_page(kind))]


def parts_of(kind):
    """Those that its constructors name."""
    inits = [each.__init__ for each in kind.__mro__ if hasattr(each.__init__, "__code__")]
    named = {name for init in inits for name in init.__code__.co_names}
    return [each for each in kinds_of_page(Part) if each.__name__ in named]


def does(kind, action):
    """By a method, by one of its parts, or by the muster's tables."""
    if issubclass(kind, muster.MusterPage) and action in (*muster.CHORES, "train"):
        return True
    name = f"do_{action}"
    return any(hasattr(each, name) for each in (kind, *parts_of(kind)))


def test_every_action_in_the_key_file_has_help_and_a_page_that_does_it():
    for module in pkgutil.walk_packages(tui.__path__, f"{tui.__name__}."):
        importlib.import_module(module.name)
    for section, actions in usual_keys().items():
        owners = [kind for kind in kinds_of_page() if section in kind.sections]
        for name, entry in actions.items():
            assert entry["keys"]
            assert entry["help"]
            if section == "map":
                assert all(issubclass(kind, MapPage) for kind in owners)
            elif owners:
                assert all(does(kind, name) for kind in owners), f"{section}.{name}"
            else:
                assert any(does(kind, name) for kind in kinds_of_page()), name


@pytest.mark.parametrize(
    ("scenario", "opener"), [*((None, key) for key in ["ctrl+l", *PAGE_KEYS]), ("duel", "c")]
)
def test_every_action_of_a_page_runs_and_no_key_means_two_things(scenario, opener):
    actions = battle(scenario).press(opener).top.actions()
    keys = [key for action in actions for key in action.keys]
    assert len(keys) == len(set(keys))
    for action in actions:
        game = battle(scenario).press("right", opener)
        game.top.act(action.name)
        assert game.has_quit or game.settle().text.strip()


def screens_of(twin):
    plain = field()
    twin.drawn(plain)
    match = begin(built(plain, rules()), 7, "mortal", None, None, rules())
    sealed = twin.blue_orders(match) or []
    match.bots["blue"] = SimpleNamespace(orders=lambda view: [] if view.round else sealed)
    twin.befalls(match)
    game, seen = stage_for(match, size=(120, 30)), []
    game.press("3").point_at("BA3").press("enter")
    for _ in range(2):
        game.top.press("space")
        while game.timers:
            seen.append((game.tick().sheet.chars, game.sheet.inks))
    for _ in every_page(game):
        seen.append((game.sheet.chars, game.sheet.inks))
    return seen, match.hash()


@pytest.fixture(scope="module")
def usual_screens():
    return screens_of(Twin())


@pytest.mark.parametrize("change", BEYOND_EVERY_EYE | SEEN_BY_THE_FAR_SQUAD)
def test_twin_worlds_give_the_same_screens(change, usual_screens):
    seen, truth = screens_of((BEYOND_EVERY_EYE | SEEN_BY_THE_FAR_SQUAD)[change])
    assert truth != usual_screens[1]
    assert seen == usual_screens[0]


def test_a_change_in_plain_sight_gives_another_screen(usual_screens):
    seen, _ = screens_of(Twin(lambda plain: plain["red"]["squads"][0].update(men=29)))
    assert seen != usual_screens[0]
