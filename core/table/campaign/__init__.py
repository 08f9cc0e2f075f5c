"""A campaign at the table: its match, history, umpire, and the chairs of those who play it."""
