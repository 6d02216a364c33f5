"""Each rule of docs/wars.md, on a small board."""

import numpy as np
import pytest

from game.wars.knowledge.reporting import Reporter
from game.wars.rules import moves as rules
from game.wars.rules import terms
from game.wars.rules.arena import pillar_hall
from tests.support.boards import IN_REACH, OUT_OF_REACH, USUAL, Table

ROW = """
    # # # # # # # # # #
    # {}
    # . # . # . # . # .
"""


def row(squares, **settings):
    return Table(ROW.format(squares), **settings)


class TestMoves:
    def test_steps_go_one_square_and_keep_the_facing(self):
        table = row(". 0>. .")
        assert table.move(0, "forward")[0][:3] == (3, 1, terms.EAST)
        assert table.move(0, "back", "back")[0][:3] == (1, 1, terms.EAST)

    def test_turns_are_quarter_turns_on_the_spot(self):
        table = row(". 0^")
        assert table.move(0, "left")[0][:3] == (2, 1, terms.WEST)
        assert table.move(0, "right", "right")[0][:3] == (2, 1, terms.EAST)

    @pytest.mark.parametrize(
        ("squares", "action"),
        [(". 0^", "forward"), (". 0v", "forward"), (". 0>1^", "forward"), ("1^0>", "back")],
        ids=["wall", "pillar", "racer ahead", "racer behind"],
    )
    def test_a_blocked_step_is_a_bump(self, squares, action):
        table = row(squares).move(0, action)
        assert (table[0].place, table.kinds) == ((2, 1), ["bump"])

    def test_each_seat_moves_on_the_board_that_the_last_one_left(self):
        table = row("0>. 1<").move(0, "forward").move(1, "forward")
        assert (table[0].x, table[1].x, table.kinds) == (2, 3, ["bump"])

    def test_the_turn_counts_up_after_the_last_seat(self):
        table = row("0>", turn=7)
        assert [table.move(seat, "wait").shown.turn for seat in range(4)] == [7, 7, 7, 8]

    def test_a_move_leaves_the_old_board_alone(self):
        table = row("0>* 1<", turn=IN_REACH)
        old, shown = table.board, table.shown
        table.move(0, "fire", "forward")
        table.board = old
        assert table.shown == shown


class TestShots:
    def test_a_shot_costs_a_round_and_the_nearest_racer_two_shield(self):
        table = row("0>r * s 2^. 1<").move(0, "fire")
        assert (table[0].rounds, table[2].shield, table[1].shield) == (19, 6, 8)
        assert (table.kinds, table.events[0].victim, table.events[0].range) == (["hit"], 2, 4)

    def test_a_pillar_stops_it(self):
        table = Table("""
            # # # #
            # . 0v.
            # . # .
            # . 1^.
        """).move(0, "fire")
        assert (table[0].rounds, table[1].shield, table.kinds) == (19, 8, ["miss"])

    def test_it_goes_only_the_way_the_shooter_faces(self):
        table = row("1>0>").move(0, "fire")
        assert (table[1].shield, table.events[0].impact) == (8, (10, 1))

    def test_with_no_rounds_it_is_a_click(self):
        table = row("0>1<", rounds={0: 0}).move(0, "fire")
        assert (table[0].rounds, table[1].shield, table.kinds) == (0, 8, ["empty"])

    def test_ships_shoot_by_the_same_rule(self):
        table = row("0>. 3<").move(3, "fire")
        assert (table[3].rounds, table[0].shield) == (19, 6)

    def test_nothing_recharges_with_time(self):
        table = row("0>", rounds={0: 3}, shield={0: 2})
        for seat in list(range(4)) * 30:
            table.move(seat, "wait")
        assert (table[0].rounds, table[0].shield) == (3, 2)


class TestDestroyed:
    def test_the_victim_keeps_its_gems_and_is_made_whole(self):
        table = row("0>. 1<", shield={1: 2}, rounds={1: 1}, gems={1: 3}, aim={1: 2}).move(0, "fire")
        assert (table[0].kills, table[0].deaths, table.kinds) == (1, 0, ["kill"])
        assert table[1][3:9] == (8, 20, 3, 0, 1, False)

    def test_it_returns_five_steps_away_and_out_of_every_line_of_fire(self):
        drawing = """
            # # # # # # # # # # #
            # 2>. . . . . . . . #
            # . # . # . # . # . #
            # . . . . . . . . . #
            # . # . # . # . # . #
            # 0>. . . 1^. . . . #
            # . # . # . # . # . #
            # . . . . . . . . 3<#
        """
        places = {Table(drawing, shield={1: 2}, seed=s).move(0, "fire")[1].place for s in range(80)}
        assert len(places) > 5
        assert all(abs(x - 5) + abs(y - 5) >= 5 and y not in (1, 5, 7) for x, y in places)


class TestCrates:
    @pytest.mark.parametrize(("before", "after"), [(0, 8), (12, 20), (15, 20)])
    def test_green_gives_eight_rounds_up_to_twenty(self, before, after):
        assert row("0>r", rounds={0: before}).move(0, "forward")[0].rounds == after

    def test_red_fills_the_shield(self):
        assert row("s 1>", shield={1: 2}).move(1, "back")[1].shield == 8

    @pytest.mark.parametrize("crate", "rs")
    def test_a_full_gauge_still_takes_it_and_another_appears(self, crate):
        table = row(f"0>{crate}").move(0, "forward")
        assert table.events[-1].no_room
        assert len({*table.shown.crates} - {(2, 1)}) == 6


class TestGem:
    def test_it_is_out_of_reach_for_four_turns_then_in_reach_for_two(self):
        assert terms.gem_in_reach(np.arange(12)).tolist() == ([False] * 4 + [True] * 2) * 2

    def test_you_can_walk_under_a_high_one(self):
        table = row("0>* .", turn=OUT_OF_REACH).move(0, "forward", "forward")
        assert (table[0].x, table[0].gems, table.shown.gem) == (3, 0, (2, 1))

    @pytest.mark.parametrize("action", ["wait", "left", "fire"])
    def test_any_move_that_ends_under_it_takes_it_once_in_reach(self, action):
        table = row("0>* .", turn=OUT_OF_REACH).move(0, "forward")
        table.board.turn[0] = IN_REACH
        assert table.move(0, action)[0].gems == 1
        assert table.shown.gem != (2, 1)

    def test_a_new_gem_does_not_restart_the_bob(self):
        table = row("0>* .", turn=IN_REACH).move(0, "forward")
        assert (table[0].gems, terms.turns_until_reach(table.shown.turn)) == (1, 0)

    def test_the_fifth_ends_the_game_at_once(self):
        table = row("1>* . 2<", turn=IN_REACH, gems={1: 4}, aim={2: 2}).move(1, "forward")
        ended = table.shown
        assert (ended.winner, table.kinds) == (1, ["step", "gem", "win"])
        assert table.move(2, "fire").move(3, "left").shown == ended


class TestHintBoxes:
    def test_a_box_grows_with_its_racers_gems_and_moves_only_with_the_gem(self):
        table = row("0>. *", turn=IN_REACH, gems={2: 3})
        boxes = table.shown.boxes
        assert table.move(0, "forward").shown.boxes == boxes
        boxes = table.move(0, "forward").shown.boxes
        assert [east - west + 1 for west, _, east, _ in boxes] == [5, 3, 9, 3]

    def test_the_gem_is_on_any_square_of_it_but_the_middle(self):
        board = rules.opening(pillar_hall(11), np.arange(300), USUAL)
        gem = board.squares[:, terms.GEM]
        across, down = (
            board.arena.x[gem] - board.box_x[:, 0],
            board.arena.y[gem] - board.box_y[:, 0],
        )
        around = {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)} - {(0, 0)}
        assert set(zip(across.tolist(), down.tolist(), strict=True)) == around


class TestAim:
    def test_a_ship_that_ends_its_move_with_a_target_is_aimed_and_has_you(self):
        table = row("0>. 1^").move(1, "left")
        assert table.board.threats_to(0)[0].tolist() == [False, True, False, False]

    def test_not_without_rounds(self):
        assert not row("0>. 1<", rounds={1: 0}).move(1, "wait")[1].aimed

    def test_you_are_never_aimed(self):
        assert not row("0>. 1<").move(0, "wait")[0].aimed

    def test_it_survives_firing_and_a_change_of_target(self):
        table = Table("""
            # # # # # # #
            # 0>. . . 1<.
            # . # 2^# . #
        """).move(1, "wait", "fire")
        table.move(2, "forward")
        assert (table[1].aimed, table.board.target(1, np.array([0]))[0]) == (True, 2)
        assert not table.board.threats_to(0).any()

    def test_it_survives_one_move_with_no_target_but_not_two(self):
        table = row("0v. 1<").move(1, "wait").move(0, "forward")
        assert table.move(1, "wait")[1].aimed
        assert not table.move(1, "wait")[1].aimed

    def test_stepping_out_and_straight_back_in_finds_it_still_aimed(self):
        table = row("0v. 1<").move(1, "wait").move(0, "forward").move(1, "wait").move(0, "back")
        assert table.board.threats_to(0)[0, 1]

    def test_it_survives_one_move_with_no_rounds_but_not_two(self):
        table = row("0>. 1<", rounds={1: 1}).move(1, "wait")
        assert table.move(1, "fire")[1].aimed
        assert not table.move(1, "wait")[1].aimed


def test_the_table_ranks_by_gems_then_kills_then_fewest_deaths():
    table = row("0>", gems={3: 2, 0: 1, 1: 1, 2: 1}, kills={1: 4, 2: 4}, deaths={1: 2, 2: 1})
    assert Reporter(table.board, 0).report.ranking() == [3, 2, 1, 0]
