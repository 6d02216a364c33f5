"""No ordinary use loses a game in progress."""

import json
import os

import pytest

from engine.input.events import FileDropped
from game.common.seeds import today
from game.store.files import folders
from game.store.saves import KEPT
from game.store.store import Store
from tests.support.shell import Sofa

LEVEL = "#########\n#S      #\n####### #\n#E      #\n#########\n"
ROOMY = "\n".join(["#" * 9, "#S      #", *["#       #"] * 6, "#      E#", "#" * 9])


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


def test_the_shortest_game_gives_way_and_never_todays_attempt():
    sofa = leave(Sofa().start_a_match_of(today()).press("X"))
    for turns in (9, 3, 2, 2, 4):
        leave(sofa.start(turns).press(*"X" * turns))
    assert saved_ticks() == [4, 2, 3, 9, 1]
    assert sofa.told == [
        "Only 5 unfinished games are kept, so an earlier one is gone."
        " It was Maze Wars: 2 turns played (Race)."
    ]
    assert sofa.choose("Today’s game").labels[0] == "Continue"


def test_continue_is_the_last_game_played_whatever_the_clock_says(home, monkeypatch):
    leave(Sofa().start().press("X", "X", "X"))
    monkeypatch.setattr("time.time_ns", lambda: 10**9)
    leave(Sofa().start().press("X"))
    os.utime(home / "saves/wars.slot2.json", (1, 1))
    assert saved_ticks() == [1, 3]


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


@pytest.mark.parametrize("game", ["Labyrinth", "Maze Wars", "Hover"])
def test_a_level_file_that_comes_back_as_it_was_restarts_nothing(tmp_path, game):
    (path := tmp_path / "a.txt").write_text(ROOMY)
    Sofa().choose(game).send(FileDropped(path)).hold("W", 0.1).quit()
    sofa = Sofa().choose("Continue")
    playing, run, saved = sofa.page, sofa.page.run, saved_ticks(sofa.page.game.name)
    sofa.press("Escape")
    for change in (
        lambda: os.utime(path, (1, 1)),
        lambda: path.rename(tmp_path / "away"),
        lambda: (tmp_path / "away").rename(path),
        lambda: path.write_text("?"),
        lambda: path.write_text(ROOMY + "\n"),
    ):
        change()
        assert (sofa.wait(0.3).wait(0.3).page.title, playing.run) == ("Paused", run)
    sofa.session.store.finish()
    assert saved_ticks(playing.game.name) == saved != []
    path.write_text(ROOMY.replace("S ", "S#"))
    sofa.wait(0.3).wait(0.3)
    assert playing.run.progress == 0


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
