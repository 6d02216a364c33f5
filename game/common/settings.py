"""What a player can set. docs/menus.md describes each."""

import math
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.frame import Effects

FRAME_CAPS = (0, 30, 60, 90, 120, 144, 240, 360)


class Settings(Struct, frozen=True):
    fullscreen: bool = True
    window_width: Annotated[int, Meta(ge=0, le=16384)] = 0  # 0 fits the desktop
    window_height: Annotated[int, Meta(ge=0, le=16384)] = 0
    maximised: bool = False
    vsync: bool = True
    frame_cap: Annotated[int, Meta(ge=0, le=1000)] = 0  # 0 follows the display
    render_scale: Annotated[int, Meta(ge=25, le=100)] = 100
    effects: Effects = "auto"
    field_of_view: Annotated[int, Meta(ge=90, le=130)] = 110  # across a 16:9 window
    hud_size: Annotated[int, Meta(ge=75, le=125)] = 100

    volume: Annotated[int, Meta(ge=0, le=100)] = 100
    music: Annotated[int, Meta(ge=0, le=100)] = 100
    sound_device: str = ""
    captions: bool = False
    reduce_flashes: bool = False
    reduce_motion: bool = False
    tips: bool = True

    instrument: Literal["auto", "radar", "chart"] = "auto"
    north_up: bool = False
    name_the_key: bool = False

    rumble: Annotated[int, Meta(ge=0, le=100)] = 100
    playstation_rumble: bool = False
    dead_zone: Annotated[int, Meta(ge=5, le=60)] = 35
    mouse_speed: Annotated[int, Meta(ge=25, le=300)] = 100
    invert_mouse: bool = False

    name: str = ""  # on the network

    bindings: dict[str, dict[str, list[str]]] = {}  # by game and action, where not the default
    setup: dict[str, dict[str, Any]] = {}  # by game: the options chosen last


def fov_y(settings: Settings, share: float = 1, aspect: float = 16 / 9) -> float:
    """The degrees from top to bottom that put this share of it across a picture of this shape."""
    half_width = math.tan(math.radians(settings.field_of_view * share / 2))
    return 2 * math.degrees(math.atan(half_width / aspect))
