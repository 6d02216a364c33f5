"""The live pace: its rules, and how keys become moves against its clock."""

import json
import math

import numpy as np
import pytest

from engine.input.events import FocusLost, Press, Release
from game.common.contract import Request
from game.common.player import Player
from game.wars.game import WARS
from game.wars.learning.simulation import simulate
from game.wars.match.world import play_turn, start_world
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action
from tests.support.boards import actions, world_from
from tests.support.games import started, verdict_on

TOP = "# # # # # # # #\n"
FRAME = 1 / 60
TWO = {"seats": "player,player,ship", "devices": "wasd,arrows", "ships_ignore_gem": True}


class Clock:
    """Plays a live game frame by frame, from the end of its count."""

    def __init__(self, seed=0, **chosen):
        self.run, self.now = started(WARS, seed, **{"pace": "live", "hall": 41} | chosen), 0.0
        self.count_down()

    def count_down(self):
        self.wait(FRAME)
        while self.run.client.waiting.count:
            self.wait(FRAME)

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            self.run.update(self.now)
        return self

    def tap(self, *keys):
        for key in keys:
            self.run.handle(Press(f"key:{key}"), self.now)
            self.run.handle(Release(f"key:{key}"), self.now)
        return self

    def played(self, seat=0):
        commands = self.run.replay().commands[seat :: len(self.run.report.scores)]
        return [Action(command % 8).name.lower() for command in commands]

    @property
    def viewpoint(self):
        return self.run.client.screen.panes[0].stage.viewpoint(self.now)


def test_nobody_fires_on_two_turns_running():
    world, played = start_world(options_from(pace="live"), [0]), []
    for _ in range(5):
        world, moves = play_turn(world, {0: actions("fire")})
        played.append(Action(moves[0].outcome.action[0]).name)
    assert played == ["FIRE", "WAIT", "FIRE", "WAIT", "FIRE"]
    assert world.board.rounds[0, 0] == 17


@pytest.mark.parametrize("difficulty", ["normal", "master"])
def test_a_ship_is_aimed_for_three_turns_before_its_first_shot(difficulty):
    world = start_world(
        options_from(difficulty=difficulty, hall=11, rules="hunt", pace="live"), range(60)
    )
    aimed_for, shots = np.zeros((60, 4), int), []
    for _ in range(120):
        world, moves = play_turn(world)
        for seat, _, after, outcome in moves:
            shots += aimed_for[outcome.fired, seat].tolist() * (seat > 0)
            aimed_for[:, seat] += 1
            aimed_for *= after.aim > 0
    assert min(shots) == 3


def test_without_ships_a_turn_ends_when_every_player_has_moved():
    world = world_from(TOP + "# 0>. 1<", options_from(seats="player," * 4, pace="live"))
    for order in [3, 0, 1, 2], [1, 2, 3, 0]:
        world, moves = play_turn(world, order=order)
        assert [move.seat for move in moves] == order
        assert [move.after.turn[0] - moves[0].before.turn[0] for move in moves] == [0, 0, 0, 1]


def test_the_slowed_expert_beats_slowed_ships_but_not_always():
    assert 100 < simulate(Request(options_from(pace="live")), range(200)).wins[0] < 180


def test_nothing_happens_during_the_count_and_then_five_turns_a_second():
    run = started(WARS, pace="live")
    heard = [cue.name for cue in run.update(0).cues]
    run.handle(Press("key:D"), 0)
    heard += [cue.name for frame in range(1, 109) for cue in run.update(frame * FRAME).cues]
    assert (heard, run.progress) == (["count"] * 3 + ["go"], 0)
    assert Clock().wait(2).played() == ["wait"] * 10
    assert len(Clock(turn_ms=250).wait(2).played()) == 8


@pytest.mark.parametrize("frames_in", range(12))
def test_a_key_shows_in_the_very_next_frame_wherever_in_the_turn_it_comes(frames_in):
    clock = Clock().wait(frames_in * FRAME)
    before = clock.viewpoint
    assert clock.tap("D").viewpoint.heading > before.heading


def test_two_keys_are_kept_and_a_third_is_not():
    assert Clock().tap("D", "A", "S", "W").wait(1).played() == [
        "right",
        "left",
        "back",
        "wait",
        "wait",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_no_tap_is_lost_or_doubled(seed):
    clock, random = Clock(ships_ignore_gem=True), np.random.default_rng(seed)
    keys = random.choice(list("WSAD"), 30)
    for key in keys:  # each is held for up to 180 ms, and they come up to five a second
        held = random.integers(1, 12)
        clock.run.handle(Press(f"key:{key}"), clock.now)
        clock.wait(held * FRAME).run.handle(Release(f"key:{key}"), clock.now)
        clock.wait((12 - held + random.integers(5)) * FRAME)
    played = [action for action in clock.wait(1).played() if action != "wait"]
    assert played == [{"W": "forward", "S": "back", "A": "left", "D": "right"}[key] for key in keys]


@pytest.mark.parametrize("frames_in", [0, 5, 11])
def test_a_held_key_glides_evenly(frames_in):
    clock = Clock().wait(frames_in * FRAME)
    clock.run.handle(Press("key:W"), clock.now)
    places = [clock.wait(FRAME).viewpoint[:2] for _ in range(130)]
    speeds = np.array(list(map(math.dist, places[30:], places[31:]))) / FRAME
    assert speeds == pytest.approx(5, abs=0.3)


def test_people_move_in_the_order_in_which_they_press_and_the_replay_keeps_it():
    clock = Clock(**TWO).tap("Left", "D").wait(0.2).tap("A", "Right").wait(0.2)
    rules, replay = clock.run.tape.rules, clock.run.replay()
    for command, order in zip(
        (replay.commands[:3], replay.commands[3:]), ([1, 0, 2], [0, 1, 2]), strict=True
    ):
        assert [move.seat for move in rules.step(rules.opening, tuple(command))[1]] == order
    assert verdict_on(WARS, replay) == (None, None)


def test_a_stall_gives_the_ships_one_move():
    clock = Clock()
    clock.now += 5
    assert clock.wait(3 * FRAME).played() == ["wait"]


def test_a_pause_gives_nobody_another_move_and_counts_again():
    clock = Clock().tap("D", "A").wait(0.1)
    clock.run.handle(FocusLost(), clock.now)
    clock.tap("S").count_down()
    assert clock.played() == []
    assert clock.tap("W").wait(0.1 + FRAME).played() == ["right"]
    assert clock.wait(0.4).played() == ["right", "forward", "wait"]


def test_a_game_saved_in_the_middle_of_a_turn_resumes_from_its_start():
    clock = Clock(**TWO).tap("Space").wait(0.2).tap("Left")
    resumed = WARS.resume(clock.run.replay(), json.loads(json.dumps(clock.run.state())), Player())
    resumed.tick(0, Action.FIRE)
    assert resumed.report.you.rounds == 19  # since it fired on the turn before
    assert verdict_on(WARS, resumed.replay()) == (None, None)


def test_a_held_step_carries_on_after_a_tap_the_other_way():
    clock = Clock()
    clock.run.handle(Press("key:W"), clock.now)
    played = clock.wait(0.3).tap("S").wait(0.9).played()
    assert played == ["forward", "forward", "back", "forward", "forward", "forward"]
