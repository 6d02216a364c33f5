"""Runs the real program under random input, as `python -m tests.support.monkey SEED FRAMES`.

It needs a network namespace of its own, and prints the pages and games that it reached.
Its clock runs at 20 frames a second however fast they are drawn.
"""

import json
import os
import random
import socket
import sys
from itertools import count
from pathlib import Path

from engine import loop
from engine.host.sdl import sdl2
from engine.program import Program
from game.cli import main
from game.common.contract import Request
from game.net.handshake import PROTOCOL, Join
from game.shell.menu import Menu
from game.shell.pages.playing import Playing
from game.wars.game import WARS
from game.wars.match.company import Hosting
from game.wars.menus import setups
from game.wars.menus.hosting import HostPage, RoundsPage
from game.wars.menus.joining import GuestPage
from game.wars.menus.lobby import LobbyPage
from game.wars.network.rooms import HostRoom
from game.wars.rules.options import options_from
from tests.support.desktop import running
from tests.support.devices import VirtualPad, drop, finger

KEYS = ["W", "A", "S", "D", "Up", "Down", "Left", "Right", "Return", "Space"] * 6 + ["Escape"] * 2
KEYS += [
    *"QEHRXV./-=70`",
    "Tab",
    "Home",
    "End",
    "Backspace",
    *(f"F{n}" for n in (*range(1, 11), 12)),
]
BUTTONS = [*"aaabxy", "start", "dpup", "dpdown", "dpdown", "dpleft", "dpright", "leftshoulder"]
AXES = ["leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"]
SIZES = [(1, 1), (1, 300), (300, 1), (7, 5), (90, 400), (640, 90), *[(320, 240)] * 6]
PORT = 21980
HOST = f"host --headless --stay --port {PORT} --seats guest,ship --hall 11 --to 1 --pace live"
LEVELS = ["soc\nxbo\nfoo", "#####\n#S E#\n#####", "+--+--+\n      |\n+--+  +", "xzx", ""]


def push(kind, member, **fields):
    event = sdl2.SDL_Event()
    event.type = kind
    for name, value in fields.items():
        setattr(getattr(event, member), name, value)
    sdl2.SDL_PushEvent(event)


def key(name, down):
    keysym = sdl2.SDL_Keysym(sdl2.SDL_GetScancodeFromName(name.encode()))
    push(sdl2.SDL_KEYDOWN if down else sdl2.SDL_KEYUP, "key", keysym=keysym)


class Unhurried(Program):
    """The session, but never resting or quitting, uncapped, and on a clock of its own."""

    def __init__(self, session, window, before_each_frame, rate):
        self.session, self.window, self.frames = session, window, 0
        self._before_each_frame, self._rate = before_each_frame, rate

    def handle(self, event, now):
        self.session.handle(event, self.frames / self._rate)

    def advance(self, now):
        assert self.window.ctx.error == "GL_NO_ERROR"
        self._before_each_frame(self)
        self.frames += 1
        return self.session.advance(self.frames / self._rate)

    def frame(self, now, size):
        frame = self.session.frame(self.frames / self._rate, size)
        frame.preferences = frame.preferences._replace(vsync=False, frame_cap=10**6)
        return frame


def screens_in(page):
    """Those that are part of a game's page: a gauntlet's stages and choices, and any ending."""
    run = getattr(page, "run", None)
    client = getattr(run or getattr(page, "room", None), "client", None)
    if ending := client and client.ending:
        yield type(ending).__name__ + " with standings" * bool(getattr(ending, "standings", None))
    if standing := getattr(run, "standing", None):
        yield f"{'school' if run.options.is_school else 'gauntlet'}: {standing.phase.name.lower()}"


class Monkey:
    def __init__(self, seed, frames):
        self.reached = set()
        self._luck, self._frames = random.Random(seed), frames
        self._pads, self._plugged = [VirtualPad() for _ in range(3)], []
        self._held, self._rows = [], count()
        self._level = Path(os.environ["MAZEWARS_HOME"], "level.txt")

    def __call__(self, app):
        page = app.session.pages[-1]
        self.reached.add(page.game.name if isinstance(page, Playing) else type(page).__name__)
        self.reached.update(screens_in(page))
        app.finished = app.frames >= self._frames
        weights = {
            self.press_a_key: 300,
            self.use_a_pad: 120,
            self.point: 80,
            self.plug_or_unplug: 6,
            self.lose_focus: 3,
            self.resize: 6,
            self.toggle_fullscreen: 0.5,
            self.save_or_drop_a_level: 4,
            self.start_a_game: 8,
            self.let_the_pilot_finish: 3,
            self.open_from_the_title: 14,
            self.use_any_row: 25,
            self.host_a_series: 2,
            self.join_a_host: 2,
        }
        self._luck.choices(list(weights), weights.values())[0](app)

    def press_a_key(self, app):
        key(name := self._luck.choice(KEYS), down=True)
        self._held.append(name)
        while len(self._held) > self._luck.choice((0, 0, 0, 2)):
            key(self._held.pop(0), down=False)

    def use_a_pad(self, app):
        luck = self._luck
        for pad in luck.sample(self._plugged, min(len(self._plugged), 1)):
            pad.button(luck.choice(BUTTONS), luck.random() < 0.4)
            pad.axis(luck.choice(AXES), luck.choice((0, 0, luck.uniform(-1, 1))))

    def point(self, app):
        luck, (width, height) = self._luck, app.window.size
        place = {"x": luck.randint(-2, width + 2), "y": luck.randint(-2, height + 2)}
        push(
            sdl2.SDL_MOUSEMOTION,
            "motion",
            xrel=luck.randint(-300, 300),
            yrel=luck.randint(-99, 99),
            **place,
        )
        push(
            luck.choice((sdl2.SDL_MOUSEBUTTONDOWN, sdl2.SDL_MOUSEBUTTONUP)),
            "button",
            button=1,
            **place,
        )
        if luck.random() < 0.2:
            push(sdl2.SDL_MOUSEWHEEL, "wheel", y=luck.randint(-3, 3))
            finger(luck.choice(("DOWN", "MOTION", "UP")), luck.random(), luck.random())

    def plug_or_unplug(self, app):
        if (pad := self._luck.choice(self._pads)) in self._plugged:
            pad.unplug()
            self._plugged.remove(pad)
        else:
            pad.plug_in()
            self._plugged.append(pad)

    def lose_focus(self, app):
        push(sdl2.SDL_WINDOWEVENT, "window", event=sdl2.SDL_WINDOWEVENT_FOCUS_LOST)

    def resize(self, app):
        app.session.change(fullscreen=False)
        app.window.size = self._luck.choice(SIZES)

    def toggle_fullscreen(self, app):
        key("F11", down=True)

    def save_or_drop_a_level(self, app):
        self._level.write_text(self._luck.choice(LEVELS))
        if self._luck.random() < 0.5:
            drop(str(self._level))

    def start_a_game(self, app):
        app.session.set_up(self._luck.choice(list(app.session.games.values())))
        key("Space", down=True)

    def open_from_the_title(self, app):
        """Takes its rows in turn, which random keys would take long to cover."""
        session = app.session
        session.go_home()
        rows = session.title.items()[:-1]
        rows[next(self._rows) % len(rows)].choose()
        self.reached.add(type(session.pages[-1]).__name__)
        if (luck := self._luck.random()) < 0.5:
            key("Return", down=True)
        elif luck < 0.85:
            self.use_any_row(app)

    def use_any_row(self, app):
        """Random keys would seldom get far down a long menu."""
        session = app.session
        if isinstance(page := session.pages[-1], Menu) and page is not session.title:
            page.selected = self._luck.randrange(len(page.items()))
            key(name := self._luck.choice(("Return", "Return", "Right")), down=True)
            key(name, down=False)

    def host_a_series(self, app):
        session = app.session
        session.go_home()
        if self._luck.random() < 0.3:  # as `play wars --series 2` does
            request = Request(options_from(hall=11, to=1))
            room = HostRoom(Hosting(request, series=2), session.player)
            session.open(LobbyPage(session, WARS, room))
            return
        session.open(lobby := HostPage(session, WARS, is_open=True))
        lobby.set(setups.SERIES, 2)
        lobby.set(setups.PLAYLIST, "shuffled")
        if self._luck.random() < 0.5:
            session.open(RoundsPage(lobby))

    def join_a_host(self, app):
        session = app.session
        session.go_home()
        session.open(GuestPage(session, WARS, f"127.0.0.1:{PORT}", Join(PROTOCOL)))

    def let_the_pilot_finish(self, app):
        """Random keys would seldom get as far as a result."""
        page = app.session.pages[-1]
        if not isinstance(page, Playing) or page.run.result:
            return
        page.run.hand_to_pilot()
        turns = (25, 100, 500) if hasattr(page.run, "standing") else (25, 100)
        stops_between_stages = self._luck.random() < 0.5
        for _ in range(3000 if page.game.pace.is_real_time else self._luck.choice(turns)):
            page.run.tick(page._clock)
            if stops_between_stages and getattr(page.run, "interlude", None):
                break


def run_with(before_each_frame, rate, *arguments):
    """Returns the program's exit status."""
    run = loop.run
    loop.run = lambda session, window, speaker: run(
        Unhurried(session, window, before_each_frame, rate), window, speaker
    )
    return main(arguments)


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "it can host, so use a namespace"
    monkey = Monkey(*map(int, sys.argv[1:]))
    with running(sys.executable, "-m", "game", *HOST.split()):
        status = run_with(monkey, 20, "--size", "320x240")
    print(json.dumps(sorted(monkey.reached)))
    sys.exit(status)
