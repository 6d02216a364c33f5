"""Cat and Mouse as it is played: round after round of a match."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.background import in_background
from engine.feedback import Feedback
from engine.frame import Frame
from engine.input.events import Event, Press
from engine.rect import Size
from engine.stopwatch import part
from game.chase import mazes, recording
from game.chase.controls import Controls, controls_for
from game.chase.hud import FADE_ENDS, Prompt
from game.chase.mazes import Maze
from game.chase.options import NAME, SEAT_NAMES, SERIES, TO_WIN, Options
from game.chase.pilot import Pilot
from game.chase.presenter import Presenter
from game.chase.rules import Rules
from game.chase.state import BLUE, CAT, RED, Order, State, Tunables
from game.common.contract import Request
from game.common.dice import next_seed
from game.common.player import Player
from game.common.progress import Deeds
from game.common.replay import Data, Replay
from game.common.runs.ending import FIRST, IGNORES_INPUT, clock_text, standing
from game.common.runs.run import Result, Run
from game.common.series import Wins

GO_ON = (*FIRST, "key:Space")  # where there is no second person to wait for
WATCH = ("key:Tab", "pad:y")


class ChaseRun(Run[State]):
    presenter: Presenter
    _round_starts: float | None  # None until its first update
    _ended: float
    _pilot: Pilot
    _wants_more: set[int]

    def __init__(
        self, mazes: Callable[[int], Maze], options: Options, seed: int, wins: Wins, player: Player
    ) -> None:
        self.wins = wins or (0, 0, 0)
        self._mazes, self._options, self._player = mazes, options, player
        self.controls: dict[int, Controls] = {}
        self._begin_round(seed)

    @classmethod
    def start(cls, request: Request[Options], player: Player) -> "ChaseRun":
        options = replace(request.options, from_file=bool(request.level))
        chooser = mazes.chooser(request.level, options.maze_size)
        return cls(chooser, options, request.seed, request.wins, player)

    @classmethod
    def resume(cls, replay: Replay, saved: Data, player: Player) -> "ChaseRun":
        """Keeps the match, and starts a fresh round."""
        rules = recording.rules_of(replay)
        generated = mazes.chooser(None, rules.options.maze_size)
        chooser = (lambda _: rules.maze) if rules.options.from_file else generated
        return cls(chooser, rules.options, next_seed(replay.seed), SERIES.wins_from(saved), player)

    @property
    def result(self) -> Result | None:
        """A round gets a score only if a person escaped."""
        if not self.tape.result:
            return None
        options, level, winners = self._options, self._rules.level, self.tape.result["winners"]
        of_file = f"{level.title} ({level.fingerprint[:6]})"
        place = of_file if options.from_file else options.maze_size.title()
        cat = "no cat" if options.cat == "none" else f"{options.cat} {options.cat_speed}"
        board = f"{place}, {options.maze}, mice {options.player_speed}, {cat}"
        names, time = " and ".join(SEAT_NAMES[seat] for seat in winners), clock_text(self.progress)
        summary = f"The cat won in {time}" if winners == [CAT] else f"{names} escaped in {time}"
        won = not set(winners).isdisjoint(options.people)
        return Result(
            board, (self.progress,), summary, won, deeds=Deeds(won) if options.people else None
        )

    def pad_owners(self) -> dict[int, str]:
        devices = zip(self._options.devices, SEAT_NAMES, strict=False)
        owners = {int(device[3:]): name for device, name in devices if device.startswith("pad")}
        return owners if len(self._options.people) > 1 else {}

    def state(self) -> Data:
        return {"wins": self.wins}

    def restart(self) -> None:
        """A round that has been decided has shown its walls, so it is not played again."""
        self._begin_round(next_seed(self.seed) if self.tape.result else self.seed)

    def hand_to_pilot(self) -> None:
        self.is_piloted = True
        self.restart()

    def handle(self, event: Event, now: float) -> None:
        listens = self.tape.result and now >= self._ended + IGNORES_INPUT
        for seat, controls in self.controls.items():
            was_marking = controls.is_marking
            controls.handle(event)
            if self.tape.result or not self.progress:
                controls.wait()
            if listens and controls.is_marking and not was_marking:
                self._wants_more.add(seat)
            elif not controls.is_marking:
                self._wants_more.discard(seat)
        is_agreed = self.controls and self._wants_more == self.controls.keys()
        goes_on = len(self.controls) < 2 and isinstance(event, Press) and event.control in GO_ON
        if listens and (is_agreed or goes_on):
            self._begin_round(next_seed(self.seed))
        elif listens and isinstance(event, Press) and event.control in WATCH:
            self.onward.watch()

    @part("rules")
    def tick(self, now: float) -> None:
        if self.tape.result:
            return
        state = self.tape.state
        events = self.tape.play((*self._order(state, RED), *self._order(state, BLUE)))
        self.presenter.show(self.tape.state, events, now)
        if self.tape.result:
            winners, self._ended = self.tape.result["winners"], now
            self.wins = tuple(count + (seat in winners) for seat, count in enumerate(self.wins))
            self._show_standing()
            in_background(self._mazes, next_seed(self.seed))  # so that it is ready when wanted

    def update(self, now: float) -> Feedback:
        if self._round_starts is None:
            self._round_starts = now + FADE_ENDS
        dashboard = self.presenter.dashboard
        dashboard.starts = self._round_starts
        has_begun = now >= dashboard.starts
        feedback = super().update(now) if has_begun else self.presenter.take_feedback(now)
        dashboard.wins, dashboard.prompts = self.wins, self._prompts(now)
        return feedback

    def frame(self, now: float, size: Size) -> Frame:
        frame = super().frame(now, size)
        frame.captures_mouse = "mouse" in self._options.devices and not self.is_piloted
        return frame

    def _begin_round(self, seed: int) -> None:
        options = self._options
        people = [] if self.is_piloted else options.people
        self.wins = (0, 0, 0) if TO_WIN in self.wins else self.wins
        self._rules = Rules(self._mazes(seed), options, Tunables(), seed)
        self.load(recording.blank_tape(self._rules))
        self._pilot = Pilot(self._rules, {RED, BLUE}.difference(people))
        if not (people and self.controls):
            self.controls = {seat: controls_for(options, seat, self._player) for seat in people}
        for controls in self.controls.values():
            controls.begin_round()
        self._wants_more = set()
        self._round_starts = -FADE_ENDS if self.is_piloted else None
        self.presenter = Presenter(self._rules, self._player)
        self.presenter.begin(self.tape.state)

    def _show_standing(self) -> None:
        result, dashboard = self.result, self.presenter.dashboard
        if result and self.controls:
            dashboard.watch_key = self._player.prompts.label(WATCH)
            table = self._player.records.table(NAME, result.board) if result.competes else None
            best = f" Best {clock_text(table[0].rank[0])}." if table and table[0].rank else ""
            dashboard.standing = "" if table is None else standing(result.rank, table) + best

    def _order(self, state: State, seat: int) -> Order:
        if seat not in self.controls:
            return self._pilot.order(state, seat)
        return self.controls[seat].order(state.runners[seat])

    def _prompts(self, now: float) -> tuple[Prompt, ...]:
        listens = not self.tape.result or now >= self._ended + IGNORES_INPUT
        people = (
            Prompt(
                seat,
                controls.mark_label,
                seat in self._wants_more,
                listens,
                controls.is_missing,
                controls.way_labels,
            )
            for seat, controls in self.controls.items()
        )
        return tuple(people) or (Prompt(None, self._player.prompts.label(GO_ON), False, listens),)
