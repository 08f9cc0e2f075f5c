"""The turn: joins the truth to the minds."""
