"""Culling leaves out most things, and nothing that shows."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.frames import ours
from engine.colour import WHITE
from engine.frame import Frame, View
from engine.rect import Rect
from engine.render.instances import CROWD
from engine.render.passes import make
from engine.render.views import SETTLING_DRAWS
from engine.scene.cage import Cage
from engine.scene.camera import Camera
from engine.scene.horizon import Horizon, Outlines
from engine.scene.mesh import MeshBuilder, Pen
from engine.scene.model import Material, Model
from engine.scene.particles import Look, Particles
from engine.scene.scene import Scene
from game.wars.view import scenery

CAMERAS = [
    Camera((9, 0.5, 9), 0.2),
    Camera((9, 0.5, 9), 2.3),
    Camera((3, 0.5, 8), 1.6, pitch=0.3, roll=0.5),
    Camera((11.3, 0.2, 5.1), -1.5, pitch=-0.4, roll=-2),
    Camera((9, 1.1, 12.7), 4, pitch=-1.5),
    Camera((8.1, 0.5, 8), 1),  # inside a pillar
]


def full_hall():
    scene = scenery.hall_scene(21)
    scenery.add_dust(scene, 21)
    return scene


@pytest.fixture
def look(headless, monkeypatch):
    """Gives the picture after so many frames from one place, and the vertices that it took."""
    vertices = []

    def counted(draws, gpu):
        vertices.extend(draw.vertices * draw.instances for draw in draws)
        make(draws, gpu)

    monkeypatch.setattr("engine.render.views.make", counted)

    def look(scene, camera, frames):
        for eye in [Camera((1, 0.5, 1)), *[camera] * frames]:
            vertices.clear()
            headless.present(Frame(1, [View(scene, eye, Rect(0, 0, *headless.pixels))]))
        return np.asarray(headless.picture()).astype(int), sum(vertices)

    return look


def stray_pixels(one, other):
    return (abs(one - other).max(axis=2) > 24).sum()


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize(
    "build", [lambda: ours.build("swarm")[0], full_hall], ids=["swarm", "hall"]
)
def test_an_eye_that_settles_draws_less_and_sees_the_same(look, monkeypatch, build, camera):
    monkeypatch.setattr("engine.scene.sight.HEADING_STEP", 1e-6)
    scene = build()
    moving, many = look(scene, camera, 1)
    settled, fewer = look(scene, camera, SETTLING_DRAWS + 1)
    assert fewer < 0.8 * many
    assert stray_pixels(moving, settled) < 20
    assert look(scene, camera, 1)[1] == many


@pytest.mark.parametrize("camera", CAMERAS[:3])
def test_culling_a_crowd_leaves_most_of_it_out_and_changes_no_picture(look, monkeypatch, camera):
    culled, few = look(ours.build("swarm")[0], camera, 1)
    monkeypatch.setattr("engine.render.particles.THRONG", math.inf)
    monkeypatch.setattr(Horizon, "hides", lambda _, things: things.nearest < 0)
    whole, every = look(ours.build("swarm")[0], camera, 1)
    assert few < every / 2
    assert stray_pixels(culled, whole) < 50


def square(z, clockwise=False, blocks_view=False):
    mesh, corners = MeshBuilder(), [(-1, -1, z), (1, -1, z), (1, 1, z), (-1, 1, z)]
    with mesh.piece(blocks_view=blocks_view):
        mesh.face(corners[::-1] if clockwise else corners, WHITE)
    return mesh.build()


@pytest.mark.parametrize("material", [Material(light=True), Material(see_through=True)])
def test_a_settled_eye_still_sees_the_back_of_what_has_two_sides(look, material):
    scene = Scene()
    scene.add_scenery(square(-4, clockwise=True), material)
    assert look(scene, Camera((0, 0, 0)), SETTLING_DRAWS + 1)[0][360, 640].all()


def test_a_camera_with_no_perspective_sees_the_same_however_long_it_stays(look):
    scene, camera = full_hall(), Camera((10, 6, 14), 0.4, pitch=-0.6, span=12)
    assert stray_pixels(*(look(scene, camera, n)[0] for n in (1, SETTLING_DRAWS + 1))) < 20


def test_particles_that_gain_a_parent_are_not_culled_by_where_they_were(look):
    scene, camera = Scene(), Camera((0, 0, 0))
    particles = scene.add_particles(Particles(1, Look.BALL, loop=True))
    particles.emit(1, origin=(0, 0, 3), velocity=0, born=0, life=2, colour=1, size=0.2)
    assert not look(scene, camera, SETTLING_DRAWS + 1)[0].any()
    particles.parent = scene.add()
    particles.parent.position = (0, 0, -6)
    assert look(scene, camera, SETTLING_DRAWS + 1)[0][360, 640].any()


def test_a_block_hides_nothing_from_a_camera_that_does_not_see_its_layer(headless):
    scene = Scene()
    scene.add_scenery(square(-2, blocks_view=True), Material(layers=1))
    scene.add_crowd(Model(Cage(0.3, Pen())), [(0, 0, -5)] * CROWD)
    for layers, draw_calls in (1, 2), (1, 1), (2, 1):  # a first frame draws every model
        view = View(scene, Camera((0, 0, 0), layers=layers), Rect(0, 0, *headless.pixels))
        headless.present(Frame(1, [view]))
        assert headless.renderer.gpu.draw_calls == draw_calls
    assert np.asarray(headless.picture()).any()


def random_boxes(random, count, largest):
    offsets = random.uniform((-9, -0.3, -9), (9, 0.3, 9), (count, 3)).T
    return offsets, random.uniform((0, 0.4, 0), (largest, 1, largest), (count, 3)).T


@given(st.integers(0, 2**32), st.integers(1, 30))
def test_a_horizon_hides_no_point_that_a_ray_can_reach(seed, count):
    random = np.random.default_rng(seed)
    (centres, halves), things = random_boxes(random, count, 1), random_boxes(random, 60, 0.5)
    horizon, outlines = Horizon(Outlines.of(centres, halves, 0)), Outlines.of(*things, 0)
    points = things[0][..., None] + things[1][..., None] * random.uniform(-1, 1, (3, 60, 40))
    low, high = ((centres + side * halves)[:, None, None] / points[..., None] for side in (-1, 1))
    enters, leaves = np.minimum(low, high).max(axis=0), np.maximum(low, high).min(axis=0)
    reached = ~((enters < leaves) & (leaves > 0) & (enters < 1)).any(axis=-1)

    assert not reached[horizon.hides(outlines)].any()
    left, right = (bearing[:, None] for bearing in horizon.gaps(outlines))
    in_gap = (np.arctan2(points[2], points[0]) - left) % math.tau <= right - left
    assert (in_gap | ~reached)[outlines.nearest > 0.01].all()


def test_a_gap_runs_from_one_blocks_side_to_the_others():
    blocks = Outlines.of(np.array([[-2, -2], [0, 0], [1, -1]]), np.full((3, 2), 0.5), 0)
    things = Outlines.of(
        np.array([[-9, -8], [0, 0], [0, 4]]), np.array([[0, 0], [1, 1], [4, 0.5]]), 0
    )
    horizon = Horizon(blocks)
    assert horizon.hides(things).tolist() == [False, True]
    left, right = horizon.gaps(things)
    assert (left[0], right[0]) == pytest.approx(math.pi + np.arctan([-0.2, 0.2]))
