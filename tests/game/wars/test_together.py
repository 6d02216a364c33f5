"""Several people at one screen: the lobby, their views, and the match sheet."""

import json
import math
from pathlib import Path

import pytest

from engine.input.events import FileDropped, PadLost, PadsCounted, Press, Release
from game.common.contract import Request
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.common.settings import Settings
from game.wars import arenas
from game.wars.client.hud.layout import split_for
from game.wars.game import WARS
from game.wars.match.seating import teams_for
from game.wars.rules.options import options_from
from game.wars.run import WarsRun
from tests.support.games import request_for, started, verdict_on
from tests.support.shell import Sofa

TWO = {"seats": "player,player,ship", "devices": "wasd,arrows", "pace": "turns", "hall": 11}


def pad(sofa, number, *buttons):
    for button in buttons:
        sofa.send(Press(f"pad:{button}", number), Release(f"pad:{button}", number))
    return sofa


def two_pads():
    return pad(pad(Sofa().send(PadsCounted(frozenset({1, 2, 3}))), 1, "start"), 2, "a")


def finished(run):
    while not run.result:
        run.tick(0)
    return run


class TestLobby:
    def test_two_people_with_pads_are_playing_live_after_three_presses_between_them(self):
        run = pad(two_pads(), 1, "a").page.run
        options = run.replay().options
        assert (options["seats"], options["devices"]) == ("player,player,ship,ship", "pad1,pad2")
        assert run.report.options.is_live

    def test_it_waits_for_a_second_person(self):
        sofa = Sofa().choose("With friends")
        page = sofa.page
        assert sofa.choose("Start").page is page
        assert sofa.press("W").choose("Start").page.run.replay().options["devices"] == "wasd,arrows"

    def test_each_chooses_a_team_or_leaves_with_their_own_pad(self):
        sofa = pad(pad(pad(two_pads(), 3, "x", "y"), 1, "y"), 2, "b")
        options = pad(sofa, 1, "start").page.run.replay().options
        assert (options["devices"], options["teams"]) == ("pad1,pad3", "1,1,2,2")

    def test_a_seat_is_freed_by_delete_or_by_unplugging_and_the_rest_close_up(self):
        sofa = pad(two_pads(), 3, "x").press("W", "Delete").send(PadLost(True, 1))
        assert pad(sofa, 2, "start").page.run.replay().options["devices"] == "pad2,pad3"

    def test_a_team_of_everyone_gets_a_ship_to_play_against(self):
        sofa = pad(pad(two_pads(), 1, "y"), 2, "y")
        pad(sofa, 1, *["dpdown"] * sofa.labels.index("Racers"), "dpleft", "dpleft", "start")
        assert sofa.page.run.replay().options["teams"] == "1,1,2"

    def test_a_dropped_level_waits_for_a_second_person_too(self):
        sofa = Sofa().choose("With friends")
        page, level = sofa.page, Path(arenas.__file__).with_name("rooms.txt")
        assert sofa.send(FileDropped(level)).page is page
        assert len(sofa.press("W").send(FileDropped(level)).page.run.client.reports) == 2

    def test_one_persons_held_button_blocks_nobody(self):
        sofa = two_pads().send(Press("pad:x", 1), Press("pad:dpleft", 1)).play(1)
        sofa = pad(sofa, 2, "a").play(2.5).send(Press("pad:dpup", 1)).play(0.3)
        facing = sofa.page.run.client.reports[1].you.facing
        assert pad(sofa, 2, "dpright").page.run.client.reports[1].you.facing == (facing + 1) % 4

    @pytest.mark.parametrize(
        ("chosen", "ships", "teams"),
        [([1, 2], 2, [1, 2, 2, 1]), ([1, 1, 0], 1, [1, 1, 5, 2])],
    )
    def test_ships_even_up_the_teams(self, chosen, ships, teams):
        assert teams_for([*chosen, *[None] * ships]) == teams

    def test_an_unplugged_pad_pauses_and_names_its_owner_but_a_spare_one_does_not(self):
        sofa = pad(two_pads(), 1, "a").send(PadLost(True, 3))
        assert sofa.page.run
        assert sofa.send(PadLost(False, 2)).page.title == "Player 2’s pad is unplugged"
        assert sofa.send(PadLost(False, 1)).page.title == "Player 1’s pad is unplugged"


class TestTakingTurns:
    def press(self, run, *keys):
        for key in keys:
            run.handle(Press(f"key:{key}"), 0)
        run.settle()
        return run

    def test_nothing_moves_until_all_have_chosen_with_their_own_keys(self):
        run = self.press(started(WARS, **TWO), "A", "Space")
        assert (run.progress, run.client.waiting.awaited) == (0, (1,))
        self.press(run, ".", "Right Shift", "X")
        assert [list(run.replay().commands[seat::3]) for seat in (0, 1)] == [[4, 5], [5, 4]]

    def test_the_screen_shows_who_is_awaited_and_never_what_they_chose(self):
        def panels(*keys):
            frame = self.press(started(WARS, **TWO), *keys).frame(1, (1280, 720))
            return [hud.panels for hud in frame.huds]

        assert panels("W") == panels("Space") != panels()
        assert panels("W") != panels("Up")

    def test_a_held_key_that_is_let_go_takes_back_its_repeat(self):
        run = self.press(started(WARS, **TWO), "W", ".")
        run.update(0.5)
        assert run.client.waiting.awaited == (1,)
        run.handle(Release("key:W"), 0.6)
        assert (self.press(run, ".").progress, run.client.waiting.awaited) == (1, (0,))

    def test_a_half_whose_key_is_taken_gets_the_one_that_was_freed(self):
        player = Player(Settings(bindings={"wars": {"forward": ["key:Up"]}}))
        people = WARS.start(request_for(WARS, **TWO), player).client.keys
        assert [each.controls.hints().keys[0] for each in people] == ["↑", "W"]

    def test_own_sounds_lean_to_ones_side(self):
        cues = self.press(started(WARS, **TWO), "Space", "Right").update(0).cues
        leans = {cue.name: cue.lean for cue in cues}
        assert leans["trigger"] == -leans["turn"] < -0.5


def test_rumble_goes_to_each_own_pad_and_a_shared_sound_is_heard_once():
    run = started(WARS, **TWO | {"devices": "wasd,pad2", "rules": "plunder"})
    pads, names = set(), []
    while not run.result:
        run.tick(0)
        heard = run.update(0)
        pads |= {rumble.pad for rumble in heard.rumbles}
        names.append([cue.name for cue in heard.cues])
    assert pads == {2}
    assert max(turn.count("gem") + turn.count("ship-gem") for turn in names) == 1
    assert names[-1].count("win") + names[-1].count("lose") == 1


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (3840, 2160), (5120, 1440)])
@pytest.mark.parametrize("people", [2, 3, 4])
def test_views_tile_the_window_and_each_shows_90_degrees(size, people):
    frame = started(WARS, seats="player," * people).frame(0, size)
    areas = [view.area for view in frame.views]
    assert areas == list(split_for(size, people).views)
    assert not any(a is not b and a.holds(b.centre) for a in areas for b in areas)
    assert sum(area.width * area.height for area in areas) > 0.66 * math.prod(size)
    assert all(view.camera.least_fov_x >= 90 for view in frame.views)


def test_the_sheet_counts_the_match_and_again_takes_one_press():
    run = finished(started(WARS, **TWO | {"rules": "hunt", "to": 3}))
    history, scores = run.match.history, run.report.scores
    assert [sum(row) for row in history.kills] == [score.kills for score in scores]
    assert [sum(column) for column in zip(*history.kills, strict=True)] == [
        s.deaths for s in scores
    ]
    assert history.scores[-1] == (run.report.turn, tuple(score.kills for score in scores))
    assert not run.result.competes
    run.handle(Press("pad:a", 1), 1.5)  # someone is still firing as the sheet appears
    assert run.result
    run.handle(Press("pad:a", 1), 5)
    for _ in range(3):
        run.tick(5)
    resumed = WARS.resume(run.replay(), json.loads(json.dumps(run.state())), Player())
    assert sum(finished(resumed).match.history.wins) == 2
    assert resumed.match.history == finished(run).match.history


def test_the_viewer_shows_any_persons_view():
    replay = finished(started(WARS, **TWO | {"pace": "live", "to": 1})).replay()
    viewer = Viewer(WARS, replay, Player())
    assert viewer.presenter.views[:2] == ["Player 1’s view", "Player 2’s view"]
    viewer.next_view(0)
    assert viewer.presenter.reports[0].seat == 1
    assert verdict_on(WARS, replay).result


def test_changing_the_view_of_a_watched_game_plays_no_turn():
    run = WarsRun.start(
        Request(options_from(seats="ship,ship", pace="live", turn_ms=1000)), Player()
    )
    run.update(0)
    for _ in range(4):
        run.handle(Press("key:Right"), 0.1)
    assert (run.progress, run.report.seat) == (1, 1)
