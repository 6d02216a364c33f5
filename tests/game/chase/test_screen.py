"""Cat and Mouse in the real shell and store."""

import numpy as np
import pytest

from engine.input.events import FileDropped, PadLost, PadsCounted, PointerDown, Press, Release
from game.chase import colours
from game.chase.game import CHASE
from game.cli import main
from tests.support.games import frame_of, started
from tests.support.shell import Sofa

DASH = "#####\n#S E#\n#####\n"


def name(sofa):
    return type(sofa.page).__name__


def values(sofa):
    sofa.page._show_more()
    return {item.label: item.value for item in sofa.page.items()}


@pytest.fixture
def dash(tmp_path):
    """Starts a round on a maze that takes two steps, with no cat."""

    def start(*keys):
        (tmp_path / "dash.txt").write_text(DASH)
        sofa = Sofa().choose("Cat and Mouse").press("F2", "F2", *keys)
        return sofa.send(FileDropped(tmp_path / "dash.txt"))

    return start


def win(sofa):
    return sofa.press("Right").play(3.6)


def test_function_keys_change_the_options_and_space_starts():
    sofa = Sofa().choose("Cat and Mouse").press("F1", "F2", "F3", "F4", "F4", "F7", "F9", "Space")
    assert sofa.page.run.replay().options == {
        **{"maze": "grid", "cat": "paranoia", "cat_speed": 3, "player_speed": 5, "sound": False},
        **{
            "red": "arrows",
            "blue": "unused",
            "maze_size": "large",
            "from_file": False,
            "skill": "normal",
        },
    }
    assert not sofa.play(3).heard


def test_the_device_that_opens_setup_is_red_and_the_next_joins_as_blue():
    sofa = Sofa().select("Cat and Mouse").send(Press("pad:a", 2), Press("pad:dpdown", 2))
    assert [values(sofa)[seat] for seat in ("Red", "Blue")] == ["Pad 2", "Not playing"]
    assert sofa.labels[:3] == ["Solo", "Against the computer", "Two players"]
    assert sofa.labels[sofa.send(Press("pad:a", 1)).page.selected] == "Two players"
    assert values(sofa.press("D"))["Blue"] == "Pad 1"
    assert name(sofa.send(Press("pad:start", 2))) == "Playing"
    assert name(sofa.send(PadLost(was_in_use=False))) == "Pause"
    sofa = Sofa().press(*"SSSSSD", "Return").send(PointerDown(-1, (5, 5)))
    assert [values(sofa)[seat] for seat in ("Red", "Blue")] == ["WASD", "Mouse"]


@pytest.mark.parametrize(
    ("keys", "flags", "words"),
    [
        (["F6"] * 2, "--blue arrows", "cannot both use arrows"),
        (["F5"] * 3, "--red unused", "obody is"),
    ],
)
def test_one_device_twice_or_no_player_is_explained_and_refused(keys, flags, words, capsys):
    sofa = Sofa().choose("Cat and Mouse").press(*keys, "Space")
    assert (name(sofa), words in sofa.page.items()[sofa.page.selected].help) == ("ChaseSetup", True)
    with pytest.raises(SystemExit, match="2"):
        main(["play", "chase", *flags.split()])
    assert words in capsys.readouterr().err


def test_a_level_too_big_for_one_screen_is_refused_with_the_limit(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("s" + "o" * 128 + "f\n" + ("x" * 130 + "\n") * 2)
    assert main(["simulate", "chase", "--level", str(tmp_path / "a.txt")]) == 1
    assert "a.txt: the maze is 130 × 3 squares" in (error := capsys.readouterr().err)
    assert "at most 129" in error


def test_tick_0_comes_after_the_countdown_and_the_fade(dash):
    sofa = dash()
    assert (sofa.play(1.4).frame.insets, sofa.frame.background[:3]) == ((), (0, 0, 0))
    assert 0 < sofa.play(0.5).frame.insets[0].tint.red < 1
    assert sofa.page.run.progress == 0 < sofa.play(0.5).page.run.progress


def test_the_next_round_needs_a_fresh_press_from_both_together(dash):
    sofa = dash("W").press("Right").play(2.6).send(Press("key:Right Shift"), Press("key:E")).play(1)
    run = sofa.page.run
    assert run.result
    assert sofa.send(Release("key:E")).press("E", "/").page.run.result
    sofa.send(Release("key:Right Shift"), Press("key:/"), Press("key:Left Shift"))
    assert (run.result, run.wins) == (None, (1, 0, 0))


def test_ten_takes_the_match_and_the_next_round_starts_from_zero(dash):
    sofa = dash()
    sofa.page.run.wins = (9, 0, 4)
    assert values(win(sofa).press("Escape"))["Reset the scores"].split() == [
        "Red",
        "*",
        "Blue",
        "0",
        "Cat",
        "4",
    ]
    assert sofa.press("Space").page.run.wins == (0, 0, 0)


def test_continue_keeps_the_match_and_f8_resets_it(dash):
    win(dash()).quit()
    sofa = Sofa().choose("Continue")
    assert (sofa.page.run.wins, sofa.page.run.progress) == ((1, 0, 0), 0)
    assert values(win(sofa).press("Escape"))["Reset the scores"].startswith("Red 2")
    assert "Reset? Choose again" in sofa.press("F8", "Up", "F8").words
    assert values(sofa)["Reset the scores"].startswith("Red 2")
    assert "Reset the scores" not in values(sofa.press("F8"))
    assert len(sofa.session.store.scores()) == 2


def test_a_result_ignores_escape_for_a_second(dash):
    sofa = dash().press("Right").play(2.6)
    assert (name(sofa.press("Escape")), name(sofa.play(1).press("Escape"))) == (
        "Playing",
        "ChaseSetup",
    )
    assert values(sofa)["Level file"] == "dash.txt"
    assert not sofa.choose("Level file", "Solo").page.run.replay().options["from_file"]


def test_a_friend_can_join_between_rounds_and_a_missing_pad_is_named(dash):
    sofa = win(dash()).press("Escape").send(Press("pad:a", 2), PadsCounted(frozenset({1})))
    assert values(sofa)["Blue"] == "Pad 2"
    assert [
        prompt.is_missing for prompt in sofa.press("Space").page.run.presenter.dashboard.prompts
    ] == [False, True]


def test_escape_pauses_and_a_second_straight_away_abandons(dash):
    sofa = dash().play(3)
    assert name(sofa.press("Escape").play(1).press("Escape")) == "Playing"
    assert name(sofa.press("Escape", "Escape")) == "ChaseSetup"


def test_beeps_are_panned_to_their_place():
    (beep,) = (
        Sofa()
        .choose("Cat and Mouse")
        .press("F2", "F2", "Space")
        .play(3)
        .send(Press("key:Left"))
        .feedback.cues
    )
    assert (beep.name, beep.right < -0.9) == ("chase-red-beep", True)


def test_the_end_colours_the_true_walls_and_draws_the_route(headless):
    def count(colour):
        headless.present(sofa.frame)
        wanted = np.array(colour.rgb) * 255
        return (abs(np.asarray(headless.picture()) - wanted).max(axis=2) < 2).sum()

    sofa = Sofa().choose("Cat and Mouse").press("F1", "F2", "F2", "Space").finish()
    routes = [(sofa.wait(1), count(colours.ROUTE))[1] for _ in range(3)]
    assert routes[0] < routes[1] < routes[2]
    assert count(colours.RUNNERS[0].dimmed(0.8)) > 200_000


@pytest.mark.parametrize("kind", ["grid", "invisible", "hidden"])
def test_two_mazes_give_the_same_pixels_wherever_nobody_has_been(headless, kind):
    pictures, unvisited = [], np.ones((720, 1280), bool)
    for seed in (1, 2):
        screen = started(CHASE, seed, maze=kind, blue="wasd")
        screen.hand_to_pilot()
        visited = set()
        for _ in range(300):
            visited |= {runner.square for runner in screen.tape.state.runners}
            screen.tick(-9)
        headless.present(frame := frame_of(screen, 0, (1280, 720)))
        pictures.append(np.asarray(headless.picture()))
        left, top, width, _ = frame.insets[0].area
        pitch = width // 55
        for x, y in visited | {runner.square for runner in screen.tape.state.runners}:
            near = (
                2
                if any(
                    abs(x - r.square[0]) + abs(y - r.square[1]) < 2
                    for r in screen.tape.state.runners
                )
                else 0
            )
            rows = slice(top + (y - near) * pitch, top + (y + near + 1) * pitch)
            unvisited[rows, left + (x - near) * pitch : left + (x + near + 1) * pitch] = False
    differs = (pictures[0] != pictures[1]).any(axis=2)
    assert (differs.any(), (differs & unvisited).sum()) == (True, 0)
    assert unvisited.mean() > 0.85


def test_with_the_sound_off_there_are_still_captions(dash):
    sofa = dash("F7")
    sofa.session.change(captions=True)
    assert not sofa.press("Up").play(2.5).heard
    assert [caption[:9] for caption in sofa.page._sounds.captions.spans] == ["Red bumps"]


def test_of_the_keys_pressed_before_the_start_only_the_last_counts(dash):
    assert dash().press("Right").play(0.5).press(".").play(3).page.run.tape.state.runners[
        0
    ].square == (1, 1)


def test_a_typed_seed_is_still_there_on_returning_to_the_setup():
    sofa = Sofa().choose("Cat and Mouse").press("4", "2", "Space").play(3).finish()
    assert sofa.wait(1.1).press("Escape", "Space").page.run.seed == 42
