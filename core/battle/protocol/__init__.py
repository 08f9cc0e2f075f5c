"""What crosses the fog: orders, cards, observations, events and dispatches."""
