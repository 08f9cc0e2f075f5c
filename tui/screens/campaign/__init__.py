"""The screens of a campaign: a lord's own, its bench and replay, and the seats at a table."""
