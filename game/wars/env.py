"""Maze Wars for Gymnasium. Importing this registers `MazeWars-v0`: see docs/bots.md."""

import gymnasium

from game.common.runs.rules import TURNS
from game.wars.bots.environments import MazeWarsEnv, MazeWarsVectorEnv

__all__ = ["MazeWarsEnv", "MazeWarsVectorEnv"]

gymnasium.register(
    "MazeWars-v0",
    entry_point=f"{__name__}:MazeWarsEnv",
    vector_entry_point=f"{__name__}:MazeWarsVectorEnv",
    max_episode_steps=TURNS.tick_limit,
)
