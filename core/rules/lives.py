"""The rules of named characters' lives."""

from collections.abc import Iterator

from .fields import Data, Fault


class Lives(Data, frozen=True):
    def faults(self) -> Iterator[Fault]:
        yield from ()
