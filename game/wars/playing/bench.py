"""Puts bots in their seats, game after game."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.common.batch import Array, Batch
from game.common.bot_file import BotFile
from game.common.replay import Data
from game.wars.botfiles.process import BotProcess
from game.wars.knowledge.observing import seen_by
from game.wars.knowledge.sight import Sight
from game.wars.playing.race import Race
from game.wars.rules.state import Board

WARN = logging.getLogger("mazewars").warning


class Bench:
    def __init__(
        self,
        files: Sequence[BotFile],
        on_fault: Callable[[str], object] = WARN,
    ) -> None:
        self.bots = [BotProcess(file, on_fault) for file in files]

    def seat(self, race: Race) -> Race:
        """Without their files, as when a save is continued, the pilot keeps the bots' seats."""
        return with_bots(race, dict(zip(race.board.match.bots, self.bots, strict=False)))

    def forfeited(self, board: Board) -> list[int]:
        """By seat."""
        return [s for s, bot in zip(board.match.bots, self.bots, strict=False) if bot.has_forfeited]


def with_bots(race: Race, bots: Mapping[int, BotProcess]) -> Race:
    """The race is of a single game, at its opening."""
    minds = list(race.minds)
    for seat, bot in bots.items():
        bot.begin({"type": "start", **terms_of(race.board), "seat": seat}, int(race.board.seed[0]))
        minds[seat] = minds[seat]._replace(decide=partial(_decide, bot), heeds_players=True)
    return replace(race, minds=tuple(minds))


def terms_of(board: Board) -> Data:
    """What a trace and the protocol say of a game as it starts."""
    match = {key: getattr(board.match, key) for key in ("rules", "to", "seats", "teams")}
    return match | {"rows": board.arena.rows()}


def _decide(bot: BotProcess, sight: Sight, memory: Batch) -> tuple[Array, Batch]:
    return np.array([bot.act(seen_by(sight), int(sight.turn[0]))], np.int8), memory
