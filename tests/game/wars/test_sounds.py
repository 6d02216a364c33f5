"""The sounds, measured in their samples."""

import numpy as np
import pytest

from engine.audio.synth import Synth
from game.wars.client.sounds import make_sounds

RATE = 48000
SOUNDS = {name: wave for name, wave in make_sounds(Synth(RATE)).items() if "music" not in name}
MOVING = ("step", "back", "turn", "bump")


def spectrum(wave):
    size = 1 << 16
    return np.fft.rfftfreq(size, 1 / RATE), abs(np.fft.rfft(wave, size))


def notes(name, window=0.04):
    """The strongest pitch over time, as MIDI numbers, keeping those that last."""
    wave, length = SOUNDS[name], round(window * RATE)
    pitches = []
    for start in range(0, len(wave) - length, length // 8):
        part = wave[start : start + length] * np.hanning(length)
        frequencies, strengths = spectrum(part)
        if abs(part).max() > peak(name) / 12:
            pitches.append(round(69 + 12 * np.log2(frequencies[strengths.argmax()] / 440)))
    steady = [a for a, b, c in zip(pitches, pitches[1:], pitches[2:], strict=False) if a == b == c]
    return [pitch for at, pitch in enumerate(steady) if not at or pitch != steady[at - 1]]


def intervals(name):
    first, *rest = notes(name)
    return [pitch - first for pitch in rest]


def peak(name):
    return abs(SOUNDS[name]).max()


def centroid(name):
    return np.average(*spectrum(SOUNDS[name])[:1], weights=spectrum(SOUNDS[name])[1])


def bursts(name):
    loud = np.convolve(abs(SOUNDS[name]), np.ones(480), "same") > 480 * peak(name) / 10
    return np.count_nonzero(np.diff(loud.astype(int), prepend=0) == 1)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("trigger", [-7]),
        ("hit", [4, 7]),
        ("kill", [4, 7, 12]),
        ("shot", [-6]),
        ("ship-kill", [-3]),
        ("rounds", [4]),
        ("gem", [5]),
        ("turn", [2]),
        ("ping", []),
        ("no-room", []),
    ],
)
def test_intervals(name, expected):
    assert intervals(name) == expected


def test_relations_of_pitch():
    assert notes("back", 0.02)[0] < notes("step", 0.02)[0]
    assert notes("destroyed", 0.1) == [pitch - 12 for pitch in notes("shot")]
    assert notes("ship-gem") == notes("gem")[::-1]
    assert notes("shot")[0] < 60


@pytest.mark.parametrize(
    ("name", "way", "count"), [("shield", 1, 5), ("win", 1, 7), ("lose", -1, 4)]
)
def test_runs(name, way, count):
    assert np.sign(np.diff(notes(name))).tolist() == [way] * (count - 1)


def test_lengths_and_beeps():
    assert len(SOUNDS["shield"]) > len(SOUNDS["rounds"])
    assert len(SOUNDS["destroyed"]) > 2 * len(SOUNDS["shot"])
    assert (bursts("warning"), bursts("step"), bursts("ping")) == (2, 1, 1)


def test_loudness():
    ranked = sorted(SOUNDS, key=peak)
    assert (set(ranked[:4]), ranked[4]) == (set(MOVING), "trigger")
    assert peak("destroyed") <= peak("shot") <= peak("hit")
    assert peak(ranked[-1]) < 1


def test_the_gem_is_the_brightest():
    assert max(set(SOUNDS) - {"ship-gem"}, key=centroid) == "gem"


def test_the_empty_click_has_no_pitch():
    def purity(name):
        frequencies, strengths = spectrum(SOUNDS[name])
        near_peak = abs(frequencies - frequencies[strengths.argmax()]) < 60
        return np.square(strengths[near_peak]).sum() / np.square(strengths).sum()

    assert purity("empty") < 0.3 < 0.8 < purity("ping")


@pytest.mark.parametrize("name", SOUNDS)
def test_no_sound_clicks_at_its_ends_or_is_lost_on_a_laptop(name):
    wave = SOUNDS[name]
    assert abs(np.r_[wave[:2], wave[-24:]]).max() < peak(name) / 100
    frequencies, strengths = spectrum(wave)
    assert np.square(strengths[frequencies > 300]).sum() > 0.15 * np.square(strengths).sum()


def test_a_hit_sounds_from_its_first_milliseconds():
    assert abs(SOUNDS["hit"][: RATE // 200]).max() > peak("hit") / 2
