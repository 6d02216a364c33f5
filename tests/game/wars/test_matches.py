"""Plunder, hunt, teams and several players: their rules, and what a seat is told of them."""

import numpy as np
import pytest

from game.wars.client.cues import cues_for
from game.wars.client.hud.log import followed_by
from game.wars.client.hud.table import rows_of
from game.wars.knowledge.looking import look
from game.wars.knowledge.reporting import Reporter
from game.wars.match.world import play_turn, start_world
from game.wars.rules import terms
from game.wars.rules import turns as rules
from game.wars.rules.options import options_from
from game.wars.rules.rivals import TEMPERS, racer_names, temper_names
from tests.support.boards import IN_REACH, Table, actions, arena_from, board_from, world_from

TOP = "# # # # # # # #\n"
DUEL = TOP + "# 0>. 1<"
PLUNDER, HUNT = options_from(rules="plunder"), options_from(rules="hunt")
TEAMS = options_from(teams="1,1,2,2")
PLAYERS = "player,player,player,ship"


def report_of(seat, world, *names):
    moves = play_turn(world, dict(enumerate(map(actions, names))))[1]
    return Reporter(world.board, seat).follow(moves)


class TestPlunder:
    def test_destroying_takes_one_gem_and_moves_only_those_two_boxes(self):
        table = Table(DUEL, match=PLUNDER, shield={1: 2}, gems={1: 3, 2: 1})
        before, after = table.shown, table.move(0, "fire").shown
        assert [racer.gems for racer in after.racers] == [1, 2, 1, 0]
        assert table.kinds == ["kill", "plunder"]
        assert [box[2] - box[0] + 1 for box in after.boxes] == [5, 7, 5, 3]
        assert (after.boxes[2:], after.gem) == (before.boxes[2:], before.gem)

    @pytest.mark.parametrize(("match", "gems"), [(PLUNDER, 0), (options_from(), 3)])
    def test_nothing_is_taken_from_the_poor_or_in_a_race(self, match, gems):
        table = Table(DUEL, match=match, shield={1: 2}, gems={1: gems}).move(0, "fire")
        assert (table.kinds, table[0].gems, table[1].gems) == (["kill"], 0, gems)

    def test_a_stolen_last_gem_wins_at_once_even_under_another(self):
        table = Table(DUEL, match=PLUNDER, turn=IN_REACH, shield={1: 2}, gems={0: 4, 1: 1})
        table.board.squares[0, terms.GEM] = table.board.squares[0, 0]
        table.move(0, "fire")
        assert (table.kinds, table[0].gems) == (["kill", "plunder", "win"], 5)

    def test_a_box_stops_growing_at_four_gems(self):
        boxes = Table(
            DUEL, match=options_from(rules="plunder", to=20), gems={0: 4, 1: 12}
        ).shown.boxes
        assert [box[2] - box[0] + 1 for box in boxes[:2]] == [11, 11]

    def test_everyone_hears_of_a_theft_and_who_is_one_short(self):
        world = world_from(
            DUEL, options_from(rules="plunder"), size=21, shield={1: 2}, gems={0: 3, 1: 1}
        )
        thief, victim, _, other = (report_of(s, world, "fire", *["wait"] * 3) for s in range(4))
        assert ("You", "stole a gem from", 1) in (entry.line for entry in followed_by((), thief))
        assert (0, "stole a gem from", "you") in (entry.line for entry in followed_by((), victim))
        assert (0, "stole a gem from", 1) in (entry.line for entry in followed_by((), other))
        for report, sound in (thief, "plunder"), (victim, "robbed"), (other, "ship-plunder"):
            assert sound in [cue.name for cue in cues_for(report)]
            assert report.one_short() == [0]
        assert len(victim.shots_at_you()) == 1


class TestHunt:
    def test_kills_win_and_there_is_no_gem(self):
        table = Table(
            DUEL, match=options_from(rules="hunt", to=2), shield={1: 2}, kills={0: 1}
        ).move(0, "fire")
        assert table.kinds == ["kill", "win"]
        assert (table.shown.winner, table.shown.gem, table.shown.boxes) == (0, None, ())

    def test_the_table_ranks_by_kills_and_then_fewest_deaths(self):
        board = board_from(DUEL, match=HUNT, kills={1: 2, 2: 2, 3: 3}, deaths={1: 4, 2: 3})
        rows = rows_of(Reporter(board, 0).report, "ABCD", "    ")
        assert [row.seat for row in rows] == [3, 2, 1, 0]

    def test_the_destroyed_come_back_in_nobodys_row(self):
        shared = {}
        for match in options_from(), HUNT:
            tables = (Table(DUEL, match=match, seed=seed, shield={1: 2}) for seed in range(40))
            boards = [table.move(0, "fire").board for table in tables]
            rows = (b.arena.share_a_row(b.squares[0, [0, 2, 3]], b.squares[0, 1]) for b in boards)
            shared[match.rules] = sum(row.any() for row in rows)
        assert shared["hunt"] == 0 < shared["race"]


class TestComingBackInATightArena:
    def destroyed(self, rows, squares, facings):
        board = rules.opening(arena_from(*rows), np.array([0]), options_from(seats="player,ship"))
        board.squares[0], board.facing[0], board.shield[0, 1] = squares, facings, 2
        return int(rules.move(board, 0, actions("fire")).after.squares[0, 1])

    def test_it_is_the_farthest_square_out_of_the_line_of_fire(self):
        squares = [2, 3, *range(4, 11)]  # only the two squares behind the shooter are safe
        assert self.destroyed(["." * 24], squares, [terms.EAST, terms.WEST]) == 0

    def test_or_failing_that_the_farthest(self):
        assert self.destroyed(["." * 24], range(9), [terms.EAST, terms.WEST]) == 23


class TestTeams:
    def test_a_shot_stops_at_a_mate_and_does_no_harm(self):
        table = Table(TOP + "# 0>. 1>2<", match=TEAMS).move(0, "fire")
        assert [(event.kind, event.range) for event in table.events] == [("miss", 2)]
        assert [table[seat].shield for seat in range(3)] == [8, 8, 8]
        assert table[0].rounds == 19

    def test_a_ship_with_a_mate_nearest_has_no_target(self):
        table = Table(TOP + "# 3>. 2>0<", match=TEAMS).move(3, "wait").move(2, "wait")
        assert (table[3].aimed, table[2].aimed) == (False, True)

    def test_gems_are_added_up_but_boxes_go_by_each_racers_own(self):
        table = Table(TOP + "# 0>*", match=TEAMS, turn=IN_REACH, gems={1: 4}).move(0, "forward")
        assert table.shown.winner == 0
        assert [box[2] - box[0] + 1 for box in table.shown.boxes[:2]] == [5, 11]

    def test_a_mate_is_always_known_and_wins_with_you(self):
        options = options_from(teams="1,2,1,2", to=1)
        world = world_from(TOP + "# 0<. 1>2>*", options, size=21, turn=IN_REACH)
        report = report_of(0, world, "wait", "wait", "forward", "wait")
        assert [racer is not None for racer in report.racers] == [True, False, True, False]
        assert "win" in [cue.name for cue in cues_for(report)]
        assert report.ranking() == [2, 0, 1, 3]


class TestSeveralPlayers:
    def test_players_move_first_and_take_it_in_turns_to_lead(self):
        world, orders = start_world(options_from(seats="ship,player,player,ship,player"), [0]), []
        for _ in range(4):
            world, moves = play_turn(world)
            orders.append([move.seat for move in moves])
        assert orders == [[1, 2, 4, 0, 3], [2, 4, 1, 0, 3], [4, 1, 2, 0, 3], [1, 2, 4, 0, 3]]

    def test_each_has_chosen_before_any_moves(self):
        board, seen = board_from(DUEL, match=options_from(seats=PLAYERS)), {}
        list(
            rules.moves_of_turn(board, lambda b, seat: seen.setdefault(seat, b) and actions("left"))
        )
        assert [seen[seat] is board for seat in range(4)] == [True, True, True, False]

    @pytest.mark.parametrize("rounds", [0, 1])
    def test_a_players_eye_warns_its_target_while_it_has_rounds(self, rounds):
        world = world_from(DUEL, options_from(seats=PLAYERS), rounds={1: rounds})
        report = report_of(0, world, *["wait"] * 4)
        assert [threat.seat for threat in report.threats] == [1] * rounds
        assert not report.racers[1].aimed

    @pytest.mark.parametrize(
        ("options", "heeds"),
        [
            (options_from(difficulty="hard"), False),
            (options_from(difficulty="master"), True),
            (options_from(difficulty="easy", rules="hunt"), True),
        ],
    )
    def test_it_warns_ships_too_but_for_those_whose_games_must_not_change(self, options, heeds):
        world = world_from(DUEL, options)
        assert look(world.board, 1, world.minds[1].heeds_players).warnings().any() == heeds


def test_a_shield_is_known_by_eye_and_not_by_radar():
    board = board_from(TOP + "# 0>. 1<\n# . # . #\n# . . 2<", shield={1: 4, 2: 2})
    sight = look(board, 0)
    assert sight.on_radar[0, 1:3].all()
    assert sight.shields()[0, 1:3].tolist() == [4, -1]
    assert Reporter(board, 0).report.racers[1].shield == 4


def test_a_temper_belongs_to_a_name_and_eight_seats_never_share_one_name():
    match, known = options_from(rules="hunt", seats="ship," * 8), {}
    for seed in range(30):
        names = racer_names(seed, match)
        assert len(set(names)) == 8
        for name, temper in zip(names, temper_names(seed, match), strict=True):
            assert known.setdefault(name, temper) == temper
    assert set(known.values()) == set(TEMPERS)
    assert temper_names(0, options_from()) == ("",) * 4


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"seats": "player"}, "2 to 8, not 1"),
        ({"seats": "ship," * 9}, "2 to 8, not 9"),
        ({"seats": "player,robot"}, " or ship:master, not 'robot'"),
        ({"teams": "1,1,1,1"}, "two or more"),
        ({"teams": "1,2"}, "each of 4 seats, not 2"),
        ({"teams": "a,b,a,b"}, "must be numbers"),
        ({"to": 21}, "from 1 to 20"),
    ],
)
def test_wrong_options_are_refused_with_the_cause(wrong, cause):
    with pytest.raises(ValueError, match=cause):
        options_from(**wrong)


def test_one_who_only_watches_is_never_you_in_the_log():
    world = world_from(DUEL, options_from(seats="ship," * 4), shield={1: 2})
    assert [e.line for e in followed_by((), report_of(0, world, "fire", *["wait"] * 3))] == [
        (0, "destroyed", 1)
    ]
