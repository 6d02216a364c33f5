"""Minds know only what their screens show, every game ends, and the difficulties are in order."""

import re
from dataclasses import fields

import numpy as np
import pytest

from game.wars.knowledge.looking import look
from game.wars.options import DIFFICULTIES, Options
from game.wars.playing.race import play_turn, start_race
from game.wars.playing.simulation import simulate
from game.wars.rules import moves as rules
from game.wars.rules import optics, terms
from game.wars.rules.arena import IN_VIEW_BIT, ON_RADAR_BIT
from tests.support.matches import random_match


def shows(board, seat):
    """(games, things): what is on this seat's screen, worked out without `look`."""
    view = board.arena.view(board.pose(seat), board.squares)
    shown = view & (IN_VIEW_BIT | ON_RADAR_BIT) != 0
    shown[:, terms.GEM] = view[:, terms.GEM] & IN_VIEW_BIT != 0
    shown[:, terms.GEM] &= board.match.has_gem
    return shown | (board.squares == board.squares[:, [seat]])


def warned_from(board, seat):
    has_seat = board.threats_to(seat)
    return np.where(has_seat, board.facing, -1)


def box_on_radar(board, seat):
    """(games, squares of the wedge): which of them the hint box covers."""
    ahead, right = np.mgrid[0:11, -10:11]
    ahead, right = (axis[optics.in_wedge(ahead, right)] for axis in (ahead, right))
    step_x, step_y = np.array(terms.FACING_STEPS)[board.facing[:, [seat]]].transpose(2, 0, 1)
    x = board.arena.x[board.squares[:, [seat]]] + ahead * step_x - right * step_y
    y = board.arena.y[board.squares[:, [seat]]] + ahead * step_y + right * step_x
    off_middle = np.maximum(abs(x - board.box_x[:, [seat]]), abs(y - board.box_y[:, [seat]]))
    return off_middle <= board.box_gems(board.gems[:, [seat]]) + 1


def scrambled(board, seat, random):
    """The board with all that this seat cannot see rolled again, wherever that stays unseen."""
    others, hidden = np.arange(len(board.seats)) != seat, ~shows(board, seat)
    in_view = board.arena.view(board.pose(seat), board.squares[:, terms.RACERS]) & IN_VIEW_BIT != 0

    def attempt(board, name, where, low, high):
        changed = board.copy()
        array = getattr(changed, name)
        array[...] = np.where(where, random.integers(low, high, array.shape), array)
        looks_the_same = (
            (shows(changed, seat) == ~hidden).all(axis=1)
            & (warned_from(changed, seat) == warned_from(board, seat)).all(axis=1)
            & (box_on_radar(changed, seat) == box_on_radar(board, seat)).all(axis=1)
        )
        games = looks_the_same.nonzero()[0]
        return board.with_games(games, changed.only(games))

    for thing in np.identity(hidden.shape[1], bool)[: None if board.match.has_gem else -1]:
        board = attempt(board, "squares", hidden & thing, 0, board.arena.squares)
    board = attempt(board, "facing", hidden[:, terms.RACERS], 0, 4)
    board = attempt(board, "aim", hidden[:, terms.RACERS] & (np.array(board.seats) == "ship"), 0, 3)
    board = attempt(board, "rounds", others, 0, 21)
    board = attempt(board, "shield", others & ~in_view, 1, 9)
    board = attempt(board, "hit_by", others, -1, len(others))
    board = attempt(board, "seed", True, 0, 2**53)
    for name in ("box_x", "box_y"):
        board = attempt(board, name, others, 0, board.arena.width)
        board = attempt(board, name, ~others, 0, board.arena.width)
    return board


def contents(sight_or_memory):
    for field in fields(sight_or_memory):
        value = getattr(sight_or_memory, field.name)
        value = value() if callable(value) else value
        yield from value if isinstance(value, tuple) else [value]


def same(first, second):
    return all(map(np.array_equal, contents(first), contents(second)))


@pytest.mark.parametrize("case", [*DIFFICULTIES, *range(6)])
def test_scrambling_all_that_a_racer_cannot_see_never_changes_its_mind(case):
    options, arena = (Options(case), None) if case in DIFFICULTIES else random_match(case)
    race, random = start_race(options, range(100), arena), np.random.default_rng(0)
    moved = []
    for turn in range(1, 54):
        before, (race, moves) = race, play_turn(race)
        if turn % 24 not in (0, 5):  # every difficulty reads its radar on the first of these
            continue
        for seat, board, *_ in moves:
            other = scrambled(board, seat, random)
            moved.append(np.mean(other.squares != board.squares))
            assert same(look(board, seat), look(other, seat))
            remembered = before.memories[seat].copy()
            (action, memory), (other_action, other_memory) = (
                race.minds[seat].decide(look(version, seat), before.memories[seat])
                for version in (board, other)
            )
            assert np.array_equal(action, other_action)
            assert same(memory, other_memory)
            assert same(before.memories[seat], remembered)
    assert np.mean(moved) > 0.15


def test_a_box_reading_always_holds_the_whole_box():
    board = rules.opening(start_race(Options(), [0]).board.arena, np.arange(3000))
    board.gems[:, 0] = board.seed % 5
    box, reach = look(board, 0).box(), board.gems[:, [0]] + 1
    middle = np.stack([board.box_x[:, 0], board.box_y[:, 0]], axis=1)
    assert np.array_equal(box.on_radar, box_on_radar(board, 0).any(axis=1))
    holds = (box.first <= middle - reach) & (box.last >= middle + reach)
    assert holds[box.on_radar].all()


@pytest.mark.parametrize("hall", [11, 41])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_game_ends(difficulty, hall):
    totals = simulate(Options(difficulty, hall), range(300))
    assert (totals.unfinished, sum(totals.wins)) == (0, 300)


def test_easy_is_easier_than_normal_and_normal_than_hard():
    easy, normal, hard = (
        simulate(Options(level), range(500)).wins[0] for level in DIFFICULTIES[:3]
    )
    assert easy > normal + 50 > hard + 100


def test_ships_that_ignore_the_gem_lose():
    assert simulate(Options(ships_ignore_gem=True), range(200)).wins[0] >= 198


@pytest.mark.parametrize("difficulty", DIFFICULTIES[:3])
def test_ships_do_not_jitter_spin_or_pace(difficulty):
    race, actions, squares = start_race(Options(difficulty), range(150)), [], []
    while (race.board.winner < 0).all():
        race, moves = play_turn(race)
        actions.append([move.outcome.action for move in moves[1:]])
        squares.append(race.board.squares[:, 1:4].T)
    letters = np.array(list("FBLRX."))[np.reshape(actions, (len(actions), -1))]
    for moves in map("".join, letters.T):
        assert not re.search(r"[LR]{4}|BF|((LL|RR)F{1,2}){3}|\.{7}", moves), moves
    for walk in np.reshape(squares, (len(squares), -1)).T:
        assert all(len(set(walk[turn : turn + 50])) > 4 for turn in range(0, len(walk) - 50, 10))


@pytest.mark.parametrize("rules", ["plunder", "hunt"])
def test_where_the_fight_matters_each_difficulty_is_harder_for_the_expert(rules):
    wins = [simulate(Options(level, rules=rules), range(300)).wins[0] for level in DIFFICULTIES]
    assert wins == sorted(wins, reverse=True)
    assert wins[0] > 250 > 110 > wins[-1]


def test_the_expert_wins_nine_races_in_ten_on_normal():
    assert simulate(Options(pilot="expert"), range(300)).wins[0] >= 270
