import math
import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common.errors import RefusedError
from game.common.player import Player
from game.hover import recording
from game.hover.course import course_of
from game.hover.courses import LEVELS
from game.hover.game import HOVER
from game.hover.movers import Keyframe, Mover
from game.hover.rules import Rules
from game.hover.state import Kind, Outcome, State, Tunables
from tests.support.courses import FIELD, rules_from
from tests.support.games import recorded, request_for, verdict_on
from tests.support.levels import level_of

NORTH, EAST, SOUTH, WEST = range(0, 65536, 16384)
COAST, THRUST, REVERSE, RIGHT = (0, 0), (127, 0), (-127, 0), (0, 127)
RADIUS = 0.16


def play(rules, state, *parts):
    events = []
    for command, ticks in parts:
        for _ in range(ticks):
            state, happened = rules.step(state, command)
            events += [event.kind for event in happened]
    return state, events


def in_field(*parts, **state):
    return play(rules_from(FIELD), State(6, 6, NORTH, clock=1)._replace(**state), *parts)


def speed(state):
    return math.hypot(state.east, state.south)


def clearance(rules, state):
    """From the craft's middle to the nearest wall, post or moving wall, worked out afresh."""
    course, column, row = rules.course, int(state.x), int(state.y)
    boxes = [(*mover.place(state.clock), *mover.half_size) for mover in course.movers]
    for x, y in ((x, y) for x in (column, column + 1) for y in (row, row + 1)):
        boxes += [(x, y, 0.06, 0.06)] * bool(course.posts[y, x])
        boxes += [(column + 0.5, y, 0.5, 0.035)] * bool(course.north_walls[y, column])
        boxes += [(x, row + 0.5, 0.035, 0.5)] * bool(course.west_walls[row, x])
    gaps = [(max(abs(state.x - x) - w, 0), max(abs(state.y - y) - d, 0)) for x, y, w, d in boxes]
    return min((math.hypot(*gap) for gap in gaps), default=1)


def test_thrust_reaches_most_of_its_top_speed_in_half_a_second():
    assert 0.8 * 1.1 < speed(in_field((THRUST, 30))[0]) < 1.1
    assert speed(in_field((THRUST, 120))[0]) == pytest.approx(1.1)
    assert speed(in_field((REVERSE, 120))[0]) == pytest.approx(1.1 * 5 / 8)


def test_steering_only_rotates_and_thrust_adds_to_the_drift():
    turned, _ = in_field((RIGHT, 50), south=-1.0)
    assert (turned.east, turned.south < -0.7) == (0, True)
    assert 75 < turned.heading / 65536 * 360 / (50 / 60) < 120
    pushed, _ = in_field((THRUST, 10), south=-0.5, heading=EAST)
    assert (pushed.east, pushed.south) == pytest.approx((0.32, -0.47), abs=0.01)


def test_half_a_push_is_half_the_effect():
    assert speed(in_field(((64, 0), 10))[0]) == pytest.approx(
        speed(in_field((THRUST, 10))[0]) / 2, rel=0.02
    )


def test_drag_brings_it_to_rest():
    assert speed(in_field((COAST, 600), east=1.1)[0]) == 0


def test_a_wall_reflects_at_half_speed_locks_spins_and_costs_5():
    state, events = in_field((COAST, 1), y=0.2, east=0.6, south=-0.8)
    assert (state.east, state.south, events) == (
        pytest.approx(0.3, abs=0.01),
        pytest.approx(0.4, abs=0.01),
        [Kind.BUMPED],
    )
    rules = rules_from(FIELD)
    locked, _ = play(rules, state, ((127, -127), 40))
    assert locked == play(rules, state, (COAST, 40))[0]
    assert (abs(locked.heading / 65536 * 360), rules.score(locked)) == (
        pytest.approx(22, abs=0.2),
        995,
    )
    assert play(rules, locked, (THRUST, 1))[0].thrust == 127


@pytest.mark.parametrize("offset", [0, 0.004, 0.02, 0.08])
def test_a_corner_costs_5_once_and_does_not_extend_the_lock(offset):
    first, _ = in_field((COAST, 1), x=0.23 + offset, y=0.2, east=-0.75, south=-0.75)
    last, _ = play(rules_from(FIELD), first, (COAST, 40))
    assert (last.bumps, last.lock, last.east > 0, last.south > 0) == (1, 0, True, True)


def test_the_clock_starts_with_the_first_thrust_and_running_out_loses():
    rules = rules_from(FIELD)
    assert play(rules, rules.opening, (RIGHT, 99), (THRUST, 1), (COAST, 4))[0].clock == 5
    lost, _ = in_field((COAST, 1), clock=300 * 60 - 1, bumps=201)
    assert rules.result(lost) == {"won": False, "score": 0, "bumps": 201, "seconds_left": 0}
    assert play(rules, lost, (THRUST, 5))[0] == lost


def test_a_long_route_has_four_seconds_a_width():
    assert rules_from("s" + "o" * 99 + "f\n" + ("x" * 101 + "\n") * 2).time_limit == 400 * 60


def test_passing_between_the_flags_wins_three_points_a_second():
    rules = rules_from("sof\nxxx\nxxx")
    state, _ = play(rules, rules.opening._replace(bumps=2), (THRUST, 200))
    assert (state.outcome, state.x) == (Outcome.WON, pytest.approx(2.43, abs=0.02))
    assert rules.result(state) == {
        "won": True,
        "score": 990 + 3 * 298,
        "bumps": 2,
        "seconds_left": 298,
    }


def test_a_level_gives_thin_walls_where_it_can_and_its_nearest_goal():
    thin = course_of(level_of("+--+--+--+\n|G  S     \n+--+--+  +\n|G       |\n+--+--+--+"), False)
    assert (thin.floor.shape, thin.start, thin.goal) == ((2, 3), (1, 0), (0, 0))
    assert thin.north_walls.astype(int).tolist() == [[1, 1, 1], [1, 1, 0], [1, 1, 1]]
    thick = course_of(level_of("scb\nxof\nxxx"), False)
    assert (thick.floor.astype(int).tolist(), thick.movers) == (
        [[1, 1, 0], [0, 1, 1], [0, 0, 0]],
        (),
    )


@given(st.integers(0, 10**9), st.sampled_from([1.1, 4]))
def test_the_craft_never_enters_passes_or_sticks_in_anything(seed, top_speed):
    luck, course = random.Random(seed), course_of(LEVELS.generate(seed), has_doors=True)
    rules = Rules(course, Tunables(top_speed=top_speed))
    _, x, y = luck.choice(course.movers).keyframes[0]
    state, visited = State(int(x) + 0.5, int(y) + 0.5, 0, clock=1), set()
    for tick in range(1200):
        if tick % 25 == 0:
            command = (luck.choice([127, 127, -127]), luck.randint(-127, 127))
        before, (state, events) = state, rules.step(state, command)
        assert clearance(rules, state) >= RADIUS - 1e-9
        (x, y), (last_x, last_y) = map(int, state[:2]), map(int, before[:2])
        assert x == last_x or not course.west_walls[y, max(x, last_x)]
        assert y == last_y or not course.north_walls[max(y, last_y), x]
        bumps = [event for event in events if event.kind is Kind.BUMPED]
        assert state.bumps - before.bumps == len(bumps) <= (before.lock == 0)
        visited.add((round(state.x, 1), round(state.y, 1)))
    assert len(visited) > 4 or state.outcome


@settings(max_examples=150)
@given(st.floats(0.23, 0.8), st.floats(0.2, 0.45), st.booleans(), st.sampled_from([COAST, THRUST]))
def test_a_wall_that_closes_on_it_in_a_corner_pushes_it_clear(x, y, is_door, command):
    """A door runs end first into the west wall. A ram comes broadside, with room beside it."""
    size, shut, away = (
        ((0.5, 0.048), (0.5, y), (2, y)) if is_door else ((0.048, 0.25), (0.1, 0.25), (1.6, 0.25))
    )
    mover = Mover(size, (Keyframe(0, *away), Keyframe(90, *shut), Keyframe(180, *away)))
    rules, state = rules_from(FIELD, [mover]), State(x, y, WEST, clock=1)
    for _ in range(200):
        before, (state, _) = state, rules.step(state, command)
        assert min(state.x, state.y, clearance(rules, state)) >= RADIUS - 1e-9
        assert math.dist(state[:2], before[:2]) < 0.5
    assert 1 <= state.bumps <= 5


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_pilot_finishes_each_course_and_its_replay_verifies(number):
    difference, result = verdict_on(HOVER, recorded(HOVER, 0, bundled=number))
    assert (difference, result["won"]) == (None, True)


def test_the_pilot_finishes_generated_courses():
    assert HOVER.simulate(request_for(HOVER), range(8), int)["wins"] == [8]


@pytest.mark.parametrize(
    ("number", "seed"), [(1, 0), (2, 0), (3, 0), *((0, n) for n in range(140, 170))]
)
def test_every_doorway_stands_clear_for_two_seconds_of_each_loop(number, seed):
    movers = recording.rules_for(LEVELS.chooser(number)(seed)).course.movers
    for doorway in {keyframe[1:] for mover in movers for keyframe in mover.keyframes}:
        in_line = [m for m in movers if any(keyframe[1:] == doorway for keyframe in m.keyframes)]
        assert len(in_line) == 1
    for mover in movers:
        assert sum(math.dist(mover.place(t), mover.keyframes[0][1:]) == 1 for t in range(360)) > 120


@given(st.integers(0, 2**63 - 1))
def test_a_generated_course_has_loops_and_doors_that_open(seed):
    course = course_of(LEVELS.generate(seed), has_doors=True)
    joins = (~course.north_walls).sum() + (~course.west_walls).sum()
    assert (course.floor.shape, course.goal, joins - 120) == ((11, 11), (5, 5), 12)
    assert course.movers
    recording._check_doors(course.movers)
    for mover in course.movers:
        assert max(math.dist(mover.place(tick), mover.keyframes[0][1:]) for tick in range(360)) == 1


@pytest.mark.parametrize(
    "keyframes", [[[0, 1, 1], [9, 2, 1]], [[0, 1, 1], [1, 5, 1], [2, 1, 1]], [[0, 1, 1], [0, 1, 1]]]
)
def test_a_replay_whose_wall_jumps_is_refused(keyframes):
    replay = recorded(HOVER, 0, bundled=1)
    level = replay.level | {"movers": [[[0.5, 0.05], keyframes, 0]]}
    with pytest.raises(RefusedError, match="keyframes"):
        recording.rules_of(msgspec.structs.replace(replay, level=level))


@pytest.mark.parametrize(
    ("line", "count", "cause"), [(1, 200, "over 4 moving walls"), (0.5, 1, "between two cells")]
)
def test_a_replay_whose_walls_leave_the_craft_no_room_is_refused(line, count, cause):
    replay = HOVER.start(HOVER.setup.request({"bundled": 1}), Player()).replay()
    wall = [[1, 0.1], [[0, 0.5, line], [50, 1, line], [100, 0.5, line]], 0]
    level = replay.level | {"movers": [wall] * count}
    with pytest.raises(RefusedError, match=cause):
        recording.rules_of(msgspec.structs.replace(replay, level=level))
