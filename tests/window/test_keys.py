import signal

import pytest

from game.wars.rules.options import options_from
from tests.support.desktop import SCREEN
from tests.support.scripts import a_win_with_a_fight, play_until

KEYS = {
    "forward": ("w", "Up"),
    "back": ("s", "Down"),
    "left": ("a", "Left"),
    "right": ("d", "Right"),
    "fire": ("space", "space"),
    "wait": ("x", "period"),
}
LEAVE_AND_QUIT = ("Escape", "Up", "Return", "Up", "Return")
SMALL = ("play", "wars", "--size", "640x480", "--mute")


def test_keys_play_to_the_fifth_gem_and_again(launch):
    seed, actions = play_until(a_win_with_a_fight, options_from())
    game = launch(*SMALL, "--seed", seed)
    game.press(*(KEYS[action][turn % 2] for turn, action in enumerate(actions)))

    game.until("game.result")
    assert game.ask("played") == actions
    assert "fire" in actions
    game.sees("You win Hall 21, normal")
    game.sees("Again")
    game.press("Return")
    game.until(f"game.seed == {seed + 1}")
    game.sees("First to five gems wins")


def test_plain_mazewars_is_fullscreen_and_plays_on_with_no_sound_device(launch, desktop):
    game = launch()
    assert game.ask("is_fullscreen(), window.pixels, window.title") == [
        True,
        [*SCREEN],
        "Maze Wars",
    ]
    assert desktop.xdotool("search", "--name", "^Maze Wars$")
    game.sees("No sound device")
    game.press("Return", "Return", "a")
    game.until("played == ['left']")
    game.press(*LEAVE_AND_QUIT)
    status, said = game.ending()
    assert status == 0
    assert said.splitlines() == [
        "mazewars: No sound device. Playing on without sound until one appears."
    ]


def test_fullscreen_toggles_once_a_press_and_the_window_resizes(launch, desktop):
    game = launch("--mute")
    desktop.xdotool("keydown", "F11", "sleep", "1.2", "keyup", "F11")
    game.until(f"not is_fullscreen() and window.pixels[0] < {SCREEN[0]}")
    desktop.xdotool("getactivewindow", "windowsize", 700, 500)
    game.until("window.pixels == (700, 500)")
    game.press("alt+Return")
    game.until(f"is_fullscreen() and window.pixels == {SCREEN}")
    assert game.ask("page(), window.ctx.error") == ["Title", "GL_NO_ERROR"]
    game.press("F11", "Up", "Return")
    assert game.ending() == (0, "")
    assert not launch("--mute").ask("is_fullscreen()")


def test_escape_pauses(launch):
    game = launch("--windowed", "--mute", "play", "wars")
    assert game.ask("is_fullscreen(), speaker") == [False, None]
    game.press("Escape", "x")
    game.until("page() == 'Pause'")
    game.press("Escape", "d")
    game.until("played")
    assert game.ask("played, page()") == [["right"], "Playing"]
    game.press(*LEAVE_AND_QUIT)
    assert game.ending() == (0, "")


def test_a_held_turn_does_not_repeat_and_a_held_step_does(launch, desktop):
    game = launch(*SMALL, "--seed", 1, "--hall", 41)
    desktop.xdotool("keydown", "w")
    game.until("len(played) >= 3")
    desktop.xdotool("keyup", "w", "keydown", "a", "sleep", "1.2", "keyup", "a", "key", "x")
    game.until("'wait' in played")
    assert game.ask("played")[-3:] == ["forward", "left", "wait"]


def test_keys_go_by_position_and_prompts_by_label(launch, desktop):
    desktop.run("setxkbmap", "fr")
    try:
        game = launch(*SMALL)
        game.press("z", "q")
        game.until("len(played) == 2")
        assert game.ask("played") == ["forward", "left"]
        game.sees("Z S move Q D turn Space fire X wait")
    finally:
        desktop.run("setxkbmap", "us")


def test_a_minimised_window_draws_nothing(launch, desktop):
    game = launch(*SMALL)
    desktop.xdotool("getactivewindow", "windowminimize")
    game.until("window.hidden")
    game.ask("setattr(window.renderer.gpu, 'draw_calls', -1)")
    assert [game.ask("window.renderer.gpu.draw_calls") for _ in range(3)] == [-1] * 3


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_ends_it_quietly(launch, sent, status):
    game = launch(*SMALL)
    game.process.send_signal(sent)
    assert game.ending() == (status, "")


def test_a_window_opens_at_the_size_that_it_was_given(launch, desktop):
    game = launch(*SMALL)
    desktop.xdotool("getactivewindow", "windowsize", 700, 500)
    game.until("window.pixels == (700, 500)")
    game.process.terminate()
    game.ending()
    assert launch("--windowed", "--mute").ask("window.pixels") == [700, 500]


@pytest.mark.parametrize("layout", ["ara", "th", "il"])
def test_a_key_whose_letter_the_font_lacks_goes_by_its_us_name(launch, desktop, layout):
    desktop.run("setxkbmap", layout)
    try:
        assert launch(*SMALL).until("session.player.prompts.name_of('key:S')") == "S"
    finally:
        desktop.run("setxkbmap", "us")
