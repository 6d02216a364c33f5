"""A headless host in its own process, with guests that behave and guests that do not."""

import json
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
from websockets import ConnectionClosed, InvalidStatus

from game.common.replay import Replay
from game.store.replays import read_replay
from tests.support.desktop import running
from tests.support.network import Host

QUICK = ("--hall", 11, "--to", 1, "--seed", 3)
ENDLESS = ("--ships-ignore-gem", "--to", 20, "--pace", "turns")


def replay_in(end):
    return msgspec.json.decode(json.dumps(end["replay"]), type=Replay)


@pytest.mark.parametrize("pace", ["turns", "live"])
def test_guests_play_a_whole_game_and_each_gets_the_hosts_replay(pace, tmp_path, mazewars):
    path = tmp_path / "game.replay"
    with Host(*QUICK, "--pace", pace, "--turn-ms", 100, "--record", path) as host:
        guests = [host.guest("Ada"), host.guest("Bo")]
        ends = list(ThreadPoolExecutor().map(lambda guest: guest.play(), guests))
        result = host.result()
    assert [guest.greeting["seat"] for guest in guests] == [0, 1]
    assert [replay_in(end) for end in ends] == [read_replay(path)] * 2
    assert {end["winner"] for end in ends} == {result["winner"]} != {None}
    verdict = json.loads(mazewars("replay", path, "--verify", "--json").stdout)
    assert verdict["result"] == result
    assert set(read_replay(path).commands[0::4]) != {5}
    start = next(message for message in guests[1].heard if message["type"] == "start")
    assert (start["seats"], start["teams"], len(start["rows"])) == (
        ["player"] * 2 + ["ship"] * 2,
        None,
        11,
    )


def test_the_manuals_guest_plays_a_game_and_neither_side_needs_a_device(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "network.md").read_text()
    (code,) = re.findall(r"```python\n(.*?)```", manual, re.S)
    assert len(code.splitlines()) <= 30
    with Host(*QUICK, "--seats", "ship,guest") as host:
        guest = [sys.executable, "-c", code, f"ws://{host.address}"]
        loaded = Path(f"/proc/{host.process.pid}/maps").read_text()
        output = subprocess.check_output(guest, text=True, timeout=60)
        assert f"Seat {host.result()['winner']} won" in output
    assert not re.search("libGL|SDL|portaudio|gymnasium|zeroconf", loaded)


def test_each_who_may_not_come_in_is_told_why():
    with Host("--seats", "guest,guest,ship", "--password", "pass word", *ENDLESS) as host:

        def reason(**fields):
            return host.guest(**fields).greeting["reason"]

        assert "needs a password" in reason()
        began = time.monotonic()
        guesses = ThreadPoolExecutor().map(lambda word: reason(password=word), "ab")
        assert set(guesses) == {"The password is wrong"}
        assert time.monotonic() - began >= 2  # two connections are no quicker than one
        assert "another version" in reason(protocol=2, name=[])
        with pytest.raises(InvalidStatus) as refusal:
            host.connect(origin="https://example.com")
        assert b"Origin" in refusal.value.response.body
        first, second = (host.guest(name, password="pass word") for name in ("Ada", " ADА\n"))  # noqa: RUF001
        assert first.next("start")["names"][:2] == ["Ada", "ADА 2"]  # noqa: RUF001
        assert (
            len(first.greeting["token"]) >= 32
            and first.greeting["token"] != second.greeting["token"]
        )
        assert "already started" in reason(password="pass word", token="guess")


def test_a_slow_guest_waits_then_a_stand_in_flies_until_it_moves_again(tmp_path):
    with Host(
        "--seats", "guest,guest", *ENDLESS, "--turn-limit", 0.3, "--record", tmp_path / "r"
    ) as host:
        keen, slow = host.guest("Keen"), host.guest("Slow")
        asked = keen.play(30)
        assert next(m["turn"] for m in keen.heard if m.get("away") == [1]) == 4
        slow.move({"turn": 1}, "left")
        assert keen.next("waiting")["away"] == []
        host.process.terminate()
        assert keen.next("end")["winner"] is None
        assert host.process.wait(10)
    commands = read_replay(tmp_path / "r").commands[1::2]
    assert len(commands) == asked["turn"] - 1
    assert set(commands[:3]) == {5}


def test_a_guest_rejoins_by_its_token_and_the_game_waits_while_nobody_is_there():
    with Host("--seats", "ship,guest", *ENDLESS) as host:
        guest = host.guest()
        asked = guest.play(5)
        guest.socket.close()
        time.sleep(0.3)
        again = host.guest("Someone else", token=guest.greeting["token"])
        assert again.greeting == guest.greeting
        assert again.next("start")["names"][1] == "Ada"
        assert again.next("your_move") == asked
        host.guest(token=guest.greeting["token"])
        assert "somewhere else" in again.next("refused")["reason"]


def test_a_guest_moves_only_its_own_seat_and_only_in_this_turn():
    with Host("--seats", "guest,guest", *ENDLESS) as host:
        honest, sly = host.guest(), host.guest("Sly")
        own, other = honest.next("your_move"), sly.next("your_move")
        sly.move({"turn": 2}, "right")
        sly.move(other, "left", seat=0)
        while honest.next("waiting")["awaited"] != [0]:
            pass
        honest.move(own)
        assert honest.next("your_move")["seen"]["pose"] == own["seen"]["pose"]
        assert sly.next("your_move")["seen"]["pose"][2] == (other["seen"]["pose"][2] - 1) % 4


JOINER = """
import sys, time
from websockets.sync.client import connect
with connect(sys.argv[1], proxy=None) as host:
    host.send('{"type": "join", "protocol": 1}')
    print(host.recv(), flush=True)
    time.sleep(60)
"""


def test_the_game_goes_on_with_its_memory_flat_whatever_the_other_guests_do():
    with Host("--seats", ",".join(["guest"] * 8), *ENDLESS, "--turn-limit", 0.1) as host:
        keen, joiner = host.guest(), (sys.executable, "-c", JOINER, f"ws://{host.address}")
        killed, frozen = (
            host.enter_context(running(*joiner, stdout=subprocess.PIPE)) for _ in "12"
        )
        host.callback(frozen.kill)
        assert killed.stdout.readline() and frozen.stdout.readline()
        deaf = host.connect(max_queue=1)
        deaf.send('{"type": "join", "protocol": 1}')
        flooder, pinger, babbler, windbag = (host.guest() for _ in range(4))
        keen.move(keen.play(50))
        before = host.megabytes()
        killed.kill()
        frozen.send_signal(signal.SIGSTOP)
        babbler.socket.send(b"\xff{" * 100)
        windbag.socket.send(" " * 5000)
        for send in (lambda: flooder.move({"turn": 0}), pinger.socket.ping):
            with pytest.raises(ConnectionClosed):
                for _ in range(10**6):
                    send()
        assert "not of the protocol" in babbler.next("refused")["reason"]
        with pytest.raises(ConnectionClosed, match="1009"):
            windbag.next()
        idle = [
            host.enter_context(socket.create_connection(("127.0.0.1", host.port)))
            for _ in range(100)
        ]
        assert host.guest(token=babbler.greeting["token"]).greeting["type"] == "welcome"
        assert idle[0].recv(1) == b""
        assert keen.play(200)["turn"] > 200
        assert host.megabytes() < before + 8
        assert idle[-1].recv(1) == b""  # once its five seconds are up


def test_answers_do_not_count_against_the_limit_but_other_messages_do():
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        guest = host.guest()
        asked = guest.play(300)
        for _ in range(60):
            guest.move({"turn": asked["turn"] - 1})
        assert "50 messages a second" in guest.next("refused")["reason"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("host --headless --seats ship,ship", "needs a guest"),
        ("host --seats guest,ship", "needs a player"),
        ("host --headless --turn-limit nan", "needs seconds"),
        ("play wars --seats player,guest", "only for mazewars host"),
        ("join http://127.0.0.1", "is not an address"),
    ],
)
def test_wrong_usage_is_named(arguments, words, mazewars):
    finished = mazewars(*arguments.split())
    assert finished.returncode == 2 and words in finished.stderr


def test_a_port_that_is_taken_is_named(mazewars):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = mazewars("host", "--headless", "--port", taken.getsockname()[1])
    assert finished.returncode == 1 and "already in use" in finished.stderr
