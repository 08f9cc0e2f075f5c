"""The one door into a unit's mind: an observation goes in, and a card may come out."""

from ...rules.ruleset import Rules
from ..protocol.cards import Card
from ..protocol.sightings import Observation, Sighting
from .individuals import Fighter, Horseman, ride, stand_by
from .leader import Leader
from .stragglers import straggle
from .unit_mind import UnitMind


def choose_card(rules: Rules, mind: UnitMind, me: Sighting, seen: Observation) -> Card | None:
    if me.role == "stragglers":
        return straggle(rules, mind, me, seen)
    mind.look(rules, seen)
    if me.role == "squad":
        mind.check_attachment(me)
        return Leader(rules, mind, me, seen).choose()
    if me.role == "courier":
        return ride(rules, mind, me, seen)
    if me.role == "figure":
        return Fighter(rules, mind, me, seen).choose()
    if mind.done and mind.released and mind.next_card is None:
        return stand_by(rules, mind, me, seen)
    return Horseman(rules, mind, me, seen).choose()
