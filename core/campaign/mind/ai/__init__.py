"""The computer's lords, and any commander who is given a free hand."""
