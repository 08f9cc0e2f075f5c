"""The names of what a map shows, which both refusals and screens use."""

from ..base.messages import Message, message
from ..rules.grounds import Ground
from .campaign_map import Kind, RoadSize, Water


def map_term(code: Ground | Water | RoadSize | Kind) -> Message:
    return message(f"maps.term_{code.replace(' ', '_')}")
