"""The counts that the engine's speed depends on."""

import numpy as np
import pytest

from benchmarks.frames import ours, scenes
from engine.frame import Frame, View
from engine.rect import Rect
from engine.render.views import SETTLING_DRAWS
from engine.scene.camera import Camera
from engine.scene.keyframes import Track
from engine.stopwatch import Stopwatch, part
from game.cli.games import GAMES
from game.common.contract import Player

VIEW_BLOCK = 160  # bytes


def show(headless, scene):
    camera = Camera((9, 0.5, 9), 0.2, height=scenes.VERTICAL_FOV)
    headless.present(Frame(1, [View(scene, camera, Rect(0, 0, *headless.pixels))]))
    return headless.renderer.gpu


@pytest.mark.parametrize("name", ["hall", "swarm"])
def test_thousands_of_crates_and_particles_take_four_draw_calls_and_upload_nothing(headless, name):
    scene = ours.build(name)[0]
    for _ in range(SETTLING_DRAWS + 2):
        gpu = show(headless, scene)
    assert (gpu.draw_calls, gpu.bytes_uploaded) == (4, VIEW_BLOCK)


@pytest.mark.parametrize(
    ("name", "draw_calls", "bytes_uploaded"),
    [("labyrinth", 24, 600), ("chase", 2, 0), ("hover", 48, 1200)],
)
def test_a_games_still_frame(headless, name, draw_calls, bytes_uploaded):
    run = GAMES[name].start({"cat": "none"} if name == "chase" else {"bundled": 3}, 0, Player())
    for frame in range(60):
        headless.present(run.frame(frame / 20, headless.pixels))
    headless.present(run.frame(2.97, headless.pixels))
    gpu = headless.renderer.gpu
    assert 1 < gpu.draw_calls <= draw_calls
    assert gpu.bytes_uploaded <= bytes_uploaded


def test_no_shader_is_compiled_after_a_games_first_frame(headless):
    for game in GAMES.values():
        film, programs = game.film({}, 1, 0, 4), headless.renderer._views._programs
        programs.clear()
        headless.present(film(headless.pixels))
        compiled = set(programs)
        for _ in range(25):
            headless.present(film((320, 240)))
        assert set(programs) == compiled


def test_a_track_joins_its_keyframes_and_loops():
    track = Track([0, 1, 3], [(0, 0, 0), (2, 0, 4), (0, 0, 0)])
    assert [track.at(time) for time in (0.5, 2, 3.5)] == [(1, 0, 2)] * 3


def test_a_part_inside_another_counts_for_the_inner_one_alone(monkeypatch):
    monkeypatch.setattr("time.perf_counter_ns", iter([0, 10, 13, 20]).__next__)
    stopwatch, inner = Stopwatch(), part("inner")(lambda: 7)
    with stopwatch.timing("outer"):
        answer = inner()
    monkeypatch.undo()
    assert (answer, stopwatch.nanoseconds) == (7, {"outer": 17, "inner": 3})


@pytest.mark.parametrize("name", ["labyrinth", "hover"])
def test_leaving_out_the_chunks_that_walls_hide_changes_no_picture(headless, name):
    def play(hides):
        film, pictures, calls = GAMES[name].film({}, 5, 0, 1), [], 0
        for _ in range(14):
            frame = film((480, 270))
            chunks = frame.views[0].scene.chunks[0]
            if not hides:
                chunks._unhidden = lambda _: {(x, z) for x in range(-9, 20) for z in range(-9, 20)}
            headless.present(frame)
            pictures.append(np.asarray(headless.picture()).astype(int))
            calls += headless.renderer.gpu.draw_calls
        return np.array(pictures), calls

    (fewer, fewer_calls), (every, every_call) = play(hides=True), play(hides=False)
    assert fewer_calls < 0.9 * every_call
    assert (abs(fewer - every).max(axis=3) > 24).sum(axis=(1, 2)).max() < 10
