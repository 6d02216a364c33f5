"""A host that stays, one behind a TLS proxy, and finding one, all in real processes."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from websockets import ConnectionClosed

from game.store.replays import read_replay
from tests.support.desktop import eventually, running
from tests.support.network import Host, namespace, two_machines

QUICK = ("--seats", "guest,ship", "--hall", 11, "--to", 1, "--seed", 3)
ENDLESS = ("--seats", "guest,ship", "--ships-ignore-gem", "--to", 20, "--pace", "turns")
AS_A_SCRIPTS_JOB = ("sh", "-c", 'trap "" INT; exec "$@"', "sh")


def test_a_series_is_played_out_with_a_result_for_each_round():
    with Host(*QUICK, "--series", 2, "--playlist", "race:hall,hunt:hall") as host:
        guest, ends = host.guest(), []
        while not ends or guest.next("standings")["next"]:
            ends.append(guest.play())
        output, errors = host.process.communicate(timeout=30)
    results = [{"winner": end["winner"], "turns": end["turns"]} for end in ends]
    assert (list(map(json.loads, output.splitlines())), errors) == (results, "")
    assert [m["rules"] for m in guest.heard if m["type"] == "start"][:2] == ["race", "hunt"]
    assert max(ends[-1]["history"]["wins"]) == 2


def test_a_host_that_stays_logs_each_guest_and_result_and_ends_cleanly(tmp_path):
    with Host(*QUICK, "--stay", "--record", tmp_path / "r", inside=AS_A_SCRIPTS_JOB) as host:
        for name in ("Ada", "Bo\x1b[2J"):
            guest = eventually(lambda n=name: (g := host.guest(n)).greeting.get("token") and g)
            winner = guest.play()["winner"]
            guest.socket.close()
            assert json.loads(host.process.stdout.readline())["winner"] == winner
        last = eventually(lambda: (g := host.guest("Cy")).greeting.get("token") and g)
        last.play(2)
        host.process.terminate()
        output, log = host.process.communicate(timeout=30)
    assert (host.process.returncode, json.loads(output)) == (0, {"winner": None, "turns": 2})
    assert read_replay(tmp_path / "r").ticks == 2
    assert "Ada has joined" in log and "Bo[2J has gone" in log and log.count(" won in ") == 2


def test_the_limits_on_guests_hold_for_watchers_and_phrases():
    with Host(*ENDLESS, "--password", "x") as host:
        assert "password" in host.guest(watch=True).greeting["reason"]
        guest = host.guest(password="x")
        talker, rude, windbag = (host.guest(n, watch=True, password="x") for n in "TRW")
        with pytest.raises(ConnectionClosed):
            for _ in range(10**5):
                talker.send(type="say", phrase=3)
        rude.send(type="say", phrase="Anything that I like")
        assert "not of the protocol" in rude.next("refused")["reason"]
        windbag.socket.send(" " * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            windbag.next()
        assert guest.play(5)["turn"] == 6
        assert [m["phrase"] for m in guest.heard if m["type"] == "said"] in ([3], [3, 3])


NGINX = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    {server}
}}
"""


@pytest.fixture
def manuals_proxy(request):
    manual = (request.config.rootpath / "docs" / "network.md").read_text()
    return manual.partition("```nginx\n")[2].partition("```")[0]


def test_wss_carries_a_game_through_the_manuals_nginx_if_its_certificate_is_trusted(
    manuals_proxy, tmp_path
):
    key, certificate, bot = (tmp_path / name for name in ("privkey.pem", "fullchain.pem", "b.py"))
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    )
    names = ("-addext", "subjectAltName=DNS:localhost")
    subprocess.run([*make.split(), *names, "-keyout", key, "-out", certificate], check=True)
    bot.write_text("class Bot:\n    def act(self, seen):\n        return seen['clock'][0] % 5\n")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with Host(*QUICK) as host:
        server = manuals_proxy.replace("443", f"127.0.0.1:{port}").replace("21974", str(host.port))
        server = server.replace("/etc/letsencrypt/live/maze.example.org", str(tmp_path))
        (tmp_path / "nginx.conf").write_text(NGINX.format(server=server))
        with running("nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"):
            eventually((tmp_path / "pid").exists)
            join = ("mazewars", "join", f"wss://localhost:{port}", "--bot", bot)
            wary = subprocess.run(join, capture_output=True, text=True, timeout=60)
            trusting = os.environ | {"SSL_CERT_FILE": str(certificate)}
            output = subprocess.check_output(join, env=trusting, text=True, timeout=60)
            assert f"Seat {host.result()['winner']} won" in output
    assert wary.returncode == 1 and "its certificate is not trusted" in wary.stderr


LISTER = """
import asyncio
from game.net import addresses, discovery
from game.wars.network.wire import SERVICE
def show(games):
    print(*(game.address for game in games), flush=True)
asyncio.run(addresses.following_the_network(lambda: discovery.browse(SERVICE, show)))
"""


def add_bridge(inside, name, address):
    for command in (
        f"link add {name} type bridge",
        f"addr add {address} dev {name}",
        f"link set {name} up",
    ):
        subprocess.run([*inside, "ip", *command.split()], check=True)


def test_a_guest_lists_the_address_that_answers_and_a_dead_host_leaves_the_list():
    with two_machines() as (first, second):
        for inside in (first, second):
            add_bridge(inside, "docker0", "172.17.0.1/16")
        add_bridge(first, "lab", "10.9.0.1/24")
        add_bridge(second, "lab", "10.9.0.2/24")  # which looks near, but leads nowhere
        lister = (*second, sys.executable, "-c", LISTER)
        with (
            Host("--listen", "::", inside=first) as host,
            running(*lister, stdout=subprocess.PIPE, text=True) as guest,
        ):
            assert eventually(lambda: guest.stdout.readline().strip()) == f"192.168.7.1:{host.port}"
            host.process.send_signal(signal.SIGKILL)
            killed = time.monotonic()
            eventually(lambda: guest.stdout.readline() == "\n")
            assert time.monotonic() - killed < 10


WATCHER = """
import sys, time
from game.common.contract import Request
from game.common.player import Player
from game.net import addresses
from game.wars.match.company import Hosting
from game.wars.network.rooms import HostRoom
from game.wars.rules.options import Options
addresses.SECONDS_BETWEEN_LOOKS = 0.1
(room := HostRoom(Hosting(Request(Options())), Player())).open()
while True:
    room.update(0)
    print(*room.addresses, flush=True)
    time.sleep(0.05)
"""


def test_a_hosts_address_follows_the_network_with_the_default_routes_first():
    with (
        namespace() as inside,
        running(*inside, sys.executable, "-c", WATCHER, stdout=subprocess.PIPE, text=True) as host,
    ):

        def shows(addresses):
            return eventually(lambda: host.stdout.readline().split() == addresses)

        assert shows(["localhost"])
        add_bridge(inside, "virbr0", "192.168.122.1/24")
        add_bridge(inside, "lab", "10.0.0.2/24")
        add_bridge(inside, "home", "10.0.1.5/24")
        assert shows(["10.0.0.2", "10.0.1.5", "192.168.122.1"])
        subprocess.run([*inside, "ip", "route", "add", "default", "via", "10.0.1.1"], check=True)
        assert shows(["10.0.1.5", "10.0.0.2", "192.168.122.1"])
