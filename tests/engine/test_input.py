from engine.input.analogue import stick_direction, trigger_is_down
from engine.input.events import PointerDown, Press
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
