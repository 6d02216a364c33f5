"""Whatever goes wrong, nothing is lost and the message names the cause."""

import gzip
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.input.events import Press
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.runs.run import Result
from game.common.settings import Settings
from game.store.files import folders, write_atomically
from game.store.replays import read_replay
from game.store.saves import Save
from game.store.store import Store
from game.wars.game import WARS
from tests.support.games import verdict_on
from tests.support.shell import Sofa

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
(REPLAY,) = FIXTURES.glob("replays/*")


@pytest.fixture
def stored(home):
    shutil.copytree(FIXTURES, home, dirs_exist_ok=True)
    return home


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".backup")
    return {path: path.read_bytes() for path in paths}


def play_a_turn_and_quit():
    sofa = Sofa().choose("Continue").press("X").quit()
    assert sofa.page.run.progress == 31
    return sofa.told


def test_files_of_format_1_open_whole(stored):
    sofa = Sofa()
    settings = sofa.session.player.settings
    assert (settings.volume, settings.captions, settings.setup) == (
        80,
        True,
        {"wars": {"hall": 11}},
    )
    assert settings.bindings["wars"]["fire"] == ["key:F", "pad:a"]
    (score,) = sofa.session.store.scores()
    replay = sofa.session.store.load_replay(score.replay)
    assert verdict_on(WARS, replay) == (None, {"winner": 0, "turns": score.rank[1]})
    run = sofa.choose("Continue").press("X").page.run
    assert (run.progress, verdict_on(WARS, run.replay())) == (31, (None, None))
    assert sofa.told == []


def test_a_kill_during_a_save_leaves_the_last_one_whole(stored):
    before = (stored / "saves/wars.json").read_bytes()
    dies_mid_write = """
import os
from tests.support.shell import Sofa
sofa = Sofa().choose("Continue")
os.fsync = lambda _: os.kill(os.getpid(), 9)
sofa.press("X").quit()
"""
    assert subprocess.run([sys.executable, "-c", dies_mid_write], cwd=ROOT).returncode == -9
    assert (stored / "saves/wars.json").read_bytes() == before
    assert play_a_turn_and_quit() == []


@contextmanager
def no_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))  # a real write fails part-way
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_with_no_room_leaves_the_last_save_whole(stored):
    before = contents(stored)
    with no_room():
        told = play_a_turn_and_quit()
    assert (told, contents(stored)) == (["Cannot save wars.json: File too large"], before)


def test_what_a_full_disk_refused_is_written_once_there_is_room(stored):
    sofa = Sofa().choose("Continue")
    with no_room():
        sofa.press("X").pilot().session.store.finish()
    store = sofa.quit().session.store
    assert (len(store.scores()), len(store.replay_names()), store.saves.of("wars")) == (2, 2, [])


def test_a_full_device_is_named(mazewars):
    done = mazewars("simulate", "wars", "--hall", 11, "--record", "/dev/full")
    assert (done.returncode, "No space left on device" in done.stderr) == (1, True)


@contextmanager
def as_an_ordinary_user():
    user = os.geteuid()
    os.seteuid(user or 65534)  # root may write anywhere
    try:
        yield
    finally:
        os.seteuid(user)


def test_a_read_only_folder_is_named_and_play_goes_on(monkeypatch):
    with tempfile.TemporaryDirectory() as name:  # pytest's own are closed to other users
        home = shutil.copytree(FIXTURES, Path(name), dirs_exist_ok=True)
        home.chmod(0o755)
        (home / "saves").chmod(0o555)
        monkeypatch.setenv("MAZEWARS_HOME", name)
        before, sofa = contents(home), Sofa().choose("Continue")
        with as_an_ordinary_user():
            sofa.session.handle(Press("key:X"), 1)
            sofa.quit()
        assert (sofa.told, contents(home)) == (["Cannot save wars.json: Permission denied"], before)


def visit_everything():
    sofa = Sofa().choose("Replays").press("Escape").choose("Scores").press("Escape")
    sofa.session.change(volume=5)
    return sofa.start().pilot(3).pilot().quit().told


@pytest.mark.parametrize("name", ["saves/wars.json", "scores.json", f"replays/{REPLAY.name}"])
def test_a_truncated_file_is_set_aside(stored, name):
    path = stored / name
    path.write_bytes(half := path.read_bytes()[:100])
    (message,) = visit_everything()
    assert message.startswith(f"{path.name} is damaged")
    assert (stored / f"{name}.damaged-1").read_bytes() == half


@pytest.mark.parametrize(
    ("name", "newer"),
    [
        ("saves/wars.json", b'{"format": 3}'),
        ("scores.json", b'{"format": 2}'),
        ("settings.toml", b"format = 2"),
        (f"replays/{REPLAY.name}", gzip.compress(b'{"format": 3}', mtime=0)),
    ],
)
def test_a_file_from_a_newer_version_is_named_and_left_alone(stored, name, newer):
    (stored / name).write_bytes(newer)
    (message,) = visit_everything()
    assert message.startswith(f"{Path(name).name} is from a newer Maze Wars")
    assert (stored / name).read_bytes() == newer


@pytest.mark.parametrize(
    ("part", "key", "value", "cause"),
    [
        ("board", "shield", [8, 8, 99, 8], "its shield is missing or out of range"),
        ("board", "kills", [9, 9, 9, 9], "not the one that its commands lead to"),
        ("replay", "game", "../other", "it names another game"),
    ],
)
def test_a_save_with_a_wrong_value_is_set_aside(stored, part, key, value, cause):
    save = json.loads((stored / "saves/wars.json").read_text())
    (save | save["state"])[part][key] = value
    (stored / "saves/wars.json").write_text(json.dumps(save))
    sofa = Sofa().press("Return", "Escape")
    assert cause in sofa.told[0]
    assert "Continue" not in sofa.labels


json_values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda part: st.lists(part, max_size=11),
)


@given(st.data(), json_values)
def test_any_value_in_a_save_either_plays_or_is_refused(data, value):
    save = msgspec.json.decode((FIXTURES / "saves/wars.json").read_bytes(), type=Save)
    replay = save.replay
    parts = [
        save.state,
        save.state["board"],
        *save.state["memories"],
        replay.options,
        replay.tunables,
    ]
    part = data.draw(st.sampled_from(parts))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        run = WARS.resume(replay, save.state, Player())
    except RefusedError:
        return
    run.tick(0)
    assert run.progress == 31


class TestSettings:
    def load(self, home, data):
        (home / "settings.toml").write_bytes(data)
        store = Store(folders())
        return store, store.load_settings()

    @pytest.mark.parametrize(
        "data",
        [
            b"volume = 40\ncaptions = true\n",
            b"volume = 40\rcaptions = true\r",
            b"\xef\xbb\xbfvolume = 40\r\ncaptions = true\r\n",
            "volume = 40\r\ncaptions = true\r\n".encode("utf-16"),
            '# réglés à la main\n\n  Volume="40"\nCAPTIONS = true'.encode("cp1252"),
        ],
    )
    def test_as_people_save_them(self, home, data):
        store, settings = self.load(home, data)
        assert (settings, list(store.messages)) == (Settings(volume=40, captions=True), [])

    @pytest.mark.parametrize(
        ("name", "encoding"),
        [
            *product(["★Max★", "ÄÖÜ", "é", "张伟", "Ж"], ["utf-8", "utf-8-sig", "utf-16"]),
            *product(["ÄÖÜ", "é", "Zoë’s"], ["cp1252"]),
            ("Max", "utf-16-le"),
        ],
    )
    def test_a_name_is_read_and_written_back_as_it_was_typed(self, home, name, encoding):
        store, settings = self.load(home, f'name = "{name}"\r\n'.encode(encoding))
        store.change_settings(Settings(), Settings(vsync=False))
        store.finish()
        assert (settings.name, store.load_settings()) == (name, Settings(name=name, vsync=False))

    def test_a_bad_value_is_named_and_kept_and_the_others_apply(self, home):
        store, settings = self.load(home, b"volume = 400\ncaptions = true\nvolum = 3")
        assert settings == Settings(captions=True)
        assert list(store.messages) == [
            "settings.toml: volume should be a whole number from 0 to 100, so it has its default",
            "settings.toml: there is no setting called volum",
        ]
        store.change_settings(Settings(), Settings(vsync=False))
        store.finish()
        assert "volume = 400" in (home / "settings.toml").read_text()

    def test_bindings_and_setup_are_judged_one_by_one(self, home):
        (home / "settings.toml").write_text(
            '[bindings.wars]\nfire = "KEY:f"\nwait = 3\nfier = []\nback = ["banana"]\n'
            '[setup.wars]\nhall = 12\ndifficulty = "Hard"'
        )
        sofa = Sofa().start().press("F", "X")
        replay = sofa.page.run.replay()
        assert (list(replay.commands[::4]), replay.options["difficulty"]) == ([4, 5], "hard")
        named = sorted(message.split()[1].rpartition(".")[2] for message in sofa.told)
        assert named == ["back", "fier", "hall", "wait"]
        sofa.press("Escape").choose("Options", "Controls", "Maze Wars keys", "Forward").press("I")
        sofa.quit()
        assert "wait = 3" in (home / "settings.toml").read_text()

    def test_an_edit_made_while_the_game_runs_is_kept(self, home):
        sofa = Sofa()
        sofa.session.change(volume=50)
        sofa.quit()
        (home / "settings.toml").write_text("volume = 20")
        sofa.session.change(vsync=False)
        assert sofa.quit().session.store.load_settings() == Settings(volume=20, vsync=False)

    def test_a_line_that_cannot_be_read_is_shown_with_its_remedy(self, home):
        store, settings = self.load(home, b"volume = 5\nfullscreen = False\n")
        (message,) = store.messages
        assert "line 2: cannot read 'fullscreen = False'. Write true or false, in lower" in message
        assert settings == Settings(volume=5)

    def test_a_change_keeps_comments_and_spellings(self, home):
        text = "format = 1\n# mine\nVolume = 40 # quiet\n\n[Setup.wars] # big\nhall = 11\n"
        store, before = self.load(home, text.encode())
        store.change_settings(before, Settings(volume=9, tips=False, setup={"wars": {"hall": 13}}))
        store.finish()
        changed = text.replace("40 # quiet", "9 # quiet\ntips = false").replace("11", "13")
        assert (home / "settings.toml").read_text() == changed

    @pytest.mark.parametrize(
        ("typed", "pressed"),
        [("key:Enter", "Return"), ("key:Ctrl", "Right Ctrl"), ("key:Spacebar", "Space")],
    )
    def test_everyday_names_of_keys_work(self, home, typed, pressed):
        (home / "settings.toml").write_text(f'[bindings.wars]\nfire = []\nwait = "{typed}"')
        sofa = Sofa().start().press(pressed)
        assert (list(sofa.page.run.replay().commands[::4]), sofa.told) == ([5], [])

    def test_a_file_that_cannot_be_parsed_is_never_overwritten(self, home):
        store, settings = self.load(home, broken := b"captions = true\nvolume = = 4\n")
        store.change_settings(Settings(), Settings(vsync=False))
        store.finish()
        (message,) = store.messages
        assert "line 2" in message
        assert (settings, (home / "settings.toml").read_bytes()) == (
            Settings(captions=True),
            broken,
        )


def test_two_copies_finishing_at_once_lose_no_score():
    finishes = f"""
import sys
from pathlib import Path
from game.common.runs.run import Result
from game.store import files, replays, store
kept, replay = store.Store(files.folders()), replays.read_replay(Path({str(REPLAY)!r}))
print(flush=True)
sys.stdin.read()
for game in range(30):
    kept.finish_game(replay, Result(f"{{sys.argv[1]}} {{game}}", (1,), ""))
kept.finish()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", finishes, "a"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", finishes, "b"], **pipes) as second,
    ):
        for copy in (first, second):
            copy.stdout.readline()
        for copy in (first, second):
            copy.stdin.close()
    store = Store(folders())
    assert (len(store.scores()), len(store.replay_names())) == (60, 60)


def test_no_replay_is_cleared_out_after_the_scores_were_damaged(home, monkeypatch):
    monkeypatch.setattr("game.store.scores.REPLAYS_KEPT", 1)
    store, replay = Store(folders()), read_replay(REPLAY)
    store.finish_game(replay, Result("board", (1,), ""))
    store.finish()
    (home / "scores.json").write_text("{")
    store.finish_game(replay, Result("board", (2,), ""))
    store.finish()
    assert len(store.replay_names()) == 2


def test_the_latest_100_replays_are_kept_and_all_that_hold_a_score():
    store, replay = Store(folders()), read_replay(REPLAY)
    for game in range(110):
        store.finish_game(replay, Result("board", (game,), str(game)))
    assert [score.summary for score in store.scores()] == ["0", "1", "2", "3", "4"]
    kept = {int(store.load_replay(name).summary) for name in store.replay_names()}
    assert kept == {*range(5), *range(10, 110)}


def test_a_save_and_scores_with_a_byte_order_mark_open(stored):
    for path in (stored / "saves/wars.json", stored / "scores.json"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert (len(Store(folders()).scores()), play_a_turn_and_quit()) == (1, [])


def test_a_persons_own_backups_are_left_alone(stored):
    backups = [stored / "saves" / name for name in ("wars - Copy.json", "backup.json")]
    for backup in backups:
        shutil.copy(stored / "saves/wars.json", backup)
    assert (play_a_turn_and_quit(), all(path.exists() for path in backups)) == ([], True)


def test_what_a_kill_left_behind_is_cleared_up(stored):
    drafts = [stored / name for name in ("replays/.a.replay.7.tmp", ".scores.json.7.tmp")]
    others = [stored / ".notes.txt.7.tmp", stored / "saves/.wars.json.8.tmp"]
    for path in drafts + others:
        path.touch()
    for path in drafts + others[:1]:
        os.utime(path, (0, 0))
    os.utime(others[1], (time.time() + 60,) * 2)  # another copy is writing it
    Sofa()
    assert set(stored.rglob("*.tmp")) == set(others)


def test_a_replay_of_countless_values_is_refused_before_they_are_built(tmp_path):
    data = gzip.decompress(REPLAY.read_bytes())
    huge = data.replace(b'"options":{', b'"options":{"x":[' + b"{}," * 3_000_000 + b"0],")
    (tmp_path / "a.replay").write_bytes(gzip.compress(huge, 1))
    with pytest.raises(RefusedError, match="over the limit of 5,000,000 values"):
        read_replay(tmp_path / "a.replay")


def test_a_file_that_another_program_holds_for_a_moment_is_still_saved(home, monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(home / "a", b"new")
    assert ((home / "a").read_bytes(), refusals) == (b"new", [])
