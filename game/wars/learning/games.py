"""What every environment steps: a batch of games, with their rewards, screens and recordings.

Each player's seat has a learner. Arrays have a row for each, with the rows of a game together.
"""

import pickle
from collections.abc import Sequence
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
from game.wars.knowledge.further import events_by_seat, further
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.knowledge.sight import Sight
from game.wars.learning import pickling, rewards
from game.wars.learning.flat import flatten_seats
from game.wars.learning.recording import Recorder
from game.wars.match.world import World, play_turn, start_world
from game.wars.rules.options import OPTIONS, options_from
from game.wars.rules.rivals import racer_names
from game.wars.rules.seats import PLAYER, SHIP
from game.wars.rules.state import Move
from game.wars.rules.terms import FROM_THE_SEED, NOBODY

if TYPE_CHECKING:
    from game.wars.learning.pictures import Pictures
    from game.wars.learning.window import GameWindow

KEYWORDS = (*(key for key, option in OPTIONS.items() if option.is_keyword), "teams")
RENDER_MODES = ("rgb_array", "human")


class Games:
    def __init__(
        self,
        rows: int | None,
        render_mode: str | None,
        /,
        *,
        seats: str | Sequence[str] = "player,ship,ship,ship",
        level: str | Path | None = None,
        record: str | Path | None = None,
        **given: Any,
    ) -> None:
        """With no number of rows it has one game."""
        for name in given.keys() - KEYWORDS:
            raise TypeError(f"Unexpected keyword argument {name!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(
                f"render_mode must be None, 'rgb_array' or 'human', not {render_mode!r}"
            )
        seats = seats if isinstance(seats, str) else ",".join(seats)
        self.options = options_from(**given, seats=seats)
        self.learners = self.options.players
        if {seat.role for seat in self.options.seats} - {SHIP} != {PLAYER}:
            raise ValueError(f"seats must be players, with or without ships, not {seats!r}")
        count, left_over = divmod(rows or len(self.learners), len(self.learners))
        if left_over:
            raise ValueError(
                f"each of a game's {len(self.learners)} players is a row, so use parallel_env, "
                f"or make_vec with a num_envs that {len(self.learners)} divides"
            )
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
        """By game: those that are won, or in which every learner's side is out."""
        board, sides = self.world.board, self.options.sides
        theirs = [seat for learner in self.learners for seat in sides[learner]]
        over: Array = (board.winner != NOBODY) | ~board.shield[:, theirs].any(axis=1)
        return over

    def by_row(self, by_game: Array) -> Array:
        return by_game.repeat(len(self.learners))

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

    def step(self, actions: Array) -> None:
        self._require_reset()
        by_seat = np.ascontiguousarray(actions.reshape(-1, len(self.learners)).T)
        chosen = dict(zip(self.learners, by_seat, strict=True))
        self.world, self._moves = play_turn(self.world, chosen)
        self.turns_played = self.turns_played + 1
        for follower in filter(None, (self._recorder, self._screen)):
            follower.follow(self._moves)

    def rewards(self, shaped: bool) -> Array:
        events = self._events() if shaped else [None] * len(self.learners)
        seats = zip(self.learners, events, strict=True)
        return _rows([rewards.for_turn(self._moves, seat, own) for seat, own in seats])

    def perceive(self, is_flat: bool, begun: Array | None = None) -> tuple[Any, dict[str, Any]]:
        """The observations and the `info`. Nothing has happened in games that have just `begun`."""
        sights = [look(self.world.board, seat) for seat in self.learners]
        return self._observations(sights, is_flat), self._info(sights, begun)

    def _events(self) -> list[dict[str, Array]]:
        events = events_by_seat(self._moves, len(self.options.seats), len(self.world.board))
        return [{name: to[seat] for name, to in events.items()} for seat in self.learners]

    def _info(self, sights: Sequence[Sight], begun: Array | None) -> dict[str, Any]:
        board, events = self.world.board, self._events()
        more = [further(board, sight, self._moves) for sight in sights]
        for happened, own in zip(events, more, strict=True) if begun is not None else ():
            own["hit_from"][begun] = NOBODY
            for in_games in happened.values():
                in_games[begun] = False
        return {
            "winner": self.by_row(board.winner.astype(int)),
            "seed": self.by_row(board.seed.astype(int)),
            "seat": np.tile(self.learners, len(board)),
            "events": _rows_by_name(events),
            **_rows_by_name(more),
        }

    def _observations(self, sights: Sequence[Sight], is_flat: bool) -> Any:
        seen = list(map(observe, sights))
        if is_flat:
            games = [self.options.told() | {"seat": seat} for seat in self.learners]
            return flatten_seats(list(zip(seen, games, strict=True)))
        return {k: np.ascontiguousarray(v, np.int32) for k, v in _rows_by_name(seen).items()}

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


def _rows(by_learner: Sequence[Array]) -> Array:
    if len(by_learner) == 1:
        return by_learner[0]
    return np.stack(by_learner, axis=1).reshape(-1, *by_learner[0].shape[1:])


def _rows_by_name(by_learner: Sequence[dict[str, Array]]) -> dict[str, Array]:
    return {name: _rows([each[name] for each in by_learner]) for name in by_learner[0]}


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
