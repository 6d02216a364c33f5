"""Scores and replays. Choosing either watches the game."""

from datetime import datetime
from functools import partial

from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.text import plain
from game.shell.menu import Item, Menu, neighbour
from game.shell.menu_look import MenuLayout, centred
from game.shell.page import Shell
from game.shell.pages.watching import Watching
from game.store.store import BEST_KEPT

NOTHING_YET = "Finish a game, and it will be here."
WIDE = 800


class ScoreBoards(Menu):
    title = "Scores"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scores = [score for score in shell.store.scores() if score.game in shell.games]
        self._boards = list(dict.fromkeys((score.game, score.board) for score in self._scores))
        latest = max(self._scores, key=lambda score: score.played, default=None)
        self._board = (latest.game, latest.board) if latest else ("", "")

    def items(self) -> list[Item]:
        if not self._scores:
            return [Item("Back", self.back, help=NOTHING_YET)]
        game, board = self._board
        title = self.shell.games[game].title
        self.title = f"Scores: {title}"
        place = f"{self._boards.index(self._board) + 1} of {len(self._boards)}"
        best = [score for score in self._scores if (score.game, score.board) == self._board]
        return [
            Item(plain(board), None, place, self._turn_page, help=f"{title}: {plain(board)}"),
            *(
                Item(
                    f"{rank}.  {plain(score.summary)}",
                    partial(watch, self.shell, score.replay),
                    when(score.played),
                    help="Choose it to watch the game.",
                )
                for rank, score in enumerate(best, 1)
            ),
            self.back_item(),
        ]

    def layout(self, count: int) -> MenuLayout:
        """Gives every score table the same height, so that the arrows stay put."""
        layout = centred(self.shell.screen, BEST_KEPT + 2 if self._scores else count, WIDE)
        return layout._replace(rows=min(count, layout.rows))

    def _turn_page(self, step: int) -> None:
        self._board = neighbour(self._boards, self._board, step)


class Replays(Menu):
    title = "Replays"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.store.finish()
        self._items = [
            Item(
                f"{shell.games[replay.game].title}: {plain(replay.summary)}",
                partial(watch, shell, name),
                when(replay.played),
                help=level_name(replay),
            )
            for name in shell.store.replay_names()
            if (replay := shell.store.load_replay(name)) and replay.game in shell.games
        ]

    def items(self) -> list[Item]:
        return [*self._items, Item("Back", self.back, help="" if self._items else NOTHING_YET)]

    def layout(self, count: int) -> MenuLayout:
        return centred(self.shell.screen, count, WIDE)


def watch(shell: Shell, name: str) -> None:
    if (replay := shell.store.load_replay(name)) and (game := shell.games.get(replay.game)):
        try:
            shell.open(Watching(shell, game, replay))
        except RefusedError as error:
            shell.store.say(f"{name} cannot be played: {error}")


def level_name(replay: Replay) -> str:
    return plain(str(replay.level.get("title") or f"Seed {replay.seed}")[:200])


def when(played: str) -> str:
    try:
        return f"{datetime.fromisoformat(played).astimezone():%d %b %Y, %H:%M}"
    except (ValueError, OverflowError):
        return ""
