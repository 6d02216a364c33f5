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
    game.skips_the_recap()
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
    game.until("game.progress == 1")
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


@pytest.mark.parametrize("layout", ["ara", "th", "il"])
def test_a_key_whose_letter_the_font_lacks_goes_by_its_us_name(launch, desktop, layout):
    desktop.run("setxkbmap", layout)
    try:
        assert launch(*SMALL).until("session.player.prompts.name_of('key:S')") == "S"
    finally:
        desktop.run("setxkbmap", "us")


def test_a_window_keeps_its_size_and_stays_maximised_through_fullscreen_and_a_restart(
    launch, desktop
):
    is_maximised = f"not is_fullscreen() and window.pixels[0] == {SCREEN[0]}"
    game = launch(*SMALL)
    desktop.xdotool("getactivewindow", "windowsize", 700, 500)
    game.until("window.pixels == (700, 500)")
    toggle_maximised(desktop)
    game.until(is_maximised)
    game.press("F11")
    game.until(f"window.pixels == {SCREEN}")
    game.press("F11")
    game.until(f"{is_maximised} and window.pixels != {SCREEN}")
    game.process.terminate()
    game.ending()
    (game := launch("--mute")).until(is_maximised)
    toggle_maximised(desktop)
    game.until("window.pixels == (700, 500)")


def toggle_maximised(desktop):
    """By a double click on its title bar."""
    bar = ("getactivewindow", "mousemove", "--window", "%1", "--", 200, -10)
    desktop.xdotool(*bar, "click", "--repeat", 2, "--delay", 30, 1)


@pytest.mark.parametrize(("layout", "letter"), [("ru", "ё"), ("gr", "`")])
def test_a_text_field_pastes_and_types_on_any_layout(launch, desktop, layout, letter):
    ctrl, v, grave = "37", "55", "49"  # X11's codes for these places
    desktop.run("setxkbmap", layout)
    try:
        game = launch(*SMALL)
        game.ask("session.open(Typing(session, '', '', '', 16, print))")
        game.ask("sdl2.SDL_SetClipboardText(b'den')")
        game.until("sdl2.SDL_IsTextInputActive()")
        desktop.xdotool("keydown", ctrl, "key", v, "keyup", ctrl)
        game.press("shift+Insert", grave, "space")
        assert game.until("(text := session.pages[-1].text).endswith(' ') and text") == (
            f"denden{letter} "
        )
        assert "draw calls" not in game.ask("words")
    finally:
        desktop.run("setxkbmap", "us")
