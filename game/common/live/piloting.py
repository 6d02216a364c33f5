"""A real-time game played by its pilot: with no window, or on a clock of its own for pictures."""

from collections.abc import Callable, Iterable
from typing import Generic, Protocol

from engine.frame import Frame
from engine.rect import Size
from game.common.contract import Data, Player, Progress
from game.common.live.rules import RATE, Pilot, Rules, State
from game.common.live.tape import Tape
from game.common.replay import Replay

TICK_LIMIT = 600 * RATE
ENDING_SECONDS = 4.0  # for which a pilot looks at its result


def record(tape: Tape[State], pilot: Pilot[State]) -> Replay:
    while not tape.result and tape.ticks < TICK_LIMIT:
        tape.play(pilot(tape.state))
    return tape.replay()


def simulate(
    games: Iterable[tuple[Rules[State], Pilot[State]]],
    wins_of: Callable[[Data | None], list[int]],
    on_progress: Progress,
) -> Data:
    """Totals, with the last game's result. `wins_of` a result is by seat."""
    totals: Data = {"games": 0, "ticks": 0, "wins": [], "unfinished": 0}
    for rules, pilot in games:
        state, ticks, result = rules.opening, 0, None
        while not result and ticks < TICK_LIMIT:
            state, ticks = rules.step(state, pilot(state))[0], ticks + 1
            result = rules.result(state)
        wins = wins_of(result)
        totals["wins"] = [
            a + b for a, b in zip(totals["wins"] or [0] * len(wins), wins, strict=True)
        ]
        totals["games"] += 1
        totals["ticks"] += ticks
        totals["unfinished"] += not result
        totals["result"] = result
        on_progress(totals["games"])
    return totals


class Piloted(Protocol[State]):
    """A run that its pilot can take over."""

    tape: Tape[State]

    def hand_to_pilot(self) -> None: ...

    def tick(self, now: float) -> None: ...

    def restart(self) -> None: ...

    def frame(self, now: float, size: Size) -> Frame: ...

    def backdrop(self, now: float, size: Size) -> Frame: ...


Start = Callable[[Data, int, Player], Piloted[State]]


def attract(start: Start[State], seed: int, player: Player) -> Callable[[float, Size], Frame]:
    return Demo(start({}, seed, player)).attract


def film(
    start: Start[State], options: Data, seed: int, ticks: int, rate: int
) -> Callable[[Size], Frame]:
    return Demo(start(options, seed, Player()), ticks, rate).film


class Demo(Generic[State]):
    """Starts again a little after each ending."""

    def __init__(self, run: Piloted[State], ticks: int = 0, rate: int = RATE) -> None:
        self._run = run
        self._rate = rate
        self._frames = 0
        self._last_played = 0.0
        run.hand_to_pilot()
        while run.tape.ticks < min(ticks, TICK_LIMIT) and not run.tape.result:
            run.tick((run.tape.ticks - ticks) / RATE - 2 * (ticks > TICK_LIMIT))

    def film(self, size: Size) -> Frame:
        """The next frame."""
        self._frames += 1
        return self._frame((self._frames - 1) / self._rate, size)

    def attract(self, now: float, size: Size) -> Frame:
        """For behind a menu: silent, and with no HUD."""
        self._frame(now, size)
        return self._run.backdrop(now, size)

    def _frame(self, now: float, size: Size) -> Frame:
        if not self._run.tape.result:
            self._last_played = now
        elif now > self._last_played + ENDING_SECONDS:
            self._run.restart()
        return self._run.frame(now, size)
