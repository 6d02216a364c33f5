"""A cage is traced in one quad. Twelve strokes show what it should look like."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image, ImageFilter

from engine.frame import Frame, View
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.mesh import Cage, MeshBuilder, Pen
from engine.scene.model import Model
from engine.scene.scene import Scene

PEN = Pen(radius=0.006, glow=0, heat=0, lift=0)
WIDTH = 0.3


def stroked():
    mesh = MeshBuilder()
    for start, end in combinations(product((-WIDTH / 2, WIDTH / 2), repeat=3), 2):
        if math.isclose(math.dist(start, end), WIDTH):
            mesh.stroke(start, end, PEN)
    return mesh.build()


def lit(headless, shape, camera=None, **placing):
    scene = Scene()
    node = scene.add(Model(shape))
    for name, value in placing.items():
        setattr(node, name, value)
    view = View(scene, camera or Camera((0, 0, 0)), Rect(0, 0, *headless.pixels))
    headless.present(Frame(1, [view]))
    return np.asarray(headless.picture())[..., 1] > 100


def widened(mask):
    return np.asarray(Image.fromarray(mask.astype("u1")).filter(ImageFilter.MaxFilter(9))) > 0


@pytest.mark.parametrize(
    "placing",
    [
        {"position": (0, 0, -1.5)},  # straight along an axis
        {"position": (0, -0.15, -2), "heading": 0.3},  # its top is seen edge on
        {"position": (0.9, 0.5, -1.4), "spin": 0.8},
        {"position": (-0.3, 0.2, -1), "heading": 1, "pitch": 0.5, "roll": 2},
        {"position": (0.62, -0.1, -0.6), "heading": 0.4},  # partly off the screen
        {"position": (1, 0, -5), "heading": 0.7, "scale": 2},
    ],
)
def test_a_cage_has_the_edges_of_a_cube_and_no_others(headless, placing):
    camera = Camera((0, 0, 0), heading=0.05, pitch=0.02, roll=-0.1)
    traced, drawn = (lit(headless, s, camera, **placing) for s in (Cage(WIDTH, PEN), stroked()))
    assert drawn.sum() > 1000
    assert not (traced & ~widened(drawn)).any()
    assert not (drawn & ~widened(traced)).any()


@pytest.mark.parametrize(
    "placing",
    [{"position": (0, 0, 1)}, {"position": (0, 0, -0.1)}, {"position": (0, 0, -1), "scale": 0}],
)
def test_a_cage_behind_the_eye_or_round_it_or_of_no_size_is_not_seen(headless, placing):
    assert not lit(headless, Cage(WIDTH, PEN), **placing).any()
