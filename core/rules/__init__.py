"""The types of the data files, and the pure formulas that truth and belief share."""
