"""Input events.

A *control* names one button. Keys go by position, with the name that the position has on a US
keyboard: "key:W", "key:Space". Pads use SDL's names: "pad:a", "pad:dpup", "pad:righttrigger",
and "pad:stickup" or "pad:rightstickup" and so on for a stick's four ways. A captured mouse has
"mouse:button".
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.rect import Point


@dataclass(frozen=True)
class Press:
    control: str
    pad: int = 0  # counted from 1; a pad that is plugged back in takes the first free number


@dataclass(frozen=True)
class Release:
    control: str
    pad: int = 0


@dataclass(frozen=True)
class Tilt:
    """A trigger, or one of a stick's four ways, has moved."""

    control: str
    amount: float  # from 0 at the edge of the dead zone to 1
    pad: int = 0


@dataclass(frozen=True)
class MouseMoved:
    """Only while the mouse is captured."""

    right: float
    down: float


@dataclass(frozen=True)
class FileDropped:
    path: Path


@dataclass(frozen=True)
class PointerDown:
    pointer: int  # the mouse, or one finger
    at: Point  # in pixels


@dataclass(frozen=True)
class PointerMove:
    pointer: int
    at: Point


@dataclass(frozen=True)
class PointerUp:
    pointer: int
    at: Point


@dataclass(frozen=True)
class FocusLost:
    """Nothing is held any more."""


@dataclass(frozen=True)
class KeysLabelled:
    """What is printed on each key of this keyboard, by control."""

    labels: Mapping[str, str]


@dataclass(frozen=True)
class Notice:
    """Something about the machine that the player should be told."""

    text: str
    is_fault: bool = False


@dataclass(frozen=True)
class Scroll:
    steps: int  # downward


@dataclass(frozen=True)
class PadLost:
    was_in_use: bool


@dataclass(frozen=True)
class PadsCounted:
    numbers: frozenset[int]  # of those that are plugged in now


@dataclass(frozen=True)
class FullscreenToggled:
    fullscreen: bool


@dataclass(frozen=True)
class Exposed:
    """The window has changed or been uncovered, and needs drawing again."""


@dataclass(frozen=True)
class FrameTimed:
    milliseconds: float  # of work and of waiting for the swap
    draw_calls: int


Event = (
    Scroll
    | PadLost
    | PadsCounted
    | FullscreenToggled
    | Exposed
    | FrameTimed
    | Press
    | Release
    | Tilt
    | MouseMoved
    | FileDropped
    | PointerDown
    | PointerMove
    | PointerUp
    | FocusLost
    | KeysLabelled
    | Notice
)
