"""The one test: a luck die, less a bad-luck die, plus named modifiers."""

from msgspec import Struct

# A key of data/text/en/modifiers.toml, with any title after a colon, and the points.
Modifier = tuple[str, int]
Modifiers = tuple[Modifier, ...]


class Roll(Struct, frozen=True, array_like=True, gc=False):
    luck: int
    bad: int
    modifiers: Modifiers
    margin: int  # the total: MR when it succeeds, minus ME when it fails
    success: bool
    bias: int = 0  # percentage points from the difficulty
    turned: bool = False  # the bias reversed what the dice said

    @property
    def value(self) -> int:
        return self.margin - self.luck + self.bad
