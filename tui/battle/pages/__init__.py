"""The battle's pages."""
