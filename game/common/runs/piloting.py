"""A game played by its pilot: for the title, pictures, benchmarks, recordings and simulations."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from engine.feedback import Feedback
from engine.frame import Frame
from engine.rect import Size
from game.common.contract import AnyGame, Request
from game.common.player import Player
from game.common.replay import Data, Progress
from game.common.runs.rules import AT_REST, RATE, REAL_TIME, Pilot, Rules, State

ENDING_SECONDS = 4.0  # for which a pilot looks at its result
FILM_TURN_SECONDS = 0.15
FEWEST_FRAMES_A_TURN = 6


class Demo:
    """The pilot's game, which starts again a little after each ending."""

    def __init__(
        self, game: AnyGame, request: Request[Any], player: Player, turn_seconds: float
    ) -> None:
        self.run = game.start(request, player)
        self.run.hand_to_pilot()
        self._pace, self._turn_seconds = game.pace, turn_seconds
        self._last_played = self._last_turn = 0.0

    def update(self, now: float) -> Feedback:
        run = self.run
        if not run.tape.result:
            self._last_played = now
            if self._is_due(now):
                run.begin_tick(now)
                self._last_turn = now
        elif now > self._last_played + ENDING_SECONDS:
            run.play_again()
        self._pass_on_news()
        return run.update(now)

    def _is_due(self, now: float) -> bool:
        """Whether the next turn is. Only a finished turn tells if there is something to read."""
        if self._pace.is_real_time or now < self._last_turn + self._turn_seconds:
            return False
        self.run.settle()
        return now >= self._last_turn + self.run.pilot_waits and not self.run.tape.result

    def _pass_on_news(self) -> None:
        for news in self.run.take_news():
            logging.getLogger(__name__).warning(news)


class Film(Demo):
    """A demo on a clock of its own, which moves on by one frame at each step."""

    def __init__(
        self, game: AnyGame, request: Request[Any], first_tick: int = 0, rate: int = RATE
    ) -> None:
        frames_a_turn = max(round(rate * FILM_TURN_SECONDS), FEWEST_FRAMES_A_TURN)
        super().__init__(game, request, Player(), (frames_a_turn - 0.5) / rate)
        run, (is_real_time, _, limit, *_) = self.run, game.pace
        head_start = 2 if first_tick > limit else 0  # seconds for an ending to fade in
        while run.progress < min(first_tick, limit) and not run.tape.result:
            run.tick((run.progress - first_tick) / RATE - head_start if is_real_time else 0)
        self._pass_on_news()
        self._rate, self._frames, self._starts = rate, 0, 0 if is_real_time else AT_REST
        self._last_turn = self._starts + 0.5 / rate - self._turn_seconds

    def think(self) -> None:
        """Lets the pilot choose now, if the next step is its turn."""
        if self._is_due(self._starts + self._frames / self._rate):
            self.run.think()

    def step(self) -> Feedback:
        self.now, self._frames = self._starts + self._frames / self._rate, self._frames + 1
        return self.update(self.now)

    def next_frame(self, size: Size) -> Frame:
        self.step()
        return self.run.frame(self.now, size)


def simulate(
    games: Iterable[tuple[Rules[State], Pilot[State]]],
    wins_of: Callable[[Data | None], list[int]],
    on_progress: Progress,
) -> Data:
    """Returns totals and the last game's result. `wins_of` gives a result's wins by seat."""
    totals: Data = {"games": 0, "ticks": 0, "wins": [], "unfinished": 0}
    for rules, pilot in games:
        state, ticks, result = rules.opening, 0, None
        while not result and ticks < REAL_TIME.tick_limit:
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
