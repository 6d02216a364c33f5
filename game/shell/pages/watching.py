"""The replay viewer's controls."""

import math
from bisect import bisect
from typing import NamedTuple

from engine.frame import Frame
from engine.hud.canvas import Canvas
from engine.input.events import (
    Event,
    FocusLost,
    PointerDown,
    PointerMove,
    PointerUp,
)
from engine.program import Activity
from engine.rect import Point, Rect, Size
from game.common import actions
from game.common.contract import AnyGame
from game.common.replay import Replay
from game.common.runs.ending import clock_text
from game.common.runs.rules import AT_REST
from game.common.runs.viewer import Viewer
from game.common.widgets import NEON, QUIET, RULE, SMALL, TEXT, hints, plate
from game.shell import menu
from game.shell.page import RepeatingPage, Shell
from game.shell.sounds import GameSounds

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SKIP = 0.05  # of the whole game
MOST_CUES_A_FRAME = 8  # at eight times its speed, a replay makes more than could be told apart
COMMANDS = {
    "play": ("key:Space", "key:Return", "pad:a"),
    "earlier": actions.LEFT,
    "later": actions.RIGHT,
    "skip back": ("key:Q", "key:PageUp", "pad:leftshoulder"),
    "skip on": ("key:E", "key:PageDown", "pad:rightshoulder"),
    "slower": actions.DOWN,
    "faster": actions.UP,
    "view": ("key:V", "key:Tab", "pad:y"),
    "leave": menu.BACK,
    "start": ("key:Home",),
    "end": ("key:End",),
}
REPEATING = ("earlier", "later", "skip back", "skip on")


class Bar(NamedTuple):
    """Where the controls are. Each button holds one command, or a pair that share it."""

    area: Rect
    track: Rect
    buttons: tuple[tuple[Rect, tuple[str, ...]], ...]

    @classmethod
    def on(cls, screen: Rect) -> "Bar":
        area = Rect(screen.centre[0] - 352, 8, 704, 68)
        groups = (
            (112, ("play",)),
            (96, ("earlier", "later")),
            (104, ("skip back", "skip on")),
            (104, ("slower", "faster")),
            (178, ("view",)),
            (90, ("leave",)),
        )
        buttons, left = [], area.left + 12
        for width, commands in groups:
            buttons.append((Rect(left, area.top + 34, width, 28), commands))
            left += width
        return cls(area, Rect(area.left + 18, area.top + 15, area.width - 200, 6), tuple(buttons))


class Watching(RepeatingPage):
    def __init__(self, shell: Shell, game: AnyGame, replay: Replay) -> None:
        """Raises RefusedError if the game cannot play it."""
        super().__init__(shell, interval=0.1)
        self.viewer = Viewer(game, replay, shell.player)
        self.playing = True
        self.speed: float = 1
        self._blend = 1.0
        self._game = game
        self._replay, self._ticks = replay, replay.ticks
        self._chapters = tuple(game.chapters_of(replay))
        self._sounds = GameSounds(shell, game)
        self._dragging, self._is_reading = False, True
        self._sought: int | None = None  # a far tick, which takes several frames to reach
        self._last_tick: float | None = None
        self._last_change = -math.inf

    def notice_top(self) -> float:
        return 84

    def replay(self) -> Replay:
        return self._replay

    def activity(self, now: float) -> Activity:
        is_moving = self.playing or self._is_reading or now <= self._last_change + AT_REST
        is_moving |= self.viewer.presenter.is_busy(now - AT_REST)
        return Activity.BUSY if is_moving else Activity.STILL

    def music(self) -> str:
        return ""

    def repeats(self, control: str) -> bool:
        return any(control in COMMANDS[command] for command in REPEATING)

    def press(self, control: str, now: float) -> None:
        self.viewer.presenter.settle()
        for command in (name for name, keys in COMMANDS.items() if control in keys):
            self._obey(command, now)

    def handle(self, event: Event, now: float) -> None:
        super().handle(event, now)
        match event:
            case PointerDown(_, at):
                self._click(self.shell.units(at), now)
            case PointerMove(_, at) if self._dragging:
                self._drag_to(self.shell.units(at), now)
            case PointerUp() | FocusLost():
                self._dragging = False

    def update(self, now: float) -> None:
        super().update(now)
        self._is_reading = self.viewer.read_ahead()
        if self._sought is not None:
            self._seek(self._sought, now)
        self._blend = self._play_on(now)
        heard = self.viewer.presenter.take_feedback(now)
        heard.cues, heard.rumbles = heard.cues[-MOST_CUES_A_FRAME:], []
        heard.loops = heard.loops if self.playing else []
        self._sounds.play(heard, now)

    def frame(self, now: float, size: Size) -> Frame:
        presenter, hud = self.viewer.presenter, self.shell.hud
        self._sounds.paint_captions(now)
        if presenter.is_busy(now):
            return presenter.frame(now, size, self._blend)
        bar, label = Bar.on(self.shell.screen), self.shell.player.prompts.label
        skip = "stage" if self._chapters else "skip"
        verbs = ("pause" if self.playing else "play", "step", skip, f"{self.speed:g}×")
        keys = tuple(tuple(label(COMMANDS[name]) for name in names) for _, names in bar.buttons)
        hud.show(paint_buttons, bar, keys, (*verbs, presenter.views[presenter.view], "back"))
        whole = max(self._ticks, 1)
        marks = tuple(tick / whole for tick in self._chapters)
        hud.show(paint_track, bar, self.viewer.tick / whole, marks, self._count())
        return presenter.frame(now, size, self._blend)

    def _count(self) -> str:
        tick, ticks = self.viewer.tick, self._ticks
        if self._game.pace.is_real_time:
            return f"{clock_text(tick, 1)} of {clock_text(ticks, 1)}"
        if self._chapters:
            return f"stage {bisect(self._chapters, tick)} of {len(self._chapters)}"
        return f"{tick} of {ticks} played"

    def _play_on(self, now: float) -> float:
        """Returns how much of the time to the next tick has gone."""
        interval = 1 / (self._game.pace.ticks_a_second * self.speed)
        if not self.playing or self._last_tick is None or self.shell.loaded < 1:
            self._last_tick = now
        self._last_tick = max(self._last_tick, now - interval - 0.1)  # a stall is not made up
        while self.viewer.tick < self._ticks and now >= self._last_tick + interval:
            self._last_tick += interval
            self._last_change = now
            self.viewer.advance(now)
        self.playing &= self.viewer.tick < self._ticks
        return (now - self._last_tick) / interval if self.playing else 1

    def _obey(self, command: str, now: float) -> None:
        tick, skip = self.viewer.tick, max(round(self._ticks * SKIP), 5)
        goals = {"earlier": tick - 1, "skip back": tick - skip, "skip on": tick + skip}
        if self._chapters:  # just after a stage has opened, back is to the one before
            goals["skip back"] = max(t for t in self._chapters if t < tick - 2 or not t)
            goals["skip on"] = min((t for t in self._chapters if t > tick), default=self._ticks)
        goals |= {"start": 0, "end": self._ticks}
        self._last_change, self._sought = now, None
        self.playing &= command not in ("earlier", "later")
        if command in goals:
            self._seek(goals[command], now)
        elif command == "later" and tick < self._ticks:
            self.viewer.advance(now)
        elif command == "play":
            self.playing, self._last_tick = not self.playing, now
            if tick == self._ticks:
                self._seek(0, now)
        elif command in ("slower", "faster"):
            index = SPEEDS.index(self.speed) + (1 if command == "faster" else -1)
            self.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
        elif command == "view":
            self.viewer.next_view(now)
        elif command == "leave":
            self.shell.play("back")
            self.shell.close()

    def _seek(self, tick: int, now: float) -> None:
        self._last_change, tick = now, min(max(tick, 0), self._ticks)
        near = min(tick, self.viewer.within_reach)
        self._sought = tick if near < tick else None
        if near != self.viewer.tick:
            self.viewer.seek(near, now)

    def _click(self, point: Point, now: float) -> None:
        bar = Bar.on(self.shell.screen)
        if bar.track.grown(12).holds(point):
            self._dragging = True
            self._drag_to(point, now)
        for area, commands in bar.buttons:
            if area.holds(point):
                self._obey(commands[-1 if point[0] > area.left + 24 else 0], now)

    def _drag_to(self, point: Point, now: float) -> None:
        track = Bar.on(self.shell.screen).track
        self._seek(round((point[0] - track.left) / track.width * self._ticks), now)


def paint_buttons(
    canvas: Canvas, bar: Bar, keys: tuple[tuple[str, ...], ...], words: tuple[str, ...]
) -> None:
    plate(canvas, bar.area, RULE)
    for (area, _), labels, verb in zip(bar.buttons, keys, words, strict=True):
        hints(canvas, [(labels, verb)], (area.left, area.centre[1]))


def paint_track(
    canvas: Canvas, bar: Bar, share: float, marks: tuple[float, ...], count: str
) -> None:
    track = bar.track
    played = track._replace(width=track.width * share)
    canvas.box(track, RULE, radius=3)
    canvas.box(played, NEON, radius=3)
    for mark in marks:
        canvas.box(Rect.around((track.left + track.width * mark, track.centre[1]), 2, 14), QUIET)
    canvas.disc((played.right, track.centre[1]), 7, TEXT)
    canvas.text(count, (bar.area.right - 16, track.centre[1]), SMALL, QUIET, align=1)
