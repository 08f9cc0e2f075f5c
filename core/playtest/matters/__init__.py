"""Measures which rule values, cards and troops make a difference to a scenario."""
