"""The shell through events, with the real game and store behind it."""

import re
import tomllib

import numpy as np
import pytest

from engine.hud.atlas import Atlas
from engine.hud.canvas import Canvas
from engine.input.events import FocusLost, PadLost, PointerDown, PointerMove, PointerUp, Press
from engine.rect import Rect
from game.common.seeds import todays_seed
from game.shell.pages.typing import Typing
from game.shell.pages.watching import Bar
from game.wars.client import timing
from game.wars.client.hud.banners import key_hints, paint_footer
from game.wars.game import WARS
from game.wars.rules.snapshot import snapshot
from game.wars.rules.terms import Action
from tests.support.boards import world_from
from tests.support.games import recorded, verdict_on
from tests.support.shell import Sofa


def name(sofa):
    return type(sofa.page).__name__


def picture(headless, sofa):
    headless.present(sofa.frame)
    return np.asarray(headless.picture()).astype(int)


def click(sofa, x, y, kind=PointerDown):
    scale = sofa.size[0] / sofa.session.screen.width
    return sofa.send(kind(-1, (x * scale, y * scale)))


def on_board(drawing, options=(), **settings):
    """A game on a drawn board, after these options were switched in the pause menu."""
    sofa = Sofa().start().press("Escape").choose("Options", "Sound and comfort", *options)
    run = sofa.press("Escape", "Escape", "Escape").page.run
    run._play(world_from("# # # # # #\n" + drawing, size=21, turn=20, **settings))
    return sofa


class TestTitle:
    def test_a_new_player_is_in_the_game_within_two_presses(self):
        sofa = Sofa()
        assert sofa.labels == [
            *("The gauntlet", "Today’s game", "Maze Wars", "Flight school", "The tour", "Tactics"),
            *("With friends", "Host", "Join"),
            *("Labyrinth", "Cat and Mouse", "Hover", "Scores", "Replays", "Options", "Quit"),
        ]
        assert name(sofa.press("Return", "Return")) == "Playing"

    def test_its_game_plays_itself_and_freezes_after_30_idle_seconds(self):
        sofa = Sofa()
        cameras = {sofa.wait(0.1).frame.views[0].camera for _ in range(299)}
        assert len(cameras) > 20
        assert not sofa.is_still
        frozen = sofa.wait(1).frame.time
        assert (sofa.wait(9).frame.time, sofa.is_still) == (frozen, True)
        assert sofa.press("Down").frame.time > frozen

    def test_the_cursor_keeps_its_place_unless_there_is_a_new_game_to_continue(self):
        sofa = Sofa().start().press("W", "Escape").choose("Leave")
        assert sofa.labels[sofa.page.selected] == "Continue"
        assert sofa.labels[sofa.choose("Scores").press("Escape").page.selected] == "Scores"

    def test_menus_make_sounds(self):
        cues = [Sofa().send(Press(key)).feedback.cues for key in ("key:Down", "pad:a")]
        assert [cue.name for (cue,) in cues] == ["move", "choose"]


class TestSetup:
    def test_choices_reach_the_game_and_are_remembered(self):
        sofa = Sofa().choose("Maze Wars", "Ships").select("Size").press("Left", "4", "2")
        replay = sofa.choose("Start").page.run.replay()
        assert (replay.seed, replay.options["difficulty"], replay.options["hall"]) == (
            42,
            "hard",
            19,
        )
        sofa.quit()
        assert Sofa().choose("Maze Wars", "Start").page.run.replay().options == replay.options

    def test_todays_seed(self):
        assert (
            Sofa().choose("Maze Wars", "Seed", "Start").page.run.seed == todays_seed() > 2026_0000
        )

    def test_a_mouse_alone_changes_a_value_both_ways(self):
        sofa = Sofa().choose("Maze Wars", "More")
        value = sofa.page.layout(len(sofa.labels)).value(sofa.labels.index("Size"))
        for x in (value.right - 5, value.right - 5, value.left + 5):
            click(sofa, x, value.centre[1])
        assert sofa.page.items()[5].value == "23 × 23"


class TestPause:
    @pytest.mark.parametrize(
        ("event", "page"),
        [
            (Press("pad:start"), "Pause"),
            (PadLost(True), "Pause"),
            (PadLost(False), "Playing"),
            (FocusLost(), "Playing"),
        ],
    )
    def test_what_pauses_a_turn_based_game(self, event, page):
        assert name(Sofa().start().send(event)) == page

    def test_time_stands_still_and_a_held_key_is_let_go(self):
        sofa = Sofa().start().send(Press("key:W"), Press("key:Escape"))
        paused_at = sofa.frame.time
        assert sofa.wait(60).is_still
        assert sofa.choose("Resume").frame.time == pytest.approx(paused_at, abs=0.05)
        assert sofa.wait(2).page.run.progress == 1

    def test_restart_is_the_same_game_from_its_beginning(self):
        sofa = Sofa().start(7).pilot(9).press("Escape").choose("Restart")
        assert name(sofa) == "Pause"
        run = sofa.press("Return").page.run
        assert (run.seed, run.progress) == (7, 0)


class TestContinue:
    @pytest.mark.parametrize("seed", [2, 3])
    def test_it_gives_the_same_next_fifty_turns_as_a_game_never_left(self, seed):
        unbroken = recorded(
            WARS,
            seed,
        )
        yours = unbroken.commands[::4]
        Sofa().start(seed).replay(yours[:40]).quit()
        replay = Sofa().choose("Continue").replay(yours[40:90]).page.run.replay()
        assert replay.ticks == 90
        assert unbroken.checksums.startswith(replay.checksums)
        assert verdict_on(WARS, replay).first_difference is None

    def test_the_log_comes_back_too(self):
        left = Sofa().start().pilot(70).quit().page.run.client.screen.panes[0].dashboard._log
        sofa = Sofa().choose("Continue")
        assert sofa.page.run.client.screen.panes[0].dashboard._log[-1] == left[-1]
        assert [cue.name for cue in sofa.wait(0).feedback.cues] == []

    def test_every_turn_is_saved_without_leaving(self):
        sofa = Sofa().start()
        for turn, key in enumerate("AWD", 1):
            (saved,) = sofa.press(key).session.store.saves.of("wars")
            assert saved.save.replay.ticks == turn

    def test_a_finished_game_becomes_a_score_and_a_replay_and_turns_tips_off(self):
        Sofa().start().pilot(5).pilot().quit()
        sofa = Sofa()
        assert "Continue" not in sofa.labels
        assert not sofa.session.player.settings.tips
        (summary, _) = sofa.choose("Replays").labels
        best = sofa.press("Escape").choose("Scores", "Maze Wars", "Hall 21, normal").labels[0]
        assert best == f"1.  {summary.removeprefix('Maze Wars: ')}"
        assert name(sofa.press("Return")) == "Watching"


class TestOptions:
    def changed(self, page, label, *keys):
        sofa = Sofa().start().press("Escape").choose("Options", page).select(label).press(*keys)
        return sofa.press("Escape", "Escape", "Escape")

    @pytest.mark.parametrize(
        ("page", "label", "key", "field", "value"),
        [
            ("Picture", "Fullscreen", "Return", "fullscreen", False),
            ("Picture", "Vsync", "Return", "vsync", False),
            ("Picture", "Frame cap", "Right", "frame_cap", 30),
            ("Sound and comfort", "Volume", "Left", "volume", 0.95**2),
            ("Controls", "Dead zone", "Right", "dead_zone", 0.4),
        ],
    )
    def test_device_options_reach_the_frame_and_the_next_launch(
        self, page, label, key, field, value
    ):
        assert getattr(self.changed(page, label, key).quit().frame.preferences, field) == value
        assert getattr(Sofa().frame.preferences, field) == value

    def test_field_of_view_and_hud_size(self):
        usual = Sofa().start().frame
        wider = self.changed("Picture", "Field of view", "Right").frame
        larger = self.changed("Picture", "HUD size", *["Right"] * 9).frame
        assert wider.views[0].camera.fov_y > usual.views[0].camera.fov_y
        assert larger.huds[0].scale == pytest.approx(1.25 * usual.huds[0].scale)

    def test_render_scale_softens_the_hall_and_not_the_console(self, headless):
        sharp = picture(headless, Sofa().start())
        soft = picture(headless, self.changed("Picture", "Render scale", *["Left"] * 10))
        assert 0.3 < abs(sharp - soft)[200:500].mean() < 6
        assert np.array_equal(sharp[540:], soft[540:])

    def test_rumble_is_scaled_and_can_be_off(self):
        strengths = []
        for percent in (100, 50, 0):
            sofa = on_board("# 0>. 1<", aim={1: 2})
            sofa.session.change(rumble=percent)
            strengths.append(sofa.press("X").feedback.rumbles)
        assert (strengths[0][0].strength / strengths[1][0].strength, strengths[2]) == (2, [])

    def test_mouse_speed_and_inversion(self):
        def swipe_up(sofa):
            sofa.send(PointerDown(-1, (600, 300)), PointerUp(-1, (600, 275)))
            return list(sofa.page.run.replay().commands[:1])

        assert swipe_up(Sofa().start()) == []
        sofa = self.changed("Controls", "Mouse speed", *["Right"] * 4, "Down", "Return")
        assert swipe_up(sofa) == [Action.BACK]

    def test_reduce_motion_cuts(self):
        sofa = on_board("# 0>", ["Reduce motion"])
        assert sofa.press("D").frame.views[0].camera == sofa.wait(1).frame.views[0].camera

    def test_reduce_flashes_has_no_white_out(self, headless):
        sofa = on_board("# 0>. 1<", ["Reduce flashes"], aim={1: 2}, shield={0: 2}).press("X")
        frames = round(timing.WHITE_OUT / 0.05) + 5
        assert max(np.median(picture(headless, sofa.wait(0.05))) for _ in range(frames)) < 60

    def test_captions_name_a_placed_sound_and_its_direction(self):
        sofa = on_board("# 0v. 1<", ["Captions"]).press("X")
        assert list(sofa.page._sounds.captions.spans) == ["Warning beeps: left"]
        assert not sofa.wait(4).page._sounds.captions.spans

    def test_rebinding_shows_a_conflict_takes_effect_and_resets(self, home):
        sofa = Sofa().choose("Options", "Controls", "Maze Wars keys", "Fire").press("W")
        assert [item.label for item in sofa.page.items() if item.clashes] == ["Forward", "Fire"]
        sofa.choose("Forward").press("I").choose("Wait").press("Escape").quit()
        assert not any(item.clashes for item in sofa.page.items())

        sofa = Sofa().start().press("W", "I", "Space", "pad:a", "X")
        assert list(sofa.page.run.replay().commands[::4]) == [4, 0, 4, 5]
        assert sofa.page.run.client.keys[0].controls.hints().keys[:5:4] == ("I", "W")
        sofa.press("Escape").choose("Options", "Controls", "Maze Wars keys", "Reset").quit()
        assert tomllib.loads((home / "settings.toml").read_text())["bindings"] == {"wars": {}}


class TestViewer:
    @pytest.fixture
    def sofa(self):
        sofa = Sofa().start().pilot().press("Escape").choose("Leave", "Replays")
        return sofa.press("Return")

    def test_it_plays_pauses_steps_and_changes_speed(self, sofa):
        def ticks_in_a_second():
            before = sofa.page.viewer.tick
            for _ in range(50):
                sofa.wait(0.02)
            return sofa.page.viewer.tick - before

        assert ticks_in_a_second() == pytest.approx(4, abs=1)
        sofa.press("Up", "Up")
        assert ticks_in_a_second() == pytest.approx(16, abs=1)
        paused_at = sofa.press("Space").page.viewer.tick
        assert ticks_in_a_second() == 0
        assert sofa.press("Right", "Right", "Left").page.viewer.tick == paused_at + 1
        assert sofa.wait(4).is_still

    def test_seeking_shows_the_board_that_playing_reaches(self, sofa):
        viewer, boards = sofa.press("Space").page.viewer, {}
        for _ in range(60):
            viewer.advance(0)
            boards[viewer.tick] = viewer.presenter.reports[0]
        for tick in (60, 1, 16, 17, 28, 45):
            viewer.seek(tick, 0)
            assert viewer.presenter.reports[0] == boards[tick]

    def test_a_change_of_view_keeps_your_own_death_in_the_log(self, sofa, monkeypatch):
        monkeypatch.setattr("tests.support.reading.LEGIBLE", 0)  # the oldest lines are faint
        viewer, turns_since = sofa.press("Space").page.viewer, 0
        while turns_since < 20:
            viewer.advance(0)
            turns_since = (turns_since + 1) * ("destroyed you" in sofa.wait(4).words)
        log = re.compile(r"TURN \d+.* destroyed you.*")
        played = log.search(sofa.words)[0]
        while "What you knew" not in sofa.words:
            sofa.press("V")
        assert log.findall(sofa.words)[0].startswith(played.partition(" Space")[0])

    def test_the_mouse_drags_along_the_game(self, sofa):
        track = Bar.on(sofa.press("Space").session.screen).track
        click(click(sofa, *track.centre), track.right + 50, 300, PointerMove)
        assert sofa.page.viewer.presenter.reports[0].winner is not None

    def test_each_view_is_from_that_racer_and_the_last_from_above(self, sofa, headless):
        board = snapshot(sofa.press("Space").page.viewer.state)
        for racer in board.racers:
            x, _, z = sofa.frame.views[0].camera.position
            assert (round(x), round(z)) == racer.place
            sofa.press("V")
        hall = picture(headless, sofa)[90:510, 420:860]
        assert (sofa.frame.views, (hall == (255, 236, 110)).all(axis=2).any()) == ([], True)


def test_f12_saves_a_screenshot_and_backquote_shows_the_graph(launch, home):
    game = launch("--size", "640x480", "--mute")
    game.press("grave", "F12")
    game.until("' draw calls' in words and ' 0 draw calls' not in words")
    game.sees("Saved ")
    (shot,) = (home / "screenshots").glob("*.png")
    assert shot.stat().st_size > 20000


def test_a_key_that_is_held_through_a_pause_goes_on_working():
    sofa = Sofa().choose("Hover", "Start").send(Press("key:Up")).play(0.2)
    sofa.press("Escape").send(Press("key:Space")).play(0.2)
    assert sofa.page.run.replay().commands[-2] == 127


def test_the_keypads_arrows_work_but_its_digits_still_type_a_seed():
    sofa = Sofa().press("Keypad 2")
    assert sofa.page.selected == 1
    sofa.choose("Maze Wars").press("Keypad 8").send(Press("key:Keypad 2", is_arrow=True))
    assert sofa.page.selected == 1
    run = sofa.press("Space", "Keypad 4").page.run
    assert (run.seed, run.replay().commands[0]) == (8, Action.LEFT)


@pytest.mark.parametrize("size", [(1, 1), (300, 1), (1, 300)])
def test_typing_shows_even_where_no_letter_fits(size):
    sofa = Sofa(size)
    sofa.session.open(Typing(sofa.session, "Your name", "", "Guest", 16, print))
    assert "… Enter done" in sofa.wait(0.02).words


def test_a_footer_with_no_room_is_left_out():
    canvas = Canvas(Atlas(), 1)
    paint_footer(canvas, Rect(0, 0, -100, 20), key_hints(tuple("ABCDEFGHI")))
    assert not canvas.vertices()
