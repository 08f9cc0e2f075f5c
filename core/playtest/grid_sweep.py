"""Sums up the batches of a sweep over two keys."""

from collections.abc import Sequence
from itertools import product

from .batch import Batch
from .results import GridCell, GridSweep
from .summary import summarise
from .sweep_values import Axis


def grid_sweep(rows: Axis, columns: Axis, batches: Sequence[Batch]) -> GridSweep:
    """The batches come row by row."""
    steps = [
        GridCell(list(values), summarise(batch))
        for values, batch in zip(product(rows.values, columns.values), batches, strict=True)
    ]
    return GridSweep(
        [rows.key, columns.key], rows.values, columns.values, batches[0].partial, steps
    )
