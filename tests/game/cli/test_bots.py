"""Bots' files in real processes: in seats, in tournaments, on a cluster and on the network."""

import json
import re
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from engine.input.events import FocusLost, Press
from game.cli import main
from game.common.bot_file import read_bot
from game.common.contract import Request
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.shell.pages.playing import Playing
from game.store.replays import read_replay
from game.wars.game import WARS
from game.wars.match.recording import action_in
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from tests.support.desktop import eventually, running
from tests.support.network import Host
from tests.support.shell import Sofa

MANUAL = (Path(__file__).parents[3] / "docs" / "bots.md").read_text("utf-8")
(MINE,) = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
QUICK = ("--hall", "11", "--to", "1")
DICE = """import random, numpy
games = []
class Bot:
    def start(self, game):
        games.append(game)
    def act(self, seen):
        assert len(games) == 1 and len(seen["ships"]) == len(games[0]["seats"]) - 1
        return random.choice([0, numpy.random.randint(6), "fire"])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)
    Path("dice.py").write_text(DICE)


def bot_that(statement):
    lines = ("import os, sys", "class Bot:", " def act(self, seen):", "  if seen['clock'][0] == 3:")
    Path("bad.py").write_text("\n".join((*lines, f"   {statement}", "  return 0")))
    return "bad.py"


def test_the_manual_goes_from_an_empty_file_to_playing_against_it(mazewars, launch):
    count, rank, watch, play = (
        line.split()[1:] for line in re.search(r"```sh\n(.*?)```", MANUAL, re.S)[1].splitlines()
    )
    assert len(MINE.splitlines()) <= 30
    assert json.loads(mazewars(*count, "--json").stdout)["wins"][0] >= 2
    assert "mine.py" in mazewars(*rank).stdout
    assert mazewars(*watch, "--verify").returncode == 0
    game = launch(
        *(word.replace("mine.py", str(Path("mine.py").absolute())) for word in play),
        "--mute",
        "--size",
        "320x240",
    )
    for turn in range(2, 8):
        game.press("x")
        game.sees(f"TURN {turn}")
    assert game.ask("set(game.replay().commands[1::4]) != {5}")
    assert re.search("You .*mine ", game.ask("words"))


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("1 / 0", "bad.py, line 5 forfeits at seed 0, turn 3: it raised ZeroDivisionError"),
        ("sys.exit(0)", "line 5 forfeits at seed 0, turn 3: it raised SystemExit"),
        ("while True: pass", "line 5 forfeits at seed 0, turn 3: it took over 1 second"),
        ("return 6", "line 3 forfeits at seed 0, turn 3: it returned 6"),
        ("os._exit(0)", "it ended its own process"),
        ("raise OSError(chr(27))", "OSError: \\x1b"),
    ],
)
def test_a_faulty_bot_forfeits_and_spoils_nothing_else(statement, words, mazewars):
    finished = mazewars("tournament", bot_that(statement), "expert", "--games", 2, *QUICK, "--json")
    assert json.loads(finished.stdout) == {
        "games": 2,
        "bots": [
            {"name": "bad.py", "wins": 0, "forfeits": 2},
            {"name": "expert", "wins": 2, "forfeits": 0},
        ],
    }
    assert [words in line for line in finished.stderr.splitlines()] == [True, True]


def test_what_a_bot_prints_stays_out_of_the_json(mazewars):
    seats = f"ship,bot:{bot_that('print(7); os.write(1, bytes(1))')}"
    finished = mazewars("simulate", "wars", "--seats", seats, *QUICK, "--json")
    assert (json.loads(finished.stdout)["games"], finished.stderr) == (1, "7\n\0")


@pytest.mark.parametrize(
    ("source", "words"), [(None, "cannot read bad.py"), ("class Bot\n", "bad.py, line 1")]
)
def test_a_file_that_cannot_be_a_bot_is_refused_before_any_game(source, words, capsys):
    if source:
        Path("bad.py").write_text(source)
    assert main(["tournament", "bad.py", "expert"]) == 1
    assert words in capsys.readouterr().err


def test_totals_are_the_same_on_one_process_on_two_and_on_a_cluster_that_loses_a_worker(
    mazewars, tmp_path_factory
):
    tournament = ("tournament", "dice.py", "script", "dice.py", "--games", "18", *QUICK, "--json")
    alone = mazewars(*tournament, "--replays", "all").stdout
    assert [bot["forfeits"] for bot in json.loads(alone)["bots"]] == [0, 0, 0]
    seatings = {
        read_replay(path).options["names"].index("script")
        for path in Path("all").glob("*-seed-0.*")
    }
    assert seatings == {0, 1, 2}
    assert mazewars(*tournament, "--jobs", 2).stdout == alone
    elsewhere = tmp_path_factory.mktemp("cluster")
    local = (
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "at",
    )
    with ExitStack() as cluster:
        cluster.enter_context(running("dask", "scheduler", "--port", "0", *local, cwd=elsewhere))
        address = json.loads(
            eventually(lambda: (elsewhere / "at").exists() and (elsewhere / "at").read_text())
        )["address"]
        worker = ("dask", "worker", "--nthreads", "1", "--no-nanny", *local)
        doomed, _ = (cluster.enter_context(running(*worker, cwd=elsewhere)) for _ in "12")
        command = ("mazewars", *tournament, "--scheduler", address, "--replays", "spread")
        client = cluster.enter_context(running(*command, stdout=subprocess.PIPE, text=True))
        eventually(lambda: any(Path("spread").glob("*")))
        doomed.kill()
        assert client.stdout.read() == alone


def test_continue_gives_a_bots_seat_to_the_pilot_and_runs_no_file():
    Path("mine.py").write_text(f"open('ran', 'w').close()\n{MINE}")
    request = Request(
        options_from(seats="player,bot", names=("", "mine")), 0, bots=(read_bot("mine.py"),)
    )
    sofa = Sofa()
    sofa.session.open(Playing(sofa.session, WARS, WARS.start(request, Player()), request))
    sofa.press("X", "X")
    eventually(lambda: "TURN 3" in sofa.wait(0.001).words)
    sofa.quit()
    Path("ran").unlink()
    sofa = Sofa().choose("Continue").press("X")
    assert (sofa.told, sofa.page.run.progress) == (
        ["The pilot has taken the seat of the bot mine"],
        3,
    )
    assert not Path("ran").exists()


def test_bots_play_at_the_host_and_as_a_guest(mazewars):
    with Host("--seats", "bot:dice.py,guest,ship", *QUICK, "--seed", 1, "--record", "host") as host:
        finished = mazewars("join", host.address, "--bot", "dice.py", "--record", "guest")
        assert (finished.returncode, finished.stderr) == (0, "")
        assert f"Seat {host.result()['winner']} won" in finished.stdout
    assert (replay := read_replay(Path("host"))) == read_replay(Path("guest"))
    assert replay.options["names"][:2] == ["dice", "dice 2"]
    assert all(4 in replay.commands[seat::3] for seat in (0, 1))


def test_the_viewer_shows_what_a_seat_knew_over_the_whole_board(headless):
    main(["simulate", "wars", "--seats", "bot:mine.py,ship", "--to", "1", "--record", "a"])
    viewer, pictures = Viewer(WARS, read_replay(Path("a")), Player()), {}
    for view in viewer.presenter.views:
        headless.present(viewer.presenter.frame(9, headless.pixels, 1))
        pictures[view] = np.asarray(headless.picture())[100:500, 430:850].astype(int).sum(axis=2)
        viewer.next_view(0)
    for name in ("What mine knew", "What Clotho knew"):
        change = pictures[name] - pictures["From above"]
        assert (change < -10).mean() > 0.3 and (change > 30).mean() > 0.01
    assert not np.array_equal(pictures["What mine knew"], pictures["What Clotho knew"])


def sleepy_bot():
    Path("slow.py").write_text("import time\ntime.sleep(25)\n" + MINE)
    return "slow.py"


def test_a_bot_that_sleeps_on_import_stops_neither_the_window_nor_the_game():
    options = options_from(seats="player,bot", names=("", "slow"))
    sofa = Sofa()
    sofa.session.open(
        Playing.of(sofa.session, WARS, Request(options, bots=(read_bot(sleepy_bot()),)))
    )
    assert "Waiting for slow" in sofa.press("D").play(1).words
    assert "Paused" in sofa.press("Escape").words
    assert "TURN 4" in sofa.press("Escape").play(2.5).press("D", "D", "D").words
    assert list(sofa.page.run.replay().commands) == [Action.RIGHT, Action.WAIT] * 3
    assert sofa.quit().told == []


def test_a_bot_that_sleeps_on_import_holds_up_no_guest_of_its_host():
    with Host("--seats", f"bot:{sleepy_bot()},guest", "--to", 20, "--turn-limit", 0) as host:
        guest = host.guest()
        guest.next("start")
        assert guest.socket.ping().wait(2)  # within which a guest would give the host up
        assert guest.play(5)["turn"] == 6
        host.process.terminate()
        assert host.process.communicate(timeout=10)[1] == ""


def test_quick_keys_wait_their_turn_while_a_bot_thinks():
    options = options_from(seats="player,bot", names=("", "dice"), to=20)
    run = WARS.start(Request(options, bots=(read_bot("dice.py"),)), Player())
    for key in "ADX":
        run.handle(Press(f"key:{key}"), 0)
    eventually(lambda: run.update(0) and run.progress == 3)
    assert list(run.replay().commands[::2]) == [Action.LEFT, Action.RIGHT, Action.WAIT]


@pytest.mark.parametrize("pace", ["turns", "live"])
def test_a_pause_takes_back_a_persons_choice_but_not_a_bots(pace):
    Path("left.py").write_text("class Bot:\n    def act(self, seen):\n        return 'left'\n")
    options = options_from(seats="player,bot", names=("", "left"), pace=pace)
    run = WARS.start(Request(options, bots=(read_bot("left.py"),)), Player())
    run.update(0)
    eventually(lambda: run.update(2) and 1 in run.match.pacing.chosen)
    run.handle(FocusLost(), 2)
    run.update(4)
    run.handle(Press("key:D"), 4)
    run.update(4.2)
    assert list(map(action_in, run.replay().commands)) == [Action.RIGHT, Action.LEFT]


@pytest.mark.parametrize("flags", [(), ("--trace",)])
def test_ctrl_c_does_not_wait_for_bots_that_are_starting(flags):
    Path("slow.py").write_text("import time\nopen('began', 'w').close()\ntime.sleep(60)\n")
    seats = ("--seats", "bot:slow.py,bot:slow.py", "--jobs", "1")
    with running("mazewars", "simulate", "wars", *seats, *flags) as process:
        eventually(Path("began").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(15) == 130  # they have 30 seconds to start
