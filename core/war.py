"""A campaign's view and orders, which the public API offers as `tigertally.core.war`."""

from .campaign.protocol.decrees import Answer, Build, Envoy
from .campaign.protocol.orders import (
    Attack,
    Besiege,
    Camp,
    Command,
    Concede,
    Entrust,
    Hire,
    Join,
    March,
    Order,
    Raid,
    Recruit,
    Scout,
)
from .campaign.view.view import CampaignView as View

__all__ = [
    "Answer", "Attack", "Besiege", "Build", "Camp", "Command", "Concede", "Entrust", "Envoy",
    "Hire", "Join", "March", "Order", "Raid", "Recruit", "Scout", "View",
]  # fmt: skip
