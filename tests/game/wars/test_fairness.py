"""Minds know only what their screens show, every game ends, and the difficulties are in order."""

import re
from dataclasses import fields

import numpy as np
import pytest

from game.common.contract import Request
from game.wars.knowledge.looking import look
from game.wars.learning.simulation import simulate
from game.wars.match.world import play_turn, start_world
from game.wars.rules import moves as rules
from game.wars.rules import optics, terms
from game.wars.rules.options import options_from
from game.wars.rules.terms import DIFFICULTIES
from tests.support.matches import random_match


def by_geometry(board, seat):
    """(games, things) twice: in view, and on the radar. It uses none of the arena's tables."""
    arena = board.arena
    x, y = arena.x[board.squares].astype(int), arena.y[board.squares].astype(int)
    step_x, step_y = np.array(terms.FACING_STEPS)[board.facing[:, [seat]]].transpose(2, 0, 1)
    east, south = x - x[:, [seat]], y - y[:, [seat]]
    ahead, right = east * step_x + south * step_y, south * step_x - east * step_y
    in_view = (ahead > 0) & (abs(right) <= ahead)
    games, things = in_view.nonzero()
    eye = x[games, seat] - 0.3 * step_x[games, 0], y[games, seat] - 0.3 * step_y[games, 0]
    in_view[games, things] = is_clear(arena.is_open, eye, (x[games, things], y[games, things]))
    on_radar = (np.hypot(ahead, right) <= 10) & (abs(np.arctan2(right, ahead)) <= np.pi / 3)
    return in_view, on_radar & (ahead > 0)


def is_clear(is_open, starts, ends):
    """Whether each line misses every block, by clipping it to each block's sides in turn."""
    y, x = np.array((~is_open[1:-1, 1:-1]).nonzero()) + 1
    is_pillar = is_open[y - 1, x] & is_open[y + 1, x] & is_open[y, x - 1] & is_open[y, x + 1]
    half = np.where(is_pillar, 0.24, 0.5)
    enters, leaves = 0, 1
    for start, end, middle in zip(starts, ends, (x, y), strict=True):
        way = np.where(end == start, 1e-12, end - start)[:, None]
        near, far = ((middle + side * half - start[:, None]) / way for side in (-1, 1))
        enters = np.maximum(enters, np.minimum(near, far))
        leaves = np.minimum(leaves, np.maximum(near, far))
    return ~(enters < leaves - 1e-9).any(axis=1)


def shows(board, seat):
    """(games, things): what is on this seat's screen."""
    in_view, on_radar = by_geometry(board, seat)
    shown = in_view | on_radar
    shown[:, terms.GEM] = in_view[:, terms.GEM] & board.options.has_gem
    return shown | (board.squares == board.squares[:, [seat]])


@pytest.mark.parametrize("case", range(12))
def test_a_sight_holds_just_what_plain_geometry_shows(case):
    options, arena = random_match(case) if case else (options_from(), None)
    board = start_world(options, range(400), arena).board
    board.facing[:, 0] = np.arange(400) % 4
    known = look(board, 0).squares != terms.NOWHERE
    assert np.array_equal(known[:, 1:], shows(board, 0)[:, 1:])
    assert 0.05 < known.mean() < 0.9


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
    others, hidden = np.arange(len(board.options.seats)) != seat, ~shows(board, seat)
    in_view = by_geometry(board, seat)[0][:, board.options.racers]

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

    for thing in np.identity(hidden.shape[1], bool)[: None if board.options.has_gem else -1]:
        board = attempt(board, "squares", hidden & thing, 0, board.arena.squares)
    board = attempt(board, "facing", hidden[:, board.options.racers], 0, 4)
    board = attempt(
        board,
        "aim",
        hidden[:, board.options.racers] & np.isin(range(len(others)), board.options.ships),
        0,
        3,
    )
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
    options, arena = (
        (options_from(difficulty=case), None) if case in DIFFICULTIES else random_match(case)
    )
    world, random = start_world(options, range(100), arena), np.random.default_rng(0)
    moved = []
    for turn in range(1, 54):
        before, (world, moves) = world, play_turn(world)
        if turn % 24 not in (0, 5):  # every difficulty reads its radar on the first of these
            continue
        for seat, board, *_ in moves:
            other = scrambled(board, seat, random)
            moved.append(np.mean(other.squares != board.squares))
            assert same(look(board, seat), look(other, seat))
            remembered = before.memories[seat].copy()
            (action, memory), (other_action, other_memory) = (
                world.minds[seat].decide(look(version, seat), before.memories[seat])
                for version in (board, other)
            )
            assert np.array_equal(action, other_action)
            assert same(memory, other_memory)
            assert same(before.memories[seat], remembered)
    assert np.mean(moved) > 0.15


def test_a_box_reading_always_holds_the_whole_box():
    board = rules.opening(
        start_world(options_from(), [0]).board.arena, np.arange(3000), options_from()
    )
    board.gems[:, 0] = board.seed % 5
    box, reach = look(board, 0).box(), board.gems[:, [0]] + 1
    middle = np.stack([board.box_x[:, 0], board.box_y[:, 0]], axis=1)
    assert np.array_equal(box.on_radar, box_on_radar(board, 0).any(axis=1))
    holds = (box.first <= middle - reach) & (box.last >= middle + reach)
    assert holds[box.on_radar].all()


@pytest.mark.parametrize("hall", [11, 41])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_game_ends(difficulty, hall):
    totals = simulate(Request(options_from(difficulty=difficulty, hall=hall, to=2)), range(300))
    assert (totals.unfinished, sum(totals.wins)) == (0, 300)


def test_easy_is_easier_than_normal_and_normal_than_hard():
    easy, normal, hard = (
        simulate(Request(options_from(difficulty=level, to=3)), range(500)).wins[0]
        for level in DIFFICULTIES[:3]
    )
    assert easy > normal + 50 > hard + 100


def test_ships_that_ignore_the_gem_lose():
    assert simulate(Request(options_from(ships_ignore_gem=True)), range(200)).wins[0] >= 198


@pytest.mark.parametrize("difficulty", DIFFICULTIES[:3])
def test_ships_do_not_jitter_spin_or_pace(difficulty):
    world, actions, squares = start_world(options_from(difficulty=difficulty), range(150)), [], []
    while (world.board.winner < 0).all():
        world, moves = play_turn(world)
        actions.append([move.outcome.action for move in moves[1:]])
        squares.append(world.board.squares[:, 1:4].T)
    letters = np.array(list("FBLRX."))[np.reshape(actions, (len(actions), -1))]
    for moves in map("".join, letters.T):
        assert not re.search(r"[LR]{4}|BF|((LL|RR)F{1,2}){3}|\.{7}", moves), moves
    for walk in np.reshape(squares, (len(squares), -1)).T:
        assert all(len(set(walk[turn : turn + 50])) > 4 for turn in range(0, len(walk) - 50, 10))


@pytest.mark.parametrize("rules", ["plunder", "hunt"])
def test_where_the_fight_matters_each_difficulty_is_harder_for_the_expert(rules):
    wins = [
        simulate(Request(options_from(difficulty=level, rules=rules, to=2)), range(300)).wins[0]
        for level in DIFFICULTIES
    ]
    assert wins == sorted(wins, reverse=True)
    assert wins[0] > 200 > 110 > wins[-1]


def test_the_expert_wins_nine_races_in_ten_on_normal():
    assert simulate(Request(options_from(pilot="expert")), range(300)).wins[0] >= 270


@pytest.mark.parametrize("pace", terms.PACES)
@pytest.mark.parametrize(
    "equals", [{"seats": "ship,ship", "difficulty": "easy"}, {"seats": "player,player"}]
)
def test_equal_minds_win_a_hunt_as_often_from_either_seat(equals, pace):
    options = options_from(**equals, pace=pace, rules="hunt", arena="warren", to=1)
    wins = simulate(Request(options), range(1500)).wins
    assert 0.45 <= wins[0] / sum(wins) <= 0.55
