"""Seats the computer, and shows it the screen."""

from collections.abc import Iterable

from game.chase.computer import SKILLS, Computer, Glimpse, Opening
from game.chase.mazes import first_coat
from game.chase.rules import Rules
from game.chase.state import BLUE, CAT, RED, Fate, Order, State
from game.common.dice import Dice
from game.common.runs.rules import Command


class Pilot:
    def __init__(self, rules: Rules, seats: Iterable[int] = (RED, BLUE)) -> None:
        options, level = rules.options, rules.level
        paint = first_coat(level, options.maze)
        opening = Opening(paint, options.maze == "regular", not options.from_file, level.goals)
        self._rules = rules
        skills = [options.skill if device == "computer" else "normal" for device in options.devices]
        self._computers = {
            seat: Computer(opening, Dice(rules.seed, 0, seat), SKILLS[skills[seat]])
            for seat in seats
        }

    def __call__(self, state: State) -> Command:
        return (*self.order(state, RED), *self.order(state, BLUE))

    def order(self, state: State, seat: int) -> Order:
        me, cat = state.runners[seat], state.runners[CAT]
        if me.fate is not Fate.RUNNING:
            return Order()
        seen_cat, is_shut = cat.square if cat.fate else None, self._rules.is_shut(state)
        return self._computers[seat].order(
            Glimpse(me.square, me.wait <= 1, me.pushing, seen_cat, is_shut)
        )
