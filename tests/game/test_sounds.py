"""What every game's sounds must be like."""

import numpy as np
import pytest

from engine.audio.mixer import Mixer
from engine.audio.placing import LoopingSound
from engine.audio.synth import Synth
from game.cli.games import GAMES

RATE = 48000
SOUNDS = {name: game.soundtrack.make_sounds(Synth(RATE)) for name, game in GAMES.items()}
LOOPS = {"torch": "labyrinth", "hum": "hover", "air": "hover"}


def spectrum(wave):
    return np.fft.rfftfreq(len(wave), 1 / RATE), abs(np.fft.rfft(wave)) ** 2


def pitch(wave):
    frequencies, power = spectrum(wave)
    return frequencies[power.argmax()]


@pytest.mark.parametrize("game", ["labyrinth", "chase", "hover"])
def test_none_clips_or_clicks_and_a_laptop_can_play_each(game):
    assert GAMES[game].soundtrack.captions.keys() <= SOUNDS[game].keys()
    for name, wave in SOUNDS[game].items():
        frequencies, power = spectrum(wave)
        assert 0.05 < abs(wave).max() < 0.7, name
        assert power[frequencies > 300].sum() > 0.15 * power.sum(), name
        assert abs(wave[0] - wave[-1]) <= (abs(np.diff(wave)).max() if name in LOOPS else 1e-3), (
            name
        )


def test_red_beeps_low_blue_higher_and_the_meow_is_highest():
    red, blue, meow = (pitch(SOUNDS["chase"][name]) for name in ("red-beep", "blue-beep", "meow"))
    assert 1.4 * red < blue < meow / 1.4


def test_a_drone_glides_to_its_pitch_without_a_click_and_falls_silent():
    mixer = Mixer(RATE, lambda synth: {"hum": synth.hum(200, [1])})
    blocks = []
    for loops in ([LoopingSound("hum", 0.5)], [LoopingSound("hum", 0.5, 1.5)], []):
        mixer.loops.ask(loops, 1)
        blocks.append(np.concatenate([mixer.mix(480)[:, 0] for _ in range(150)]))
    assert [pitch(block[RATE // 2 :]) for block in blocks[:2]] == [200, 300]
    assert abs(np.diff(np.concatenate(blocks))).max() < 0.015
    assert not blocks[2][RATE:].any()
