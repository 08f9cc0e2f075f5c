"""A campaign played on this machine."""
