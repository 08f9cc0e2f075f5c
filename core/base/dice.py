"""Dice keyed by seed, round, actor and purpose.

No roll depends on any other, so an unseen fight cannot shift your luck, and two rule sets can be
played on the same luck.
"""

from functools import cache
from zlib import crc32

FACES = 6
_WORD = (1 << 64) - 1


@cache
def _salt(purpose: str) -> int:
    return crc32(purpose.encode()) * 0xD6E8FEB86659FD93 & _WORD


def draw(seed: int, round: int, actor: int, purpose: str, nth: int = 0) -> int:
    """64 well-mixed bits; the finishing steps are those of SplitMix64 (public domain)."""
    z = (
        seed * 0x9E3779B97F4A7C15
        + round * 0xC2B2AE3D27D4EB4F
        + actor * 0x165667B19E3779F9
        + nth * 0x27D4EB2F165667C5
        + _salt(purpose)
    ) & _WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
    return z ^ z >> 31


class Dice:
    """One game's dice. The casebook subclasses it to force rolls."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def pair(self, round: int, actor: int, purpose: str, nth: int = 0) -> tuple[int, int]:
        """The luck die and the bad-luck die."""
        luck, bad = divmod(draw(self.seed, round, actor, purpose, nth) % (FACES * FACES), FACES)
        return luck + 1, bad + 1

    def below(self, limit: int, round: int, actor: int, purpose: str, nth: int = 0) -> int:
        """From 0 to limit - 1."""
        return draw(self.seed, round, actor, purpose, nth) % limit
