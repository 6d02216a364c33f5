"""The public names: each mistake with them either works, or raises at the line that is wrong."""

import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import engine
from engine import (
    App,
    Camera,
    Colour,
    Label,
    Light,
    MeshBuilder,
    Particles,
    Pen,
    Scene,
    Sound,
    loop,
    shapes,
)
from engine.app import program_of
from engine.audio.mixer import Mixer
from engine.frame import Frame, View
from engine.hud.hud import Hud
from engine.input.events import Press
from engine.input.held import Held
from engine.program import Activity
from engine.rect import Rect

SPARK = {"origin": (0, 0, 0), "velocity": (0, 0, 0), "life": 1, "colour": (1, 1, 1), "size": 1}
AREA = Rect(0, 0, 1280, 720)
BALL = shapes.ball(0.2)


def picture(headless, scene):
    headless.present(Frame(0, [View(scene, Camera((0, 0, 3)), AREA)]))
    return np.asarray(headless.picture())


def lit_halves(headless, scene):
    return [bool(half.any()) for half in np.split(picture(headless, scene), 2, axis=1)]


def test_the_page_describes_every_public_name():
    page = (Path(__file__).parents[2] / "docs" / "engine.md").read_text()
    names = [*engine.__all__, *(f"shapes.{name}" for name in shapes.__all__)]
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []


def test_importing_it_and_building_a_scene_loads_no_device():
    code = "import sys; from engine import *; App().scene.add(shapes.block()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engine.scene.scene" in loaded
    assert not {"moderngl", "sdl2", "sounddevice"} & set(loaded)


def test_a_shape_in_two_scenes_shows_each_only_its_own_nodes(headless):
    first, second = Scene(), Scene()
    first.add(BALL, position=(-1, 0, 0))
    second.add(BALL, position=(1, 0, 0))
    seen = [lit_halves(headless, scene) for scene in (first, second, first)]
    assert seen == [[True, False], [False, True], [True, False]]


def test_a_removed_node_takes_its_children_and_stays_away(headless):
    scene = Scene()
    parent = scene.add(BALL, position=(-1, 0, 0))
    child = scene.add(BALL, parent, position=(0, 1, 0))
    scene.add(BALL, position=(1, 0, 0))
    assert lit_halves(headless, scene) == [True, True]
    parent.remove()
    parent.remove()
    child.position = (0, -1, 0)
    assert lit_halves(headless, scene) == [False, True]


def test_arrays_and_three_numbers_serve_as_positions_and_colours(headless):
    scene = Scene()
    node = scene.add(BALL, position=np.array([-2, 0, 0]), colour=np.array([0, 1, 0]))
    node.position += (1, 0, 0)
    node.position = (0.5, 0, 0) + node.position - np.array([-0.5, 0, 0])
    assert node.position == (0, 0, 0)
    red, green, _ = picture(headless, scene)[360, 640]
    assert green == 255 > 2 * red
    assert Camera(np.zeros(3)) == Camera(2 * node.position)
    assert Light(np.ones(3), colour=[1, 0, 0]).colour == Pen((1, 0, 0)).colour == (1, 0, 0, 1)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda scene: scene.add(scale=(1, 2, 1)), "scale cannot be .* one number"),
        (lambda scene: scene.add(position=(1, 2)), "position cannot be"),
        (lambda scene: scene.add(colour="red"), "three or four numbers"),
        (lambda scene: scene.add(positon=(1, 2, 3)), "no property called positon"),
        (lambda scene: scene.add(MeshBuilder()), "a built mesh"),
        (lambda scene: scene.add(parent=Scene().add()), "same scene"),
        (lambda scene: scene.add_instances(BALL).place([1, 2, 3]), r"\(copies, 3\)"),
        (lambda _: Label("a", colour=(1, 1)), "three or four numbers"),
        (lambda _: App().keys.amount("w"), "like 'key:W'"),
        (lambda _: App().keys.tapped("key:W", "key:Spcae"), "no control called 'key:Spcae'"),
        (lambda _: App().keys.axis("pad:stickleft", "pad:stikright"), "no control called"),
        (lambda scene: setattr(scene.add(), "color", (1, 0, 0)), "Did you mean colour"),
        (lambda scene: setattr(scene.add(), "Position", (1, 0, 0)), "Did you mean position"),
        (lambda _: setattr(Label("a"), "color", (1, 0, 0)), "Did you mean colour"),
        (lambda _: Label("a", at=(1, math.nan)), "finite"),
        (lambda scene: scene.add(position=(0, math.nan, 0)), "position cannot be .* finite"),
        (lambda scene: scene.add(heading=math.inf), "heading cannot be .* finite"),
        (lambda scene: scene.add(colour=(0, math.nan, 0)), "from 0 to 1"),
        (lambda scene: scene.add(colour=(0, 300, 0)), "one is 300"),
        (lambda scene: scene.add(colour=0x45DCFF), "three or four numbers"),
        (lambda scene: scene.add_instances(BALL).place([(0, math.nan, 0)]), "finite"),
        (lambda _: MeshBuilder().stroke((0, 0, 0), (math.nan, 0, 0), Pen()), "finite"),
        (lambda _: Camera((math.nan, 0, 0)), "finite"),
        (lambda _: Camera(heading=math.nan), "finite"),
        (lambda _: Camera(near=0), "0 < near"),
        (lambda _: Sound("a.wav"), "pitch in hertz and not 'a.wav'"),
        (lambda _: Sound(440, "CEG"), "semitones"),
        (lambda _: shapes.ground(1, np.ones((4, 4))), r"\(rows, columns, 3\)"),
        (lambda _: engine.screenshot(App), "an instance"),
        (lambda _: App().play("coin"), "no sound called 'coin'"),
        (lambda _: Sound(0), "pitch"),
        (lambda _: Sound(ring=math.nan), "finite"),
        (lambda _: shapes.ball(math.nan), "finite"),
        (lambda _: Camera(far=math.inf), "finite"),
        (lambda _: Particles(1).emit(1, **SPARK | {"born": math.nan}), "born must be finite"),
        (lambda scene: setattr(scene.add(), "sclae", 2), "Did you mean scale"),
        (lambda scene: setattr(scene.add(), "pich", 2), "Did you mean pitch"),
        (lambda scene: setattr(scene, "ligth", Light()), "Did you mean light"),
        (lambda _: setattr(App(), "backgroud", (0, 0, 0)), "Did you mean background"),
        (lambda _: setattr(App(), "background", "red"), "three or four numbers"),
        (lambda _: setattr(App(), "camera", (0, 1, 2)), "is a Camera"),
        (lambda _: App().labels.append("Hello"), "a Label for each"),
        (lambda _: program_of(type("A", (App,), {"sounds": {"a": "a.wav"}})()), "must be a Sound"),
        (lambda _: shapes.ground(1, np.ones((4, 4, 3)), np.ones((3, 3))), "heights must"),
    ],
)
def test_a_mistake_raises_where_it_is_made(mistake, words):
    with pytest.raises((AttributeError, KeyError, TypeError, ValueError), match=words):
        mistake(Scene())


@pytest.mark.parametrize("given", [(255, 51, 0), Colour(255, 51, 0), (255.0, 51.0, 0.0, 255.0)])
def test_a_colour_may_run_to_255(given):
    scene, pool, orange = Scene(), Particles(1), pytest.approx((1, 0.2, 0, 1))
    (copies := scene.add_instances(BALL)).place([(0, 0, 0)], colours=[given])
    pool.emit(1, origin=(0, 0, 0), velocity=(0, 0, 0), born=0, life=1, colour=given, size=1)
    assert scene.add(colour=given).colour == orange
    assert Pen(given).colour == Label("", colour=given).colour == Light(colour=given).colour
    assert (Pen(given).colour, tuple(np.frombuffer(copies.data, "f4")[12:16])) == (orange, orange)
    assert (*pool.pool["colour"][0], 1) == orange


def test_a_dark_colour_in_bytes_is_dark():
    dark, app = pytest.approx((5 / 255, 5 / 255, 8 / 255, 1)), App()
    app.background = (5, 5, 8)
    assert program_of(app).frame(0, (4, 4)).background == dark
    assert Scene().add(colour=np.array((5, 5, 8), np.uint8)).colour == dark
    assert Light(colour=(102, 51, 0)).colour == pytest.approx((0.4, 0.2, 0, 1))


def test_a_tuple_may_be_added_to_the_labels():
    assert App().labels + (Label("a"),) == [Label("a")]


def test_a_colour_may_still_be_brighter_than_white():
    assert Scene().add(colour=(12, 6, 2)).colour == (12, 6, 2, 1)
    assert Pen(Colour(1, 0.5, 0).dimmed(10)).colour == (10, 5, 0, 1)
    assert Light(colour=(30, 20, 12)).colour == (30, 20, 12, 1)


@pytest.mark.parametrize(
    "colours",
    [
        np.full((2, 2, 3), (1, 0.2, 0)),
        np.full((2, 2, 4), (1, 0.2, 0, 1)),
        np.full((2, 2, 3), (255, 51, 0), np.uint8),
        Image.new("RGBA", (2, 2), (255, 51, 0, 255)),
    ],
)
def test_ground_shows_a_picture_of_floats_or_bytes_with_or_without_alpha(headless, colours):
    scene = Scene()
    scene.add(shapes.ground(2, colours), pitch=math.pi / 2)
    assert picture(headless, scene)[360, 640].tolist() == [255, 51, 0]


def test_an_apps_own_names_are_its_own(headless):
    class Mine(App):
        activity = advance = feedback = "mine"

        def __init__(self):
            self.hud, self.frame, self.keys = "mine", 0, 3
            self.labels.append(Label("A"))
            self.labels[0].ttl = self.scene.add().positions = self.scene.add().healing = 2

        def handle(self):
            raise NotImplementedError

        def update(self, now):
            self.frame += 1
            self.finished = self.frame == 3

    loop.run(program_of(app := Mine()), headless)
    assert (app.hud, app.frame, App().labels) == ("mine", 3, [])
    assert np.asarray(headless.picture()).any()


def test_an_app_may_give_a_key_its_everyday_name():
    program_of(app := App()).handle(Press("key:Right Ctrl"), 0)
    assert (app.keys.amount("key:ctrl"), app.keys.tapped("key:Enter")) == (1, False)


def test_instances_move_together_and_keep_their_colours(headless):
    scene = Scene()
    balls = scene.add_instances(BALL)
    balls.place([(-1, 0, 0), (-1, 1, 0)], colours=(0, 0, 1))
    assert lit_halves(headless, scene) == [True, False]
    balls.place(np.array([(0, 0, 0), (1, 1, 0)]))
    red, _, blue = picture(headless, scene)[360, 640]
    assert (blue, red < 128, headless.renderer.gpu.draw_calls) == (255, True, 1)
    balls.place([])
    assert not picture(headless, scene).any()


def test_an_instances_heading_turns_it_as_a_nodes_does(headless):
    bar, by_node, in_bulk = shapes.block(2, 0.2, 0.4), Scene(), Scene()
    by_node.add(bar, heading=0.7)
    in_bulk.add_instances(bar).place([(0, 0, 0)], headings=[0.7])
    assert np.array_equal(picture(headless, by_node), picture(headless, in_bulk))


@pytest.mark.parametrize("spelling", ["key:W", "key:w"])
def test_held_takes_a_control_as_an_event_spells_it(spelling):
    held = Held()
    held.handle(Press("key:W"))
    assert (held.amount(spelling), held.tapped(spelling)) == (1, True)


def test_held_can_follow_one_pad():
    held = Held(pad=2)
    held.handle(Press("pad:a", 1))
    held.handle(Press("pad:b", 2))
    assert held.axis("pad:a", "pad:b") == 1


class TestPanels:
    def test_a_method_or_a_closure_is_painted_afresh_and_nothing_piles_up(self):
        class Counter:
            count = 0

            def paint(self, canvas):
                self.count += 1

        hud, counter = Hud(), Counter()
        for _ in range(50):
            hud.begin(1, AREA)
            hud.show(counter.paint)
            hud.show(lambda canvas: counter.paint(canvas))
            hud.show(lambda canvas: None)
        assert (counter.count, len(hud._shown) + len(hud._last_shown)) == (100, 2)

    def test_an_argument_that_could_change_unseen_is_refused(self):
        hud = Hud()
        hud.begin(1, AREA)
        with pytest.raises(TypeError, match="unhashable"):
            hud.show(lambda canvas, lines: None, ["a line"])


class Countdown(App):
    def __init__(self):
        self.labels, self.frames = [Label("")], 0

    def update(self, now):
        self.frames += 1
        self.labels[0].text = "M" * self.frames
        self.finished = self.frames == 5


def test_the_loop_runs_with_no_window(headless):
    loop.run(program_of(app := Countdown()), headless)
    columns = np.asarray(headless.picture()).any(axis=(0, 2)).nonzero()[0]
    assert (app.frames, 70 < np.ptp(columns) < 90) == (5, True)


def test_an_idle_app_waits_between_frames_for_most_of_the_time(headless, monkeypatch):
    """Here each frame takes a hundredth of a second of the processor, by a clock of its own."""
    app, waits = Countdown(), []
    program_of(app).activity = lambda now: Activity.IDLE if app.frames > 2 else Activity.BUSY
    monkeypatch.setattr("time.process_time", lambda: app.frames / 100)
    monkeypatch.setattr("time.perf_counter", lambda: app.frames / 100)
    monkeypatch.setattr(headless, "events", lambda wait=0: waits.append(wait) or [])
    loop.run(program_of(app), headless)
    assert waits[:2] == [0, 0]
    assert [0.01 / (0.01 + wait) for wait in waits[2:4]] == pytest.approx([0.08] * 2)


def test_a_sound_is_played_from_its_place():
    app = App()
    app.sounds = {"ping": Sound(1000)}
    app.play("ping", at=(-5, 0, 4))
    mixer = Mixer(48000, program_of(app).make_sounds)
    mixer.play(program_of(app).advance(0).cues)
    left, right = np.concatenate([mixer.mix(480) for _ in range(100)]).T
    assert abs(np.fft.rfft(left)).argmax() == 1000
    assert abs(left).max() > 4 * abs(right).max()
    assert not program_of(app).advance(0).cues
