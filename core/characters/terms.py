"""The names of attributes, tiers and places, which both refusals and screens use."""

from ..base.messages import Message, message
from ..rules.characters import AttributeName, Ground, Need, Place, Tier


def attribute_term(attribute: AttributeName) -> Message:
    return message(f"characters.attribute_{attribute}")


def tier_term(tier: Tier) -> Message:
    return message(f"characters.tier_{tier}")


def place_term(place: Place) -> Message:
    return message(f"characters.place_{place}")


def ground_term(ground: Ground) -> Message:
    return message(f"characters.ground_{ground}")


def need_term(need: Need) -> Message:
    return message(f"characters.need_{need}")
