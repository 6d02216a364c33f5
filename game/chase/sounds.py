"""Every sound of Cat and Mouse. Red's beep is the lowest, then blue's, then the meow."""

from engine.audio.synth import Synth, Timbre, Wave, semitones, with_peak

G4, G5 = semitones(440, -2), semitones(440, 10)
BEEP = Timbre((1, 0, 0.3, 0, 0.12), decay=0.12, attack=0.002)
VOICE = Timbre((1, 0.55, 0.35, 0.15, 0.08), decay=0.5, attack=0.03)
RASP = Timbre((1, 0.8, 0.9, 0.7, 0.5, 0.4, 0.3), decay=0.4, attack=0.04, mellowing=0.05)
TOY = Timbre((1, 0.2, 0.3, 0.05), decay=0.22)

PEAKS = {
    "red-beep": 0.34,
    "blue-beep": 0.3,
    "meow": 0.2,
    "eaten": 0.5,
    "growl": 0.36,
    "exit-opens": 0.36,
    "ready": 0.24,
    "go": 0.3,
    "out": 0.5,
    "cat-wins": 0.42,
}
CAPTIONS = {
    "red-beep": "Red bumps",
    "blue-beep": "Blue bumps",
    "meow": "Meow",
    "eaten": "A mouse is eaten",
    "growl": "The cat speeds up",
    "exit-opens": "The exit opens",
}


def make_sounds(synth: Synth) -> dict[str, Wave]:
    note, tune, glide, layered = synth.note, synth.tune, synth.glide, synth.layered
    chomp = synth.noise(300, 2400, 0.09, 0.025)
    waves = {
        "red-beep": note(G4, 0.07, BEEP),
        "blue-beep": note(semitones(G4, 9), 0.07, BEEP),
        "meow": glide((1000, 1380, 1400, 1240, 940), 0.3, VOICE),
        "eaten": layered(
            [(0, 0.5 * glide((1900, 2600, 700), 0.2, TOY)), (0.1, chomp), (0.24, chomp)]
        ),
        "growl": glide((110, 150, 210), 0.6, RASP),
        "exit-opens": layered([(0.4, tune(G5, (0, 5, 12), 0.08, 0.4, TOY))]),
        "ready": note(semitones(G4, 5), 0.2, TOY),
        "go": note(semitones(G5, 5), 0.4, TOY),
        "out": tune(semitones(G4, 5), (0, 4, 7, 12, 7, 12), 0.1, 0.6, TOY),
        "cat-wins": tune(G4, (5, 4, 3, -2), 0.2, 0.7, VOICE),
    }
    return {name: with_peak(wave, PEAKS[name]) for name, wave in waves.items()}
