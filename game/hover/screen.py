"""Hover as it is played: events in, frames out."""

from functools import partial

from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from game.common.actions import Actions
from game.common.contract import Data, Player, Result
from game.common.live.ending import Offer, clock_text
from game.common.live.rules import Command, Events
from game.common.live.runs import SoloRun
from game.common.live.tape import Tape
from game.common.replay import Replay
from game.hover import pilot, recording
from game.hover.controls import BINDINGS, command_from
from game.hover.courses import SHELF
from game.hover.ghost import ghost_for
from game.hover.presenter import Presenter
from game.hover.rules import Rules
from game.hover.state import NAME, Outcome, State
from game.maze.choosing import Chosen, chosen_from


class HoverScreen(SoloRun[State]):
    presenter: Presenter

    def __init__(self, chosen: Chosen, tape: Tape[State], player: Player) -> None:
        super().__init__(player)
        self.actions = Actions(player, NAME, BINDINGS)
        self._take_up(chosen, tape)

    @classmethod
    def start(cls, options: Data, seed: int, player: Player) -> "HoverScreen":
        return cls(*_fresh(SHELF.chooser(options)(seed), seed), player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "HoverScreen":
        rules = recording.rules_of(replay)
        tape = Tape(rules, replay, recording.restored(rules, saved))
        return cls(chosen_from(rules.course.level, replay.options), tape, player)

    @property
    def result(self) -> Result | None:
        """Only a finish is a score, so only a finish becomes the ghost."""
        if not (result := self.tape.result):
            return None
        score, clock, won = result["score"], self.tape.state.clock, result["won"]
        summary = f"{score:,} in {clock_text(clock)}" if won else f"Out of time on {score:,}"
        return Result(self._chosen.board, (-score, clock), summary, competes=won)

    def state(self) -> Data:
        return {"craft": self.tape.state}

    def restart(self) -> None:
        self._take_up(self._chosen, self.tape.rewound())

    def hand_to_pilot(self) -> None:
        self.pilot = partial(pilot.command_for, self._rules)

    def handle(self, event: Event, now: float) -> None:
        self.actions.handle(event)
        super().handle(event, now)

    def command(self) -> Command:
        return command_from(self.actions)

    def show(self, events: Events, now: float) -> None:
        self.presenter.show(self.tape.state, events, now)

    def offers(self) -> list[Offer]:
        def go_on() -> None:
            self._take_up(*_fresh(*SHELF.after(self._chosen, self.seed)))

        moves_on = self.tape.state.outcome is Outcome.WON and not self._chosen.options.from_file
        return [Offer("Next course", go_on)] * moves_on + [Offer("Again", self.restart)]

    def frame(self, now: float, size: Size) -> Frame:
        self.play_until(now)
        dashboard = self.presenter.dashboard
        dashboard.keys, dashboard.ending = self.actions.labels(), self.ending
        return self.presenter.frame(now, size, 0, self.ticker.blend)

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.presenter.backdrop(now, size, self.ticker.blend)

    def _take_up(self, chosen: Chosen, tape: Tape[State]) -> None:
        assert isinstance(tape.rules, Rules)
        self.load(tape)
        self.actions.settle()
        self._rules, self._chosen = tape.rules, chosen
        best = self.player.records.best(NAME, chosen.board)
        ghost = ghost_for(self._rules.course, best.replay()) if best else None
        self.presenter = Presenter(self._rules, chosen, self.player, ghost)
        self.presenter.dashboard.best = best.rank if best and len(best.rank) == 2 else None
        self.presenter.begin(tape.state, 0)


def _fresh(chosen: Chosen, seed: int) -> tuple[Chosen, Tape[State]]:
    rules = recording.rules_for(chosen)
    return chosen._replace(level=rules.course.level), recording.blank_tape(
        rules, chosen.options, seed
    )
