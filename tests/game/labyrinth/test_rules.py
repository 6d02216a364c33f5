import math
import random
from itertools import pairwise, product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common import angles
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.labyrinth.game import LABYRINTH
from game.labyrinth.levels import LEVELS
from game.labyrinth.rules import Rules
from game.labyrinth.state import UNIT, Buttons, Command, Kind, Tunables
from game.maze.grid import CRATE, FENCE, PASSABLE, Level
from tests.support.games import recorded, request_for, verdict_on
from tests.support.levels import level_of

EAST, SOUTH = angles.QUARTER_TURN, 2 * angles.QUARTER_TURN
WALK, JUMP = Command(127, 0, EAST), Command(buttons=Buttons.JUMP)
LEAP = WALK._replace(buttons=Buttons.JUMP)


def play(row, *parts):
    """Every state and event, for (command, ticks) in a corridor."""
    rules = Rules(level_of(f"{row}\n{'x' * len(row)}\n{'x' * len(row)}"), Tunables())
    states, events = [rules.opening], []
    for command, ticks in parts:
        for _ in range(ticks):
            state, happened = rules.step(states[-1], command)
            states.append(state)
            events += happened
    return states, events


def test_the_sine_table_is_the_sine():
    for angle in range(-70_000, 70_000, 37):
        assert abs(angles.sine(angle) - math.sin(angles.radians(angle)) * angles.ONE) <= 0.5001


@pytest.mark.parametrize("command", [WALK, Command(127, 127, EAST // 2), Command(0, -127, SOUTH)])
def test_walking_is_two_and_a_half_squares_a_second_even_on_a_diagonal(command):
    assert play("soooof", (command, 60))[0][-1].x / UNIT == pytest.approx(3, abs=0.01)


def test_you_slide_along_a_wall():
    end = play("soooof", (Command(127, 0, EAST + EAST // 2), 60))[0][-1]
    assert (end.x / UNIT, end.y / UNIT) == pytest.approx((0.5 + 2.5 / math.sqrt(2), 0.78), abs=0.01)


def test_a_jump_is_a_sine_arc():
    states, events = play("sof", (JUMP, 1), (Command(), 50))
    arc = [0.5 * math.sin(math.pi * min(tick / 42, 1)) for tick in range(52)]
    assert [state.feet / UNIT for state in states] == pytest.approx(arc, abs=1e-4)
    assert events == [Kind.JUMPED, Kind.LANDED]


def test_a_crate_blocks_until_jumped_and_is_left_without_catching_or_sinking():
    states, _ = play("sccooof", (WALK, 40), (LEAP, 1), (WALK, 110))
    assert (states[40].x / UNIT, states[40].feet) == (pytest.approx(0.78, abs=1e-3), 0)
    assert (states[85].feet, states[85].arc) == (round(0.35 * UNIT), 0)
    moves = {after.x - before.x for before, after in pairwise(states[55:])}
    assert (len(moves), states[-1].feet, min(state.feet for state in states)) == (1, 0, 0)


def test_striking_the_ceiling_skips_to_the_same_height_on_the_way_down():
    states, events = play(
        "scof", (LEAP, 1), (WALK, 29), (Command(), 20), (JUMP, 1), (Command(), 20)
    )
    arc = [state.feet for state in states[50:] if state.arc]
    assert events.count(Kind.STRUCK_CEILING) == 1
    assert arc == pytest.approx(arc[::-1], abs=3)
    assert 0.5 < max(arc) / UNIT <= 1.2 - 0.12 - 0.5


def test_past_the_arcs_end_you_keep_falling():
    states, _ = play("scooof", (LEAP, 1), (WALK, 36), (LEAP, 1), (WALK, 40))
    assert (max(state.arc for state in states) > 42, states[-1].feet) == (True, 0)


@pytest.mark.parametrize("barrier", "xb")
def test_walls_and_fences_cannot_be_jumped_even_from_a_crate(barrier):
    assert play(f"fsc{barrier}o", (LEAP, 300))[0][-1].square == (2, 0)


def test_a_marker_stays_and_is_picked_up():
    mark = Command(heading=1234, buttons=Buttons.MARKER)
    states, _ = play("sooof", (mark, 1), (WALK, 24), (mark, 1), (mark, 1))
    assert (len(states[-2].markers), states[-1].markers) == (2, (((0, 0), 1234),))


@settings(max_examples=150)
@given(st.integers(0, 10**9), st.sampled_from([2.5, 7, 20]))
def test_no_input_puts_the_eye_near_a_wall_through_a_corner_or_off_the_map(seed, walk):
    luck = random.Random(seed)
    rows = [bytearray(luck.choices(b"ooooccxb", k=7)) for _ in range(7)]
    rows[3][3] = ord("o")
    level = Level(tuple(map(bytes, rows)), (3, 3), ((-9, -9),))
    rules = Rules(level, Tunables(walk=walk))
    state = rules.opening
    for tick in range(600):
        if tick % 12 == 0:
            heading = luck.choice([luck.randrange(65536), luck.randrange(8) * 8192])
            command = (
                luck.choice([127, -127, 40]),
                luck.randint(-127, 127),
                heading,
                0,
                luck.randrange(32),
            )
        before, (state, _) = state, rules.step(state, command)
        x, y, feet = state.x / UNIT, state.y / UNIT, state.feet / UNIT
        corners = product((x - 0.219, x + 0.219), (y - 0.219, y + 0.219))
        under = {level.at(math.floor(x), math.floor(y)) for x, y in corners}
        assert under <= set(PASSABLE)
        assert (0.3499 if CRATE in under else 0) <= feet <= 0.5801
        assert (
            state.square == before.square or level.at(state.square[0], before.square[1]) in PASSABLE
        )


@pytest.mark.parametrize("number", range(len(LEVELS.files) + 1))
def test_the_pilot_finishes_every_level_and_its_replay_verifies(number):
    difference, result = verdict_on(LABYRINTH, recorded(LABYRINTH, 1, bundled=number))
    assert (difference, result["won"]) == (None, True)


def test_the_pilot_finishes_generated_levels():
    assert LABYRINTH.simulate(request_for(LABYRINTH), range(40), int)["wins"] == [40]


def test_the_bundled_levels_teach_crates_and_then_fences():
    levels = [LEVELS.chooser(n + 1)(0).level for n in range(len(LEVELS.files))]
    taught = [(CRATE in level.array, FENCE in level.array) for level in levels]
    assert taught == [(False, False), (True, False), *[(True, True)] * 6]
    assert (levels[0].array.shape, levels[-1].array.shape) == ((10, 10), (50, 50))


@pytest.mark.parametrize(
    "change",
    [
        {"tunables": {"walk": 900}},
        {"options": {"bundled": -1}},
        {
            "level": {
                "title": None,
                "rows": ["ooo", "oo", "ooo"],
                "start": [0, 0],
                "goals": [[2, 2]],
            }
        },
        {"level": {"title": None, "rows": ["ooo"] * 3, "start": [0, 9], "goals": [[2, 2]]}},
        {"commands": b"\x80" * 7, "checksums": b"1234"},
        {"commands": b""},
    ],
)
def test_a_replay_with_a_value_out_of_range_is_refused(change):
    replay = msgspec.structs.replace(recorded(LABYRINTH, 0, bundled=1), **change)
    with pytest.raises(RefusedError):
        verdict_on(LABYRINTH, replay)
    with pytest.raises(RefusedError):
        Viewer(LABYRINTH, replay, Player())


def test_a_changed_command_is_found_at_its_tick():
    replay = recorded(LABYRINTH, 0, bundled=1)
    commands = replay.commands[: 7 * 99] + bytes(7) + replay.commands[7 * 100 :]
    assert verdict_on(LABYRINTH, msgspec.structs.replace(replay, commands=commands)) == (100, None)
