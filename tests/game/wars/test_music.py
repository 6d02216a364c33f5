"""The music, measured in its samples."""

import numpy as np
import pytest

from engine.audio.mixer import Mixer
from engine.audio.placing import Cue, LoopingSound
from engine.audio.synth import Synth
from game.wars.client import music
from game.wars.client.cues import FARTHEST
from game.wars.client.sounds import CAPTIONS, make_sounds
from tests.support.shell import Sofa

RATE = 24000
MUSIC = music.make_music(Synth(RATE))


@pytest.mark.parametrize("name", MUSIC)
def test_it_loops_with_no_click_and_keeps_to_the_key_of_c(name):
    wave = MUSIC[name]
    assert abs(wave[0] - wave[-1]) <= np.percentile(abs(np.diff(wave)), 99)
    frequencies, power = np.fft.rfftfreq(len(wave), 1 / RATE)[1:], abs(np.fft.rfft(wave))[1:] ** 2
    notes = np.round(69 + 12 * np.log2(frequencies / 440)) % 12
    assert power[np.isin(notes, (0, 2, 4, 5, 7, 9, 11))].sum() > 0.95 * power.sum()


def test_the_bed_stays_12_db_under_any_placed_sound():
    mixer = Mixer(RATE, make_sounds)

    def peak(seconds):
        return max(abs(mixer.mix(RATE // 10)).max() for _ in range(10 * seconds))

    cues = (Cue(name, 0, 0, way * FARTHEST) for name in CAPTIONS for way in (-1, 1))
    quietest = min(mixer.play([cue]) or peak(2) for cue in cues)
    for name in MUSIC.keys() - {music.THEME}:
        mixer.loops.ask([LoopingSound(name)], 1)
        assert 0 < peak(17) <= quietest / 4


def test_the_theme_gives_way_to_the_bed_which_tightens_and_each_follows_the_volume():
    def playing():
        return [(loop.name, loop.level) for loop in sofa.wait(0.01).feedback.loops]

    sofa = Sofa()
    assert playing() == [("wars-music-theme", 1)]
    sofa.start().session.change(music=50)
    assert playing() == [("wars-music-bed", 0.25)]
    while not sofa.page.run.report.one_short():
        sofa.pilot(1)
    assert playing() == [("wars-music-bed-tight", 0.25)]
    sofa.session.change(music=0)
    assert playing() == []
