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
from game.common.errors import RefusedError
from game.common.network import Hosting, Joining, Offer
from game.common.player import Player
from game.shell.pages.joining import join
from game.shell.pages.room import RoomPage
from game.wars.game import WARS
from game.wars.network import client, messages
from game.wars.network.rooms import Room
from game.wars.network.table import Table
from game.wars.options import Options
from game.wars.playing.run import WarsRun
from game.wars.rules.terms import Action
from tests.support.desktop import eventually
from tests.support.network import Host, Wire
from tests.support.shell import Sofa

ENDLESS = ("--ships-ignore-gem", "--to", 20, "--pace", "turns", "--turn-limit", 0)


def until(sofa, check):
    return eventually(lambda: sofa.wait(0.02) and check())


def reaches(sofa, page):
    until(sofa, lambda: type(sofa.page).__name__ == page)
    return sofa


def joined(address, **fields):
    sofa = Sofa()
    join(sofa.session, WARS, Joining(address, **fields))
    return sofa


def visit_of(sofa):
    return sofa.session.pages[1].attendance.play


def turn_of(sofa):
    return visit_of(sofa)._reports[0].turn


def test_a_guests_game_looks_and_sounds_like_a_local_one():
    keys = {"W": Action.FORWARD, "D": Action.RIGHT, "Space": Action.FIRE, "A": Action.LEFT}
    local = WarsRun.start(Options(hall=11), 5, Player())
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
            assert visit_of(sofa)._reports[0][2:] == local.report[2:]
        assert [c._replace(name=c.name[5:]) for c in heard] == local_cues
        sofa.wait(5)
        assert sofa.frame.huds[0].panels == local.frame(sofa.now, sofa.size).huds[0].panels
        sofa.quit()


def test_quick_keys_are_not_lost_on_the_way_and_a_restarted_guest_has_its_seat_back():
    with Host("--seats", "guest,ship", "--password", "x", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Typing").send(Typed("x")).press("Return")
        facing = visit_of(reaches(sofa, "Online"))._reports[0].you.facing
        host.process.send_signal(signal.SIGSTOP)
        sofa.press("D", "D", "D")
        host.process.send_signal(signal.SIGCONT)
        until(sofa, lambda: turn_of(sofa) == 4)
        twin = reaches(joined(host.address, password="x"), "Title")
        assert "already started" in twin.session._notice
        sofa.quit()
        again = reaches(joined(host.address), "Online")
        assert (turn_of(again), visit_of(again)._reports[0].you.facing) == (4, (facing + 3) % 4)
        again.quit()


@pytest.mark.parametrize(
    ("sent", "words"), [(signal.SIGINT, "host has left"), (signal.SIGKILL, "is lost")]
)
def test_a_guest_is_told_when_the_host_goes(sent, words, monkeypatch):
    monkeypatch.setattr(client, "SECONDS_IF_TURNED_AWAY", 0.5)
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Online").press("Escape")
        host.process.send_signal(sent)
        assert words in reaches(sofa, "Title").session._notice


def test_a_guest_notices_a_silent_host_and_rejoins_by_itself():
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        sofa = reaches(joined(host.address), "Online")
        host.process.send_signal(signal.SIGSTOP)
        until(sofa, lambda: visit_of(sofa).is_cut)
        host.process.send_signal(signal.SIGCONT)
        until(sofa, lambda: not visit_of(sofa).is_cut)
        until(sofa.press("X"), lambda: turn_of(sofa) == 2)
        sofa.quit()


def test_two_people_at_the_hosts_screen_play_a_guest_and_no_menu_stops_the_clock():
    sofa, options = Sofa(), Options(seats="player,player,guest", devices="wasd,arrows", turn_ms=100)
    room = WARS.network.host(Hosting("::1", 0), Offer(options), sofa.session.player)
    sofa.session.open(RoomPage(sofa.session, WARS, room, room))
    guest = joined(room.address, name="Ada")
    until(sofa, lambda: "Remove Ada" in sofa.labels)
    reaches(sofa.choose("Start"), "Online")
    until(sofa, lambda: turn_of(sofa) > 1)
    before = [report.you.facing for report in visit_of(sofa)._reports]
    sofa.press("D", "Left").send(FocusLost()).press("Escape")
    until(sofa, lambda: turn_of(sofa) > 6)
    assert len(sofa.press("Escape").frame.views) == 2
    assert [r.you.facing for r in visit_of(sofa)._reports] == [
        (before[0] + 1) % 4,
        (before[1] + 3) % 4,
    ]
    reaches(guest, "Online")
    reaches(sofa.press("Escape").choose("Back to the lobby").press("Return"), "RoomPage")
    reaches(guest, "GuestPage")
    sofa.choose("Remove Ada")
    assert "removed" in reaches(guest, "Title").session._notice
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

    with serve(talk, "127.0.0.1", 0, logger=client.QUIET) as server:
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
    monkeypatch.setattr(client, "SECONDS_IF_TURNED_AWAY", 0.5)
    with host_that_says(*said) as address:
        assert words in reaches(joined(address), "Title").session._notice


def a_real_games_messages():
    options = Options(hall=11, rules="plunder", to=1, seats="guest,ship,ship,ship")
    table = Table(Hosting(seed=2), Offer(options))
    table.admit(messages.Join(1, "Ada"), wire := Wire(), 0)
    table.start(0)
    while not table.ending:
        turn = table.contest.turn
        table.move(0, messages.Move(turn, ["forward", "fire", "left"][turn % 3]), 0)
    said = [json.loads(message) for message in wire if b"your_move" not in message]
    return said[:7] + said[7:][-8:]


REAL = a_real_games_messages()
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
    room = Room(Player())
    for now, each in enumerate(said):
        if message := messages.from_host(json.dumps(each)):
            room._take(message, now)
        if room.play:
            room.play.frame(now + 0.1, (640, 480))
    if room.play:
        room.play.frame(99, (640, 480))
    return room


def test_a_guest_follows_a_real_games_messages_to_its_replay():
    assert watch(REAL).finished[0][0].seed == 2


@settings(max_examples=200)
@given(st.data())
def test_a_guest_shows_or_refuses_whatever_a_host_sends(data):
    at = data.draw(st.sampled_from(range(len(REAL))))
    try:
        room = watch([*REAL[: min(at, 5)], spoilt(REAL[at], data), *REAL[at + 1 : at + 4]])
    except RefusedError as error:
        assert str(error)
    else:
        assert all(place.name.isprintable() for place in room.places)


@settings(max_examples=300)
@given(st.data())
def test_a_host_reads_or_refuses_whatever_a_guest_sends(data):
    real = [
        {"type": "join", "protocol": 1, "name": "A", "token": "t"},
        {"type": "move", "turn": 1, "action": "fire"},
    ]
    sent = data.draw(st.binary() | st.sampled_from(real).map(lambda m: json.dumps(spoilt(m, data))))
    try:
        message = messages.from_guest(sent)
    except RefusedError as error:
        assert len(str(error)) < 200
    else:
        assert messages.from_guest(messages.encode(message)) == message


def test_a_seat_survives_a_failed_return_and_any_spelling_of_the_address(monkeypatch):
    with Host("--seats", "guest,ship", *ENDLESS) as host:
        reaches(joined(host.address), "Online").quit()
        with monkeypatch.context() as offline:
            offline.setattr(client, "SECONDS_TO_OPEN", 0)
            assert "Cannot join" in reaches(joined(host.address), "Title").session._notice
        reaches(joined(f" WS://{host.address}/"), "Online").quit()
