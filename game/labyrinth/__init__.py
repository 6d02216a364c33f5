"""Labyrinth: a dark maze, walked by torchlight."""
