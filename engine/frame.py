"""What a game hands to the engine for each frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from engine.audio.placing import Cue, Drone
from engine.colour import BLACK, WHITE, Colour
from engine.hud.hud import Hud
from engine.input.analogue import DEAD_ZONE
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.picture import Picture
from engine.scene.scene import Scene


class View(NamedTuple):
    scene: Scene
    camera: Camera
    area: Rect  # in pixels


class Inset(NamedTuple):
    """A picture, or a view drawn to a texture of its own, shown between the views and the HUD."""

    source: Picture | View
    area: Rect  # in pixels
    radius: float = 0  # of its corners, in pixels
    mirrored: bool = False
    tint: Colour = WHITE
    background: Colour = BLACK  # of a view


class Rumble(NamedTuple):
    strength: float  # 0 to 1
    seconds: float


class Preferences(NamedTuple):
    """How the devices should behave."""

    vsync: bool = True
    frame_cap: int = 0  # frames a second; 0 follows the display
    volume: float = 1.0
    dead_zone: float = DEAD_ZONE
    fullscreen: bool | None = None  # None leaves it as it is


@dataclass
class Frame:
    time: float  # seconds, which drive spins and particles
    views: Sequence[View]
    hud: Hud | None = None
    background: Colour = BLACK
    cues: Sequence[Cue] = ()
    rumble: Rumble | None = None
    is_silent: bool = False  # its cues are for captions alone
    drones: Sequence[Drone] = ()
    insets: Sequence[Inset] = ()
    captures_mouse: bool = False  # hides it, and reports its movement and not its place
    render_scale: float = 1.0  # of the views; the HUD is always drawn at full size
    preferences: Preferences = Preferences()  # noqa: RUF009, since it is immutable
    capture: Callable[[Image.Image], object] | None = None  # is given a picture of this frame
