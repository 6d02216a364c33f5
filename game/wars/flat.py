"""MazeWars-v1's observation for a bot's file, which needs no Gymnasium: see docs/bots.md."""

from game.wars.learning.flat import flatten

__all__ = ["flatten"]
