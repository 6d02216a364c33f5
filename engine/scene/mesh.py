"""Meshes of flat faces and glowing strokes, and the builder that merges shapes into one."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.colour import WHITE, Colour, ColourLike
from engine.scene.vector import Vec3, Vector, finite

ANY_SIDE: Vec3 = (0, 0, 0)


class Paint(IntEnum):
    """Which of an instance's colours multiplies a part's own."""

    NONE = 0
    COLOUR = 1
    ACCENT = 2


@dataclass(frozen=True)
class Pen:
    """How a stroke looks. Lengths are in world units, and a core is never under a pixel wide."""

    colour: ColourLike = WHITE
    radius: float = 0.004  # of the solid core; 0 leaves only the glow
    glow: float = 0.03  # how far the glow reaches beyond the core
    glow_strength: float = 0.5
    heat: float = 0.3  # how near to white the core is
    lift: float = 0.03  # toward the eye, so that the faces it borders do not cut it
    steady_from: float = 1e9  # beyond this distance it shrinks no more, so as to stay readable
    paint: Paint = Paint.COLOUR
    variant: int = 0  # if not 0, drawn only on instances of that variant
    mirrored: bool = False  # drawn as its reflection in the plane y = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "colour", Colour.of(self.colour))
        finite(self.radius + self.glow)


@dataclass(frozen=True, eq=False)
class Cage:
    """The twelve edges of a cube, for a camera with perspective.

    A shader traces them all in one quad, which covers far fewer pixels than twelve strokes do.
    The quad stands at the cube's centre, so a cage that is sunk in a solid is cut along that plane.
    """

    width: float
    pen: Pen  # only its radius, glow and heat count


# A corner of a stroke, as its shader takes it.
STROKE = np.dtype(
    [
        *(("start", "f4", 3), ("radius", "f4"), ("end", "f4", 3), ("glow", "f4")),
        ("colour", "f4", 4),
        *(("side", "f4", 3), ("variant", "f4"), ("other_side", "f4", 3), ("lift", "f4")),
        *(("glow_strength", "f4"), ("heat", "f4"), ("paint", "f4"), ("mirrored", "f4")),
        ("steady_from", "f4"),
    ]
)
# A piece is a run of triangles and strokes that is culled and sorted as one.
PIECE = np.dtype(
    [
        ("face_end", "i4"),  # one past its last vertex
        ("stroke_end", "i4"),
        ("low", "f4", 3),  # the corners of its bounding box
        ("high", "f4", 3),
        ("spread", "f4"),  # how far its strokes glow beyond that
        ("within", "f4"),
    ]
)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Vertices as the shaders take them: three to a triangle and four to a stroke."""

    faces: NDArray[np.float32]  # (vertices, 6): a position and a colour
    strokes: NDArray[np.float32]  # (vertices, the floats of a STROKE)
    pieces: NDArray[Any]  # of PIECE

    def moved(self, x: float, z: float) -> "Mesh":
        faces, strokes, pieces = self.faces.copy(), self.strokes.copy(), self.pieces.copy()
        step = np.array((x, 0, z), np.float32)
        for points in faces[:, :3], strokes[:, :3], strokes[:, 4:7], pieces["low"], pieces["high"]:
            points += step
        return Mesh(faces, strokes, pieces)


def merged(meshes: Sequence[Mesh]) -> Mesh:
    """Many copies of a shape are far quicker to move and merge than to build."""
    # Their bytes are joined, since numpy would slowly copy field by field.
    pieces = np.frombuffer(bytearray().join(m.pieces.tobytes() for m in meshes), PIECE)
    counts = [len(m.pieces) for m in meshes]
    faces, strokes = [m.faces for m in meshes], [m.strokes for m in meshes]
    for end, runs in ("face_end", faces), ("stroke_end", strokes):
        pieces[end] += np.cumsum([0, *map(len, runs[:-1])]).repeat(counts)
    return Mesh(np.concatenate(faces), np.concatenate(strokes), pieces)


def in_one_piece(mesh: Mesh) -> Mesh:
    """For scenery that is culled whole, as a chunk is."""
    piece = mesh.pieces[-1:].copy()
    piece["low"], piece["high"] = mesh.pieces["low"].min(axis=0), mesh.pieces["high"].max(axis=0)
    return Mesh(mesh.faces, mesh.strokes, piece)


class MeshBuilder:
    """Gathers faces and strokes into one mesh, which takes two draw calls however many it has."""

    def __init__(self) -> None:
        self._faces: list[tuple[float, ...]] = []
        self._strokes: list[tuple[float, ...]] = []
        self._pieces: list[tuple[Any, ...]] = []
        self._points: list[Vec3] = []  # of the piece in hand
        self._spread = 0.0

    def face(self, corners: Sequence[Vec3], *colours: ColourLike) -> None:
        """A convex polygon, seen from the side on which its corners run anticlockwise.

        Give one colour for all of it, or one for each corner.
        """
        if len(colours) not in (1, len(corners)):
            raise ValueError("a face needs one colour, or one for each corner")
        shades = [Colour.of(colour) for colour in colours] * (len(corners) // len(colours))
        corners = list(map(Vector.of, corners))
        self._points += corners
        for last in range(2, len(corners)):
            for corner in (0, last - 1, last):
                self._faces.append((*corners[corner], *shades[corner].rgb))

    def stroke(
        self,
        start: Vec3,
        end: Vec3,
        pen: Pen,
        sides: Sequence[Vec3] = (ANY_SIDE,),
        tapers: bool = False,
    ) -> None:
        """A line, hidden unless one of `sides` (one or two normals) points toward the eye.

        If it tapers, its glow fades to nothing at its end.
        """
        start, end = Vector.of(start), Vector.of(end)
        flip = -1 if pen.mirrored else 1
        self._points += ((x, y * flip, z) for x, y, z in (start, end))
        self._spread = max(self._spread, pen.radius + pen.glow)
        for glow_strength in (pen.glow_strength, 0 if tapers else pen.glow_strength):
            self._strokes.append(
                (
                    *(*start, pen.radius, *end, pen.glow, *pen.colour),
                    *(*sides[0], pen.variant, *sides[-1], pen.lift),
                    *(glow_strength, pen.heat, pen.paint, pen.mirrored, pen.steady_from),
                )
            )

    def dot(self, centre: Vec3, pen: Pen, side: Vec3 = ANY_SIDE) -> None:
        """A disc or a halo that always faces the eye."""
        self.stroke(centre, centre, pen, (side,))

    def outline(self, corners: Sequence[Vec3], pen: Pen, side: Vec3 = ANY_SIDE) -> None:
        for index, corner in enumerate(corners):
            self.stroke(corners[index - 1], corner, pen, (side,))

    def edges(self, faces: Sequence[Sequence[Vec3]], pen: Pen) -> None:
        """Strokes each edge of a solid once, to be seen when either of its faces is."""
        borders: dict[tuple[Vec3, Vec3], list[Vec3]] = {}
        for corners in faces:
            normal = normal_of(corners)
            for index, corner in enumerate(corners):
                start, end = sorted((corners[index - 1], corner))
                borders.setdefault((start, end), []).append(normal)
        for (start, end), sides in borders.items():
            self.stroke(start, end, pen, sides)

    @contextmanager
    def piece(self, within: float = math.inf) -> Iterator[None]:
        """Makes what is added inside into one piece, drawn only while the eye is `within` range."""
        self._end_piece()
        yield
        self._end_piece(within)

    def build(self) -> Mesh:
        self._end_piece()
        faces = np.array(self._faces, np.float32).reshape(-1, 6)
        strokes = np.array(self._strokes, np.float32).reshape(-1, STROKE.itemsize // 4)
        return Mesh(faces, strokes.repeat(2, axis=0), np.array(self._pieces, PIECE))

    def _end_piece(self, within: float = math.inf) -> None:
        if self._points:
            axes = list(zip(*self._points, strict=True))
            ends = len(self._faces), 2 * len(self._strokes)
            bounds = list(map(min, axes)), list(map(max, axes))
            self._pieces.append((*ends, *bounds, self._spread, within))
            self._points, self._spread = [], 0.0


def normal_of(corners: Sequence[Vec3]) -> Vec3:
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = corners[:3]
    ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length
