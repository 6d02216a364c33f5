"""Every sound of Labyrinth. Most ring on, as they would between stone walls."""

from engine.audio.synth import Synth, Timbre, Wave, semitones, with_peak

D4, D5, D6 = (semitones(440, steps) for steps in (-7, 5, 17))
KNOCK = Timbre((1, 0.7, 0.9, 0.5, 0.3), decay=0.035, attack=0.002, mellowing=0.2)
THUMP = Timbre((1, 0.7, 0.6, 0.5, 0.35, 0.2), decay=0.05, attack=0.003, mellowing=0.15)
CHIME = Timbre((1, 0, 0.3, 0, 0.1), decay=0.35, attack=0.004)
HARP = Timbre((1, 0.45, 0.2, 0.1), decay=0.3)
ECHOES = ((0, 1), (0.047, 0.3), (0.083, 0.22), (0.131, 0.15), (0.197, 0.09), (0.281, 0.05))

PEAKS = {
    "step-stone-1": 0.13,
    "step-stone-2": 0.12,
    "step-wood-1": 0.16,
    "step-wood-2": 0.15,
    "jump": 0.12,
    "land-stone": 0.26,
    "land-wood": 0.3,
    "ceiling": 0.34,
    "marker": 0.3,
    "pick-up": 0.25,
    "hint": 0.33,
    "flare": 0.16,
    "sign": 0.17,
    "goal": 0.55,
    "torch": 0.07,
}
CAPTIONS = {"sign": "The sign chimes"}


def make_sounds(synth: Synth) -> dict[str, Wave]:
    note, tune, noise, layered = synth.note, synth.tune, synth.noise, synth.layered

    def on_stone(pitch: float, grit: float) -> Wave:
        scuff = 0.45 * noise(grit, 3 * grit, 0.09, 0.018)
        return layered([(0, 0.4 * note(pitch, 0.1, THUMP)), (0, scuff), (0.04, 0.4 * scuff)])

    def on_wood(pitch: float) -> Wave:
        return layered([(0, note(pitch, 0.16, KNOCK)), (0, 0.5 * noise(500, 1600, 0.04, 0.008))])

    dry = {
        "step-stone-1": on_stone(120, 700),
        "step-stone-2": on_stone(134, 860),
        "step-wood-1": on_wood(190),
        "step-wood-2": on_wood(214),
        "jump": layered([(0, noise(500, 1500, 0.16, 0.05)), (0.04, noise(900, 2200, 0.14, 0.05))]),
        "land-stone": on_stone(98, 520),
        "land-wood": on_wood(160),
        "ceiling": layered([(0, note(147, 0.2, THUMP)), (0.06, 0.4 * noise(1500, 5000, 0.3, 0.1))]),
        "marker": tune(D5, (0, 7), 0.07, 0.3, HARP),
        "pick-up": tune(D5, (7, 0), 0.07, 0.2, HARP),
        "hint": tune(D5, (0, 3, 7, 10, 14), 0.06, 0.5, CHIME),
        "flare": noise(250, 1400, 0.3, 0.09),
        "sign": layered(
            [(0, note(D6, 0.9, CHIME)), (0.13, 0.7 * note(semitones(D6, 7), 0.9, CHIME))]
        ),
        "goal": layered(
            (index * 0.11, note(semitones(D4, step), 1.3, HARP))
            for index, step in enumerate((0, 4, 7, 12, 16, 19, 24))
        ),
    }
    waves = {
        name: layered((delay, wave * share) for delay, share in ECHOES)
        for name, wave in dry.items()
    }
    # Steps of the golden ratio scatter the crackles, with no beat for the ear to catch.
    crackles = (
        (
            0.05 + index * 0.618034 % 1 * 3.85,
            (index * 0.7549 % 1) ** 3 * noise(1200, 5200, 0.02, 0.003),
        )
        for index in range(40)
    )
    waves["torch"] = layered([(0, 0.3 * synth.rush(100, 1500, 4)), *crackles])
    return {name: with_peak(wave, PEAKS[name]) for name, wave in waves.items()}
