"""What a game hands to the engine for each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.audio.placing import Cue
from engine.colour import BLACK, Colour
from engine.hud.hud import Hud
from engine.rect import Rect
from engine.scene.camera import Camera
from engine.scene.scene import Scene


class View(NamedTuple):
    scene: Scene
    camera: Camera
    area: Rect  # in pixels


class Rumble(NamedTuple):
    strength: float  # 0 to 1
    seconds: float


@dataclass
class Frame:
    time: float  # seconds, which drive spins and particles
    views: Sequence[View]
    hud: Hud | None = None
    background: Colour = BLACK
    cues: Sequence[Cue] = ()
    rumble: Rumble | None = None
