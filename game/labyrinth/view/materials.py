"""Every texture."""

from enum import IntEnum
from functools import lru_cache, partial

from engine.scene.texture import Layer, Texture
from game.labyrinth.view import stone, woodwork
from game.labyrinth.view.looks import Look
from game.labyrinth.view.stone import Grain

FLAME_PICTURES = 32
_HEIGHT, _CRATE = 1.2, 0.35  # the proportions that they are drawn for


class Solid(IntEnum):
    WALL = 0
    FLOOR = 1
    CEILING = 2
    CRATE = 3


def _solids(look: Look) -> list[Layer]:
    grain = Grain.make()
    crate = woodwork.crate(grain, woodwork.fibres(), _CRATE)
    return [
        stone.wall(grain, look, _HEIGHT),
        stone.floor(grain, look),
        stone.ceiling(grain, look),
        crate,
    ]


@lru_cache(maxsize=1)  # each takes 25 MB
def solids(look: Look) -> Texture:
    return Texture(partial(_solids, look))


FENCE = Texture(lambda: [woodwork.fence(Grain.make(), _HEIGHT)])
SIGN = Texture(lambda: [woodwork.sign(woodwork.fibres())])
HAFT = Texture(lambda: [woodwork.torch_haft(woodwork.fibres())])
# With mipmaps, llvmpipe finishes the frame whenever this is bound, and the sound starves meanwhile.
FLAME = Texture(lambda: woodwork.flames(FLAME_PICTURES), repeats=False, mipmapped=False)
