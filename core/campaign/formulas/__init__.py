"""Pure formulas. The referee feeds them facts, and a commander his reports."""
