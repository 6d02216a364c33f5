"""A game in the window, with notices over it and a question before quitting."""

from collections.abc import Callable
from typing import Protocol

from engine.frame import Frame
from engine.input.events import Event, FocusLost, Notice, PointerDown, PointerMove, Press
from engine.input.prompts import Prompts
from engine.rect import Rect, Size
from game.common.widgets import hud_scale
from game.shell import overlays

ASK = ("key:Escape", "pad:start")
QUIT = ("key:Return", "key:Keypad Enter", "key:Y", "pad:a")
STAY = ("key:Escape", "key:N", "pad:b", "pad:start")
NOTICE_SECONDS = 5.0


class Game(Protocol):
    def handle(self, event: Event, now: float) -> None: ...

    def frame(self, now: float, size: Size) -> Frame: ...


class Session:
    def __init__(self, game: Game, prompts: Prompts, tell: Callable[[str], object]) -> None:
        self.finished = False
        self.asking = False
        self._game = game
        self._prompts = prompts
        self._tell = tell
        self._size: Size = (1280, 720)
        self._pointer_used = False
        self._notice, self._notice_ends = "", 0.0
        self._time_stopped = 0.0  # the game's clock stands still behind the question
        self._game_time = 0.0

    @property
    def resting(self) -> bool:
        return self.asking

    def handle(self, event: Event, now: float) -> None:
        self._prompts.handle(event)
        if isinstance(event, Notice):
            self._notice, self._notice_ends = event.text, now + NOTICE_SECONDS
            if event.is_fault:
                self._tell(event.text)
        elif self.asking:
            quit_button, stay_button = overlays.question_buttons(self._screen())
            self.finished |= self._chooses(event, QUIT, quit_button)
            self.asking = not self._chooses(event, STAY, stay_button)
            self._time_stopped = now - self._game_time
        elif self._chooses(event, ASK, overlays.close_button(self._screen())):
            self.asking = True
            self._game.handle(FocusLost(), self._clock(now))
        else:
            self._game.handle(event, self._clock(now))
        self._pointer_used |= isinstance(event, PointerDown | PointerMove)

    def frame(self, now: float, size: Size) -> Frame:
        self._size = size
        frame = self._game.frame(self._game_time if self.asking else self._clock(now), size)
        if hud := frame.hud:
            if now < self._notice_ends:
                hud.show(overlays.paint_notice, self._screen(), self._notice)
            if self.asking:
                keys = self._prompts.label(QUIT), self._prompts.label(STAY)
                hud.show(overlays.paint_question, self._screen(), *keys)
            elif self._pointer_used:
                hud.show(overlays.paint_close_button, self._screen())
            else:
                hud.show(overlays.paint_quit_hint, self._screen(), self._prompts.label(ASK))
        return frame

    def _clock(self, now: float) -> float:
        self._game_time = now - self._time_stopped
        return self._game_time

    def _screen(self) -> Rect:
        scale = hud_scale(self._size)
        return Rect(0, 0, self._size[0] / scale, self._size[1] / scale)

    def _chooses(self, event: Event, controls: tuple[str, ...], button: Rect) -> bool:
        if isinstance(event, PointerDown) and (self._pointer_used or self.asking):
            scale = hud_scale(self._size)
            return button.holds((event.at[0] / scale, event.at[1] / scale))
        return isinstance(event, Press) and event.control in controls
