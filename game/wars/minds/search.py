"""Finding the gem: reading the box off the radar, then looking down each lane that crosses it.

A lane is a column or row with no pillars. Pairs of columns are (x, y): in `lane_first`, the
first is the x of a column and the second the y of a row. This suits a hall of pillars. Where a
lookout turns out to be solid, as it may in another arena, the mind roams instead.
"""

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.habits import Habits
from game.wars.minds.memory import Memory
from game.wars.rules.terms import EAST, GEM, NORTH, NOWHERE, SOUTH, WEST, nowhere_unless

# The facings that look along a column and along a row, toward greater and lesser coordinates.
_ONWARD = np.array([SOUTH, EAST], np.int8)
_BACKWARD = np.array([NORTH, WEST], np.int8)
_NO_LANE = 120  # farther than any walk


def update_search(memory: Memory, sight: Sight, habits: Habits, attentive: Array) -> None:
    restart_if_gem_was_taken(memory, sight, habits)
    sees_box = attentive & sight.box_on_radar
    if some(sees_box):
        narrow_to_box(memory, sight, sees_box)
    if some(memory.box_found):
        cross_off_lane(memory, sight)
    gem = sight.squares[:, GEM]
    if habits.spots_gem_anywhere:
        spotted = sight.in_view[:, GEM]
    else:
        spotted = (sight.ranges[:, GEM] > 0) | (gem == sight.square)
    memory.gem = pick(spotted, gem, memory.gem)


def restart_if_gem_was_taken(memory: Memory, sight: Sight, habits: Habits) -> None:
    gems_taken = sight.gems.sum(axis=1, dtype=np.int8)
    games = (gems_taken != memory.gems_taken).nonzero()[0]
    if len(games):
        memory.gems_taken = gems_taken
        memory.gem[games] = NOWHERE
        memory.looks_left[games] = 3 * habits.looks_around
        memory.box_found[games] = False
        memory.box_first[games] = memory.lane_first[games] = 1
        memory.box_last[games] = memory.lane_last[games] = (
            sight.arena.width - 2,
            sight.arena.height - 2,
        )


def narrow_to_box(memory: Memory, sight: Sight, sees_box: Array) -> None:
    memory.box_found |= sees_box
    first = pick(sees_box[:, None], sight.box_first, memory.box_first)
    last = pick(sees_box[:, None], sight.box_last, memory.box_last)
    memory.box_first = np.maximum(memory.box_first, first)
    memory.box_last = np.minimum(memory.box_last, last)
    memory.lane_first = np.maximum(memory.lane_first, memory.box_first | 1)
    memory.lane_last = np.minimum(memory.lane_last, (memory.box_last - 1) | 1)


def cross_off_lane(memory: Memory, sight: Sight) -> None:
    """An outermost lane is done with once all of it that lies in the box has been in front."""
    facing = sight.facing
    from_start = (facing == _ONWARD[:, None]).T & (sight.place <= memory.box_first)[:, ::-1]
    from_end = (facing == _BACKWARD[:, None]).T & (sight.place >= memory.box_last)[:, ::-1]
    looked_down = (from_start | from_end) & memory.box_found[:, None]
    memory.lane_first += (looked_down & (sight.place == memory.lane_first)).view(np.int8) * 2
    memory.lane_last -= (looked_down & (sight.place == memory.lane_last)).view(np.int8) * 2


def next_lookout(memory: Memory, sight: Sight) -> tuple[Array, Array]:
    """The nearest crossing from which to look down a lane of the box, and the way to face there."""
    if not some(memory.box_found):
        return np.full_like(sight.square, NOWHERE), sight.facing
    place = sight.place
    nearer_first = place * 2 <= memory.lane_first + memory.lane_last
    lane = pick(nearer_first, memory.lane_first, memory.lane_last)
    nearer_start = place * 2 <= memory.box_first + memory.box_last
    entry = pick(nearer_start, (memory.box_first - 1) | 1, memory.box_last | 1)

    steps = abs(place - lane) + abs(place - entry)[:, ::-1]
    steps = pick(memory.lane_first > memory.lane_last, _NO_LANE, steps)
    by_row = steps[:, 1] < steps[:, 0]
    x = pick(by_row, entry[:, 0], lane[:, 0])
    y = pick(by_row, lane[:, 1], entry[:, 1])
    facing_along_row = WEST + nearer_start[:, 0].view(np.int8) * (EAST - WEST)
    facing_along_column = NORTH + nearer_start[:, 1].view(np.int8) * (SOUTH - NORTH)

    searching = memory.box_found & (steps.min(axis=1) < _NO_LANE)
    square = nowhere_unless(searching, sight.arena.square_at(x, y))
    return square, pick(by_row, facing_along_row, facing_along_column)
