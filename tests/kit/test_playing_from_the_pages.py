"""Games are played from a kit's pages alone, with the program's dice, and get its results."""

from random import Random

from support.bench import printed, written
from support.matches import squad, unit_named
from support.table_player import MeleeTable, SkirmishTable, pages_of

from tigertally.core.battle.protocol.cards import Card, Spend
from tigertally.core.battle.protocol.events import Clash, Played
from tigertally.core.battle.referee import round as referee
from tigertally.core.battle.referee.context import RoundContext
from tigertally.core.battle.world.perception import BattleScene
from tigertally.core.playtest.request import TrialRequest, begun

TITLES = {"strike": "Strike", "daunt": "Daunt", "pass": "Pass", "fury": "Fury"}


def kit_and_matches(red, blue, seeds, *settings):
    plain = {"title": "T", "map": {"ground": ".....\n" * 3}}
    plain |= {
        "red": {"name": "R", "home": "west", **red},
        "blue": {"name": "B", "home": "east", **blue},
    }
    printed(
        "print", written(plain), "--out", "kit.pdf", *(w for s in settings for w in ("--set", s))
    )
    trial = TrialRequest("field.toml", settings=settings).trial()
    setups = (type(trial.setup)("", "", seed, "red", "god") for seed in seeds)
    return pages_of("kit.pdf"), [begun(trial._replace(setup=setup)) for setup in setups]


def referee_plays(match, cards):
    game = match.game
    ctx = RoundContext(game.rules, game.world, game.dice)
    referee.play(ctx, cards, BattleScene(game.rules, game.world).true)
    referee.prepare(ctx)
    return ctx.events


def choice(figure, dice):
    """Any card that he may lay, with any Energy."""
    if not figure.men[0].breath:
        return "pass", (0, 0, 0)
    card = dice.choice(["strike", "strike", "daunt", "pass", *figure.figure.dealt])
    spends = [(0, 0, 0), (0, 1, 0), (0, 0, 1), *[(1, 0, 0)] * (card == "strike")]
    return card, dice.choice(spends) if card in ("strike", "daunt") else (0, 0, 0)


def test_whole_duels_by_house_rules():
    energies = {"power": 1, "speed": 1, "precision": 1}
    guan = {"name": "Guan", "troop": "warrior", "at": "B2", "weapon": "halberd", "strength": 10}
    guan |= {
        "armour": "light",
        "cards": ["fury"],
        "profile": {"body": 2, "heart": 1, "action": 1, **energies},
    }
    pang = {"name": "Pang", "troop": "warrior", "at": "C2", "weapon": "mace"}
    pang |= {"profile": {"body": 2, "desire": 1, "resistance": 1, **energies}}
    house = "profiles.life_base=3", "cards.daunt.bonus=1"
    pages, matches = kit_and_matches({"figures": [guan]}, {"figures": [pang]}, range(25), *house)
    dice, winners = Random(1), set()
    for match in matches:
        table, world = SkirmishTable(pages, ["Guan", "Pang"]), match.game.world
        units = {name: unit_named(match, name) for name in table.figures}
        while not world.verdict:
            cards, laid = {}, {}
            for (name, unit), foe in zip(units.items(), reversed(units), strict=True):
                card, spend = choice(unit, dice)
                target = foe if card in ("strike", "daunt") else None
                cards[unit.id] = Card(card, target=target and units[foe].id, spend=Spend(*spend))
                thrown = match.game.dice.pair(world.round, unit.id, "card")
                laid[name] = TITLES[card], target, spend, thrown
            die = {
                n: match.game.dice.below(1 << 60, world.round, u.id, "tie")
                for n, u in units.items()
            }
            margins, events = table.play_round(laid, die), referee_plays(match, cards)
            thrown = {each.who.id: each.roll.margin for each in events if type(each) is Played}
            for name, unit in units.items():
                mine, man = table.figures[name], unit.men[0]
                assert (margins[name], mine.life) == (thrown[unit.id], man.life)
                assert mine.breath == man.breath or not man.life, (laid, margins)
        winners.add(world.verdict.winner)
    assert {"red", "blue"} <= winners


def test_a_bout_of_spears_in_line_against_swords_in_wedge():
    red = {"commander": {"name": "A", "at": "A1"}, "squads": [squad("Li", (2, 1), men=30)]}
    swords = squad("Ji", (3, 1), "swords", 30, formation="wedge")
    blue = {"commander": {"name": "B", "at": "E3"}, "squads": [swords]}
    # The program keeps each man's breath, and the table one pool. They part when a man dies, or
    # when hits fall on a leader who has none left.
    house = "melee.wound=0", "formations.*.leader_share=0", "melee.push_margin=12"
    pages, matches = kit_and_matches(red, blue, range(6), *house)
    for match in matches:
        table, game = MeleeTable(pages, {"Li": "line", "Ji": "wedge"}), match.game
        units = {name: unit_named(match, name) for name in table.squads}
        foes = dict(zip(units, reversed(units.values()), strict=True))
        scales = {"hits": 100 * 30 * game.rules.melee.hit_scale, "morale": 3000}

        def chance(name, what, game=game, units=units, foes=foes, scales=scales):
            purpose = {"morale": "dismay", "rest": "relief"}.get(what, what)
            scale = scales.get(what) or {"toil": 100, "rest": 1000}[what]
            nth = foes[name].id if what in scales else 0
            return (
                game.dice.below(scale, game.world.round, units[name].id, purpose, nth)
                * 100
                // scale
            )

        for round in range(9):
            dice = {n: game.dice.pair(round, u.id, "melee", foes[n].id) for n, u in units.items()}
            margins = table.fight_round(dice, chance)
            [clash] = [each for each in referee_plays(match, {}) if type(each) is Clash]
            thrown = {clash.who.id: clash.roll.margin, clash.foe.id: clash.foe_roll.margin}
            for name, unit in units.items():
                mine = table.squads[name]
                assert (margins[name], mine.morale) == (thrown[unit.id], unit.morale)
                assert abs(mine.breath - unit.breath) <= 1
