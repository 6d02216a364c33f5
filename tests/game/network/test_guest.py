"""The guest's side, in the real session: against real hosts, and ones that talk nonsense."""

import json
import signal
import threading
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.server import serve

from engine.input.events import FocusLost, Typed
from game.common.contract import Request
from game.common.errors import RefusedError
from game.common.player import Player
from game.net import connection, handshake
from game.net.handshake import Join
from game.wars.client.client import Client
from game.wars.game import WARS
from game.wars.match import match
from game.wars.match.company import Hosting
from game.wars.menus.joining import GuestPage
from game.wars.menus.lobby import LobbyPage
from game.wars.network import wire
from game.wars.network.rooms import HostRoom
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from game.wars.run import WarsRun
from tests.support.desktop import eventually
from tests.support.network import Host, conversation
from tests.support.shell import Sofa

ENDLESS = ("--ships-ignore-gem", "--to", 20, "--pace", "turns", "--turn-limit", 0)


def until(sofa, check):
    return eventually(lambda: sofa.wait(0.02) and check())


def reaches(sofa, page):
    until(sofa, lambda: type(sofa.page).__name__ == page)
    return sofa


def joined(address, **fields):
    sofa = Sofa()
    sofa.session.open(GuestPage(sofa.session, WARS, address, Join(1, **fields)))
    return sofa


def hosted(sofa, options):
    room = HostRoom(Hosting(Request(options)), sofa.session.player)
    room.open("::1", 0)
    sofa.session.open(LobbyPage(sofa.session, WARS, room))
    return room


def client_of(sofa):
    return sofa.session.pages[1].room.client


def turn_of(sofa):
    return client_of(sofa).reports[0].turn


def test_a_guests_game_looks_and_sounds_like_a_local_one():
    keys = {"W": Action.FORWARD, "D": Action.RIGHT, "Space": Action.FIRE, "A": Action.LEFT}
    local = WarsRun.start(Request(options_from(hall=11), 5), Player())
    with Host(
        "--seats", "guest,ship,ship,ship", "--hall", 11, "--seed", 5, "--turn-limit", 0
    ) as host:
        sofa, heard, local_cues = reaches(joined(host.address), "Online"), [], []
        for turn, key in enumerate(["W", "W", "D", "Space", "W", "A"] * 5, 2):
            heard += sofa.press(key).feedback.cues
            while turn_of(sofa) < turn:
                heard += sofa.wait(0.001).feedback.cues
            local.tick(sofa.now, keys[key])
            local_cues += local.update(sofa.now).cues
            assert client_of(sofa).reports[0][2:] == local.report[2:]
        assert [c._replace(name=c.name[5:]) for c in heard] == local_cues
        sofa.wait(5)
        assert sofa.frame.huds[0].panels == local.frame(sofa.now, sofa.size).huds[0].panels
        sofa.quit()


def test_quick_keys_are_not_lost_on_the_way_and_a_restarted_guest_has_its_seat_back():
    with Host("--seats", "guest,ship", "--password", "x", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Typing").send(Typed("x")).press("Return")
        facing = client_of(reaches(sofa, "Online")).reports[0].you.facing
        host.process.send_signal(signal.SIGSTOP)
        sofa.press("D", "D", "D")
        host.process.send_signal(signal.SIGCONT)
        until(sofa, lambda: turn_of(sofa) == 4)
        twin = reaches(joined(host.address, password="x"), "Online")
        assert "Watching Guest, 3 turns late" in twin.quit().words
        sofa.quit()
        again = reaches(joined(host.address), "Online")
        assert (turn_of(again), client_of(again).reports[0].you.facing) == (4, (facing + 3) % 4)
        again.quit()


@pytest.mark.parametrize(
    ("sent", "words"), [(signal.SIGINT, "host has left"), (signal.SIGKILL, "is lost")]
)
def test_a_guest_is_told_when_the_host_goes(sent, words, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_IF_TURNED_AWAY", 0.5)
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Online").press("Escape")
        host.process.send_signal(sent)
        assert words in reaches(sofa, "Title").words


def test_a_guest_notices_a_silent_host_and_rejoins_by_itself():
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Online")
        host.process.send_signal(signal.SIGSTOP)
        until(sofa, lambda: client_of(sofa).is_cut)
        host.process.send_signal(signal.SIGCONT)
        until(sofa, lambda: not client_of(sofa).is_cut)
        until(sofa.press("X"), lambda: turn_of(sofa) == 2)
        sofa.quit()


def test_two_people_at_the_hosts_screen_play_a_guest_and_no_menu_stops_the_clock():
    sofa, options = (
        Sofa(),
        options_from(seats="player,player,guest", devices="wasd,arrows", turn_ms=100),
    )
    room = hosted(sofa, options)
    guest = joined(room.address, name="Ada")
    until(guest, lambda: "I am ready" in guest.labels)
    guest.press("Space")
    until(sofa, lambda: "Ada Guest Ready" in sofa.words)
    reaches(sofa.choose("Start"), "Online")
    until(sofa, lambda: turn_of(sofa) > 1)
    before = [report.you.facing for report in client_of(sofa).reports]
    sofa.press("D", "Left").send(FocusLost()).press("Escape")
    until(sofa, lambda: turn_of(sofa) > 6)
    assert len(sofa.press("Escape").frame.views) == 2
    assert [r.you.facing for r in client_of(sofa).reports] == [
        (before[0] + 1) % 4,
        (before[1] + 3) % 4,
    ]
    reaches(guest, "Online")
    reaches(sofa.press("Escape").choose("Back to the lobby").press("Return"), "LobbyPage")
    reaches(guest, "GuestPage")
    sofa.choose("Ada", "Remove Ada").press("Return")
    assert "removed" in reaches(guest, "Title").words
    store = guest.quit().session.store
    sofa.quit()
    assert len({store.load_replay(name).commands for name in store.replay_names()}) == 1
    assert len(store.replay_names()) == 2


@contextmanager
def host_that_says(*said):
    def talk(socket):
        socket.recv()
        for message in said:
            socket.send(message)
        socket.socket.shutdown(2)

    with serve(talk, "127.0.0.1", 0, logger=connection.QUIET) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"127.0.0.1:{server.socket.getsockname()[1]}"


WELCOME = '{"type": "welcome", "seat": 0, "token": "t"}'


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ((), "Cannot join"),
        ((WELCOME, '{"type": "of the future"}'), "is lost"),
        ((WELCOME, "<html>"), "cannot be understood"),
        (('{"type": "refused", "reason": "\\u001b[2J"}',), "\\x1b[2J"),
    ],
)
def test_junk_or_a_cut_from_the_host_leads_back_to_the_menu(said, words, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_IF_TURNED_AWAY", 0.5)
    with host_that_says(*said) as address:
        assert words in reaches(joined(address), "Title").words


SAID = [line["host"] for line in conversation("plunder-live") if "host" in line]
SHOWN = [message for message in SAID if message["type"] not in ("your_move", "refused")]
REAL = SHOWN[:1] + SHOWN[3:9] + SHOWN[9:][-8:]
VALUES = st.sampled_from(
    [None, True, -1, 0, 7, 9, 64, 10**30, 1.5, "", "kill", "\0", "x" * 300, [], {}, [0, 0]]
)


def spoilt(value, data):
    """With one value somewhere inside it replaced, left out or doubled."""
    if not (isinstance(value, list | dict) and value) or data.draw(st.integers(0, 12)) == 12:
        return data.draw(VALUES)
    copy, how = value.copy(), data.draw(st.integers(0, 12))
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if how == 12:
        del copy[key]
    elif how == 11 and isinstance(value, list):
        copy.append(value[key])
    else:
        copy[key] = spoilt(value[key], data)
    return copy


def watch(said):
    decoder, client = wire.Decoder(), Client(Player(), lambda pane, move: None)
    for now, each in enumerate(said):
        kind = handshake.decode(data := json.dumps(each), handshake.Envelope).type
        if message := decoder.decode(kind, data):
            client.receive(message, now)
            assert all(name.isprintable() for name in getattr(message, "names", ()))
        if client.screen.panes:
            client.frame(now + 0.7, (640, 480))
    return client


def test_a_guest_follows_a_real_games_messages_to_its_end():
    assert watch(REAL).ending.history


@settings(max_examples=200)
@given(st.data())
def test_a_guest_shows_or_refuses_whatever_a_host_sends(data):
    at = data.draw(st.sampled_from(range(len(REAL))))
    try:
        watch([*REAL[: min(at, 5)], spoilt(REAL[at], data), *REAL[at + 1 : at + 4]])
    except RefusedError as error:
        assert str(error)


@settings(max_examples=300)
@given(st.data())
def test_a_host_reads_or_refuses_whatever_a_guest_sends(data):
    real = [
        {"type": "join", "protocol": 1, "name": "A", "token": "t"},
        {"type": "move", "turn": 1, "action": "fire"},
    ]
    sent = data.draw(st.binary() | st.sampled_from(real).map(lambda m: json.dumps(spoilt(m, data))))
    try:
        move = wire.order_from(sent)
        join = None if move else handshake.decode(sent, Join)
    except RefusedError as error:
        assert len(str(error)) < 200
    else:
        assert join or wire.order_from(wire.encode_order(move)) == move


def test_a_seat_survives_a_failed_return_and_any_spelling_of_the_address(monkeypatch):
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        reaches(joined(host.address), "Online").quit()
        with monkeypatch.context() as offline:
            offline.setattr(connection, "SECONDS_TO_OPEN", 0)
            assert "Cannot join" in reaches(joined(host.address), "Title").words
        reaches(joined(f" WS://{host.address}/"), "Online").quit()


def test_a_fault_in_the_rules_stops_the_host_even_if_a_guests_move_met_it(monkeypatch):
    sofa = Sofa()
    room = hosted(sofa, options_from(seats="player,guest", pace="turns"))
    guest = joined(room.address)
    until(sofa, lambda: "Guest" in sofa.labels)
    reaches(sofa.choose("Start", "Start"), "Online").press("X")
    until(reaches(guest, "Online"), lambda: "Your move" in guest.words)
    monkeypatch.setattr(match, "moves_of_turn", lambda *_: 1 / 0)
    guest.press("X")
    with pytest.raises(ZeroDivisionError):
        until(sofa, lambda: False)
    assert "The host has left" in reaches(guest, "Title").words


def test_the_hosts_row_stays_on_its_guest_as_others_leave():
    sofa = Sofa()
    room = hosted(sofa, options_from(seats="player,guest,guest,guest"))
    guests = []
    for name in ("Ada", "Bo", "Cy"):
        guests.append(reaches(joined(room.address, name=name), "GuestPage"))
        until(sofa, lambda name=name: name in sofa.labels)
    sofa.select("Bo")
    guests[0].quit()
    until(sofa, lambda: "Ada" not in sofa.words)
    sofa.press("Return").choose("Remove Bo").press("Return")
    assert "removed" in reaches(guests[1], "Title").words
    assert until(sofa, lambda: "Bo" not in sofa.labels) and "Cy" in sofa.labels
    guests[2].quit()
    sofa.quit()


def test_a_guest_is_not_offered_a_key_that_starts_the_game():
    with Host("--seats", "guest,guest") as host:
        sofa = joined(host.address)
        until(sofa, lambda: "I am ready" in sofa.words)
        assert sofa.words.endswith("move Enter choose Esc back")
        sofa.quit()


def test_a_host_must_choose_twice_running_to_end_the_game():
    sofa = Sofa()
    hosted(sofa, options_from(seats="player,guest", pace="turns")).start()
    reaches(sofa, "Online").press("Escape").choose("Back to the lobby")
    assert "Sure? Choose again" in sofa.words
    assert "Sure?" not in sofa.press("Up", "Down").words
    assert "Sure?" in sofa.press("Return").play(0.2).words
    reaches(sofa.press("Return"), "LobbyPage").quit()
