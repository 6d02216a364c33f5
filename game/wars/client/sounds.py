"""Every sound of Maze Wars. Tunes are in C, so that those which overlap agree."""

from engine.audio.synth import Synth, Timbre, Wave, semitones, with_peak
from game.wars.client.music import make_music

C3, C4, C5, C6, C7 = (semitones(440, steps) for steps in (-21, -9, 3, 15, 27))

TAP = Timbre((1, 0.3, 0.12), decay=0.022, attack=0.002)
THUD = Timbre((1, 0.6, 0.55, 0.45, 0.25, 0.1), decay=0.06, attack=0.004, mellowing=0.15)
FLUTE = Timbre((1, 0.12, 0.04), decay=0.09, attack=0.006)
BUZZ = Timbre((1, 0.45, 0.4, 0.2, 0.2, 0.1, 0.08), decay=0.07)
PLUCK = Timbre((1, 0.5, 0.25, 0.12, 0.06), decay=0.13)
GROWL = Timbre((1, 0.75, 0.6, 0.45, 0.35, 0.25, 0.18, 0.12), decay=0.13, mellowing=0.08)
ROAR = Timbre(tuple(harmonic**-0.6 for harmonic in range(1, 21)), decay=0.33, mellowing=0.05)
BEEP = Timbre((1, 0, 0.28, 0, 0.08), decay=0.4, attack=0.005)
BELL = Timbre((1, 0.35, 0.2, 0.08), decay=0.2, attack=0.002)
BRASS = Timbre((1, 0.6, 0.4, 0.25, 0.15, 0.08), decay=0.45, attack=0.012)

# The peak of each. Moving is quietest and the trigger next; being hurt never outshouts a hit.
PEAKS = {
    "step": 0.12,
    "back": 0.12,
    "turn": 0.1,
    "bump": 0.17,
    "trigger": 0.21,
    "empty": 0.26,
    "miss": 0.28,
    "hit": 0.6,
    "kill": 0.66,
    "shot": 0.42,
    "destroyed": 0.41,
    "ship-kill": 0.4,
    "warning": 0.42,
    "rounds": 0.4,
    "shield": 0.4,
    "no-room": 0.28,
    "ping": 0.23,
    "gem": 0.48,
    "ship-gem": 0.42,
    "plunder": 0.5,
    "robbed": 0.41,
    "ship-plunder": 0.38,
    "lock": 0.3,
    "parry": 0.3,
    "parried": 0.56,
    "glance": 0.34,
    "bolt": 0.26,
    "ram": 0.4,
    "beam": 0.36,
    "shell": 0.4,
    "burst": 0.58,
    "chain": 0.46,
    "ship-hit": 0.3,
    "gear": 0.4,
    "mine": 0.3,
    "blink": 0.34,
    "hook": 0.36,
    "pulse": 0.42,
    "hazard": 0.36,
    "arrive": 0.34,
    "stun": 0.3,
    "reel": 0.5,
    "perk": 0.4,
    "count": 0.3,
    "go": 0.36,
    "win": 0.62,
    "lose": 0.5,
}

CAPTIONS = {
    "miss": "Your bolt misses",
    "warning": "Warning beeps",
    "shot": "You are hit",
    "destroyed": "You are destroyed",
    "ship-kill": "A ship is destroyed",
    "ship-gem": "A ship takes the gem",
    "robbed": "Your gem is stolen",
    "ship-plunder": "A gem is stolen",
    "lock": "A ship locks",
    "parried": "A parry rings",
    "glance": "A bolt glances off",
    "bolt": "A bolt is fired",
    "ram": "A rammer charges",
    "beam": "A beam is fired",
    "shell": "A shell lands",
    "burst": "A drum bursts",
    "chain": "It sets off another",
    "ship-hit": "A ship is hit",
    "hazard": "The floor hisses",
    "arrive": "A ship lands",
    "stun": "A ship is stunned",
    "reel": "The boss roars",
}


def make_sounds(synth: Synth) -> dict[str, Wave]:
    note, tune, noise, layered = synth.note, synth.tune, synth.noise, synth.layered
    shot_root, clack = semitones(C3, 9), 0.7 * noise(1200, 3600, 0.02, 0.004)
    waves = {
        "step": note(semitones(C4, 9), 0.08, TAP),
        "back": note(semitones(C4, 4), 0.08, TAP),
        "turn": tune(C5, (0, 2), 0.055, 0.08, FLUTE),
        "bump": layered([(0, note(110, 0.2, THUD)), (0, 0.5 * noise(120, 600, 0.1, 0.025))]),
        "trigger": tune(semitones(C5, 7), (0, -7), 0.045, 0.09, BUZZ),
        "empty": noise(600, 2800, 0.05, 0.008),
        "miss": layered([(0, note(semitones(C6, 4), 0.05, TAP)), (0, 0.4 * clack)]),
        "hit": tune(C5, (0, 4, 7), 0.06, 0.24, PLUCK),
        "kill": layered(
            [(0, tune(C5, (0, 4, 7, 12), 0.07, 0.5, PLUCK)), (0, 0.3 * noise(300, 2400, 0.5, 0.1))]
        ),
        "shot": tune(shot_root, (0, -6), 0.11, 0.26, GROWL),
        "destroyed": layered(
            [
                (0, tune(shot_root / 2, (0, -6), 0.24, 0.75, ROAR)),
                (0, 0.8 * noise(200, 1800, 0.9, 0.2)),
            ]
        ),
        "ship-kill": tune(semitones(C4, 7), (0, -3), 0.12, 0.32, PLUCK),
        "warning": layered((start, note(semitones(C5, 11), 0.085, BEEP)) for start in (0, 0.14)),
        "rounds": layered([(0, tune(C5, (0, 4), 0.08, 0.11, BUZZ)), (0, clack), (0.08, clack)]),
        "shield": tune(C4, (0, 4, 7, 12, 16), 0.07, 0.3, FLUTE),
        "no-room": note(semitones(C4, 7), 0.18, FLUTE),
        "ping": note(C6, 0.3, FLUTE),
        "gem": tune(C7, (0, 5), 0.11, 0.6, BELL),
        "ship-gem": tune(C7, (5, 0), 0.11, 0.6, BELL),
        "plunder": tune(C6, (0, 4, 7, 12, 17), 0.06, 0.6, BELL),
        "robbed": tune(C6, (17, 12, 7, 3, 0), 0.08, 0.6, BELL),
        "ship-plunder": tune(C6, (7, 12, 7), 0.07, 0.4, BELL),
        "lock": tune(semitones(C4, 7), (0, 5), 0.05, 0.09, BUZZ),
        "parry": synth.glide((C4, C5, C5), 0.2, BELL),
        "parried": layered([(0, tune(C6, (0, 7), 0.04, 0.4, BELL)), (0, 0.4 * clack)]),
        "glance": layered([(0, synth.glide((C6, semitones(C5, 7)), 0.14, BELL)), (0, 0.4 * clack)]),
        "bolt": synth.glide((C5, C4), 0.12, BUZZ),
        "ram": layered(
            [(0, synth.glide((C3, C4), 0.25, GROWL)), (0.12, 0.6 * noise(200, 1500, 0.15, 0.04))]
        ),
        "beam": layered((0, note(semitones(C5, step), 0.34, BRASS)) for step in (0, 7)),
        "shell": layered(
            [(0, 0.5 * synth.glide((C6, C5), 0.25, BEEP)), (0.24, note(C3, 0.25, THUD))]
        ),
        "burst": layered([(0, note(C3 / 2, 0.5, ROAR)), (0, 1.6 * noise(200, 2200, 0.6, 0.12))]),
        "chain": layered(
            [(0, tune(C3, (7, 12), 0.07, 0.3, ROAR)), (0, noise(400, 2600, 0.3, 0.07))]
        ),
        "ship-hit": note(semitones(C4, 4), 0.16, PLUCK),
        "gear": layered([(0, tune(C5, (0, 7, 12), 0.06, 0.14, BUZZ)), (0, clack)]),
        "mine": layered([(0, clack), (0.07, note(C5, 0.07, BEEP))]),
        "blink": synth.glide((C5, C6, semitones(C6, 7)), 0.16, FLUTE),
        "hook": layered([(0, clack), (0.02, synth.glide((C4, semitones(C5, 7), C5), 0.2, PLUCK))]),
        "pulse": layered([(0, synth.glide((C4, C3), 0.3, ROAR)), (0, noise(300, 900, 0.2, 0.05))]),
        "hazard": noise(700, 2400, 0.4, 0.15),
        "arrive": layered([(0, synth.glide((C6, C4), 0.22, FLUTE)), (0.2, note(C3, 0.2, THUD))]),
        "stun": tune(C6, (4, 0, 4, 0), 0.05, 0.12, BELL),
        "reel": synth.glide((C3, C4, semitones(C3, 7)), 0.7, ROAR),
        "perk": tune(C5, (0, 7, 12, 16), 0.06, 0.5, BELL),
        "count": note(C5, 0.16, FLUTE),
        "go": note(C6, 0.4, BEEP),
        "win": tune(C4, (0, 4, 7, 12, 16, 19, 24), 0.1, 1.1, BRASS),
        "lose": tune(semitones(C4, 7), (0, -2, -4, -7), 0.26, 0.9, BRASS),
    }
    return {name: with_peak(wave, PEAKS[name]) for name, wave in waves.items()} | make_music(synth)
