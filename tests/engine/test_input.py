import pytest

from engine.input.analogue import stick_direction, trigger_is_down
from engine.input.events import PointerDown, Press
from engine.input.names import controls_called
from engine.input.prompts import Prompts
from engine.input.swipes import Swipes


def directions(*positions):
    held, seen = None, []
    for x, y in positions:
        held = stick_direction(x, y, held)
        seen.append(held)
    return seen


def test_a_stick_has_a_dead_zone_and_hysteresis():
    trembling = [(0.3, 0.2), (0.61, 0), (0.58, 0), (0.62, 0), (0.4, 0), (0.3, 0), (0.5, 0)]
    assert directions(*trembling) == [None, "right", "right", "right", "right", None, None]


def test_a_diagonal_holds_one_direction():
    assert directions((0.65, -0.7), (0.75, -0.6), (0.9, -0.2)) == ["up", "up", "right"]


def test_a_trigger_has_hysteresis():
    assert (trigger_is_down(0.5, was_down=False), trigger_is_down(0.5, was_down=True)) == (
        False,
        True,
    )


def test_prompts_name_the_pad_only_while_it_was_used_last():
    prompts, labels = Prompts(), []
    for event in (Press("pad:x"), PointerDown(0, (0, 0)), Press("pad:x"), Press("key:Q")):
        prompts.handle(event)
        labels.append(prompts.label(("key:Return", "pad:a")))
    assert labels == ["A", "Enter", "A", "Enter"]


def test_a_drag_swipes_once_and_each_finger_has_its_own():
    swipes = Swipes()
    swipes.begin(1, (100, 100))
    swipes.begin(2, (300, 100))
    assert [swipes.follow(1, (x, 110), 40) for x in (80, 50, -50)] == [None, "left", None]
    assert swipes.follow(2, (300, 160), 40) == "down"
    assert swipes.follow(3, (0, 0), 40) is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "KEY:enter": ["key:Return"],
        "key:Shift": ["key:Left Shift", "key:Right Shift"],
        "key:LCtrl": ["key:Left Ctrl"],
        "key:Up Arrow": ["key:Up"],
        "key:PgDn": ["key:PageDown"],
        "key:Numpad 8": ["key:Keypad 8"],
        "key:backslash": ["key:\\"],
        "f": ["key:F"],
        "pad:RT": ["pad:righttrigger"],
        "pad:L1": ["pad:leftshoulder"],
        "pad:D-pad Up": ["pad:dpup"],
        "key:banana": [],
    }.items(),
)
def test_everyday_names_of_controls(typed, meant):
    assert controls_called(typed) == meant


def test_every_key_of_a_pc_keyboard_goes_by_sdls_name():
    from engine.host.sdl import sdl2

    for scancode in (*range(4, 100), *range(224, 232)):
        control = f"key:{sdl2.SDL_GetScancodeName(scancode).decode()}"
        assert controls_called(control) == [control]
