"""The one door into a unit's mind: an observation goes in, and a card may come out."""

from ..protocol.cards import Card
from ..protocol.sightings import Observation, Sighting
from ..rules.book import Rules
from .leader import Leader
from .loners import Fighter, Horseman, ride
from .mind import Mind
from .stragglers import straggle


def choose_card(rules: Rules, mind: Mind, me: Sighting, seen: Observation) -> Card | None:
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
    return Horseman(rules, mind, me, seen).choose()
