"""Labyrinth as it is played: events in, frames out."""

from functools import partial

from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from game.common.contract import Data, Player, Result
from game.common.live import rules
from game.common.live.ending import Offer, clock_text
from game.common.live.runs import SoloRun
from game.common.live.tape import Tape
from game.common.replay import Replay
from game.labyrinth import pilot, recording
from game.labyrinth.controls import Controls
from game.labyrinth.levels import SHELF
from game.labyrinth.presenter import Presenter
from game.labyrinth.rules import Rules
from game.labyrinth.state import NAME, Command, State
from game.maze.choosing import Chosen, chosen_from


class LabyrinthScreen(SoloRun[State]):
    controls: Controls
    presenter: Presenter

    def __init__(
        self,
        chosen: Chosen,
        tape: Tape[State],
        player: Player,
        trail: recording.Trail | None = None,
    ) -> None:
        super().__init__(player)
        self._take_up(chosen, tape, trail or [])

    @classmethod
    def start(cls, options: Data, seed: int, player: Player) -> "LabyrinthScreen":
        chosen = SHELF.chooser(options)(seed)
        return cls(chosen, _fresh_tape(chosen, seed), player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "LabyrinthScreen":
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
        return Result(self._chosen.board, (ticks,), summary, competes=not hinted)

    def state(self) -> Data:
        return recording.saved(self.tape.state, self._trail)

    def restart(self) -> None:
        self._take_up(self._chosen, self.tape.rewound(), [])

    def hand_to_pilot(self) -> None:
        self.pilot = partial(pilot.command_for, self._rules)

    def handle(self, event: Event, now: float) -> None:
        self.controls.handle(event)
        super().handle(event, now)

    def command(self) -> rules.Command:
        return self.controls.command()

    def does_something(self, command: rules.Command) -> bool:
        """Looking round is free."""
        return any(Command(*command)._replace(heading=0, pitch=0))

    def show(self, events: rules.Events, now: float) -> None:
        recording.extend_trail(self._trail, [self.tape.state])
        self.presenter.show(self.tape.state, events, now)

    def offers(self) -> list[Offer]:
        def go_on() -> None:
            chosen, seed = SHELF.after(self._chosen, self.seed)
            self._take_up(chosen, _fresh_tape(chosen, seed), [])

        return [Offer("Next level", go_on), Offer("Again", self.restart)][
            self._chosen.options.from_file :
        ]

    def frame(self, now: float, size: Size) -> Frame:
        controls, presenter = self.controls, self.presenter
        if not (self.pilot or self.ending):
            controls.look(now)
            presenter.stage.look = (controls.heading, controls.pitch)
        self.play_until(now)
        presenter.dashboard.keys, presenter.dashboard.ending = (
            controls.actions.labels(),
            self.ending,
        )
        frame = presenter.frame(now, size, 0, self.ticker.blend)
        frame.captures_mouse = not (self.pilot or self.ending)
        return frame

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.presenter.backdrop(now, size, self.ticker.blend)

    def _take_up(self, chosen: Chosen, tape: Tape[State], trail: recording.Trail) -> None:
        assert isinstance(tape.rules, Rules)
        self.load(tape)
        self._rules, self._chosen = tape.rules, chosen
        self._trail = recording.extend_trail(trail, [tape.state])
        self.controls = Controls(self.player, tape.state)
        best = self.player.records.best(NAME, chosen.board)
        self.presenter = Presenter(tape.rules, chosen, self._trail, self.player)
        self.presenter.dashboard.best = best.rank[0] if best and best.rank else None
        self.presenter.begin(tape.state, 0)


def _fresh_tape(chosen: Chosen, seed: int) -> Tape[State]:
    return recording.blank_tape(recording.rules_for(chosen), chosen.options, seed)
