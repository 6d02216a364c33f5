"""Seeing the fight: the chart, glass walls, danger, warnings, the recap and rich effects."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from engine.input.events import Press
from engine.render import rich
from game.common.player import Player
from game.common.runs.piloting import Film
from game.common.settings import Settings
from game.store.settings import load_settings
from game.wars.client import colours
from game.wars.client.cues import cues_for
from game.wars.client.hud.dashboard import Dashboard
from game.wars.client.hud.layout import RADAR_RADIUS, layout_for
from game.wars.client.hud.perils import peril_in
from game.wars.client.patterns import PATTERNS
from game.wars.client.view.architecture import ARCHITECTURES
from game.wars.game import WARS
from game.wars.knowledge.recalling import RECALL
from game.wars.match.world import start_world
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from game.wars.run import WarsRun
from game.wars.spectator import Spectator, recap_of, recap_of_replay
from tests.support.boards import IN_REACH
from tests.support.fights import STANDARD_ROOM, Fight, random_fight, rough_play
from tests.support.games import request_for
from tests.support.reading import words_in
from tests.support.screens import screen_from
from tests.support.secrets import is_behind, scrambled
from tests.support.shell import Sofa

SIZE = (480, 270)
TOP = "# # # # # # # # # # # # # #\n"
LOCKED_FROM_THE_LEFT = """
    . . . . .
    1>. 0^. .
    . . . . .
    """


def drawn(headless, screen, now=9, effects="plain", size=SIZE):
    target = headless.context.simple_framebuffer(size)
    frame = replace(screen.frame(now, size), effects=effects)
    headless.renderer.draw(frame, target, size, waits=True)
    return np.frombuffer(target.read(), np.uint8).reshape(*size[::-1], 3)[::-1].astype(int)


def words(screen, now=9):
    return words_in(screen.frame(now, (1280, 720)))


def test_changing_all_that_is_hidden_from_a_seat_changes_no_pixel(headless):
    *_, (world, _) = rough_play(random_fight(41, range(30)), 9)
    other = scrambled(world.board, 0, np.random.default_rng(0), is_behind)
    other.seed[:] = world.board.seed  # which names the ships
    games = (other.squares != world.board.squares).any(axis=1).nonzero()[0][:4]
    assert len(games) == 4
    for game, effects in zip(games[:, None], ["plain", "rich"] * 2, strict=True):
        pictures = []
        for board in world.board.only(game), other.only(game):
            (screen := Spectator(board, Player(), advises=True)).begin(board)
            pictures.append(drawn(headless, screen, effects=effects))
        np.testing.assert_equal(*pictures)


class TestChart:
    @pytest.mark.parametrize("size", [(640, 480), (1280, 720), (3840, 2160)])
    def test_it_has_twice_the_radars_area_and_a_place_of_its_own(self, size):
        layout = layout_for(size, has_chart=True)
        assert min(layout.chart[2:]) ** 2 >= 2 * math.pi * RADAR_RADIUS**2 / 3
        assert layout.table.right < layout.chart.left < layout.chart.right < layout.log.left

    @pytest.mark.parametrize(
        ("options", "instrument", "has_chart"),
        [
            ({}, "auto", False),
            ({"rules": "hunt"}, "auto", True),
            ({"arena": "ring"}, "auto", True),
            ({}, "chart", True),
            (STANDARD_ROOM, "radar", False),
        ],
    )
    def test_only_the_halls_race_has_the_radar_unless_told(self, options, instrument, has_chart):
        run = WARS.start(request_for(WARS, **options), Player(Settings(instrument=instrument)))
        assert len(run.frame(0, SIZE).huds) == 1 + has_chart

    @pytest.mark.parametrize(("north_up", "side"), [(False, (0, -1)), (True, (1, 0))])
    def test_ahead_is_up_unless_north_is(self, headless, north_up, side):
        screen = Fight(". . . . .\n. . . . .\n. . 0>. +\n. . . . .\n1<. . . .").watched(
            north_up=north_up
        )
        pixels, chart = drawn(headless, screen), screen.screen.layout.chart
        x, y = (
            np.add(chart.centre, np.multiply(side, 0.4 * chart.height)) * screen.screen.layout.scale
        )
        assert pixels[round(y), round(x)].tolist() > [240, 0, 0]

    def test_it_remembers_a_lost_racer_for_a_while(self):
        fight = Fight(
            "0>. . . . . 1>. . . . . . . . . . . . . . . . . . . . . . . . .", rules="hunt"
        )
        screen = fight.play_on(fight.watched(), "left", "left", "wait forward")
        dashboard = screen.screen.panes[0].dashboard
        ((seat, racer, _),) = dashboard.latest.marks.recall.racers
        assert (seat, racer.x, fight[1].x) == (1, 7, 8)
        fight.play_on(screen, *["wait forward"] * RECALL)
        assert not dashboard.latest.marks.recall.racers


class TestView:
    @pytest.mark.parametrize("drawing", ["0^. . 1>", "0># . . .\n. . . . 1>"])
    def test_a_wall_right_ahead_is_not_blank(self, headless, drawing):
        middle = drawn(headless, Fight(drawing).watched(tips=False), size=(960, 540))[
            130:260, 330:630
        ]
        edges = abs(np.diff(middle.sum(axis=2), axis=1)) > 24
        assert edges.mean() > 0.04

    def test_each_kind_of_danger_has_its_own_pattern_on_the_floor(self, headless):
        assert len(set(PATTERNS.values())) == len(PATTERNS)
        floors = []
        for hull, locked in ("gunner", ()), ("gunner", [1]), ("rammer", [1]), ("lancer", [1]):
            fight = Fight("0>. . . . 1<", turn=2, locked=locked, hulls=f"scout,{hull}")
            floors.append(drawn(headless, fight.watched())[112:128, 215:265])
        assert all(floor[..., 0].mean() > floors[0][..., 0].mean() + 40 for floor in floors[1:])
        assert all(abs(a - b).mean() > 3 for a, b in combinations(floors, 2))

    def test_a_lock_from_the_side_glows_at_that_edge(self, headless):
        red = drawn(headless, Fight(LOCKED_FROM_THE_LEFT, locked=[1]).watched())[130:170, :, 0]
        assert red[:, :3].mean() > red[:, -3:].mean() + 60

    def test_your_gun_glows_while_hot_and_your_ring_fills_as_the_parry_comes_back(self):
        fight = Fight("0>. . .\n. . . 1>")
        screen, shown = fight.watched(), []
        for turn in "fire", "parry", *["wait"] * 5:
            fight.play_on(screen, turn).frame(9, SIZE)
            nose = screen.screen.panes[0].stage._nose.node
            shown.append((nose.accent.red > 0.9, nose.variant - 1))
        assert shown == [(True, 5), *((False, lit) for lit in range(6))]

    def test_a_parried_bolt_turns_round_after_it_arrives(self):
        fight = Fight("0>. . . 1<", locked=[1])
        effects = fight.play_on(fight.watched(), "parry").screen.panes[0].stage._effects
        coming, going = effects._bolts.values()
        assert coming.lands == going.when and coming.flight[0] < 0 < going.flight[0]
        assert not any(coming.swerve) and any(going.swerve)

    def test_a_chain_of_drums_is_heard_link_by_link(self):
        fight = Fight("0>. D D D\n1<. . . .")
        cues = list(cues_for(fight.play_on(fight.watched(), "fire").reports[0]))[1:]
        assert [cue.name for cue in cues] == ["burst", "chain", "chain"]
        assert cues[0].delay < cues[1].delay < cues[2].delay

    def test_no_two_arenas_are_built_alike(self):
        assert len({built.bays for built in ARCHITECTURES.values()}) == len(ARCHITECTURES) == 18


class TestWarnings:
    def test_the_signs_say_which_steps_are_clear(self):
        screen = Fight(LOCKED_FROM_THE_LEFT, locked=[1]).watched(tips=False)
        assert "will fire from the left" in words(screen)
        steps = screen.screen.panes[0].dashboard._last_peril.steps
        assert sorted(step[:2] for step in steps) == [(0, True), (1, False), (2, True), (3, False)]

    @pytest.mark.parametrize(
        ("difficulty", "settings", "is_named"),
        [
            ("normal", {"tips": False}, False),
            ("easy", {"tips": False}, True),
            ("normal", {}, True),
            ("master", {"tips": False, "name_the_key": True}, True),
        ],
    )
    def test_a_key_is_named_only_on_easy_in_a_lesson_or_if_asked(
        self, difficulty, settings, is_named
    ):
        screen = Fight(LOCKED_FROM_THE_LEFT, locked=[1], difficulty=difficulty).watched(**settings)
        assert ("clear W" in words(screen), "F parry to" in words(screen)) == (is_named, is_named)

    @pytest.mark.parametrize(
        ("drawing", "hull", "note"),
        [
            ("0>1<. .\n. . . .", "gunner", "The one ahead has 2 shield"),
            ("0>. 1<.\n. . . .", "gunner", ""),
            ("0>. 1<.", "gunner", "No step is clear. A parry would stop it"),
            ("0>. 1<.", "lancer", "No step is clear. A parry will not stop this"),
        ],
    )
    def test_its_note_gives_what_the_view_cannot(self, drawing, hull, note):
        screen = Fight(drawing, locked=[1], hulls=f"scout,{hull}").watched(tips=False)
        assert peril_in(screen.reports[0], ()).note == note

    def test_a_bomber_on_the_diagonal_is_not_the_one_ahead(self):
        fight = Fight(". 1<. .\n0>. . .\n. . . .", hulls="scout,bomber")
        report = fight.play_on(fight.watched(tips=False), "wait").reports[0]
        assert [threat[:3] for threat in report.threats] == [(1, 0, 1)]
        assert not peril_in(report, ()).note

    @pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
    def test_a_shared_screens_chart_leaves_a_threats_mark_in_sight(
        self, headless, monkeypatch, size
    ):
        seats = {"seats": "player,ship,player,player,player", "pace": "turns"}
        fight = Fight("0^. 1<. ." + "\n. . . . ." * 10 + "\n. . 2v3v4v", locked=[1], **seats)
        world = replace(start_world(fight.board.options, [0], fight.board.arena), board=fight.board)
        red, marks = 255 * np.array(colours.DANGER[:3]), []
        for _ in "with the chart", "without":
            run = WarsRun(world, Player(Settings(tips=False)))
            edge = drawn(headless, run, size=size)[: size[1] // 2, size[0] // 3 : size[0] // 2]
            marks.append(abs(edge - red).max(axis=2) < 8)
            monkeypatch.setattr(Dashboard, "_paint_chart", lambda *_: None)
        assert marks[1].any() and marks[0][marks[1]].all()

    def test_under_the_gem_and_under_aim_there_is_one_card(self):
        screen = screen_from(TOP + "# 0>* . 1<", size=21, turn=IN_REACH + 2, aim={1: 2})
        screen.tick(0, Action.FORWARD)
        shown = words(screen)
        assert screen.report.under_gem and "has you in its aim" in shown
        assert "The gem is in reach in" in shown and "In reach" not in shown


@pytest.mark.parametrize(
    ("arena", "steps"), [("# 0>. . . . .\n# # # # . # #", 3), ("# 0>. . . . .", 5)]
)
def test_a_held_step_stops_at_a_side_opening(arena, steps):
    apart = "\n" + "# " * 6 + "#"
    fight = Fight(arena + apart * 4 + "\n. . . . . . 1>" + "\n. . . . . . ." * 4, rules="hunt")
    world = replace(start_world(fight.board.options, [0], fight.board.arena), board=fight.board)
    run = WarsRun(world, Player())
    run.handle(Press("key:W"), 0)
    for frame in range(150):
        run.update(frame / 60)
    assert run.report.you.x == 2 + steps


class TestRecap:
    def ended(self):
        sofa = Sofa().choose("Tactics").press("7", "Space")
        while not sofa.page.run.result:
            sofa.page.run.tick(sofa.page._clock)
        return sofa

    def test_it_comes_before_the_card_and_a_key_skips_it_and_presses_nothing(self):
        sofa = self.ended().wait(1.2)
        assert "HOW IT ENDED" in sofa.words and "Again" not in sofa.words
        assert "Again" in sofa.press("Return").words and sofa.page.run.result

    def test_it_ends_by_itself_and_a_guest_can_make_the_same_from_the_replay(self):
        run = (sofa := self.ended().wait(5.2)).page.run
        assert "Again" in sofa.words and "HOW IT ENDED" not in sofa.words
        own, guests = (
            recap_of(run.match.last_turns, 0),
            recap_of_replay(run.replay(), 0, run.options),
        )
        assert [r.board for r in own] == [r.board for r in guests] and len(own) == 4
        assert recap_of_replay(run.replay(), 0, options_from(seats="player,ship")) == []


class TestRichEffects:
    def film(self):
        return Film(WARS, request_for(WARS, hall=11), first_tick=5).run

    def test_edges_bloom_and_the_floor_mirrors_but_not_on_a_software_renderer(self, headless):
        run = self.film()
        plain, auto, full = (drawn(headless, run, effects=e) for e in ("plain", "auto", "rich"))
        assert (auto == (plain if headless.renderer.gpu.is_software else full)).all()
        scene = run.frame(9, SIZE).views[0].scene
        scene.mirror = 0
        bloom = drawn(headless, run, effects="rich")
        horizon, console = 97, 196
        assert (bloom - plain)[:horizon].mean() > 2
        assert (full - bloom)[horizon + 5 : console].mean() > 1
        assert abs(full - plain)[console:].max() == 0

    def test_resizing_keeps_one_set_of_buffers(self, headless):
        run = self.film()
        for width in range(200, 260, 3):
            drawn(headless, run, effects="rich", size=(width, 150))
            assert len(headless.renderer._rich._buffers) == 1
        drawn(headless, run)
        assert not headless.renderer._rich._buffers

    def test_a_driver_that_refuses_their_buffers_gets_plain_ones_and_a_notice(
        self, headless, monkeypatch
    ):
        monkeypatch.setattr(rich, "RGBA16F", 0x8C3D)  # RGB9_E5, which no driver need draw to
        run, renderer = self.film(), headless.renderer
        monkeypatch.setattr(renderer, "_is_refused", False)  # so that it is put back
        monkeypatch.setattr(renderer, "notices", [])
        pictures = [drawn(headless, run, effects=e) for e in ("rich", "rich", "plain")]
        assert (pictures[0] == pictures[2]).all()
        assert [notice.is_fault for notice in renderer.notices] == [True]


def test_a_choice_is_read_in_any_case_and_a_wrong_one_names_the_choices(tmp_path):
    (path := tmp_path / "settings.toml").write_text('effects = "Rich"\ninstrument = "map"')
    settings, (problem,) = load_settings(path)
    assert (settings.effects, settings.instrument) == ("rich", "auto")
    assert 'instrument should be "auto" or "radar" or "chart"' in problem
