"""Dice keyed by seed, round, actor and purpose.

No roll depends on any other, so an unseen fight cannot shift your luck, and two rule sets can be
played on the same luck.
"""

from zlib import crc32

from mypy_extensions import i64, mypyc_attr

FACES = 6
_SALTS: dict[str, int] = {}


def _overflows(large: i64) -> bool:
    return large * 2 < 0


# Compiled, an i64 wraps round by itself and has a sign. Plain Python must mask it.
_SIGNED = _overflows(1 << 62)


def _word(number: int) -> int:
    """The same modulo 2 ** 64, as this build holds it."""
    half = 1 << 63 if _SIGNED else 0
    return (number + half) % (1 << 64) - half


_MASK: i64 = _word(-1)
_SEED: i64 = _word(0x9E3779B97F4A7C15)
_ROUND: i64 = _word(0xC2B2AE3D27D4EB4F)
_ACTOR: i64 = _word(0x165667B19E3779F9)
_NTH: i64 = _word(0x27D4EB2F165667C5)
_MIX: i64 = _word(0xBF58476D1CE4E5B9)
_MIX_AGAIN: i64 = _word(0x94D049BB133111EB)


def draw_below(limit: i64, seed: i64, round: i64, actor: i64, purpose: str, nth: i64) -> int:
    """From 0 to limit - 1; with a limit of 0, the whole word.

    The finishing steps are those of SplitMix64 (public domain).
    """
    if (salt := _SALTS.get(purpose)) is None:
        salt = _SALTS[purpose] = _word(crc32(purpose.encode()) * 0xD6E8FEB86659FD93)
    z: i64 = (seed * _SEED + round * _ROUND + actor * _ACTOR + nth * _NTH + salt) & _MASK
    # A shift drags a sign along, hence the masks after them.
    z = (z ^ (z >> 30 & 0x3FFFFFFFF)) * _MIX & _MASK
    z = (z ^ (z >> 27 & 0x1FFFFFFFFF)) * _MIX_AGAIN & _MASK
    z ^= z >> 31 & 0x1FFFFFFFF
    if z >= 0 or not limit:
        return z % limit if limit else z
    return ((z >> 1 & 0x7FFFFFFFFFFFFFFF) % limit * 2 + (z & 1)) % limit


def draw(seed: int, round: int, actor: int, purpose: str, nth: int = 0) -> int:
    """64 well-mixed bits."""
    return draw_below(0, _word(seed), round, actor, purpose, nth) % (1 << 64)


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    """One game's dice. The casebook subclasses it to force rolls."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._seed: i64 = _word(seed)

    def pair(self, round: int, actor: int, purpose: str, nth: int = 0) -> tuple[int, int]:
        """The luck die and the bad-luck die."""
        both = draw_below(FACES * FACES, self._seed, round, actor, purpose, nth)
        return both // FACES + 1, both % FACES + 1

    def below(self, limit: int, round: int, actor: int, purpose: str, nth: int = 0) -> int:
        """From 0 to limit - 1."""
        return draw_below(limit, self._seed, round, actor, purpose, nth)
