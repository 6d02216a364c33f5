"""Bundled arenas, carved ones and level files."""

import numpy as np
import pytest

from game.common.contract import Request
from game.common.errors import RefusedError
from game.maze.routes import largest_region
from game.wars import arenas
from game.wars.client.themes import theme_of
from game.wars.learning.simulation import simulate
from game.wars.match.world import play_turn, start_world
from game.wars.rules.arena import pillar_hall
from game.wars.rules.options import options_from
from game.wars.rules.rule_sets import CLASSIC_RULES


def room(width, height):
    return ["#" * (width + 2), *[f"#{'.' * width}#"] * height, "#" * (width + 2)]


@pytest.fixture
def read(tmp_path):
    def read(rows):
        (tmp_path / "level.txt").write_text("\n".join(rows))
        return arenas.from_file(tmp_path / "level.txt")

    return read


@pytest.mark.parametrize("name", arenas.BUNDLED)
def test_games_end_in_each_bundled_arena(name):
    assert arenas.name_of(arenas.bundled(name)) == name
    arenas.check_room(arenas.bundled(name), seats=8)
    for rules in CLASSIC_RULES:
        totals = simulate(
            Request(options_from(arena=name, rules=rules, to=2, pilot="expert")), range(40)
        )
        assert (totals.unfinished, sum(totals.wins)) == (0, 40)


def test_each_bundled_arena_has_its_own_colours_and_landmark():
    themes = [theme_of(arenas.bundled(name)) for name in arenas.BUNDLED] + [
        theme_of(pillar_hall(11))
    ]
    for part in "edge", "horizon", "landmark":
        assert len({getattr(theme, part) for theme in themes}) == 9


@pytest.mark.parametrize("side", [11, 21, 41])
def test_carved_mazes_have_loops_and_few_dead_ends(side):
    mazes = [arenas.carved(side, seed) for seed in range(8)]
    assert len({maze.rows() for maze in mazes}) == 8
    for maze in mazes:
        ways = (maze.clear_run.reshape(-1, 4) > 0).sum(axis=1)
        assert (maze.width, maze.height) == (side, side)
        assert np.array_equal(largest_region(maze.is_open), maze.is_open)
        assert ways.sum() // 2 >= maze.squares + 2  # a tree would have one fewer than its squares
        assert np.mean(ways == 1) < 0.04


def test_play_is_in_the_largest_region_and_you_are_told_of_the_rest(read):
    arena, note = read(["##########", "#S#.....G#", *["#.#......#"] * 4, "##########"])
    assert arena.rows()[1] == "###......#"
    assert note == "In level.txt, 5 squares are cut off, and so filled in"
    assert read(room(6, 6))[1] == ""


def test_of_two_regions_alike_it_is_the_first(read):
    arena, _ = read(["#" * 13, *["#.....#.....#"] * 5, "#" * 13])
    assert arena.rows()[1] == "#.....#######"


def test_a_gap_in_the_outer_wall_is_closed(read):
    arena, _ = read(["#.######", *room(6, 6)[1:]])
    assert arena.rows()[:2] == ("########", "#.######")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (room(64, 5), "66 × 7 squares, and an arena has at most 65 a side"),
        (room(900, 900), "902 × 902 squares"),
        (room(51, 50), "2,550 open squares, and an arena has at most 2,500"),
        (["#" * 9] * 9, "all wall"),
    ],
    ids=["wide", "huge", "roomy", "solid"],
)
def test_an_arena_past_a_limit_is_refused_with_the_figure(read, rows, cause):
    with pytest.raises(RefusedError, match=cause):
        read(rows)


def test_each_seat_needs_twelve_squares(read):
    arena, _ = read(room(6, 6))
    start_world(options_from(seats="ship,ship,ship"), [0], arena)
    with pytest.raises(RefusedError, match="level has 36 open squares, and 4 seats need 48"):
        start_world(options_from(), [0], arena)


@pytest.mark.parametrize(
    "chosen",
    [
        {"rules": "hunt", "seats": "player,player"},
        {"rules": "plunder", "seats": "player,player"},
        {"rules": "hunt", "seats": "player,ship", "arena": "orchard", "difficulty": "master"},
    ],
)
def test_two_careful_racers_do_not_circle_for_ever(chosen):
    assert simulate(Request(options_from(to=2, **chosen)), range(40)).unfinished == 0


def test_turns_go_on_in_one_corridor_where_nowhere_is_safe(read):
    world = start_world(options_from(rules="hunt"), range(5), read(room(48, 1))[0])
    for _ in range(100):
        world, _ = play_turn(world)
    assert (world.board.winner >= 0).all()
