"""Input, sounds, log and motion, through the real screen with no window."""

import math

import pytest

from engine.hud.atlas import Atlas
from engine.hud.canvas import Canvas
from engine.input.events import FocusLost, PointerDown, Press, Release
from engine.rect import Rect
from game.common.dice import MAX_SEED
from game.wars.client import timing
from game.wars.client.hud.banners import advice_for, key_hints, paint_footer
from game.wars.client.hud.log import paint_log
from game.wars.client.hud.perils import answers_to
from game.wars.rules.options import options_from
from game.wars.rules.rivals import racer_names
from game.wars.rules.terms import TRIOS, Action
from tests.support.boards import IN_REACH
from tests.support.games import frame_of
from tests.support.screens import screen_from

SIZE = (1280, 720)
TOP = "# # # # # # # # # # # #\n"


def screen_of(drawing, **settings):
    return screen_from(TOP + drawing, **({"size": 21} | settings))


def after(drawing, action, knows_all=False, **settings):
    """The screen one turn on, and that frame's cues by name."""
    screen = screen_of(drawing, **settings)
    if knows_all:
        screen.put_on_show()
    screen.tick(0, Action[action.upper()])
    return screen, {cue.name: cue for cue in screen.update(0).cues}


def run(screen, start, seconds):
    for frame in range(round(seconds * 60)):
        frame_of(screen, start + frame / 60, SIZE)


def last_line(screen, back=1):
    return screen.client.screen.panes[0].dashboard._log[-back].line


class TestHolding:
    def hold(self, drawing, seconds=4, key="key:W", **settings):
        screen = screen_of(drawing, **settings)
        screen.handle(Press(key), 0)
        run(screen, 0, seconds)
        return screen

    @pytest.mark.parametrize(("seconds", "steps"), [(0.29, 1), (0.35, 2), (0.5, 3), (0.95, 6)])
    def test_it_repeats_after_300_ms_at_the_animations_pace(self, seconds, steps):
        assert self.hold("# 0>", seconds).report.you.x == 1 + steps

    def test_a_stall_queues_nothing(self):
        screen = self.hold("# 0>", 0.1)
        run(screen, 5, 0.1)
        assert screen.report.you.x == 3

    @pytest.mark.parametrize("event", [Release("key:W"), FocusLost(), Press("key:X")])
    def test_letting_go_stops_it(self, event):
        screen = self.hold("# 0>", 0.1)
        screen.handle(event, 0.1)
        run(screen, 0.1, 1)
        assert screen.report.you.x == 2

    def test_it_stops_at_a_wall_without_spending_a_turn(self):
        board = self.hold("# . . . 0>", key="key:S").report
        assert (board.you.x, board.turn) == (1, 4)

    @pytest.mark.parametrize("turn", [0, IN_REACH - 2])
    def test_it_stops_at_the_gem(self, turn):
        assert self.hold("# 0>. . *", turn=turn).report.you.x == 4

    def test_it_stops_on_a_new_warning(self):
        screen = self.hold("# 0>. . . . . . . . . 1<")
        assert (screen.report.you.x, screen.report.you.shield) == (2, 8)

    def test_a_new_hold_stops_on_a_hit(self):
        screen = self.hold("# 0>. . . . . . . . . 1<", aim={1: 2})
        assert (screen.report.you.x, screen.report.you.shield) == (2, 6)

    @pytest.mark.parametrize("key", ["key:A", "key:Space", "key:X"])
    def test_nothing_else_repeats(self, key):
        assert self.hold("# 0>", 1, key).report.turn == 2


class TestEnding:
    def won(self):
        screen = after("# 0>*", "forward", turn=IN_REACH, gems={0: 4})[0]
        screen.client.settle()  # which skips the recap
        return screen

    def test_it_ignores_input_for_a_second_and_then_needs_a_fresh_press(self):
        screen = self.won()
        screen.handle(Press("pad:a"), 0.9)
        run(screen, 0.9, 1)
        screen.handle(Press("key:Space"), 2)
        assert screen.result
        screen.handle(Press("pad:a"), 2)
        assert (screen.result, screen.report.turn) == (None, 1)

    def test_a_click_plays_again(self):
        frame_of(screen := self.won(), 2, SIZE)
        screen.handle(PointerDown(0, screen.ending.areas[0].centre), 2)
        assert not screen.result

    def test_the_fireworks_end_with_the_game(self):
        screen = self.won()
        screen.handle(Press("key:Return"), 1)
        pools = frame_of(screen, 1, SIZE).views[0].scene.particles
        assert all(pool.loop or pool.alive_until < 1 for pool in pools)

    def test_playing_again_never_repeats_the_trio(self):
        assert len(TRIOS) >= 12
        for seed in (*range(30), MAX_SEED):
            assert racer_names(seed, options_from()) != racer_names(
                (seed + 1) & MAX_SEED, options_from()
            )


class TestCues:
    @pytest.mark.parametrize(
        ("drawing", "action", "settings", "names"),
        [
            ("# . 0>", "forward", {}, "step"),
            ("# . 0>", "back", {}, "back"),
            ("# . 0^", "forward", {}, "bump"),
            ("# . 0>", "fire", {}, "trigger miss"),
            ("# . 0>", "fire", {"rounds": {0: 0}}, "empty"),
            ("# . 0>. 1>", "fire", {}, "trigger hit"),
            ("# . 0>. 1>", "fire", {"shield": {1: 2}}, "trigger kill"),
            ("# . 0>. 1<", "wait", {}, "warning"),
            ("# . 0>. 1<", "wait", {"aim": {1: 2}}, "shot"),
            ("# . 0>. 1<", "wait", {"aim": {1: 2}, "shield": {0: 2}}, "destroyed"),
            ("# 0<1>2>", "wait", {"aim": {1: 2}, "shield": {2: 2}}, "ship-kill"),
            ("# 0>r", "forward", {"rounds": {0: 19}}, "step rounds"),
            ("# 0>s", "forward", {"shield": {0: 6}}, "step shield"),
            ("# 0>r", "forward", {}, "step no-room"),
            ("# 0>*", "forward", {}, "step ping"),
            ("# 0>*", "forward", {"turn": IN_REACH}, "step gem"),
            ("# 0>*", "forward", {"turn": IN_REACH, "gems": {0: 4}}, "step gem win"),
            ("# 0<1>*", "wait", {"turn": IN_REACH}, "ship-gem"),
            ("# 0<1>*", "wait", {"turn": IN_REACH, "gems": {1: 4}}, "ship-gem lose"),
        ],
    )
    def test_each_sound_has_its_moment(self, drawing, action, settings, names):
        assert list(after(drawing, action, **settings)[1]) == names.split()

    @pytest.mark.parametrize(("action", "side"), [("left", -1), ("right", 1)])
    def test_a_turn_is_panned_to_its_side(self, action, side):
        assert after("# 0>", action)[1]["turn"].right == side

    def test_a_shot_is_placed_from_where_it_found_you_even_if_it_destroys_you(self):
        _, cues = after("# 0>. . 1<", "right", aim={1: 2}, shield={0: 2})
        assert (cues["destroyed"].right, cues["destroyed"].ahead) == (-3, 0)

    def test_a_hit_sounds_as_the_bolt_lands(self):
        screen, cues = after("# 0>. . . . . 1>", "fire")
        flying = []
        for now in (cues["hit"].delay - 0.001, cues["hit"].delay):
            frame_of(screen, now, SIZE)
            flying.append(
                any(node.visible for node in screen.client.screen.panes[0].stage._effects._bolts)
            )
        assert flying == [True, False]

    def test_being_destroyed_rumbles_harder_than_being_hit(self):
        strengths = []
        for shield in (8, 2):
            screen = screen_of("# 0>1<", aim={1: 2}, shield={0: shield})
            screen.tick(0, Action.WAIT)
            strengths.append(screen.update(0).rumbles[0].strength)
        assert 0 < strengths[0] < strengths[1]


class TestLog:
    @pytest.mark.parametrize(
        ("drawing", "words"),
        [
            ("# 0>. 1<", "has you, 2 ahead"),
            ("# 1>. 0>", "has you from behind"),
            ("# 0v. 1<", "has you from the left"),
            ("# 0^. 1<", "has you from the right"),
            ("# . 0v. 1<", "has you from the left"),
        ],
    )
    def test_a_warning_names_the_ship_and_the_direction(self, drawing, words):
        assert last_line(after(drawing, "wait")[0]) == (1, words)

    def test_a_hit_names_the_ship_and_the_direction(self):
        assert last_line(after("# 3>. 0>", "wait", aim={3: 2})[0], 2) == (3, "hit you from behind")

    def test_a_wrapped_line_scrolls_away_whole(self):
        def painted(*lines):
            canvas = Canvas(atlas, 1)
            paint_log(
                canvas,
                Rect(0, 0, 260, 200),
                [(line, 1) for line in lines],
                racer_names(0, options_from()),
            )
            return canvas.vertices()

        atlas, warning, bump = Atlas(), (1, "has you from the left. Step forward"), ("Blocked",)
        assert painted(warning, *[bump] * 3) != painted(*[bump] * 3)
        assert painted(warning, *[bump] * 4) == painted(*[bump] * 4)


class TestAdvice:
    @pytest.mark.parametrize(
        ("drawing", "rounds", "verbs"),
        [
            ("# 0v. 1<", 20, ["Step forward"]),
            ("# 0>. 1<", 20, ["Fire: you will win this duel"]),
            ("# 0>. 1<", 0, ["Turn, take a hit, and step forward"]),
        ],
    )
    def test_a_warning_offers_only_what_you_can_do(self, drawing, rounds, verbs):
        screen, _ = after(drawing, "wait", rounds={0: rounds})
        assert [
            verb
            for _, verb in answers_to(screen.report, screen.client.keys[0].controls.hints().keys)
        ] == verbs

    def test_being_destroyed_is_explained_until_you_next_act(self):
        screen, _ = after("# 0>. 1<", "wait", aim={1: 2}, shield={0: 2}, gems={0: 1})
        assert "Destroyed" in advice_for(screen.report, True, 45)
        screen.tick(1, Action.WAIT)
        assert "Destroyed" not in (advice_for(screen.report, True, 45) or "")


class TestMotion:
    def camera(self, screen, now):
        return frame_of(screen, now, SIZE).views[0].camera

    def test_a_key_moves_the_very_next_frame_and_is_done_in_150_ms(self):
        screen = screen_of("# 0>")
        start = self.camera(screen, 0).position[0]
        screen.handle(Press("key:W"), 1)
        moved = [self.camera(screen, now).position[0] - start for now in (1, 1.07, 1.15)]
        assert 0 < moved[0] < moved[1] < moved[2] == pytest.approx(1)

    def test_a_turn_sweeps_the_short_way(self):
        screen, _ = after("# 0^", "left")
        assert -math.pi / 2 < math.remainder(self.camera(screen, 0.05).heading, math.tau) < 0

    def test_fast_play_loses_no_turn_and_never_cuts_through_a_pillar(self):
        screen = screen_of("# 0>")
        for key in "WWWWDWWAWW":
            screen.handle(Press(f"key:{key}"), 0)
            screen.handle(Release(f"key:{key}"), 0)
        screen.settle()
        assert screen.report.you.place == (7, 3)
        for frame in range(10):
            x, _, z = self.camera(screen, frame / 60).position
            assert max(abs(math.remainder(x, 2)), abs(math.remainder(z, 2))) > 0.5
        assert (x, z) == pytest.approx((6.7, 3))

    def test_a_destroyed_ship_returns_when_its_shards_rest_or_you_next_act(self):
        screen, cues = after("# 0>. 1^", "fire", shield={1: 2}, knows_all=True)
        ship, impact = screen.client.screen.panes[0].stage._avatars[1], cues["kill"].delay
        assert ship.at(impact - 0.01)[:2] == (3, 1)
        assert ship.at(impact + 0.5) is None
        assert ship.at(impact + timing.SHARDS_SETTLE)[:2] == screen.report.board.racers[1].place
        screen.tick(impact + 0.5, Action.WAIT)
        assert math.dist(ship.at(impact + 0.5)[:2], screen.report.board.racers[1].place) <= 1


@pytest.mark.parametrize(("width", "last"), [(400, "wait"), (300, "fire")])
def test_the_line_of_keys_leaves_out_what_would_run_under_the_chart(width, last):
    canvas = Canvas(Atlas(), 1)
    keys = key_hints(("W", "S", "A", "D", "Space", "X"))
    paint_footer(canvas, Rect(0, 0, width, 30), keys)
    assert canvas.words[-1] == last
