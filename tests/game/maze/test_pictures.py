"""Pictures of mazes, as people have them."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from game.common.errors import RefusedError
from game.maze import routes
from game.maze.grid import WALL, Level
from game.maze.reading import parse_level, pictures
from tests.support.drawn import Style, any_maze, carved, drawn, encoded, in_lines, round_maze

GATED = ["# #####", "#     #", "##### #", "#     #", "### ###"]
MAZE = carved(9, 7, seed=1)


def walls_of(rows):
    return tuple(bytes(b"ox"[char == "#"] for char in row) for row in rows)


def picture(pixels, kind="PNG", mode="L"):
    data = io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize("side", [1, 2, 7])
@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "1"), ("PNG", "RGB"), ("PNG", "P"), ("PNG", "I;16"), ("GIF", "L")]
)
def test_a_picture_at_any_whole_scale(side, kind, mode):
    squares = np.array([[255 * (char != "#") for char in row] for row in GATED], np.uint8)
    pixels = squares.repeat(side, 0).repeat(side, 1)
    level = Level(walls_of(GATED), (1, 0), ((3, 4),))
    assert parse_level(picture(pixels, kind, mode)) == (level, "picture", "")
    with_margin = parse_level(picture(np.pad(pixels, 3, constant_values=255), kind, mode))
    assert (with_margin.level, with_margin.note) == (level, "The picture's margin is left out.")


def test_a_see_through_floor_is_light():
    pixels = np.array([[(0, 0, 0, 255 * (c == "#")) for c in row] for row in GATED], np.uint8)
    assert parse_level(picture(pixels, mode="RGBA")).level.rows == walls_of(GATED)


@pytest.mark.parametrize("side", [7000, 12_000, 100_000])
def test_a_huge_picture_is_refused_from_its_header_alone(side):
    data = bytearray(picture(np.zeros((3, 3), np.uint8)))
    data[16:24] = struct.pack(">2I", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(RefusedError, match="limit of 40,000,000 pixels"):
        parse_level(bytes(data))


@given(
    st.sampled_from(["PNG", "GIF", "JPEG"]),
    st.integers(8, 80),
    st.binary(max_size=4),
    st.booleans(),
)
def test_no_damage_to_a_picture_makes_the_reader_crash(kind, at, new, is_cut):
    data = picture(np.array([[255 * (c != "#") for c in row] for row in GATED], np.uint8), kind)
    try:
        level = parse_level(data[:at] + new + (b"" if is_cut else data[at + len(new) :])).level
    except RefusedError as error:
        assert str(error).isprintable()
    else:
        assert routes.route_length(level) > 0


@pytest.mark.parametrize("seed", range(50))
def test_a_maze_of_any_size_thickness_and_quality_has_its_cells_and_ends(seed):
    level, style, data = any_maze(seed)
    assert parse_level(data).level == level, style


def lettered():
    page = drawn(MAZE, Style(corridor=22, margin=10))
    ImageDraw.Draw(page).text((18, 15), "S", "black", font_size=12)
    return page


def tiled(side=16):
    page = drawn(MAZE, Style(side, side))
    pixels = np.array(page)
    pixels[side - 1 :: side] = pixels[:, side - 1 :: side] = 255
    return Image.fromarray(pixels)


def cut_short():
    page = drawn(MAZE, Style(1, 19))
    return page.crop((0, 0, page.width - 1, page.height - 1))


def see_through():
    page = Image.new("RGBA", (mask := drawn(MAZE, Style(ink="white", paper="black"))).size, "white")
    page.putalpha(mask.convert("L"))
    return page


def scanned():
    page = drawn(MAZE, Style(margin=40))
    for edge in ((0, 0, 9, page.height), (0, 0, page.width, 9)):
        page.paste("#222", edge)
    return page


PAGES = {
    "tiles with gaps": tiled,
    "white lines on nothing": see_through,
    "a scan with two dark edges": scanned,
    "a plot's colours": lambda: drawn(MAZE, Style(9, 9, "#FDE725", "#440154", margin=0)),
    "lines with no posts": lambda: in_lines(MAZE),
    "framed": lambda: ImageOps.expand(drawn(MAZE, Style(margin=30)), 4, "black"),
    "stretched": lambda: drawn(MAZE, Style(3, 15)).resize((240, 129)),
    "a letter in a cell": lettered,
    "blocks with a caption": lambda: drawn(MAZE, Style(8, 8, margin=40, has_caption=True)),
    "light pixels": lambda: drawn(MAZE, Style(1, 1, "white", "black")),
    "corridors of two blocks": lambda: drawn(MAZE, Style(4, 8)),
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_other_ways_to_draw_it_are_the_same_maze(page):
    assert parse_level(encoded(page())).level == MAZE


def test_a_canvas_that_is_one_pixel_short_has_its_last_walls_put_back():
    level, _, note = parse_level(encoded(cut_short()))
    assert (level.rows[:-1], "put back" in note) == (MAZE.rows[:-1], True)


def test_a_photograph_is_turned_as_its_camera_says():
    page, exif = drawn(MAZE, Style()).rotate(90, expand=True), Image.Exif()
    exif[0x0112] = 6
    page.save(data := io.BytesIO(), "JPEG", exif=exif)
    assert parse_level(data.getvalue()).level == MAZE


def plans(luck):
    """Maps of blocks, in which a grid or an outer wall could be seen by chance."""
    noise = np.random.default_rng(luck.randrange(2**32)).random
    maze = carved(luck.randint(4, 25), luck.randint(4, 25), luck.randrange(99)).array == WALL
    yield maze & (noise(maze.shape) > 0.1)
    yield maze[1:-1, 1:-1]
    room = np.zeros((luck.randint(8, 60), luck.randint(8, 60)), bool)
    for _ in range(luck.randint(1, 5)):
        y, x = (luck.randrange(1, side - 4) for side in room.shape)
        room[y : y + luck.randint(1, 3), x : x + luck.randint(1, 3)] = True
    yield np.pad(room, 1, constant_values=True)
    pitch = luck.randint(4, 9)
    offices = np.zeros((4 * pitch + 1, 5 * pitch + 1), bool)
    offices[::pitch] = offices[:, ::pitch] = True
    for y, x in np.ndindex(4, 5):
        offices[y * pitch, x * pitch + luck.randrange(1, pitch)] = not y
        offices[y * pitch + luck.randrange(1, pitch), x * pitch] = not x
    yield offices


@pytest.mark.parametrize("seed", range(12))
def test_a_map_of_blocks_is_read_block_for_block(seed):
    luck = random.Random(seed)
    for walls in plans(luck):
        side = luck.choice([1, 2, 9])
        pixels = np.where(walls, 0, 255).astype(np.uint8).repeat(side, 0).repeat(side, 1)
        drawing = pictures.draw(picture(pixels))
        assert np.array_equal(Level(drawing.rows, (0, 0), ()).array == WALL, walls)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("quality", [0, 70])
def test_a_round_or_slanted_maze_is_refused(seed, quality):
    page = round_maze(seed, rings=3 + seed, width=1 + seed % 4)
    slanted = drawn(MAZE, Style(margin=20)).rotate(5 + 5 * seed, expand=True, fillcolor="white")
    for each in (page, ImageOps.invert(page), ImageOps.expand(page, 3), slanted):
        with pytest.raises(RefusedError, match="no square grid"):
            parse_level(encoded(each, Style(quality=quality)))


def test_a_blank_picture_is_refused():
    with pytest.raises(RefusedError, match="blank"):
        parse_level(encoded(Image.new("RGB", (90, 90), "grey")))
