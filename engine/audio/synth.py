"""Sound from arithmetic. A wave is a mono float32 array."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]
_LONGEST_RELEASE = 0.03


@dataclass(frozen=True)
class Timbre:
    harmonics: Sequence[float]  # the strength of each, from the fundamental up
    decay: float  # seconds in which the fundamental falls to 1/e
    attack: float = 0.003
    mellowing: float = 0.3  # how much faster each harmonic decays than the one below


def semitones(frequency: float, steps: float) -> float:
    return float(frequency * 2 ** (steps / 12))


class Synth:
    def __init__(self, rate: int) -> None:
        self.rate = rate

    def note(self, frequency: float, seconds: float, timbre: Timbre) -> Wave:
        cycles = (self._time(seconds) * frequency).astype(np.float32)
        return self._voiced(cycles, frequency, timbre)

    def glide(self, frequencies: Sequence[float], seconds: float, timbre: Timbre) -> Wave:
        """One note that slides through these frequencies, evenly spaced in time."""
        time = self._time(seconds)
        pitch = np.interp(time, np.linspace(0, seconds, len(frequencies)), frequencies)
        return self._voiced(
            np.cumsum(pitch / self.rate).astype(np.float32), max(frequencies), timbre
        )

    def noise(self, low: float, high: float, seconds: float, decay: float) -> Wave:
        """A burst of hiss between two frequencies, the same every time, with a peak of 1."""
        time = self._time(seconds)
        burst = (self._hiss(low, high, len(time)) * np.exp(-time / decay)).astype(np.float32)
        return with_peak(self._rounded(burst, 0.001), 1)

    def rush(self, low: float, high: float, seconds: float) -> Wave:
        """Hiss that falls away above `low`, like wind or fire, and loops with no join."""
        return with_peak(self._hiss(low, high, round(seconds * self.rate), falling=True), 1)

    def hum(self, frequency: int, harmonics: Sequence[float]) -> Wave:
        """A second of a steady note, which loops with no join."""
        angles = np.arange(self.rate) * (2 * np.pi * frequency / self.rate)
        parts = [part * np.sin(angles * n + n * n) for n, part in enumerate(harmonics, 1)]
        return with_peak(np.sum(parts, axis=0, dtype=np.float32), 1)

    def layered(self, parts: Iterable[tuple[float, Wave]]) -> Wave:
        """The sum of waves, each starting after its own number of seconds."""
        starts = [(round(seconds * self.rate), wave) for seconds, wave in parts]
        total = np.zeros(max(start + len(wave) for start, wave in starts), np.float32)
        for start, wave in starts:
            total[start : start + len(wave)] += wave
        return total

    def tune(
        self, root: float, steps: Sequence[float], beat: float, ring: float, timbre: Timbre
    ) -> Wave:
        """Notes in turn, `steps` semitones from the root. The last rings for `ring` seconds."""
        lengths = [beat] * (len(steps) - 1) + [ring]
        return self.layered(
            (index * beat, self.note(semitones(root, step), length, timbre))
            for index, (step, length) in enumerate(zip(steps, lengths, strict=True))
        )

    def muffled(self, wave: Wave, cutoff: float) -> Wave:
        """The wave through a gentle low-pass filter."""
        padded = 1 << len(wave).bit_length()
        response = 1 / (1 + 1j * np.fft.rfftfreq(padded, 1 / self.rate) / cutoff)
        filtered = np.fft.irfft(np.fft.rfft(wave, padded) * response)[: len(wave)]
        return self._rounded(filtered.astype(np.float32), 0.0005)

    def _voiced(self, cycles: Wave, highest: float, timbre: Timbre) -> Wave:
        time, wave = self._time(len(cycles) / self.rate), np.zeros_like(cycles)
        for index, strength in enumerate(timbre.harmonics):
            if strength and highest * (index + 1) < self.rate / 2:
                fading = np.exp(time * (-(1 + index * timbre.mellowing) / timbre.decay))
                wave += strength * fading * np.sin(cycles * (2 * np.pi * (index + 1)))
        return self._rounded(wave, timbre.attack)

    def _hiss(self, low: float, high: float, samples: int, falling: bool = False) -> Wave:
        frequencies = np.fft.rfftfreq(samples, 1 / self.rate)
        # Phases that grow with the cube of the bin scatter like noise, and need no generator.
        phases = (np.arange(len(frequencies), dtype=float) % 65521) ** 3 * 0.754877666 % 1
        strengths = ((frequencies >= low) & (frequencies <= high)) / (
            1 + falling * frequencies / low
        )
        return np.fft.irfft(strengths * np.exp(2j * np.pi * phases), samples).astype(np.float32)

    def _time(self, seconds: float) -> Wave:
        return np.arange(round(seconds * self.rate), dtype=np.float32) / np.float32(self.rate)

    def _rounded(self, wave: Wave, attack: float) -> Wave:
        """Eases both ends to silence, so that neither clicks."""
        rise = round(attack * self.rate)
        fall = min(round(_LONGEST_RELEASE * self.rate), len(wave) // 4)
        wave[:rise] *= np.sin(np.linspace(0, np.pi / 2, rise)) ** 2
        wave[-fall:] *= np.cos(np.linspace(0, np.pi / 2, fall)) ** 2
        return wave


def with_peak(wave: Wave, peak: float) -> Wave:
    scaled: Wave = wave * (peak / abs(wave).max())
    return scaled


@dataclass(frozen=True)
class Sound:
    """A short chime: notes in turn, each so many semitones from the pitch."""

    pitch: float = 880  # hertz
    notes: Sequence[float] = (0,)
    beat: float = 0.06  # seconds for each note but the last
    ring: float = 0.3  # seconds for the last
    volume: float = 0.4  # its peak, from 0 to 1

    def __post_init__(self) -> None:
        if not isinstance(self.pitch, Real):
            raise TypeError(
                f"a sound is a chime, made from a pitch in hertz and not {self.pitch!r}"
            )
        parts = (*self.notes, self.beat, self.ring, self.volume)
        if not all(isinstance(part, Real) and math.isfinite(part) for part in parts):
            raise ValueError("a sound's notes are semitones, and all its parts are finite numbers")
        if not (20 <= self.pitch <= 10_000 and self.notes and min(self.beat, self.ring) >= 0.01):
            raise ValueError("a sound needs a pitch of 20 to 10,000, and notes of 0.01 s or more")

    def wave(self, synth: Synth) -> Wave:
        glass = Timbre((1, 0.2, 0.05), decay=max(self.ring / 3, 0.05))
        return with_peak(
            synth.tune(self.pitch, self.notes, self.beat, self.ring, glass), self.volume
        )
