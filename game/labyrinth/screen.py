"""Labyrinth as it is played: events in, frames out."""

from functools import partial

from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from engine.ticks import Ticker
from game.common.contract import Data, Player, Result
from game.common.dice import MAX_SEED
from game.common.live.ending import Ending, Offer, clock_text
from game.common.live.rules import RATE, Pilot
from game.common.live.tape import Tape
from game.common.replay import Replay
from game.labyrinth import pilot, recording
from game.labyrinth.controls import Controls
from game.labyrinth.levels import SHELF
from game.labyrinth.presenter import Presenter
from game.labyrinth.rules import Rules
from game.labyrinth.state import NAME, Command, State
from game.maze.choosing import Chosen


class LabyrinthScreen:
    controls: Controls
    presenter: Presenter
    _ending: Ending | None

    def __init__(
        self,
        chosen: Chosen,
        tape: Tape[State],
        player: Player,
        trail: recording.Trail | None = None,
    ) -> None:
        self._player = player
        self._pilot: Pilot[State] | None = None
        self._take_up(chosen, tape, trail or [])

    @classmethod
    def start(cls, options: Data, seed: int, player: Player) -> "LabyrinthScreen":
        chosen = SHELF.chooser(options)(seed)
        return cls(chosen, recording.blank_tape(chosen, seed), player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "LabyrinthScreen":
        chosen, rules = recording.opened(replay)
        state, trail = recording.restored(rules, saved)
        return cls(chosen, Tape(rules, replay, state), player, trail)

    @property
    def seed(self) -> int:
        return self.tape.seed

    @property
    def progress(self) -> int:
        return self.tape.ticks

    @property
    def result(self) -> Result | None:
        if not self.tape.result:
            return None
        ticks, hinted = self.tape.ticks, self.tape.result["hinted"]
        summary = f"Out in {clock_text(ticks)}" + ", with a hint" * hinted
        return Result(self._chosen.board, (ticks,), summary, competes=not hinted)

    def replay(self) -> Replay:
        return self.tape.replay()

    def state(self) -> Data:
        return recording.saved(self.tape.state, self._trail)

    def restart(self) -> None:
        self._take_up(self._chosen, self.tape.rewound(), [])

    def hand_to_pilot(self) -> None:
        self._pilot = partial(pilot.steer, self._chosen.level)

    def handle(self, event: Event, now: float) -> None:
        self.controls.handle(event)
        if self._ending:
            self._ending.handle(event, now)

    def tick(self, now: float) -> None:
        state = self.tape.state
        command = Command(*self._pilot(state)) if self._pilot else self.controls.command()
        has_begun = state.tick or command.forward or command.right or command.buttons
        if self.tape.result or not has_begun:
            return
        events = self.tape.play(command)
        recording.extend_trail(self._trail, [self.tape.state])
        self.presenter.show(self.tape.state, events, now)
        if self.tape.result:
            self._ending = Ending(self._offers(), self._player.prompts, now)

    def frame(self, now: float, size: Size) -> Frame:
        controls, presenter = self.controls, self.presenter
        if not (self._pilot or self._ending):
            controls.look(now)
            presenter.stage.look = (controls.heading, controls.pitch)
        for _ in range(self._ticker.due(now)):
            self.tick(now)
        presenter.dashboard.keys, presenter.dashboard.ending = (
            controls.actions.labels(),
            self._ending,
        )
        frame = presenter.frame(now, size, 0, self._ticker.blend)
        frame.captures_mouse = not (self._pilot or self._ending)
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.presenter.backdrop(now, size, self._ticker.blend)

    def _take_up(self, chosen: Chosen, tape: Tape[State], trail: recording.Trail) -> None:
        assert isinstance(tape.rules, Rules)
        self.tape, self._chosen = tape, chosen
        self._trail = recording.extend_trail(trail, [tape.state])
        self._ticker = Ticker(RATE)
        self._ending = None
        self.controls = Controls(self._player, tape.state)
        best = self._player.records.best(NAME, chosen.board)
        self.presenter = Presenter(tape.rules, chosen, self._trail, self._player)
        self.presenter.dashboard.best = best.rank[0] if best and best.rank else None
        self.presenter.begin(tape.state, 0)

    def _offers(self) -> list[Offer]:
        options, again = self._chosen.options, Offer("Again", self.restart)
        if options.from_file:
            return [again]
        number = options.bundled + 1 if 0 < options.bundled < len(SHELF.files) else 0
        seed = self.seed if number else (self.seed + 1) & MAX_SEED

        def go_on() -> None:
            chosen = SHELF.chooser({"bundled": number})(seed)
            self._take_up(chosen, recording.blank_tape(chosen, seed), [])

        return [Offer("Next level" if number else "A new maze", go_on), again]
