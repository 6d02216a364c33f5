"""Devices, from events to the squares that the mice reach."""

import pytest

from engine.input.events import MouseMoved, Press, Release, Tilt
from game.chase.state import BLUE, RED
from tests.support.rounds import screen_from

STAIRS = "R.##### #..#### ##..### ###..## ####..E"
SIDE_TURN = "R...........E ######.###### ######.######"
TWO_LANES = "R........... ###########E B..........."


def run(screen, *steps):
    """Each step is an event, a key to tap, or a number of ticks."""
    for step in steps:
        if isinstance(step, int):
            for _ in range(step):
                screen.tick(0)
        else:
            for event in (
                (Press(f"key:{step}"), Release(f"key:{step}")) if isinstance(step, str) else [step]
            ):
                screen.handle(event, 0)
    return [runner.square for runner in screen.tape.state.runners]


def test_a_key_acts_on_the_next_tick_and_runs_to_a_wall_with_one_beep():
    screen = screen_from(TWO_LANES)
    assert run(screen, "Right", 1)[RED] == (1, 0)
    assert run(screen, 200)[RED] == (11, 0)
    assert [cue.name for cue in screen.presenter.feedback.cues] == ["red-beep"]
    run(screen, "Right", 1, "Right", 2, "Right", 2)
    assert len(screen.presenter.feedback.cues) >= 3


def test_alone_at_the_keyboard_any_other_key_stops_you_and_either_shift_marks():
    screen = screen_from(SIDE_TURN)
    assert run(screen, "Right", 8, Press("key:Left Shift"), 14, "K", 99)[RED] == (4, 0)
    assert list(screen.tape.state.paint[:5]) == [1, 1, 0, 0, 1]


def test_one_players_keys_never_stop_the_other():
    assert run(screen_from(TWO_LANES), "Right", "D", 8, "Q", "K", "E", 99)[:2] == [(11, 0), (2, 2)]
    assert run(screen_from(TWO_LANES), "Right", "D", 8, ".", "Space", 99)[:2] == [(2, 0), (11, 2)]


@pytest.mark.parametrize(("speed", "pace"), [(1, 15), (3, 7), (5, 3)])
@pytest.mark.parametrize("early", [0, 5, 11])
def test_a_turn_pressed_just_before_its_corner_is_taken(speed, pace, early):
    screen = screen_from(SIDE_TURN, player_speed=speed)
    assert run(screen, "Right", 6 * pace - early, "Down", 99)[RED] == (6, 2)


def test_a_turn_pressed_far_too_soon_is_a_bump():
    screen = screen_from(SIDE_TURN)
    assert run(screen, "Right", 1, "Down", 99)[RED] == (1, 0)
    assert [cue.name for cue in screen.presenter.feedback.cues] == ["red-beep"]


def test_a_diagonal_runs_a_staircase_at_full_speed():
    screen = screen_from(STAIRS, red="pad2", player_speed=5)
    assert run(screen, Tilt("pad:stickright", 0.7, 2), Tilt("pad:stickdown", 0.6, 2), 28)[RED] == (
        6,
        4,
    )


def test_a_pad_moves_its_own_mouse_only_while_pushed_and_a_tap_is_one_square():
    screen = screen_from(TWO_LANES, red="pad1", blue="pad2")
    tap = Press("pad:dpright", 2), Release("pad:dpright", 2)
    assert run(screen, 1, *tap, 2, *tap, 50)[:2] == [(0, 0), (2, 2)]
    assert run(screen, Press("pad:dpright", 1), 20, Release("pad:dpright", 1), 50)[RED] == (3, 0)


def test_the_mouse_moves_while_it_is_pushed_and_its_button_marks():
    screen = screen_from(TWO_LANES, blue="mouse")
    assert run(screen, 1, Press("mouse:button"), *[MouseMoved(9, 1), 1] * 15, 99)[BLUE] == (3, 2)
    assert list(screen.tape.state.paint[24:28]) == [0, 0, 0, 1]


@pytest.mark.parametrize(("speed", "pace"), [(1, 15), (3, 7), (5, 3)])
def test_two_quick_keys_take_a_step_of_a_staircase_and_a_slip_is_put_right(speed, pace):
    drawing = "R..###E ##....."
    assert run(
        screen_from(drawing, player_speed=speed), "Right", 2 * pace - 1, "Down", "Right", 99
    )[RED] == (6, 1)
    assert run(screen_from(SIDE_TURN, player_speed=speed), "Right", 6 * pace - 1, "Up", "Down", 99)[
        RED
    ] == (6, 2)


@pytest.mark.parametrize(("speed", "pace"), [(3, 7), (5, 3)])
def test_a_pads_early_tap_is_taken_too(speed, pace):
    screen = screen_from("R...........E ######.######", red="pad1", player_speed=speed)
    tap = Press("pad:dpdown", 1), 1, Release("pad:dpdown", 1)
    assert run(screen, Press("pad:dpright", 1), 6 * pace - 9, *tap, 99)[RED] == (6, 1)


@pytest.mark.parametrize(
    ("device", "steps"),
    [
        ("pad1", [Press("pad:dpup", 1), Press("pad:dpleft", 1), 60]),
        ("pad1", [Tilt("pad:stickup", 0.21, 1), 1, Tilt("pad:stickup", 0.19, 1), 1] * 30),
        ("mouse", [MouseMoved(0, -3), 1] * 60),
        ("mouse", [MouseMoved(0, -20), 2] * 30),
    ],
)
def test_leaning_on_a_wall_beeps_once(device, steps):
    run(screen := screen_from(TWO_LANES, red=device), *steps)
    assert len(screen.presenter.feedback.cues) == 1


def test_what_is_held_into_a_new_round_still_counts():
    screen = screen_from(TWO_LANES, red="pad1")
    run(screen, Press("pad:dpright", 1))
    screen.restart()
    assert run(screen, 8)[RED] == (2, 0)
