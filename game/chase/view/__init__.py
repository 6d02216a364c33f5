"""The board and what is on it."""
