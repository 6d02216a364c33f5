"""A finished game counts exactly once, and what it earned outlasts damage."""

import json
import shutil
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from game.common.progress import Deeds, Tally
from game.common.runs.run import Result
from game.store import store as store_module
from game.store.files import folders
from game.store.replays import read_replay
from game.store.saves import Save, Slot
from game.store.store import Store
from tests.support.shell import Sofa

FIXTURES = Path(__file__).parents[2] / "fixtures"
(REPLAY_FILE,) = FIXTURES.glob("format-1/replays/*")
REPLAY = read_replay(REPLAY_FILE)
STARS = (True, False, True)
WIN = Result("board", (1,), "Won", deeds=Deeds(True, challenge=1, stars=STARS))


class KilledError(BaseException):
    pass


def saved_game():
    """A new copy of the program, and its hold on the one game in progress."""
    store = Store(folders())
    if not store.saves.of("wars"):
        store.saves.put(Slot(), Save(REPLAY, {}), None)
    return store, store.saves.of("wars")[0].slot


def finish(store, slot=None, result=WIN):
    store.finish_game(REPLAY, result, slot)
    store.finish()
    return store


def counts():
    store = Store(folders())
    return store.progress().games["wars"], len(store.scores()), len(store.saves.of("wars"))


@pytest.mark.parametrize("is_of_format_1", [False, True])
@pytest.mark.parametrize("step", ["Store._add_deeds", "Store._add_score", "Slot.release"])
def test_a_kill_at_any_step_of_finishing_counts_the_game_once(
    home, monkeypatch, step, is_of_format_1
):
    def die(*_):
        raise KilledError

    if is_of_format_1:
        shutil.copytree(FIXTURES / "format-1" / "saves", home / "saves")
    store, slot = saved_game()
    with monkeypatch.context() as dying:
        dying.setattr(f"game.store.store.{step}", die)
        store.finish_game(REPLAY, WIN, slot)
        store._writer._thread.shutdown()
    assert (home / "saves" / "wars.json").exists()
    for saved in (store := Store(folders())).saves.of("wars"):
        finish(store, saved.slot)
    assert counts() == (Tally(1, 0), 1, 0)


def test_two_copies_that_finish_one_save_count_it_once():
    for copy in (saved_game(), saved_game()):
        finish(*copy)
    assert counts() == (Tally(1, 0), 1, 0)


def test_a_copy_that_has_played_on_keeps_its_game_when_the_other_finishes():
    first, second = saved_game(), saved_game()
    for store, slot in (first, second):
        store.saves.put(slot, Save(REPLAY, {}), None)
        store.finish()
    finish(*first)
    assert counts() == (Tally(1, 0), 1, 1)


def test_two_copies_that_open_todays_game_together_have_one_result():
    day, copies = date(2027, 3, 1), (Store(folders()), Store(folders()))
    for store in copies:
        store.begin_day(day)
        store.finish()
    for store, summary in zip(copies, ("first", "second"), strict=True):
        finish(store, result=Result("board", (1,), summary, deeds=Deeds(True, day=day)))
    assert (counts(), store.progress().days) == ((Tally(1, 0), 1, 0), {day: "first"})
    assert "does not count" in store.messages[0]


@pytest.mark.parametrize("name", ["progress.json", "scores.json"])
def test_a_damaged_file_comes_back_from_its_last_good_copy(home, name):
    finish(finish(Store(folders())))
    (home / name).write_bytes(cut := (home / name).read_bytes()[:-1])
    store = Store(folders())
    assert (store.progress().stars, len(store.scores())) == ({1: STARS}, 2)
    assert store.progress().games["wars"] == Tally(2, 0)
    (message,) = store.messages
    assert f"kept as {name}.damaged-1, and its last good copy has taken its place" in message
    assert (home / f"{name}.damaged-1").read_bytes() == cut


def test_stars_of_an_older_release_have_a_copy_from_the_first_launch(home):
    shutil.copy(FIXTURES / "format-2" / "progress.json", home)
    Sofa()
    (home / "progress.json").write_text("{")
    assert "2 of 36 stars" in Sofa().choose("The tour").words


def test_a_damaged_copy_is_set_aside_too(home):
    finish(Store(folders()))
    for name in ("progress.json", "progress.json.backup"):
        (home / name).write_text("{")
    assert Store(folders()).progress().stars == {}
    assert len(list(home.glob("progress.json.damaged-*"))) == 2


@pytest.mark.parametrize(("name", "stars", "scores"), [("scores", 1, 0), ("progress", 0, 1)])
def test_a_newer_file_costs_only_what_it_would_have_held(home, name, stars, scores):
    (home / f"{name}.json").write_text(newer := json.dumps({"format": 2}))
    store = finish(*saved_game())
    assert (len(store.progress().stars), len(store.scores())) == (stars, scores)
    assert (store.saves.of("wars"), (home / f"{name}.json").read_text()) == ([], newer)
    assert len(store.messages) == 1


def test_a_clock_that_is_behind_costs_no_replay(monkeypatch):
    class Behind(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2001, 1, 1, tzinfo=UTC)

    monkeypatch.setattr("game.store.scores.REPLAYS_KEPT", 2)
    store = Store(folders())
    for summary in "abc":
        if summary == "c":
            monkeypatch.setattr(store_module, "datetime", Behind)
        finish(store, result=Result("", (), summary, competes=False))
    assert {store.load_replay(name).summary for name in store.replay_names()} == {"b", "c"}


def test_the_replays_page_reads_only_the_files_that_it_lists(home, monkeypatch):
    (home / "replays").mkdir()
    for number in range(120):
        shutil.copy(REPLAY_FILE, home / "replays" / f"{number:03}.replay")
    sofa, read = Sofa(), []
    monkeypatch.setattr("game.store.replays.read_replay", lambda p: read.append(p.stem) or REPLAY)
    sofa.choose("Replays")
    assert read == [f"{number:03}" for number in range(119, 69, -1)]
    for _ in range(2):
        sofa.press("Up", "Up", "Return")
    assert (len(set(read)), len(sofa.labels)) == (120, 21)
    assert "of 172 played" in sofa.press("Return").words
