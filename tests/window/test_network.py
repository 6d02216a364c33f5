"""Real windows on the network."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.store.replays import read_replay
from game.wars.rules.terms import STYLES
from tests.support.desktop import eventually
from tests.support.network import Host, two_machines

SMALL = ("--size", "320x240", "--mute")


@pytest.mark.parametrize("pace", ["turns", "live"])
def test_a_windowed_guest_plays_a_whole_game_beside_a_program(pace, launch, tmp_path):
    hosts, guests = tmp_path / "host.replay", tmp_path / "guest.replay"
    flags = ("--hall", 11, "--to", 1, "--seed", 3, "--pace", pace, "--turn-ms", 100)
    with Host(*flags, "--record", hosts) as host:
        game = launch("join", host.address, "--record", guests, *SMALL)
        game.sees("I am ready")
        playing = ThreadPoolExecutor().submit(host.guest().play)
        game.until("page() == 'Online'")
        while not playing.done():
            game.press("d")
        host.result()
    game.skips_the_recap()
    game.sees("GEMS OVER TIME")
    game.sees("The host has closed the game")
    eventually(guests.exists)
    assert read_replay(guests) == read_replay(hosts)
    assert 3 in {command % 8 for command in read_replay(hosts).commands[::4]}


def test_a_windowed_guest_plays_tactics_and_an_older_one_is_refused(launch, tmp_path):
    hosts, guests = tmp_path / "host.replay", tmp_path / "guest.replay"
    flags = ("--style", "tactics", "--rules", "last", "--arena", "room", "--pace", "turns")
    with Host(*flags, "--seed", 3, "--record", hosts) as host:
        assert host.guest().greeting["type"] == "refused"
        game = launch("join", host.address, "--record", guests, *SMALL)
        game.sees("I am ready")
        playing = ThreadPoolExecutor().submit(host.guest(styles=list(STYLES)).play)
        game.sees("PARRY")
        while not playing.done():
            game.press("f", "d")
        host.result()
    eventually(guests.exists)
    assert read_replay(guests) == read_replay(hosts)
    assert 64 in read_replay(hosts).commands  # the first seat's parry


def tap(game, *buttons):
    game.until("has_focus() or window.bring_forward()")
    for button in buttons:
        for is_down in (True, False):
            game.ask(f"pad.button({button!r}, {is_down})")


def choose(game, label):
    """Along each of the title's lines, and then down."""
    across = ("dpright", "dpright", "dpleft", "dpleft") * game.ask("page() == 'Title'")
    for button in (*across, "dpdown") * 20:
        if game.ask("row()") == label:
            break
        tap(game, button)
    assert game.ask("row()") == label
    tap(game, "a")


def test_two_machines_find_each_other_and_play_with_pads_alone(launch, tmp_path):
    with two_machines() as (first, second):
        guest = launch(*SMALL, inside=second, env={"MAZEWARS_HOME": str(tmp_path)})
        guest.ask("pad.plug_in()")
        choose(guest, "Join")
        choose(guest, "Your name")
        tap(guest, "dpdown", "a", "dpright", "dpright", "a", "start")
        host = launch(*SMALL, inside=first)
        host.ask("pad.plug_in()")
        choose(host, "Host")
        host.sees("Hosting at 192.168.7.1")
        guest.sees("192.168.7.1 Host’s game")
        choose(guest, "Host’s game")
        guest.sees("I am ready")
        tap(guest, "start")
        host.sees("ad Scout Ready")
        choose(host, "Start")
        for game in (host, guest):
            game.until("'TURN ' in words and 'TURN 1 ' not in words")
        tap(guest, "dpright")
        turn = int(re.search(r"TURN (\d+)", guest.ask("words"))[1])
        guest.until(f"int(words.split('TURN ')[1].split()[0]) > {turn + 2}")
        assert re.search("Host .*You ", guest.ask("words"))
        tap(host, "start")
        choose(host, "Leave")
        tap(host, "a")
        guest.sees("The host has left")
        (replay,) = eventually(lambda: list(tmp_path.glob("replays/*.replay")))
        assert 3 in {command % 8 for command in read_replay(replay).commands[1::4]}


def test_an_address_is_typed_on_any_keyboard(launch, desktop):
    with two_machines() as (first, second), Host("--listen", "192.168.7.1", inside=first) as host:
        guest = launch("join", *SMALL, inside=second)
        guest.sees("Host’s game")
        guest.press("Down", "Return")
        guest.until("page() == 'Typing' and sdl2.SDL_IsTextInputActive()")
        desktop.xdotool("type", "--delay", "20", f"192.168.7.1:{host.port}x")
        guest.press("BackSpace", "Return")
        guest.sees("I am ready")
