"""Sounds that loop for as long as they are asked for, gliding to each new level and pitch."""

from collections.abc import Iterable, Mapping

import numpy as np

from engine.audio.placing import LoopingSound
from engine.audio.synth import Wave

GLIDE = 0.08  # seconds
SILENT = 1e-4


class Loops:
    """Plays the looping sounds. One thread may `ask` while another calls `mix`."""

    def __init__(self, rate: int, sounds: Mapping[str, Wave]) -> None:
        self._rate = rate
        self._sounds = sounds
        self._wanted: dict[str, LoopingSound] = {}
        self._sounding: dict[str, tuple[float, float, float]] = {}  # place, level and pitch

    def ask(self, loops: Iterable[LoopingSound], volume: float) -> None:
        self._wanted = {loop.name: loop._replace(level=loop.level * volume) for loop in loops}

    def mix(self, samples: int) -> Wave | None:
        """The next block, in mono, or None if all is quiet."""
        wanted, block = self._wanted, None
        share = min(samples / self._rate / GLIDE, 1)
        for name in wanted.keys() | self._sounding.keys():
            place, level, pitch = self._sounding.pop(name, (0.0, 0.0, 1.0))
            goal, wave = wanted.get(name, LoopingSound(name, 0, pitch)), self._sounds[name]
            new_level = level + (goal.level - level) * share
            pitch = pitch + (goal.pitch - pitch) * share
            if max(level, new_level) < SILENT:
                continue
            places = place + np.arange(samples) * pitch
            whole = places.astype(int)
            this, following = wave.take(whole, mode="wrap"), wave.take(whole + 1, mode="wrap")
            levels = level + np.arange(samples) * ((new_level - level) / samples)
            part = ((this + (following - this) * (places - whole)) * levels).astype(np.float32)
            block = part if block is None else block + part
            self._sounding[name] = ((place + samples * pitch) % len(wave), new_level, pitch)
        return block
