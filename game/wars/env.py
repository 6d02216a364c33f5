"""Maze Wars for Gymnasium. Importing this registers its environments: see docs/environments.md."""

import gymnasium

from game.common.runs.rules import TURNS
from game.wars.learning import environments
from game.wars.learning.environments import MazeWarsEnv, MazeWarsVectorEnv

__all__ = ["MazeWarsEnv", "MazeWarsVectorEnv"]

for version, module, kind in ((0, __name__, "MazeWars"), (1, environments.__name__, "Flat")):
    gymnasium.register(
        f"MazeWars-v{version}",
        entry_point=f"{module}:{kind}Env",
        vector_entry_point=f"{module}:{kind}VectorEnv",
        max_episode_steps=TURNS.tick_limit,
    )

# Under the same name, Gymnasium would warn that version 0 is out of date, which it is not.
gymnasium.registry["MazeWars-v1"].name = "MazeWarsFlat"
