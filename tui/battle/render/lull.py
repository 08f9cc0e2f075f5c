"""What a commander has before him when he picks a squad's card for a lull."""

from collections.abc import Sequence
from fractions import Fraction

from tigertally.core.base.grid import distance
from tigertally.core.battle.formulas.bout_odds import ALL, BoutOdds
from tigertally.core.battle.mind.leader_notes import LeaderNotes, habit_of, lately_laid
from tigertally.core.battle.mind.lull import answers_to
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules.throws import value_of

from ...common.dice import modifier_spans
from ...toolkit.sheet import Line, Span
from ...toolkit.text import join_list, tr, tr_data
from ...toolkit.words import percent
from .words import card_title


def swing_span(odds: BoutOdds, mine: str, theirs: str) -> Span:
    points = round(odds.prospect(mine, theirs).swing / 100)
    return f"{points:+}" if points else "0", "good" if points > 1 else "warn" if points < -1 else ""


def beats_words(view: View, name: str) -> str:
    cards = view.rules.cards
    beaten_by = answers_to(view.rules, name, list(cards))
    beats, loses = (
        join_list(card_title(view, n) for n in ns) for ns in (cards[name].beats, beaten_by)
    )
    parts = [
        beats and tr("Beats {cards}.", cards=beats),
        loses and tr("Loses to {cards}.", cards=loses),
    ]
    return " ".join(filter(None, parts))


def card_lines(view: View, odds: BoutOdds, name: str, theirs: Sequence[str]) -> list[Line]:
    modifiers = odds.modifiers(name)
    chances = (
        f"{card_title(view, each)} {percent(Fraction(odds.prospect(name, each).wins, ALL))}"
        for each in theirs
    )
    return [
        [(tr_data(view.rules.cards[name].text) + " ", ""), (beats_words(view, name), "strong")],
        [(tr("d6 - d6 {n:+}", n=value_of(modifiers)), "strong"), *modifier_spans(modifiers)],
        [(tr("Wins against {chances}.", chances=join_list(chances)), "faint")],
    ]


def _can_speak_to(view: View, unit: Sighting, squad: Sighting) -> bool:
    return unit.role == "commander" and distance(unit.cell, squad.cell) <= view.rules.post.earshot


def known_of(view: View, foe: Sighting) -> Line:
    """All that he has to guess by."""
    notes, facts = view.staff.leaders.get(foe.id) or LeaderNotes(), []
    if temper := notes.temper or (foe.leader and foe.leader.temper):
        facts.append(
            tr("His temper is {temper}.", temper=tr_data(view.rules.tempers[temper].title))
        )
    if notes.cards:
        laid = join_list(card_title(view, each) for each in notes.cards)
        facts.append(tr("He has laid {cards}.", cards=laid))
    if notes.met:
        said = tr("He last met {card}, and may answer that.", card=card_title(view, notes.met))
        facts.append(said)
    if habit := habit_of(lately_laid(view.rules, view.staff.leaders)):
        facts.append(tr("His army keeps laying {card}.", card=card_title(view, habit)))
    line = [(" ".join(facts) or tr("You have seen no card of his yet."), "warn")]
    if notes.face_down and notes.read > notes.seen:
        card = card_title(view, notes.face_down)
        said = tr("You read him: {card}, unless a rider changes it.", card=card)
        if any(_can_speak_to(view, each, foe) for each in view.enemies()):
            said = tr("You read him: {card}, but his commander is in earshot.", card=card)
        line.append((f" {said}", "title"))
    return line
