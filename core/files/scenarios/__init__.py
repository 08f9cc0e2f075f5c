"""Scenario files, of battles and of campaigns."""
