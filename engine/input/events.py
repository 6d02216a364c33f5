"""Input events.

A *control* names one button. Keys go by position, with the name that the position has on a US
keyboard: "key:W", "key:Space". Pads use SDL's names: "pad:a", "pad:dpup", "pad:righttrigger",
and "pad:stickup" or "pad:rightstickup" and so on for a stick's four ways. A captured mouse has
"mouse:button".
"""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from engine.rect import Point, Size


class Press(Struct, frozen=True):
    control: str
    pad: int = 0  # counted from 1; a pad that is plugged back in takes the first free number
    is_arrow: bool = False  # it is one of the keypad's arrows, and Num Lock is off


class Release(Struct, frozen=True):
    control: str
    pad: int = 0


class Typed(Struct, frozen=True):
    """Text has been typed or pasted, while the frame takes text."""

    text: str


class Tilt(Struct, frozen=True):
    """A trigger, or one of a stick's four ways, has moved."""

    control: str
    amount: float  # from 0 at the edge of the dead zone to 1
    pad: int = 0


class MouseMoved(Struct, frozen=True):
    """The mouse has moved while it is captured. A free mouse sends PointerMove."""

    right: float
    down: float


class FileDropped(Struct, frozen=True):
    path: Path


class PointerDown(Struct, frozen=True):
    pointer: int  # the mouse, or one finger
    at: Point  # in pixels


class PointerMove(Struct, frozen=True):
    pointer: int
    at: Point


class PointerUp(Struct, frozen=True):
    pointer: int
    at: Point


class FocusLost(Struct, frozen=True):
    """Nothing is held any more."""


class KeysLabelled(Struct, frozen=True):
    """What is printed on each key of this keyboard, by control."""

    labels: Mapping[str, str]


class Notice(Struct, frozen=True):
    """Something about the machine that the player should be told."""

    text: str
    is_fault: bool = False


class SoundDevices(Struct, frozen=True):
    names: tuple[str, ...]  # of those that can play


class Scroll(Struct, frozen=True):
    steps: int  # downward


class PadLost(Struct, frozen=True):
    was_in_use: bool
    pad: int = 0


class PadsCounted(Struct, frozen=True):
    numbers: frozenset[int]  # of those that are plugged in now


class FullscreenToggled(Struct, frozen=True):
    fullscreen: bool


class Resized(Struct, frozen=True):
    """The player has given the window another size. Fullscreen does not count."""

    size: Size
    is_maximised: bool = False


class DisplayLost(Struct, frozen=True):
    """The program ends as soon as this has been handled."""


class Exposed(Struct, frozen=True):
    """The window has changed or been uncovered, and needs drawing again."""


class FrameTimed(Struct, frozen=True):
    milliseconds: float  # of work and of waiting for the swap
    draw_calls: int
    loaded: float = 1  # the share of what it should have shown that was ready


Event = (
    Scroll
    | PadLost
    | PadsCounted
    | FullscreenToggled
    | Resized
    | DisplayLost
    | Exposed
    | FrameTimed
    | Press
    | Release
    | Typed
    | Tilt
    | MouseMoved
    | FileDropped
    | PointerDown
    | PointerMove
    | PointerUp
    | FocusLost
    | KeysLabelled
    | Notice
    | SoundDevices
)
