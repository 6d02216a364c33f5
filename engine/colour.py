"""Colours, and mixing them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

ColourLike = Sequence[float]  # three or four numbers
# Times white. A colour with a part over this is on the scale of 0 to 255.
BRIGHTEST = 16
BRIGHTEST_FLAT = 2  # for what has no shading or glow, and so cannot use more than white


class Colour(NamedTuple):
    """Red, green, blue and opacity, each from 0 to 1, as the screen shows them."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @classmethod
    def of(cls, numbers: ColourLike, brightest: float = BRIGHTEST) -> "Colour":
        if isinstance(numbers, Colour) and _is_within(numbers, brightest):
            return numbers
        if isinstance(numbers, str | int | float) or len(numbers) not in (3, 4):
            raise ValueError(f"a colour is three or four numbers, not {numbers!r}")
        colour = cls(*map(float, numbers))
        if _is_within(colour, brightest) and not isinstance(numbers, np.ndarray):
            return colour
        return cls(*colours_of(numbers, brightest).tolist())

    @classmethod
    def hex(cls, code: int) -> "Colour":
        return cls((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255)

    @property
    def rgb(self) -> tuple[float, float, float]:
        return self.red, self.green, self.blue

    def faded(self, opacity: float) -> "Colour":
        return Colour(self.red, self.green, self.blue, self.alpha * opacity)

    def dimmed(self, brightness: float) -> "Colour":
        red, green, blue, alpha = self
        return Colour(red * brightness, green * brightness, blue * brightness, alpha)

    def toward(self, other: "Colour", share: float) -> "Colour":
        pairs = zip(self, other, strict=True)
        return Colour(*[mine + (theirs - mine) * share for mine, theirs in pairs])


def _is_within(colour: Colour, brightest: float) -> bool:
    red, green, blue, alpha = colour  # a NaN fails its comparison, where `max` might pass it over
    return red <= brightest and green <= brightest and blue <= brightest and alpha <= brightest


def colours_of(numbers: ArrayLike, brightest: float = BRIGHTEST) -> NDArray[np.float64]:
    """Any number of colours, on the scale of 0 to 1."""
    given = np.asarray(numbers)
    colours = given / 255 if given.dtype == np.uint8 else given.astype(np.float64)
    if colours.shape[-1:] not in ((3,), (4,)):
        raise ValueError(
            f"a colour is three or four numbers, and these have the shape {colours.shape}"
        )
    if not (most := colours.max(initial=0)) <= 255:
        raise ValueError(f"a colour's parts run from 0 to 1, or to 255, and one is {most}")
    if most > brightest:
        rgb, alpha = colours[..., :3], colours[..., 3:]
        rgb /= 255 if rgb.max() > brightest else 1
        alpha /= 255 if alpha.max(initial=0) > 1 else 1
    return colours


BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)
