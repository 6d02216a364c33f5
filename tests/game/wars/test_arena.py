from collections import deque

import numpy as np
import pytest

from game.wars.rules import terms
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT, RANGE_BITS, pillar_hall
from game.wars.rules.options import options_from
from game.wars.rules.terms import HALL_SIZES
from tests.support.boards import arena_from, square_at


def test_the_usual_hall_has_81_pillars_and_280_open_squares():
    hall = pillar_hall(21)
    assert hall.squares == 280 == 19 * 19 - 81
    assert not np.any((hall.x % 2 == 0) & (hall.y % 2 == 0))


@pytest.mark.parametrize("size", HALL_SIZES)
def test_the_corridor_round_the_edge_is_unbroken(size):
    hall = pillar_hall(size)
    square = start = square_at(hall, 1, 1)
    visited = set()
    for facing in (terms.EAST, terms.SOUTH, terms.WEST, terms.NORTH):
        for _ in range(size - 3):
            square = hall.next_square[square * 4 + facing]
            visited.add(square)
    assert (square, len(visited)) == (start, 4 * (size - 3))


@pytest.mark.parametrize("size", [9, 20, 43])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="odd number from 11 to 41"):
        options_from(hall=size)


def test_near_squares_are_those_under_five_steps_away_by_a_search():
    hall = pillar_hall(11)
    for start in range(hall.squares):
        steps, queue = {start: 0}, deque([start])
        while queue:
            square = queue.popleft()
            for neighbour in hall.next_square[square * 4 : square * 4 + 4].tolist():
                if neighbour not in steps:
                    steps[neighbour] = steps[square] + 1
                    queue.append(neighbour)
        found = hall.is_near(np.array([start]), np.arange(hall.squares))
        assert found.tolist() == [steps[square] < 5 for square in range(hall.squares)]


def test_routes_arrive_from_every_pose_without_a_bump():
    hall = pillar_hall(11)
    poses, goals = (axis.ravel() for axis in np.indices((hall.squares * 4, hall.squares)))
    square, facing = poses // 4, poses % 4
    for _ in range(16 + 3):
        action = hall.move_toward(square * 4 + facing, goals)
        ahead = hall.next_square[square * 4 + facing]
        assert not np.any((action == terms.FORWARD) & (ahead == square))
        square = np.where(action == terms.FORWARD, ahead, square)
        facing = (facing + (action == terms.RIGHT) - (action == terms.LEFT)) % 4
    assert np.array_equal(square, goals)


def looks(hall, place, facing, other):
    pose = np.array([square_at(hall, *place) * 4 + facing])
    bits = hall.view(pose, np.array([[square_at(hall, *other)]]))[0, 0]
    return int(bits & RANGE_BITS), bool(bits & IN_VIEW_BIT), bool(bits & ON_RADAR_BIT)


@pytest.mark.parametrize(
    ("place", "other", "range_view_radar"),
    [
        ((3, 9), (13, 9), (10, True, True)),
        ((3, 9), (14, 9), (11, True, False)),  # past the radar's depth
        ((3, 9), (2, 9), (0, False, False)),  # behind
        ((3, 9), (3, 8), (0, False, False)),  # abeam
        ((3, 9), (5, 7), (0, False, True)),  # behind the pillar at 4, 8
        ((3, 9), (5, 8), (0, True, True)),
        ((4, 9), (7, 4), (0, False, True)),  # 59° off
        ((4, 9), (5, 7), (0, False, False)),  # 63° off
        ((3, 8), (5, 8), (0, False, True)),  # nose to a pillar
    ],
)
def test_what_shows_facing_east(place, other, range_view_radar):
    assert looks(pillar_hall(21), place, terms.EAST, other) == range_view_radar


def test_the_largest_hall_keeps_to_a_byte_an_entry():
    hall = pillar_hall(41)
    tables = [hall.views, *hall._ways, hall._crowding]
    assert all(table.flags.c_contiguous for table in tables)  # or each look-up would copy it
    assert all(table.itemsize == 1 and table.size <= 4 * hall.squares**2 for table in tables)


def test_joined_blocks_are_walls_that_hide_more_than_a_pillar_does():
    def sees_past(*rows):
        arena = arena_from(*rows)
        pose = np.array([square_at(arena, 1, 1) * 4 + terms.EAST])
        return bool(arena.view(pose, np.array([[square_at(arena, 5, 2)]]))[0, 0] & IN_VIEW_BIT)

    assert sees_past("......", ".#....", "......")
    assert not sees_past("......", ".##...", "......")
