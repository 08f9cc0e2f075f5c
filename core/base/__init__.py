"""Cells, ids, keyed dice and errors: what every other layer stands on."""
