"""Shows a round tick by tick, whoever is playing it: board, figures, dashboard and sounds."""

import math

from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.chase import colours
from game.chase.hud import FADE_ENDS, GET_SET, Dashboard, board_room
from game.chase.rules import Rules
from game.chase.state import CAT, Event, Kind, State
from game.chase.view.stage import Stage
from game.common import widgets
from game.common.player import Player
from game.common.runs import presenter
from game.common.runs.rules import Events

_SOUNDS = {
    Kind.MEOW: "meow",
    Kind.EATEN: "eaten",
    Kind.EXIT_OPENS: "exit-opens",
    Kind.CAT_SPEEDS_UP: "growl",
}
_COUNTDOWN = ((0, "ready"), (GET_SET, "ready"), (FADE_ENDS, "go"))
TUNE_DELAY = 0.35


class Presenter(presenter.Presenter[State]):
    views = ("As it was seen", "With the true walls")

    def __init__(self, rules: Rules, player: Player) -> None:
        super().__init__()
        self.feedback.is_silent = not rules.options.sound
        self.stage = Stage(rules)
        self.dashboard = Dashboard(rules)
        self._rules, self._player = rules, player
        self._hud = Hud()
        self._counted = 0

    def begin(self, state: State) -> None:
        self._state = state
        self.stage.begin(state)

    @part("scene")
    def show(self, state: State, events: Events, now: float) -> None:
        self._state = state
        self.stage.show(state, events, now)
        self.feedback.cues += (self._cue(event) for event in events if event.kind is not Kind.OUT)
        if winners := self._rules.winners(state):
            self.feedback.cues.append(
                Cue("cat-wins" if winners == [CAT] else "out", TUNE_DELAY * (winners == [CAT]))
            )

    def frame(self, now: float, size: Size, blend: float) -> Frame:
        hud, dashboard = self._hud, self.dashboard
        hud.begin(widgets.hud_scale(size, self._player.settings.hud_size), Rect(0, 0, *size))
        brightness = dashboard.brightness(now)
        frame = Frame(now, [], [hud], colours.TABLE.dimmed(brightness))
        if brightness:
            room = board_room(size, hud.scale, is_replay=not dashboard.wins)
            frame.insets = self.stage.insets(room, now, brightness, shows_truth=self.view == 1)
            self.stage.paint(hud, now, blend, brightness)
        dashboard.paint(hud, self._state, now, self.stage.ended)
        return frame

    def backdrop(self, now: float, size: Size, blend: float) -> Frame:
        room = board_room(size, widgets.hud_scale(size, self._player.settings.hud_size), False)
        insets = self.stage.insets(room, now, self.dashboard.brightness(now), shows_truth=False)
        return Frame(now, [], background=colours.TABLE, insets=insets)

    def take_feedback(self, now: float) -> Feedback:
        for index, (due, name) in enumerate(_COUNTDOWN):
            if index >= self._counted and 0 <= self.dashboard.age(now) - due < 0.3:
                self._counted = index + 1
                self.feedback.cues.append(Cue(name))
        return self.feedback.take()

    def _cue(self, event: Event) -> Cue:
        """Panned to its place, as if the board were a stage in front of the players."""
        right = 2 * self._state.runners[event.seat].square[0] / (self._rules.level.width - 1) - 1
        name = _SOUNDS.get(event.kind) or ("red-beep", "blue-beep")[event.seat]
        return Cue(name, 0, right, math.sqrt(1 - right * right))
