"""A game in play, and its pause menu."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from engine.audio.placing import Cue
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event, FocusLost, PadLost, PointerDown, PointerMove, Press, Tilt
from engine.rect import Size
from game.common.contract import Data, Game, Run
from game.common.errors import RefusedError
from game.common.live.ending import IGNORES_INPUT
from game.common.replay import Replay
from game.shell import menu_look, overlays
from game.shell.level_file import LevelFile, shortened
from game.shell.menu import Item, Menu
from game.shell.page import Page, Shell
from game.shell.pages.guide import Guide
from game.shell.pages.options import OptionsMenu
from game.shell.sounds import name_sounds
from game.store.store import Save

PAUSE = ("key:Escape", "pad:start")
CAPTION_SECONDS = 2.5
STRAIGHT_AWAY = 0.6  # seconds in which a second Esc abandons a round


class Playing(Page):
    def __init__(
        self,
        shell: Shell,
        game: Game,
        run: Run,
        options: Data | None = None,
        record: Path | None = None,
    ) -> None:
        super().__init__(shell)
        self.game = game
        self.run = run
        self._options = options or {}
        self._level_file = LevelFile(Path(path)) if (path := self._options.get("level")) else None
        self._record = record
        self._has_recorded = self._has_recorded_an_ending = False
        self._owns_save = run.progress > 0
        self._waits = game.real_time and run.progress > 0  # so that nobody is dropped in at speed
        self._kept = (run.seed, run.progress)
        self._clock = 0.0  # stands still while another page is on top
        self._last_played = 0.0
        self._offset: float | None = None
        self._pointer_used = False
        self._captions: dict[str, tuple[float, float]] = {}  # when each starts and ends

    def handle(self, event: Event, now: float) -> None:
        if self._waits and isinstance(event, Press | Tilt | PointerDown):
            self._waits = False
        is_back = isinstance(event, Press) and event.control in (*PAUSE, "pad:b")
        if is_back and self.game.match and self.run.result:
            if self._time(now) >= self._last_played + IGNORES_INPUT:
                self.return_to_setup()
        elif self._pauses(event):
            self.run.handle(FocusLost(), self._time(now))
            self._store_news()
            self.shell.sound("back")
            self.shell.open(Pause(self.shell, self, now if is_back else -math.inf))
        else:
            self.run.handle(event, self._time(now))
            if self.run.result:
                self._store_news()
        self._pointer_used |= isinstance(event, PointerDown | PointerMove)

    def frame(self, now: float, size: Size) -> Frame:
        self._last_played = self._last_played if self.run.result else self._time(now)
        frame = self.run.frame(self._time(now), size)
        if frame.hud:
            self._paint_captions(frame.hud, frame.cues)
            if self._waits:
                frame.hud.show(overlays.paint_waiting, self.shell.screen)
            if self._pointer_used and not frame.captures_mouse:
                frame.hud.show(overlays.paint_pause_button, self.shell.screen)
            else:
                key = self.shell.player.prompts.label(PAUSE)
                verb = "setup" if self.game.match and self.run.result else "menu"
                frame.hud.show(overlays.paint_pause_hint, self.shell.screen, key, verb)
        return name_sounds(frame, self.game)

    def shown(self) -> None:
        if self.run.result or not self.game.real_time:
            self._store_news()
        elif self._kept[1] != self.run.progress:
            self._kept = (self.run.seed, -1)  # the next run may end on the very same tick

    def has_news(self, now: float) -> bool:
        return bool(self._level_file and self._level_file.has_changed(now))

    def take_news(self) -> None:
        """The level's file has been saved. If it is broken now, the old level stays."""
        assert self._level_file
        path = self._level_file.path
        self._level_file.accept()
        try:
            self.run = self.game.start(self._current_options(), self.run.seed, self.shell.player)
            self._drop_save()
            self.shell.notify(f"{path.name} has changed, so the run starts again")
        except RefusedError as error:
            self.shell.notify(shortened(error, path))

    def takes_levels_for(self) -> tuple[Game, Data] | None:
        return (self.game, self._current_options()) if self.game.takes_levels else None

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.run.backdrop(self._clock, size)

    def uncovered(self) -> None:
        self._offset = None

    def replay(self) -> Replay:
        return self.run.replay()

    def keep(self) -> None:
        """Saves even a game that has been saved already, in case another copy has since."""
        if not self.run.result:
            self._kept = (self.run.seed, -1)
        self._store_news()
        if self._record and not self._has_recorded:
            self.shell.store.record(self._record, self.run.replay())

    def _store_news(self) -> None:
        run, store = self.run, self.shell.store
        if (run.seed, run.progress) == self._kept or not run.progress:
            return
        self._kept = (run.seed, run.progress)
        # A held key starts the next run at once, which should not cost a finished one.
        if self._record and (run.result or not self._has_recorded_an_ending):
            store.record(self._record, run.replay())
            self._has_recorded = True
            self._has_recorded_an_ending = bool(run.result) and self.game.real_time
        if result := run.result:
            store.finish_game(run.replay(), result)
            if self.game.has_tips and self.shell.player.settings.tips:
                self.shell.change(tips=False)
        if self.game.match or not result:
            path = os.fsencode(self._level_file.path.absolute()) if self._level_file else b""
            store.save_game(Save(run.replay(), run.state(), path))
            self._owns_save = True

    def restart(self) -> None:
        self.run.restart()
        self._drop_save()
        self._kept = (self.run.seed, 0)

    def return_to_setup(self) -> None:
        self.shell.sound("back")
        self.shell.set_up(self.game, self._current_options())

    def _drop_save(self) -> None:
        """Of a run that has been given up, where no next turn will soon replace it."""
        if self._owns_save and self.game.real_time and not self.game.match:
            self.shell.store.forget_game(self.game.name)
        self._owns_save = False

    def _current_options(self) -> Data:
        match = {"match": self.run.state()} if self.game.match else {}
        return self._options | match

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

    def _paint_captions(self, hud: Hud, cues: Iterable[Cue]) -> None:
        if not self.shell.player.settings.captions:
            return
        now, names = self._clock, self.game.captions
        for cue in cues:
            if cue.name in names:
                caption = f"{names[cue.name]}: {overlays.direction_of(cue)}"
                self._captions[caption] = (now + cue.delay, now + cue.delay + CAPTION_SECONDS)
        self._captions = {text: span for text, span in self._captions.items() if now < span[1]}
        begun = sorted((start, text) for text, (start, _) in self._captions.items() if start <= now)
        hud.show(overlays.paint_captions, tuple(text for _, text in begun[-3:]))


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

    return Item("Continue", resume, help=f"Your game of {game.title}, where you left it.")


class Pause(Menu):
    title = "Paused"

    def __init__(self, shell: Shell, playing: Playing, pressed: float) -> None:
        """`pressed` is when a key opened it, if one did."""
        super().__init__(shell)
        self._pressed = pressed
        self._playing = playing
        self._sure = False

    def items(self) -> list[Item]:
        shell, run = self.shell, self._playing.run
        self._sure &= self.selected == 1
        restart = "Restart? Choose again to confirm" if self._sure else "Restart"
        kept = (
            "Its replay is kept." if run.result else "Continue will bring you back to this moment."
        )
        if self._playing.game.match:
            kept = "Continue keeps the match, and starts a fresh round."
        abandon = Item(
            "Abandon the round", self._playing.return_to_setup, help="Or press Esc twice."
        )
        return [
            Item("Resume", self.back),
            Item(restart, self._restart, help="The same game again, from its beginning."),
            *([abandon] if self._playing.game.match else []),
            Item("How to play", lambda: shell.open(Guide(shell, self._playing.game))),
            Item("Options", lambda: shell.open(OptionsMenu(shell))),
            Item(
                "Leave",
                shell.go_home,
                help=kept if run.progress else "There is nothing to keep yet.",
            ),
        ]

    def handle(self, event: Event, now: float) -> None:
        is_second_escape = event == Press(PAUSE[0]) and now < self._pressed + STRAIGHT_AWAY
        if self._playing.game.match and is_second_escape:
            self._playing.return_to_setup()
        else:
            super().handle(event, now)

    def layout(self, count: int) -> menu_look.MenuLayout:
        return menu_look.centred(self.shell.screen, count, width=400)

    def _restart(self) -> None:
        if self._sure or self._playing.run.result:
            self._playing.restart()
            self.back()
        self._sure = True
