"""Labyrinth as it is played, by a person or by its pilot."""

from engine.feedback import Feedback
from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from game.common.contract import Request
from game.common.player import Player
from game.common.progress import Deeds
from game.common.replay import Data, Replay
from game.common.runs import rules
from game.common.runs.ending import Button, clock_text
from game.common.runs.run import Result, SoloRun
from game.common.runs.tape import Tape
from game.labyrinth import pilot, recording
from game.labyrinth.controls import Controls
from game.labyrinth.levels import LEVELS
from game.labyrinth.presenter import Presenter
from game.labyrinth.rules import Rules
from game.labyrinth.state import NAME, Command, State
from game.maze.choosing import Chosen, Options, chosen_from


class LabyrinthRun(SoloRun[State]):
    controls: Controls
    presenter: Presenter

    def __init__(
        self,
        chosen: Chosen,
        tape: Tape[State],
        player: Player,
        trail: recording.Trail | None = None,
    ) -> None:
        self.player = player
        self._load_race(chosen, tape, trail or [])

    @classmethod
    def start(cls, request: Request[Options], player: Player) -> "LabyrinthRun":
        chosen = LEVELS.chooser(request.options.bundled, request.level)(request.seed)
        return cls(chosen, _fresh_tape(chosen, request.seed), player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "LabyrinthRun":
        its_rules = recording.rules_of(replay)
        chosen = chosen_from(its_rules.level, replay.options)
        state, trail = recording.restored(its_rules, saved, replay.ticks)
        return cls(chosen, Tape(its_rules, replay, state), player, trail)

    @property
    def result(self) -> Result | None:
        if not self.tape.result:
            return None
        ticks, hinted = self.tape.ticks, self.tape.result["hinted"]
        summary = f"Out in {clock_text(ticks)}" + ", with a hint" * hinted
        return Result(self._chosen.board, (ticks,), summary, not hinted, deeds=Deeds(won=True))

    def state(self) -> Data:
        return recording.saved(self.tape.state, self._trail)

    def restart(self) -> None:
        self._load_race(self._chosen, self.tape.rewound(), [])

    def handle(self, event: Event, now: float) -> None:
        self.controls.handle(event)
        super().handle(event, now)

    def command(self) -> rules.Command:
        if self.is_piloted:
            return pilot.command_for(self._rules, self.tape.state)
        return self.controls.command()

    def does_something(self, command: rules.Command) -> bool:
        """Looking round is free."""
        return any(Command(*command)._replace(heading=0, pitch=0))

    def show(self, events: rules.Events, now: float) -> None:
        recording.extend_trail(self._trail, [self.tape.state])
        super().show(events, now)

    def buttons(self) -> list[Button]:
        def go_on() -> None:
            chosen, seed = LEVELS.after(self._chosen, self.seed)
            self._load_race(chosen, _fresh_tape(chosen, seed), [])

        next_level = None if self._chosen.options.from_file else Button("Next level", go_on)
        return self.usual_buttons(next_level, self._chosen.is_generated)

    def update(self, now: float) -> Feedback:
        controls = self.controls
        if not (self.is_piloted or self.ending):
            controls.look(now)
            self.presenter.stage.look = (controls.heading, controls.pitch)
        feedback, dashboard = super().update(now), self.presenter.dashboard
        dashboard.keys, dashboard.ending = controls.actions.labels(), self.ending
        return feedback

    def frame(self, now: float, size: Size) -> Frame:
        frame = super().frame(now, size)
        frame.captures_mouse = not (self.is_piloted or self.ending)
        return frame

    def _load_race(self, chosen: Chosen, tape: Tape[State], trail: recording.Trail) -> None:
        assert isinstance(tape.rules, Rules)
        self.load(tape)
        self._rules, self._chosen = tape.rules, chosen
        self._trail = recording.extend_trail(trail, [tape.state])
        self.controls = Controls(self.player, tape.state)
        self.presenter = Presenter(tape.rules, chosen, self._trail, self.player)
        self.presenter.dashboard.table = self.player.records.table(NAME, chosen.board)
        self.presenter.dashboard.keys = self.controls.actions.labels()
        self.presenter.begin(tape.state)


def _fresh_tape(chosen: Chosen, seed: int) -> Tape[State]:
    return recording.blank_tape(recording.rules_for(chosen), chosen.options, seed)
