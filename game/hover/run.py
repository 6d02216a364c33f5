"""Hover as it is played, by a person or by its pilot."""

from engine.feedback import Feedback
from engine.input.events import Event
from game.common.actions import Actions
from game.common.contract import Request
from game.common.player import Player
from game.common.progress import Deeds
from game.common.replay import Data, Replay
from game.common.runs.ending import Button, clock_text
from game.common.runs.rules import Command
from game.common.runs.run import Result, SoloRun
from game.common.runs.tape import Tape
from game.hover import pilot, recording
from game.hover.controls import BINDINGS, command_from
from game.hover.courses import LEVELS
from game.hover.ghost import ghost_for
from game.hover.presenter import Presenter
from game.hover.rules import Rules
from game.hover.state import NAME, Outcome, State
from game.maze.choosing import Chosen, Options, chosen_from


class HoverRun(SoloRun[State]):
    presenter: Presenter

    def __init__(self, chosen: Chosen, tape: Tape[State], player: Player) -> None:
        self.player = player
        self.actions = Actions(player, NAME, BINDINGS)
        self._load_race(chosen, tape)

    @classmethod
    def start(cls, request: Request[Options], player: Player) -> "HoverRun":
        chosen = LEVELS.chooser(request.options.bundled, request.level)(request.seed)
        return cls(*_fresh(chosen, request.seed), player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "HoverRun":
        rules = recording.rules_of(replay)
        tape = Tape(rules, replay, recording.restored(rules, saved))
        return cls(chosen_from(rules.course.level, replay.options), tape, player)

    @property
    def result(self) -> Result | None:
        """A run gets a score only if it reached the flags, so only such a run becomes the ghost."""
        if not (result := self.tape.result):
            return None
        score, clock, won = result["score"], self.tape.state.clock, result["won"]
        summary = f"{score:,} in {clock_text(clock)}" if won else f"Out of time on {score:,}"
        return Result(self._chosen.board, (-score, clock), summary, won, deeds=Deeds(won))

    def state(self) -> Data:
        return {"craft": self.tape.state}

    def restart(self) -> None:
        self._load_race(self._chosen, self.tape.rewound())

    def handle(self, event: Event, now: float) -> None:
        self.actions.handle(event)
        super().handle(event, now)

    def command(self) -> Command:
        if self.is_piloted:
            return pilot.command_for(self._rules, self.tape.state)
        return command_from(self.actions)

    def buttons(self) -> list[Button]:
        def go_on() -> None:
            self._load_race(*_fresh(*LEVELS.after(self._chosen, self.seed)))

        moves_on = self.tape.state.outcome is Outcome.WON and not self._chosen.options.from_file
        next_course = Button("Next course", go_on) if moves_on else None
        return self.usual_buttons(next_course, self._chosen.is_generated)

    def update(self, now: float) -> Feedback:
        feedback, dashboard = super().update(now), self.presenter.dashboard
        dashboard.keys, dashboard.ending = self.actions.labels(), self.ending
        return feedback

    def _load_race(self, chosen: Chosen, tape: Tape[State]) -> None:
        assert isinstance(tape.rules, Rules)
        self.load(tape)
        self.actions.forget_taps()
        self._rules, self._chosen = tape.rules, chosen
        table = self.player.records.table(NAME, chosen.board)
        ghost = ghost_for(self._rules.course, table[0].replay()) if table else None
        self.presenter = Presenter(self._rules, chosen, self.player, ghost)
        self.presenter.dashboard.table = table
        self.presenter.dashboard.keys = self.actions.labels()
        self.presenter.begin(tape.state)


def _fresh(chosen: Chosen, seed: int) -> tuple[Chosen, Tape[State]]:
    rules = recording.rules_for(chosen)
    return chosen._replace(level=rules.course.level), recording.blank_tape(
        rules, chosen.options, seed
    )
