"""Stores a game as it is played: its save, its result, and any recording that was asked for."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from game.common.contract import AnyGame
from game.common.runs.run import Run
from game.shell.page import Shell
from game.shell.saved_games import least_valuable
from game.store.saves import Save, Slot

SAVES_EVERY = 4  # seconds, in a game with a clock


class Autosaver:
    def __init__(
        self, shell: Shell, game: AnyGame, run: Run[Any], level_file: Path | None, slot: Slot
    ) -> None:
        self.recording: Path | None = None
        self._shell, self._game, self._slot = shell, game, slot
        self._level_file = os.fsencode(level_file.absolute()) if level_file else b""
        self._kept = run.tape, run.progress
        self._has_recorded_an_ending = False
        self._begun: object = None  # the tape that was stored last
        self._found = frozenset[str]()

    def follow(self, run: Run[Any]) -> None:
        """Call it after each frame."""
        tape, ticks = self._kept
        unsaved = run.progress - ticks * (run.tape is tape)
        if (
            run.result
            or not run.has_clock
            or unsaved >= SAVES_EVERY * self._game.pace.ticks_a_second
        ):
            self.store(run)

    def store(self, run: Run[Any]) -> None:
        shell, game = self._shell, self._game
        if (run.tape, run.progress) == self._kept or not run.progress:
            return
        if run.day and run.tape is not self._begun:
            shell.store.begin_day(run.day)
        self._begun = run.tape
        if not (finds := run.finds) <= self._found:
            self._found |= finds
            shell.store.add_finds(self._found)
        self._kept, replay, result = (run.tape, run.progress), run.replay(), run.result
        # A held key starts the next run at once, which should not cost a finished one.
        if self.recording and (result or not self._has_recorded_an_ending):
            shell.store.record(self.recording, replay)
            self._has_recorded_an_ending = bool(result) and game.pace.is_real_time
        for choice in game.setup.choices:
            value = replay.options.get(choice.key)
            if choice.follows_play and not self._level_file and value in choice.values:
                shell.remember(game, choice, value)
        if result and game.setup.series:  # whose save is the match, which goes on
            shell.store.finish_game(replay, result)
        elif result:
            shell.store.finish_game(replay, result, self._slot)
            self._slot = Slot()
        if result and result.ends_tips and shell.player.settings.tips:
            shell.change(tips=False)
        if game.setup.series or not result:
            save = Save(replay, run.state(), self._level_file)
            shell.store.saves.put(self._slot, save, partial(least_valuable, game), run.has_stakes)

    def leave(self, run: Run[Any]) -> None:
        self.store(run)
        if self.recording and not (self._kept[1] or self.recording.exists()):
            self._shell.store.record(self.recording, run.replay())

    def give_up(self) -> None:
        """Forgets the run's save, where no next turn will soon replace it."""
        if self._game.pace.is_real_time and not self._game.setup.series:
            self._shell.store.saves.forget(self._slot)
