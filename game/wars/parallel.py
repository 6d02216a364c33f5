"""Maze Wars for PettingZoo, with a learner in each player's seat: see docs/bots.md."""

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import ParallelEnv

from game.common.runs.rules import TURNS
from game.wars.learning.environments import METADATA, Info, first_of, flat_space
from game.wars.learning.games import KEYWORDS, Games, checked_seed
from game.wars.rules.seats import PLAYER, SHIP

__all__ = ["parallel_env"]


def parallel_env(
    seats: Any = ("player",) * 4,
    render_mode: str | None = None,
    shaped: bool = False,
    max_cycles: int = TURNS.tick_limit,
    **options: Any,
) -> "MazeWarsParallelEnv":
    """`seats` is a list of "player" and "ship", or those with commas between."""
    text = seats if isinstance(seats, str) else ",".join(seats)
    games = Games(1, render_mode, (*KEYWORDS, "seats", "teams"), seats=text, **options)
    if {seat.role for seat in games.options.seats} - {SHIP} != {PLAYER}:
        raise ValueError(f"seats must be players, with or without ships, not {text!r}")
    return MazeWarsParallelEnv(games, render_mode, shaped, max_cycles)


class MazeWarsParallelEnv(ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "maze_wars_v1"}

    def __init__(
        self, games: Games, render_mode: str | None, shaped: bool, max_cycles: int
    ) -> None:
        self._games, self.render_mode, self._is_shaped = games, render_mode, shaped
        self.max_cycles, board = max_cycles, games.world.board
        self._seats = {f"player_{seat}": seat for seat in board.options.players}
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.observation_spaces = {agent: flat_space(board) for agent in self._seats}
        self.action_spaces = {
            agent: gymnasium.spaces.Discrete(len(board.options.actions)) for agent in self._seats
        }

    def observation_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Info, Info]:
        self._games.reset([checked_seed(seed)], np.random.default_rng())
        self.agents, rows = self.possible_agents[:], self._games.world.board.arena.rows()
        return self._observations(), {a: info | {"rows": rows} for a, info in self._infos().items()}

    def step(self, actions: Info) -> tuple[Info, Info, Info, Info, Info]:
        games, seats = self._games, self._seats
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset() first")
        if seats.keys() != actions.keys():
            raise ValueError(f"actions must be for {list(seats)}, not {list(actions)}")
        games.step({seat: games.checked(actions[agent], ()) for agent, seat in seats.items()})
        rewards = {a: float(games.rewards(seat, self._is_shaped)[0]) for a, seat in seats.items()}
        ends = bool(games.are_over[0]), bool(games.turns_played[0] >= self.max_cycles)
        terminated, truncated = (dict.fromkeys(seats, has_ended) for has_ended in ends)
        self.agents = [] if any(ends) else self.agents
        return self._observations(), rewards, terminated, truncated, self._infos()

    def render(self) -> Any:
        return self._games.render()[0]

    def close(self) -> None:
        self._games.close()

    def _observations(self) -> Info:
        return {a: self._games.observations(seat, True)[0] for a, seat in self._seats.items()}

    def _infos(self) -> Info:
        return {agent: first_of(self._games.info(seat)) for agent, seat in self._seats.items()}
