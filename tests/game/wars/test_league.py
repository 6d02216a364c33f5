"""A league's schedule, placings and names, and what a bot is told."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common.bot_file import USUAL, is_helper, read_unchecked
from game.store import files
from game.wars.knowledge.further import EVENTS, seen_by
from game.wars.league.entrants import short_names
from game.wars.league.playing import places_of
from game.wars.league.schedule import Schedule
from game.wars.match.world import play_turn, start_world
from game.wars.rules import rivals
from game.wars.rules.options import options_from
from tests.support.boards import actions, board_from, world_from
from tests.support.fights import Fight


@settings(max_examples=200)
@given(st.integers(2, 40), st.integers(2, 8), st.integers(1, 130), st.integers(0, 2**63 - 1))
def test_everyone_plays_as_many_games_and_seats_as_any_other(count, table, games, seed):
    schedule = Schedule(count, table := min(table, count), games, seed)
    played = [game for share in schedule.shares() for game in share]
    assert [game.number for game in played] == list(range(games))
    seats = np.zeros((count, table), int)
    for game in played:
        assert len(set(game.entrants)) == table
        seats[game.entrants, range(table)] += 1
    assert np.ptp(seats) <= 1 and np.ptp(seats.sum(axis=1)) <= 1


def test_each_round_brings_new_rivals():
    met = {
        other
        for game in Schedule(30, 4, 750, 0).each_game()
        if 0 in game.entrants
        for other in game.entrants
    }
    assert len(met) == 30


def test_placings_go_by_score_with_ties_shared_and_forfeits_last():
    board = board_from("# # #\n# 0>.", gems={0: 1, 1: 3, 2: 1, 3: 4})
    assert places_of(board, [None] * 4) == (3, 2, 3, 1)
    assert places_of(board, [None, None, None, "it forfeited"]) == (2, 1, 2, 4)
    board.options = options_from(teams="1,1,2,2")
    assert places_of(board, [None] * 4) == (3, 3, 1, 1)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("a/x.py a/y.py expert expert", ["x", "y", "expert", "expert 2"]),
        ("one/src/x.py two/src/x.py", ["one/src/x", "two/src/x"]),
        ("homework_week_three_ada/x.py homework_week_three_bo/x.py", ["ada/x", "bo/x"]),
        ("a_very_long_name_indeed.py", ["a_very_long_name"]),
    ],
)
def test_short_names_differ(given, names):
    assert short_names(given.split()) == names


@pytest.mark.parametrize(
    ("source", "helps"),
    [
        ("def route(): ...  # for a Bot", True),
        ("import base\nshared = base.Bot", True),
        ("class Bot: ...", False),
        ("# caf\udce9", True),
        ("from base import Bot", False),
        ("from base import *", False),
        ("def route(:", False),
    ],
)
def test_a_helper_parses_and_has_no_bot(source, helps, tmp_path):
    (tmp_path / "base.py").write_text("class Bot: ...")
    (tmp_path / "a.py").write_text(source, errors="surrogateescape")
    assert is_helper(read_unchecked(str(tmp_path / "a.py"), USUAL)) == helps


def test_a_bot_in_the_games_own_folder_does_not_carry_the_game(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    monkeypatch.setattr("game.common.bot_file._read", lambda *_: b"import game.wars.flat")
    assert read_unchecked("learner.py", USUAL).helpers == {}


def test_filling_a_folder_lists_it_once(tmp_path, monkeypatch):
    listings, glob = [], Path.glob
    monkeypatch.setattr(Path, "glob", lambda *given: listings.append(given) or glob(*given))
    for name in "abc":
        files.write_atomically(tmp_path / name, b"")
    assert len(listings) == 1


@pytest.mark.parametrize("style", ["classic", "tactics"])
def test_a_ship_with_its_own_difficulty_plays_as_the_whole_games_would(style):
    def squares(**given):
        world = start_world(options_from(style=style, hall=11, **given), range(4))
        for _ in range(30):
            world, _ = play_turn(world)
        return world.board.squares.tolist()

    own = squares(seats="player,ship:master")
    assert own == squares(seats="player,ship", difficulty="master") != squares(seats="player,ship")
    options = options_from(style=style, seats="player,SHIP:Master,ship")
    assert options_from(**options.as_data()).seats == options.seats
    assert "normal + master" in options.describe("Hall")


def happened(seen):
    return [name for name, flag in zip(EVENTS, seen["events"], strict=True) if flag]


def test_a_bot_is_told_of_damage_team_mates_tempers_and_what_happened_to_it():
    drawing = """
        # # # # # # # #
        # 1>. 0>. 2>. .
        # . # . # . # .
        # 3^. . . . . .
    """
    options = options_from(rules="hunt", teams="1,2,2,1")
    world = world_from(drawing, options, aim={1: 2}, shield={1: 2})
    chosen = {0: actions("fire"), 1: actions("fire"), 2: actions("wait"), 3: actions("wait")}
    world, moves = play_turn(world, chosen)
    seen = seen_by(world.board, 0, moves)
    assert seen["shields"] == [-1, 6, -1]
    assert seen["mates"] == [[0, -1, -1, -1], [0, -1, -1, -1], [1, 1, 3, 0]]
    assert [rivals.TEMPERS[n] for n in seen["tempers"]] == list(rivals.temper_names(0, options)[1:])
    assert (happened(seen), seen["hit_from"]) == (["fire", "hit", "shot"], [-1, -1, 1, -1])


def test_in_tactics_it_is_told_who_hit_it_and_from_where():
    fight = Fight("0^. 1<", locked=[1])
    fight.play("wait")
    seen = seen_by(fight.board, 0, fight.moves)
    assert (happened(seen), seen["hit_from"], seen["tempers"]) == (["shot"], [-1, 1, -1, -1], [-1])
