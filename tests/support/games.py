"""Short ways to drive any game through its contract."""

from pathlib import Path

from game.common.player import Player
from game.common.runs import tape
from game.common.runs.piloting import Film


def request_for(game, seed=0, level=None, **chosen):
    return game.setup.request(chosen, seed, Path(level) if level else None)


def started(game, seed=0, **chosen):
    return game.start(request_for(game, seed, **chosen), Player())


def frame_of(run, now, size=(1280, 720)):
    """Updates the run and describes it, as the loop does."""
    run.update(now)
    return run.frame(now, size)


def recorded(game, seed=0, **chosen):
    """The pilot's replay."""
    return Film(game, request_for(game, seed, **chosen), game.pace.tick_limit).run.replay()


def verdict_on(game, replay):
    return tape.verify(game.rules_of(replay), replay, int)
