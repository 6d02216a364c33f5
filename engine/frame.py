"""The description of one picture, as plain data for the renderer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PIL import Image

from engine.colour import BLACK, WHITE, Colour
from engine.hud.hud import Hud
from engine.input.analogue import DEAD_ZONE
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.picture import Picture
from engine.scene.scene import Scene

Effects = Literal["auto", "plain", "rich"]  # the first is rich unless the renderer is software


class View(NamedTuple):
    """A scene as a camera sees it, in one part of the window."""

    scene: Scene
    camera: Camera
    area: tuple[float, float, float, float]  # left, top, width and height, in pixels


class Inset(NamedTuple):
    """A picture, or a view drawn to a texture of its own, shown between the views and the HUD."""

    source: Picture | View
    area: Rect  # in pixels
    radius: float = 0  # of its corners, in pixels
    mirrored: bool = False
    tint: Colour = WHITE
    background: Colour = BLACK  # of a view


class Preferences(NamedTuple):
    """How the devices should behave."""

    vsync: bool = True
    frame_cap: int = 0  # frames a second; 0 follows the display
    volume: float = 1.0
    dead_zone: float = DEAD_ZONE
    fullscreen: bool | None = None  # None leaves it as it is
    sound_device: str = ""  # by name. With none, or one that is missing, it follows the default
    playstation_rumble: bool = False
    starts_maximised: bool = False


@dataclass
class Frame:
    time: float  # seconds, which drive spins and particles
    views: Sequence[View]
    huds: Sequence[Hud] = ()
    background: Colour = BLACK
    insets: Sequence[Inset] = ()
    captures_mouse: bool = False  # hides it, and reports its movement and not its place
    takes_text: bool = False  # the keyboard then sends Typed too
    clipboard: str = ""  # text to copy there
    render_scale: float = 1.0  # of the views; the HUD is always drawn at full size
    effects: Effects = "plain"  # of the views whose scenes have bloom
    preferences: Preferences = Preferences()  # noqa: RUF009, since it is immutable
    capture: Callable[[Image.Image], object] | None = None  # is given a picture of this frame
