"""What holds in every game, however it is played."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common.dice import MAX_SEED
from game.wars.match.world import play_turn, start_world
from game.wars.rules import terms
from game.wars.rules import turns as rules
from game.wars.rules.arena import RANGE_BITS, pillar_hall
from game.wars.rules.options import Options
from game.wars.rules.snapshot import snapshot
from game.wars.rules.terms import DIFFICULTIES
from tests.support.matches import random_match

seeds = st.integers(0, MAX_SEED)
options = st.builds(
    Options, difficulty=st.sampled_from(DIFFICULTIES[:3]), hall=st.sampled_from([11, 13, 21])
)


def check_board(board):
    hall, match, squares = board.arena, board.options, board.squares
    assert squares[:, : terms.GEM].min() >= 0
    assert ((squares[:, terms.GEM] >= 0) == match.has_gem).all()
    assert squares.max() < hall.squares
    together = (squares[:, :, None] == squares[:, None, :]) & ~np.eye(squares.shape[1], dtype=bool)
    together[:, board.options.racers, terms.GEM] = together[:, terms.GEM, board.options.racers] = (
        False
    )
    assert not together.any()
    assert np.isin(board.shield, (2, 4, 6, 8)).all()
    assert np.isin(board.rounds, range(21)).all()
    assert not board.aim[:, match.players].any()
    assert np.array_equal(board.kills.sum(axis=1), board.deaths.sum(axis=1))
    own = board.gems if match.has_gem else board.kills
    totals = np.array([own[:, side].sum(axis=1) for side in match.sides]).T
    assert np.array_equal(totals.max(axis=1) >= match.to, board.winner >= 0)
    assert (totals[np.arange(len(board)), board.winner] == match.to)[board.winner >= 0].all()
    if match.has_gem:
        gem = squares[:, terms.GEM, None]
        off_middle = np.maximum(abs(hall.x[gem] - board.box_x), abs(hall.y[gem] - board.box_y))
        assert ((off_middle >= 1) & (off_middle <= np.minimum(board.gems, 5) + 1)).all()


def check_move(seat, before, after, outcome):
    check_board(after)
    hall, gem_moved = after.arena, after.squares[:, terms.GEM] != before.squares[:, terms.GEM]
    assert np.array_equal(gem_moved, after.gems.sum(axis=1) > before.gems.sum(axis=1))
    assert terms.gem_in_reach(before.turn[gem_moved]).all()
    assert (after.squares[gem_moved, after.options.racers] != after.squares[gem_moved, -1:]).all()
    robbed = (after.deaths > before.deaths) & (before.gems > 0) & (after.options.rules == "plunder")
    assert np.array_equal(robbed.any(axis=1), outcome.stole)
    gained = np.zeros_like(before.gems)
    gained[:, seat] = gem_moved.astype(int) + outcome.stole
    assert np.array_equal(after.gems, before.gems + gained - robbed)
    box_stays = ~gem_moved[:, None] & (after.gems == before.gems)
    assert np.array_equal(after.box_x[box_stays], before.box_x[box_stays])
    assert not np.isin(outcome.victim, after.options.sides[seat]).any()
    for other in range(len(after.options.seats)):
        start, end = before.squares[:, other], after.squares[:, other]
        is_beside = (hall.next_square.reshape(-1, 4)[start] == end[:, None]).any(axis=1)
        died = after.deaths[:, other] > before.deaths[:, other]
        assert ((start == end) | died | is_beside & (other == seat)).all()
        if hall.is_hall:  # which always has a safe square
            assert not hall.is_near(start, end)[died].any()
            for shooter in range(len(after.options.seats)):
                view = hall.view(after.pose(shooter), after.squares[:, [other]])
                assert not (view[died] & RANGE_BITS).any()


@given(seeds, st.sampled_from([11, 15, 41]))
def test_an_opening_has_everything_on_its_own_square(seed, size):
    board = rules.opening(
        pillar_hall(size), np.arange(50, dtype=np.uint64) + np.uint64(seed), Options()
    )
    check_board(board)
    assert all(len(set(squares)) == 11 for squares in board.squares.tolist())
    assert not board.aim.any()


@settings(max_examples=2)
@given(seeds)
def test_random_play_in_every_seat_keeps_the_invariants(seed):
    random = np.random.default_rng(seed)
    board = rules.opening(pillar_hall(11), random.integers(MAX_SEED, size=200), Options())
    for seat in list(range(4)) * 250:
        actions = random.choice(np.int8([0, 0, 0, 1, 2, 3, 4, 4, 5]), len(board))
        _, _, after, outcome = rules.move(board, seat, actions)
        check_move(seat, board, after, outcome)
        board = after
    assert board.kills.any()
    assert board.gems.any()


@settings(max_examples=2)
@given(seeds, options)
def test_ships_with_a_target_and_rounds_aim_and_then_fire(seed, options):
    world = start_world(options, range(seed, seed + 100))
    for _ in range(200):
        world, moves = play_turn(world)
        for move in moves:
            check_move(*move)
        for seat, before, _, outcome in moves[1:]:
            engaged = (
                (before.target(seat, np.arange(100)) >= 0)
                & (before.rounds[:, seat] > 0)
                & (before.winner < 0)
            )
            expected = np.where(before.aim[:, seat] > 0, terms.FIRE, terms.WAIT)
            assert np.array_equal(outcome.action[engaged], expected[engaged])
            assert not (outcome.action[~engaged] == terms.FIRE).any()


@settings(max_examples=2)
@given(seeds, options)
def test_a_batch_plays_the_same_games_as_one_at_a_time(seed, options):
    def play(seeds):
        world = start_world(options, seeds)
        for _ in range(150):
            world, _ = play_turn(world)
        return [snapshot(world.board.only(np.array([game]))) for game in range(len(seeds))]

    together = play(range(seed, seed + 40))
    assert together[:4] == [play([seed + game])[0] for game in range(4)]


@pytest.mark.parametrize("seed", range(18))
def test_any_match_keeps_the_invariants_and_ends(seed):
    options, arena = random_match(seed)
    world = start_world(replace(options, to=min(options.to, 3)), range(24), arena)
    while (world.board.winner < 0).any() and world.board.turn.max() < 5000:
        world, moves = play_turn(world)
        if world.board.turn.max() < 40:
            for move in moves:
                check_move(*move)
    check_board(world.board)
    assert (world.board.winner >= 0).all()


@pytest.mark.parametrize("seed", range(20, 26))
def test_random_play_in_any_match_keeps_the_invariants(seed):
    (options, arena), random = random_match(seed), np.random.default_rng(seed)
    board = rules.opening(arena, np.arange(100), options)
    for _ in range(60):
        moves = list(
            rules.moves_of_turn(
                board, lambda *_: random.choice(np.int8([0, 0, 1, 2, 3, 4, 4]), 100)
            )
        )
        for move in moves:
            check_move(*move)
        board = moves[-1].after
    assert board.kills.any()


@pytest.mark.parametrize("seed", range(30, 42))
def test_in_any_match_a_batch_plays_the_same_games_as_one_at_a_time(seed):
    options, arena = random_match(seed)
    world, alone = start_world(options, range(40), arena), start_world(options, [3], arena)
    for turn in range(70):
        if turn == 7:  # games of different ages share a batch, and so have different first movers
            world = start_world(options, range(50, 60), arena).followed_by(world)
        (world, _), (alone, _) = play_turn(world), play_turn(alone)
    assert snapshot(world.board.only(np.array([13]))) == snapshot(alone.board)
