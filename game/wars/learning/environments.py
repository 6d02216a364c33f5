"""The Gymnasium environments, single and vector. docs/bots.md describes them."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.common.batch import Array
from game.common.runs.rules import TURNS
from game.wars.knowledge import observing
from game.wars.learning.flat import length_for
from game.wars.learning.games import RENDER_MODES, Games, checked_seed, is_whole
from game.wars.rules import terms
from game.wars.rules.hulls import CAMPING, GEARS, HULLS, MOST_SHIELD, PARRY_REST
from game.wars.rules.state import Board

SEAT = 0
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
        return self._observation(), self._info() | {"rows": self._games.world.board.arena.rows()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        self._games.step({SEAT: self._games.checked(action, ())})
        reward = float(self._games.rewards(SEAT, self._is_shaped)[0])
        return (
            self._observation(),
            reward,
            bool(self._games.are_over_for(SEAT)[0]),
            False,
            self._info(),
        )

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

    def _observation(self) -> Any:
        seen = self._games.observations(SEAT, self._is_flat)
        return seen[0] if self._is_flat else {name: array[0] for name, array in seen.items()}

    def _info(self) -> Info:
        return first_of(self._games.info(SEAT))


class MazeWarsVectorEnv(VectorEnv[Any, Array, Array]):
    """A game that ends is replaced on the next step, which ignores that game's action."""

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
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | Array | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"a list of seeds must have {self.num_envs}, not {len(seed)}")
            seeds = list(map(checked_seed, seed))
        else:
            first = checked_seed(seed)
            super().reset(seed=first)
            seeds = [None if first is None else first + game for game in range(self.num_envs)]
        wanted = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        begun = self._games.reset(seeds, self.np_random, wanted)
        self._ended &= ~wanted
        return self._games.observations(SEAT, self._is_flat), self._info(begun)

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, Info]:
        games, begun = self._games, self._ended.nonzero()[0]
        games.step({SEAT: games.checked(actions, (self.num_envs,))})
        rewards = games.rewards(SEAT, self._is_shaped)
        games.move_on(begun)
        rewards[begun] = 0
        terminated, truncated = games.are_over_for(SEAT), games.turns_played >= self._turn_limit
        self._ended = terminated | truncated
        seen = games.observations(SEAT, self._is_flat)
        return seen, rewards, terminated, truncated, self._info(begun)

    def render(self) -> Any:
        return self._games.render() if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_games"):  # Gymnasium 1.1 closes even one whose options were refused
            self._games.close()

    def _info(self, begun: Array) -> Info:
        """As Gymnasium gathers it from single environments: each key has a mask of who gave it."""

        def masked(info: Info) -> Info:
            return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

        info = self._games.info(SEAT)
        for happened in info["events"].values():
            happened[begun] = False
        info = masked(info | {"events": masked(info["events"])})
        if len(begun):
            info["rows"], info["_rows"] = (
                np.full(self.num_envs, None),
                np.zeros(self.num_envs, bool),
            )
            (rows := np.empty((), object))[()] = self._games.world.board.arena.rows()
            info["rows"][begun], info["_rows"][begun] = rows, True
        return info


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


def first_of(info: Info) -> Info:
    """The first game's, in plain values."""
    return {k: first_of(v) if isinstance(v, dict) else v[0].item() for k, v in info.items()}


UNSEEN = -1
_MOST = np.iinfo(np.int32).max


def observation_space(board: Board) -> spaces.Space[Any]:
    def rows(shape: tuple[int, ...], low: list[int], high: list[int]) -> spaces.Box:
        lows, highs = (np.broadcast_to(bound, shape).astype(np.int32) for bound in (low, high))
        return spaces.Box(lows, highs, dtype=np.int32)

    seats, last = len(board.options.seats), [board.arena.width - 2, board.arena.height - 2]
    thing_low, thing_high = [UNSEEN, UNSEEN, 0, 0], [*last, 1, max(last) - 1]
    options, grid = board.options, board.arena.is_open.shape
    most = [MOST_SHIELD, 1, PARRY_REST, 1, CAMPING, len(HULLS) - 1]
    of_tactics = {
        "state": rows((6,), [UNSEEN], most),
        "states": rows((seats - 1, 6), [UNSEEN], most),
        "gear": rows((1,), [0], [len(GEARS)]),
        "moves": rows((len(options.actions),), [0], [1]),
        "floor": rows(grid, [0], [observing.MINE]),
        "danger": rows(grid, [0], [1]),
    }
    most_gems = options.to + (seats if options.is_tactics else 0)  # one attack may steal several
    return spaces.Dict(
        {
            **(of_tactics if options.is_tactics else {}),
            "pose": rows((3,), [1, 1, 0], [*last, 3]),
            "clear": rows((4,), [0], [max(last) - 1]),
            "gauges": rows((2,), [0], [terms.MAX_ROUNDS, terms.MAX_SHIELD]),
            "clock": rows((2,), [1, 0], [_MOST, terms.TURNS_OUT_OF_REACH]),
            "table": rows((seats, 3), [0], [most_gems, _MOST, _MOST]),
            "ships": rows((seats - 1, 6), [*thing_low, UNSEEN, 0], [*thing_high, 3, 1]),
            "crates": rows((len(board.options.crate_kinds), 4), thing_low, thing_high),
            "gem": rows((4,), thing_low, thing_high),
            "box": rows((4,), [UNSEEN], last * 2),
            "warnings": rows((4,), [0], [1]),
        }
    )


def flat_space(board: Board) -> spaces.Box:
    return spaces.Box(
        -1, 1, (length_for(len(board.options.seats), board.options.is_tactics),), np.float32
    )
