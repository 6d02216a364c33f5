"""The Gymnasium environments, single and vector. docs/environments.md describes them."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.common.batch import Array, any_of
from game.common.runs.rules import TURNS
from game.wars.learning.games import RENDER_MODES, Games, checked_seed, is_whole
from game.wars.learning.spaces import flat_space, observation_space

METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 6}

Info = dict[str, Any]


class MazeWarsEnv(gymnasium.Env[Any, Any]):
    metadata = METADATA
    _is_flat = _is_shaped = False

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._games, self.render_mode = Games(1, render_mode, **options), render_mode
        space_of = flat_space if self._is_flat else observation_space
        self.observation_space = space_of(self._games.world.board)
        self.action_space = gymnasium.spaces.Discrete(len(self._games.options.actions))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=(seed := checked_seed(seed)))
        self._games.reset([seed], self.np_random)
        seen, info = self._perceive()
        return seen, info | {"rows": self._games.world.board.arena.rows()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        self._games.step(self._games.checked(action, ()))
        reward = float(self._games.rewards(self._is_shaped)[0])
        seen, info = self._perceive()
        return seen, reward, bool(self._games.are_over[0]), False, info

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def clone(self, seed: int | None = None) -> Self:
        """The same board. With a seed it has another future: gems, crates and returns differ."""
        twin = copy.deepcopy(self)
        if (seed := checked_seed(seed)) is not None:
            twin._games.change_future(seed)
        return twin

    def _perceive(self) -> tuple[Any, Info]:
        seen, info = self._games.perceive(self._is_flat)
        return seen[0] if self._is_flat else {k: v[0] for k, v in seen.items()}, row_of(info, 0)


class MazeWarsVectorEnv(VectorEnv[Any, Array, Array]):
    """A game that ends is replaced on the next step, which ignores that game's actions.

    With several players, each is a row, and `num_envs` counts the rows.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    _is_flat = _is_shaped = False

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = TURNS.tick_limit,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if not is_whole(num_envs, 1, math.inf):
            raise ValueError(f"num_envs must be a whole number from 1 up, not {num_envs!r}")
        if max_episode_steps not in (None, -1) and not is_whole(max_episode_steps, 1, math.inf):
            raise ValueError(
                f"max_episode_steps must be -1, or from 1 up, not {max_episode_steps!r}"
            )
        self._games = Games(num_envs, render_mode, **options)
        self.num_envs, self.render_mode = num_envs, render_mode
        space_of = flat_space if self._is_flat else observation_space
        self.single_observation_space = space_of(self._games.world.board)
        self.single_action_space = gymnasium.spaces.Discrete(len(self._games.options.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._turn_limit = (
            math.inf if max_episode_steps == -1 else max_episode_steps or TURNS.tick_limit
        )
        self._ended = np.zeros(len(self._games.world.board), bool)  # by game

    def reset(
        self, *, seed: int | Sequence[int | None] | Array | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        seed, count = seed.tolist() if isinstance(seed, np.ndarray) else seed, len(self._ended)
        if isinstance(seed, Sequence):
            if len(seed) != count:
                raise ValueError(f"a list of seeds must have {count}, one a game, not {len(seed)}")
            seeds = list(map(checked_seed, seed))
        else:
            first = checked_seed(seed)
            super().reset(seed=first)
            seeds = [None if first is None else first + game for game in range(count)]
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape {(self.num_envs,)}, not {mask.shape}")
        begun = self._games.reset(seeds, self.np_random, any_of(mask.reshape(count, -1), 1))
        self._ended[begun] = False
        return self._perceive(begun)

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, Info]:
        games, begun = self._games, self._ended.nonzero()[0]
        games.step(games.checked(actions, (self.num_envs,)))
        rewards = games.rewards(self._is_shaped)
        rewards[games.by_row(self._ended)] = 0
        games.move_on(begun)
        are_over, are_cut = games.are_over, games.turns_played >= self._turn_limit
        self._ended = are_over | are_cut
        seen, info = self._perceive(begun)
        return seen, rewards, games.by_row(are_over), games.by_row(are_cut), info

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(picture for picture in self._games.render() for _ in self._games.learners)

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_games"):  # Gymnasium 1.1 closes even one whose options were refused
            self._games.close()

    def _perceive(self, begun: Array) -> tuple[Any, Info]:
        """As Gymnasium gathers `info` from single environments, each key has a mask of its rows."""

        def masked(info: Info) -> Info:
            return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

        seen, info = self._games.perceive(self._is_flat, begun)
        info = masked(info | {"events": masked(info["events"])})
        if len(begun):
            has_begun = self._games.by_row(np.bincount(begun, minlength=len(self._ended)) > 0)
            (rows := np.empty((), object))[()] = self._games.world.board.arena.rows()
            info["rows"], info["_rows"] = np.where(has_begun, rows, np.array(None)), has_begun
        return seen, info


class FlatEnv(MazeWarsEnv):
    _is_flat = True

    def __init__(
        self, render_mode: str | None = None, shaped: bool = False, **options: Any
    ) -> None:
        super().__init__(render_mode, **options)
        self._is_shaped = shaped


class FlatVectorEnv(MazeWarsVectorEnv):
    _is_flat = True

    def __init__(self, num_envs: int = 1, shaped: bool = False, **options: Any) -> None:
        super().__init__(num_envs, **options)
        self._is_shaped = shaped


def row_of(info: Info, row: int) -> Info:
    """With plain values for its single numbers."""
    return {
        key: row_of(v, row) if isinstance(v, dict) else v[row] if v.ndim > 1 else v[row].item()
        for key, v in info.items()
    }
