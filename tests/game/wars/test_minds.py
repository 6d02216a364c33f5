import numpy as np
import pytest

from game.wars.knowledge.looking import look
from game.wars.minds.classic.deciding import decide
from game.wars.minds.classic.habits import SCRIPT, Habits, ship_habits
from game.wars.minds.classic.memory import blank_memory
from game.wars.rules import terms
from game.wars.rules.options import options_from
from tests.support.boards import Table, square_at

NORMAL, HARD = ship_habits(options_from()), ship_habits(options_from(difficulty="hard"))
TOP = "# # # # # # # # # # #\n"


class Mind:
    """One mind on a board where nobody else moves unless the test moves them."""

    def __init__(self, drawing, seat=1, habits=NORMAL, **settings):
        self.table = Table(TOP + drawing, **settings)
        self.seat, self.habits = seat, habits
        self.memory = blank_memory(self.table.board.seed, seat)

    def play(self, turns=1):
        names = []
        for _ in range(turns):
            sight = look(self.table.board, self.seat)
            action, self.memory = decide(sight, self.memory, self.habits)
            names.append(terms.Action(action[0]).name.lower())
            self.table.move(self.seat, names[-1])
            self.table.board.turn += 1
        return names

    def square(self, x, y):
        return square_at(self.table.board.arena, x, y)


def test_a_ship_holds_still_to_aim_and_then_fires_at_whoever_it_is():
    assert Mind("# 1>. . 2>").play(3) == ["wait", "fire", "fire"]


def test_the_script_fires_at_once():
    assert Mind("# 0>. . 2>", seat=0, habits=SCRIPT).play() == ["fire"]


def test_a_ship_parks_under_a_gem_in_its_row_until_it_sinks():
    mind = Mind("# 1>. *", turn=6)
    assert mind.play(5) == ["forward", "forward", "wait", "wait", "wait"]
    assert mind.table[1].gems == 1


@pytest.mark.parametrize(("habits", "knows"), [(NORMAL, False), (HARD, True)])
def test_only_a_hard_ship_notices_a_gem_off_its_row(habits, knows):
    mind = Mind("# . 1>. .\n# . # * #", habits=habits)
    mind.play()
    assert (mind.memory.gem[0] == mind.square(3, 2)) == knows


@pytest.mark.parametrize(("turn", "found"), [(7, False), (8, True), (9, False), (16, True)])
def test_a_normal_ship_reads_its_radar_on_every_eighth_turn(turn, found):
    mind = Mind("# 1>. . . . . .\n# . # . # . # *", turn=turn)
    mind.play()
    assert mind.memory.box_found[0] == found


@pytest.mark.parametrize("seed", range(12))
def test_combing_finds_the_gem_in_the_largest_box(seed):
    drawing = "# 1>. . . . . . . .\n# . # . # . # . # .\n# . . . . . . . . .\n# . # . # . # *"
    mind = Mind(drawing, habits=Habits(attention=1), size=21, gems={1: 4}, seed=seed)
    mind.play(70)
    assert mind.table.shown.winner == 1


def test_pursuit_goes_to_where_a_racer_was_last_seen():
    mind = Mind("# . 1>. .\n# . # 0v#", turn=21)
    mind.play()
    mind.table.board.squares[0, 0] = mind.square(9, 7)
    assert mind.memory.quarry[0] == mind.square(3, 2)
    mind.play(2)
    assert mind.table[1].place == (3, 2)
    mind.play()
    assert mind.memory.quarry[0] != mind.square(3, 2)


def test_the_memory_of_a_racer_lapses_after_six_turns():
    mind = Mind("# . 1>. .\n# . # 0v#", size=21, turn=21)
    mind.play()
    mind.table.board.squares[0, 0] = mind.square(17, 19)
    mind.memory.quarry[0] = far = mind.square(17, 1)
    mind.play(5)
    assert mind.memory.quarry[0] == far
    mind.play()
    assert mind.memory.quarry[0] == terms.NOWHERE


@pytest.mark.parametrize(("crate", "gauge", "full"), [("r", "rounds", 10), ("s", "shield", 8)])
def test_when_low_it_fetches_a_crate_that_it_has_seen(crate, gauge, full):
    mind = Mind(f"# . 1>. .\n# . # {crate} #", **{gauge: {1: 2}})
    mind.play(3)
    assert getattr(mind.table[1], gauge) == full


@pytest.mark.parametrize("seed", range(8))
def test_nose_to_nose_with_no_rounds_it_finds_another_way(seed):
    mind = Mind("# . . 1>0<. . *", rounds={1: 0}, seed=seed)
    places = set()
    for _ in range(120):
        mind.play()
        places.add(mind.table[1].place)
    assert mind.table[1].gems or mind.table[0].deaths
    assert len(places) > 4


@pytest.mark.parametrize(("seat", "habits"), [(0, SCRIPT), (1, HARD)])
def test_a_dodger_steps_out_of_a_line_of_fire_from_the_side(seat, habits):
    mind = Mind(f"# {seat}^. . 2<", seat=seat, habits=habits, aim={2: 2})
    assert mind.play() == ["back"]


@pytest.mark.parametrize(("ship", "seen"), [("1<", True), ("1>", False)])
def test_beyond_the_radar_only_a_ships_eye_shows_its_aim(ship, seen):
    board = Table(TOP + "# 0>" + ". " * 12 + ship, size=21, aim={1: 1}).board
    assert look(board, 0).seen_aimed()[0, 1] == seen


def test_a_sight_hides_what_is_behind_and_keeps_the_gem_off_the_radar():
    drawing = "# 2>r 0>. . .\n# . # . # . # .\n# . . . . 1^s .\n# . # . # . # *"
    sight = look(Table(TOP + drawing, size=21).board, 0)
    shown = np.flatnonzero(sight.squares[0] != terms.NOWHERE).tolist()
    assert shown == [1, sight.options.crates.start + 3]
    assert sight.facings()[0].tolist() == [-1, terms.NORTH, -1, -1]
    assert not sight.in_view[0, 1]
