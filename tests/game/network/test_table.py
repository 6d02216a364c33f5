"""The lobby and the game, as the bytes that each guest is sent."""

import asyncio
import socket

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.common.errors import RefusedError
from game.common.network import Hosting, Offer
from game.wars.network import hosting, messages, names
from game.wars.network.addresses import url_of
from game.wars.network.contest import Contest
from game.wars.network.members import Member
from game.wars.network.table import Table
from game.wars.options import Options
from game.wars.playing.race import race_on, start_race
from game.wars.rules import terms
from game.wars.rules.optics import relative
from tests.support.network import Wire


def join(table, name="Ada", token=None):
    table.admit(messages.Join(1, name, token=token), wire := Wire(), 0)
    return wire


def bytes_for_seat_0(options, race, actions):
    """From the start, through a turn in which the last seat moves first, and on rejoining."""
    contest = Contest(options, race, 0, [0] * len(actions))
    members = [Member("", Wire(), seats=(seat,)) for seat in range(len(actions))]
    for member in members:
        contest.seat(member, 0)
    for now in (0, 2):
        contest.update(now)
    for seat in reversed(range(len(actions))):
        contest.move(seat, messages.Move(1, actions[seat]), 2)
        if seat == 1:
            contest.seat(members[0], 2)
    contest.update(2.21)
    contest.seat(members[0], 3)
    contest.update(2.22)
    assert contest.turn == 2
    return members[0].link


def out_of_sight(arena, board):
    """Squares well behind seat 0 and out of its row."""
    x, y = arena.place_of(board.squares[0, 0])
    ahead, right = relative(
        int(board.facing[0, 0]), arena.x.astype(int) - x, arena.y.astype(int) - y
    )
    return ((ahead < -1) & (right != 0)).nonzero()[0]


@pytest.mark.parametrize("pace", terms.PACES)
@pytest.mark.parametrize(
    ("rules", "arena"), [("race", "hall"), ("plunder", "rooms"), ("hunt", "plaza")]
)
def test_changing_all_that_is_hidden_from_a_seat_changes_none_of_its_bytes(pace, rules, arena):
    options = Options(
        seats="guest,guest,guest,guest", rules=rules, arena=arena, pace=pace, names=tuple("ABCD")
    )
    changed = 0
    for seed in range(12):
        race, random = start_race(options, [seed]), np.random.default_rng(seed)
        board, other = race.board, race.board.copy()
        hidden = out_of_sight(board.arena, board)
        things = np.isin(board.squares[0], hidden)
        other.squares[0, things] = random.choice(hidden, things.sum(), replace=False)
        racers = things[terms.RACERS].nonzero()[0]
        other.facing[0, racers] = random.integers(4, size=len(racers))
        other.shield[0, racers] = random.integers(1, 9, len(racers))
        other.rounds[0, 1:] = random.integers(1, 21, 3)
        other.box_x[0, 1:], other.box_y[0, 1:] = random.integers(1, 12, (2, 3))
        other.seed[0] = random.integers(2**63)
        actions = ["wait", "left", "left", "left"]
        others = [
            random.choice(["right", "wait"]) if seat in racers else a
            for seat, a in enumerate(actions)
        ]
        if bytes_for_seat_0(options, race, actions) != (
            sent := bytes_for_seat_0(options, race_on(other, race.minds), others)
        ):
            pytest.fail(f"seed {seed} gives something away")
        changed += np.count_nonzero(other.squares != board.squares)
        other.rounds[0, 0] -= 1
        assert bytes_for_seat_0(options, race_on(other, race.minds), others) != sent
    assert changed > 10


def test_a_bolt_that_crosses_the_view_does_not_say_where_it_came_from():
    options, sent = Options(hall=41, seats="guest,guest,guest,guest"), []
    for depth in (5, 7):
        race = start_race(options, [0])
        board = race.board
        board.squares[0, :4] = board.arena.square_at(
            *np.array([[1, 39, 1, 1], [1, depth + 30, 3, 5]])
        )
        board.facing[0] = terms.EAST, terms.NORTH, terms.SOUTH, terms.SOUTH
        sent.append(bytes_for_seat_0(options, race, ["wait", "fire", "wait", "wait"]))
    assert sent[0] == sent[1]
    assert any(b'"miss",-1' in message for message in sent[0])


def test_only_the_part_of_the_hint_box_that_the_radar_touches_is_sent():
    options, sent = Options(seats="guest,guest"), []
    for gems, middle in ((0, 12), (2, 14)):  # both begin at x = 11, the radar's far edge
        race = start_race(options, [0])
        board = race.board
        board.squares[0, 0], board.facing[0, 0] = (
            board.arena.square_at(*np.array([1, 9])),
            terms.EAST,
        )
        board.gems[0, 0], board.box_x[0, 0], board.box_y[0, 0] = gems, middle, 9
        sent.append(
            bytes_for_seat_0(options, race, ["wait", "wait"]).last("reports")["reports"][0][12]
        )
    assert [(box[0], box[2]) for box in sent] == [(11, 11)] * 2


def test_each_game_has_a_secret_seed_that_the_names_do_not_follow():
    table, games = Table(Hosting(), Offer(Options(seats="guest,ship", rules="hunt"))), []
    wire = join(table)
    for _ in range(12):
        table.start(0)
        before = b"".join(wire)
        table.end()
        games.append((seed := wire.last("end")["replay"]["seed"], wire.last("start")["names"][1]))
        assert str(seed).encode() not in before
    assert len({seed for seed, _ in games}) == 12 and max(games)[0] > 2**60
    assert any(name != names.ship_names((), seed)[0] for seed, name in games)


def test_removal_frees_the_seat_and_revokes_the_token():
    table = Table(Hosting(), Offer(Options(seats="player,guest")), Wire())
    wire = join(table)
    with pytest.raises(RefusedError, match="full"):
        join(table, "Bo")
    table.remove(1)
    assert "removed" in wire.last("refused")["reason"]
    with pytest.raises(RefusedError, match="removed"):
        join(table, token=wire.last("welcome")["token"])
    assert join(table, "Bo").last("lobby")["names"] == ["Host", "Bo"]


def test_a_lobby_grows_for_guests_and_makes_room_for_a_second_person_at_the_screen():
    table = Table(Hosting(grows=True), Offer(Options(seats="player,guest")), Wire())
    wires = [join(table) for _ in range(7)]
    table.change(Offer(Options(seats="player,player,guest", devices="wasd,arrows")))
    assert [wire.last("welcome")["seat"] for wire in wires[:6]] == list(range(2, 8))
    assert wires[6].last("refused")["reason"] == "The game is full"
    assert wires[0].last("lobby")["names"][:4] == ["Host", "Player 2", "Ada", "Ada 2"]


@pytest.mark.parametrize("ends_by", ["turns", "desertion"])
def test_a_headless_host_gives_up(ends_by, monkeypatch):
    table = Table(Hosting(turn_limit=0.001), Offer(Options(seats="guest,guest", to=20)))
    join(table)
    join(table)
    table.start(0)
    if ends_by == "turns":
        table.longest = 2
    else:
        monkeypatch.setattr(hosting, "SECONDS_WITHOUT_GUESTS", 0.1)
        for guest in table.guests:
            table.drop(guest)
    asyncio.run(hosting.host_one_game(table, socket.create_server(("127.0.0.1", 0))))
    assert (table.ending.winner, table.ending.turns) == (None, 2 if ends_by == "turns" else 0)


@pytest.mark.parametrize(
    "name", ["ALI", "A l i", "A1i", "Àli", "\u0410li", "\uff21li", "Ali\u200b\x1b"]
)
def test_a_name_that_looks_like_another_is_numbered(name):
    assert names.distinct(name, ["Ali"]).endswith(" 2")
    assert not names.distinct(name, ["Bo"]).endswith(" 2")


@given(st.lists(st.text(max_size=30), max_size=6))
def test_names_are_plain_short_and_different(given_names):
    taken = []
    for name in given_names * 2:
        taken.append(names.distinct(name, taken))
    assert len({*taken, "You"}) == len(taken) + 1
    assert all(name.isprintable() and 0 < len(name) <= 16 for name in taken)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den.local", "ws://den.local:21974"),
        (" 10.0.0.2:80 ", "ws://10.0.0.2:80"),
        ("::1", "ws://[::1]:21974"),
        ("[::1]", "ws://[::1]:21974"),
        ("[fd00::2]:9", "ws://[fd00::2]:9"),
        ("WSS://example.com/game", "wss://example.com/game"),
    ],
)
def test_an_address_is_read_as_it_is_meant(typed, url):
    assert url_of(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "a b", "host:port", "host:99999", "http://a", "a..b", "[::1"]
)
def test_what_is_not_an_address_is_refused(typed):
    with pytest.raises(RefusedError, match="is not an address"):
        url_of(typed)


def test_the_host_hears_of_who_joins_between_games_and_added_seats_go_with_their_guests():
    table = Table(Hosting(grows=True), Offer(Options(seats="player,guest")), screen := Wire())
    join(table)
    table.start(0)
    table.end()
    join(table, "Dora")
    assert screen.last("lobby")["names"] == ["Host", "Ada", "Dora"]
    assert screen.last("lobby")["is_behind_a_game"]
    table.remove(1)
    table.return_to_lobby()
    assert screen.last("lobby")["names"] == ["Host", "Dora"]
