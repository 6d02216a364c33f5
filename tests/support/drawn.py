"""Draws mazes as generators, scanners and picture editors leave them."""

import io
import random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from game.common.dice import Dice
from game.maze import routes
from game.maze.carving import carve
from game.maze.grid import OPEN, WALL, Level, rows_of

INKS = [("black", "white")] * 4 + [("white", "#202020"), ("#EEE", "black"), ("navy", "ivory")]
SCALINGS = [Image.Resampling[name] for name in ("NEAREST", "BILINEAR", "BICUBIC", "LANCZOS", "BOX")]


class Style(NamedTuple):
    wall: int = 2  # pixels
    corridor: int = 14
    ink: str = "black"
    paper: str = "white"
    margin: int = 0
    has_spots: bool = False  # in place of two doors
    solution: str = ""  # its colour
    has_caption: bool = False
    scale: float = 1
    scaling: Image.Resampling = Image.Resampling.BICUBIC
    blur: float = 0
    quality: int = 0  # of a JPEG, or 0 for a PNG


def any_style(luck):
    wall = luck.choice([1, 2, 2, 3, 4, 6, 10])
    corridor = wall if wall > 3 and luck.random() < 0.5 else luck.randint(max(6, wall), 30)
    margin = luck.choice([0, luck.randint(1, 20), luck.randint(30, 60)])
    scale = luck.choice([1, 1, luck.uniform(1, 2.5), luck.uniform(max(1.5 / wall, 0.7), 1.5)])
    return Style(
        *(wall, corridor, *luck.choice(INKS), margin),
        has_spots=corridor > 5 and luck.random() < 0.3,
        solution=luck.choice(["", "", "#2040FF", "red", "magenta"]),
        has_caption=margin >= 30,
        scale=scale,
        scaling=luck.choice(SCALINGS),
        blur=luck.choice([0, 0, 0, 0.3 * min(wall, 3)]),
        quality=luck.choice([0, 0, luck.randint(40, 95)]),
    )


def any_maze(seed, most_cells=20):
    """Its level, its style and its picture's bytes."""
    luck = random.Random(seed)
    style = any_style(luck)
    if style.has_spots and style.solution == "red":
        style = style._replace(solution="")
    cells = luck.randint(4, most_cells), luck.randint(4, most_cells)
    return (
        (level := carved(*cells, seed, style.has_spots)),
        style,
        encoded(drawn(level, style), style),
    )


def carved(across, down, seed, has_spots=False):
    squares = carve(2 * across + 1, 2 * down + 1, Dice(seed))
    inset, luck = int(has_spots), random.Random(seed)
    start, goal = ((2 * luck.randrange(across) + 1, y) for y in (inset, 2 * down - inset))
    squares[start[::-1]] = squares[goal[::-1]] = OPEN
    return Level(rows_of(squares), start, (goal,))


def drawn(level, style):
    sides = [np.resize((style.wall, style.corridor), count) for count in level.array.shape]
    mask = (level.array == WALL).repeat(sides[0], 0).repeat(sides[1], 1)
    mask = Image.fromarray(np.pad(mask, style.margin))
    picture = Image.new("RGB", mask.size, style.paper)
    pen, (ys, xs) = (
        ImageDraw.Draw(picture),
        (style.margin + s.cumsum() - s / 2 - 0.5 for s in sides),
    )
    if style.solution:
        way = [(xs[x], ys[y]) for x, y in routes.route(level)]
        pen.line(way, style.solution, max(style.corridor // 4, 2))
    for (x, y), colour in zip((level.start, *level.goals), ("#10B020", "#E02020"), strict=True):
        reach = style.corridor * 0.4
        if style.has_spots:
            pen.ellipse((xs[x] - reach, ys[y] - reach, xs[x] + reach, ys[y] + reach), colour)
    if style.has_caption and xs[-1] - xs[0] > 100:
        x, y = xs[level.start[0]], style.margin
        pen.polygon([(x - 5, y - 16), (x + 5, y - 16), (x, y - 1)], style.ink)
        pen.text((4, mask.height - 24), "A maze for Thursday", style.ink, font_size=14)
    picture.paste(style.ink, mask=mask)
    return picture


def encoded(picture, style=Style()):  # noqa: B008
    size = [round(side * style.scale) for side in picture.size]
    picture = picture.resize(size, style.scaling)
    picture = picture.filter(ImageFilter.GaussianBlur(style.blur)) if style.blur else picture
    data = io.BytesIO()
    picture.save(data, "JPEG" if style.quality else "PNG", quality=style.quality, compress_level=1)
    return data.getvalue()


def in_lines(level, pitch=20, width=3, margin=40):
    """As a script draws one: a line for each wall, with no posts."""
    size = [side // 2 * pitch + 2 * margin for side in (level.width, level.height)]
    pen = ImageDraw.Draw(picture := Image.new("RGB", size, "white"))
    for y, x in np.argwhere(level.array == WALL).tolist():
        if (x + y) % 2:
            ends = [(x // 2, y // 2), ((x + 1) // 2, (y + 1) // 2)]
            pen.line([(margin + a * pitch, margin + b * pitch) for a, b in ends], "black", width)
    return picture


def round_maze(seed, rings=6, pitch=18, width=2, margin=20):
    luck, middle = random.Random(seed), rings * pitch + margin
    pen = ImageDraw.Draw(picture := Image.new("RGB", (2 * middle + 1,) * 2, "white"))
    for radius in range(pitch, rings * pitch + 1, pitch):
        door, spoke = luck.uniform(0, 360), np.exp(1j * luck.uniform(0, 7))
        box = (middle - radius, middle - radius, middle + radius, middle + radius)
        pen.arc(box, door + 900 / radius, door + 360, "black", width)
        ends = (middle * (1 + 1j) + spoke * reach for reach in (radius, radius - pitch))
        pen.line([(end.real, end.imag) for end in ends], "black", width)
    return picture
