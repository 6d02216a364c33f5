"""The Gymnasium environments, single and vector. docs/bots.md describes them."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.common import dice
from game.common.batch import Array
from game.common.runs.rules import AT_REST
from game.wars.bots.spaces import observation_space
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.options import Options, is_whole
from game.wars.playing.race import play_turn, start_race
from game.wars.playing.simulation import TURN_LIMIT
from game.wars.rules.terms import NOBODY, Action

if TYPE_CHECKING:
    from engine.host.headless import Headless
    from game.wars.playing.run import WarsRun

BOT = 0  # its seat
OPTIONS = ("difficulty", "hall", "attention", "ships_ignore_gem")
PICTURE_SIZE = (960, 540)
METADATA = {"render_modes": ["rgb_array"], "render_fps": 6}

Observation = dict[str, Array]
Info = dict[str, Any]


class MazeWarsEnv(gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._games = Games(1, checked_options(options), render_mode)
        self.render_mode = render_mode
        self.observation_space = observation_space(self._games.options.hall)
        self.action_space = gymnasium.spaces.Discrete(len(Action))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=checked_seed(seed))
        self._games.reset([seed], self.np_random)
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        rewards, terminated = self._games.step(checked_actions(action, ()))
        return self._observation(), float(rewards[0]), bool(terminated[0]), False, self._info()

    def render(self) -> Any:
        return self._games.pictures()[0] if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def _observation(self) -> Observation:
        return {name: array[0] for name, array in self._games.observations().items()}

    def _info(self) -> Info:
        return {"winner": int(self._games.race.board.winner[0])}


class MazeWarsVectorEnv(VectorEnv[Observation, Array, Array]):
    """A game that ends is replaced on the next step, which ignores that game's action."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = TURN_LIMIT,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if not is_whole(num_envs, 1, math.inf):
            raise ValueError(f"num_envs must be a whole number from 1 up, not {num_envs!r}")
        if max_episode_steps is not None and not is_whole(max_episode_steps, 1, math.inf):
            raise ValueError(f"max_episode_steps must be from 1 up, not {max_episode_steps!r}")
        self._games = Games(num_envs, checked_options(options), render_mode)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = observation_space(self._games.options.hall)
        self.single_action_space = gymnasium.spaces.Discrete(len(Action))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._turn_limit = max_episode_steps or TURN_LIMIT
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"a list of seeds must have {self.num_envs}, not {len(seed)}")
            seeds = list(map(checked_seed, seed))
        else:
            first = checked_seed(seed)
            super().reset(seed=first)
            seeds = [None if first is None else first + game for game in range(self.num_envs)]
        wanted = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        self._games.reset(seeds, self.np_random, wanted)
        self._ended &= ~wanted
        return self._games.observations(), self._info()

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        rewards, terminated = self._games.step(checked_actions(actions, (self.num_envs,)))
        if self._ended.any():
            self._games.move_on(self._ended.nonzero()[0])
            rewards[self._ended] = terminated[self._ended] = 0
        truncated = self._games.turns_played >= self._turn_limit
        self._ended = terminated | truncated
        return self._games.observations(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._games.pictures() if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        if hasattr(self, "_games"):  # Gymnasium 1.1 closes even one whose options were refused
            self._games.close()

    def _info(self) -> Info:
        winners = self._games.race.board.winner.astype(int)
        return {"winner": winners, "_winner": np.ones(self.num_envs, bool)}


class Games:
    """What both environments step: a batch of races and, if they are to be drawn, a screen each."""

    def __init__(self, count: int, options: Options, render_mode: str | None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode must be None or 'rgb_array', not {render_mode!r}")
        self.options = options
        self.race = start_race(options, range(count))
        self.turns_played = np.zeros(count, np.int64)
        self._has_begun = False
        self._headless: Headless | None = None
        self._runs: list[WarsRun] = []
        self._now = 0.0  # moves on with each turn, so that every picture is of things at rest
        if render_mode:
            from game.common.player import Player
            from game.wars.playing import run

            self._runs = [run.WarsRun.start(options, 0, Player()) for _ in range(count)]

    def reset(
        self, seeds: Sequence[int | None], random: np.random.Generator, wanted: Array | None = None
    ) -> None:
        """A game that is given no seed follows on from its last one, or at first from `random`."""
        if not self._has_begun:
            self._has_begun, wanted = True, None
            self.race.board.seed[:] = random.integers(dice.MAX_SEED, size=len(seeds))
        chosen = next_seeds(self.race.board.seed)
        for game, seed in enumerate(seeds):
            if seed is not None:
                chosen[game] = seed
        games = np.arange(len(seeds)) if wanted is None else wanted.nonzero()[0]
        self._start(games, chosen[games])

    def move_on(self, games: Array) -> None:
        self._start(games, next_seeds(self.race.board.seed[games]))

    def step(self, actions: Array) -> tuple[Array, Array]:
        """Plays a turn, and returns the rewards and which games are over."""
        self._require_reset()
        self.race, moves = play_turn(self.race, {BOT: actions})
        self.turns_played += 1
        for game, run in enumerate(self._runs):
            run.tick(self._now, Action(actions[game]))
            run.update(self._now)
        self._now += AT_REST
        return moves[BOT].outcome.took_gem.astype(float), self.race.board.winner != NOBODY

    def observations(self) -> Observation:
        return observe(look(self.race.board, BOT))

    def pictures(self) -> tuple[Array, ...]:
        from engine.host import headless

        self._require_reset()
        self._headless = screen = self._headless or headless.Headless(PICTURE_SIZE)
        pictures = []
        with screen.context:  # another environment's may be the current one
            for run in self._runs:
                screen.present(run.frame(self._now, PICTURE_SIZE))
                pictures.append(np.array(screen.picture()))
        return tuple(pictures)

    def close(self) -> None:
        if self._headless:
            self._headless.destroy()
            self._headless = None

    def _start(self, games: Array, seeds: Array) -> None:
        self.race = self.race.with_games(games, start_race(self.options, seeds.tolist()))
        self.turns_played[games] = 0
        if self._runs:
            for game, seed in zip(games, seeds.tolist(), strict=True):
                self._runs[game].restart(seed)

    def _require_reset(self) -> None:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset() first")


def next_seeds(seeds: Array) -> Array:
    """Far from every neighbour's, so that the games of a batch never repeat one another."""
    return dice.scramble(seeds, 0) >> 1


def checked_options(options: dict[str, Any]) -> Options:
    for name in options.keys() - OPTIONS:
        raise TypeError(f"Unexpected keyword argument {name!r}")
    return Options(**options)


def checked_seed(seed: Any) -> int | None:
    if seed is None:
        return None
    if not is_whole(seed, 0, dice.MAX_SEED):
        raise ValueError(f"seed must be a whole number from 0 to {dice.MAX_SEED}, not {seed!r}")
    return int(seed)


def checked_actions(actions: object, shape: tuple[int, ...]) -> Array:
    given = np.asarray(actions)
    if given.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
    given = given.ravel()
    wrong = given[(given < 0) | (given >= len(Action))] if given.dtype.kind in "iu" else given
    if len(wrong):
        first = wrong[:1].tolist()[0]
        raise ValueError(f"an action must be a whole number from 0 to 5, not {first!r}")
    return given.astype(np.int8)
