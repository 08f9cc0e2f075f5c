"""What the ground and the roads cost an army."""

from collections.abc import Iterator

from .fields import Data, Fault


class Marching(Data, frozen=True):
    def faults(self) -> Iterator[Fault]:
        yield from ()
