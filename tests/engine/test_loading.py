"""Slow work is done in the background, and no frame of a window waits for it."""

import threading

import numpy as np

from engine import Camera, Scene, View
from engine.frame import Frame, Inset
from engine.rect import Rect
from engine.scene.picture import Picture
from engine.scene.surface import Surface, quads
from engine.scene.texture import Layer, Texture
from tests.support.desktop import eventually

AREA = Rect(0, 0, 1280, 720)
RED, GREEN = (
    np.full((64, 64, 4), texel, np.uint8) for texel in ((255, 0, 0, 255), (0, 255, 0, 255))
)


def middle(headless, frame):
    """As a window draws it."""
    headless.renderer.draw(frame, headless._target, headless.pixels, waits=False)
    return headless.picture().getpixel((640, 360))


def test_a_view_stays_clear_until_its_texture_is_made_and_sent(headless):
    release, scene = threading.Event(), Scene()
    texture = Texture(lambda: [Layer(RED)] * 5 if release.wait(30) else [])
    scene.add(Surface(quads((-1, -1, -1), (2, 0, 0), (0, 2, 0)), texture))
    frame, uploads = Frame(0, [View(scene, Camera(), AREA)]), []
    assert (middle(headless, frame), headless.loaded < 1) == ((0, 0, 0), True)
    release.set()

    def is_shown():
        colour = middle(headless, frame)
        uploads.append(headless.renderer.gpu.bytes_uploaded // RED.nbytes)
        assert (headless.loaded < 1) == (colour == (0, 0, 0))
        return headless.loaded == 1

    eventually(is_shown)
    assert sum(uploads) == 5


def test_a_picture_keeps_its_old_pixels_until_the_new_are_painted(headless):
    release, picture = threading.Event(), Picture()
    frame = Frame(0, [], insets=[Inset(picture, AREA)])
    picture.paint(lambda: RED)
    eventually(lambda: middle(headless, frame) == (255, 0, 0))
    picture.paint(lambda: GREEN if release.wait(30) else RED)
    assert (middle(headless, frame), headless.loaded, headless.is_final) == ((255, 0, 0), 1, False)
    release.set()
    eventually(lambda: middle(headless, frame) == (0, 255, 0))
    picture.patch(24, 24, RED[:16, :16].copy())
    assert (middle(headless, frame), headless.loaded < 1) == ((255, 0, 0), False)
