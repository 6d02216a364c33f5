"""A user's game, and the program that runs it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.audio.placing import Cue, heard_from
from engine.audio.synth import Sound, Synth, Wave
from engine.colour import BLACK, BRIGHTEST_FLAT, WHITE, Colour, ColourLike
from engine.feedback import Feedback
from engine.frame import Frame, View
from engine.hud.canvas import Canvas, Font
from engine.input.events import Event
from engine.input.held import Keys
from engine.program import Program
from engine.rect import Point, Rect, Size
from engine.scene.camera import Camera
from engine.scene.scene import Scene
from engine.scene.vector import Vec3, Vector, finite
from engine.spelling import check_spelling
from engine.ticks import LONGEST_STALL


@dataclass
class Label:
    """A line of text over the picture. Change its fields at any time."""

    text: str
    at: Point = (20, 28)  # pixels from the top left to the middle of its left end
    size: float = 22
    colour: ColourLike = WHITE

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "at":
            x, y = value
            value = finite(x), finite(y)
        elif name in ("size", "colour"):
            value = finite(value) if name == "size" else Colour.of(value, BRIGHTEST_FLAT)
        elif name != "text":
            check_spelling("a label", name, ("text", "size", "colour"))
        super().__setattr__(name, value)


class _Labels(list[Label]):
    """A list, to which a tuple may be added too."""

    def append(self, label: Label) -> None:
        if not isinstance(label, Label):
            raise TypeError(f"labels holds a Label for each line of text, not {label!r}")
        super().append(label)

    def __add__(self, others: Iterable[Any]) -> list[Any]:
        return _Labels([*self, *others])


class App:
    """Subclass this, fill `scene` and move things in `update`. docs/engine.md shows how."""

    finished = False
    camera = Camera((0, 1, 4))
    background: ColourLike = BLACK
    dt = 0.0  # seconds since the last update

    @cached_property
    def scene(self) -> Scene:
        return Scene()

    @cached_property
    def labels(self) -> list[Label]:
        return _Labels()

    @cached_property
    def sounds(self) -> Mapping[str, Sound]:
        return {}

    @cached_property
    def keys(self) -> Keys:
        return self._engine_program.keys

    @cached_property
    def _engine_program(self) -> "AppProgram":
        return AppProgram(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "background":
            Colour.of(value)
        elif name == "camera" and type(self).views is App.views and not isinstance(value, Camera):
            raise TypeError(f"an app's camera is a Camera, not {value!r}")
        check_spelling("an app", name, ("background",))
        super().__setattr__(name, value)

    def update(self, now: float) -> None:
        """Moves the game on to this time, in seconds. It is called before each frame."""

    def views(self, size: Size) -> Sequence[View]:
        """What to draw in a window of this size."""
        return [View(self.scene, self.camera, (0, 0, *size))]

    def play(self, sound: str, at: Vec3 | None = None) -> None:
        """Plays one of `sounds`, from a place in the scene if one is given."""
        if sound not in self.sounds:
            raise KeyError(f"there is no sound called {sound!r} in {type(self).__name__}.sounds")
        ear, (x, _, z) = self.camera, self.camera.position if at is None else Vector.of(at)
        cue = Cue(sound, 0, *heard_from(ear.position[::2], ear.heading, (x, z)))
        self._engine_program.feedback.cues.append(cue)


class AppProgram(Program):
    def __init__(self, app: App) -> None:
        self.keys = Keys()
        self._app, self._updated = app, 0.0

    def handle(self, event: Event, now: float) -> None:
        super().handle(event, now)
        self.keys.handle(event)
        self._app.finished = self._app.finished or self.finished

    def advance(self, now: float) -> Feedback:
        app = self._app
        app.dt, self._updated = min(now - self._updated, LONGEST_STALL), now
        app.update(now)
        self.finished = app.finished
        self.keys.forget_taps()
        return self.feedback.take()

    def frame(self, now: float, size: Size) -> Frame:
        app = self._app
        frame = Frame(now, app.views(size), (), Colour.of(app.background, BRIGHTEST_FLAT))
        if app.labels:
            frame.huds = [hud := self.hud]
            hud.begin(1, Rect(0, 0, *size))
            labels = ((str(each.text), each.at, each.size, each.colour) for each in app.labels)
            hud.show(_paint_labels, tuple(labels))
        return frame

    def make_sounds(self, synth: Synth) -> dict[str, Wave]:
        return {name: sound.wave(synth) for name, sound in self._app.sounds.items()}


def program_of(app: App | Program) -> Program:
    if isinstance(app, Program):
        return app
    if not isinstance(app, App):
        raise TypeError(f"an app is an instance of a subclass of App, not {app!r}")
    for name, sound in app.sounds.items():
        if not isinstance(sound, Sound):
            raise TypeError(f"sounds[{name!r}] must be a Sound, not {sound!r}")
    app._engine_program.has_sounds = bool(app.sounds)
    return app._engine_program


def _paint_labels(canvas: Canvas, labels: tuple[tuple[str, Point, float, ColourLike], ...]) -> None:
    for text, at, size, colour in labels:
        canvas.text(text, at, Font(size), Colour.of(colour))
