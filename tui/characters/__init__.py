"""A character's pages: creation, sheet, actions, market, chronicle and the roster."""
