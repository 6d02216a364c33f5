"""A game in play."""

import math
from dataclasses import replace
from typing import Any

import msgspec

from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import (
    Event,
    Exposed,
    FocusLost,
    PadLost,
    PointerDown,
    PointerMove,
    Press,
    Release,
)
from engine.program import Activity
from engine.rect import Size
from game.common.actions import Actions
from game.common.contract import AnyGame, Request
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.runs.ending import IGNORES_INPUT
from game.common.runs.run import Onward, Run
from game.common.seeds import random_seed
from game.shell import overlays
from game.shell.autosaver import Autosaver
from game.shell.level_file import LevelFile, shortened
from game.shell.overlays import Countdown
from game.shell.page import Page, Shell
from game.shell.pages.pause import PAUSE, RESTART, Pause, asks_for_the_menu
from game.shell.pages.watching import Watching
from game.shell.sounds import GameSounds
from game.store.saves import Slot

RESTART_SECONDS = 0.6
UNNOTICED_WAIT = 0.1  # seconds of loading, after which its progress is shown
IDLE_AFTER = 5.0  # seconds without input, when a turn-based game needs fewer frames


class Playing(Page, Onward):
    def __init__(
        self,
        shell: Shell,
        game: AnyGame,
        run: Run[Any],
        request: Request[Any],
        slot: Slot | None = None,
    ) -> None:
        """`slot` is that of the save that it carries on."""
        super().__init__(shell)
        if game.setup.series and not slot:
            slot = next((match.slot for match in shell.store.saves.of(game.name)), None)
        self.game, self.run, run.onward = game, run, self
        self.request, path = request, request.level
        self.autosaver = Autosaver(shell, game, run, path, slot or Slot())
        self._level_file = LevelFile(path) if path else None
        self._sounds = GameSounds(shell, game)
        self._count: Countdown | None = None
        self._restart_pressed: float | None = None
        self._count_in()
        self._clock = 0.0  # stands still while another page is on top, or the picture is loading
        self._offset: float | None = None
        self._last_played = 0.0
        self._whole_at = math.inf  # when the picture last was
        self._idle_from = IDLE_AFTER
        self._pointer_used = False
        self._still_held: list[Event] = []  # through a pause
        self._say_note()

    @classmethod
    def of(cls, shell: Shell, game: AnyGame, request: Request[Any]) -> "Playing":
        """A new game. It raises RefusedError if that cannot be started."""
        return cls(shell, game, game.start(request, shell.player), request)

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Press | PointerDown | PointerMove):
            self._pointer_used = not isinstance(event, Press)
        if isinstance(event, Release | FocusLost):
            self._still_held = []
        if isinstance(event, FocusLost):
            self._idle_from = 0
        elif not isinstance(event, Exposed):
            self._idle_from = self._time(now) + IDLE_AFTER
        if isinstance(event, Press) and self._restarts(event.control):
            self._restart_pressed = now
        elif isinstance(event, FocusLost) or (
            isinstance(event, Release) and event.control in RESTART
        ):
            self._restart_pressed = None
        is_back = isinstance(event, Press) and event.control in PAUSE
        has_ended = self.game.pace.is_real_time and self.run.result
        if is_back and has_ended and self._time(now) < self._last_played + IGNORES_INPUT:
            return
        if is_back and has_ended and self.game.setup.series:
            self.return_to_setup()
        elif self._pauses(event):
            self.run.handle(FocusLost(), self._time(now))
            self._restart_pressed = None
            self.autosaver.store(self.run)
            self.shell.play("back")
            self.shell.open(pause := Pause(self.shell, self, now if is_back else -math.inf))
            pause.name_owner(event)
        else:
            self.run.handle(event, self._time(now))
            if self.run.result:
                self.autosaver.store(self.run)

    def update(self, now: float) -> None:
        if self._restart_pressed is not None and now >= self._restart_pressed + RESTART_SECONDS:
            self._restart_pressed = self._count = None
            self.restart()
        clock = self._time(now)
        if self._count and not self._count.update(self.shell, now):
            self._count = None
        while self._still_held and not self.run.result:
            self.run.handle(self._still_held.pop(0), clock)
        self._last_played = self._last_played if self.run.tape.result else clock
        feedback = self.run.update(clock)
        self.shell.store.messages.extend(self.run.take_news())
        if feedback.cues:  # a held key goes on playing turns, with no new event
            self._idle_from = clock + IDLE_AFTER
        self._sounds.play(feedback, clock)

    def frame(self, now: float, size: Size) -> Frame:
        frame = self.run.frame(self._clock, size)
        self._sounds.paint_captions(self._clock)
        self._paint_prompts(self.shell.hud, frame.captures_mouse, now)
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.run.backdrop(self._clock, size)

    def activity(self, now: float) -> Activity:
        is_busy = self.run.has_clock or self.run.presenter.is_busy(self._clock)
        is_waiting = not is_busy and self._clock >= self._idle_from
        return Activity.IDLE if is_waiting else Activity.BUSY

    def shown(self) -> None:
        self.autosaver.follow(self.run)

    def uncovered(self) -> None:
        self._offset, self._still_held = None, self.shell.holding.events()
        self._count_in()

    def music(self) -> str:
        return self._sounds.named(self.run.music)

    def start(self, options: Any) -> None:
        self._begin(replace(self.request, options=options, seed=random_seed()))

    def watch(self) -> None:
        self.shell.open(Watching(self.shell, self.game, self.run.replay()))

    def go_back(self) -> None:
        self.shell.close()

    def copy(self, text: str) -> None:
        self.shell.copy(text)

    def leave(self) -> None:
        self.run.settle()
        self.autosaver.leave(self.run)
        self.run.close()

    def replay(self) -> Replay:
        return self.run.replay()

    def has_changed(self, now: float) -> bool:
        return bool(self._level_file and self._level_file.has_changed(now))

    def reload(self) -> None:
        """The run goes on unless the level itself differs, however its file has come and gone."""
        assert self._level_file
        self._level_file.accept()
        if not (run := self._try_to_start(request := self._current_request())):
            return
        if msgspec.json.encode(run.replay().level) == msgspec.json.encode(self.run.replay().level):
            run.close()
        else:
            self._switch_to(run, request)
            self.shell.notify(f"{self._level_file.path.name} has changed, so the run starts again")

    def takes_levels_for(self) -> tuple[AnyGame, Request[Any]] | None:
        return (self.game, self._current_request()) if self.game.setup.takes_levels else None

    def restart(self) -> None:
        """Restarts, reading the level's file again, which may have changed since the last save."""
        if not (self._level_file and self._begin(self._current_request())):
            self.run.restart()
            self.autosaver.give_up()

    def return_to_setup(self) -> None:
        self.shell.play("back")
        self.shell.set_up(self.game, self._current_request())

    def _begin(self, request: Request[Any]) -> bool:
        if run := self._try_to_start(request):
            self._switch_to(run, request)
        return bool(run)

    def _try_to_start(self, request: Request[Any]) -> Run[Any] | None:
        """If its level's file is broken, it says why and the old run stays."""
        try:
            return self.game.start(request, self.shell.player)
        except RefusedError as error:
            self.shell.notify(shortened(error, request.level) if request.level else str(error))
        return None

    def _switch_to(self, run: Run[Any], request: Request[Any]) -> None:
        self.run.close()
        self.run, run.onward = run, self
        self.request = request
        self._count = None
        self.autosaver.give_up()
        self._say_note()

    def notice_top(self) -> float:
        """Clear of a clock, a mirror or the opening card."""
        return 124 if self.game.pace.is_real_time else 12 if self.run.progress else 190

    def _say_note(self) -> None:
        if (plan := self.run.plan()) and plan.note:
            self.shell.notify(plan.note)

    def _count_in(self) -> None:
        """So that nobody is thrown back in at speed."""
        is_under_way = self.game.pace.is_real_time and self.run.progress and not self.run.result
        self._count = Countdown() if is_under_way else None

    def _restarts(self, control: str) -> bool:
        actions = Actions(self.shell.player, self.game.name, self.game.bindings)
        return control in RESTART and not (actions.binding_of(control) or self.run.has_stakes)

    def _current_request(self) -> Request[Any]:
        wins = series.wins_from(self.run.state()) if (series := self.game.setup.series) else ()
        return replace(self.request, seed=self.run.seed, wins=wins)

    def _time(self, now: float) -> float:
        if self._offset is None or self._count or self.shell.loaded < 1:
            self._offset = now - self._clock
        self._clock = now - self._offset
        return self._clock

    def _pauses(self, event: Event) -> bool:
        match event:
            case FocusLost():
                return self.run.has_clock
            case PadLost(was_in_use, pad):
                owners = self.run.pad_owners()
                return pad in owners if owners and pad else was_in_use or self.run.has_clock
        return asks_for_the_menu(self.shell, event)

    def _paint_prompts(self, hud: Hud, captures_mouse: bool, now: float) -> None:
        screen = self.shell.screen
        self._whole_at = now if self.shell.loaded == 1 else min(self._whole_at, now)
        if now > self._whole_at + UNNOTICED_WAIT:
            hud.show(overlays.paint_loading, screen, self.shell.loaded)
        elif self._restart_pressed is not None:
            hud.show(
                overlays.paint_restarting, screen, (now - self._restart_pressed) / RESTART_SECONDS
            )
        elif self._count:
            hud.show(overlays.paint_count, screen, self._count.left)
        if self._pointer_used and not captures_mouse:
            hud.show(overlays.paint_pause_button, screen)
        else:
            verb = "setup" if self.game.setup.series and self.run.result else "menu"
            hud.show(
                overlays.paint_pause_hint, screen, self.shell.player.prompts.label(PAUSE), verb
            )
