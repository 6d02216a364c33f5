"""Protocol 1, against conversations that a host of `04f2c87` had with its guests."""

import json

import pytest

from game.common.contract import Request
from game.common.player import Player
from game.net import handshake
from game.wars.client.client import Client
from game.wars.match.company import Hosting
from game.wars.match.lobby import Lobby
from game.wars.network import wire
from game.wars.rules.options import options_from
from tests.support.network import Wire, conversation
from tests.support.reading import words_in

NAMES = ("race-at-turns", "plunder-live")


def holds(new, old):
    """Whether it says all that was said. Only an object may have more to it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return new == old


def test_there_is_a_sample_of_every_message():
    lines = [line for name in NAMES for line in conversation(name)]
    kinds = {line[side]["type"] for line in lines for side in ("host", "says") if side in line}
    hosts = {"welcome", "refused", "lobby", "start", "reports", "your_move", "waiting", "end"}
    assert kinds == hosts | {"join", "move"}


@pytest.mark.parametrize("name", NAMES)
def test_todays_host_says_what_the_released_one_said(name):
    first, *lines = conversation(name)
    lobby = Lobby(Hosting(Request(options_from(**first["options"])), seed=first["seed"]))
    now = 0
    for line in lines:
        now = line.get("time", now)
        said = json.dumps(line.get("says"))
        if "start" in line:
            lobby.start(now)
        elif "remove" in line:
            heard = lobby.company.guests[0].link
            lobby.remove("Ada")
        elif "says" in line and not lobby.match:
            lobby.admit(handshake.decode(said, handshake.Join), Wire(), now)
        elif "says" in line:
            lobby.obey(lobby.company.guests[line["guest"]], wire.order_from(said), now)
        if lobby.match and "host" not in line and "start" not in line:
            lobby.match.update(now)
    welcome, *released = (line["host"] for line in lines if "host" in line)
    assert json.loads(heard[0]) | {"token": welcome["token"]} == welcome
    for new, old in zip(map(json.loads, heard[1:]), released, strict=True):
        assert holds(new, old), old


@pytest.mark.parametrize("name", NAMES)
def test_todays_guest_reads_the_released_host_and_speaks_as_the_released_guest_did(name):
    decoder, client = wire.Decoder(), Client(Player())
    for line in conversation(name):
        if (said := line.get("host")) and said["type"] != "refused":
            message = decoder.decode(said["type"], json.dumps(said))
            assert holds(json.loads(wire.encode(message)), said)
            client.receive(message, 0)
        elif said := line.get("says"):
            move = wire.order_from(json.dumps(said))
            join = handshake.Join(handshake.PROTOCOL, said.get("name"))
            assert json.loads(wire.encode_order(move) if move else handshake.encode(join)) == said
    assert "GEMS OVER TIME" in words_in(client.frame(9, (1280, 720)))
