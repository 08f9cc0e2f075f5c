"""Pure functions from a View to glyphs and sentences."""
