"""Pictures for surfaces, and the arithmetic that makes them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]  # (rows, columns) of floats, top row first
Texels = NDArray[np.uint8]  # (rows, columns, 4)


class Layer(NamedTuple):
    colours: Texels  # premultiplied by their alpha
    normals: Texels | None = None  # right, up and out, with the gloss in place of alpha


@dataclass(frozen=True, eq=False)
class Texture:
    """Layers of one size. With normals, a surface is lit by its scene's light.

    They are made when a renderer first needs them, and are then kept only on the GPU.
    """

    make_layers: Callable[[], Sequence[Layer]]
    repeats: bool = True
    mipmapped: bool = True  # one that is never seen from far off is cheaper without


def texels(colours: Field, alpha: Field | float = 1) -> Texels:
    """Packs (rows, columns, 3) colours and an alpha, each from 0 to 1, into bytes."""
    return _packed(colours.shape[:2], (*np.moveaxis(colours, -1, 0), alpha))


def normal_map(heights: Field, size: tuple[float, float], gloss: Field | float) -> Texels:
    """Returns a tiling picture's normals. `size` is its size, in the same unit as the heights."""
    rows, columns = heights.shape
    right = (np.roll(heights, 1, 1) - np.roll(heights, -1, 1)) * (columns / size[0] / 2)
    up = (np.roll(heights, -1, 0) - np.roll(heights, 1, 0)) * (rows / size[1] / 2)
    half_out = 0.5 / np.sqrt(1 + right * right + up * up)
    return _packed(
        heights.shape, chain((0.5 + axis * half_out for axis in (right, up, 1)), [gloss])
    )


def _packed(shape: tuple[int, ...], channels: Iterable[Field | float]) -> Texels:
    packed = np.empty((*shape, 4), np.uint8)
    for index, channel in enumerate(channels):
        packed[..., index] = np.clip(channel, 0, 1) * 255 + 0.5
    return packed


def paint_over(colours: Field, colour: Field, light: Field | float, cover: Field) -> None:
    """Paints in place, a channel at a time, since spare copies would raise the peak of memory."""
    for channel, strength in zip(np.moveaxis(colours, -1, 0), colour, strict=True):
        channel += (strength * light - channel) * cover


def noise(side: int, seed: int, coarsest: float, roughness: float, stretch: float = 1) -> Field:
    """A square that repeats, with a mean of 0 and a deviation of 1.

    Its largest features fit `coarsest` times across it, and are `stretch` times as wide as tall.
    """
    rows, columns = np.fft.fftfreq(side, 1 / side), np.fft.rfftfreq(side, 1 / side)
    squared = (rows[:, None] ** 2 + (columns * stretch) ** 2).astype(np.float32) / coarsest**2
    phases = np.random.default_rng(seed).standard_normal((*squared.shape, 2), np.float32)
    spectrum = phases.view(np.complex64)[..., 0] * (1 + squared) ** np.float32(roughness - 2)
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum, (side, side)).astype(np.float32)
    scaled: Field = field / field.std()
    return scaled


def ramp(field: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, easing between."""
    share = np.clip((field - low) / (high - low), 0, 1)
    eased: Field = share * share * (3 - 2 * share)
    return eased
