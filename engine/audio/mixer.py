"""Sums voices into blocks. One thread may `play` while another calls `mix`."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from engine.audio.looping import Loops
from engine.audio.placing import Cue, Voice
from engine.audio.synth import Synth, Wave

SoundMaker = Callable[[Synth], Mapping[str, Wave]]

CEILING = 0.95
MOST_VOICES = 32
RECOVERY = 2.0  # the gain that the limiter gives back in a second
MUFFLE_CUTOFF = 700.0
LONGEST_MUFFLED = 10  # seconds: anything longer is music, which comes from no direction


class Mixer:
    def __init__(self, rate: int, make_sounds: SoundMaker) -> None:
        self.rate = rate
        synth = Synth(rate)
        self._sounds = {
            name: (
                wave,
                wave if len(wave) > LONGEST_MUFFLED * rate else synth.muffled(wave, MUFFLE_CUTOFF),
            )
            for name, wave in make_sounds(synth).items()
        }
        self.loops = Loops(rate, {name: wave for name, (wave, _) in self._sounds.items()})
        self._arrivals: deque[list[Voice]] = deque(maxlen=MOST_VOICES)
        self._voices: list[Voice] = []
        self._gain = 1.0

    def play(self, cues: Iterable[Cue], volume: float = 1) -> None:
        """Cues given together keep their delays from each other exactly."""
        self._arrivals.append([Voice(c, *self._sounds[c.name], self.rate, volume) for c in cues])

    def mix(self, samples: int, channels: int = 2) -> Wave:
        """The next block. The limiter hears one block further, so that it never has to jump."""
        while self._arrivals:
            for voice in self._arrivals.popleft():
                voice.start += samples
                self._voices.append(voice)
        both_blocks = np.zeros((2 * samples, 2), np.float32)
        for voice in self._voices:
            voice.add_to(both_blocks)
            voice.start -= samples
        self._voices = [v for v in self._voices if v.start + v.length > 0][-MOST_VOICES:]
        if (loop := self.loops.mix(samples)) is not None:
            both_blocks[:samples] += loop[:, None] * np.float32(0.5**0.5)
        if channels == 1:
            both_blocks = both_blocks.sum(axis=1, keepdims=True) * np.float32(0.5**0.5)

        safe_gain = CEILING / max(float(abs(both_blocks).max()), CEILING)
        gain = min(safe_gain, self._gain + RECOVERY * samples / self.rate)
        block = both_blocks[:samples]
        if min(gain, self._gain) < 1:
            block *= np.linspace(self._gain, gain, samples, dtype=np.float32)[:, None]
        self._gain = gain
        return block
