"""The line under a map on which a page answers the player."""

from collections.abc import Callable

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Message

from ..toolkit.text import tr
from ..toolkit.words import upper

Say = Callable[[str, str], None]  # finished sentences, and their ink


def as_sentence(clause: Message | BadInput | str) -> str:
    """The core's messages have no capital and no full stop."""
    return upper(tr("{clause}.", clause=clause))
