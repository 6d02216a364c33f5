"""What the screen says is safe, fresh, and in step with the picture."""

import numpy as np
import pytest

from game.common.player import Player
from game.wars.client import timing
from game.wars.client.hud import radar
from game.wars.client.hud.banners import advice_for
from game.wars.client.view.props import GEM_RADIUS
from game.wars.client.view.ship import HOVER_HEIGHT
from game.wars.client.view.stage import GEM_HEIGHTS
from game.wars.knowledge.escapes import Answer, escape_from
from game.wars.rules.terms import Action
from game.wars.run import WarsRun
from tests.support.games import frame_of
from tests.support.screens import screen_from

TOP = "# # # # # # # # # #\n"
SIZE = (1280, 720)


def facing_fire(drawing, **settings):
    return screen_from(TOP + drawing, size=21, turn=20, aim={1: 2}, **settings)


@pytest.mark.parametrize("drawing", ["# 0>. 1<", "# 1>. 0>", "# 0v. 1<", "# . 0v. 1<"])
@pytest.mark.parametrize("rounds", [0, 2, 20])
@pytest.mark.parametrize("shield", [2, 4, 8])
@pytest.mark.parametrize("theirs", [2, 8])
def test_whoever_follows_advice_that_promises_a_way_out_lives(drawing, rounds, shield, theirs):
    run = facing_fire(drawing, rounds={0: rounds}, shield={0: shield, 1: theirs})
    plan, _ = escape_from(run.report)
    for _ in range(4):
        if run.report.threats and not run.report.you.deaths:
            run.tick(0, escape_from(run.report).action)
    assert plan is Answer.NONE or (run.report.you.deaths, run.report.threats) == (0, ())
    assert shield > 2 or plan is not Answer.TURN_AND_STEP


def test_a_warning_leaves_the_log_once_it_is_over_and_old_lines_dim():
    run = facing_fire("# 0>. 1<", shield={1: 4})
    dashboard = run.client.screen.panes[0].dashboard
    run.tick(0, Action.FIRE)
    assert dashboard._log[-1].is_warning
    run.tick(0, Action.FIRE)
    assert not any(entry.is_warning for entry in dashboard._log)
    line, opacity = dashboard.latest.lines[-1]
    for _ in range(12):
        run.tick(0, Action.LEFT)
    assert dict(dashboard.latest.lines)[line] < opacity / 2


def test_gauges_and_words_change_only_as_the_picture_cuts_to_your_new_square():
    run = facing_fire("# 0>. 1<", shield={0: 2})
    run.tick(10, Action.WAIT)
    screen, (shot,) = run.client.screen.panes[0], run.report.shots_at_you()
    cut = 10 + timing.impact(shot, 0) + timing.WHITE_PEAK
    before, after = (screen.dashboard._shown(cut + step).report.you for step in (-0.01, 0.01))
    assert (before.shield, before.place) == (2, screen.stage.viewpoint(cut - 0.01)[:2])
    assert (after.shield, after.place) == (8, screen.stage.viewpoint(cut + 0.01)[:2])


def test_the_box_is_named_from_inside_tinted_on_the_floor_and_pointed_to_until_the_gem_goes():
    run = screen_from(TOP + "# 0>. . . *", size=21, turn=1)
    board = run.match.board
    board.box_x[0, 0], board.box_y[0, 0] = 4, 1
    run = WarsRun(run.match.world, Player())
    screen = run.client.screen.panes[0]
    assert set(screen.stage._tints) >= {(3, 0, 1), (4, 0, 1), (5, 0, 1)}

    def points():
        return radar.paint_box_pointer in frame_of(run, 99, SIZE).huds[0]._shown

    assert not points()
    for action in (Action.LEFT, Action.LEFT):
        run.tick(0, action)
    assert points() and not run.report.box_on_radar
    for action in (Action.BACK, Action.BACK):
        run.tick(0, action)
    assert "in the yellow box" in advice_for(run.report, False, 45)
    while not run.report.you.gems:
        run.tick(0, Action.WAIT if run.report.under_gem else Action.BACK)
    assert screen.dashboard._box_seen == run.report.box


def test_the_tip_about_the_gem_follows_the_field_of_view():
    report = screen_from(TOP + "# 0>. .\n# . # . #\n# . . * .", size=21, turn=20).report
    open_floor = report._replace(gem_degrees=50)
    assert report.gem_degrees is None  # behind a pillar
    assert "There is the gem" in advice_for(open_floor, True, 55)
    assert "There is the gem" not in advice_for(open_floor, True, 45)


def test_a_low_gem_is_below_a_ships_eye():
    assert min(GEM_HEIGHTS) + GEM_RADIUS < HOVER_HEIGHT


def test_a_bolt_lights_the_pillars_beside_it(headless):
    run, reds = screen_from(TOP + "# .\n# . # . #\n# 0>", size=21, turn=20), []
    run.tick(5, Action.FIRE)
    for now in (5.05, 9):
        headless.present(frame_of(run, now, SIZE))
        reds.append(np.asarray(headless.picture())[200:400, 330:410, 0].mean())
    assert reds[0] > reds[1] + 15


def test_the_winning_gem_comes_before_any_escape():
    run = screen_from(TOP + "# 0>* 1<", size=21, turn=22, aim={1: 2}, gems={0: 4}, shield={0: 2})
    run.tick(0, escape_from(run.report).action)
    assert run.report.winner == 0
