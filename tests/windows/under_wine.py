"""The Windows zip, as a friend would use it. scripts/test-windows runs this, and CI does not."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFont, ImageGrab
from trials import SET_READER, trained_bot

from game.store.replays import read_replay
from tests.support.desktop import QUIET, eventually
from tests.support.network import Host

ROOT = Path(__file__).parents[2]
GAMES = ("wars", "labyrinth", "chase", "hover")
WINDOW = ("--size", "640x480")
BOT_GAME = ("simulate", "wars", "--seats", "bot:a.py,ship", "--to", 1, "--seed", 2)
LISTENS_FOR_CTRL_C = """
import signal, time
signal.signal(signal.SIGINT, lambda *_: open("heard", "w").close())
open("began", "w").close()
time.sleep(60)
"""


class Windows:
    def __init__(self, folder, desktop):
        self.folder, self.desktop, self.env = folder, desktop, {}

    def start(self, program, *arguments, in_console=False, **pipes):
        home = {"MAZEWARS_HOME": f"Z:{os.environ['MAZEWARS_HOME']}"}
        unattached = ("start", "/wait") if in_console or program == "Maze Wars.exe" else ()
        command = ["wine", *unattached, f"Z:{self.folder / program}", *map(str, arguments)]
        # Windows makes a modern GL context by way of an old one, which the tests' settings forbid.
        env = {name: value for name, value in os.environ.items() if not name.startswith("MESA_")}
        # Wine's XInput leaves a thread running, which can crash once SDL has unloaded it on exit.
        env |= {"SDL_XINPUT_ENABLED": "0"} | self.desktop.env | home | self.env
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, env=env, **pipes)

    def run(self, *arguments):
        """The console twin's exit status and output."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with self.start("mazewars.exe", *arguments, **pipes) as process:
            output = process.communicate(timeout=120)[0]
        return process.returncode, output

    @contextmanager
    def playing(self, *arguments, status=0):
        """As by a double click, with no console. It is closed as by its window's button."""
        with self.start("Maze Wars.exe", *arguments, **QUIET) as process:
            try:
                eventually(lambda: self.window("^Maze Wars$"), 60)
                eventually(lambda: status or self.colours() > 300, 60)
                yield self.desktop.xdotool
                self.desktop.xdotool("key", "Return" if status else "alt+F4")
                assert process.wait(30) == status
            finally:
                process.kill()

    def window(self, title):
        with suppress(subprocess.CalledProcessError):  # also if any window closes during the search
            return self.desktop.xdotool("search", "--onlyvisible", "--name", title).strip()

    def colours(self):
        return len(ImageGrab.grab(xdisplay=self.desktop.env["DISPLAY"]).getcolors(2**24))


@pytest.fixture(scope="session")
def unzipped(tmp_path_factory, desktop):
    folder = tmp_path_factory.mktemp("Fjärde skrivbord")
    shutil.unpack_archive(max(ROOT.glob("dist/*-windows-*.zip")), folder)
    quiet = {
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "env": os.environ | desktop.env,
    }
    # Wine's helpers start here, or they would hold a test's pipes open.
    subprocess.run(["wineserver", "--persistent"], **quiet)
    subprocess.run(["wine", "wineboot"], **quiet, check=True)
    yield folder / "Maze Wars"
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture
def windows(unzipped, desktop, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield Windows(unzipped, desktop)
    assert [report.read_text() for report in home.glob("reports/*.txt")] == []


def test_it_carries_its_licences(unzipped):
    listing = (unzipped / "licences/All libraries.txt").read_text("utf-8")
    texts = dict(re.findall(r"^([^\s,]+).*\n.*\n +Text: (.*)", listing, re.MULTILINE))
    owners = {"SDL": "Lantinga", "PortAudio": "Bencina", "OpenBLAS": "OpenBLAS", "pillow": "Lundh"}
    for name, owner in owners.items():
        assert owner in (unzipped / "licences" / texts[name]).read_text("utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_played_and_its_replay_verifies_on_linux(name, windows, mazewars):
    with windows.playing("play", name, "--seed", 1, "--record", "a.replay", *WINDOW) as xdotool:
        xdotool("key", "d", "keydown", "w", "sleep", 3, "keyup", "w", "key", "Right", "sleep", 1)
    verdict = json.loads(mazewars("replay", "a.replay", "--json").stdout)
    assert verdict["verified"] and verdict["ticks"] > 2
    assert len(set(read_replay(Path("a.replay")).commands)) > 1


def test_a_save_is_continued(windows, home):
    def turn():
        return json.loads((home / "saves/wars.json").read_text())["state"]["board"]["turn"]

    with windows.playing("play", "wars", *WINDOW) as xdotool:
        eventually(lambda: xdotool("key", "a", "sleep", 1) or (home / "saves/wars.json").exists())
    left_at = turn()
    with windows.playing(*WINDOW) as xdotool:
        xdotool("sleep", 1, "key", "--delay", 1000, "Return", "d", "d")
    assert turn() == left_at + 2


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_made_on_linux_verifies(name, windows, mazewars):
    result = json.loads(mazewars("simulate", name, "--record", "a.replay", "--json").stdout)[
        "result"
    ]
    status, output = windows.run("replay", "a.replay", "--json")
    assert (status, json.loads(output)["result"]) == (0, result)


def test_it_plays_against_a_linux_host(windows):
    with Host(
        "--seats", "guest,ship,ship", "--hall", 11, "--to", 1, "--seed", 3, "--record", "host"
    ) as host:
        with windows.playing("join", host.address, "--record", "guest", *WINDOW) as xdotool:
            while host.process.poll() is None:
                xdotool("key", "d")
            eventually(Path("guest").exists)
        host.result()
    assert read_replay(Path("guest")) == read_replay(Path("host"))
    assert 3 in read_replay(Path("host")).commands[::3]


def test_it_is_heard(windows, sound_server):
    windows.env = {"PULSE_SERVER": sound_server.env["PULSE_SERVER"]}
    with windows.playing("play", "wars", *WINDOW) as xdotool:
        eventually(lambda: abs(sound_server.record(lambda: xdotool("key", "d"), 1)).max() > 0.02)


@pytest.mark.parametrize("source", [trained_bot(seats=2), SET_READER], ids=["trained", "sets"])
def test_a_seed_gives_a_bot_the_game_that_it_has_on_linux(source, windows, mazewars):
    Path("a.py").write_text(source)
    mazewars(*BOT_GAME, "--record", "linux")
    for _ in range(2):
        status, output = windows.run(*BOT_GAME, "--record", "windows")
        assert (status, "forfeits" in output) == (0, False)
        assert read_replay(Path("windows")).commands == read_replay(Path("linux")).commands


def test_a_title_in_hebrew_and_arabic_is_drawn_as_on_linux(windows, mazewars):
    """Wine has none of Windows' fonts, so it is lent the one that Linux uses."""
    font = Path(ImageFont.truetype("DejaVuSans.ttf").path)
    shutil.copy(font, Path(os.environ["WINEPREFIX"], "drive_c/windows/Fonts"))
    Path("a.txt").write_text("שלום مرحبا\n#####\n#S.G#\n#####\n", "utf-8")
    shot = ("shot", "labyrinth", "--level", "a.txt", "-o")
    assert windows.run(*shot, "windows.png")[0] == mazewars(*shot, "linux.png").returncode == 0
    with Image.open("windows.png") as here, Image.open("linux.png") as there:
        assert ImageChops.difference(here, there).convert("L").getextrema()[1] < 32


def test_with_no_console_a_bot_can_print(windows):
    Path("a.py").write_text(
        "class Bot:\n    def act(self, seen):\n        print(3, flush=True)\n        return 3\n"
    )
    with windows.start("Maze Wars.exe", *BOT_GAME, "--record", "a", **QUIET) as process:
        assert process.wait(60) == 0
    assert set(read_replay(Path("a")).commands[:-2:2]) == {3}


def test_ctrl_c_stops_the_game_at_once_and_does_not_reach_a_bot(windows):
    Path("a.py").write_text(LISTENS_FOR_CTRL_C)
    with windows.start("mazewars.exe", *BOT_GAME, in_console=True, **QUIET) as process:
        try:
            eventually(Path("began").exists, 60)
            console = eventually(lambda: windows.window("mazewars.exe"))
            windows.desktop.xdotool("windowactivate", "--sync", console, "key", "ctrl+c")
            assert process.wait(15) == 130  # the bot has 30 seconds to start
        finally:
            process.kill()
    assert not Path("heard").exists()


def test_with_no_console_a_failure_is_shown_in_a_message_box(windows):
    with windows.playing("replay", "missing.replay", status=1):
        time.sleep(1)


def test_wildcards_are_expanded_and_a_closed_pipe_is_no_error(windows):
    shutil.copytree(ROOT / "game/labyrinth/levels", "levels")
    status, output = windows.run("check", "levels\\*.txt", "--json")
    assert (status, len(output.splitlines())) == (0, 8)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with windows.start("mazewars.exe", "simulate", "wars", "--trace", **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_doctor_finds_the_graphics_and_names_a_folder_that_it_cannot_write_in(windows):
    windows.env = {"MAZEWARS_HOME": "Z:/proc"}
    status, output = windows.run("doctor")
    assert (status, "ok     graphics" in output, "Cannot write in" in output) == (1, True, True)
