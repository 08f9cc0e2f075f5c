"""The types of the rule files, their checks, and the dice test that every game uses."""
