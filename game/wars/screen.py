"""Maze Wars as it is played: events in, frames out."""

import math

import numpy as np

from engine.audio.placing import Cue
from engine.frame import Frame, Rumble, View
from engine.hud.hud import Hud
from engine.input.events import Event
from engine.input.prompts import Prompts
from engine.rect import Size
from game.common.dice import MAX_SEED
from game.common.palette import NIGHT
from game.wars import timing
from game.wars.controls import Controls
from game.wars.cues import cues_for, rumble_for
from game.wars.hud.dashboard import Dashboard
from game.wars.hud.layout import layout_for
from game.wars.names import racer_names
from game.wars.options import Options
from game.wars.race import play_turn, start_race
from game.wars.report import report_on
from game.wars.rules import move
from game.wars.terms import YOU, Action
from game.wars.view.stage import Stage


class WarsScreen:
    def __init__(self, options: Options, seed: int, prompts: Prompts) -> None:
        self.controls = Controls(prompts)
        self._options = options
        self._stage = Stage(options.hall)
        self._hud = Hud()
        self._layout = layout_for((1280, 720))
        self._cues: list[Cue] = []
        self._rumble: Rumble | None = None
        self.start(seed)

    def start(self, seed: int) -> None:
        self.seed = seed
        self._race = start_race(self._options, [seed])
        self.report = report_on(self._race.board)
        self._last_played = -math.inf
        self._stage.begin(self.report)
        self._dashboard = Dashboard(self.report, racer_names(seed))
        self.controls.repeater.stop()

    @property
    def over(self) -> bool:
        return self.report.board.winner is not None

    def handle(self, event: Event, now: float) -> None:
        action = self.controls.action_for(event, self._layout, now)
        if not self.over:
            if action is not None:
                self.play(action, now)
        elif self.controls.asks_again(event, self._layout) and self.offers_again(now):
            self.play_again()

    def offers_again(self, now: float) -> bool:
        return self.over and now >= self._last_played + timing.RESULT_IGNORES_INPUT

    def play_again(self) -> None:
        self.start((self.seed + 1) & MAX_SEED)

    def play(self, action: Action | None, now: float) -> None:
        """Plays a turn at once, whatever is still moving on screen. None lets the pilot choose."""
        chosen = None if action is None else np.array([action], np.int8)
        self._race, moves = play_turn(self._race, chosen)
        self.report = report = report_on(self._race.board, moves, self.report)
        self._last_played = now
        self._stage.show(report, now)
        self._dashboard.show(report, now)
        self._cues += cues_for(report)
        self._rumble = rumble_for(report) or self._rumble
        if report.calls_for_a_stop():
            self.controls.repeater.stop()

    def frame(self, now: float, size: Size) -> Frame:
        self._repeat_held_step(now)
        self._layout = layout = layout_for(size)
        view = View(self._stage.scene, self._stage.update(now), layout.view_pixels)
        self._dashboard.paint(self._hud, layout, self._stage, self.controls, now)
        frame = Frame(now, [view], self._hud, NIGHT, self._cues, self._rumble)
        self._cues, self._rumble = [], None
        return frame

    def _repeat_held_step(self, now: float) -> None:
        action = self.controls.repeater.due(now)
        if action is None or self.over:
            return
        _, outcome = move(self._race.board, YOU, np.array([action], np.int8))
        if outcome.bumped[0]:
            self.controls.repeater.stop()
        else:
            self.play(action, now)
