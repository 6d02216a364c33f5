"""What holds in every stage and on every route."""

from itertools import combinations

import msgspec
import numpy as np
import pytest

from game.maze.routes import largest_region
from game.wars.gauntlet.foes import BOSSES
from game.wars.gauntlet.perks import OWN_PERKS, PERKS, fitted
from game.wars.gauntlet.planning import plan_route
from game.wars.gauntlet.route import route_from
from game.wars.knowledge.awareness import has_in_sights
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match import stored
from game.wars.match.world import play_turn
from game.wars.rules.arena import DRUM
from game.wars.rules.hulls import EDGE_PERIOD, FLOWN
from game.wars.rules.tactics.danger import danger
from game.wars.rules.terms import FIRE, NOBODY, YOU
from tests.support.fights import rough_play
from tests.support.stages import stage_of

TRIOS = [list(PERKS)[first : first + 3] for first in range(0, len(PERKS), 3)]
LOADS = [("scout", a + b) for a, b in combinations(TRIOS, 2)]
LOADS += [(hull, [n for n, perk in PERKS.items() if perk.fits(fitted(hull, ()))]) for hull in FLOWN]


@pytest.mark.parametrize("tier", range(1, 6))
def test_a_thousand_stages_are_connected_open_with_no_lock_and_end(tier):
    """Each tier has 25 rooms, and each room eight openings."""
    for seed in range(25 * tier, 25 * tier + 25):
        world = stage_of(seed, seed % 12, seed // 12 % 2, 8, tier=tier, hull=FLOWN[seed % 4])
        board, arena = world.board, world.board.arena
        is_clear = arena.is_open & (arena.fixtures != DRUM)
        assert np.array_equal(largest_region(is_clear), is_clear)
        things = np.sort(np.concatenate([board.blockers(), board.squares[:, -1:].T]), axis=0)
        assert not ((things[1:] == things[:-1]) & (things[1:] >= 0)).any()
        assert not board.aim.any() and not danger(board).any()
        for ship in board.options.ships:
            assert not has_in_sights(board, ship, YOU, np.ones(len(board), bool)).any()

        # Half of them begin at the edge's turn, which no masher lives to see.
        board.turn[::2] = edge = board.options.rule_set.edge_from
        for _ in range(edge + EDGE_PERIOD * int(arena.ring.max()) + 5):
            if (world.board.winner != NOBODY).all():
                break
            world, _ = play_turn(world)
        assert (world.board.winner != NOBODY).all()


def test_the_loads_below_put_every_pair_of_perks_together():
    together = {
        frozenset(pair) for _, load in LOADS[: -len(FLOWN)] for pair in combinations(load, 2)
    }
    assert together == set(map(frozenset, combinations(PERKS, 2)))


@pytest.mark.parametrize("number", range(len(LOADS)))
def test_with_any_perks_every_attack_is_shown_a_turn_ahead(number):
    hull, perks = LOADS[number]
    world = stage_of(number, (11, 7, 6, 3, 10, 2, 9)[number % 7], 1, 24, perks, hull=hull, tier=3)
    reporter, dealt = reporter_for(world.board.only(np.array([0])), YOU), 0
    for before, moves in rough_play(world, 20):
        shown = danger(before.board)
        has_pushed = np.zeros(len(shown), bool)  # a drum, whose burst is then elsewhere
        for move in moves:
            seat, earlier, board, outcome = move
            blockers = np.sort(board.blockers(), axis=0)
            assert not ((blockers[1:] == blockers[:-1]) & (blockers[1:] >= 0)).any()
            assert ((board.shield >= 0) & (board.shield <= board.options.full_shields)).all()
            assert not (board.aim * (board.stunned > 0)).any()
            has_pushed |= ((board.drums != earlier.drums) & (board.drums >= 0)).any(axis=1)
            if seat != YOU:
                is_locked = (earlier.aim[:, seat] > 0) & (earlier.winner == NOBODY)
                assert np.array_equal(outcome.action == FIRE, is_locked)
            for hit in move.hits():
                if hit.victim == YOU and seat != YOU:
                    is_moved = earlier.moved_by[:, seat] == YOU
                    is_excused = (hit.seat == YOU) | (has_pushed | is_moved)[hit.games]
                    assert (shown[hit.games, hit.square] | is_excused).all()
                dealt += len(hit.games) * (hit.victim != YOU)
        report = reporter.follow([move.of_game(0) for move in moves])
        assert [bool(racer) for racer in report.racers[1:]] == (board.shield[0, 1:] > 0).tolist()
        first = board.only(np.array([0]))
        again = stored.board_from(stored.board_data(first), first)
        assert stored.board_bytes(again) == stored.board_bytes(first)
    assert dealt > 24


@pytest.mark.parametrize(("seed", "hull"), list(enumerate(FLOWN)))
def test_a_route_has_its_shape_and_comes_back_from_its_data(seed, hull):
    route = plan_route(seed, 1, hull)
    assert route_from(msgspec.to_builtins(route)) == route
    assert [len(stage.rooms) for stage in route.stages] == [1] + [2] * 11
    bosses = [stage.rooms[-1].boss.lower() for stage in route.stages]
    assert bosses == [name for boss in BOSSES for name in ("", "", "", boss)]
    met, prizes = set(), {room.prize.perk for stage in route.stages for room in stage.rooms}
    for stage in route.stages:
        new = {ship.hull for room in stage.rooms for ship in room.ships}
        new |= {mark for room in stage.rooms for mark in "DV" if mark in "".join(room.rows)}
        new |= {"gem" for room in stage.rooms if room.has_gem}
        assert len(new - met) == 1 and stage.news
        met |= new
        assert not {*stage.deck} & {*prizes, *OWN_PERKS[hull]}
        assert all(PERKS[name].fits(fitted(hull, ())) for name in stage.deck)
    last_gem = max(n for n, s in enumerate(route.stages) if any(r.has_gem for r in s.rooms))
    assert not any("Tractor" in stage.deck for stage in route.stages[last_gem:])
    for easier, harder in (stage.rooms for stage in route.stages[1:]):
        assert easier.prize.points < harder.prize.points and len(easier.ships) < len(harder.ships)


def test_each_tier_adds_one_hardship_and_takes_none_away():
    def hardships(tier):
        rooms = [room for stage in plan_route(1, tier, "scout").stages for room in stage.rooms]
        return (
            sum(room.difficulty == "hard" for room in rooms),
            sum(len(room.ships) for room in rooms),
            -sum(room.edge_from for room in rooms),
            sum(room.ships[0].shield for room in rooms if room.boss),
        )

    steps = np.sign(np.diff([hardships(tier) for tier in range(1, 6)], axis=0))
    assert np.array_equal(steps, np.identity(4))
