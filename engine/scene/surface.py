"""Meshes of textured quads, built in bulk."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.scene.texture import Texture
from engine.scene.vector import Vec3

Quads = NDArray[Any]  # (quads, 4) of VERTEX
VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("point", "f4", 3),  # across and down the texture, and its layer
        ("normal", "f4", 3),
        ("tangent", "f4", 3),
        ("shade", "f4", 3),  # multiplies the texture
        ("glow", "f4"),  # light of its own
    ]
)
_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], "f4")
_DOWNWARD = np.array((1, -1), "f4")  # a texture's rows run from the top


@dataclass(frozen=True, eq=False)
class Surface:
    quads: Quads
    texture: Texture


def quads(
    origins: ArrayLike,
    across: Vec3,
    up: Vec3,
    *,
    layer: ArrayLike = 0,
    part_at: ArrayLike = (0, 0),
    part_size: tuple[float, float] = (1, 1),
) -> Quads:
    """Equal rectangles, one at each bottom left corner in `origins`.

    Each shows the part of the texture that starts `part_at` from the texture's bottom left.
    """
    corners = np.asarray(origins, "f4").reshape(-1, 1, 3)
    made = np.frombuffer(bytearray(_rectangle(across, up, part_size) * len(corners)), VERTEX)
    made = made.reshape(-1, 4)
    made["position"] += corners
    made["point"][..., :2] += np.asarray(part_at, "f4").reshape(-1, 1, 2) * _DOWNWARD
    made["point"][..., 2] = np.asarray(layer).reshape(-1, 1)
    return made


@lru_cache(maxsize=64)
def _rectangle(across: Vec3, up: Vec3, part_size: tuple[float, float]) -> bytes:
    made, sides = np.zeros(4, VERTEX), np.array([across, up], "f4")
    made["position"], made["shade"] = _CORNERS @ sides, 1
    made["point"][:, :2] = _CORNERS * part_size * _DOWNWARD + (0, 1)
    tangent, (x, y, z) = sides / np.sqrt(np.square(sides).sum(axis=1, keepdims=True))
    made["tangent"], made["normal"] = tangent, tangent @ ((0, -z, y), (z, 0, -x), (-y, x, 0))
    return made.tobytes()


def joined(parts: Iterable[Quads]) -> Quads:
    """Joins their bytes, since `np.concatenate` would slowly copy field by field."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), VERTEX).reshape(-1, 4)


def box(low: Vec3, high: Vec3, **look: Any) -> Quads:
    """Returns a box's south, north, east, west and top sides. `look` is as for `quads`."""
    (west, bottom, north), (east, top, south) = low, high
    width, depth, up = east - west, south - north, (0.0, top - bottom, 0.0)
    return joined(
        [
            quads((west, bottom, south), (width, 0, 0), up, **look),
            quads((east, bottom, north), (-width, 0, 0), up, **look),
            quads((east, bottom, south), (0, 0, -depth), up, **look),
            quads((west, bottom, north), (0, 0, depth), up, **look),
            quads((west, top, south), (width, 0, 0), (0, 0, -depth), **look),
        ]
    )


def lathe(profile: Sequence[tuple[float, float]], sides: int) -> Quads:
    """Turns (radius, height) points about the y axis. It faces out if they run upward.

    The texture goes once round, and once up from the lowest point to the highest.
    """
    radii, heights = np.array(profile, "f4").T
    ring, side = np.mgrid[: len(profile) - 1, :sides].reshape(2, -1, 1)
    at, round_share = ring + _CORNERS[:, 1].astype(int), (side + _CORNERS[:, 0]) / sides
    sine, cosine = np.sin(round_share * math.tau), np.cos(round_share * math.tau)
    slope = np.arctan2(-np.diff(radii), np.diff(heights))[ring] + 0 * sine
    made = quads(np.zeros((len(ring), 3)), (1, 0, 0), (0, 1, 0))
    made["position"] = np.stack([radii[at] * sine, heights[at], radii[at] * cosine], -1)
    made["normal"] = np.stack([np.cos(slope) * sine, np.sin(slope), np.cos(slope) * cosine], -1)
    made["tangent"] = np.stack([cosine, 0 * sine, -sine], -1)
    made["point"][..., 0] = round_share
    made["point"][..., 1] = (heights.max() - heights[at]) / np.ptp(heights)
    return made
