"""Every texture, made once."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from engine.scene.texture import Texture
from game.labyrinth.view import stone, woodwork

FLAME_PICTURES = 32
_HEIGHT, _CRATE = 1.2, 0.35  # the proportions that they are drawn for


class Solid(IntEnum):
    WALL = 0
    FLOOR = 1
    CEILING = 2
    CRATE = 3


class Materials(NamedTuple):
    solids: Texture
    fence: Texture
    sign: Texture
    haft: Texture
    flame: Texture


@lru_cache(maxsize=1)
def materials() -> Materials:
    grain, wood = stone.Grain.make(), woodwork.fibres()
    masonry = (stone.wall(grain, _HEIGHT), stone.floor(grain), stone.ceiling(grain))
    return Materials(
        Texture((*masonry, woodwork.crate(grain, wood, _CRATE))),
        Texture([woodwork.fence(grain, _HEIGHT)]),
        Texture([woodwork.sign(grain, wood)]),
        Texture([woodwork.torch_haft(grain, wood)]),
        Texture(woodwork.flames(FLAME_PICTURES), repeats=False),
    )
