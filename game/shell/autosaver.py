"""Stores a game as it is played: its save, its result, and any recording that was asked for."""

import os
from pathlib import Path
from typing import Any

from game.common.contract import AnyGame
from game.common.runs.run import Run
from game.shell.page import Shell
from game.store.store import Save


class Autosaver:
    def __init__(self, shell: Shell, game: AnyGame, run: Run[Any], level_file: Path | None) -> None:
        self.recording: Path | None = None
        self._shell, self._game = shell, game
        self._level_file = os.fsencode(level_file.absolute()) if level_file else b""
        self._kept: tuple[int, int] | None = (run.seed, run.progress)
        self._owns_save = run.progress > 0
        self._has_recorded = self._has_recorded_an_ending = False

    def follow(self, run: Run[Any]) -> None:
        """Call it after each frame. A real-time game is stored only once it has ended."""
        if run.result or not self._game.pace.is_real_time:
            self.store(run)
        elif self._kept != (run.seed, run.progress):
            self._kept = None  # the next run may end on the very same tick

    def store(self, run: Run[Any]) -> None:
        shell, game = self._shell, self._game
        if (run.seed, run.progress) == self._kept or not run.progress:
            return
        self._kept, replay, result = (run.seed, run.progress), run.replay(), run.result
        # A held key starts the next run at once, which should not cost a finished one.
        if self.recording and (result or not self._has_recorded_an_ending):
            shell.store.record(self.recording, replay)
            self._has_recorded = True
            self._has_recorded_an_ending = bool(result) and game.pace.is_real_time
        for choice in game.setup.choices:
            value = replay.options.get(choice.key)
            if choice.follows_play and not self._level_file and value in choice.values:
                shell.remember(game, choice, value)
        if result:
            shell.store.finish_game(replay, result)
            if result.ends_tips and shell.player.settings.tips:
                shell.change(tips=False)
        if game.setup.lobby or not result:
            shell.store.save_game(Save(replay, run.state(), self._level_file))
            self._owns_save = True

    def leave(self, run: Run[Any]) -> None:
        """Saves even a game that has been saved already, in case another copy has since."""
        self._kept = self._kept if run.result else None
        self.store(run)
        if self.recording and not self._has_recorded:
            self._shell.store.record(self.recording, run.replay())

    def give_up(self) -> None:
        """Forgets the run's save, where no next turn will soon replace it."""
        if self._owns_save and self._game.pace.is_real_time and not self._game.setup.lobby:
            self._shell.store.forget_game(self._game.name)
        self._kept, self._owns_save = None, False
