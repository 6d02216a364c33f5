"""A whole evening's lobby, as the bytes that each guest is sent."""

import json
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common.contract import Request
from game.common.errors import RefusedError
from game.net.handshake import Join, another_version
from game.wars import messages
from game.wars.match import awards, playlist, stand_in
from game.wars.match.company import Hosting
from game.wars.match.lobby import BETWEEN_ROUNDS, Lobby
from game.wars.match.recording import rules_of
from game.wars.match.unattended import Unattended
from game.wars.match.world import play_turn, start_world
from game.wars.messages import Follow, Move, Pause, People, Pick, Ready, Say
from game.wars.network import wire
from game.wars.rules.options import options_from
from game.wars.rules.terms import STYLES, Action
from tests.support.network import Wire

QUICK = {"rules": "hunt", "to": 1, "hall": 11, "pace": "turns"}
LAST = {"style": "tactics", "rules": "last", "arena": "room", "pace": "turns"}
ENDLESS = {"to": 20, "ships_ignore_gem": True, "pace": "turns"}
WINDOW = {"watch": True, "plays": True, "ready": False, "styles": STYLES}


class Evening:
    def __init__(self, seats, options=QUICK, **hosting):
        self.screen = Wire() if "player" in seats else None
        request = Request(options_from(seats=seats, **options))
        self.lobby = Lobby(Hosting(request, **{"seed": 1} | hosting), self.screen)
        self.now, self.parties, self.wires = 0, {"Host": self.lobby.company.own}, {}

    def join(self, name, **fields):
        self.parties[name] = self.lobby.admit(Join(1, name, **fields), heard := Wire(), self.now)
        self.wires[name] = heard
        return heard

    def rejoin(self, name, **fields):
        return self.join(name, token=self.parties[name].token, **fields)

    def drop(self, name):
        self.lobby.drop(self.parties[name])

    def order(self, name, order, seconds=0.3):
        self.lobby.obey(self.parties[name], order, self.now)
        return self.wait(seconds)

    def change(self, **options):
        hosting = self.lobby.hosting
        given = hosting.request.options.as_data() | options
        self.lobby.change(hosting._replace(request=Request(options_from(**given))))

    def start(self):
        self.lobby.start(self.now)
        return self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        self.lobby.update(self.now)
        return self

    def turns(self, count, action=Action.LEFT):
        for _ in range(count):
            turn = self.lobby.match.turn
            for party in (party for party in self.parties.values() if party.link):
                for pane in range(4):
                    self.lobby.obey(party, Move(turn, action, pane), self.now)
            self.wait(0.5)
        return self

    def finish(self):
        """The pilot plays for everyone."""
        for _ in self.lobby.match.play_out():
            pass
        return self.wait(0)


def kinds(heard):
    return [json.loads(message)["type"] for message in heard]


def racers(heard, key, usual=None):
    return [racer.get(key, usual) for racer in heard.last("lobby")["racers"]]


class TestLobby:
    def test_everyone_sees_the_teams_and_hulls_that_each_has_picked(self):
        evening = Evening("player,ship,ship,ship", LAST, grows=True)
        ada, bo = evening.join("Ada", **WINDOW), evening.join("Bo", styles=STYLES)
        evening.order("Ada", People((Pick("Ada", 1, "warden", "wasd"), Pick("Al", 2, "", "pad1"))))
        evening.lobby.give_shield("Bo", 2)
        assert racers(bo, "name") == ["Host", "Ada", "Al", "Bo"]
        assert racers(bo, "team") == [3, 1, 2, 6]
        assert racers(bo, "is_ready", True) == [True, False, False, True]
        assert all(racers(evening.order("Ada", Ready()).screen, "is_ready", True))
        evening.start()
        start = ada.last("start")
        assert (start["seat"], start["other_seats"], start["teams"]) == (1, [2], [3, 1, 2, 6])
        assert (start["hulls"][1], start["shields"]) == ("warden", [3, 2, 3, 5])
        assert len(ada.last("reports")["reports"]) == 2
        replay = evening.finish().lobby.match.ending.replay
        assert rules_of(replay).opening.shield.tolist() == [[3, 2, 3, 5]]

    def test_a_guest_with_two_seats_moves_both_and_no_third(self):
        evening = Evening("guest,guest,guest", ENDLESS)
        evening.join("Ada", **WINDOW), evening.join("Bo")
        evening.order("Ada", People((Pick(device="wasd"), Pick(device="arrows")))).start()
        for pane, action in enumerate((Action.LEFT, Action.RIGHT, Action.FIRE)):
            evening.order("Ada", Move(1, action, pane))
        assert evening.wires["Bo"].last("waiting")["awaited"] == [2]
        evening.order("Bo", Move(1, Action.WAIT))
        assert list(evening.lobby.match.tape.replay().commands) == [2, 3, 5]

    def test_a_smaller_arena_costs_nobody_a_seat(self):
        evening = Evening("player,ship", {"hall": 21}, grows=True)
        heard = [evening.join(f"Guest {letter}") for letter in "ABCDEFG"]
        evening.change(hall=11)
        assert "8 seats need 96" in evening.screen.last("lobby")["problem"]
        with pytest.raises(RefusedError, match="Too small"):
            evening.start()
        evening.change(hall=21)
        assert len(evening.start().lobby.match.options.people) == 8
        assert not any("refused" in kinds(each) for each in heard)

    def test_a_guest_that_asks_for_more_seats_than_there_are_puts_nobody_out(self):
        evening = Evening("player,ship", {"hall": 21}, grows=True)
        for letter in "ABCDEFG":
            evening.join(letter, **WINDOW)
        for name in "AG":
            evening.order(name, People((Pick(name, device="wasd"), Pick(device="arrows"))))
        assert evening.screen.last("lobby")["names"] == ["Host", *"ABCDEFG"]

    def test_a_room_grows_with_its_guests(self):
        evening = Evening("player,ship", LAST, grows=True)
        for letter in "ABCDEFG":
            evening.join(letter, styles=STYLES)
        assert evening.start().lobby.match.board.arena.width == 15

    @pytest.mark.parametrize("goes_classic", [True, False])
    def test_the_host_is_told_of_a_guest_that_cannot_play_tactics(self, goes_classic):
        evening = Evening("player,ship", LAST, grows=True, can_change_style=True)
        old = evening.join("Old")
        assert evening.screen.last("lobby")["too_old"] == ["Old"]
        assert set("".join(old.last("lobby")["rows"])) == set("#.")
        if goes_classic:
            evening.change(style="classic", rules="race", hulls=None)
        evening.start()
        assert {"start", "refused"} & set(kinds(old)) == {"start" if goes_classic else "refused"}

    def test_a_fidgeting_guest_does_not_flood_the_others(self):
        evening = Evening("guest,guest,guest")
        evening.join("Ada", **WINDOW)
        before = len(bo := evening.join("Bo"))
        for step in range(50):
            evening.order("Ada", Ready(bool(step % 2)), 0.02).order("Ada", Say(step % 8), 0)
        assert Counter(kinds(bo[before:])) == {"lobby": pytest.approx(10, abs=1), "said": 1}
        assert bo.last("said") == {"type": "said", "name": "Ada", "phrase": 0, "seat": 0}

    def test_a_refusal_for_another_version_says_who_should_update(self):
        assert another_version(1, 2).endswith("The host should update")
        assert another_version(2, 1).endswith("Update yours to join")


class TestSeries:
    def test_rounds_follow_the_playlist_until_someone_has_won_enough(self):
        rounds = playlist.rounds_from("hunt:hall, PLUNDER:maze")
        evening = Evening("guest,guest,ship", series=3, playlist=rounds)
        ada, _ = evening.join("Ada", **WINDOW), evening.join("Bo")
        evening.start()
        played, names = [], set()
        while True:
            played.append(ada.last("start")["rules"])
            names.add(tuple(ada.last("start")["names"]))
            standings = evening.finish().wires["Ada"].last("standings")
            assert (
                sum(row["wins"] for row in standings["rows"]) == standings["round"] == len(played)
            )
            assert not evening.wait(BETWEEN_ROUNDS - 1).lobby.is_playing
            if not evening.wait(1).lobby.is_playing:
                break
        assert played == (["hunt", "plunder"] * 4)[: len(played)] and len(names) == 1
        assert max(row["wins"] for row in standings["rows"]) == 3
        assert [bool(row["award"]) for row in standings["rows"]] == [True, True, False]
        assert evening.start().lobby.match.history.wins == (0, 0, 0)

    @pytest.mark.parametrize("series", [0, 10])
    def test_a_dropped_friend_comes_back_to_their_seat_and_wins_in_the_next_game(self, series):
        evening = Evening("guest,guest", series=series)
        evening.join("Ada"), evening.join("Bo")
        while not evening.start().finish().lobby.match.history.wins[0]:
            pass
        wins = evening.lobby.match.history.wins
        evening.drop("Ada")
        evening.start()
        assert evening.wires["Bo"].last("waiting")["away"] == [0]
        assert evening.rejoin("Ada").last("start")["seat"] == 0
        assert evening.lobby.match.history.wins == wins

    def test_wins_survive_the_lobby_a_change_of_rules_and_a_change_of_seats(self):
        evening = Evening("guest,guest,ship", series=10)
        evening.join("Ada"), evening.join("Bo")
        for _ in range(4):
            wins = evening.start().finish().lobby.match.history.wins
        evening.drop("Bo")
        evening.lobby.return_to_lobby(evening.now)
        evening.change(rules="race", seats="ship,guest,guest")
        assert racers(evening.wires["Ada"], "is_away", False) == [False, False, True]
        assert evening.start().lobby.match.history.wins == (wins[2], *wins[:2])

    def test_between_single_games_a_seat_is_kept_for_one_and_the_wins_for_good(self):
        evening = Evening("guest,guest")
        evening.join("Ada"), evening.join("Bo")
        while not evening.start().finish().lobby.match.history.wins[1]:
            pass
        evening.drop("Bo")
        assert evening.start().lobby.match.options.ships == ()
        evening.lobby.match.end()
        assert evening.start().lobby.match.options.ships == (1,)
        evening.finish().rejoin("Bo")
        assert evening.start().lobby.match.history.wins[1] == 1

    def test_a_server_that_stays_starts_when_all_are_ready_and_forgets_who_has_gone(self):
        evening = Evening("guest,ship", series=1)
        attendant = Unattended(evening.lobby, stays=True)
        for name in ("Ada", "Bo"):
            evening.join(name, **WINDOW)
            assert not (attendant.is_done(evening.now) or evening.lobby.game)
            assert not attendant.is_done(evening.order(name, Ready()).now)
            evening.finish().drop(name)
            assert not attendant.is_done(evening.now)
            assert evening.lobby.is_idle and evening.lobby.company.guests == []

    def test_guests_who_leave_a_server_late_keep_nobody_out(self):
        evening = Evening("guest,ship")
        attendant = Unattended(evening.lobby, stays=True)
        evening.join("Ada")
        attendant.is_done(0)
        attendant.is_done(evening.finish().wait(1).now)
        attendant.is_done(evening.wait(1).now)
        assert evening.lobby.is_playing
        evening.drop("Ada")
        attendant.is_done(evening.now)
        assert evening.join("Bo").last("welcome")["seat"] == 0

    def test_a_server_that_stays_waits_only_a_minute_for_one_who_is_not_ready(self):
        evening = Evening("guest,ship")
        attendant = Unattended(evening.lobby, stays=True)
        evening.join("Ada", **WINDOW)
        assert not (attendant.is_done(0) or attendant.is_done(59) or evening.lobby.game)
        assert not attendant.is_done(60) and evening.lobby.is_playing

    def test_a_round_that_is_too_small_for_everyone_is_passed_over(self):
        rounds = playlist.rounds_from("last:foundry,last:room")
        evening = Evening("guest" + ",ship" * 7, LAST, series=9, playlist=rounds)
        ada = evening.join("Ada", styles=STYLES)
        assert len(evening.start().wires["Ada"].last("start")["rows"]) == 15
        evening.lobby.match.end()
        assert evening.wait(0) and ada.last("standings")["next"] == "Last flying in a new room"

    @given(st.integers(2, 8), st.integers(0, 999))
    def test_a_shuffle_plays_each_round_once_and_none_twice_running(self, count, seed):
        rounds = playlist.USUAL_ROUNDS["tactics"][:count]
        order = list(islice(playlist.in_turn(rounds, True, seed), 4 * count))
        assert Counter(order) == Counter(rounds * 4)
        assert all(first != second for first, second in pairwise(order))

    @given(
        st.lists(
            st.dictionaries(st.sampled_from(list(awards.AWARDS)), st.integers(0, 5)), max_size=8
        )
    )
    def test_each_person_has_an_award_for_something_that_they_did(self, tallies):
        tallies = [Counter(tally) + Counter(round=1) for tally in tallies]
        deeds = {title: deed for deed, (title, *_) in awards.AWARDS.items()}
        for tally, (title, words) in zip(tallies, awards.awards_for(tallies), strict=True):
            count = tally[deeds[title]]
            assert count == 1 or (count and str(count) in words)

    def test_deeds_are_counted_as_the_table_counts_them(self):
        evening = Evening("guest,guest,ship", QUICK | {"rules": "plunder", "to": 3}, series=2)
        evening.join("Ada", **WINDOW), evening.join("Bo")
        board = evening.start().finish().lobby.match.board
        kills = [person.deeds["kill"] for person in evening.lobby.company.everyone]
        assert kills == board.kills[0, :2].tolist() != [0, 0]


class TestWatchers:
    def test_a_latecomer_watches_three_turns_late_and_then_takes_a_ships_seat(self):
        evening = Evening("guest,ship,ship", ENDLESS, series=2)
        ada = evening.join("Ada")
        evening.start()
        with pytest.raises(RefusedError, match="already started"):
            evening.join("Bo")
        cy = evening.join("Cy", watch=True)
        assert (cy.last("welcome")["seat"], ada.last("lobby")["watchers"]) == (None, ["Cy"])
        evening.turns(2)
        assert set(kinds(cy)) == {"welcome", "lobby"}
        evening.turns(7)
        seen, own = ([m for m in each if m.startswith(b'{"type":"reports"')] for each in (cy, ada))
        assert seen == own[:-3]
        evening.order("Cy", Follow(2)).order("Cy", Move(10, Action.FIRE))
        assert (cy.last("start")["seat"], cy.last("start")["watching"]) == (2, True)
        assert cy.last("reports")["reports"][0][:2] == [2, 7] and evening.lobby.match.turn == 10
        evening.lobby.match.end()
        evening.wait(0).wait(BETWEEN_ROUNDS)
        assert "your_move" not in kinds(cy)[: kinds(cy).index("end")]
        assert (cy.last("welcome")["seat"], cy.last("start")["names"][1]) == (1, "Cy")

    def test_one_that_comes_early_to_watch_takes_no_seat(self):
        evening = Evening("guest,ship")
        evening.join("Cy", watch=True)
        assert evening.lobby.company.free_seats == [0]
        evening.join("Ada")
        assert evening.start().finish().wires["Cy"].last("end")["winner"] is not None
        assert evening.start().lobby.match.options.ships == (1,)

    def test_there_are_sixteen_at_most_and_none_if_the_host_forbids_them(self):
        evening = Evening("guest,ship")
        heard = [evening.join(f"W{chr(65 + n)}", watch=True, plays=False) for n in range(16)]
        with pytest.raises(RefusedError, match="16 are watching"):
            evening.join("Late", watch=True)
        evening.lobby.change(evening.lobby.hosting._replace(allows_watchers=False))
        assert {each.last("refused")["reason"] for each in heard} == {"The host allows no watchers"}
        with pytest.raises(RefusedError, match="no watchers"):
            evening.join("Late", watch=True)

    def test_a_seated_guest_is_shown_no_other_seat_until_it_is_out(self):
        evening = Evening("guest,guest,ship,ship,ship", LAST | {"difficulty": "master"})
        ada, old = evening.join("Ada", **WINDOW), evening.join("Old", styles=STYLES)
        match = evening.start().lobby.match
        while 0 not in match.out:
            evening.order("Ada", Follow(3), 0).turns(1)
            assert {m["reports"][0][0] for m in map(json.loads, ada) if "reports" in m} == {0}
        evening.turns(5)
        assert not match.ending and match.away == ()
        assert ada.last("start")["watching"] and "watching" not in old.last("start")
        assert ada.last("reports")["reports"][0][1] == match.turn - 3
        evening.finish()
        assert ada.last("end")["winner"] == ada.last("reports")["reports"][0][3] is not None

    def test_a_watcher_that_flicks_between_racers_is_sent_four_starts_a_second(self):
        evening = Evening("guest,ship,ship", ENDLESS)
        evening.join("Ada")
        cy = evening.join("Cy", watch=True, plays=False)
        evening.start().turns(4)
        for step in range(50):
            evening.order("Cy", Follow(step % 8), 0.02)
        assert 2 < kinds(cy).count("start") <= 5


class TestStandIn:
    @pytest.mark.parametrize(
        "options",
        [
            {"rules": "race", "to": 3},
            {"rules": "plunder", "to": 2},
            LAST | {"rules": "hunt", "teams": "1,2,2,2", "to": 3},
            LAST | {"rules": "race"},
        ],
    )
    def test_it_scores_nothing_and_is_hit_less_than_a_seat_that_waits(self, options):
        options, harm = options_from(**{"hall": 11} | options), Counter()
        for seed, is_flown in ((seed, flown) for seed in range(3) for flown in (True, False)):
            world = start_world(options, [seed])
            while world.board.winner[0] < 0 and world.board.turn[0] < 80:
                action = stand_in.move_for(world.board, 0) if is_flown else Action.WAIT
                world, moves = play_turn(world, {0: np.int8([action])})
                harm[is_flown] += sum(
                    int(np.ravel(h.victim)[0] == 0) for m in moves for h in m.hits()
                )
            score = options.scores(world.board.gems, world.board.kills)[0, 0]
            assert not (is_flown and score)
        assert harm[True] < harm[False]

    def test_its_teams_win_is_not_the_absent_persons(self):
        evening = Evening("guest,guest,ship", QUICK | {"teams": "1,1,2", "difficulty": "easy"})
        evening.join("Ada"), evening.join("Bo")
        evening.start().drop("Bo")
        assert evening.turns(1).finish().lobby.match.history.wins == (1, 0, 0)

    def test_a_game_at_turns_stands_still_once_everyone_is_idle(self):
        evening = Evening("guest,guest,ship", ENDLESS)
        evening.join("Ada"), evening.join("Bo")
        evening.start()
        for _ in range(20):
            evening.wait(10)
        assert evening.lobby.match.turn == 4
        assert evening.order("Bo", Move(4, Action.LEFT)).lobby.match.turn == 5


class TestPause:
    @pytest.mark.parametrize("pace", ["turns", "live"])
    def test_anyone_can_ask_and_only_they_or_the_host_can_end_it(self, pace):
        evening = Evening("player,guest,guest", ENDLESS | {"pace": pace})
        evening.join("Ada"), evening.join("Bo")
        turn = evening.start().turns(8).order("Ada", Pause(), 0).lobby.match.turn
        evening.order("Bo", Pause(on=False), 300).turns(3)
        assert (evening.lobby.match.turn, evening.screen.last("lobby")["paused_by"]) == (
            turn,
            "Ada",
        )
        evening.order("Host", Pause(on=False)).order("Ada", Pause()).turns(8)
        assert evening.lobby.match.turn > turn and evening.lobby.match.away == ()

    def test_with_no_host_each_guest_has_one_and_it_ends_by_itself(self):
        evening = Evening("guest,guest", ENDLESS, turn_limit=0)
        evening.join("Ada"), evening.join("Bo"), evening.join("Cy", watch=True)
        evening.start().order("Cy", Pause()).order("Ada", Pause(), 59)
        assert evening.wires["Bo"].last("lobby")["paused_by"] == "Ada"
        assert not evening.wait(20).wait(20).order("Ada", Pause()).lobby.match.is_paused
        assert evening.order("Bo", Pause()).lobby.match.is_paused
        evening.drop("Bo")
        assert not evening.wait(0).lobby.match.is_paused


PICKS = st.builds(
    Pick,
    st.sampled_from(["", "Ada", "Clotho"]),
    st.integers(0, 2),
    st.sampled_from(["", "warden"]),
    st.sampled_from(["", "wasd", "pad1"]),
)
ORDERS = st.one_of(
    st.builds(People, st.lists(PICKS, min_size=1, max_size=4).map(tuple)),
    *(st.builds(kind, st.booleans()) for kind in (Pause, Ready)),
    st.builds(Follow, st.integers(0, 7)),
    st.builds(Say, st.integers(0, 7), st.integers(0, 3)),
)
STEPS = st.sampled_from(
    ["join", "join", "rejoin", "drop", "remove", "start", "end", "lobby", "turn"]
)


@settings(max_examples=60)
@given(st.integers(0, 2), st.lists(st.tuples(STEPS | ORDERS, st.sampled_from("ABCD")), max_size=30))
def test_whatever_the_evening_brings_no_seat_is_shared_and_guests_can_read_it_all(series, steps):
    evening = Evening("player,ship,ship", LAST, grows=True, series=series)
    lobby, everything = evening.lobby, []
    for step, name in steps:
        is_here = name in evening.parties and evening.parties[name].link
        if step == "join" and name not in evening.parties:
            everything.append(evening.join(name, **WINDOW))
        elif step == "rejoin" and evening.parties.get(name) in lobby.company.guests:
            everything.append(evening.rejoin(name, **WINDOW))
        elif step in ("drop", "remove") and is_here:
            evening.drop(name) if step == "drop" else lobby.remove(name)
        elif step in ("start", "lobby"):
            evening.start() if step == "start" else lobby.return_to_lobby(evening.now)
        elif step in ("end", "turn") and lobby.is_playing:
            lobby.match.end() if step == "end" else evening.turns(2)
        elif is_here and not isinstance(step, str):
            evening.order(name, step)
        evening.wait(0.2)
        seats = [seat for party in lobby.company.parties for seat in party.seats]
        names = [person.name for person in lobby.company.everyone]
        assert len(set(seats)) == len(seats) and len(set(names)) == len(names)
    for heard in everything:
        decoder = wire.Decoder()
        for kind, data in zip(kinds(heard), heard, strict=True):
            assert kind == "refused" or isinstance(decoder.decode(kind, data), messages.Message)
