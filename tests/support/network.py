"""Real hosts and guests, on loopback or in network namespaces of the test's own."""

import json
import random
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from websockets.sync.client import connect

from game.wars.network import wire
from tests.support.desktop import eventually, running


class Host(ExitStack):
    """`mazewars host --headless`, in its own process."""

    def __init__(self, *flags, inside=()):
        super().__init__()
        self._command = (
            *inside,
            "mazewars",
            "host",
            "--headless",
            "--json",
            "--port",
            "0",
            *map(str, flags),
        )

    def __enter__(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = self.enter_context(subprocess.Popen(self._command, **pipes))
        self.callback(self.process.kill)
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.port = json.loads(line)["port"]
        self.address = f"127.0.0.1:{self.port}"
        return self

    def connect(self, **settings):
        opened = connect(f"ws://{self.address}", proxy=None, close_timeout=0.1, **settings)
        return self.enter_context(opened)

    def guest(self, name="Ada", **fields):
        return Guest(self.connect(max_queue=None), name, **fields)

    def result(self):
        """Waits for it to exit by itself, having had nothing to complain of."""
        output, errors = self.process.communicate(timeout=60)
        assert (self.process.returncode, errors) == (0, "")
        return json.loads(output)

    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) / 256


class Guest:
    def __init__(self, socket, name, **fields):
        self.socket, self.heard = socket, []
        self.send(**{"type": "join", "protocol": 1, "name": name} | fields)
        self.greeting = self.next("welcome", "refused")

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, *kinds):
        while True:
            self.heard.append(message := json.loads(self.socket.recv(30)))
            if message["type"] in kinds:
                return message

    def move(self, asked, action="wait", **fields):
        self.send(type="move", turn=asked["turn"], action=action, **fields)

    def play(self, turns=10**6):
        """Moves at random. Returns the end, or what it is asked after so many turns."""
        dice = random.Random(0)
        for _ in range(turns):
            if (asked := self.next("your_move", "end"))["type"] == "end":
                return asked
            self.move(asked, dice.choice(["forward", "forward", "left", "right", "fire"]))
        return self.next("your_move", "end")


class Wire(list):
    """A link that keeps the bytes which it is given."""

    def __bool__(self):
        return True

    def __call__(self, message):
        self.append(wire.encode(message))

    def last(self, kind):
        return [m for m in map(json.loads, self) if m["type"] == kind][-1]


def conversation(name):
    """A stored one: its options and seed, then what happened, with all that guest 0 was sent."""
    path = Path(__file__).parents[1] / "fixtures" / "protocol-1" / f"{name}.jsonl"
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


@contextmanager
def namespace(within=()):
    """Gives what to put before a command to run it with no network but its own loopback."""
    make = (*within, "unshare", "--net") if within else ("unshare", "--map-root-user", "--net")
    wait = (sys.executable, "-c", "print(flush=True); input()")
    with running(*make, *wait, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline(), "this machine cannot make a network namespace"
        enter = (
            "nsenter",
            "--preserve-credentials",
            "--user",
            "--net",
            "--target",
            str(holder.pid),
        )
        subprocess.run([*enter, "ip", "link", "set", "lo", "up"], check=True)
        yield enter


@contextmanager
def two_machines():
    """Two namespaces, 192.168.7.1 and 192.168.7.2, joined by a veth pair."""
    with namespace() as first, namespace(first) as second:
        pair = f"ip link add wire type veth peer name wire netns {second[-1]}"
        subprocess.run([*first, *pair.split()], check=True)
        for number, inside in enumerate((first, second), 1):
            for command in (f"addr add 192.168.7.{number}/24 dev wire", "link set wire up"):
                subprocess.run([*inside, "ip", *command.split()], check=True)
        eventually(lambda: b"state UP" in subprocess.check_output([*first, "ip", "link"]))
        yield first, second
