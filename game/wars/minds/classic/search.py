"""Finding the gem: reading the box off the radar, then looking down each lane that crosses it.

A lane is a column or row with no pillars. Pairs of columns are (x, y): in `lane_first`, the
first is the x of a column and the second the y of a row. This suits a hall of pillars. Where a
lookout turns out to be solid, as it may in another arena, the mind roams instead.
"""

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import BoxReading, Sight
from game.wars.minds.classic.habits import Habits
from game.wars.minds.classic.memory import Memory
from game.wars.rules.terms import EAST, GEM, NORTH, NOWHERE, SOUTH, WEST, nowhere_unless

# The facings that look along a column and along a row, toward greater and lesser coordinates.
_ONWARD = np.array([[SOUTH], [EAST]], np.int8)
_BACKWARD = np.array([[NORTH], [WEST]], np.int8)
_TURNABOUT = _ONWARD - _BACKWARD
_NO_LANE = 120  # farther than any walk


def update_search(memory: Memory, sight: Sight, habits: Habits, attentive: Array) -> None:
    restart_if_gem_was_taken(memory, sight, habits)
    if some(attentive):
        narrow_to_box(memory, sight.box(), attentive)
    if some(memory.box_found):
        cross_off_lane(memory, sight)
    if some(spotted := sight.in_view[:, GEM]):
        gem = sight.squares[:, GEM]
        if not habits.spots_gem_anywhere:
            spotted = (sight.ranges[:, GEM] > 0) | (gem == sight.square)
        memory.gem = pick(spotted, gem, memory.gem)


def restart_if_gem_was_taken(memory: Memory, sight: Sight, habits: Habits) -> None:
    gems_taken = np.add.reduce(sight.gems, 1, np.int8)
    if some(restarts := gems_taken != memory.gems_taken):
        both, size = restarts[:, None], np.array([sight.arena.width, sight.arena.height], np.int8)
        memory.gems_taken = gems_taken
        memory.gem = pick(restarts, NOWHERE, memory.gem)
        memory.looks_left = pick(restarts, 3 * habits.looks_around, memory.looks_left)
        memory.box_found = memory.box_found & ~restarts
        memory.box_first = pick(both, 1, memory.box_first)
        memory.lane_first = pick(both, 1, memory.lane_first)
        memory.box_last = pick(both, size - 2, memory.box_last)
        memory.lane_last = pick(both, size - 2, memory.lane_last)


def narrow_to_box(memory: Memory, box: BoxReading, attentive: Array) -> None:
    if not some(sees_box := attentive & box.on_radar):
        return
    memory.box_found = memory.box_found | sees_box
    first = pick(sees_box[:, None], box.first, memory.box_first)
    last = pick(sees_box[:, None], box.last, memory.box_last)
    memory.box_first = np.maximum(memory.box_first, first)
    memory.box_last = np.minimum(memory.box_last, last)
    memory.lane_first = np.maximum(memory.lane_first, memory.box_first | 1)
    memory.lane_last = np.minimum(memory.lane_last, (memory.box_last - 1) | 1)


def cross_off_lane(memory: Memory, sight: Sight) -> None:
    """Drops the first or last lane once the racer has looked down all of its part of the box."""
    facing, place = sight.facing, sight.place
    at_first, at_last = place == memory.lane_first, place == memory.lane_last
    if some(at_first) or some(at_last):
        from_start = (facing == _ONWARD).T & (place <= memory.box_first)[:, ::-1]
        from_end = (facing == _BACKWARD).T & (place >= memory.box_last)[:, ::-1]
        step = ((from_start | from_end) & memory.box_found[:, None]).view(np.int8) * 2
        memory.lane_first = memory.lane_first + step * at_first
        memory.lane_last = memory.lane_last - step * at_last


def next_lookout(memory: Memory, sight: Sight) -> tuple[Array, Array]:
    """The nearest crossing from which to look down a lane of the box, and the way to face there."""
    place, twice = sight.place, sight.place + sight.place
    lane = pick(twice <= memory.lane_first + memory.lane_last, memory.lane_first, memory.lane_last)
    nearer_start = twice <= memory.box_first + memory.box_last
    entry = pick(nearer_start, memory.box_first - 1, memory.box_last) | 1

    steps = abs(place - lane) + abs(place - entry)[:, ::-1]
    by_column, by_row = pick(memory.lane_first > memory.lane_last, _NO_LANE, steps).T
    takes_row = by_row < by_column
    x, y = pick(takes_row, entry[:, 0], lane[:, 0]), pick(takes_row, lane[:, 1], entry[:, 1])
    searching = memory.box_found & (np.minimum(by_row, by_column) < _NO_LANE)
    along_column, along_row = _BACKWARD + nearer_start.T[::-1] * _TURNABOUT
    square = nowhere_unless(searching, sight.arena.square_at(x, y))
    return square, pick(takes_row, along_row, along_column)
