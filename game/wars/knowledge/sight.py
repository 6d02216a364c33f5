"""What one racer can see, in batched arrays. It is a mind's only input."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.common.batch import Array
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.terms import NOBODY


class BoxReading(NamedTuple):
    on_radar: Array  # (games,) bool
    first: Array  # (games, 2): the least x and y that the radar leaves possible for the hint box
    last: Array  # (games, 2): the greatest


@dataclass(slots=True)
class Sight:
    arena: Arena
    options: Options
    seat: int
    turn: Array  # (games,)
    square: Array  # (games,)
    place: Array  # (games, 2): the square's x and y
    facing: Array  # (games,)
    pose: Array  # (games,)
    rounds: Array  # (games,)
    shield: Array  # (games,)
    aimed: Array  # (games,) bool: for long enough to fire
    hit_by: Array  # (games,): who last hit this racer, as its log says, or NOBODY

    gems: Array  # (games, seats): the score table
    kills: Array  # (games, seats)
    deaths: Array  # (games, seats)

    in_view: Array  # (games, things) bool: within 45° and not behind a pillar, or the gem overhead
    on_radar: Array  # (games, things) bool: never the gem
    squares: Array  # (games, things): NOWHERE unless in view or on the radar
    ranges: Array  # (games, things): squares down this racer's own row, or 0

    # Most moves need none of these, so each is worked out only when it is called.
    box: Callable[[], BoxReading]
    target: Callable[[], Array]  # (games,): the nearest racer in the row if a rival, or NOBODY
    threats: Callable[[], Array]  # (games, 4): who has you from ahead, right, behind and left
    shields: Callable[[], Array]  # (games, seats): -1 unless in view
    facings: Callable[[], Array]  # (games, seats): -1 unless in view or on the radar
    seen_aimed: Callable[[], Array]  # (games, seats) bool: by its mark on the radar, or by its eye

    def warnings(self) -> Array:
        """(games, 4) bool: whether anyone has you from ahead, right, behind and left."""
        warned: Array = self.threats() != NOBODY
        return warned


class Stances(NamedTuple):
    """What shows of each racer that is known, as (games, seats) int8. Of the others, -1."""

    is_hot: Array
    parry_in: Array
    parry_up: Array
    still_for: Array


@dataclass(slots=True)
class TacticsSight(Sight):
    """Its squares, shields and facings are also of the racers that are known without looking."""

    is_hot: Array  # (games,) bool
    parry_in: Array  # (games,)
    gear: Array  # (games,)
    drums: Array  # (games, drums): everyone hears one burst
    stunned: Array  # (games, seats) in a stage, where nothing is hidden
    arriving: Array  # (games, 1) likewise
    stances: Callable[[], Stances]
    shelling: Callable[[], Array]  # (games, seats): the square that each locked bomber aims at
    mines: Callable[[], Array]  # (games, mines): its own, and those near it. Others are NOWHERE
    danger: Callable[[], Array]  # (games, squares) bool
    possible_moves: Callable[[], Array]  # (games, actions) bool
