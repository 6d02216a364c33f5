"""Measures what hosting costs, and how a guest fares on a bad connection. All is on loopback.

    python -m benchmarks.network

Needs Linux. Exits with 1 if a figure misses its target.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.limits import report
from benchmarks.network.relay import Relay
from engine import loop
from engine.host.headless import Headless
from engine.input.events import Press, Release
from game.common.contract import Request
from game.common.player import Player
from game.net.handshake import PROTOCOL, Join
from game.store.replays import read_replay
from game.wars.match.company import Hosting
from game.wars.network.rooms import GuestRoom, HostRoom, Room
from game.wars.rules.options import options_from
from game.wars.rules.terms import STYLES, TACTICS
from game.wars.run import WarsRun
from tests.support.network import Guest, Host

SECONDS = 30
FRAME = 1 / 60
SMALL, USUAL = (320, 180), (1280, 720)  # a software renderer keeps up with the first
ENDLESS = ("--to", 20, "--pace", "live", "--ships-ignore-gem")
KEYS = ["key:W"] * 5 + ["key:A", "key:D", "key:Space"]


def crowd(address: str, watchers: int = 0) -> subprocess.Popen[str]:
    sizes = map(str, (7, SECONDS + 3, watchers))
    command = [sys.executable, "-m", "benchmarks.network.crowd", address, *sizes]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def share_of_a_core(host: Host, seconds: float) -> float:
    """In percent, over the next so many seconds."""

    def seconds_used() -> float:
        fields = Path(f"/proc/{host.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    before = seconds_used()
    time.sleep(seconds)
    return 100 * (seconds_used() - before) / seconds


def headless_host(style: str, watchers: int = 0) -> tuple[float, float]:
    """Its percent of a core, and the most kB a second that it sends a guest or a watcher."""
    flags = ("--seats", "guest," * 7 + "ship", "--style", style, *ENDLESS)
    with Host(*flags) as host, crowd(host.address, watchers) as guests:
        guests.stdout.readline()
        return share_of_a_core(host, SECONDS), float(guests.stdout.read()) / 1000


def staying_host() -> tuple[float, float]:
    """The MB that it gains from its 50th game to its 200th, and its percent of a core when idle."""
    flags = ("--seats", "guest,guest,ship", "--pace", "turns", "--rules", "hunt", "--to", 1)
    with Host(*flags, "--arena", "maze", "--hall", 11, "--stay") as host:
        pool, sizes = ThreadPoolExecutor(), []
        pool.submit(host.process.stderr.read)
        for number in range(200):
            guests = [host.guest(f"Guest {number}", watch=True, plays=False)]
            guests += (host.guest(name, watch=True, plays=True) for name in ("Ada", "Bo"))
            list(pool.map(Guest.play, guests))
            for guest in guests:
                guest.socket.close()
            host.process.stdout.readline()
            sizes.append(host.megabytes())
        return sizes[-1] - sizes[49], share_of_a_core(host, 10)


def draw(screen: Headless, game: Room | WarsRun) -> float:
    """Waits for the next sixtieth of a second, and returns how long its frame took."""
    time.sleep(FRAME - time.perf_counter() % FRAME)
    game.update(now := time.perf_counter())
    if isinstance(game, Room) and game.is_playing:
        game.client.repeat_held_keys(now)
        game.client.feedback.take()
    if isinstance(game, WarsRun) or game.is_playing:
        screen.present(game.client.frame(now, screen.pixels))
        screen.context.finish()
    return time.perf_counter() - now


def draw_until(screen: Headless, game: Room, is_done: Callable[[], object]) -> None:
    while not is_done():
        draw(screen, game)
        assert not game.error or is_done(), game.error


def tap(play, key: str) -> None:
    for event in (Press(key), Release(key)):
        play.handle(event, time.perf_counter())


def p99_frame(screen: Headless, game: Room | WarsRun, play) -> float:
    dice, times, began = random.Random(0), [], time.perf_counter()
    pressed = began
    while (now := time.perf_counter()) < began + SECONDS:
        if now > pressed + 0.2:
            tap(play, dice.choice(KEYS))
            pressed = now
        times.append(draw(screen, game))
    return float(np.percentile(times[60:], 99))


def playing_host(screen: Headless, style: str) -> float:
    """The percent by which its p99 frame exceeds that of the same game against seven ships."""
    terms = {"style": style, "to": 20, "pace": "live", "ships_ignore_gem": True}
    run = WarsRun.start(Request(options_from(seats="player" + ",ship" * 7, **terms), 0), Player())
    alone = p99_frame(screen, run, run)
    hosting = Hosting(Request(options_from(seats="player" + ",guest" * 7, **terms)), seed=0)
    room = HostRoom(hosting, Player())
    room.open("127.0.0.1", 0)
    with crowd(room.address) as guests:
        draw_until(screen, room, lambda: room.roster and all(room.roster.names))
        room.start()
        draw_until(screen, room, lambda: room.is_playing)
        hosted = p99_frame(screen, room, room.client)
        guests.kill()
    room.close()
    return 100 * (hosted / alone - 1)


def key_to_picture(screen: Headless, round_trip: float, style: str) -> float:
    """The most frames, beyond the round trip, from a key to the end of the frame that shows it."""
    with Host(
        "--seats",
        "guest" + ",ship" * 7 if style == TACTICS else "guest,ship",
        "--style",
        style,
        "--hall",
        41,
        *ENDLESS,
    ) as host:
        room = GuestRoom(Relay(host.port, round_trip).address, Join(PROTOCOL), Player())
        draw_until(screen, room, lambda: room.is_playing and room.client.reports[0].turn > 1)
        dice, waits, stage = random.Random(0), [], room.client.screen.panes[0].stage
        for _ in range(30):
            for _ in range(dice.randint(28, 40) * (2 if style == TACTICS else 1)):
                draw(screen, room)
            time.sleep(FRAME - time.perf_counter() % FRAME)  # keys are read as a frame begins
            before = stage.viewpoint(pressed := time.perf_counter())
            tap(room.client, "key:D")
            draw_until(screen, room, lambda b=before: stage.viewpoint(time.perf_counter()) != b)
            waits.append(time.perf_counter() - pressed - round_trip)
        room.close()
    return max(waits) / FRAME


def bad_connection(screen: Headless, record: Path) -> tuple[int, float, bool]:
    """A whole game with a cut every five seconds: the cuts, the slowest return, and the replay."""
    with Host(
        "--seats", "guest,ship,ship,ship", "--pace", "live", "--seed", 1, "--record", record
    ) as host:
        relay, returns, dice = Relay(host.port, 0.1, jitter=0.04), [], random.Random(0)
        room = GuestRoom(relay.address, Join(PROTOCOL), Player())
        draw_until(screen, room, lambda: room.is_playing)
        while not room.finished:
            for frame in range(300):
                if frame % 12 == 0:
                    tap(room.client, dice.choice(KEYS))
                draw(screen, room)
            if not room.client.ending:
                keys, cut_at = room.client.keys, time.perf_counter()
                relay.cut()
                draw_until(screen, room, lambda old=keys: room.client.keys is not old)
                returns.append(time.perf_counter() - cut_at)
        host.result()
    return len(returns), max(returns), room.finished[0][0] == read_replay(record)


def main() -> int:
    sys.setswitchinterval(0.001)  # as the game's loop does
    figures: dict[str, tuple[float, float]] = {}
    for style in STYLES:
        core, sent = headless_host(style)
        figures[f"{style}: headless host of seven: percent of a core"] = core, 15
        figures[f"{style}: kB a second to a guest"] = sent, 20
        core, sent = headless_host(style, watchers=16)
        figures[f"{style}: with 16 watchers: percent of a core"] = core, math.inf
        figures[f"{style}: kB a second to a watcher"] = sent, 20
    gained, idle = staying_host()
    figures["a host that stays: MB gained in 150 games"] = gained, 5
    figures["a host that stays: percent of a core when idle"] = idle, 0.5
    screen = Headless(USUAL)
    loop.settle_memory()
    for style in STYLES:
        figures[f"{style}: percent added to a host's p99 frame"] = playing_host(screen, style), 20
    screen.destroy()
    screen = Headless(SMALL)
    for style, trip in product(STYLES, (0, 0.1)):
        name = f"{style}: frames from key to picture, beyond {1000 * trip:.0f} ms"
        figures[name] = key_to_picture(screen, trip, style), 2
    with tempfile.TemporaryDirectory() as folder:
        cuts, slowest, is_same = bad_connection(screen, Path(folder, "game.replay"))
    figures[f"slowest return from {cuts} cuts: seconds"] = slowest, math.inf
    figures["replays that differ from the host's"] = not is_same, 0
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
