"""Maze Wars: a turn-based race for five gems in a hall of pillars."""
