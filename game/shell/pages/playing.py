"""A game in play."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event, FocusLost, PadLost, PointerDown, PointerMove, Press, Tilt
from engine.rect import Size
from game.common.contract import Data, Game, Run
from game.common.errors import RefusedError
from game.common.live.ending import IGNORES_INPUT
from game.common.replay import Replay
from game.shell import overlays
from game.shell.captions import Captions
from game.shell.keeper import Keeper
from game.shell.level_file import LevelFile, shortened
from game.shell.menu import Item
from game.shell.page import Page, Shell
from game.shell.pages.pause import PAUSE, Pause
from game.shell.sounds import name_sounds


class Playing(Page):
    def __init__(self, shell: Shell, game: Game, run: Run, options: Data | None = None) -> None:
        super().__init__(shell)
        self.game, self.run = game, run
        self._options = options or {}
        path = Path(name) if (name := self._options.get("level")) else None
        self.keeper = Keeper(shell, game, run, path)
        self._level_file = LevelFile(path) if path else None
        self._captions = Captions(game)
        self._waits = game.real_time and run.progress > 0  # so that nobody is dropped in at speed
        self._clock = 0.0  # stands still while another page is on top
        self._offset: float | None = None
        self._last_played = 0.0
        self._pointer_used = False

    def handle(self, event: Event, now: float) -> None:
        self._pointer_used |= isinstance(event, PointerDown | PointerMove)
        if isinstance(event, Press | PointerDown) or (isinstance(event, Tilt) and event.amount):
            self._waits = False
        is_back = isinstance(event, Press) and event.control in PAUSE
        has_ended = self.game.real_time and self.run.result
        if is_back and has_ended and self._time(now) < self._last_played + IGNORES_INPUT:
            return
        if is_back and has_ended and self.game.match:
            self.return_to_setup()
        elif self._pauses(event):
            self.run.handle(FocusLost(), self._time(now))
            self.keeper.store_news(self.run)
            self.shell.sound("back")
            self.shell.open(Pause(self.shell, self, now if is_back else -math.inf))
        elif not self._waits:
            self.run.handle(event, self._time(now))
            if self.run.result:
                self.keeper.store_news(self.run)

    def frame(self, now: float, size: Size) -> Frame:
        self._last_played = self._last_played if self.run.result else self._time(now)
        frame = self.run.frame(self._time(now), size)
        if self.shell.player.settings.captions:
            self._captions.paint(frame, self._clock, self.shell.screen)
        if frame.hud:
            self._paint_prompts(frame.hud, frame.captures_mouse)
        return name_sounds(frame, self.game)

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.run.backdrop(self._clock, size)

    def shown(self) -> None:
        self.keeper.follow(self.run)

    def uncovered(self) -> None:
        self._offset = None

    def keep(self) -> None:
        self.keeper.leave(self.run)

    def replay(self) -> Replay:
        return self.run.replay()

    def has_news(self, now: float) -> bool:
        return bool(self._level_file and self._level_file.has_changed(now))

    def take_news(self) -> None:
        assert self._level_file
        self._level_file.accept()
        if self._reload(self._level_file.path):
            self.shell.notify(f"{self._level_file.path.name} has changed, so the run starts again")

    def takes_levels_for(self) -> tuple[Game, Data] | None:
        return (self.game, self._current_options()) if self.game.takes_levels else None

    def restart(self) -> None:
        """From the level's file if it has one, which may have changed since the game was saved."""
        if not (self._level_file and self._reload(self._level_file.path)):
            self.run.restart()
            self.keeper.give_up()

    def return_to_setup(self) -> None:
        self.shell.sound("back")
        self.shell.set_up(self.game, self._current_options())

    def _reload(self, path: Path) -> bool:
        """If the file is broken, it says why and the old level stays."""
        try:
            self.run = self.game.start(self._current_options(), self.run.seed, self.shell.player)
        except RefusedError as error:
            self.shell.notify(shortened(error, path))
            return False
        self._waits = False
        self.keeper.give_up()
        return True

    def _current_options(self) -> Data:
        return self._options | ({"match": self.run.state()} if self.game.match else {})

    def _time(self, now: float) -> float:
        if self._offset is None or self._waits:
            self._offset = now - self._clock
        self._clock = now - self._offset
        return self._clock

    def _pauses(self, event: Event) -> bool:
        match event:
            case Press(control):
                return control in PAUSE
            case PointerDown(_, at):
                return overlays.pause_corner(self.shell.screen).holds(self.shell.units(at))
            case FocusLost():
                return self.game.real_time
        return isinstance(event, PadLost) and (event.was_in_use or self.game.real_time)

    def _paint_prompts(self, hud: Hud, captures_mouse: bool) -> None:
        screen = self.shell.screen
        if self._waits:
            hud.show(overlays.paint_waiting, screen)
        if self._pointer_used and not captures_mouse:
            hud.show(overlays.paint_pause_button, screen)
        else:
            verb = "setup" if self.game.match and self.run.result else "menu"
            hud.show(
                overlays.paint_pause_hint, screen, self.shell.player.prompts.label(PAUSE), verb
            )


def continue_item(shell: Shell, game: Game, first: Callable[[], object]) -> Item:
    def resume() -> None:
        first()
        if save := shell.store.load_game(game.name):
            try:
                run, path = (
                    game.resume(save.replay, save.state, shell.player),
                    os.fsdecode(save.level_file),
                )
                shell.open(
                    Playing(
                        shell, game, run, save.replay.options | ({"level": path} if path else {})
                    )
                )
            except RefusedError as error:
                shell.store.refuse_game(game.name, error)

    what = "match of {}, with a fresh round" if game.match else "game of {}, where you left it"
    return Item("Continue", resume, help=f"Your {what.format(game.title)}.")
