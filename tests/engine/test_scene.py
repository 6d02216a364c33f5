import math
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from engine.colour import WHITE, Colour
from engine.frame import Frame, View
from engine.hud.canvas import QUAD_BYTES, Font
from engine.hud.hud import Hud
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.mesh import Cage, MeshBuilder, Paint, Pen
from engine.scene.model import INSTANCE, Model
from engine.scene.particles import Particles
from engine.scene.scene import Scene
from engine.scene.vector import axes
from engine.stopwatch import Stopwatch, part

NOSE, RIGHT_WING = np.array([0, 0, -1]), np.array([1, 0, 0])
AREA = Rect(0, 0, 1280, 720)


def dot_model():
    mesh = MeshBuilder()
    mesh.dot((0, 0, 0), Pen(radius=0.1, glow=0, heat=0, paint=Paint.COLOUR))
    return Model(mesh.build())


def picture(headless, scene, time=0, hud=None, camera=None):
    view = View(scene, camera or Camera((0, 0, 0)), Rect(0, 0, *headless.pixels))
    headless.present(Frame(time, [view], [hud] if hud else []))
    return np.asarray(headless.picture())


def middle_of(pixels):
    return np.argwhere(pixels > 60)[:, 1::-1].mean(axis=0)


def placed(heading, pitch=0, roll=0):
    return np.reshape(axes(heading, pitch, roll), (3, 3))


def test_heading_is_clockwise_pitch_is_nose_up_and_roll_is_right_side_down():
    turn = math.pi / 2
    assert NOSE @ placed(turn) == pytest.approx([1, 0, 0])
    assert NOSE @ placed(0, pitch=turn) == pytest.approx([0, 1, 0])
    assert RIGHT_WING @ placed(0, roll=turn) == pytest.approx([0, -1, 0])
    assert placed(0.4, 0.2, -0.3) == pytest.approx(
        placed(0, 0, -0.3) @ placed(0, 0.2) @ placed(0.4)
    )


@pytest.mark.parametrize("span", [0, 12])
def test_a_cameras_view_undoes_its_placement(span):
    camera = Camera((1, 2, 3), heading=0.4, pitch=0.2, roll=-0.3, span=span)
    lens = camera.lens(1.5)
    undone = placed(0.4, 0.2, -0.3) @ np.reshape(camera.projection(lens), (4, 4))[:3]
    assert undone.ravel() == pytest.approx(Camera().projection(lens)[:12], abs=1e-6)


def test_a_child_follows_its_parent_and_a_still_node_costs_nothing():
    scene = Scene()
    parent = scene.add(position=(5, 0, 0), heading=math.pi / 2, scale=2)
    scene.add(dot_model(), parent, position=(0, 0, -1), pitch=0.3)
    scene.refresh()
    (batch,) = scene.batches
    data, parent.position = batch.data, (5, 0, 0)
    expected = [*(2 * placed(math.pi / 2, 0.3)).ravel(), 7, 0, 0]
    assert INSTANCE.unpack(data)[:12] == pytest.approx(expected, abs=1e-6)
    scene.refresh()
    assert batch.data is data
    parent.visible = False
    scene.refresh()
    assert not batch.data


def test_any_number_of_instances_take_one_draw_call(headless):
    scene, model = Scene(), dot_model()
    for index in range(300):
        node = scene.add(model)
        node.position, node.colour = (index - 1, 0, -3), Colour(index == 0, index == 2, 0)
    pixels = picture(headless, scene)
    assert headless.renderer.gpu.draw_calls == 1
    assert middle_of(pixels[..., 0])[0] < 500 < 780 < middle_of(pixels[..., 1])[0]


def test_a_slanted_stroke_is_smooth_and_survives_the_near_plane(headless):
    mesh, scene = MeshBuilder(), Scene()
    mesh.stroke((-0.3, -0.2, 2), (0.4, -0.1, -4), Pen(glow=0, radius=0.01))
    scene.add_scenery(mesh.build())
    pixels = picture(headless, scene)[..., 0]
    assert len(np.unique(pixels)) > 100
    assert pixels[-1].max() == 255


def test_the_gpu_moves_particles_with_nothing_uploaded(headless):
    scene = Scene()
    scene.add_particles(Particles(4)).emit(
        1, origin=(0, 0, -3), velocity=(1, 0, 0), born=1, life=10, colour=WHITE, size=0.1
    )
    assert not picture(headless, scene, 0.5).any()
    first, second = (middle_of(picture(headless, scene, time)) for time in (1, 2))
    assert second - first == pytest.approx([360 / math.tan(math.pi / 6) / 3, 0], abs=1)
    assert headless.renderer.gpu.bytes_uploaded == 224
    assert not picture(headless, scene, 11.5).any()


PAINTED = []


def test_a_panel_is_painted_only_when_what_it_shows_changes():
    def paint(canvas, value):
        PAINTED.append(value)

    hud = Hud()
    for scale, value in ((1, "a"), (1, "a"), (1, "b"), (2, "b")):
        hud.begin(scale, AREA)
        hud.show(paint, value)
    assert PAINTED == ["a", "b", "b"]


def test_a_part_inside_another_counts_for_the_inner_one_alone(monkeypatch):
    monkeypatch.setattr("time.perf_counter_ns", iter([0, 10, 13, 20]).__next__)
    stopwatch, inner = Stopwatch(), part("inner")(lambda: 7)
    with stopwatch.timing("outer"):
        answer = inner()
    monkeypatch.undo()
    assert (answer, stopwatch.nanoseconds) == (7, {"outer": 17, "inner": 3})


@pytest.mark.parametrize("count", [6, 2000])
def test_thousands_of_cages_and_particles_take_two_draw_calls_and_upload_nothing(headless, count):
    scene, places = Scene(), np.random.default_rng(0).uniform(-9, 9, (count, 3))
    scene.add_instances(Cage(0.2, Pen())).place(places, spin=1)
    particles = scene.add_particles(Particles(count, loop=2))
    particles.emit(count, origin=places, velocity=1, born=0, life=2, colour=WHITE, size=0.1)
    for time in (0, 1):
        picture(headless, scene, time)
    assert (headless.renderer.gpu.draw_calls, headless.renderer.gpu.bytes_uploaded) == (2, 224)


def test_text_and_boxes_stay_crisp_between_pixels(headless):
    def paint(canvas, x):
        canvas.box(Rect(x, 10.3, 50, 20), WHITE)
        canvas.text("Hé→", (x, 100), Font(40), WHITE)

    pictures = []
    for x in (20, 20.2):
        hud = Hud()
        hud.begin(1.5, AREA)
        hud.show(paint, x)
        pictures.append(picture(headless, Scene(), hud=hud)[..., 0])
    assert np.array_equal(*pictures)
    assert set(np.unique(pictures[0][:60])) == {0, 255}
    assert np.count_nonzero(pictures[0][100:] == 255) > 400


def test_what_one_frame_drew_hides_nothing_in_any_later_one(headless):
    def wall_at(distance, colour):
        mesh, scene = MeshBuilder(), Scene()
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        mesh.face([(x * distance, y * distance, -distance) for x, y in corners], colour)
        scene.add_scenery(mesh.build())
        return scene

    near, far, too_near = (
        wall_at(0.11, Colour(1, 0, 0)),
        wall_at(390, Colour(0, 1, 0)),
        wall_at(0.09, WHITE),
    )
    for _ in range(2):
        seen = [picture(headless, scene)[360, 640].tolist() for scene in (near, far, too_near)]
        assert seen == [[255, 0, 0], [0, 255, 0], [0, 0, 0]]


def test_a_large_picture_loses_its_empty_corners_and_nothing_else(headless):
    triangle = (np.tri(120, 150) * np.linspace(9, 255, 150)).astype(np.uint8)
    hud = Hud()
    hud.begin(1, AREA)
    hud.show(
        lambda canvas: canvas.picture("it", lambda: Image.fromarray(triangle), (75, 60), WHITE)
    )
    assert (picture(headless, Scene(), hud=hud)[:120, :150, 0] == triangle).all()
    half_sizes = np.frombuffer(hud.panels[0], "f4").reshape(-1, QUAD_BYTES)[:, 2:4]
    assert 4 * half_sizes.prod(axis=1).sum() < 0.5 * triangle.size


def test_the_engine_imports_without_a_warning_where_nothing_is_compiled_yet(tmp_path):
    flags = "-W", "error", "-B", "-X", f"pycache_prefix={tmp_path}"
    subprocess.run(
        [sys.executable, *flags, "-c", "import engine.scene.scene, engine.frame"], check=True
    )


def test_a_ball_still_shows_when_its_centre_has_left_the_view(headless):
    scene, camera = Scene(), Camera((0, 0, 0), fov_y=90)
    edge = headless.pixels[0] / headless.pixels[1]
    ball = {"origin": (edge + 0.01, 0, -1), "velocity": (0, 0, 0), "colour": (1, 0, 0), "size": 0.1}
    scene.add_particles(Particles(1, "ball")).emit(1, born=0, life=2, **ball)
    headless.present(Frame(1, [View(scene, camera, (0, 0, *headless.pixels))]))
    assert np.asarray(headless.picture())[360, -3, 0] > 100
