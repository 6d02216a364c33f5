"""No ordinary use loses a game in progress."""

import json
import os

import pytest

from engine.input.events import FileDropped
from game.store.files import folders
from game.store.saves import KEPT
from game.store.store import Store
from tests.support.shell import Sofa

LEVEL = "#########\n#S      #\n####### #\n#E      #\n#########\n"


def saved_ticks(game="wars"):
    return [saved.save.replay.ticks for saved in Store(folders()).saves.of(game)]


def leave(sofa):
    return sofa.press("Escape").choose("Leave")


def test_a_new_game_keeps_the_last_few_and_any_can_be_continued():
    sofa = Sofa()
    for turns in range(1, KEPT + 2):
        leave(sofa.start(turns).press(*"X" * turns))
    assert saved_ticks() == [6, 5, 4, 3, 2]
    run = (
        sofa.choose("Earlier games", "Maze Wars: 3 turns played (Race)").press("X").quit().page.run
    )
    assert (run.seed, saved_ticks()) == (3, [4, 6, 5, 4, 2])


def test_space_on_continue_continues():
    sofa = leave(Sofa().start().press("X", "X"))
    assert sofa.choose("Maze Wars").select("Continue").press("Space").page.run.progress == 2


def test_a_copy_that_was_left_open_does_not_put_the_save_back():
    first = Sofa().start().press("X")
    first.session.store.finish()
    Sofa().choose("Continue").press(*"X" * 4).quit()
    first.quit()
    assert saved_ticks() == [5]
    first.press("X").quit()
    assert saved_ticks() == [2, 5]


def test_a_real_time_game_is_saved_as_it_goes_and_a_dropped_level_keeps_it(tmp_path):
    sofa = Sofa((320, 240)).choose("Labyrinth", "Start").hold("W", 4.2)
    sofa.session.store.finish()
    assert saved_ticks("labyrinth") == [pytest.approx(241, abs=2)]
    (tmp_path / "a.txt").write_text(LEVEL)
    sofa.send(FileDropped(tmp_path / "a.txt")).hold("W", 0.2).quit()
    assert len(saved_ticks("labyrinth")) == 2


def test_touching_a_level_file_changes_nothing(tmp_path):
    (path := tmp_path / "a.txt").write_text(LEVEL)
    sofa = Sofa().send(FileDropped(path)).hold("W", 0.2)
    run = sofa.page.run
    os.utime(path, (1, 1))
    assert sofa.play(1).page.run is run


@pytest.mark.parametrize("part", ["level_file", "options"])
def test_whatever_fails_on_opening_a_save_sets_it_aside(home, part):
    Sofa().choose("Labyrinth", "Start").hold("W", 0.2).quit()
    save = json.loads((path := home / "saves/labyrinth.json").read_text())
    if part == "options":
        save["replay"]["options"]["bundled"] = "five"
    else:
        save["level_file"] = "AA=="
    path.write_text(json.dumps(save))
    sofa = Sofa().choose("Continue")
    assert "kept as labyrinth.json.damaged-1" in sofa.told[0]
    assert "Continue" not in sofa.labels


def test_a_recording_with_no_move_replaces_no_older_one(tmp_path):
    (path := tmp_path / "old.replay").write_bytes(b"old")
    sofa = Sofa().start()
    sofa.page.autosaver.recording = path
    sofa.quit()
    assert path.read_bytes() == b"old"
