"""Labyrinth in the real shell and store."""

import json
import os

import pytest

from engine.input.events import FileDropped, FocusLost, MouseMoved, Press, Tilt
from engine.scene.model import INSTANCE
from game.labyrinth.game import LABYRINTH
from game.labyrinth.state import UNIT
from game.store.replays import read_replay
from tests.support.games import verdict_on
from tests.support.shell import Sofa

CORRIDOR = "sooooooooof\nxxxxxxxxxxx\nxxxxxxxxxxx\n"


@pytest.fixture
def level(tmp_path):
    (tmp_path / "mine.txt").write_text(CORRIDOR)
    return tmp_path / "mine.txt"


@pytest.fixture
def sofa(level):
    return Sofa().send(FileDropped(level))


def walker(sofa):
    return sofa.page.run.tape.state


def save(level, text):
    later = level.stat().st_mtime + 1
    level.write_text(text)
    os.utime(level, (later, later))


def test_the_clock_waits_for_the_first_move_and_a_tap_counts_once(sofa):
    assert walker(sofa.play(1)).tick == 0
    assert walker(sofa.press("W").play(0.2)).x / UNIT == pytest.approx(0.5 + 2.5 / 60, abs=1e-3)


def test_the_mouse_turns_the_camera_in_the_very_next_frame(sofa):
    before = sofa.frame.views[0].camera
    sofa.session.handle(MouseMoved(100, 50), sofa.now)
    after = sofa.wait(0).frame.views[0].camera
    assert (after.heading - before.heading, after.pitch) == pytest.approx((0.209, -0.105), abs=1e-3)
    sofa.session.change(mouse_speed=200, invert_mouse=True)
    assert sofa.send(MouseMoved(0, 50)).frame.views[0].camera.pitch == pytest.approx(
        0.105, abs=1e-3
    )
    assert (sofa.frame.captures_mouse, sofa.press("Escape").frame.captures_mouse) == (True, False)


def test_the_camera_moves_evenly_between_ticks(sofa):
    sofa.send(Press("key:W")).play(0.2)
    xs = [sofa.wait(1 / 240).frame.views[0].camera.position[0] for _ in range(20)]
    assert xs == pytest.approx([xs[0] + frame * 2.5 / 240 for frame in range(20)], abs=1e-3)


def test_a_stick_is_analogue(sofa):
    assert walker(sofa.send(Tilt("pad:stickup", 0.4)).play(1)).x / UNIT == pytest.approx(
        1.5, abs=0.05
    )


def test_losing_focus_pauses_and_lets_go(sofa):
    place = walker(sofa.send(Press("key:W")).play(0.2)).x
    assert type(sofa.send(FocusLost()).page).__name__ == "Pause"
    assert walker(sofa.play(1).choose("Resume").play(1)).x == place


def test_the_light_reaches_farther_and_nearer(sofa):
    reaches = [
        sofa.press(*keys).play(1).frame.views[0].scene.light.reach
        for keys in (["="], ["Keypad +"] * 3, ["pad:leftshoulder"], ["-"] * 9)
    ]
    assert reaches == pytest.approx([12, 15, 12, 3], abs=0.05)


def test_a_hint_lights_the_next_squares_and_costs_the_record(sofa):
    hints = sofa.press("H").page.run.presenter.stage._hints
    assert [copy[9] for copy in INSTANCE.iter_unpack(hints.data)] == [x + 0.5 for x in range(7)]
    sofa.play(6.1)
    assert not hints.data
    store = sofa.finish().session.store
    assert (store.scores(), len(store.replay_names())) == ([], 1)


def test_the_sign_is_heard_from_its_direction_only_when_near(sofa):
    def chimes():
        return [cue for cue in sofa.play(2).heard if cue.name == "labyrinth-sign"]

    sofa.press("W")
    assert not chimes()
    sofa.hold("W", 2).send(MouseMoved(-750, 0))
    assert (chimes()[0].right, chimes()[0].ahead) == pytest.approx((4.9, 0), abs=0.2)


def test_the_ending_waits_a_second_shows_the_best_and_offers_the_next_level():
    sofa = Sofa().choose("Labyrinth", "Start").finish()
    run, ticks = sofa.page.run, sofa.page.run.progress
    assert sofa.press("Return").page.run.result.board == "1. First light"
    assert sofa.frame.insets and not sofa.frame.captures_mouse
    sofa.wait(1).press("Tab")
    assert run.presenter.dashboard.best == ticks
    sofa.finish().wait(1.1).press("Return")
    assert (run.replay().level["title"], run.result) == ("The storeroom", None)
    assert len(sofa.session.store.scores()) == 2


def test_the_setup_opens_on_the_level_played_last():
    Sofa().choose("Labyrinth", "Start").finish().wait(1.1).press("Return").hold("W", 0.2).quit()
    assert Sofa().choose("Labyrinth").page.chosen() == {"bundled": 2}


def test_a_level_from_a_file_leaves_the_setup_as_it_was(sofa):
    sofa.finish().quit()
    assert Sofa().choose("Labyrinth").page.chosen() == {"bundled": 1}


def test_a_seed_in_setup_generates_a_level():
    assert (
        Sofa().choose("Labyrinth").press("7").choose("Start").page.run.replay().level["title"]
        == "Maze 7"
    )


def test_continue_restores_it_exactly_without_the_file(sofa, level):
    left = walker(sofa.press("E").hold("W", 1).press("Space").quit())
    level.unlink()
    sofa = Sofa().choose("Continue")
    assert (walker(sofa)[:2], walker(sofa).markers) == (left[:2], left.markers)
    assert walker(sofa).arc - left.arc == walker(sofa).tick - left.tick
    assert verdict_on(LABYRINTH, sofa.finish().page.run.replay()).result["won"]


def test_a_save_that_was_altered_is_set_aside(sofa, home):
    sofa.hold("W", 1).quit()
    data = json.loads((home / "saves/labyrinth.json").read_text())
    data["state"]["walker"][0] += 1
    (home / "saves/labyrinth.json").write_text(json.dumps(data))
    assert "not the one that its commands lead to" in Sofa().choose("Continue").told[0]


def test_saving_the_file_restarts_the_run_even_while_paused(sofa, level):
    playing = sofa.hold("W", 1).page
    save(level, "New\n" + CORRIDOR)
    sofa.send(FocusLost()).play(0.6)
    assert (playing.run.progress, playing.run.replay().level["title"]) == (0, "New")


def test_a_broken_save_shows_its_error_each_time_and_keeps_the_level(sofa, level):
    run = sofa.hold("W", 1).page.run
    for _ in range(2):
        save(level, CORRIDOR.replace("f", "q"))
        notice = sofa.play(0.6).session._notice
        assert notice.startswith("mine.txt: line 1, column 11: unknown character q (it understands")
        assert (sofa.play(6).page.run, sofa.session._notice) == (run, "")


def test_a_broken_file_dropped_on_a_game_leaves_it_playing(tmp_path):
    sofa = Sofa().start().send(FileDropped(tmp_path))
    assert (sofa.page.game.name, "cannot read it" in sofa.session._notice) == ("wars", True)


def test_the_viewer_seeks_to_what_playing_reaches(sofa):
    viewer = (
        sofa.finish()
        .wait(1.1)
        .press("Escape")
        .choose("Leave", "Replays")
        .press("Return")
        .page.viewer
    )
    reached, tick = sofa.play(3).page.viewer.state, viewer.tick
    assert tick == pytest.approx(180, abs=3)
    viewer.seek(0, 0)
    viewer.seek(tick, 0)
    assert (viewer.state, len(sofa.press("V").frame.insets)) == (reached, 1)


def test_the_file_is_still_watched_after_continue(sofa, level):
    sofa.hold("W", 1).quit()
    sofa = Sofa().choose("Continue")
    save(level, "New\n" + CORRIDOR)
    assert sofa.play(0.6).page.run.replay().level["title"] == "New"


def test_a_run_that_was_restarted_is_not_offered_again(sofa):
    sofa.hold("W", 1).press("Escape").choose("Restart").press("Return", "Escape").choose("Leave")
    assert "Continue" not in sofa.labels


def test_a_finished_recording_outlasts_a_few_steps_of_the_next_run(sofa, tmp_path):
    sofa.page.autosaver.recording = tmp_path / "a.replay"
    sofa.finish().page.run.is_piloted = False
    sofa.wait(1.1).press("Return").hold("W", 0.5).quit()
    assert verdict_on(LABYRINTH, read_replay(tmp_path / "a.replay")).result


@pytest.mark.parametrize("key", ["Return", "Tab", "pad:a", "pad:x"])
def test_where_again_is_the_only_offer_either_button_takes_it(sofa, key):
    assert sofa.finish().wait(1.1).press(key).page.run.result is None
