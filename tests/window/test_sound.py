import os
import subprocess

import numpy as np

from game.wars.client.cues import cues_for
from game.wars.knowledge.reporting import Reporter
from game.wars.match.world import play_turn
from tests.support.boards import actions
from tests.support.desktop import eventually
from tests.support.scripts import play_until
from tests.window.test_keys import KEYS, LEAVE_AND_QUIT

SMALL = ("play", "wars", "--size", "640x480")
HUM = 0.5  # no half second of the background alone is this loud


def waiting_brings_only_a_shot_from_the_left(reports, race):
    if not reports[-1].threats:
        return False
    _, moves = play_turn(race, {0: actions("wait")})
    cues = cues_for(Reporter(race.board, 0).follow(moves))
    return [(cue.name, cue.right < 0) for cue in cues] == [("shot", True)]


def loudness(samples):
    return np.sqrt(np.square(samples).sum(axis=0))


def test_a_shot_from_the_left_is_louder_on_the_left(launch, sound_server):
    seed, script = play_until(waiting_brings_only_a_shot_from_the_left)
    approach = [KEYS[action][0] for action in script]
    game = launch(*SMALL, "--seed", seed, env=sound_server.env)
    game.until("speaker.playing")
    sound_server.record(lambda: game.press(*approach), seconds=0.2)
    game.until(f"len(played) == {len(approach)}")
    eventually(lambda: loudness(sound_server.record(lambda: None, seconds=0.5)).max() < HUM)

    left, right = loudness(sound_server.record(lambda: game.press("x"), seconds=1.5))
    assert game.ask("len(game.report.shots_at_you())") == 1
    assert left > 3 * right > 0


def test_a_lost_device_is_mentioned_once_and_picked_up_again(launch, sound_server):
    game = launch(*SMALL, env=sound_server.env)
    game.until("speaker.playing")
    sound_server.kill()
    game.sees("No sound device")
    game.press("a")
    game.until("played")
    sound_server.start()
    game.until("speaker.playing")

    assert loudness(sound_server.record(lambda: game.press("d"), seconds=1)).max() > 1
    game.press(*LEAVE_AND_QUIT)
    status, said = game.ending()
    assert (status, said.count("No sound device")) == (0, 1)


def test_sound_follows_the_default_device_and_one_can_be_chosen(launch, sound_server):
    def pactl(*arguments):
        subprocess.run(
            ["pactl", *arguments],
            env=os.environ | sound_server.env,
            check=True,
            capture_output=True,
        )

    def is_heard():
        return abs(sound_server.record(lambda: game.press("d"), seconds=0.6)).max() > 0.02

    game = launch("play", "wars", "--size", "320x240", env=sound_server.env)
    game.until("speaker.playing")
    pactl("load-module", "module-null-sink", "sink_name=headphones")
    pactl("set-default-sink", "headphones")
    eventually(lambda: not is_heard())
    pactl("set-default-sink", "t")
    eventually(is_heard)
    (name, *_) = game.until("session.sound_devices")
    game.ask(f"setattr(session, 'sound_devices', ()) or session.change(sound_device={name!r})")
    game.until("session.sound_devices and speaker.playing")  # so it has opened the device afresh
    assert is_heard()


def test_playstation_rumble_is_asked_for_only_with_its_option(launch):
    game, hint = (
        launch("--mute", "--size", "320x240"),
        "sdl2.SDL_GetHint(b'SDL_JOYSTICK_HIDAPI_PS4_RUMBLE') == b'1'",
    )
    assert not game.ask(hint)
    game.ask("session.change(playstation_rumble=True)")
    game.until(hint)
