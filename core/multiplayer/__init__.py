"""A game that several people share: seats, sealed commits, the clock and the umpire."""
