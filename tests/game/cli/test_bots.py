"""Bots' files in real processes: in seats, in tournaments, and on the network."""

import json
import re
import signal
import subprocess
import time
import weakref
from ast import literal_eval
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from engine.input.events import FocusLost, Press
from game.cli import main
from game.common.bot_file import Limits, Patience, read_bot
from game.common.contract import Request
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.shell.pages.playing import Playing
from game.store.replays import read_replay
from game.wars.game import WARS
from game.wars.match.bots import Bot
from game.wars.match.match import Match
from game.wars.match.recording import action_in
from game.wars.match.world import start_world
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from tests.support.classroom import FIGHTER, MANUAL, MINE
from tests.support.desktop import eventually, running
from tests.support.network import Host
from tests.support.shell import Sofa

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
        "unfinished": 0,
    }
    assert [words in line for line in re.findall("^mazewars.*", finished.stderr, re.M)] == [
        True
    ] * 2


def test_what_a_bot_prints_is_marked_and_stays_out_of_the_json(mazewars):
    seats = f"ship,bot:{bot_that('print(7); os.write(1, bytes(1))')}"
    finished = mazewars("simulate", "wars", "--seats", seats, *QUICK, "--json")
    assert json.loads(finished.stdout)["games"] == 1
    assert finished.stderr == "[bad.py, turn 3] 7\n[bad.py, turn 3] \\x00\n"


@pytest.mark.parametrize(
    ("source", "words"), [(None, "cannot read bad.py"), ("class Bot\n", "bad.py, line 1")]
)
def test_a_file_that_cannot_be_a_bot_is_refused_before_any_game(source, words, capsys):
    if source:
        Path("bad.py").write_text(source)
    assert main(["tournament", "bad.py", "expert"]) == 1
    assert words in capsys.readouterr().err


def test_the_manuals_bot_for_tactics_is_short_and_beats_the_masher(mazewars):
    Path("fighter.py").write_text(FIGHTER)
    command = re.search(r"^mazewars (tournament fighter.*)", MANUAL, re.M)[1]
    result = json.loads(mazewars(*command.split(), "--json").stdout)
    assert [bot["wins"] for bot in result["bots"]] == [6, 0]
    assert len(FIGHTER.splitlines()) < 40


def test_a_tournament_seats_everyone_everywhere_and_sorts_what_it_prints(mazewars):
    tournament = ("tournament", "dice.py", "script", "dice.py", "--games", 3, *QUICK)
    printed = mazewars(*tournament, "--replays", "all").stdout
    assert re.findall(r"^(script|dice)", printed, re.M) == ["script", "dice", "dice"]
    assert [read_replay(path).options["names"] for path in sorted(Path("all").iterdir())] == [
        ["dice", "script", "dice 2"],
        ["script", "dice 2", "dice"],
        ["dice 2", "dice", "script"],
    ]


def test_a_forfeit_shows_the_traceback_through_the_bots_own_files(mazewars):
    Path("tools").mkdir()
    Path("tools/routes.py").write_text("import json\ndef best():\n    return json.loads('')\n")
    seats = f"ship,bot:{bot_that('from tools import routes; routes.best()')}"
    finished = mazewars("simulate", "wars", "--seats", seats, *QUICK, "--games", 2, "--json")
    assert json.loads(finished.stdout)["forfeits"] == [0, 2]
    assert finished.stderr.splitlines()[1:5] == [
        '  File "bad.py", line 5, in act',
        "    from tools import routes; routes.best()",
        '  File "tools/routes.py", line 3, in best',
        "    return json.loads('')",
    ]


def test_a_bot_may_do_on_import_what_a_script_does(mazewars):
    Path("secrets.py").write_text("KEY = 1")  # a name that numpy imports for itself
    Path("once.py").write_text("import multiprocessing as m\nm.set_start_method('spawn')")
    Path("a.py").write_text(
        f"import argparse, once\nargparse.ArgumentParser().parse_args()\n{DICE}"
    )
    finished = mazewars("simulate", "wars", "--seats", "bot:a.py,ship", *QUICK, "--games", 2)
    assert finished.stderr == ""


def test_a_helpers_globals_do_not_carry_over_to_the_next_game(mazewars):
    Path("notes.py").write_text("games = []")
    seats = f"ship,bot:{bot_that('import notes; notes.games.append(0); print(notes.games)')}"
    finished = mazewars("simulate", "wars", "--seats", seats, *QUICK, "--games", 2)
    assert finished.stderr.splitlines() == ["[bad.py, turn 3] [0]"] * 2


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("import time; time.sleep(0.4)", None),
        ("import time; time.sleep(60)", "took over 2 seconds by the clock"),
        ("os.system(sys.executable + ' -c \"while 1: pass\"')", "took over 0.2 seconds"),
        ("10**10**10", "took over 0.2 seconds"),  # which lets no other thread of its own run
    ],
)
def test_a_move_is_late_by_cpu_time_and_only_much_later_by_the_clock(statement, cause):
    file = read_bot(bot_that(statement), Limits(move=Patience(0.2, 2)))
    with closing(Bot(file, bool)) as bot:
        match = Match(start_world(options_from(seats="bot,ship"), [0]), {0: bot})
        for _ in range(4):
            match.play_turn()
    assert (bot.forfeit and bot.forfeit.cause) == cause


def test_a_bot_does_not_keep_its_last_game_in_memory():
    with closing(Bot(read_bot(bot_that("pass"), Limits()), bool)) as bot:
        match = Match(start_world(options_from(seats="bot,ship"), [0]), {0: bot})
        match.play_turn()
        remains = weakref.ref(match)
        del match
        assert remains() is None


def test_debug_lifts_the_limits_and_opens_the_debugger_which_is_otherwise_passed_over(mazewars):
    seats = ("--seats", f"ship,bot:{bot_that('breakpoint()')}", *QUICK, "--json")
    typed = "p int(seen['clock'][0]) * 111\nimport time; end = time.process_time() + 1.1\n"
    typed += "while time.process_time() < end: pass\nc\n"
    command = ("mazewars", "simulate", "wars", *seats, "--debug")
    debugged = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60)
    assert "(Pdb) 333\n" in debugged.stderr
    usual = mazewars("simulate", "wars", *seats)
    assert (usual.stdout, usual.stderr) == (
        debugged.stdout,
        "[bad.py, turn 3] breakpoint() needs --debug\n",
    )
    assert mazewars(*command[1:], "--jobs", 2).returncode == 2


@pytest.mark.parametrize("style", ["classic", "tactics"])
def test_a_bots_start_and_first_sight_are_the_same_here_and_on_the_network(style, mazewars):
    Path("a.py").write_text(
        "class Bot:\n def start(self, game): print(game)\n"
        " def act(self, seen):\n  if seen['clock'][0] == 1:\n"
        "   print({key: array.tolist() for key, array in seen.items()})\n"
        "  return 5\n"
    )
    game = ("--style", style, "--rules", "plunder", *QUICK, "--seed", 1)
    here = mazewars("simulate", "wars", "--seats", "bot:a.py,ship:hard", *game)
    with Host("--seats", "guest,ship:hard", *game, "--pace", "turns", "--turn-limit", 0) as host:
        there = mazewars("join", host.address, "--bot", "a.py")
    told = [list(map(literal_eval, re.findall("{.*", each.stderr))) for each in (here, there)]
    assert len(told[0]) == 2 and told[0] == told[1]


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
    eventually(lambda: run.update(time.monotonic()) and run.progress == 3)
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
