"""Scores and replays. Choosing either watches the game."""

from bisect import insort
from collections.abc import Iterable
from datetime import datetime
from functools import partial

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.progress import Tally
from game.common.replay import Replay
from game.common.text import plain
from game.shell.menu import Item, Menu
from game.shell.menu_look import MenuLayout, centred
from game.shell.page import Shell
from game.shell.pages.watching import Watching
from game.store.scores import Score

NOTHING_YET = "Finish a game, and it will be here."
WIDE = 800
REPLAYS_A_PAGE = 50


class Listing(Menu):
    """Rows that do not change while it is open."""

    def __init__(self, shell: Shell, title: str, items: Iterable[Item]) -> None:
        super().__init__(shell)
        self.title, self._items = title, list(items)

    def items(self) -> list[Item]:
        return [*self._items, Item("Back", self.back, help="" if self._items else NOTHING_YET)]

    def layout(self, count: int) -> MenuLayout:
        return centred(self.shell.screen, count, WIDE)


class Scores(Listing):
    """A row for each game, which leads to its boards, the latest first."""

    def __init__(self, shell: Shell) -> None:
        self._scores, self._progress = shell.store.scores(), shell.store.progress()
        rivals = Item(
            "Your rivals", self._open_rivals, help="Your wins and losses against each one."
        )
        super().__init__(shell, "Scores", [*map(self._item_for, shell.games.values()), rivals])

    def _item_for(self, game: AnyGame) -> Item:
        tally = self._progress.games.get(game.name, Tally())
        played = f"{tally.wins + tally.losses:,} played, {tally.wins:,} won"
        return Item(game.title, partial(self._open_boards, game), played * (tally != Tally()))

    def _open_boards(self, game: AnyGame) -> None:
        boards: dict[str, list[Score]] = {}
        for score in sorted(self._scores, key=lambda score: score.played, reverse=True):
            if score.game == game.name:
                insort(boards.setdefault(score.board, []), score, key=lambda score: score.rank)
        items = (
            Item(
                plain(board),
                partial(self._open_board, scores),
                plain(scores[0].summary),
                help=plain(board),
            )
            for board, scores in boards.items()
        )
        self.shell.open(Listing(self.shell, f"Scores: {game.title}", items))

    def _open_board(self, scores: list[Score]) -> None:
        items = (
            Item(
                f"{rank}.  {plain(score.summary)}",
                partial(watch, self.shell, score.replay),
                when(score.played),
                help="Choose it to watch the game.",
            )
            for rank, score in enumerate(scores, 1)
        )
        self.shell.open(Listing(self.shell, plain(scores[0].board), items))

    def _open_rivals(self) -> None:
        rivals = sorted(
            self._progress.rivals.items(), key=lambda each: -each[1].wins - each[1].losses
        )
        how = "A win counts against every rival, and a loss against whoever won."
        items = (
            Item(plain(name), None, f"{t.wins:,} won, {t.losses:,} lost", help=how)
            for name, t in rivals
        )
        self.shell.open(Listing(self.shell, "Your rivals", items))


class Replays(Listing):
    """A page of them at a time, since each row has to read its file."""

    def __init__(self, shell: Shell, names: list[str] | None = None) -> None:
        shell.store.finish()
        names = shell.store.replay_names() if names is None else names
        items = [
            Item(
                f"{shell.games[replay.game].title}: {plain(replay.summary)}",
                partial(watch, shell, name),
                when(replay.played),
                help=level_name(replay),
            )
            for name in names[:REPLAYS_A_PAGE]
            if (replay := shell.store.load_replay(name)) and replay.game in shell.games
        ]
        if older := names[REPLAYS_A_PAGE:]:
            more = f"{len(older):,} more"
            items.append(Item("Older replays", lambda: shell.open(Replays(shell, older)), more))
        super().__init__(shell, "Replays", items)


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
