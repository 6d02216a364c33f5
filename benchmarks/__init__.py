"""Timings of the game and its engine beside their peers. Not part of the installed package."""
