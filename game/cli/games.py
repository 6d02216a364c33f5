"""The one place that names every game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.chase.game import CHASE
from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.hover.game import HOVER
from game.labyrinth.game import LABYRINTH
from game.store.replays import read_replay
from game.wars.game import WARS

GAMES: dict[str, AnyGame] = {game.name: game for game in (WARS, LABYRINTH, CHASE, HOVER)}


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
