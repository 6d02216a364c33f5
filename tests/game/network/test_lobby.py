"""The lobby and the game, as the bytes that each guest is sent."""

import asyncio
import socket

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.common.contract import Request
from game.common.errors import RefusedError
from game.net.addresses import url_of
from game.net.handshake import Join
from game.wars import messages
from game.wars.match import names, recording, unattended
from game.wars.match.company import Hosting
from game.wars.match.lobby import Lobby
from game.wars.match.match import Match, Member
from game.wars.match.world import start_world, world_on
from game.wars.network import server
from game.wars.rules import terms
from game.wars.rules.optics import relative
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from tests.support.network import Wire


def join(lobby, name="Ada", token=None):
    lobby.admit(Join(1, name, token=token), wire := Wire(), 0)
    return wire


def bytes_for_seat_0(world, actions):
    """From the start, through a turn in which the last seat moves first, and on rejoining."""
    match = Match(world)
    members = [Member(Wire(), (seat,), is_asked=True) for seat in range(len(actions))]
    for member in members:
        match.connect(member, 0)
    for now in (0, 2):
        match.update(now)
    for seat in reversed(range(len(actions))):
        match.hand_in(seat, messages.Move(1, Action[actions[seat].upper()]))
        match.update(2)
        if seat == 1:
            match.connect(members[0], 2)
    match.update(2.21)
    match.connect(members[0], 3)
    match.update(2.22)
    assert match.turn == 2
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
    options = options_from(
        seats="guest,guest,guest,guest", rules=rules, arena=arena, pace=pace, names=tuple("ABCD")
    )
    changed = 0
    for seed in range(12):
        world, random = start_world(options, [seed]), np.random.default_rng(seed)
        board, other = world.board, world.board.copy()
        hidden = out_of_sight(board.arena, board)
        things = np.isin(board.squares[0], hidden)
        other.squares[0, things] = random.choice(hidden, things.sum(), replace=False)
        racers = things[options.racers].nonzero()[0]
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
        if bytes_for_seat_0(world, actions) != (
            sent := bytes_for_seat_0(world_on(other, world.minds), others)
        ):
            pytest.fail(f"seed {seed} gives something away")
        changed += np.count_nonzero(other.squares != board.squares)
        other.rounds[0, 0] -= 1
        assert bytes_for_seat_0(world_on(other, world.minds), others) != sent
    assert changed > 10


def test_a_bolt_that_crosses_the_view_does_not_say_where_it_came_from():
    options, sent = options_from(hall=41, seats="guest,guest,guest,guest"), []
    for depth in (5, 7):
        world = start_world(options, [0])
        board = world.board
        board.squares[0, :4] = board.arena.square_at(
            *np.array([[1, 39, 1, 1], [1, depth + 30, 3, 5]])
        )
        board.facing[0] = terms.EAST, terms.NORTH, terms.SOUTH, terms.SOUTH
        sent.append(bytes_for_seat_0(world, ["wait", "fire", "wait", "wait"]))
    assert sent[0] == sent[1]
    assert any(b'"miss",-1' in message for message in sent[0])


def test_only_the_part_of_the_hint_box_that_the_radar_touches_is_sent():
    options, sent = options_from(seats="guest,guest"), []
    for gems, middle in ((0, 12), (2, 14)):  # both begin at x = 11, the radar's far edge
        world = start_world(options, [0])
        board = world.board
        board.squares[0, 0], board.facing[0, 0] = (
            board.arena.square_at(*np.array([1, 9])),
            terms.EAST,
        )
        board.gems[0, 0], board.box_x[0, 0], board.box_y[0, 0] = gems, middle, 9
        sent.append(bytes_for_seat_0(world, ["wait", "wait"]).last("reports")["reports"][0][12])
    assert [(box[0], box[2]) for box in sent] == [(11, 11)] * 2


def test_each_game_has_a_secret_seed_that_the_names_do_not_follow():
    lobby, games = (
        Lobby(
            Hosting(
                Request(options_from(seats="guest,ship", rules="hunt")),
            )
        ),
        [],
    )
    wire = join(lobby)
    for _ in range(12):
        lobby.start(0)
        before = b"".join(wire)
        lobby.match.end()
        games.append((seed := wire.last("end")["replay"]["seed"], wire.last("start")["names"][1]))
        assert str(seed).encode() not in before
    assert len({seed for seed, _ in games}) == 12 and max(games)[0] > 2**60
    assert any(name != names.ship_names(seed)[0] for seed, name in games)


def test_removal_frees_the_seat_and_revokes_the_token():
    lobby = Lobby(
        Hosting(
            Request(options_from(seats="player,guest")),
        ),
        Wire(),
    )
    wire = join(lobby)
    with pytest.raises(RefusedError, match="full"):
        join(lobby, "Bo")
    lobby.remove("Ada")
    assert "removed" in wire.last("refused")["reason"]
    with pytest.raises(RefusedError, match="removed"):
        join(lobby, token=wire.last("welcome")["token"])
    assert join(lobby, "Bo").last("lobby")["names"] == ["Host", "Bo"]


def test_a_lobby_grows_for_guests_and_makes_room_for_a_second_person_at_the_screen():
    lobby = Lobby(Hosting(Request(options_from(seats="player,guest")), grows=True), Wire())
    wires = [join(lobby) for _ in range(7)]
    lobby.change(
        Hosting(
            Request(options_from(seats="player,player,guest", devices="wasd,arrows")), grows=True
        )
    )
    assert [wire.last("welcome")["seat"] for wire in wires[:6]] == list(range(2, 8))
    assert wires[6].last("refused")["reason"] == "The game is full"
    assert wires[0].last("lobby")["names"][:4] == ["Host", "Player 2", "Ada", "Ada 2"]


@pytest.mark.parametrize("ends_by", ["turns", "desertion"])
def test_a_headless_host_gives_up(ends_by, monkeypatch):
    lobby = Lobby(Hosting(Request(options_from(seats="guest,guest", to=20)), turn_limit=0.001))
    join(lobby)
    join(lobby)
    lobby.longest = 2
    lobby.start(0)
    if ends_by == "desertion":
        monkeypatch.setattr(unattended, "SECONDS_DESERTED", 0.1)
        for guest in lobby.company.guests:
            lobby.drop(guest)
    serving = server.Server(lobby, socket.create_server(("127.0.0.1", 0)))
    asyncio.run(serving.run(unattended.Unattended(lobby).is_done))
    assert (lobby.match.ending.winner, lobby.match.ending.turns) == (
        None,
        2 if ends_by == "turns" else 0,
    )


@pytest.mark.parametrize(
    "name", ["ALI", "A l i", "A1i", "Àli", "\u0410li", "\uff21li", "Ali\u200b\x1b"]
)
def test_a_name_that_looks_like_another_is_numbered(name):
    assert names.distinct(name, ["Ali"]).endswith(" 2")
    assert not names.distinct(name, ["Bo"]).endswith(" 2")


def test_names_in_other_scripts_are_told_apart_unless_both_are_drawn_as_boxes():
    assert names.distinct("王芳", ["张伟"]) == "王芳"
    assert names.distinct("𒀀", ["𒀁"]) == "𒀀 2"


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
    lobby = Lobby(
        Hosting(Request(options_from(seats="player,guest")), grows=True), screen := Wire()
    )
    join(lobby)
    lobby.start(0)
    lobby.match.end()
    lobby.update(0)
    join(lobby, "Dora")
    assert screen.last("lobby")["names"] == ["Host", "Ada", "Dora"]
    assert screen.last("lobby")["is_behind_a_game"]
    lobby.remove("Ada")
    lobby.return_to_lobby(0)
    assert screen.last("lobby")["names"] == ["Host", "Dora"]


def test_a_guest_is_removed_by_name_even_if_the_seats_have_just_changed():
    lobby = Lobby(
        Hosting(Request(options_from(seats="player,guest")), grows=True), screen := Wire()
    )
    wires = [join(lobby, name) for name in ("Ada", "Bo", "Cy")]
    lobby.drop(
        lobby.company.guests[0]
    )  # after the host chose Bo, who was in seat 2, where Cy now is
    lobby.remove("Bo")
    assert screen.last("lobby")["names"] == ["Host", "Cy"]
    assert [b"refused" in wire[-1] for wire in wires] == [False, True, False]


def test_wins_go_with_a_guest_to_another_seat():
    options = options_from(seats="guest,guest", hall=11, to=1, pace="turns")
    lobby = Lobby(Hosting(Request(options), seed=1))
    ada, _ = join(lobby), join(lobby, "Bo")
    for _ in range(3):
        lobby.start(0)
        list(lobby.match.play_out())
    wins = ada.last("end")["history"]["wins"]
    lobby.return_to_lobby(0)
    lobby.change(Hosting(Request(options_from(seats="ship,guest,guest", hall=11)), seed=1))
    lobby.start(0)
    assert (sum(wins), lobby.match.history.wins) == (3, (0, *wins))


def test_a_match_plays_one_move_at_each_step_and_the_same_game_as_at_once():
    stepped, whole = (Match(start_world(options_from(), [3])) for _ in "12")
    stepped.connect(Member(Wire(), (0,)), 0)
    for turn in range(1, 21):
        stepped.hand_in(0, messages.Move(turn, Action(turn % 5)))
        boards = {id(stepped.board): stepped.board}
        while stepped.step(0):
            boards[id(stepped.board)] = stepped.board
        whole.play_turn({0: Action(turn % 5)})
        assert len(boards) == 5
    assert stepped.tape.replay() == whole.tape.replay()


def test_a_live_command_has_room_for_ten_actions_and_the_released_six_are_as_they_were():
    pairs = [(action, place) for action in range(10) for place in range(8)]
    packed = [recording.packed(*pair) for pair in pairs]
    assert [(recording.action_in(byte), recording.place_in(byte)) for byte in packed] == pairs
    assert packed[:48] == [action + 8 * place for action, place in pairs[:48]]
    assert max(packed) < 256
