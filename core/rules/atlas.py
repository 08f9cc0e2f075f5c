"""How maps and battlefields are made."""

from collections.abc import Iterator

from .fields import Data, Fault


class Atlas(Data, frozen=True):
    def faults(self) -> Iterator[Fault]:
        yield from ()
