"""Maze Wars for PettingZoo, with a learner in each player's seat: see docs/environments.md."""

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import ParallelEnv

from game.common.batch import Array
from game.common.runs.rules import TURNS
from game.wars.learning.environments import METADATA, Info, row_of
from game.wars.learning.games import Games, checked_seed
from game.wars.learning.spaces import flat_space
from game.wars.learning.whole import whole_board

__all__ = ["parallel_env"]


def parallel_env(
    seats: Any = ("player",) * 4,
    render_mode: str | None = None,
    shaped: bool = False,
    max_cycles: int = TURNS.tick_limit,
    **options: Any,
) -> "MazeWarsParallelEnv":
    """`seats` is a list of "player" and "ship", or those with commas between."""
    games = Games(None, render_mode, seats=seats, **options)
    return MazeWarsParallelEnv(games, render_mode, shaped, max_cycles)


class MazeWarsParallelEnv(ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "maze_wars_v1"}

    def __init__(
        self, games: Games, render_mode: str | None, shaped: bool, max_cycles: int
    ) -> None:
        self._games, self.render_mode, self._is_shaped = games, render_mode, shaped
        self.max_cycles, board = max_cycles, games.world.board
        self._rows = {f"player_{seat}": row for row, seat in enumerate(games.learners)}
        self.possible_agents, self.agents = list(self._rows), list[str]()
        self.observation_spaces = {agent: flat_space(board) for agent in self._rows}
        self.state_space = gymnasium.spaces.Box(0, 1, whole_board(board).shape[1:], np.float32)
        self.action_spaces = {
            agent: gymnasium.spaces.Discrete(len(board.options.actions)) for agent in self._rows
        }

    def observation_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Info, Info]:
        self._games.reset([checked_seed(seed)], np.random.default_rng())
        self.agents, rows = self.possible_agents[:], self._games.world.board.arena.rows()
        seen, infos = self._perceive()
        return seen, {agent: info | {"rows": rows} for agent, info in infos.items()}

    def step(self, actions: Info) -> tuple[Info, Info, Info, Info, Info]:
        games, rows = self._games, self._rows
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset() first")
        if rows.keys() != actions.keys():
            raise ValueError(f"actions must be for {list(rows)}, not {list(actions)}")
        games.step(np.concatenate([games.checked(actions[agent], ()) for agent in rows]))
        rewards = dict(zip(rows, games.rewards(self._is_shaped).tolist(), strict=True))
        ends = bool(games.are_over[0]), bool(games.turns_played[0] >= self.max_cycles)
        terminated, truncated = (dict.fromkeys(rows, has_ended) for has_ended in ends)
        self.agents = [] if any(ends) else self.agents
        seen, infos = self._perceive()
        return seen, rewards, terminated, truncated, infos

    def state(self) -> Array:
        row: Array = whole_board(self._games.world.board)[0]
        return row

    def render(self) -> Any:
        return self._games.render()[0]

    def close(self) -> None:
        self._games.close()

    def _perceive(self) -> tuple[Info, Info]:
        seen, info = self._games.perceive(is_flat=True)
        infos = {agent: row_of(info, row) for agent, row in self._rows.items()}
        return dict(zip(self._rows, np.ascontiguousarray(seen), strict=True)), infos
