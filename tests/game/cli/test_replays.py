import gzip
import json
import tracemalloc

import msgspec
import numpy as np
import pytest
from PIL import Image

from game.cli import main
from game.common.errors import RefusedError
from game.store.replays import read_replay, write_replay
from game.wars.game import WARS
from game.wars.rules import moves as rules
from game.wars.rules.terms import Tunables
from tests.support import games
from tests.support.games import verdict_on


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "game.replay"
    assert main(["simulate", "wars", "--hall", "11", "--seed", "5", "--record", str(path)]) == 0
    return path


def altered(recorded, tmp_path, **changes):
    write_replay(tmp_path / "a.replay", msgspec.structs.replace(read_replay(recorded), **changes))
    return tmp_path / "a.replay"


def verify(path, capsys):
    capsys.readouterr()
    return main(["replay", str(path), "--verify", "--json"]), *capsys.readouterr()


def test_a_recording_verifies_with_the_result_that_was_simulated(recorded, capsys):
    status, out, _ = verify(recorded, capsys)
    main(["simulate", "wars", "--hall", "11", "--seed", "5", "--json"])
    verdict, totals = json.loads(out), json.loads(capsys.readouterr().out)
    assert (status, verdict["game"], verdict["verified"]) == (0, "wars", True)
    assert (verdict["ticks"], verdict["result"]) == (totals["ticks"], totals["result"])


@pytest.mark.parametrize("index", [0, 4 * 36 + 2, -1])
def test_one_altered_command_fails_and_names_the_tick(recorded, tmp_path, capsys, index):
    commands = bytearray(read_replay(recorded).commands)
    commands[index] = (commands[index] + 1) % 6
    status, out, err = verify(altered(recorded, tmp_path, commands=bytes(commands)), capsys)
    tick = index % len(commands) // 4 + 1
    assert (status, json.loads(out)["verified"]) == (1, False)
    assert err.endswith(f"at tick {tick}\n")


def test_a_replay_carries_its_own_tunable_numbers(monkeypatch):
    with monkeypatch.context() as retuned:
        retuned.setattr(rules.terms, "Tunables", lambda: Tunables(5, 2))
        replay = games.recorded(WARS, 0, hall=11)
    assert verdict_on(WARS, replay).first_difference is None
    usual = msgspec.structs.replace(replay, tunables=msgspec.structs.asdict(Tunables()))
    assert verdict_on(WARS, usual).first_difference


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "pong\x1b[2J"}, "no game called"),
        ({"seed": -1}, "$.seed"),
        ({"options": {"hall": 4001}}, "odd number from 11 to 41"),
        ({"tunables": {"box_side": 999}}, "out of range"),
        ({"level": {}}, "its turn is missing"),
        ({"commands": b"\0\0\0"}, "a command for every tick"),
        ({"commands": b"\0\0\0\0\0\x09\0\0", "checksums": bytes(8)}, "tick 2 is out of range"),
    ],
)
def test_values_out_of_range_are_refused(recorded, tmp_path, capsys, changes, cause):
    status, out, err = verify(altered(recorded, tmp_path, **changes), capsys)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert "a.replay" in err


@pytest.mark.parametrize("key", ["seats", "teams", "devices", "names", "arena", "day"])
@pytest.mark.parametrize("is_listed", [False, True])
def test_a_huge_option_is_refused_without_being_taken_apart(recorded, key, is_listed):
    replay, huge = read_replay(recorded), "12," * 10**6
    replay.options[key] = [[huge] * 4] if is_listed else huge
    tracemalloc.start()
    with pytest.raises(RefusedError) as raised:
        WARS.rules_of(replay)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (peak < 3 * len(huge), len(str(raised.value)) < 250) == (True, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b" " * 2**20) * 65, "over the limit of 64 MiB"),
        (b"hello", "not a replay"),
        (gzip.compress(b"[" * 9999), "damaged"),
        (b"", "damaged"),
        (None, "No such file"),
    ],
    ids=["too big", "text", "nested", "empty", "missing"],
)
def test_a_file_that_is_no_replay_is_refused_and_left_alone(tmp_path, capsys, data, cause):
    path = tmp_path / "a.replay"
    if data is not None:
        path.write_bytes(data)
    status, _, err = verify(path, capsys)
    assert (status, cause in err, path.exists()) == (1, True, data is not None)


def test_a_shot_of_a_replay_shows_what_the_game_did(recorded, mazewars, tmp_path):
    pictures = []
    for source in ([recorded], ["wars", "--hall", 11, "--seed", 5]):
        assert mazewars("shot", *source, "--at", 40, "-o", tmp_path / "a.png").returncode == 0
        with Image.open(tmp_path / "a.png") as picture:
            pictures.append(np.asarray(picture)[530:, :480])  # the table
    assert np.array_equal(*pictures)


def test_doctor_finds_nothing_wrong_with_a_whole_machine(mazewars, desktop, sound_server, home):
    done = mazewars("doctor", env=desktop.env | sound_server.env)
    assert (done.returncode, done.stdout.count("ok   ")) == (0, 6)
    assert "OpenGL 3.3" in done.stdout
    assert str(home) in done.stdout


def test_doctor_gives_a_remedy_for_each_fault(mazewars, home):
    (home / "settings.toml").write_text("volume = 101")
    done = mazewars("doctor")
    faults = [line for line in done.stdout.splitlines() if line.startswith("FAULT")]
    assert done.returncode == 1
    for fault, remedy in zip(faults, ("set DISPLAY", "Plug one in", "Edit it"), strict=True):
        assert remedy in fault
