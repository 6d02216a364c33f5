import math

import msgspec
import numpy as np
import pytest

from game.common.player import Player
from game.common.settings import Settings
from game.labyrinth import recording
from game.labyrinth.chart import paint_chart
from game.labyrinth.run import LabyrinthRun
from game.labyrinth.state import UNIT, Marker
from game.labyrinth.view import materials
from game.labyrinth.view.looks import DUNGEON
from tests.support.levels import chosen_from, level_of

SIZE = (1280, 720)
STILL = Settings(reduce_flashes=True, reduce_motion=True)


def screen_on(drawing, settings=STILL, **changes):
    chosen = chosen_from(drawing)
    screen = LabyrinthRun(
        chosen,
        recording.blank_tape(recording.rules_for(chosen), chosen.options, 0),
        Player(settings),
    )
    screen.presenter.begin(screen.tape.state._replace(**changes))
    return screen


def corridor(row):
    return f"{row}\n{'x' * len(row)}\n{'x' * len(row)}"


def seen(headless, drawing, **changes):
    headless.present(screen_on(drawing, **changes).backdrop(0, SIZE))
    return np.asarray(headless.picture()).astype(int)


def test_every_material_has_relief():
    (fence,) = materials.FENCE.make_layers()
    for layer in (*materials.solids(DUNGEON).make_layers(), *materials.SIGN.make_layers(), fence):
        assert layer.normals[..., :2].std() > 8
    assert 0.5 < (fence.colours[..., 3] == 0).mean() < 0.8


def test_the_light_fades_with_distance_and_reaches_as_far_as_it_is_set(headless):
    def far_wall(squares, reach):
        drawing = corridor("fs" + "o" * squares + "x")
        return seen(headless, drawing, reach=reach)[345:375, 625:655].mean()

    assert far_wall(2, 3) > far_wall(4, 3) > far_wall(7, 3) > 4 > far_wall(7, 1)
    assert far_wall(7, 5) > 2 * far_wall(7, 3)


def test_the_sign_shows_through_a_fence_and_not_a_wall(headless):
    def green(barrier):
        picture = seen(headless, f"so{barrier}of\noxxxo\nooooo", heading=16384)
        red, green, _ = picture[280:400, 580:700].transpose(2, 0, 1)
        return (green > red + 30).sum()

    assert green("o") > green("b") > green("o") / 4 > green("x") == 0


def test_a_marker_shows_from_far_down_a_corridor(headless):
    row = corridor("fs" + "o" * 14)
    glow = seen(headless, row, markers=(Marker((13, 0), 0),)) - seen(headless, row)
    assert (glow[..., 2] > 100).sum() > 20


@pytest.mark.parametrize("heading", range(0, 65536, 8192))
def test_no_crack_shows_between_squares_or_chunks(headless, heading):
    room = "\n".join(["f" + "o" * 11, *["oxocoooxocoo"] * 5, *["o" * 12] * 5, "o" * 11 + "s"])
    screen = screen_on(room, x=round(8.3 * UNIT), y=round(7.6 * UNIT), heading=heading + 99)
    frame = screen.backdrop(0, SIZE)
    frame.background = frame.background._replace(blue=1)
    headless.present(frame)
    assert np.asarray(headless.picture())[..., 2].max() < 250


def test_far_walls_do_not_shimmer(headless):
    row = corridor("fs" + "o" * 9)
    first, second = (seen(headless, row, x=round(1.5 * UNIT) + step, reach=5) for step in (0, 600))
    assert abs(first - second)[300:420, 580:700].max() < 14


def test_a_far_corner_of_a_huge_level_looks_and_costs_the_same_as_a_small_one(headless):
    def drawn(side):
        rows = ["x" * side] * (side - 2) + ["x" * (side - 9) + "foooosoco"]
        screen = screen_on("\n".join([*rows, "x" * side]))
        for _ in range(30):
            headless.present(screen.backdrop(0, SIZE))
        gpu, chunks = headless.renderer.gpu, screen.presenter.stage.scene.chunks
        return np.asarray(headless.picture()).astype(int), gpu.bytes_uploaded, len(chunks.built)

    (small, *small_costs), (huge, *huge_costs) = drawn(49), drawn(1025)
    assert abs(small - huge).mean() < 0.3
    assert small_costs == huge_costs
    assert huge_costs[0] < 500


@pytest.mark.parametrize("size", [(640, 480), (5120, 1440), (8000, 500)])
def test_the_near_plane_stays_out_of_walls_at_the_widest_view(size):
    screen = screen_on(corridor("sof"), msgspec.structs.replace(STILL, field_of_view=130))
    camera = screen.backdrop(0, size).views[0].camera
    assert camera.near * math.hypot(1, *camera.lens(size[0] / size[1]).half_extent) < 0.12


def test_the_map_shows_the_path_walked_beside_the_shortest():
    level = level_of("soo\noxo\nfoo")
    pixels = paint_chart(level, [(0, 0), (2, 0), (2, 2), (0, 2)], (300, 400)).astype(int)
    assert pixels.shape == (300, 300, 4)
    assert (pixels[150, 247, :3].argmax(), pixels[150, 53, :3].argmax()) == (0, 2)


@pytest.mark.parametrize("room", [(0, 90), (90, 0), (-3, 1)])
def test_the_map_is_one_pixel_in_a_window_with_no_room_for_it(room):
    assert paint_chart(level_of("soo\noxo\nfoo"), [(0, 0)], room).shape == (1, 1, 4)
