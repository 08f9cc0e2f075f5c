"""The campaign's rule values, and the pure formulas that referee and commanders share."""
