"""Shows a round tick by tick, whoever is playing it: board, figures, dashboard and sounds."""

import math
from collections.abc import Sequence

from engine.audio.placing import Cue
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.rect import Size
from engine.stopwatch import part
from game.chase import colours
from game.chase.hud import FADE_ENDS, GET_SET, Dashboard, board_room
from game.chase.rules import Rules
from game.chase.state import CAT, Event, Kind, State
from game.chase.view.stage import Stage
from game.common import widgets
from game.common.contract import Player
from game.common.live.rules import Events
from game.common.live.showing import Outbox

_SOUNDS = {
    Kind.MEOW: "meow",
    Kind.EATEN: "eaten",
    Kind.EXIT_OPENS: "exit-opens",
    Kind.CAT_SPEEDS_UP: "growl",
}
_COUNTDOWN = ((0, "ready"), (GET_SET, "ready"), (FADE_ENDS, "go"))
TUNE_DELAY = 0.35


class Presenter:
    views: Sequence[str] = ("As it was seen", "With the true walls")

    def __init__(self, rules: Rules, player: Player) -> None:
        self.stage = Stage(rules)
        self.dashboard = Dashboard(rules)
        self._rules, self._player = rules, player
        self._hud = Hud()
        self._counted = 0

    def begin(self, state: State, now: float) -> None:
        self._state, self.outbox = state, Outbox()
        self.stage.begin(state)

    @part("scene")
    def show(self, state: State, events: Events, now: float) -> None:
        self._state = state
        self.stage.show(state, events, now)
        self.outbox.cues += (self._cue(event) for event in events if event.kind is not Kind.OUT)
        if winners := self._rules.winners(state):
            self.outbox.cues.append(
                Cue("cat-wins" if winners == [CAT] else "out", TUNE_DELAY * (winners == [CAT]))
            )

    def frame(self, now: float, size: Size, view: int, blend: float) -> Frame:
        hud, dashboard = self._hud, self.dashboard
        hud.begin(widgets.hud_scale(size, self._player.settings.hud_size))
        brightness = dashboard.brightness(now)
        frame = Frame(now, [], hud, colours.TABLE.dimmed(brightness))
        if brightness:
            room = board_room(size, hud.scale, is_replay=not dashboard.wins)
            frame.insets = self.stage.insets(room, now, brightness, shows_truth=view == 1)
            self.stage.paint(hud, now, blend, brightness)
        dashboard.paint(hud, size, self._state, now, self.stage.ended)
        self._count_down(now)
        self.outbox.empty_into(frame)
        frame.is_silent = not self._rules.options.sound
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        room = board_room(size, widgets.hud_scale(size, self._player.settings.hud_size), False)
        insets = self.stage.insets(room, now, self.dashboard.brightness(now), shows_truth=False)
        return Frame(now, [], background=colours.TABLE, insets=insets)

    def _count_down(self, now: float) -> None:
        for index, (due, name) in enumerate(_COUNTDOWN):
            if index >= self._counted and 0 <= self.dashboard.age(now) - due < 0.3:
                self._counted = index + 1
                self.outbox.cues.append(Cue(name))

    def _cue(self, event: Event) -> Cue:
        """Panned to its place, as if the board were a stage in front of the players."""
        right = 2 * self._state.runners[event.seat].square[0] / (self._rules.level.width - 1) - 1
        name = _SOUNDS.get(event.kind) or ("red-beep", "blue-beep")[event.seat]
        return Cue(name, 0, right, math.sqrt(1 - right * right))
