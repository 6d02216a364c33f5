"""Any seat can be the one shown, and its screen is told only what it may know."""

import numpy as np
import pytest

from engine.feedback import Feedback
from engine.frame import Frame
from engine.rect import Rect
from game.common.palette import NIGHT
from game.common.player import Player
from game.wars.knowledge.reporting import Reporter
from game.wars.options import Options
from game.wars.playing.race import play_turn, start_race
from game.wars.presentation import colours
from game.wars.presentation.hud.dashboard import ControlHints
from game.wars.presentation.screen import Screen
from game.wars.rules.events import Kind
from tests.support.boards import actions, race_from

NAMES = ("Ada", "Bo", "Cy", "Di")
PROMPTS = ControlHints(tuple("WSADFX"), None)
HALVES = Rect(0, 0, 640, 720), Rect(640, 0, 640, 720)
TOP = "# # # # # # # #\n"


def turn_of(race, *names):
    return play_turn(race, {seat: actions(name) for seat, name in enumerate(names)})[1]


def screen_for(reporter, feedback=None):
    screen = Screen(reporter.report.arena, 4, Player(), feedback or Feedback())
    screen.begin(reporter.report, NAMES, ("",) * 4)
    return screen


def picture(headless, *frames):
    views, huds = (
        [part for f in frames for part in getattr(f, name)] for name in ("views", "huds")
    )
    headless.present(Frame(frames[0].time, views, huds, NIGHT))
    return np.asarray(headless.picture()).astype(int)


def pixels_of(colour, pixels):
    return np.count_nonzero(abs(pixels - np.multiply(colour.rgb, 255)).max(axis=2) < 12)


def test_two_seats_views_of_one_game_share_a_frame_each_with_its_own_hud(headless):
    race = race_from(TOP + "# 0>. . 1<", size=21, turn=20, aim={1: 2}, rounds={0: 3})
    moves, heard, frames = turn_of(race, "wait", "fire", "wait", "wait"), [], []
    for seat, area in enumerate(HALVES):
        reporter, feedback = Reporter(race.board, seat), Feedback()
        screen = screen_for(reporter, feedback)
        screen.show(reporter.follow(moves), 0)
        heard.append([cue.name for cue in feedback.cues])
        frames.append(screen.frame(5, area, PROMPTS))
    assert heard == [["shot"], ["trigger", "hit"]]

    together = np.split(picture(headless, *frames), 2, axis=1)
    for seat, frame in enumerate(frames):
        alone = np.split(picture(headless, frame), 2, axis=1)
        assert np.array_equal(alone[seat], together[seat])
        assert pixels_of(NIGHT, alone[1 - seat]) == 640 * 720
    # Each is looking at a red eye, and has its own gauges.
    eyes = [pixels_of(colours.EYE_HAS_YOU, half[250:350, 270:370]) for half in together]
    rounds = [(half[100:500, :70, 1] > 200).sum() for half in together]
    assert min(eyes) > 50
    assert rounds[1] > 2 * rounds[0] > 0


def test_a_report_is_the_same_whatever_happens_out_of_sight():
    def report(hidden, moves, **settings):
        race = race_from(TOP + f"# {hidden}0>", size=21, turn=20, **settings)
        race.board.box_x[0], race.board.box_y[0] = 18, 18
        return Reporter(race.board, 0).follow(turn_of(race, "wait", *moves, "wait"))

    first = report("1<2<r . . . ", ("fire", "fire"), seed=1)
    second = report("* s 2v. 1^. ", ("left", "forward"), seed=2, rounds={1: 3}, aim={2: 1})
    assert (first.racers[1:3], first.events) == ((None, None), ())
    assert first._replace(crates=(), gem=None) == second._replace(crates=(), gem=None)
    assert not {(3, 1), (2, 1), (1, 1)} & {*first.crates, *second.crates, second.gem}


def test_a_kill_out_of_sight_is_heard_but_tells_nothing_of_the_shooter():
    race = race_from(TOP + "# 1>. 2>. . 0>", size=21, turn=20, shield={2: 2})
    (kill,) = Reporter(race.board, 0).follow(turn_of(race, "wait", "fire", "wait", "wait")).events
    assert (kill.kind, kill.place, kill.impact, kill.is_heard_only) == (
        Kind.KILL,
        (3, 1),
        (3, 1),
        True,
    )


def test_the_radar_shows_a_ship_behind_a_wall_of_pillars_but_never_the_gem():
    rows = ["# . 0v", *["# . # .", "# . . ."] * 2, "# . # .", "# . {}"]
    reports = [
        Reporter(race_from(TOP + "\n".join(rows).format(thing), size=21).board, 0).report
        for thing in ("1^", "*")
    ]
    assert (reports[0].racers[1][:2], reports[1].gem) == ((2, 7), None)


@pytest.mark.parametrize("seat", [0, 2])
def test_leaving_out_what_a_seat_cannot_know_changes_nothing_on_its_screen(headless, seat):
    race = start_race(Options(), [4])
    reporters = [Reporter(race.board, seat, knows_all) for knows_all in (False, True)]
    screens, hidden = [screen_for(reporter) for reporter in reporters], 0
    for turn in range(1, 161):
        race, moves = play_turn(race)
        for reporter, screen in zip(reporters, screens, strict=True):
            screen.show(reporter.follow(moves), 10 * turn)
        hidden += (reporters[0].report.racers + reporters[0].report.crates).count(None)
        if turn % 8 == 0:
            told, all_knowing = (
                picture(headless, screen.frame(10 * turn + 5, Rect(0, 0, 1280, 400), PROMPTS))
                for screen in screens
            )
            assert (abs(told - all_knowing).max(axis=2) > 24).sum() < 5
    assert hidden > 160 * 4
