"""A program, as the loop runs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from engine.audio.placing import Cue, heard_from
from engine.audio.synth import Sound, Synth, Wave
from engine.colour import BLACK, WHITE, Colour, ColourLike
from engine.feedback import Feedback
from engine.frame import Frame, View
from engine.hud.canvas import Canvas, Font
from engine.hud.hud import Hud
from engine.input.events import Event, Press
from engine.input.held import Held
from engine.rect import Point, Rect, Size
from engine.scene.camera import Camera
from engine.scene.scene import Scene
from engine.scene.vector import Vec3
from engine.ticks import LONGEST_STALL


class Activity(Enum):
    """How much an app needs drawing, which decides how much of the processor it gets."""

    BUSY = auto()  # at the full frame rate
    IDLE = auto()  # it moves, but nobody is playing, so fewer frames will do
    STILL = auto()  # not until an event comes


@dataclass
class Label:
    """A line of text over the picture. Change its fields at any time."""

    text: str
    at: Point = (20, 28)  # pixels from the top left to the middle of its left end
    size: float = 22
    colour: ColourLike = WHITE

    def __setattr__(self, name: str, value: ColourLike) -> None:
        super().__setattr__(name, Colour.of(value) if name == "colour" else value)


class App:
    """Subclass this, fill `scene` and move things in `update`. docs/engine.md shows how."""

    finished = False
    camera = Camera((0, 1, 4))
    background: ColourLike = BLACK
    labels: Sequence[Label] = ()
    sounds: Mapping[str, Sound] = {}
    dt = 0.0  # seconds since the last update
    _updated = 0.0

    @cached_property
    def scene(self) -> Scene:
        return Scene()

    @cached_property
    def keys(self) -> Held:
        return Held()

    @cached_property
    def feedback(self) -> Feedback:
        return Feedback()

    @cached_property
    def hud(self) -> Hud:
        return Hud()

    def update(self, now: float) -> None:
        """Moves the game on to this time, in seconds. It is called before each frame."""

    def views(self, size: Size) -> Sequence[View]:
        """What to draw in a window of this size."""
        return [View(self.scene, self.camera, (0, 0, *size))]

    def play(self, sound: str, at: Vec3 | None = None) -> None:
        """Plays one of `sounds`, from a place in the scene if one is given."""
        if sound not in self.sounds:
            raise KeyError(f"there is no sound called {sound!r} in {type(self).__name__}.sounds")
        ear, (x, _, z) = self.camera, self.camera.position if at is None else at
        self.feedback.cues.append(
            Cue(sound, 0, *heard_from(ear.position[::2], ear.heading, (x, z)))
        )

    def handle(self, event: Event, now: float) -> None:
        self.keys.handle(event)
        self.finished |= event == Press("key:Escape")

    def advance(self, now: float) -> Feedback:
        """Updates the app, and returns what should now be heard and felt."""
        self.dt, self._updated = min(now - self._updated, LONGEST_STALL), now
        self.update(now)
        self.keys.forget_taps()
        return self.feedback.take()

    def frame(self, now: float, size: Size) -> Frame:
        """Describes the picture, and changes nothing in the game."""
        frame = Frame(now, self.views(size), (), Colour.of(self.background))
        if self.labels:
            frame.huds = [hud := self.hud]
            hud.begin(1, Rect(0, 0, *size))
            hud.show(_paint_labels, tuple(tuple(vars(label).values()) for label in self.labels))
        return frame

    def activity(self, now: float) -> Activity:
        return Activity.BUSY

    def make_sounds(self, synth: Synth) -> dict[str, Wave]:
        return {name: sound.wave(synth) for name, sound in self.sounds.items()}


def _paint_labels(canvas: Canvas, labels: tuple[tuple[str, Point, float, Colour], ...]) -> None:
    for text, at, size, colour in labels:
        canvas.text(str(text), at, Font(size), colour)
