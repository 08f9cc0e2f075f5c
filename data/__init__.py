"""Shipped rules, scenarios and screen settings."""
