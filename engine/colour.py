"""Colours, and mixing them."""

from collections.abc import Sequence
from typing import NamedTuple

ColourLike = Sequence[float]  # three or four numbers


class Colour(NamedTuple):
    """Red, green, blue and opacity, each from 0 to 1, as the screen shows them."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @classmethod
    def of(cls, numbers: ColourLike) -> "Colour":
        if isinstance(numbers, Colour):
            return numbers
        if isinstance(numbers, str) or len(numbers) not in (3, 4):
            raise ValueError(f"a colour is three or four numbers, not {numbers!r}")
        return cls(*map(float, numbers))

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


BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)
