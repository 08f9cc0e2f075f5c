"""The rules that a skirmish and a battle share, worded for the table."""

from typing import assert_never

from tigertally.core.battle.view.table_setup import TableSetup
from tigertally.core.rules.ruleset import Rules

from ..toolkit.text import tr
from .content import Section, sentences


def test_rule(rules: Rules) -> Section:
    dice = rules.dice
    text = sentences(
        tr(
            "Throw a luck die and a bad-luck die. The margin is luck, less bad luck, plus the "
            "value on the roster and any modifiers."
        ),
        tr("It succeeds at 0 or above.") if dice.zero_succeeds else tr("It succeeds above 0."),
        dice.criticals and tr("6 with 1 always succeeds, and 1 with 6 always fails."),
        tr(
            "No single penalty is worse than -{n}. A roster's value has the card's Component, "
            "Means, Kingdom and bonus in it, with his Talent and his own armour; if a score "
            "changes, so does the value. Only the best Talent counts.",
            n=dice.worst_penalty,
        ),
    )
    return Section(tr("A test"), text)


def order_rule(rules: Rules) -> str:
    together = tr(
        "Cards that are still level go in the order of a fresh die, and none is wasted by what "
        "another of them does."
    )
    match rules.dice.ties:
        case "mixed":
            ties = sentences(together, tr("But two such blows at each other cancel."))
        case "cancel":
            wasted = tr(
                "But both are wasted if one is aimed at the other's player, or both step first "
                "into one cell."
            )
            ties = sentences(together, wasted)
        case "both":
            ties = together
        case "die":
            ties = tr("If that is level too, the higher luck die goes first, and then a fresh die.")
        case _:
            assert_never(rules.dice.ties)
    first = tr(
        "Successes and routine cards act from the highest margin down, and then the failures do. "
        "A routine card always has its success. At equal margins, more Speed goes first."
    )
    return sentences(first, ties)


def distance_rule() -> str:
    return tr(
        "Count the longer way, plus half the shorter rounded down. All eight neighbours are at 1, "
        "but no blow passes between two impassable cells that touch at a corner."
    )


def sight_rule(setup: TableSetup) -> str:
    rules, figures = setup.rules, setup.rules.figures
    return sentences(
        tr(
            "All counters lie open, but a card can be aimed only at an enemy who shows. The light "
            "and the weather limit how far he does, and so may his ground or his stance, unless he "
            "has an enemy beside him or has fought, shot or been found within {rounds} rounds. "
            "Ground between blocks the view if its top is above the line between their eyes, "
            "{eye} m up.",
            rounds=rules.sight.revealed,
            eye=rules.sight.eye,
        ),
        setup.has("figure")
        and figures.perception_reaches
        and tr(
            "A figure sees {n} cells farther for each point of Perception.",
            n=figures.perception_step,
        ),
    )
