"""A replay of Maze Wars, from any seat or from above."""

from collections.abc import Sequence
from itertools import islice

from engine.frame import Frame
from engine.rect import Size
from game.common.contract import Player
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.wars import recording, timing
from game.wars.presenter import Presenter
from game.wars.terms import SEATS

MOST_TICKS = 20_000  # every one is played on opening, to make the bookmarks
TICKS_BETWEEN_BOOKMARKS = 16
LEAD_IN = 12  # ticks shown unseen before the one that is sought, to fill the log


class WarsViewer:
    ticks_a_second = 4.0

    def __init__(self, replay: Replay, player: Player) -> None:
        if replay.ticks > MOST_TICKS:
            raise RefusedError(f"it is over the viewer's limit of {MOST_TICKS:,} turns")
        self.tick = 0
        self._replay = replay
        self._bookmarks = list(
            islice(recording.boards_of(replay), 0, None, TICKS_BETWEEN_BOOKMARKS)
        )
        self._board = self._bookmarks[0]
        self._presenter = Presenter(self._board, player)
        ships = (f"{name}’s view" for name in self._presenter.names[1:])
        self.views: Sequence[str] = ("Your view", *ships, "From above")

    def seek(self, tick: int, now: float) -> None:
        shown_from = max(tick - LEAD_IN, 0)
        bookmark = shown_from // TICKS_BETWEEN_BOOKMARKS
        self.tick, self._board = bookmark * TICKS_BETWEEN_BOOKMARKS, self._bookmarks[bookmark]
        while self.tick < shown_from:
            self.tick += 1
            self._board = recording.replay_turn(self._replay, self.tick, self._board)[-1].after
        self._presenter.begin(self._board)
        while self.tick < tick:
            self.advance(now - timing.ALL_AT_REST)
        self._presenter.hush()

    def advance(self, now: float) -> None:
        self.tick += 1
        moves = recording.replay_turn(self._replay, self.tick, self._board)
        self._board = moves[-1].after
        self._presenter.show(moves, now)

    def frame(self, now: float, size: Size, view: int, blend: float = 1) -> Frame:
        return self._presenter.frame(now, size, view if view < SEATS else None)
