"""What a setup shows of a bundled level: its medals and your best, but never its plan."""

from collections.abc import Callable

from engine import Colour
from game.common.contract import Request
from game.common.goals import Goal
from game.common.plan import Plan
from game.common.player import Records
from game.maze.choosing import LevelSet, Options


def card_maker(
    game: str,
    levels: LevelSet,
    medals_for: Callable[[int, tuple[int, ...]], tuple[Goal, ...]],
    colour: Colour,
) -> Callable[[Request[Options], Records], Plan]:
    def card_of(request: Request[Options], records: Records) -> Plan:
        if not (number := request.options.bundled):
            return Plan("Generated", "A new one from every seed. It has no medals.", (), colour)
        best = records.best(game, name := levels.names[number])
        caption = f"Your best: {best.summary}" if best else "You have no result here yet."
        return Plan(name, caption, (), colour, goals=medals_for(number, best.rank if best else ()))

    return card_of
