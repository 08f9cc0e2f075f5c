"""A kit for playing at a table, as a PDF."""
