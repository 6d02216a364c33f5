"""Culling leaves out most things, and nothing that shows."""

import gc
import math
import weakref
from itertools import product

import numpy as np
import pytest

from engine import Camera, MeshBuilder, Pen, Scene, View, shapes
from engine.frame import Frame
from engine.scene.culling import Boxes, Frustum
from engine.scene.mesh import merged
from engine.scene.vector import axes

FIELD = merged([shapes.block(0.5, 1.2).moved(x, z) for x, z in product(range(0, 20, 2), repeat=2)])
CAMERAS = [
    Camera((9, 0.2, 9), 0.2),
    Camera((3, 0.5, 7), 1.6, pitch=0.3, roll=0.5),
    Camera((11.3, 0.2, 5.1), -1.5, pitch=-0.4, roll=-2),
    Camera((10, 6, 15), 0.4, pitch=-0.6, span=6),
]


def picture(headless, *views):
    headless.present(Frame(0, views))
    return np.asarray(headless.picture()).astype(int)


def scenery(mesh):
    scene = Scene()
    scene.add_scenery(mesh)
    return scene


@pytest.mark.parametrize("camera", CAMERAS)
def test_scenery_is_culled_and_looks_like_the_whole_mesh(headless, camera):
    whole, field, area = Scene(), scenery(FIELD), (0, 0, *headless.pixels)
    whole.add(FIELD)
    culled = picture(headless, View(field, camera, area))
    assert (
        0 < headless.renderer._views._batches[field.batches[0]]._face_count < 0.6 * len(FIELD.faces)
    )
    differs = abs(culled - picture(headless, View(whole, camera, area))).max(axis=2) > 40
    assert differs.sum() < culled.any(axis=2).sum() / 200


def test_each_view_of_one_scene_is_culled_for_its_own_camera(headless):
    scene = scenery(FIELD)
    views = [View(scene, CAMERAS[n], (640 * n, 0, 640, 720)) for n in (0, 1)]
    apart = [picture(headless, view) for view in views]
    assert all(pixels.any() for pixels in apart)
    assert np.array_equal(picture(headless, *views), sum(apart))


def test_a_piece_shows_only_within_its_range(headless):
    mesh = MeshBuilder()
    with mesh.piece(within=5):
        mesh.dot((0, 0, 0), Pen(radius=0.2))
    scene = scenery(mesh.build())
    views = (View(scene, Camera((0, 0, z)), (0, 0, 1280, 720)) for z in (4.9, 5.1))
    assert [picture(headless, view).any() for view in views] == [True, False]


@pytest.mark.parametrize("aspect", [0.01, 1, 16 / 9, 6])
def test_a_frustum_holds_its_cameras_view_and_no_more(aspect):
    for heading, pitch, roll in np.random.default_rng(0).uniform(-4, 4, (100, 3)).tolist():
        camera = Camera((900, 2, -3), heading, pitch, roll)
        lens = camera.lens(aspect)
        right, up = lens.half_extent
        inside = [(x * right, y * up, -1) for x, y in product((-0.9, 0.9), repeat=2)]
        outside = [(1.1 * right, 0, -1), (0, -1.1 * up, -1), (0, 0, 1)]
        points = 50 * np.array(inside + outside) @ np.reshape(axes(heading, pitch, roll), (3, 3))
        points += camera.position
        frustum = Frustum(camera.position, camera.projection(lens))
        assert sorted(Boxes(points, points).in_view(frustum)) == [0, 1, 2, 3]


def test_boxes_come_nearest_first():
    camera = Camera((1, 0, 0), math.pi / 2)
    points = [(x, 0, 0) for x in (7, -4, 3, 12)]
    frustum = Frustum(camera.position, camera.projection(camera.lens(1)))
    assert Boxes(points, points).in_view(frustum) == [2, 0, 3]


def test_among_many_boxes_a_walking_eye_misses_none_that_is_in_range():
    random = np.random.default_rng(0)
    centres, ranges = random.uniform(0, 60, (5000, 3)), random.uniform(1, 20, 5000)
    boxes, sees_everything = Boxes(centres - 0.1, centres + 0.1, ranges), (0,) * 15 + (1,)
    for step in range(60):
        eye = (10 + 0.7 * step, 30, 30)
        in_range = (np.linalg.norm(centres - eye, axis=1) < ranges).nonzero()[0]
        assert sorted(boxes.in_view(Frustum(eye, sees_everything))) == in_range.tolist()


def test_a_gpu_is_sent_scenery_whole_and_draws_the_same_for_any_camera(headless, monkeypatch):
    scene, area = scenery(FIELD), (0, 0, *headless.pixels)
    culled = [picture(headless, View(scene, camera, area)) for camera in CAMERAS]
    monkeypatch.setattr(headless.renderer.gpu, "is_software", False)
    for camera, expected in zip(CAMERAS, culled, strict=True):
        differs = abs(picture(headless, View(scene, camera, area)) - expected).max(axis=2) > 40
        assert differs.sum() < expected.any(axis=2).sum() / 200
    picture(headless, View(scene, Camera(camera.position, heading=3), area))
    assert headless.renderer.gpu.bytes_uploaded == 224  # only the view's own block


def test_a_gpu_sorts_small_pieces_afresh_beside_a_large_one(headless, monkeypatch):
    monkeypatch.setattr(headless.renderer.gpu, "is_software", False)
    builder, (width, height) = MeshBuilder(), headless.pixels
    with builder.piece():
        builder.face([(-500, -5, 500), (500, -5, 500), (0, -5, -500)], (0, 0, 0))
    with builder.piece():
        builder.stroke((-1, 0, 1), (1, 0, 1), Pen((1, 0, 0), radius=0.2))
    with builder.piece():
        builder.stroke((0, -1, -1), (0, 1, -1), Pen((0, 0, 1), radius=0.2))
    scene, cameras = scenery(builder.build()), (Camera((0, 0, 4)), Camera((0, 0, -4), math.pi))
    views = [View(scene, camera, (0, 0, width, height)) for camera in cameras]
    assert [picture(headless, view)[height // 2, width // 2].argmax() for view in views] == [0, 2]


def test_a_drawn_scene_is_freed_even_if_its_nodes_lead_back_to_it(headless):
    scene = Scene()
    scene.add(shapes.block()).owner = scene
    picture(headless, View(scene, Camera((0, 0, 3)), (0, 0, *headless.pixels)))
    dropped, scene = weakref.ref(scene), None
    picture(headless)
    gc.collect()
    assert dropped() is None
