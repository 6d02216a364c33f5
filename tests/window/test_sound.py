import numpy as np

from game.wars.terms import TO_LEFT
from tests.support.scripts import play_until
from tests.window.test_keys import KEYS

SMALL = ("play", "wars", "--size", "640x480")


def a_ship_close_on_your_left_has_you(reports):
    threats, board = reports[-1].threats, reports[-1].board
    is_left = [threat.bearing == TO_LEFT and threat.range < 7 for threat in threats] == [True]
    return is_left and board.you.shield > 2 and not board.under_gem


def loudness(samples):
    return np.sqrt(np.square(samples).sum(axis=0))


def test_a_shot_from_the_left_is_louder_on_the_left(launch, sound_server):
    seed, actions = play_until(a_ship_close_on_your_left_has_you)
    approach = [KEYS[action][0] for action in actions]
    game = launch(*SMALL, "--seed", seed, env=sound_server.env)
    game.until("speaker.playing")
    sound_server.record(lambda: game.press(*approach), seconds=0.2)
    game.until(f"len(played) == {len(approach)}")
    sound_server.record(lambda: game.until("not speaker._mixer._voices"), seconds=0.5)

    left, right = loudness(sound_server.record(lambda: game.press("x"), seconds=1.5))
    assert game.ask("len(game.report.shots_at_you())") == 1
    assert left > 3 * right > 0


def test_a_lost_device_is_mentioned_once_and_picked_up_again(launch, sound_server):
    game = launch(*SMALL, env=sound_server.env)
    game.until("speaker.playing")
    sound_server.kill()
    game.until("session._notice")
    game.press("a")
    game.until("played")
    sound_server.start()
    game.until("speaker.playing")

    assert loudness(sound_server.record(lambda: game.press("d"), seconds=1)).max() > 1
    game.press("Escape", "Return")
    status, said = game.ending()
    assert (status, said.count("No sound device")) == (0, 1)
