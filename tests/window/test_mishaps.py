import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from game.store.replays import read_replay
from tests.support.desktop import Desktop
from tests.support.network import namespace
from tests.support.running import RunningGame


def test_a_monkey_breaks_nothing_while_the_sound_server_comes_and_goes(desktop, sound_server, home):
    command = [sys.executable, "-m", "tests.support.monkey", "1", "1200"]
    env, root = os.environ | desktop.env | sound_server.env, Path(__file__).parents[2]
    settings = {"cwd": root, "env": env, "stdout": subprocess.PIPE, "text": True}
    with namespace() as inside, subprocess.Popen([*inside, *command], **settings) as monkey:
        for change in (sound_server.kill, sound_server.start) * 2:
            with suppress(subprocess.TimeoutExpired):
                monkey.wait(4)
            change()
        reached = monkey.communicate(timeout=240)[0]
    assert [report.read_text() for report in home.glob("reports/*.txt")] == []
    assert monkey.returncode == 0
    assert set(json.loads(reached)) >= {"wars", "labyrinth", "chase", "hover", "Pause"} | {
        *("GauntletPage", "TourPage", "TodayPage", "HostPage", "JoinPage", "Online", "Scores"),
        *("GuestPage", "Typing"),
    }


@pytest.mark.parametrize("name", ["wars", "labyrinth"])
def test_an_unexpected_error_closes_the_window_keeps_the_game_and_reports(
    launch, desktop, home, name
):
    game = launch("play", name, "--mute")
    game.press("w", "w")
    game.until("game.progress > 1")
    game.ask("setattr(game, 'frame', lambda *_: 1 / 0)")
    status, said = game.ending()
    (report,) = home.glob("reports/*.txt")
    assert (status, said.count("\n"), said.endswith(f"{report}\n")) == (1, 1, True)
    assert "ZeroDivisionError" in report.read_text()
    saved = json.loads((home / "saves" / f"{name}.json").read_text())["replay"]
    assert read_replay(report.with_suffix(".replay")).ticks > 1
    assert (saved["game"], bool(saved["commands"])) == (name, True)
    with pytest.raises(subprocess.CalledProcessError):
        desktop.xdotool("search", "--name", "Maze Wars")


def walk(game):
    game.press("w", "w")
    game.until("game.progress > 1")


def test_a_closed_terminal_keeps_the_game(launch, home):
    walk(game := launch("play", "labyrinth", "--mute"))
    game.process.send_signal(signal.SIGHUP)
    assert (game.ending()[0], (home / "saves/labyrinth.json").exists()) == (129, True)


def test_a_lost_display_keeps_the_game(home):
    with Desktop() as desktop:
        game = RunningGame(desktop, ["play", "labyrinth", "--mute"], {})
        game.until("has_focus()")
        walk(game)
    status, said = game.ending()
    game.stop()
    assert (status, "the display has gone" in said) == (1, True)
    assert (home / "saves/labyrinth.json").exists()


def test_it_closes_while_the_sound_server_is_frozen(launch, sound_server):
    game = launch("play", "wars", env=sound_server.env)
    game.until("speaker.playing")
    with sound_server.frozen():
        game.process.terminate()
        assert game.ending() == (0, "")
