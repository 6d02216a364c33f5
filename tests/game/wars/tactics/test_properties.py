"""What holds in every game of tactics, over random arenas, hulls, gear and teams."""

from dataclasses import replace

import numpy as np
import pytest

from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match import stored
from game.wars.match.match import start_of
from game.wars.match.world import play_turn
from game.wars.messages import Reports
from game.wars.network import wire
from game.wars.rules.events import events_of
from game.wars.rules.tactics.danger import danger
from game.wars.rules.terms import FIRE, NOBODY, Kind
from tests.support.fights import random_fight, rough_play
from tests.support.secrets import is_behind, scrambled


def check_board(board):
    blockers = np.sort(board.blockers(), axis=0)
    assert not ((blockers[1:] == blockers[:-1]) & (blockers[1:] >= 0)).any()
    assert ((board.shield >= board.options.rule_set.returns) & (board.shield <= 3)).all()
    assert not board.aim[:, board.options.players].any()
    assert not (board.aim * (board.has_fired | (board.parry_up > 0))).any()


def check_locks(move):
    seat, before, after, outcome = move
    if seat in before.options.ships:
        is_locked = (before.aim[:, seat] > 0) & (before.winner == NOBODY)
        assert np.array_equal(outcome.action == FIRE, is_locked)
    others = np.arange(before.aim.shape[1]) != seat
    is_lost = (before.aim > after.aim) & others
    assert (after.deaths > before.deaths)[is_lost].all()


def check_returns(move):
    """Off every fixture and mine."""
    _, before, after, _ = move
    if after.options.rule_set.returns:
        games, seats = (after.deaths > before.deaths).nonzero()
        squares = after.squares[games, seats]
        assert after.arena.is_floor[squares].all()
        assert (after.mines[games] != squares[:, None]).all()


@pytest.mark.parametrize("seed", range(16))
def test_locks_are_kept_and_no_ship_harms_a_player_outside_the_danger(seed):
    hits = 0
    for world, moves in rough_play(random_fight(seed, range(60)), 40):
        shown, options = danger(world.board), world.board.options
        has_pushed = np.zeros(len(shown), bool)  # a drum, whose burst is then elsewhere
        for move in moves:
            check_board(move.after)
            check_locks(move)
            check_returns(move)
            has_pushed |= ((move.after.drums != move.before.drums) & (move.after.drums >= 0)).any(1)
            for hit in move.hits():
                is_by_a_ship = np.isin(hit.seat, options.ships) & (move.seat in options.ships)
                if hit.victim in options.players:
                    is_shown = shown[hit.games, hit.square] | has_pushed[hit.games]
                    assert is_shown[is_by_a_ship].all()
                    hits += is_by_a_ship.sum()
    assert hits or not any(options.is_rival[s, p] for s in options.ships for p in options.players)


@pytest.mark.parametrize(("seed", "pilot"), [*enumerate(["masher"] * 6, 20), (27, "planner")])
def test_a_batch_plays_the_same_games_as_one_at_a_time(seed, pilot):
    together, alone = (
        rough_play(random_fight(seed, games, pilot=pilot), 24) for games in (range(9), [5])
    )
    for (_, many), (_, one) in zip(together, alone, strict=True):
        happened = [e for move in many for e in events_of(move.of_game(5))]
        assert happened == [event for move in one for event in events_of(move)]
    assert stored.board_bytes(many[-1].of_game(5).after) == stored.board_bytes(one[-1].after)


@pytest.mark.parametrize("seed", range(3, 27, 4))
def test_every_game_of_last_ends_even_if_no_player_moves(seed):
    world = random_fight(seed, range(20))
    options = world.board.options
    world.board.turn[:] = 50
    for _ in range(10 + 3 * world.board.arena.ring.max() + 3):
        world, _ = play_turn(world, {seat: np.full(20, 5, np.int8) for seat in options.players})
    assert np.isin(world.board.winner, [side[0] for side in options.sides]).all()


@pytest.mark.parametrize("seed", range(40, 48))
def test_no_mind_or_bot_learns_what_its_seat_may_not_know(seed):
    *_, (world, _) = rough_play(random_fight(seed, range(30), pilot="planner", look=1), 9)
    board, random, moved = world.board, np.random.default_rng(seed), 0
    for seat, mind in enumerate(world.minds):

        def is_hidden(board, seat=seat):
            return board.arena.view(board.pose(seat), board.squares[:, board.options.racers]) < 64

        other = scrambled(board, seat, random, is_hidden)
        moved += (other.squares != board.squares).sum()
        sights = look(board, seat), look(other, seat)
        np.testing.assert_equal(*map(observe, sights))
        choices = (mind.decide(sight, world.memories[seat]) for sight in sights)
        np.testing.assert_equal(*((action, vars(memory)) for action, memory in choices))
    assert moved or board.arena.squares < 40


@pytest.mark.parametrize("seed", range(40, 46))
def test_no_guest_learns_what_its_seat_may_not_know(seed):
    *_, (world, _) = rough_play(random_fight(seed, range(12)), 9)

    other = scrambled(world.board, 0, np.random.default_rng(seed), is_behind)
    for game in np.arange(12)[:, None]:
        reports = (reporter_for(board.only(game), 0).report for board in (world.board, other))
        assert len({wire.encode(Reports([report])) for report in reports}) == 1


@pytest.mark.parametrize("seed", range(50, 58))
def test_a_guest_is_sent_each_report_whole_and_told_of_no_hidden_step(seed):
    world = random_fight(seed, [seed])
    reporter, decoder = reporter_for(world.board, 0), wire.Decoder()
    start = decoder.decode("start", wire.encode(start_of(world.board, 0)))
    assert start.arena.marked_rows() == world.board.arena.marked_rows()
    for before, moves in rough_play(world, 25):
        report = reporter.follow(moves)
        (heard,) = decoder.decode("reports", wire.encode(Reports([report]))).reports
        assert heard[2:] == report[2:]
        laid = [e.place for e in report.events if e.kind is Kind.MINE and e.seat != 0]
        assert all(max(abs(x - report.you.x), abs(y - report.you.y)) <= 2 for x, y in laid)
        if before.board.winner[0] == NOBODY:
            again = stored.world_from(stored.world_data(before), replace(world))
            assert stored.world_data(again) == stored.world_data(before)
