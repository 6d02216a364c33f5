"""MazeWars-v1's observation, with no need of Gymnasium: see docs/environments.md."""

from game.wars.learning.flat import flatten

__all__ = ["flatten"]
