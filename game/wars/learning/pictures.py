"""Draws an environment's games when their pictures are asked for."""

from collections import deque

import numpy as np

from engine.host.headless import Headless
from game.common.batch import Array
from game.common.player import Player
from game.common.runs.rules import AT_REST
from game.wars.client.hud.log import REMEMBERED_TURNS
from game.wars.rules.state import Board, Move, moves_of_game
from game.wars.spectator import Spectator

PICTURE_SIZE = (960, 540)


def presenter_for(board: Board) -> Spectator:
    presenter = Spectator(board, Player(), advises=True)
    presenter.begin(board)
    return presenter


class Pictures:
    """Until one is asked for, it only remembers the last few turns."""

    def __init__(self) -> None:
        self._unshown: deque[list[Move]] = deque(maxlen=REMEMBERED_TURNS)
        self._turns = 0  # so far, in all
        self._began: dict[int, int] = {}  # by game: on which of those
        self._shown: dict[
            int, tuple[Spectator, int]
        ] = {}  # by game, with the turns that it has seen
        self._screen: Headless | None = None

    def begin(self, board: Board, games: Array) -> None:
        for game in games.tolist():
            self._began[game] = self._turns
            self._shown.pop(game, None)

    def follow(self, moves: list[Move]) -> None:
        self._unshown.append(moves)
        self._turns += 1

    def render(self, board: Board) -> tuple[Array, ...]:
        self._screen = screen = self._screen or Headless(PICTURE_SIZE)
        pictures = []
        with screen.context:  # another environment's may be the current one
            for game in range(len(board)):
                # Time moves on with each turn, so that every picture is of things at rest.
                now = AT_REST * int(board.turn[game])
                screen.present(self._caught_up(board, game).frame(now + AT_REST, PICTURE_SIZE, 1))
                pictures.append(np.array(screen.picture()))
        return tuple(pictures)

    def close(self) -> None:
        if self._screen:
            self._screen.destroy()
            self._screen = None

    def _caught_up(self, board: Board, game: int) -> Spectator:
        presenter, seen = self._shown.get(game, (None, self._began.get(game, 0)))
        missed = list(self._unshown)[max(len(self._unshown) - (self._turns - seen), 0) :]
        turns = [moves_of_game(moves, game) for moves in missed]
        if not presenter or len(turns) < self._turns - seen:
            presenter = presenter_for(turns[0][0].before if turns else board.only(np.array([game])))
        for moves in turns:
            presenter.show(moves[-1].after, moves, AT_REST * int(moves[0].before.turn[0]))
        presenter.take_feedback(0)
        self._shown[game] = presenter, self._turns
        return presenter
