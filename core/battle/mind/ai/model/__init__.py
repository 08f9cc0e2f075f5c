"""The cheap model of a battle on which a general tries his plans, many at once."""
