"""What every environment steps: a batch of games, with their rewards, screens and recordings."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from game.common import dice
from game.common.batch import Array
from game.common.errors import RefusedError
from game.wars import arenas
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.learning import pickling, rewards
from game.wars.learning.flat import flatten
from game.wars.learning.recording import Recorder
from game.wars.match.world import World, play_turn, start_world
from game.wars.rules.options import OPTIONS, options_from
from game.wars.rules.rivals import racer_names
from game.wars.rules.seats import SHIP
from game.wars.rules.state import Move
from game.wars.rules.terms import FROM_THE_SEED, NOBODY

if TYPE_CHECKING:
    from game.wars.learning.pictures import Pictures
    from game.wars.learning.window import GameWindow

KEYWORDS = tuple(key for key, option in OPTIONS.items() if option.is_keyword)
RENDER_MODES = ("rgb_array", "human")


class Games:
    def __init__(
        self,
        count: int,
        render_mode: str | None,
        keywords: Sequence[str] = KEYWORDS,
        /,
        *,
        level: str | Path | None = None,
        record: str | Path | None = None,
        **given: Any,
    ) -> None:
        for name in given.keys() - keywords:
            raise TypeError(f"Unexpected keyword argument {name!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(
                f"render_mode must be None, 'rgb_array' or 'human', not {render_mode!r}"
            )
        self.options = options_from(**given)
        self._render_mode = render_mode
        self._is_carved = self.options.arena in FROM_THE_SEED and not level
        if count > 1 and (self._is_carved or render_mode == "human"):
            need = f"a {self.options.arena}" if self._is_carved else "a window"
            raise ValueError(
                f"each game needs {need} of its own: use make, or vectorization_mode='async'"
            )
        try:
            arena, _ = arenas.arena_for(self.options, 0, Path(level) if level else None)
            self.world = start_world(self.options, range(count), arena)
        except RefusedError as error:
            raise ValueError(str(error)) from error
        _ = arena.moves  # which a thread is making, and a fork would leave unfinished
        self.turns_played = np.zeros(count, np.int64)
        self._has_begun, self._moves = False, list[Move]()
        self._recorder = Recorder(Path(record)) if record else None

    @property
    def are_over(self) -> Array:
        over: Array = self.world.board.winner != NOBODY
        return over

    def are_over_for(self, seat: int) -> Array:
        """Those that are won, or in which all of its side are out."""
        is_out = ~self.world.board.shield[:, self.options.sides[seat]].any(axis=1)
        over: Array = self.are_over | is_out
        return over

    def checked(self, actions: object, shape: tuple[int, ...]) -> Array:
        given, last = np.asarray(actions), max(self.options.actions)
        if given.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {given.shape}")
        given = given.ravel()
        wrong = given[(given < 0) | (given > int(last))] if given.dtype.kind in "iu" else given
        if len(wrong):
            first = wrong[:1].tolist()[0]
            raise ValueError(f"an action must be a whole number from 0 to {last}, not {first!r}")
        return given.astype(np.int8)

    def reset(
        self, seeds: Sequence[int | None], random: np.random.Generator, wanted: Array | None = None
    ) -> Array:
        """A game that is given no seed follows on from its last one, or at first from `random`."""
        last = self.world.board.seed
        if not self._has_begun:
            self._has_begun, wanted = True, None
            last = random.integers(dice.MAX_SEED, size=len(seeds)).astype(np.uint64)
        chosen = next_seeds(last)
        for game, seed in enumerate(seeds):
            if seed is not None:
                chosen[game] = seed
        games = np.arange(len(seeds)) if wanted is None else wanted.nonzero()[0]
        self._start(games, chosen[games])
        self._moves = []
        return games

    def move_on(self, games: Array) -> None:
        self._start(games, next_seeds(self.world.board.seed[games]))

    def step(self, actions: Mapping[int, Array]) -> None:
        self._require_reset()
        self.world, self._moves = play_turn(self.world, actions)
        self.turns_played = self.turns_played + 1
        for follower in filter(None, (self._recorder, self._screen)):
            follower.follow(self._moves)

    def rewards(self, seat: int, shaped: bool) -> Array:
        return rewards.for_turn(self._moves, seat, shaped)

    def info(self, seat: int) -> dict[str, Any]:
        board = self.world.board
        events = rewards.events_of(self._moves, seat, len(board))
        return {
            "winner": board.winner.astype(int),
            "seed": board.seed.astype(int),
            "events": events,
        }

    def observations(self, seat: int, is_flat: bool) -> Any:
        seen = observe(look(self.world.board, seat))
        return flatten(seen, self.options.told() | {"seat": seat}) if is_flat else seen

    def render(self) -> tuple[Any, ...]:
        self._require_reset()
        return self._screen.render(self.world.board) if self._screen else (None,)

    def close(self) -> None:
        for follower in filter(None, (self._recorder, vars(self).get("_screen"))):
            follower.close()

    def change_future(self, seed: int) -> None:
        """The ships keep their names, and so their tempers."""
        board = self.world.board.copy()
        names = racer_names(int(board.seed[0]), board.options)
        seats = zip(board.options.seats, names, strict=True)
        board.seed[:] = seed
        board.options = board.options.with_seats(
            [seat._replace(name=name) if seat.role is SHIP else seat for seat, name in seats]
        )
        self.world = replace(self.world, board=board)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Games":
        """A world is never changed in place, so a copy shares it. A copy records nothing."""
        twin = object.__new__(Games)
        vars(twin).update(self._own_state())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return self._own_state() | {
            "world": pickling.dumps((self.world.board, self.world.memories))
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        board, memories = pickle.loads(state["world"])
        minds = start_world(state["options"], [0], board.arena).minds
        vars(self).update(state, world=World(minds, board, memories))

    def _own_state(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_screen"}
        return state | {"_recorder": None, "_moves": [], "turns_played": self.turns_played.copy()}

    @cached_property
    def _screen(self) -> "Pictures | GameWindow | None":
        if not self._render_mode:
            return None
        from game.wars.learning.pictures import Pictures
        from game.wars.learning.window import GameWindow

        screen = GameWindow() if self._render_mode == "human" else Pictures()
        screen.begin(self.world.board, np.arange(len(self.world.board)))
        return screen

    def _start(self, games: Array, seeds: Array) -> None:
        arena = None if self._is_carved else self.world.board.arena
        if not len(games):
            return
        fresh = start_world(self.options, seeds.tolist(), arena)
        self.world = (
            fresh if len(games) == len(self.world.board) else self.world.with_games(games, fresh)
        )
        self.turns_played[games] = 0
        for follower in filter(None, (self._recorder, self._screen)):
            follower.begin(self.world.board, games)

    def _require_reset(self) -> None:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset() first")


def next_seeds(seeds: Array) -> Array:
    """Far from every neighbour's, so that the games of a batch never repeat one another."""
    return dice.scramble(seeds, 0) >> 1


def is_whole(value: object, first: float, last: float) -> bool:
    return isinstance(value, Integral) and first <= int(value) <= last


def checked_seed(seed: Any) -> int | None:
    if seed is None:
        return None
    seed = seed.item() if isinstance(seed, np.ndarray) and seed.size == 1 else seed
    if not is_whole(seed, 0, dice.MAX_SEED):
        raise ValueError(f"seed must be a whole number from 0 to {dice.MAX_SEED}, not {seed!r}")
    return int(seed)
