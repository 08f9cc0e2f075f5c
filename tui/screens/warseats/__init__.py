"""A campaign beyond the solo map: its bench, its replay, and the seats at a shared table."""
