import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.chase import mazes
from game.chase.game import CHASE
from game.chase.options import SIZES, Options
from game.chase.pilot import Pilot
from game.chase.rules import Rules
from game.chase.state import BLUE, CAT, GREY, RED, WHITE, Fate, Kind, Order, Tunables
from game.maze.grid import Level, rows_of
from game.maze.routes import steps_to_goal
from tests.support.games import recorded, request_for, verdict_on
from tests.support.rounds import round_from

UP, RIGHT, DOWN, LEFT = map(Order, range(4))
STILL = Order()
SEEDS = st.integers(0, 2**63 - 1)


def play(rules, state, ticks, red=STILL, blue=STILL):
    events = []
    for _ in range(ticks):
        state, happened = rules.step(state, (*red, *blue))
        events += happened
    return state, events


def cats_choices(drawing):
    """The letters that it steps onto, over many seeds, and whether it meows."""
    rows, choices = drawing.split(), set()
    for seed in range(30):
        state, events = play(*round_from(drawing, seed), 1)
        x, y = state.runners[CAT].square
        choices.add((rows[y][x], (Kind.MEOW, CAT) in events))
    return choices


class TestTheCat:
    def test_first_a_mouse(self):
        assert cats_choices("E3## <CR# #.##") == {("R", False)}

    def test_then_both_scents_and_then_either(self):
        assert cats_choices("E1#R <C3# #2##") == {("3", False)}
        assert cats_choices("E1#R <C.# #2##") == {("1", False), ("2", False)}

    def test_then_the_least_visited_but_not_back(self):
        assert cats_choices("Ev#R <C.# #,##") == {(".", False), (",", False)}
        assert cats_choices("E##R <Cv# ####") == {("v", False)}

    def test_last_back_with_a_meow(self):
        assert cats_choices("E##R <C## ####") == {("<", True)}

    def test_it_clears_scent_and_paints_white(self):
        rules, state = round_from("E##R <C3. ####", maze="hidden")
        state, _ = play(rules, state, 1)
        assert (state.scent[6], state.paint[4:7]) == (0, bytes([GREY, WHITE, GREY]))


@pytest.mark.parametrize(("speed", "squares"), [(1, 4), (2, 6), (3, 9), (4, 12), (5, 20)])
def test_speeds(speed, squares):
    row = "R" + "." * 30 + "E"
    state, _ = play(*round_from(f"{row} {row[1:]}.", cat="none", player_speed=speed), 60, RIGHT)
    assert state.runners[RED].square == (squares, 0)


def test_a_mouse_paints_what_it_leaves_and_leaves_scent_whatever_the_paint():
    rules, state = round_from("R....E", cat="none", maze="hidden")
    state, _ = play(rules, state, 14, RIGHT)
    state, _ = play(rules, state, 7, RIGHT._replace(marks=1))
    assert (list(state.paint[:4]), list(state.scent[1:5])) == ([1, 1, 0, 0], [1, 1, 1, 0])


def test_first_coats():
    level = Level((b"xxxxx", b"xooox", b"xxxxx"), (1, 1), ((3, 1),))
    coats = {
        kind: mazes.first_coat(level, kind)[1].tolist() for kind in CHASE.setup.choices[0].values
    }
    assert coats == {
        "regular": [0, 1, 1, 1, 0],
        "grid": [0, 1, 0, 1, 0],
        "invisible": [1] * 5,
        "hidden": [0] * 5,
    }


def test_one_bump_for_each_push():
    rules, state = round_from("R.E", cat="none")
    bumps = []
    for order in (UP, UP, STILL, UP, DOWN):
        state, events = play(rules, state, 20, order)
        bumps.append(len(events))
    assert bumps == [1, 0, 0, 1, 1]


def test_mice_pass_through_each_other_and_both_win_in_the_same_tick():
    state, _ = play(*round_from("RB..E", cat="none"), 1, RIGHT, LEFT)
    assert [mouse.square for mouse in state.runners[:CAT]] == [(1, 0), (0, 0)]
    rules, state = round_from("R.E.B", cat="none")
    assert rules.winners(play(rules, state, 9, RIGHT, LEFT)[0]) == [RED, BLUE]


def test_in_paranoia_the_exit_is_shut_until_the_other_is_eaten():
    rules, state = round_from("RE###### #.<C...B", cat="paranoia")
    state, events = play(rules, state, 20, RIGHT)
    assert events == [(Kind.BUMP, RED)]
    state, events = play(rules, state, 20, RIGHT)
    assert events == [(Kind.EATEN, BLUE), (Kind.EXIT_OPENS, CAT), (Kind.OUT, RED)]
    rules, state = round_from("RE..C", cat="paranoia")
    assert rules.winners(play(rules, state, 1, RIGHT)[0]) == [RED]


def test_while_it_is_shut_the_cat_gains_a_speed_every_30_seconds_up_to_six():
    rules, state = round_from("RB.E#C.", cat="paranoia", cat_speed=4)
    speeds = [(state := play(rules, state, ticks)[0]).cat_speed for ticks in (1799, 1, 1800, 1800)]
    assert speeds == [4, 5, 6, 6]


@settings(max_examples=60)
@given(SEEDS, st.sampled_from(list(SIZES)))
def test_every_generated_maze_is_solvable_and_fair(seed, size):
    maze = mazes.generate(size, seed)
    level, (width, height) = maze.level, SIZES[size]
    steps, is_open = steps_to_goal(level), level.passable
    (red, blue), ((exit_x, _),) = maze.starts, level.goals
    assert (is_open.shape, red[0], blue[0], exit_x) == ((height, width), 1, 1, width - 1)
    assert steps[red[::-1]] == steps[blue[::-1]] > 0
    assert ((steps >= 0) == is_open).all()
    joins = (is_open[1:] & is_open[:-1]).sum() + (is_open[:, 1:] & is_open[:, :-1]).sum()
    assert joins - is_open.sum() + 1 == {"small": 3, "medium": 8, "large": 16}[size]


@settings(max_examples=300)
@given(st.integers(0, 10**9), st.integers(1, 5), st.integers(1, 5))
def test_a_cat_and_a_mouse_never_swap_or_share_squares_unharmed(seed, mice, cat):
    luck = random.Random(seed)
    rules, state = round_from("R.B..C..E", seed, cat_speed=cat, player_speed=mice)
    while not rules.winners(state):
        before, (state, _) = (
            state,
            play(rules, state, 1, *luck.choices([RIGHT, RIGHT, LEFT, STILL], k=2)),
        )
        for old, new in zip(before.runners[:CAT], state.runners[:CAT], strict=True):
            if new.fate is not Fate.EATEN:
                was_left_of_cat = old.square < before.runners[CAT].square
                assert new.square != state.runners[CAT].square
                assert was_left_of_cat == (new.square < state.runners[CAT].square)


@settings(max_examples=60)
@given(
    SEEDS,
    st.fixed_dictionaries(
        {choice.key: st.sampled_from(list(choice.values)) for choice in CHASE.setup.choices[:4]}
        | {"blue": st.sampled_from(["computer", "unused"]), "maze_size": st.just("small")}
    ),
)
def test_every_computer_round_ends(seed, options):
    assert (
        CHASE.simulate(request_for(CHASE, **options), range(seed, seed + 1), int)["unfinished"] == 0
    )


def test_a_recorded_round_verifies():
    options = {"blue": "computer", "cat": "paranoia", "maze": "grid", "maze_size": "small"}
    totals = CHASE.simulate(request_for(CHASE, **options), range(5, 6), int)
    assert verdict_on(CHASE, recorded(CHASE, 5, **options)) == (None, totals["result"])


@pytest.mark.parametrize("kind", ["grid", "invisible", "hidden"])
@pytest.mark.parametrize("seed", range(3))
def test_walls_that_the_computer_has_not_met_change_none_of_its_moves(kind, seed):
    def orders(maze):
        rules = Rules(maze, Options(maze=kind, cat="none"), Tunables(), seed)
        state, pilot, given, met = rules.opening, Pilot(rules), [], set()
        for _ in range(500):
            given.append(pilot(state))
            (x, y), way = state.runners[RED].square, given[-1][0]
            met |= {(x, y), (x + (way == 1) - (way == 3), y + (way == 2) - (way == 0))}
            state, _ = rules.step(state, given[-1])
        return given, met

    maze = mazes.generate("medium", seed)
    first, met = orders(maze)
    other = mazes.generate("medium", seed + 9).level.array.copy()
    for x, y in met:
        other[y, x] = maze.level.at(x, y)
    changed = Level(rows_of(other), maze.level.start, maze.level.goals)
    assert (len(met) > 30, (other != maze.level.array).sum() > 200) == (True, True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mazes.Maze, "den", maze.den)
        assert orders(mazes.Maze(changed, maze.starts))[0] == first


def test_in_a_level_file_a_crate_is_floor_and_a_fence_is_wall():
    level = mazes.from_level(Level((b"ocb", b"xoo", b"xxx"), (0, 0), ((2, 1),))).level
    assert level.rows[0] == b"oox"
