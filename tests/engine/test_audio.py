import numpy as np
import pytest

from engine.audio.mixer import CEILING, Mixer
from engine.audio.placing import Cue

RATE, BLOCK = 48000, 480


def heard(*cues, channels=2):
    mixer = Mixer(RATE, lambda synth: {"hiss": 0.5 * synth.noise(200, 6000, 0.1, 1)})
    mixer.play(cues)
    return np.concatenate([mixer.mix(BLOCK, channels) for _ in range(40)])


def power(samples):
    return np.square(samples).sum(axis=0)


def onset(samples):
    return np.flatnonzero(samples)[0]


@pytest.mark.parametrize("angle", np.radians([-90, -30, 0, 45, 90]))
def test_panning_keeps_the_power_and_favours_the_near_ear(angle):
    left, right = power(heard(Cue("hiss", right=np.sin(angle), ahead=np.cos(angle))))
    assert left + right == pytest.approx(power(heard(Cue("hiss"))).sum(), rel=1e-3)
    assert np.sign(round(right - left, 3)) == np.sign(angle)


def test_the_far_ear_hears_it_a_little_later():
    left, right = heard(Cue("hiss", right=-1)).T
    assert 0.0003 < (onset(right) - onset(left)) / RATE < 0.0008


def test_far_is_quieter_and_behind_is_duller():
    near, far, behind = (heard(Cue("hiss", ahead=ahead))[:, 0] for ahead in (2, 12, -2))
    assert power(far) < power(near) / 3
    assert power(np.diff(behind)) / power(behind) < power(np.diff(near)) / power(near) / 2


def test_a_delay_is_exact_to_the_sample():
    now, later = (heard(Cue("hiss", delay))[:, 0] for delay in (0, 0.123))
    assert np.array_equal(np.roll(now, round(0.123 * RATE)), later)


@pytest.mark.parametrize("channels", [1, 2])
def test_the_limiter_holds_a_pile_up_under_the_ceiling(channels):
    samples = heard(*[Cue("hiss")] * 20, channels=channels)
    assert samples.shape[1] == channels
    assert 0.8 < abs(samples).max() <= CEILING + 1e-6


def test_a_mono_device_hears_both_sides():
    left, right = (power(heard(Cue("hiss", right=side), channels=1)) for side in (-1, 1))
    assert left == pytest.approx(right)
    assert left > 0
