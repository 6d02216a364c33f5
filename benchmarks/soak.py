"""Plays for a long time in the real program, watching for errors and for anything that grows.

    python -m benchmarks.soak

Needs Linux, and what the tests need: it starts its own display and sound server. Exits with 1
on a crash, a GL error, or growth in memory or GL objects.
"""

import argparse
import ctypes
import gc
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from engine.background import in_background
from engine.input.events import Press, Release
from tests.support.desktop import Desktop, SoundServer, running
from tests.support.network import namespace

SWITCHES = VISITS = 200
MOST_MEGABYTES_GROWN = 12  # which is about what the allocator wanders by
FILLING_FRAMES = 6000  # before the first count, which is enough for a few endings
CACHE = type(cache(print))
GAMES = ("wars", "gauntlet", "labyrinth", "chase", "hover")
KINDS = ("Buffer", "Texture", "VertexArray", "Framebuffer", "Renderbuffer", "Program")


def gl_objects() -> int:
    """Asks the driver about every name that it may have given out."""
    from engine.host.sdl import sdl2

    count = 0
    for kind in KINDS:
        address = sdl2.SDL_GL_GetProcAddress(f"glIs{kind}".encode())
        count += sum(
            map(ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(address), range(1, 500_000))
        )
    return count


def megabytes() -> float:
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def least_rise(counts: list[int]) -> int:
    return min(after - before for before, after in itertools.pairwise(counts))


class Soak:
    """Each step of its script lasts a frame."""

    def __init__(self, games: list[str], frames: int) -> None:
        self.has_grown = False
        self._games, self._frames, self._seeds = games, frames, itertools.count()
        self._script: Iterator[None] | None = None

    def __call__(self, app) -> None:
        self._app, self._script = app, self._script or self._steps(app.session)
        app.finished = next(self._script, True)

    def _steps(self, session) -> Iterator[None]:
        frames = self._frames
        parts = {
            f"{frames:,} frames of {name}": (partial(self._play, name), FILLING_FRAMES, frames)
            for name in self._games
        }
        parts[f"{SWITCHES} switches"] = self._switch, SWITCHES // 4, SWITCHES
        parts[f"{VISITS} visits to the title's rows"] = self._visit, VISITS, VISITS
        parts[f"{frames // 5:,} frames of hosting a series"] = (
            self._host,
            FILLING_FRAMES // 2,
            frames // 5,
        )
        for label, part in parts.items():
            yield from self._watching(label, session, *part)

    def _watching(self, label: str, session, work, first: int, amount: int) -> Iterator[None]:
        """Counts once the caches are full, and again after each half of the work.

        A leak grows in both halves. What is made only once, such as a rare shader, grows in one.
        """
        memory, objects = [], []
        for count in (first, amount // 2, amount // 2):
            yield from work(session, count)
            yield from self._to_a_known_state(session)
            memory.append(round(megabytes()))
            objects.append(gl_objects())
        has_grown = least_rise(memory) > MOST_MEGABYTES_GROWN / 2 or least_rise(objects) > 0
        print(f"{label}: {memory} MB, {objects} GL objects{': growth' * has_grown}", flush=True)
        self.has_grown |= has_grown

    def _to_a_known_state(self, session) -> Iterator[None]:
        """At the title, with nothing left in a cache that has a limit, and so cannot leak."""
        session.go_home()
        session.store.finish()
        title = session.title
        title.selected = [item.label for item in title.items()].index("Quit")
        yield None
        in_background(int).result()  # after the demo, and any texture that was being made
        title._demos.clear()  # one of each other game, which builds its level as it goes
        yield from [None] * 60
        gc.unfreeze()  # or what was there at the start would not be listed
        for each in gc.get_objects():
            if type(each) is CACHE and each.cache_parameters()["maxsize"]:
                each.cache_clear()
        gc.collect()
        yield from (None, None)

    def _play(self, name: str, session, frames: int) -> Iterator[None]:
        page, ended = None, 0
        for frame in range(frames):
            if page is None or ended > 100:
                page, ended = start(session, name, next(self._seeds)), 0
            elif page.run.result:
                ended += 1
            elif not page.game.pace.is_real_time and frame % 9 == 0:
                page.run.begin_tick(page._clock)
            yield None

    def _switch(self, session, count: int) -> Iterator[None]:
        for switch in range(count):
            start(session, GAMES[switch % len(GAMES)], switch)
            yield from [None] * 10

    def _visit(self, session, count: int) -> Iterator[None]:
        """Opens each row but the last, and chooses whatever comes first there."""
        for visit in range(count):
            session.go_home()
            rows = [item for item in session.title.items()[:-1] if item.label != "Continue"]
            rows[visit % len(rows)].choose()
            for key in ("Return", "W", "D"):
                yield from [None] * 8
                tap(self._app, key)

    def _host(self, session, frames: int) -> Iterator[None]:
        """Two people at the screen and a bot as a guest, in series of short live games."""
        from game.common.contract import Request
        from game.wars.game import WARS
        from game.wars.match.company import Hosting
        from game.wars.menus.lobby import LobbyPage
        from game.wars.network.rooms import HostRoom
        from game.wars.rules.options import options_from

        options = options_from(
            hall=11, to=1, seats="player,player,guest,ship", devices="wasd,arrows", turn_ms=100
        )
        room = HostRoom(Hosting(Request(options), series=2), session.player)
        room.open("127.0.0.1", 0)
        session.go_home()
        session.open(LobbyPage(session, WARS, room))
        bot = Path(os.environ["MAZEWARS_HOME"], "bot.py")
        bot.write_text(
            "class Bot:\n    def act(self, seen):\n        return seen['clock'][0] % 5\n"
        )
        with running(sys.executable, "-m", "game", "join", room.address, "--bot", bot):
            while not (room.roster and room.roster.names[2]):
                yield None
            for frame in range(frames):
                if frame % 10 == 0:
                    tap(self._app, ("W", "Left", "Space", "D", "Up")[frame // 10 % 5])
                if frame % 100 == 0 and (not room.is_playing or room.client.ending):
                    room.start()  # the next round, or another series
                yield None


def tap(app, key: str) -> None:
    for event in (Press(f"key:{key}"), Release(f"key:{key}")):
        app.handle(event, 0)  # which has a clock of its own


def start(session, name: str, seed: int):
    from game.shell.pages.playing import Playing

    game, options = (
        (session.games["wars"], {name: True}) if name == "gauntlet" else (session.games[name], {})
    )
    run = game.start(request := game.setup.request(options, seed), session.player)
    run.hand_to_pilot()
    session.go_home()
    session.open(page := Playing(session, game, run, request))
    return page


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--size", default="64x48")
    args = parser.parse_args()
    if args.inside:
        from tests.support.monkey import run_with

        soak = Soak(args.games, args.frames)
        return run_with(soak, 60, "--size", args.size) or int(soak.has_grown)
    with Desktop() as desktop, SoundServer() as sound, tempfile.TemporaryDirectory() as home:
        os.environ.update(desktop.env | sound.env, MAZEWARS_HOME=home)
        with namespace() as inside:  # since it hosts games, and looks for them
            status = subprocess.call(
                [*inside, sys.executable, "-m", __spec__.name, "--inside", *sys.argv[1:]]
            )
        for report in Path(home).glob("reports/*.txt"):
            print(report.read_text())
    return status


if __name__ == "__main__":
    sys.exit(main())
