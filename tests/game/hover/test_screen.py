"""Hover in the real shell and store, and its pictures."""

import numpy as np
import pytest

from engine.input.events import Press, Tilt
from engine.scene.model import Model
from engine.scene.surface import Surface, box
from game.common.player import Player
from game.common.runs.tape import states_of
from game.common.runs.viewer import Viewer
from game.hover import recording
from game.hover.game import HOVER
from game.hover.movers import door
from game.hover.view import layers, materials
from game.hover.view.looks import NOON
from game.hover.view.materials import Part
from tests.support.courses import FIELD, screen_from
from tests.support.games import frame_of, verdict_on
from tests.support.shell import Sofa

SIZE = (1280, 720)


def start():
    return Sofa().choose("Hover", "Start")


def test_the_same_commands_give_the_same_run_at_any_frame_rate_and_after_a_stall():
    def checksums(times):
        screen = screen_from(FIELD)
        screen.handle(Press("key:W"), 0)
        screen.handle(Tilt("pad:stickleft", 0.3), 0)
        for now in times:
            frame_of(screen, now, SIZE)
        return screen.replay().checksums

    at_30, at_60, at_240 = (checksums(np.arange(4 * rate + 1) / rate) for rate in (30, 60, 240))
    stalled = checksums([*np.arange(61) / 60, *(9 + np.arange(166) / 60)])
    assert at_30 == at_60 == at_240 == stalled
    assert len(at_30) == 4 * 240


def test_after_a_relaunch_the_ghost_retraces_the_best_run_and_a_worse_one_never_replaces_it():
    best = start().finish().quit().page.run.replay()
    sofa = start().hold("S", 2).finish().quit()
    assert sofa.page.run.result.rank > sofa.session.store.best("hover", "1. Sunny loop").rank
    run = start().page.run
    stage, poses = run.presenter.stage, list(states_of(recording.rules_of(best), best))
    run.handle(Press("key:S"), 0)
    for pose in poses[1:]:
        run.tick(0)
        stage.arrange(0, 1)
        assert stage.ghost.position == pytest.approx((pose.x, 0, pose.y), abs=1e-9)
    run.tick(0)
    stage.arrange(0, 1)
    assert not stage.ghost.visible


def test_a_lost_run_is_no_score():
    sofa = start().press("W")
    sofa.page.run.tape.state = sofa.page.run.tape.state._replace(clock=289 * 60)
    ticks = [cue for cue in sofa.play(12).heard if cue.name == "hover-tick"]
    assert (len(ticks), sofa.page.run.result.summary[:11]) == (10, "Out of time")
    assert (sofa.session.store.scores(), sofa.feedback.loops) == ([], [])


def test_continue_restores_it_exactly():
    left = start().hold("W", 1).hold("D", 0.5).quit().page.run.tape.state
    sofa = Sofa().choose("Continue").play(1)
    run = sofa.page.run
    assert run.tape.state == left
    assert sofa.play(1.2).page.run.tape.state.clock == pytest.approx(left.clock + 60, abs=3)
    run.hand_to_pilot()
    while not run.result:
        run.tick(0)
    assert verdict_on(HOVER, run.replay()).result["won"]


def test_the_hum_follows_thrust_and_stops_in_a_pause():
    sofa = start()
    hums = [
        sofa.send(Tilt("pad:righttrigger", pull)).play(0.1).feedback.loops[0]
        for pull in (0, 0.5, 1)
    ]
    assert hums[0].pitch < hums[1].pitch < hums[2].pitch
    assert hums[0].level < hums[1].level < hums[2].level
    assert not sofa.press("Escape").feedback.loops


def test_a_bump_and_a_moving_wall_sound_from_where_they_are_and_a_bump_rumbles():
    mover = door((2, 5), (3, 5), (0.5, 0.05), head_start=68)
    screen = screen_from(FIELD, [mover], x=0.2, y=6.0, east=-1.0, heading=0, clock=1)
    screen.handle(Press("key:W"), 0)
    screen.tick(0)
    feedback = screen.update(0)
    bump, slide = feedback.cues
    assert (bump.name, bump.right < 0, slide.name) == ("bump", True, "slide")
    assert (slide.right > slide.ahead > 0, feedback.rumbles[0].strength > 0.5) == (True, True)


def test_a_moving_wall_is_drawn_where_it_collides():
    mover = door((2, 5), (3, 5), (0.5, 0.05), head_start=17)
    for clock in range(0, 800, 37):
        stage = screen_from(FIELD, [mover], clock=clock).presenter.stage
        stage.arrange(0, 1)
        assert next(iter(stage._doors)).position[::2] == pytest.approx(mover.place(clock))


def where(picture, area, colour):
    """The middle of a colour's pixels, from -1 to 1 across and down an area, or None."""
    left, top, width, height = map(int, area)
    part = picture[top : top + height, left : left + width]
    ys, xs = (abs(part - colour).max(axis=2) < 30).nonzero()
    return (
        (2 * (xs.mean() + 0.5) / width - 1, 2 * (ys.mean() + 0.5) / height - 1) if len(xs) else None
    )


def test_a_landmark_behind_and_left_is_left_in_the_mirror_and_in_its_place_on_the_map(headless):
    screen = screen_from(FIELD, x=6.0, y=6.0, heading=16384)
    tower = box((3.8, 0, 5.1), (4.2, 0.6, 5.5), layer=Part.PLAIN)
    tower["shade"] = (1, 0, 1)
    screen.presenter.stage.scene.add(Model(Surface(tower, materials.parts(NOON)), layers.SOLID))
    headless.present(frame := frame_of(screen, 0, SIZE))
    picture, (mirror, chart) = np.asarray(headless.picture()).astype(int), frame.insets
    assert where(picture, mirror.area, (255, 0, 255))[0] < -0.3
    assert where(picture, chart.area, (255, 0, 255)) == pytest.approx(
        (-0.7 / 3.5, 2 / 3.5), abs=0.02
    )
    assert where(picture, (0, 150, 1280, 350), (255, 0, 255)) is None
    assert tuple(picture[580, 660]) == (0x14, 0x26, 0x5C)  # and not the floor


def test_the_streams_show_over_the_walls_and_their_pool_is_not_uploaded_again(headless):
    screen = screen_from("sxooooof\noxoxxxxx\noooxxxxx", heading=16384, x=0.2)
    emitters, skies = screen.presenter.stage.scene.particles, []
    for now in (1, 2, 7):
        headless.present(screen.backdrop(now, SIZE))
        skies.append(np.asarray(headless.picture()).astype(int)[:150, 540:740])
    assert (
        abs(skies[0] - skies[1]).max(axis=2).clip(0, 1).sum() > 20 * abs(skies[0] - skies[2]).mean()
    )
    assert abs(skies[0] - skies[1]).max() > 100
    assert headless.renderer.gpu.bytes_uploaded < emitters[0].pool.nbytes


def test_the_view_from_above_has_the_map_but_no_mirror():
    screen = screen_from(FIELD)
    screen.handle(Press("key:W"), 0)
    for now in (0, 0.1):
        frame_of(screen, now, SIZE)
    viewer = Viewer(HOVER, screen.replay(), Player())
    assert len(viewer.presenter.frame(0, SIZE, 1).insets) == 2
    viewer.next_view(0)
    assert len(viewer.presenter.frame(0, SIZE, 1).insets) == 1
