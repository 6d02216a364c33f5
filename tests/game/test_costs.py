"""The counts that the games' speed depends on."""

import numpy as np
import pytest

from engine.input.events import FrameTimed, Press
from game.cli.games import GAMES
from game.common.runs.piloting import Film
from game.shell.pages.playing import Playing
from tests.support.games import frame_of, request_for, started
from tests.support.reading import words_in
from tests.support.shell import Sofa


@pytest.mark.parametrize(
    ("name", "draw_calls", "bytes_uploaded"),
    [("labyrinth", 24, 600), ("chase", 2, 0), ("hover", 48, 1200)],
)
def test_a_games_still_frame(headless, name, draw_calls, bytes_uploaded):
    run = started(GAMES[name], **({"cat": "none"} if name == "chase" else {"bundled": 3}))
    for frame in range(60):
        headless.present(frame_of(run, frame / 20, headless.pixels))
    headless.present(frame_of(run, 2.97, headless.pixels))
    gpu = headless.renderer.gpu
    assert 1 < gpu.draw_calls <= draw_calls
    assert gpu.bytes_uploaded <= bytes_uploaded


def test_no_shader_is_compiled_after_a_games_first_frame(headless):
    for game in GAMES.values():
        film, programs = (
            Film(game, request_for(game, 1), rate=4).next_frame,
            headless.renderer.gpu.program,
        )
        programs.cache_clear()
        headless.present(film(headless.pixels))
        compiled = programs.cache_info().misses
        for _ in range(25):
            headless.present(film((320, 240)))
        assert programs.cache_info().misses == compiled


@pytest.mark.parametrize("name", ["labyrinth", "hover"])
def test_leaving_out_the_chunks_that_walls_hide_changes_no_picture(headless, name):
    def play(hides):
        film, pictures, calls = (
            Film(GAMES[name], request_for(GAMES[name], 5), rate=1).next_frame,
            [],
            0,
        )
        for _ in range(14):
            frame = film((480, 270))
            chunks = frame.views[0].scene.chunks
            if not hides:
                chunks._maybe_visible = lambda _: {
                    (x, z) for x in range(-9, 20) for z in range(-9, 20)
                }
            headless.present(frame)
            pictures.append(np.asarray(headless.picture()).astype(int))
            calls += headless.renderer.gpu.draw_calls
        return np.array(pictures), calls

    (fewer, fewer_calls), (every, every_call) = play(hides=True), play(hides=False)
    assert fewer_calls < 0.9 * every_call
    assert (abs(fewer - every).max(axis=3) > 24).sum(axis=(1, 2)).max() < 10


@pytest.mark.parametrize("name", ["wars", "labyrinth", "hover"])
def test_a_game_looks_the_same_on_the_path_that_a_gpu_takes(headless, name, monkeypatch):
    film, gpu = Film(GAMES[name], request_for(GAMES[name], 5), rate=3), headless.renderer.gpu
    other = Film(GAMES[name], request_for(GAMES[name], 5), rate=3)
    for _ in range(8):
        pictures = []
        for each, is_software in (film, True), (other, False):
            monkeypatch.setattr(gpu, "is_software", is_software)
            headless.present(each.next_frame((480, 270)))
            pictures.append(np.asarray(headless.picture()).astype(int))
        assert (abs(pictures[0] - pictures[1]).max(axis=2) > 40).sum() < 200


def test_no_clock_runs_until_the_picture_is_whole_and_progress_shows_meanwhile():
    sofa, game = Sofa(), GAMES["labyrinth"]
    sofa.session.open(page := Playing.of(sofa.session, game, request_for(game, 1)))
    sofa.wait(0).session.handle(FrameTimed(0, 0, loaded=0.5), sofa.now)
    sofa.session.handle(Press("key:W"), sofa.now)
    sofa.session.advance(now := sofa.now + 0.2)
    assert "Building the level" in words_in(sofa.session.frame(now, sofa.size))
    assert page.run.progress == 0
    assert "Building" not in sofa.wait(0.2).play(0.5).words and 25 <= page.run.progress <= 30
