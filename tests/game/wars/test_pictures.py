"""What the real renderer puts on the screen."""

import math

import numpy as np
import pytest

from game.common.runs.piloting import Film
from game.wars.client import colours, timing
from game.wars.client.hud.layout import RADAR_RADIUS, layout_for
from game.wars.client.view import scenery
from game.wars.game import WARS
from game.wars.rules.optics import RADAR_DEPTH
from game.wars.rules.terms import Action
from tests.support.fights import STANDARD_ROOM
from tests.support.games import frame_of, request_for
from tests.support.screens import screen_from

SIZE = (1280, 720)
SQUARE = RADAR_RADIUS / RADAR_DEPTH
LAYOUT = layout_for(SIZE)
TOP = "# # # # # # # # # # # # # #\n"
SIGHTS = tuple(round(axis) for axis in LAYOUT.view_pixels.centre)


def screen_of(drawing, **settings):
    return screen_from(TOP + drawing, **({"size": 21, "turn": 20} | settings))


def picture(headless, screen, now=0):
    headless.present(frame_of(screen, now, SIZE))
    return np.asarray(headless.picture()).astype(int)


def count(pixels, colour, centre, reach, tolerance=45):
    x, y = map(round, centre)
    patch = pixels[y - reach : y + reach + 1, x - reach : x + reach + 1]
    return np.count_nonzero(abs(patch - np.multiply(colour.rgb, 255)).max(axis=2) < tolerance)


def on_radar(ahead, right):
    x, y = LAYOUT.radar_apex
    return (x + right * SQUARE) * LAYOUT.scale, (y - ahead * SQUARE) * LAYOUT.scale


@pytest.mark.parametrize(
    ("ship", "aim", "eye"),
    [
        ("1<", 0, colours.EYE_CALM),
        ("1<", 2, colours.EYE_HAS_YOU),
        ("1^", 2, colours.EYE_AIMED),
        ("1>", 2, None),
    ],
)
def test_a_ships_eye_shows_its_aim_and_is_hidden_from_the_rear(headless, ship, aim, eye):
    pixels = picture(headless, screen_of(f"# 0>. {ship}", aim={1: aim}))
    for colour in (colours.EYE_HAS_YOU, colours.EYE_AIMED):
        assert (count(pixels, colour, SIGHTS, 90, tolerance=12) > 100) == (colour == eye)


def test_a_ships_facing_reads_at_ten_squares(headless):
    front, rear = (
        picture(headless, screen_of(f"# 0>. . . . . . . . . {ship}", aim={1: 2}))
        for ship in ("1<", "1>")
    )
    assert count(front, colours.EYE_HAS_YOU, SIGHTS, 8) > 20
    assert count(rear, colours.EYE_HAS_YOU, SIGHTS, 8) == 0


def test_a_pillar_hides_what_is_behind_it_but_the_radar_does_not(headless):
    pixels = picture(headless, screen_of("# . 0v\n# . # .\n# . 2^"))
    assert count(pixels, colours.RACERS[2], SIGHTS, 100) == 0
    assert count(pixels, colours.RACERS[2], on_radar(2, 0), 8) > 30


def test_the_radar_has_ahead_up_hollow_green_solid_red_and_grey_outside(headless):
    screen = screen_of("# . . . . . . . .\n# . # . # . # . #\n# 0>. . . . r . .\n# . # . # . # s #")
    pixels = picture(headless, screen)
    assert count(pixels, colours.ROUNDS, on_radar(5, 0), 7) > 30
    assert count(pixels, colours.ROUNDS, on_radar(5, 0), 1) == 0
    assert count(pixels, colours.SHIELD, on_radar(6, 1), 1) == 9
    x, y = map(round, on_radar(6, -5))
    assert np.ptp(pixels[y, x]) < 25 < pixels[y, x].min()


def test_the_gem_hangs_at_the_height_of_its_turn(headless):
    def height(turn):
        view = picture(headless, screen_of("# 0>. . . *", turn=turn))[80:400, 560:720]
        return -np.nonzero((view[..., 0] > 200) & (view[..., 2] < 160))[0].mean()

    heights = [height(turn) for turn in range(6, 12)]
    assert heights[1] == heights[2] > heights[0] == heights[3] > heights[4] == heights[5]


def test_a_white_out_hides_the_cut_and_is_over_within_a_second(headless):
    screen = screen_of("# 0>. 1<", aim={1: 2}, shield={0: 2})
    screen.tick(0, Action.WAIT)
    cut = timing.impact(screen.report.shots_at_you()[0], 0) + timing.WHITE_PEAK
    assert np.median(picture(headless, screen, cut)[:500]) == 255
    assert np.median(picture(headless, screen, 0.99)[:500]) < 80


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080), (5120, 1440), (480, 800)])
def test_the_view_is_wide_enough_and_its_near_plane_touches_nothing(size):
    screen = screen_of("# 0v")
    screen.tick(0, Action.LEFT)
    screen.tick(0, Action.LEFT)
    for frame in range(10):
        _, camera, area = frame_of(screen, frame / 60, size).views[0]
        lens = camera.lens(area.width / area.height)
        assert 2 * math.atan(lens.half_extent[0]) >= math.pi / 2 - 1e-6
        from_eye = np.linalg.inv(np.reshape(camera.projection(lens), (4, 4)))
        for side in (-1, 1):
            x, _, z, w = np.array([side, 0, -1, 1]) @ from_eye
            assert min(camera.position[0] + x / w, camera.position[2] + z / w) > 0.5


@pytest.mark.parametrize("options", [{"hall": 11, "to": 2}, STANDARD_ROOM], ids=["race", "tactics"])
def test_a_whole_game_keeps_to_16_draw_calls(headless, options):
    film, most = Film(WARS, request_for(WARS, **options), rate=8), 0
    headless.present(film.next_frame(SIZE))  # which also draws what is hidden, to compile for it
    while not film.run.result:
        film.run.tick(film.now)
        most = max(most, headless.present(film.next_frame(SIZE)))
    most += 1  # for the shell's own HUD
    assert 12 <= most <= 16


def test_a_still_frame_uploads_only_the_view_and_the_hovering_ships(headless):
    screen = screen_of("# 0>")
    for now in (5, 6):
        headless.present(frame_of(screen, now, SIZE))
    assert headless.renderer.gpu.bytes_uploaded < 512


@pytest.mark.parametrize("name", ["warren", "keep", "ring"])
def test_leaving_out_the_walls_that_others_hide_changes_no_picture(headless, monkeypatch, name):
    def pictures():
        scenery._MESHES.clear()
        film = Film(WARS, request_for(WARS, arena=name), rate=8)
        for _ in range(25):
            for _ in range(4):
                film.step()
                film.run.tick(film.now)
            frame = film.run.backdrop(film.now + 0.07, (480, 270))
            if not film.run.client.screen.panes[0].stage._glass._panes:  # which hide nothing
                headless.present(frame)
                yield np.asarray(headless.picture()).astype(int)

    culled = list(pictures())
    monkeypatch.setattr(scenery, "SIGHT_MARGIN", 99)
    differences = [
        (abs(a - b).max(axis=2) > 24).sum() for a, b in zip(culled, pictures(), strict=True)
    ]
    scenery._MESHES.clear()
    assert max(differences) < 480 * 270 / 1000


def test_a_ships_lamps_show_the_hits_that_it_can_still_take(headless):
    lit = []
    for shield in 8, 6, 4, 2:
        headless.present(frame_of(screen_of("# 0>. 1^", shield={1: shield}), 5, SIZE))
        red, green, blue = np.asarray(headless.picture()).astype(int).transpose(2, 0, 1)
        height, width = red.shape
        above_hull = np.s_[: int(height * 0.3), width // 3 : 2 * width // 3]
        lit.append(((red > 230) & (blue > green) & (green < 190))[above_hull].sum())
    assert lit[0] == 0
    assert [round(3 * count / lit[1]) for count in lit[1:]] == [3, 2, 1]
