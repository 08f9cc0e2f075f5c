"""The battle. Its folders are layers; docs/architecture.md shows which may import which."""
