"""The one place that names every game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from game.chase.game import CHASE
from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.hover.game import HOVER
from game.labyrinth.game import LABYRINTH
from game.store.replays import read_replay
from game.wars.game import WARS

if TYPE_CHECKING:
    from game.shell.pages.setup import Menus

GAMES: dict[str, AnyGame] = {game.name: game for game in (WARS, LABYRINTH, CHASE, HOVER)}


def menus() -> "list[Menus]":
    """Each game's pages, which only a window needs."""
    from game.chase.menus import ChaseMenus
    from game.shell.pages.setup import Menus
    from game.wars.menus.title import WarsMenus

    own = {WARS.name: WarsMenus, CHASE.name: ChaseMenus}
    return [own.get(name, Menus)(game) for name, game in GAMES.items()]


@contextmanager
def opened(path: Path) -> Iterator[tuple[AnyGame, Replay]]:
    """A replay and its game. If the game refuses it inside, the message gains the file's name."""
    try:
        replay = read_replay(path)
    except OSError as error:
        raise RefusedError(f"cannot read {path}: {error.strerror}") from error
    try:
        if replay.game not in GAMES:
            raise RefusedError(f"this version has no game called {replay.game!r}")
        yield GAMES[replay.game], replay
    except RefusedError as error:
        raise RefusedError(f"{path.name} cannot be played: {error}") from error
