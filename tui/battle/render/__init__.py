"""Pure functions from a battle's view to glyphs and sentences."""
