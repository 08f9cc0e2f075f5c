"""The upgrade of a save from format 1 to 2."""
