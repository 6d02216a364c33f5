"""Masonry, flagstones and brickwork, from noise."""

from typing import NamedTuple

import numpy as np

from engine.scene.texture import Field, Layer, noise, normal_map, paint_over, ramp, texels
from game.labyrinth.view.looks import Look

SIDE = 768  # texels
SPAN = 2.0  # squares that one picture covers
BRICK_TINT = np.array((1.04, 0.92, 0.86), np.float32)


class Grain(NamedTuple):
    """Noise that every material shares, since making it is most of the cost."""

    broad: Field
    lumpy: Field
    fine: Field

    @classmethod
    def make(cls) -> "Grain":
        return cls(noise(SIDE, 1, 4, 0.7), noise(SIDE, 2, 12, 0.85), noise(SIDE, 3, 60, 1.25))

    def flipped(self, axis: int) -> "Grain":
        return Grain(*(np.flip(field, axis) for field in self))


class Stones(NamedTuple):
    number: Field  # of the stone that each texel belongs to
    inside: Field  # squares from its edge
    across: Field  # squares from its middle
    down: Field


def wall(grain: Grain, look: Look, height: float) -> Layer:
    """Damp at its foot and sooty at its head."""
    stones = (
        _courses(grain, *look.courses, height, seed=4) if any(look.courses) else _cobbles(grain, 7)
    )
    heights, colours, gloss = _dressed(
        stones, grain, look, bevel=0.022 - 0.01 * (look.courses[0] > 10), seed=5
    )
    up = np.linspace(height, 0, SIDE, dtype=np.float32)[:, None]
    damp = ramp(0.22 * grain.broad + 0.1 * grain.fine - 1.5 * up - 5 * stones.inside, -0.5, 0.05)
    paint_over(colours, np.array(look.growth, np.float32), 1 + 0.2 * grain.fine, 0.75 * damp)
    shadow = (0.45 + 0.55 * ramp(up, -0.05, 0.2)) * (
        0.45 + 0.55 * ramp(up, height + 0.05, height - 0.3)
    )
    colours *= shadow[..., None]
    return Layer(texels(colours), normal_map(heights, (SPAN, height), gloss))


def floor(grain: Grain, look: Look) -> Layer:
    grain = grain.flipped(0)
    stones = _courses(grain, look.flags, look.flags, SPAN, 6) if look.flags else _cobbles(grain, 9)
    heights, colours, gloss = _dressed(stones, grain, look, bevel=0.035, seed=6)
    wet = ramp(grain.broad, 0.5, 1.2)
    colours *= (0.92 - 0.2 * wet)[..., None]
    return Layer(texels(colours), normal_map(0.8 * heights, (SPAN, SPAN), gloss * (1 + 2 * wet)))


def ceiling(grain: Grain, look: Look) -> Layer:
    grain = grain.flipped(1)
    heights, colours, gloss = _dressed(
        _courses(grain, 16, 8, SPAN, 7), grain, look, bevel=0.016, seed=8
    )
    colours *= (0.62 + 0.07 * grain.broad)[..., None]
    colours *= BRICK_TINT
    return Layer(texels(colours), normal_map(0.7 * heights, (SPAN, SPAN), 0.3 * gloss))


def _dressed(
    stones: Stones, grain: Grain, look: Look, bevel: float, seed: int
) -> tuple[Field, Field, Field]:
    """Heights, colours and gloss. Each stone has a tone and a tilt of its own."""
    tone, hue, proud, tilt, lean = np.random.default_rng(seed).uniform(-1, 1, (5, 256)).astype("f4")
    number, inside, across, down = stones
    inside = inside + 0.0035 * grain.lumpy + 0.0008 * grain.fine
    face, rounded = ramp(inside, 0.001, 0.007), 1 - (1 - np.clip(inside / bevel, 0, 1)) ** 2
    pits = ramp(grain.fine + 0.5 * grain.lumpy, 1.7, 2.8)
    heights = 0.016 + 0.004 * proud[number] + 0.11 * (tilt[number] * across + lean[number] * down)
    heights = rounded * heights + 0.0034 * grain.lumpy * face + 0.0005 * grain.fine - 0.001 * pits
    light = 0.9 + 0.13 * tone[number] + 0.05 * grain.lumpy + 0.04 * grain.fine - 0.2 * pits
    light *= (0.72 + 0.28 * rounded) * face
    del inside, rounded, pits  # these pictures set the program's peak of memory
    slaty = ramp(hue[number] + 0.25 * grain.broad, -0.9, 1.1)
    mortar = (1 + 0.15 * grain.fine) * (1 - face)
    colours = np.empty((SIDE, SIDE, 3), np.float32)
    for channel, (sand, slate, lime) in enumerate(zip(*look.stones, look.mortar, strict=True)):
        colours[..., channel] = (sand + (slate - sand) * slaty) * light + lime * mortar
    return heights, colours, face * (0.2 + 0.08 * tone[number])


def _courses(grain: Grain, rows: int, columns: int, height: float, seed: int) -> Stones:
    """Rows of blocks, each row's joints staggered from the last one's."""
    luck = np.random.default_rng(seed)
    along = (np.arange(SIDE) + 0.5) / SIDE

    def cut(count: int, offset: float, jitter: float) -> tuple[Field, Field, Field]:
        joints = (np.arange(count + 1) + luck.uniform(-jitter, jitter, count + 1)) / count
        joints[[0, -1]] = 0, 1
        place = (along + offset) % 1
        index = np.searchsorted(joints, place) - 1
        half = (joints[index + 1] - joints[index]) / 2
        return index, (place - joints[index] - half).astype("f4"), half.astype("f4")

    row, down, half_height = cut(rows, 0, 0.14)
    cuts = [cut(columns, (r / 2 + luck.uniform(0, 0.15)) / columns, 0.22) for r in range(rows)]
    column, across, half_width = (np.array(part)[row] for part in zip(*cuts, strict=True))
    down, half_height = down[:, None] * height, half_height[:, None] * height
    corner = 0.022 + 0.006 * grain.broad
    past_x, past_y = (abs(across) - half_width) * SPAN + corner, abs(down) - half_height + corner
    outside = np.hypot(np.maximum(past_x, 0), np.maximum(past_y, 0))
    inside = corner - outside - np.minimum(np.maximum(past_x, past_y), 0)
    return Stones((row[:, None] * columns + column).astype(np.uint8), inside, across * SPAN, down)


def _cobbles(grain: Grain, count: int) -> Stones:
    """Each texel belongs to the nearest of some scattered points."""
    points = np.random.default_rng(9).uniform(0.15, 0.85, (2, count, count)).astype(np.float32)
    cell, within = np.divmod((np.arange(SIDE, dtype=np.float32) + 0.5) * count / SIDE, 1)
    cells = cell.astype(np.int8)
    nearest = second = np.full((SIDE, SIDE), 9, np.float32)
    index, across, down = np.zeros((SIDE, SIDE), np.uint8), nearest, nearest
    for rows in (-1, 0, 1):
        for columns in (-1, 0, 1):
            row, column = (cells + rows) % count, (cells + columns) % count
            x = within - columns - points[0][row][:, column]
            y = within[:, None] - rows - points[1][row][:, column]
            distance = np.sqrt(x * x + y * y)
            is_nearer = distance < nearest
            second = np.minimum(second, np.maximum(distance, nearest))
            nearest = np.minimum(nearest, distance)
            index = np.where(is_nearer, row[:, None] * count + column, index)
            across, down = np.where(is_nearer, x, across), np.where(is_nearer, y, down)
    size = SPAN / count
    inside = (second - nearest) * size * 0.55 - 0.002 + 0.001 * grain.broad
    return Stones(index, inside, across * size, down * size)
