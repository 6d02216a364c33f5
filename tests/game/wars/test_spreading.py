"""A turn is spread over a few frames, and nothing depends on that."""

import math
import random

import pytest

from engine.input.events import Press, Release
from game.common.contract import Request
from game.common.player import Player
from game.common.runs.piloting import Film
from game.wars.game import WARS
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action, Kind
from tests.support.shell import Sofa

GAMES = [{"hall": 11, "rules": "hunt"}, {"style": "tactics", "arena": "room"}, {"gauntlet": True}]


def tap(target, key, now):
    for event in Press(f"key:{key}"), Release(f"key:{key}"):
        target.handle(event, now)


@pytest.mark.parametrize("options", GAMES, ids=["classic", "tactics", "gauntlet"])
def test_the_game_its_sounds_and_its_screen_are_the_same_however_soon_the_next_key_comes(options):
    def played(frames_between):
        run, dice, now = (
            WARS.start(Request(options_from(**options), 3), Player()),
            random.Random(0),
            0,
        )
        heard = []
        for key in dice.choices(["W", "W", "A", "D", "Space", "X", "F"], k=25):
            tap(run, key, now)
            for _ in range(frames_between(key)):
                heard += run.update(now := now + 1 / 60).cues
        run.settle()
        heard += run.update(now).cues
        return run.replay(), sorted(cue.name for cue in heard), run.client.reports[0][2:]

    first, *others = map(played, (lambda key: 9, lambda key: 0, lambda key: len(key) % 3))
    assert others == [first] * 2 and first[0].ticks > 8


@pytest.mark.parametrize("options", GAMES, ids=["classic", "tactics", "gauntlet"])
def test_your_own_move_shows_at_once_and_sounds_once(options):
    run = WARS.start(Request(options_from(**options), 3), Player())
    before = run.frame(1, (640, 480)).views[0].camera.heading
    tap(run, "D", 1)
    assert [cue.name for cue in run.update(1).cues] == ["turn"]
    headings, heard = [run.frame(1, (640, 480)).views[0].camera.heading], []
    assert run.progress == 0
    for now in (1 + frame / 60 for frame in range(1, 6)):
        heard += run.update(now).cues
        headings.append(run.frame(now, (640, 480)).views[0].camera.heading)
    assert 0 < (headings[0] - before) % math.tau < 1 and headings == sorted(set(headings))
    assert run.progress == 1 and "turn" not in [cue.name for cue in heard]


def test_a_key_just_before_the_window_closes_is_saved():
    sofa = Sofa().play_wars()
    tap(sofa.session, "D", sofa.now)
    sofa.quit()
    assert Sofa().choose("Continue").page.run.progress == 1


def test_someone_destroyed_before_their_move_stays_where_the_bolt_finds_them():
    options = options_from(seats="player,player,ship", hall=11, rules="hunt")
    run, dice, deaths = WARS.start(Request(options, 2), Player()), random.Random(2), 0
    for now in range(1, 280, 4):
        run.update(now)
        place = run.client.reports[1].you.place
        run.match.play_turn({1: Action(dice.choice([0, 0, 2, 3]))})
        report, stage = run.client.reports[1], run.client.screen.panes[1].stage
        if any((e.kind, e.seat, e.victim) == (Kind.KILL, 0, 1) for e in report.events):
            assert stage.viewpoint(now + 0.1)[:2] == pytest.approx(place)
            deaths += 1
    assert deaths


def test_the_pilot_of_a_gauntlet_stops_to_read_its_offer():
    film = Film(WARS, Request(options_from(gauntlet=True), 3), rate=20)
    while not film.run.interlude:
        film.step()
    offer, frames = film.run.interlude, 0
    while film.run.interlude is offer:
        frames += film.now >= offer.appears
        film.step()
    assert frames >= 20
