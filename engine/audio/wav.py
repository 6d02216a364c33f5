import wave
from pathlib import Path

from engine.audio.synth import Wave


def write_wav(path: Path, samples: Wave, rate: int) -> None:
    """Writes a mono sound with 16 bits a sample."""
    with path.open("wb") as file, wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, len(samples), "NONE", ""))
        writer.writeframes((samples * 32767).round().astype("<i2").tobytes())
