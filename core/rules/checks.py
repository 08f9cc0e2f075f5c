"""Checks that the names in a rule set refer to things that exist, and fit together."""

from collections.abc import Collection, Iterable, Iterator
from typing import assert_never

from ..base.errors import unknown
from ..base.messages import from_data, message
from . import cards
from .card_checks import role_faults
from .cards import AnyEffect, Formula, Move, Recover, Strike
from .career_checks import career_faults
from .carrying import load_of, weight_of
from .character_checks import life_faults
from .profile import COMPONENTS, ENERGIES, MEANS, Profile, profile_faults
from .ruleset import Rules
from .schema import Fault, Key, Role
from .troops import Kit, Troop

_MOVERS: tuple[Role, ...] = ("squad", "stragglers", "figure", "commander", "scout", "courier")


def named(
    key: Key, what: str, name: str | None, known: Collection[str], **fields: str
) -> list[Fault]:
    return [] if name is None or name in known else [(key, unknown(what, name, known, **fields))]


def all_named(key: Key, what: str, names: Iterable[str], known: Collection[str]) -> list[Fault]:
    return [fault for name in names for fault in named(key, what, name, known)]


def standard_kit(troop: Troop) -> Kit:
    return Kit(troop.weapon, troop.armour, troop.missile, troop.tool)


def character_faults(rules: Rules, key: Key, profile: Profile) -> list[Fault]:
    faults = all_named(key, "kingdom", [profile.kingdom, *profile.kingdoms], rules.kingdoms)
    return faults + [(key, fault) for fault in profile_faults(rules.profiles, profile)]


def kit_faults(rules: Rules, key: Key, kit: Kit, strength: int, kingdom: str) -> list[Fault]:
    faults = [
        *named((*key, "weapon"), "weapon", kit.weapon, rules.weapons),
        *named((*key, "armour"), "armour", kit.armour, rules.armour),
        *named((*key, "missile"), "missile_weapon", kit.missile, rules.missiles),
        *named((*key, "tool"), "tool", kit.tool, rules.tools),
    ]
    if faults:
        return faults
    for arm in (rules.weapons[kit.weapon], rules.missiles.get(kit.missile or "")):
        if arm and arm.kingdoms and kingdom not in arm.kingdoms:
            faults.append(
                (
                    key,
                    message(
                        "rule_checks.kingdom_cannot_use", kingdom=kingdom, arm=from_data(arm.title)
                    ),
                )
            )
    if load_of(rules, kit, strength) > rules.movement.most_load:
        weight = weight_of(rules, kit)
        faults.append((key, message("rule_checks.too_heavy", weight=weight, strength=strength)))
    return faults


def rule_faults(rules: Rules) -> list[Fault]:
    own = [*rules.atlas.faults(), *rules.marching.faults(), *life_faults(rules)]
    own += career_faults(rules)
    own += [*_campaign_faults(rules), *rules.statecraft.faults()]
    return [*_section_faults(rules), *_card_faults(rules), *_troop_faults(rules), *own]


def _campaign_faults(rules: Rules) -> Iterator[Fault]:
    campaign = rules.campaign
    formed = [name for name, troop in rules.troops.items() if troop.formations]
    key = "campaign", "realm", "militia_troop"
    yield from named(key, "troop", campaign.realm.militia_troop, formed)
    yield from all_named(
        ("campaign", "doctrine", "troops"), "troop", campaign.doctrine.troops, formed
    )
    arms = [*rules.weapons, *rules.armour, *rules.tools]
    yield from all_named(("campaign", "arms"), "weapon_armour_or_tool", campaign.arms, arms)


def _section_faults(rules: Rules) -> Iterator[Fault]:
    unexplored = rules.movement.unexplored
    yield from named(("movement", "unexplored"), "terrain", unexplored, rules.terrain)
    for part in ("gate", "stakes"):
        name = getattr(rules.atlas.battlefield, part)
        yield from named(("atlas", "battlefield", part), "prop", name, rules.props)
    if rules.movement.diagonal < rules.movement.straight:
        yield ("movement", "diagonal"), message("rule_checks.diagonal")
    for going in ("foot", "horse"):
        if "grass" in rules.terrain and not getattr(rules.terrain["grass"], going):
            yield ("terrain", "grass", going), message("rule_checks.grass")
    if rules.figures.eyes == "own":
        yield ("figures", "eyes"), message("rule_checks.figures_eyes")
    yield from named(("leaders", "temper"), "temper", rules.leaders.temper, rules.tempers)
    for job in ("rider", "runner", "scout", "commander"):
        yield from named(("post", job), "troop", getattr(rules.post, job), rules.troops)
    for job in ("chase_card", "hurry_card", "wall_card"):
        card = getattr(rules.doctrine, job)
        yield from named(("doctrine", job), "card", card, rules.cards_for["free"])
    for name, difficulty in rules.difficulty.items():
        key = "difficulty", name, "enemy"
        yield from named(key, "difficulty", difficulty.enemy, rules.difficulty)
    yield from _formula_faults(rules, ("melee", "test"), rules.melee.test)
    yield from _formula_faults(rules, ("morale", "test"), rules.morale.test)
    symbols: dict[str, str] = {}
    for name, terrain in rules.terrain.items():
        if (first := symbols.setdefault(terrain.symbol, name)) != name:
            yield (
                ("terrain", name, "symbol"),
                message("rule_checks.symbol_taken", symbol=terrain.symbol, first=first),
            )
    for name, steps in (("levels", rules.leaders.levels), ("training", rules.leaders.training)):
        if list(steps) != sorted(steps):
            yield ("leaders", name), message("rule_checks.rising")


def _formula_faults(rules: Rules, key: Key, test: Formula) -> list[Fault]:
    return named(key, "kingdom", test.kingdom, ["own", "target", *rules.kingdoms])


def _effect_faults(rules: Rules, key: Key, effects: Iterable[AnyEffect]) -> Iterator[Fault]:
    for effect in effects:
        match effect:
            case cards.Stance():
                yield from named(key, "stance", effect.name, rules.stances)
            case cards.Redefine():
                yield from named(key, "card", effect.card, rules.cards)
            case cards.Alter():
                known = [*COMPONENTS, *MEANS, *ENERGIES, *rules.kingdoms]
                yield from named(key, "characteristic", effect.characteristic, known)
            case (
                cards.Move() | cards.Charge() | cards.Retire() | cards.Form() | cards.Wheel()
                | cards.Shoot() | cards.Span() | cards.Assemble() | cards.Pack() | cards.Recover()
                | cards.Rally() | cards.Shed() | cards.Disorder() | cards.Strike() | cards.Harm()
                | cards.Pools() | cards.Bend() | cards.Dismay() | cards.FallBack()
                | cards.Relieve() | cards.Hearten() | cards.Inspire() | cards.Read()
                | cards.Confuse() | cards.Challenge()
            ):  # fmt: skip
                pass  # it names nothing else in the rules
            case _:
                assert_never(effect)


def _card_faults(rules: Rules) -> Iterator[Fault]:
    for name, card in rules.cards.items():
        yield from _formula_faults(rules, ("cards", name, "test"), card.test)
        yield from named(("cards", name, "skill"), "skill", card.skill, rules.skills)
        yield from all_named(
            ("cards", name, "beats"), "card", card.beats, rules.cards_for[card.when]
        )
        yield from _effect_faults(rules, ("cards", name, "success"), card.success)
        yield from _effect_faults(rules, ("cards", name, "failure"), card.failure)
    yield from role_faults(rules)
    for role in _MOVERS:
        if not rules.cards_that(role, Move):
            yield ("cards",), message("rule_checks.no_move_card", role=role)
    if not rules.cards_that("figure", Recover):
        yield ("cards",), message("rule_checks.no_pass_card")
    if not rules.cards_that("figure", Strike):
        yield ("cards",), message("rule_checks.no_strike_card")
    for name, stance in rules.stances.items():
        yield from named(("stances", name, "skill"), "skill", stance.skill, rules.skills)
    for name, skill in rules.skills.items():
        tests = ["melee", "nerve", *rules.cards]
        yield from all_named(("skills", name, "tests"), "test", skill.tests, tests)
    for name, temper in rules.tempers.items():
        key = "tempers", name, "leanings"
        yield from all_named(key, "card", temper.leanings, rules.cards_for["lull"])
    for name, tool in rules.tools.items():
        yield from named(("tools", name, "card"), "card", tool.card, rules.cards)
    for name, prop in rules.props.items():
        yield from named(("props", name, "kingdom"), "kingdom", prop.kingdom, rules.kingdoms)
        yield from _effect_faults(rules, ("props", name, "failure"), prop.failure)


def _troop_faults(rules: Rules) -> Iterator[Fault]:
    for name, troop in rules.troops.items():
        key = "troops", name
        yield from character_faults(rules, (*key, "profile"), troop.profile)
        yield from kit_faults(
            rules, key, standard_kit(troop), troop.strength, troop.profile.kingdom
        )
        yield from all_named((*key, "formations"), "formation", troop.formations, rules.formations)
        yield from all_named((*key, "frightens"), "troop", troop.frightens, rules.troops)
        yield from named((*key, "on_sight"), "card", troop.on_sight, rules.cards_for["free"])
        yield from named((*key, "on_charge"), "card", troop.on_charge, rules.cards_for["free"])
        yield from named((*key, "on_lull"), "card", troop.on_lull, rules.cards_for["lull"])
    for table, arms in (("weapons", rules.weapons), ("missiles", rules.missiles)):
        for name, arm in arms.items():
            yield from all_named((table, name, "kingdoms"), "kingdom", arm.kingdoms, rules.kingdoms)
