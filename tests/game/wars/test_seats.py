"""Any seat can be the one shown, and its screen is told only what it may know."""

import numpy as np
import pytest

from engine.feedback import Feedback
from engine.frame import Frame
from game.common.player import Player
from game.common.widgets import NIGHT
from game.wars.client import colours
from game.wars.client.hud.dashboard import ControlHints
from game.wars.client.screen import Screen
from game.wars.knowledge.reporting import Reporter
from game.wars.match.world import play_turn, start_world
from game.wars.rules.options import options_from
from game.wars.rules.terms import Kind
from tests.support.boards import actions, world_from

NAMES = ("Ada", "Bo", "Cy", "Di")
PROMPTS = ControlHints(tuple("WSADFX"), None)
TOP = "# # # # # # # #\n"


def turn_of(world, *names):
    return play_turn(world, {seat: actions(name) for seat, name in enumerate(names)})[1]


def screen_for(reporter, feedback=None):
    screen = Screen(Player(), feedback or Feedback())
    screen.begin([reporter.report], NAMES, ("",) * 4)
    return screen


def picture(headless, *frames):
    views, huds = (
        [part for f in frames for part in getattr(f, name)] for name in ("views", "huds")
    )
    headless.present(Frame(frames[0].time, views, huds, NIGHT))
    return np.asarray(headless.picture()).astype(int)


def pixels_of(colour, pixels):
    return np.count_nonzero(abs(pixels - np.multiply(colour.rgb, 255)).max(axis=2) < 12)


def test_each_pane_has_its_own_seats_view_hud_and_sounds(headless):
    world = world_from(TOP + "# 0>. . 1<", size=21, turn=20, aim={1: 2}, rounds={0: 3})
    reporters = [Reporter(world.board, seat) for seat in (0, 1)]
    screen = Screen(Player(), feedback := Feedback())
    screen.begin([each.report for each in reporters], NAMES, ("",) * 4, ("wasd", "arrows"))
    moves = turn_of(world, "wait", "fire", "wait", "wait")
    screen.show([each.follow(moves) for each in reporters], 0)
    is_on_the_right = {cue.name: cue.lean > 0 for cue in feedback.cues}
    assert is_on_the_right == {"shot": False, "trigger": True, "hit": True}

    halves = np.split(picture(headless, screen.frame(5, (1280, 720), [PROMPTS] * 2)), 2, axis=1)
    # Each is looking at a red eye, and has its own gauges.
    eyes = [pixels_of(colours.EYE_HAS_YOU, half[280:380, 270:370]) for half in halves]
    rounds = [pixels_of(colours.ROUNDS, half[590:660, :180]) for half in halves]
    assert min(eyes) > 50
    assert rounds[1] > 2 * rounds[0] > 0


def test_a_report_is_the_same_whatever_happens_out_of_sight():
    def report(hidden, moves, **settings):
        world = world_from(TOP + f"# {hidden}0>", size=21, turn=20, **settings)
        world.board.box_x[0], world.board.box_y[0] = 18, 18
        return Reporter(world.board, 0).follow(turn_of(world, "wait", *moves, "wait"))

    first = report("1<2<r . . . ", ("fire", "fire"), seed=1)
    second = report("* s 2v. 1^. ", ("left", "forward"), seed=2, rounds={1: 3}, aim={2: 1})
    assert (first.racers[1:3], first.events) == ((None, None), ())
    assert first._replace(crates=(), gem=None) == second._replace(crates=(), gem=None)
    assert not {(3, 1), (2, 1), (1, 1)} & {*first.crates, *second.crates, second.gem}


def test_a_kill_out_of_sight_is_heard_but_tells_nothing_of_the_shooter():
    world = world_from(TOP + "# 1>. 2>. . 0>", size=21, turn=20, shield={2: 2})
    (kill,) = Reporter(world.board, 0).follow(turn_of(world, "wait", "fire", "wait", "wait")).events
    assert (kill.kind, kill.place, kill.impact, kill.is_heard_only) == (
        Kind.KILL,
        (3, 1),
        (3, 1),
        True,
    )


def test_the_radar_shows_a_ship_behind_a_wall_of_pillars_but_never_the_gem():
    rows = ["# . 0v", *["# . # .", "# . . ."] * 2, "# . # .", "# . {}"]
    reports = [
        Reporter(world_from(TOP + "\n".join(rows).format(thing), size=21).board, 0).report
        for thing in ("1^", "*")
    ]
    assert (reports[0].racers[1][:2], reports[1].gem) == ((2, 7), None)


@pytest.mark.parametrize("seat", [0, 2])
def test_leaving_out_what_a_seat_cannot_know_changes_nothing_on_its_screen(headless, seat):
    world = start_world(options_from(), [4])
    reporters = [Reporter(world.board, seat, knows_all) for knows_all in (False, True)]
    screens, hidden = [screen_for(reporter) for reporter in reporters], 0
    for turn in range(1, 161):
        world, moves = play_turn(world)
        told, whole = (reporter.follow(moves) for reporter in reporters)
        # A hidden ship's aim would light its row, which runs into the open.
        pairs = zip(told.racers, whole.racers, strict=True)
        whole = whole._replace(
            racers=tuple(r._replace(aimed=r.aimed and bool(k)) for k, r in pairs)
        )
        for report, screen in zip((told, whole), screens, strict=True):
            screen.show([report], 10 * turn)
        hidden += (reporters[0].report.racers + reporters[0].report.crates).count(None)
        if turn % 8 == 0:
            told, all_knowing = (
                picture(headless, screen.frame(10 * turn + 5, (1280, 400), [PROMPTS]))
                for screen in screens
            )
            assert (abs(told - all_knowing).max(axis=2) > 24).sum() < 5
    assert hidden > 160 * 4
