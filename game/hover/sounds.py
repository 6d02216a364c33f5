"""Every sound of Hover."""

from engine.audio.synth import Synth, Timbre, Wave, semitones, with_peak

F4, F5 = semitones(440, -4), semitones(440, 8)
RUBBER = Timbre((1, 0.7, 0.6, 0.45, 0.3, 0.15), decay=0.11, attack=0.003, mellowing=0.1)
MOTOR = Timbre((0.5, 1, 0.8, 0.7, 0.4, 0.3, 0.2), decay=2, attack=0.1, mellowing=0)
CHIP = Timbre((1, 0, 0.33, 0, 0.2, 0, 0.1), decay=0.3, attack=0.004)

PEAKS = {
    "hum": 0.16,
    "air": 0.07,
    "bump": 0.55,
    "glance": 0.22,
    "slide": 0.24,
    "start": 0.28,
    "tick": 0.3,
    "win": 0.5,
    "lose": 0.42,
}
CAPTIONS = {"bump": "Bump", "glance": "Scrape", "slide": "A wall slides"}


def make_sounds(synth: Synth) -> dict[str, Wave]:
    tune, glide, noise, layered = synth.tune, synth.glide, synth.noise, synth.layered
    boing = glide((210, 120, 165, 125, 150, 135), 0.4, RUBBER)
    waves = {
        # Two notes a little apart beat against each other, as twin fans do.
        "hum": synth.hum(88, (0.7, 0.8, 0.6, 0.8, 0.6, 0.45, 0.3, 0.2))
        + 0.4 * synth.hum(91, (1, 1, 1, 1, 0.5)),
        "air": synth.rush(400, 4000, 3),
        "bump": layered([(0, boing), (0, 1.2 * noise(200, 1800, 0.08, 0.02))]),
        "glance": glide((240, 170, 200), 0.14, RUBBER),
        "slide": layered(
            [(0, glide((110, 140, 140, 140, 120), 1.2, MOTOR)), (0, noise(500, 2500, 0.5, 0.2))]
        ),
        "start": tune(F5, (0, 7), 0.07, 0.2, CHIP),
        "tick": synth.note(semitones(F5, 12), 0.06, CHIP),
        "win": tune(F4, (0, 4, 7, 12, 9, 12, 16, 19), 0.09, 0.8, CHIP),
        "lose": glide((F5, F5, F4, F4 / 2), 1.1, CHIP),
    }
    return {name: with_peak(wave, PEAKS[name]) for name, wave in waves.items()}
