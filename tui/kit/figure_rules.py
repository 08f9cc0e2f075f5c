"""The rules for single figures, worded for two players with no referee."""

from typing import assert_never

from tigertally.core.battle.view.table_setup import TableSetup
from tigertally.core.rules.cards import Recover
from tigertally.core.rules.ruleset import Rules

from ..battle.render.labels import score_name
from ..toolkit.text import join_list, tr, tr_data, trn
from .common_rules import distance_rule, order_rule, sight_rule, test_rule
from .content import Section, sentences, signed


def skirmish_rules(setup: TableSetup) -> list[Section]:
    rules = setup.rules
    rounds = trn("A turn is {n} round.", "A turn is {n} rounds.", rules.time.skirmish_rounds)
    return [
        test_rule(rules),
        Section(tr("1. Choose"), sentences(rounds, _choosing(rules))),
        Section(tr("2. Pay and throw"), _paying(rules)),
        Section(tr("3. Resolve"), sentences(order_rule(rules), _wasting())),
        Section(
            tr("4. End the round"),
            sentences(tr("See who holds each objective. Lower every wait by 1."), _ending(rules)),
        ),
        *figure_sections(rules),
        Section(tr("Distance and sight"), sentences(distance_rule(), sight_rule(setup))),
    ]


def champion_rules(rules: Rules) -> list[Section]:
    """For figures who stand among squads."""
    among = tr(
        "A figure lays cards as a squad does, but fights only figures and props. When one kills "
        "another, each squad that sees it gains or loses {n} morale.",
        n=rules.morale.duel,
    )
    text = sentences(among, _without_breath(rules), _paying(rules), _wasting(), _ending(rules))
    return [Section(tr("Single figures"), text), *figure_sections(rules)]


def figure_sections(rules: Rules) -> list[Section]:
    return [
        Section(tr("A figure's move"), _moving(rules)),
        Section(tr("A figure's attack"), _attacking(rules)),
        Section(tr("A figure's shot"), _shooting(rules)),
        Section(tr("Damage and breath"), _damage(rules)),
    ]


def _without_breath(rules: Rules) -> str:
    card = rules.cards[rules.cards_that("figure", Recover)[0]]
    return tr("A figure with no breath must lay {card}.", card=tr_data(card.title))


def _choosing(rules: Rules) -> str:
    return sentences(
        tr(
            "For each figure whose wait is 0 you may lay a card from his roster face down, with "
            "his chit under it. One card can cover several chits. Note in secret his target or his "
            "path, and any Energy that he spends."
        ),
        _without_breath(rules),
    )


def _paying(rules: Rules) -> str:
    return tr(
        "Turn all cards over. Each figure pays his card's breath, and {cost} for each point of "
        "Energy, up to his score in it and only as the card allows. Precision adds to his test, "
        "Speed settles ties, and Power raises the damage. Throw every test before any card acts, "
        "and set each figure's wait. A new card ends a stance, unless it succeeds and gives the "
        "same one.",
        cost=rules.figures.energy_cost,
    )


def _wasting() -> str:
    return tr(
        "A card is wasted, and does nothing at all, if by its moment its player or its target has "
        "no life, or the target is out of reach. A successful blow is also wasted if its target's "
        "blow has already landed on him in this round; a shot is no blow. A card that acts in a "
        "later round keeps its throw, and takes its place in the order then."
    )


def _ending(rules: Rules) -> str:
    return tr(
        "Effects that work each round do so now. Changed scores hold from now, for as many more "
        "rounds as the card says; a new change to a score replaces the old. No score passes "
        "{most}, or {own} in his own Kingdom, or falls below -{most}. His greatest life is his "
        "Components {life:+}, and his greatest breath his Means {breath:+}. He loses 1 of "
        "whichever is above that, and all of it if the greatest is 0 or less. Remove those with "
        "no life.",
        most=rules.profiles.exceptional, own=rules.profiles.own_kingdom,
        life=rules.profiles.life_base, breath=rules.profiles.breath_base,
    )  # fmt: skip


def _moving(rules: Rules) -> str:
    figures = rules.figures
    match figures.movement:
        case "breath":
            steps = tr("He has as many steps as he has breath at that moment.")
        case "margin":
            steps = tr("He has as many steps as his breath at that moment, plus his margin.")
        case "die":
            steps = tr("He has as many steps as his luck die shows.")
        case _:
            assert_never(figures.movement)
    return sentences(
        steps,
        figures.action_moves and tr("Add his Action."),
        tr(
            "Take the card's share of that, rounded down. Each cell, straight or diagonal, costs "
            "the steps in the ground's key, but he can always take the first unless he has no "
            "breath. He stops short of another figure, even one fallen in this round, and of an "
            "enemy's prop or squad. He cannot slip diagonally between two barriers. A step over "
            "his home edge takes him out of the game."
        ),
    )


def _attacking(rules: Rules) -> str:
    immune = [
        tr(
            "{kingdom} to {components}",
            kingdom=tr_data(each.title),
            components=join_list(map(score_name, each.immune), "and"),
        )
        for each in rules.kingdoms.values()
        if each.immune
    ]
    return sentences(
        tr("Any card that is aimed at an enemy, and is neither a shot nor routine, has these."),
        rules.figures.resistance_defends and tr("Subtract his Resistance."),
        tr(
            "If the Component is Body, subtract his armour too. With one, two or more enemies "
            "beside you: {outnumbered}. Against a prop, subtract its penalty in place of "
            "Resistance and armour; if you fail beside it, it does its harm to you. The rosters "
            "assume a target of your own Kingdom: where the test names the target's, and it is "
            "another, put your score in that one instead. Only blows and shots can touch a prop.",
            outnumbered=signed(*rules.melee.outnumbered),
        ),
        immune and tr("Immune: {list}.", list="; ".join(immune)),
    )


def _shooting(rules: Rules) -> str:
    shooting = rules.shooting
    return sentences(
        rules.figures.resistance_defends and tr("Subtract the target's Resistance."),
        tr(
            "Subtract his armour, less what the weapon pierces, and the cover of his ground. "
            "Beyond {share}% of the range: {long}. If he has an enemy beside him: {melee}. From "
            "{metres} m or more above him: {height}. Add the light and the weather. A success does "
            "the weapon's damage once, however many shots it took. Hit or miss, the shots are "
            "spent, and a weapon that is spanned must be spanned again when it is empty.",
            share=shooting.long_range, long=signed(-shooting.long_penalty),
            melee=signed(-shooting.into_melee), metres=rules.melee.height,
            height=signed(rules.melee.height_bonus),
        ),
    )  # fmt: skip


def _damage(rules: Rules) -> str:
    figures = rules.figures
    levels = (f"{n}: {each.life}/{each.breath}" for n, each in enumerate(figures.damage, 1))
    return sentences(
        tr(
            "Each level takes this life and breath. {levels}. Each point of Power raises the "
            "level by one, but he never loses less life than the plain level would take. To "
            "recover is to regain {n} breath.",
            levels=join_list(levels), n=figures.recovery,
        ),
        figures.desire_recovers and tr("Add his Desire."),
        tr(
            "If that comes to nothing, he regains 1 every second time. No gain takes him above his "
            "greatest."
        ),
    )  # fmt: skip
