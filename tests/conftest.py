"""The real parts that tests use. One that cannot be started fails its tests."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import reading  # noqa: F401, so that every frame can be read
from tests.support.desktop import Desktop, SoundServer
from tests.support.running import RunningGame

# Every GL context in the tests is a strict 3.3 one, as on macOS.
os.environ |= {
    "MESA_GL_VERSION_OVERRIDE": "3.3FC",
    "MESA_GLSL_VERSION_OVERRIDE": "330",
    "MESA_EXTENSION_OVERRIDE": "-GL_ARB_shading_language_420pack -GL_ARB_explicit_uniform_location",
}
# No test may reach the desktop or the speakers of whoever runs it.
for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
    os.environ.pop(name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin as each program starts
os.environ["ALSA_CONFIG_PATH"] = str(Path(__file__).parent / "support" / "no-sound.conf")


def stay_on_loopback(event, arguments):
    """What can reach the network runs in a namespace of its own, and never in this process."""
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(
        arguments[1], tuple
    ):
        assert arguments[1][0] in ("127.0.0.1", "::1", "localhost"), f"{event} to {arguments[1]}"


sys.addaudithook(stay_on_loopback)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every test and module again


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where everything is stored during one test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MAZEWARS_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as started:
        yield started


@pytest.fixture
def sound_server():
    with SoundServer() as started:
        yield started


@pytest.fixture
def launch(desktop):
    """Starts `mazewars` with the given arguments in a real window."""
    games = []

    def start(*arguments, env=None, inside=()):
        games.append(RunningGame(desktop, arguments, env or {}, inside))
        games[-1].until("has_focus()")
        return games[-1]

    yield start
    for game in games:
        game.stop()


@pytest.fixture(scope="session")
def _context():
    from engine.host.headless import Headless

    screen = Headless((1280, 720))
    yield screen
    screen.destroy()


@pytest.fixture
def headless(_context):
    with _context.context:
        yield _context
        assert _context.context.error == "GL_NO_ERROR"


@pytest.fixture
def mazewars():
    """Runs the installed command to its end."""

    def run(*arguments, env=None):
        command = ["mazewars", *map(str, arguments)]
        environment = os.environ | (env or {})
        return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)

    return run
