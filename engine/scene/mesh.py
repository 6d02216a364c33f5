"""Meshes of flat faces and glowing strokes, and the builder that merges shapes into one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.colour import WHITE, Colour

Vec3 = tuple[float, float, float]
ANY_SIDE: Vec3 = (0, 0, 0)


class Paint(IntEnum):
    """Which of an instance's colours multiplies a part's own."""

    NONE = 0
    COLOUR = 1
    ACCENT = 2


@dataclass(frozen=True)
class Pen:
    """How a stroke looks. Lengths are in world units, and a core is never under a pixel wide."""

    colour: Colour = WHITE
    radius: float = 0.004  # of the solid core; 0 leaves only the glow
    glow: float = 0.03  # how far the glow reaches beyond the core
    glow_strength: float = 0.5
    heat: float = 0.3  # how near to white the core is
    lift: float = 0.03  # toward the eye, so that the faces it borders do not cut it
    paint: Paint = Paint.NONE
    variant: int = 0  # if not 0, drawn only on instances of that variant
    mirrored: bool = False  # drawn as its reflection in the plane y = 0


@dataclass(frozen=True, eq=False)
class Mesh:
    """Vertices as the shaders take them: three to a triangle and four to a stroke.

    A piece is a run of triangles and strokes that is culled and sorted as one.
    """

    faces: NDArray[np.float32]  # (vertices, 7)
    strokes: NDArray[np.float32]  # (vertices, 24)
    piece_ends: NDArray[Any]  # (pieces, 2): one past its last face vertex and stroke vertex
    piece_spheres: NDArray[np.float32]  # (pieces, 4): centre and radius


class MeshBuilder:
    def __init__(self) -> None:
        self._faces: list[tuple[float, ...]] = []
        self._strokes: list[tuple[float, ...]] = []
        self._piece_ends: list[tuple[int, int]] = []

    def face(
        self,
        corners: Sequence[Vec3],
        colours: Colour | Sequence[Colour],
        paint: Paint = Paint.NONE,
    ) -> None:
        """A convex polygon, seen from the side on which its corners run anticlockwise."""
        shades = [colours] * len(corners) if isinstance(colours, Colour) else colours
        for last in range(2, len(corners)):
            for corner in (0, last - 1, last):
                self._faces.append((*corners[corner], *shades[corner].rgb, paint))

    def stroke(
        self,
        start: Vec3,
        end: Vec3,
        pen: Pen,
        sides: Sequence[Vec3] = (ANY_SIDE,),
        end_colour: Colour | None = None,
    ) -> None:
        """A line, hidden unless one of `sides` (one or two normals) points toward the eye."""
        for colour in (pen.colour, end_colour or pen.colour):
            self._strokes.append(
                (
                    *(*start, pen.radius, *end, pen.glow, *colour),
                    *(*sides[0], pen.variant, *sides[-1], pen.lift),
                    *(pen.glow_strength, pen.heat, pen.paint, pen.mirrored),
                )
            )

    def dot(self, centre: Vec3, pen: Pen, side: Vec3 = ANY_SIDE) -> None:
        """A disc or a halo that always faces the eye."""
        self.stroke(centre, centre, pen, (side,))

    def outline(self, corners: Sequence[Vec3], pen: Pen, side: Vec3 = ANY_SIDE) -> None:
        for index, corner in enumerate(corners):
            self.stroke(corners[index - 1], corner, pen, (side,))

    def solid(self, faces: Sequence[Sequence[Vec3]], colours: Sequence[Colour], pen: Pen) -> None:
        """Faces in the pen's paint, with each edge stroked once."""
        borders: dict[tuple[Vec3, Vec3], list[Vec3]] = {}
        for corners, colour in zip(faces, colours, strict=True):
            self.face(corners, colour, pen.paint)
            for index, corner in enumerate(corners):
                start, end = sorted((corners[index - 1], corner))
                borders.setdefault((start, end), []).append(normal_of(corners))
        for (start, end), sides in borders.items():
            self.stroke(start, end, pen, sides)

    @contextmanager
    def piece(self) -> Iterator[None]:
        """Makes what is added inside into one piece."""
        self._end_piece()
        yield
        self._end_piece()

    def build(self) -> Mesh:
        self._end_piece()
        faces = np.array(self._faces, np.float32).reshape(-1, 7)
        strokes = np.array(self._strokes, np.float32).reshape(-1, 24).repeat(2, axis=0)
        ends = np.array(self._piece_ends)
        pieces = zip(np.split(faces, ends[:-1, 0]), np.split(strokes, ends[:-1, 1]), strict=True)
        spheres = np.array([_bounding_sphere(*piece) for piece in pieces], np.float32)
        return Mesh(faces, strokes, ends, spheres)

    def _end_piece(self) -> None:
        end = (len(self._faces), 2 * len(self._strokes))
        if end != (self._piece_ends[-1] if self._piece_ends else (0, 0)):
            self._piece_ends.append(end)


def normal_of(corners: Sequence[Vec3]) -> Vec3:
    first, second, third = np.array(corners[:3], float)
    normal = np.cross(second - first, third - first)
    x, y, z = normal / np.linalg.norm(normal)
    return x, y, z


def _bounding_sphere(faces: NDArray[np.float32], strokes: NDArray[np.float32]) -> list[float]:
    ends = np.concatenate([strokes[:, 0:3], strokes[:, 4:7]])
    ends[np.tile(strokes[:, 23] > 0, 2), 1] *= -1
    points = np.concatenate([faces[:, :3], ends])
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    spread = (strokes[:, 3] + strokes[:, 7]).max(initial=0)
    return [*centre, np.linalg.norm(points - centre, axis=1).max() + spread]
