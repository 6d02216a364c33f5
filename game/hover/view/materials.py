"""Every texture: patterned walls with their decals, floors, flags and the sky."""

from enum import IntEnum
from functools import lru_cache, partial

import numpy as np
from PIL import Image

from engine import Colour
from engine.colour import WHITE
from engine.hud.icon import Icon
from engine.scene.texture import Field, Layer, Texture, noise, ramp, texels
from game.hover import emblems
from game.hover.colours import AQUA, CHERRY, CREAM, GRAPE, LIME, NAVY, SUN, ZENITH
from game.hover.view.looks import Look

WALL_HEIGHT = 0.46
THEMES = (CHERRY, AQUA, GRAPE, LIME)  # a quarter of the course each
SKY_TOP, SKY_FOOT = 1.3, -0.1  # as slopes from the eye
FLAG_PICTURES = 12
_WIDTH, _HEIGHT = 512, 256
_ACROSS = (np.arange(_WIDTH, dtype=np.float32) + 0.5) / _WIDTH
_DOWN = (np.arange(_HEIGHT, dtype=np.float32)[:, None] + 0.5) / _HEIGHT


class Decal(IntEnum):
    """A picture on a wall. Its texture layer is theme × len(Decal) + decal."""

    NONE = 0
    LEFT = 1
    RIGHT = 2
    EITHER = 3
    DEAD_END = 4


class Part(IntEnum):
    FLOOR = len(THEMES) * len(Decal)
    START = FLOOR + 1
    GOAL = FLOOR + 2
    POST = FLOOR + 3
    DOOR = FLOOR + 4
    PLAIN = FLOOR + 5


def _parts(look: Look) -> list[Layer]:
    walls = [layer for theme in range(len(THEMES)) for layer in _walls(look, theme)]
    others = (*_floors(look), _post(), _door(), _coat(WHITE))
    return [*walls, *(Layer(texels(colours)) for colours in others)]


def _star() -> list[Layer]:
    star = np.asarray(emblems.STAR.draw(96), np.float32) / 255
    return [Layer(texels(star[..., None] * SUN.rgb, star))]


@lru_cache(maxsize=1)
def parts(look: Look) -> Texture:
    return Texture(partial(_parts, look))


def sky(look: Look) -> Texture:
    return Texture(lambda: [Layer(texels(_sky(look)))], mipmapped=False)


STAR = Texture(_star, repeats=False)
FLAG = Texture(lambda: [_flag(n / FLAG_PICTURES) for n in range(FLAG_PICTURES)], repeats=False)


def _coat(colour: Colour) -> Field:
    return np.full((_HEIGHT, _WIDTH, 3), colour.rgb, np.float32)


def _painted(under: Field, colour: Colour, inside: Field, softness: float = 0.002) -> Field:
    """Wherever `inside`, a distance, is above 0."""
    cover = np.clip(inside / (2 * softness) + 0.5, 0, 1)[..., None]
    painted: Field = under + (np.array(colour.rgb, np.float32) - under) * cover
    return painted


def _bands(along: Field, count: float) -> Field:
    """Above 0 in every other band."""
    inside: Field = (0.25 - abs(along * count % 1 - 0.5)) / count
    return inside


def _walls(look: Look, theme: int) -> list[Layer]:
    colour, x, y = look.walls[theme], _ACROSS, _DOWN * WALL_HEIGHT
    stagger = np.floor(y * 8) % 2 / 16
    patterns = (
        _bands(x + y, 5),
        _bands(y + 0.018 * np.sin(x * 8 * np.pi), 8),
        0.036 - np.hypot((x + stagger) * 8 % 1 - 0.5, y * 8 % 1 - 0.5) / 8,
        _bands(y + abs(x * 6 % 1 - 0.5) / 6, 7),
        0.005
        - np.minimum(
            abs(y * 11 % 1 - 0.5) / 11, abs((x * 6 + np.floor(y * 11 + 0.5) / 2) % 1 - 0.5) / 6
        ),
        _bands(abs(x * 4 % 1 - 0.5) / 4 + abs(y - 0.226), 9),
        0.004 - np.minimum(abs(x * 10 % 1 - 0.5), abs(y * 10 % 1 - 0.5)) / 10,
    )
    wall = _painted(_coat(colour), colour.toward(look.ink, 0.42), patterns[look.patterns[theme]])
    wall *= (1.04 - 0.16 * _DOWN)[..., None]
    for trim, inside in (
        (NAVY, 0.038 - y),
        (CREAM, 0.03 - y),
        (NAVY, y - 0.415),
        (SUN, 0.004 - abs(y - 0.432)),
    ):
        wall = _painted(wall, trim, inside)
    decals = (
        (emblems.ARROW, 90, SUN, NAVY),
        (emblems.ARROW, -90, SUN, NAVY),
        (emblems.STAR, 0, NAVY, SUN),
        (emblems.BAR, 0, CHERRY.dimmed(0.9), WHITE),
    )
    return [Layer(texels(wall)), *(Layer(texels(_with_decal(wall, *decal))) for decal in decals)]


def _with_decal(wall: Field, icon: Icon, degrees: int, ground: Colour, ink: Colour) -> Field:
    middle, wall = np.s_[:, 170:342], wall.copy()
    from_centre = np.hypot(_ACROSS[170:342] - 0.5, (_DOWN - 0.49) * WALL_HEIGHT)
    badge = wall[middle]
    for colour, radius in ((NAVY, 0.152), (WHITE, 0.144), (ground, 0.128)):
        badge = _painted(badge, colour, radius - from_centre)
    mask = Image.new("L", (172, _HEIGHT))
    mask.paste(icon.draw(100).rotate(degrees).resize((96, 104)), (38, 73))
    wall[middle] = _painted(badge, ink, np.asarray(mask) / 255 - 0.5, 0.5)
    return wall


def _floors(look: Look) -> tuple[Field, Field, Field]:
    x, y = _ACROSS - 0.5, _DOWN - 0.5

    def checks(count: int) -> Field:
        across, down = _bands(x + 0.25 / count, count), _bands(y + 0.25 / count, count)
        inside: Field = np.sign(across * down) * np.minimum(abs(across), abs(down))
        return inside

    floor = _painted(_coat(look.floor[0]), look.floor[1], checks(2), 0.003)
    floor = _painted(floor, WHITE, np.maximum(abs(x), abs(y)) - 0.49, 0.003)
    start = _painted(floor, AQUA, 0.04 - abs(np.hypot(x, y) - 0.34), 0.003)
    return floor, start, _painted(_coat(WHITE), NAVY, checks(4), 0.003)


def _post() -> Field:
    post = _painted(
        _coat(WHITE), NAVY.toward(ZENITH, 0.5), _bands(_DOWN + _ACROSS * 8 / 5, 5), 0.004
    )
    return _painted(post, SUN, 0.13 - _DOWN, 0.004)


def _door() -> Field:
    x, y = _ACROSS, _DOWN * WALL_HEIGHT
    door = _painted(_coat(SUN), NAVY.dimmed(0.6), _bands(abs(x - 0.5) + abs(y - 0.23), 6))
    return _painted(door, CHERRY, np.maximum(abs(x - 0.5) - 0.47, abs(y - 0.23) - 0.2))


def _flag(phase: float) -> Layer:
    """A pole in the middle, and a chequered cloth that waves from it."""
    x = (np.arange(192, dtype=np.float32) + 0.5) / 192 * 0.6 - 0.3
    y = (np.arange(320, dtype=np.float32)[:, None] + 0.5) / 320
    wave = (x * 4.5 - phase) * 2 * np.pi
    cloth_y = y - 0.07 - 0.06 * x * np.sin(wave)
    cloth = np.minimum(np.minimum(x, 0.29 - x), np.minimum(cloth_y, 0.208 - cloth_y))
    checks = np.sin(x * np.pi / 0.058) * np.sin(cloth_y * np.pi / 0.052)
    colours = _painted(np.ones((320, 192, 3), np.float32), NAVY, checks, 0.1)
    colours *= (0.88 + 0.12 * np.cos(wave))[:, None]
    pole, knob = np.minimum(0.011 - abs(x), y - 0.04), 0.028 - np.hypot(x, y - 0.035)
    colours = _painted(_painted(colours, CHERRY, pole), SUN, knob)
    alpha = np.clip(np.maximum(np.maximum(cloth, pole), knob) / 0.004 + 0.5, 0, 1)
    return Layer(texels(colours * alpha[..., None], alpha))


def _sky(look: Look) -> Field:
    """Half of the way round, so it is shown twice."""
    slope = np.linspace(SKY_TOP, SKY_FOOT, 384, dtype=np.float32)[:, None]
    haze = (1 - np.clip(slope, 0, 1)) ** 2.6 - 0.5
    sky = _painted(np.full((384, 1024, 3), look.zenith.rgb, np.float32), look.haze, haze, 0.5)
    if look.has_stars:
        sky += (
            np.random.default_rng(2).random((384, 1024, 1), np.float32) ** 900
            * (slope > 0.1)[..., None]
        )
    billows = noise(1024, 21, 7, 0.62, stretch=1.7)
    cloud, below = (billows[top : top + 384] - 5 * (slope - 0.38) ** 2 - 0.55 for top in (0, 7))
    sky = _painted(sky, look.cloud, cloud, 0.12)
    shadow = ramp(cloud, 0, 0.3) * ramp(cloud - below, 0, 0.8)
    return _painted(sky, look.zenith.toward(look.cloud, 0.7), 0.7 * shadow - 0.5, 0.5)
