"""How each arena is built, as flat drawings. `decor.py` turns them into meshes."""

from typing import NamedTuple

from engine.rect import Point
from game.wars.client.drawing import (
    Drawing,
    arc,
    both_sides,
    closed,
    level,
    oblong,
    pointed,
    ring,
    standing,
    upright,
    zigzag,
)
from game.wars.rules.terms import HALL, SUMMIT


class Bay(NamedTuple):
    """One square's length of wall. Points are (rightward from its middle, height)."""

    relief: Drawing = ()  # bright lines
    inlay: Drawing = ()  # faint ones, which show only from near
    windows: Drawing = ()  # convex, and lit from within
    crown: Drawing = ()  # convex, and standing on the wall
    lamp: Point | None = None


class Span(NamedTuple):
    """What crosses overhead from wall to wall. Points are (from -1 to 1 across, height)."""

    lines: Drawing
    widest: int  # squares
    every: int = 2
    lamp: float = 0  # the height of one that hangs in its middle


class Architecture(NamedTuple):
    height: float
    bays: tuple[Bay, ...]  # which alternate
    span: Span | None = None
    floor: Drawing = ()  # on every other square. Points are (east, north) of its middle
    paving: Drawing = ()  # the same, but filled
    capital: tuple[Point, ...] = ()  # on a pillar: its radius at each height


def _diamond(half_width: float, height: float = 0.5) -> Drawing:
    return (closed(arc((0, height), half_width, 1.3 * half_width, 0, 360, 4)[:-1]),)


_HALL_BAY = Bay(
    _diamond(0.1),
    (*_diamond(0.24), *level(0.12, 0.88), *both_sides(((0.24, 0.5), (0.5, 0.5)))),
)
_NICHE = standing(arc((0, 1.15), 0.3, 0.3), 0.25)
_TRUSS = (*level(0.15, 0.9), ((-0.5, 0.15), (0.5, 0.9)), ((-0.5, 0.9), (0.5, 0.15)))
_RAYS = tuple(((0, 0.12), end) for end in arc((0, 0.12), 0.46, 0.8, 30, 150, 4))
_COURSES = (
    *level(0.3, 0.6, 0.9, 1.2),
    *(((x, 0.3 * n), (x, 0.3 * n + 0.3)) for n, x in enumerate((0.2, -0.2, 0.3, -0.3, 0.2))),
)
_MERLONS = both_sides(oblong(0.12, 1.5, 0.38, 1.75))
_LATTICE = (zigzag(0, 0.5, 2), zigzag(0.5, 0, 2), zigzag(0.5, 1, 2), zigzag(1, 0.5, 2))
_PIPES = level(0.95, 1.07, 1.3, 1.42)
_LANCETS = both_sides(standing(pointed(0.2, 0.14, 0.9, 0.3), 0.3))
_PROP = ((1, 0), (0.86, 1.2), (-0.86, 1.2), (-1, 0))

ARCHITECTURES = {
    HALL: Architecture(1.25, (_HALL_BAY,)),
    "galleries": Architecture(
        1.75,
        (
            Bay(level(1.6), level(0.12), windows=(_NICHE,)),
            Bay(
                (closed(oblong(-0.25, 0.4, 0.25, 0.85)), *level(1.6)),
                (closed(oblong(-0.19, 0.46, 0.19, 0.79)), *level(0.12)),
                lamp=(0, 1.1),
            ),
        ),
        Span((arc((0, 1.75), 1, 0.7, steps=10), arc((0, 1.6), 1, 0.7, steps=10)), widest=21),
        paving=(ring((0, 0), 0.42, 4),),
    ),
    "ring": Architecture(
        1.1,
        (
            Bay((closed(ring((0, 0.58), 0.3)),), windows=(ring((0, 0.58), 0.22),)),
            Bay(level(0.5, 0.66), level(0.12, 1.0)),
        ),
        Span((arc((0, 1.1), 1, 0.55, steps=10),), widest=9, every=1),
        floor=(closed(ring((0, 0), 0.3)),),
    ),
    "rooms": Architecture(
        1.45,
        (
            Bay(
                level(0.4),
                (closed(oblong(-0.38, 0.08, 0.38, 0.32)),),
                windows=both_sides(oblong(0.02, 0.58, 0.24, 0.86), oblong(0.02, 0.9, 0.24, 1.18)),
            ),
            Bay(
                level(0.4),
                (closed(oblong(-0.38, 0.08, 0.38, 0.32)), closed(oblong(-0.38, 0.52, 0.38, 1.3))),
            ),
        ),
        Span(level(1.3, 1.45, reach=1), widest=9, lamp=1.15),
        paving=(oblong(-0.5, -0.5, 0.5, 0.5),),
    ),
    "warren": Architecture(
        1.1,
        (
            Bay(
                (
                    ((-0.5, 0.35), (-0.2, 0.5), (0.05, 0.3), (0.5, 0.6)),
                    ((-0.2, 0.5), (-0.05, 0.85), (0.2, 1.1)),
                ),
                (((0.05, 0.3), (0, 0)),),
                crown=(((-0.5, 1.1), (0.3, 1.1), (-0.15, 1.5)),),
            ),
            Bay(
                (((-0.5, 0.6), (-0.1, 0.42), (0.25, 0.55), (0.5, 0.35)),),
                (((-0.1, 0.42), (-0.25, 0)),),
                crown=(((-0.2, 1.1), (0.5, 1.1), (0.25, 1.32)),),
                lamp=(0, 0.85),
            ),
        ),
        Span((_PROP, *both_sides(((0.89, 0.92), (0.45, 1.2)))), widest=2),
        floor=(((-0.3, -0.2), (-0.05, 0), (0.1, -0.1), (0.35, 0.2)),),
    ),
    "bridge": Architecture(
        1.05,
        (
            Bay(_TRUSS, crown=(((-0.04, 1.05), (0.04, 1.05), (0, 2.3)),), lamp=(0, 2.3)),
            *[
                Bay((*_TRUSS, ((-0.5, 1.05), (end, 2.3)) if end > 0 else ((0.5, 1.05), (end, 2.3))))
                for end in (-1, 1)
            ],
        ),
        floor=level(-0.3, -0.1, 0.1, 0.3),
    ),
    "plaza": Architecture(
        1.05,
        (
            Bay(_RAYS, level(0.12), windows=(arc((0, 0.12), 0.2, 0.24),)),
            Bay(
                upright(0, 1.05, -0.08, 0.08),
                level(0.12),
                crown=(oblong(-0.3, 1.05, 0.3, 1.17), oblong(-0.16, 1.17, 0.16, 1.32)),
                lamp=(0, 1.45),
            ),
        ),
        paving=(ring((0, 0), 0.46, 8, 22.5),),
        capital=((0.26, 1.05), (0.05, 1.2), (0.03, 1.7), (0.18, 1.9), (0.01, 2.1)),
    ),
    "keep": Architecture(
        1.5,
        (
            Bay(_COURSES, windows=(oblong(-0.035, 0.66, 0.035, 1.14),), crown=_MERLONS),
            Bay(_COURSES, crown=_MERLONS, lamp=(0, 1.05)),
        ),
        Span((pointed(0, 1, 1, 0.5), *level(1.5, reach=1), *upright(1.15, 1.5, -0.5, 0, 0.5)), 1),
        floor=(*level(0), *upright(0, 0.5, 0.15), *upright(-0.5, 0, -0.15)),
    ),
    "orchard": Architecture(
        1.05,
        (Bay(_LATTICE, crown=(arc((0, 1.05), 0.5, 0.28, steps=5),)),),
        floor=both_sides(((0, -0.1), (0.14, 0.02), (0.16, 0.2), (0.02, 0.1), (0, -0.1))),
        capital=((0.24, 1.05), (0.62, 1.3), (0.55, 1.7), (0.15, 2.0)),
    ),
    "foundry": Architecture(
        1.7,
        (
            Bay(
                (*_PIPES, closed(oblong(-0.04, 0.91, 0.04, 1.11))),
                windows=tuple(
                    ((x, 0.06), (x + 0.12, 0.06), (x + 0.24, 0.24), (x + 0.12, 0.24))
                    for x in (-0.5, -0.25, 0, 0.25)
                ),
            ),
            Bay((*_PIPES, *upright(0, 0.95, -0.06, 0.06), closed(ring((0, 0.55), 0.17, 8)))),
        ),
        Span((*level(1.7, 2.0, reach=1), zigzag(1.7, 2.0, 14, reach=1)), widest=21, every=3),
        floor=(((-0.3, -0.1), (-0.1, -0.3)), ((0.1, 0.3), (0.3, 0.1)), ((-0.3, 0.1), (-0.1, 0.3))),
    ),
    "crossing": Architecture(
        1.15,
        (
            Bay(
                level(0.25, 0.85),
                windows=tuple(ring((x, 0.55), 0.16, 4) for x in (-0.33, 0, 0.33)),
            ),
            Bay(
                level(0.25, 0.85),
                crown=(oblong(-0.02, 1.15, 0.02, 1.55), ring((0, 1.75), 0.2, 4)),
                lamp=(0, 1.75),
            ),
        ),
        Span((((1, 1.15), (0, 1.7), (-1, 1.15)),), widest=5),
        paving=tuple(oblong(x, -0.4, x + 0.12, 0.4) for x in (-0.34, -0.06, 0.22)),
    ),
    "cloister": Architecture(
        1.55,
        (
            Bay(
                (standing(pointed(0, 0.44, 0.95, 0.55), 0),),
                level(0.2),
                windows=_LANCETS,
                crown=(((-0.5, 1.55), (0.5, 1.55), (0, 1.95)),),
            ),
        ),
        Span((pointed(0, 1, 1.2, 0.9),), widest=3, every=1),
        floor=(closed(ring((0, 0), 0.4, 4)), closed(ring((0, 0), 0.4, 4, 45))),
    ),
    "furnace": Architecture(
        2.1,
        (
            Bay(
                upright(0.75, 2.1, -0.3, -0.1, 0.1, 0.3),
                level(0.75),
                windows=(standing(arc((0, 0.3), 0.32, 0.3), 0.05),),
            ),
            Bay(
                (((-0.4, 0), (-0.16, 1.0), (-0.16, 2.1)), ((0.4, 0), (0.16, 1.0), (0.16, 2.1))),
                crown=(oblong(-0.16, 2.1, 0.16, 2.9),),
                lamp=(0, 1.15),
            ),
        ),
        floor=(closed(ring((0, 0), 0.42, 6)),),
    ),
    "The Colonnade": Architecture(
        1.3,
        (
            Bay(
                (*upright(0, 1.15, -0.44, -0.36, 0.36, 0.44), *level(1.15)),
                level(0.1),
                windows=(standing(arc((0, 0.72), 0.26, 0.26), 0.1),),
                crown=(((-0.5, 1.3), (0.5, 1.3), (0, 1.56)),),
            ),
            Bay((*upright(0, 1.15, -0.2, -0.07, 0.07, 0.2), *level(1.15)), lamp=(0, 1.4)),
        ),
        floor=(closed(oblong(-0.3, -0.3, 0.3, 0.3)),),
        capital=((0.22, 1.3), (0.42, 1.46), (0.42, 1.54), (0.02, 1.56)),
    ),
    "The Magazine": Architecture(
        1.4,
        (
            Bay(
                (*level(0.45, 0.9), *(closed(ring((x, 0.67), 0.17, 8)) for x in (-0.25, 0.25))),
                tuple(closed(ring((x, 0.22), 0.17, 8)) for x in (-0.25, 0.25)),
            ),
            Bay(
                (closed(oblong(-0.36, 0, 0.36, 1.0)), ((-0.36, 0), (0.36, 1.0))),
                (((0.36, 0), (-0.36, 1.0)),),
                windows=(oblong(-0.3, 1.1, 0.3, 1.26),),
            ),
        ),
        Span((arc((0, 1.4), 1, 1.3, steps=12),), widest=21),
        paving=tuple(oblong(-0.46, y, 0.46, y + 0.2) for y in (-0.4, -0.1, 0.2)),
    ),
    "The Crucible": Architecture(
        1.25,
        (
            Bay(
                (zigzag(0.95, 1.2, 4),),
                level(0.1),
                windows=(((-0.28, 0.1), (0.28, 0.1), (0, 0.85)),),
                crown=(((-0.5, 1.25), (-0.1, 1.25), (-0.36, 2.2)),),
            ),
            Bay(
                (zigzag(0.95, 1.2, 4), ((-0.28, 0.85), (0, 0.1), (0.28, 0.85))),
                level(0.1),
                crown=(((-0.3, 1.25), (0.3, 1.25), (0.1, 1.75)),),
                lamp=(0, 0.7),
            ),
        ),
        floor=(closed(ring((0, 0), 0.4, 3, 90)),),
        capital=((0.25, 1.25), (0.12, 1.6), (0.01, 2.4)),
    ),
    "The School": Architecture(
        1.1,
        (Bay(level(0.2, 0.9), windows=(oblong(-0.36, 0.38, 0.36, 0.72),)), _HALL_BAY),
        floor=(((-0.2, -0.1), (0, 0.1), (0.2, -0.1)),),
    ),
    SUMMIT: Architecture(
        1.25,
        (Bay(_RAYS, level(0.12), crown=(((-0.3, 1.25), (0.3, 1.25), (0, 1.9)),)), _HALL_BAY),
        capital=((0.24, 1.25), (0.34, 1.36), (0.01, 1.85)),
    ),
}
