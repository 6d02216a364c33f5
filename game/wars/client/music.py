"""The title's theme, and the bed that goes under play. Like the cues, they are in C."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from engine.audio.synth import Synth, Timbre, Wave, semitones, with_peak
from game.wars.knowledge.report import Report

THEME, BED, TIGHT_BED = "music-theme", "music-bed", "music-bed-tight"
SECTOR_BEDS = {
    f"The {name}": f"music-{name.lower()}" for name in ("Colonnade", "Magazine", "Crucible")
}
THEME_PEAK = 0.22
BED_PEAK = 0.0085  # 12 dB under the quietest placed sound, from as far off as it can come
C3 = semitones(440, -21)
BEAT = 0.25  # seconds
BAR = 16  # beats

PAD = Timbre((1, 0.3, 0.12), decay=2.6, attack=0.7)
BASS = Timbre((1, 0.5, 0.2), decay=0.35, attack=0.01)
GLASS = Timbre((1, 0.15), decay=0.22, attack=0.004)
LEAD = Timbre((1, 0.3, 0.15), decay=0.7, attack=0.02)

# In semitones from C3: A minor, F, C and G, a bar each.
CHORDS = ((-3, 4, 12), (-7, 0, 9), (0, 7, 16), (-5, 2, 11))
DAWN = ((0, 7, 16), (-7, 4, 9), (0, 4, 14), (-5, 2, 11))  # C, F, C and G, with added notes
CELLAR = ((-10, 5, 9), (-3, 4, 12), (-10, 2, 9), (-8, 2, 7))  # D minor, A minor and E minor
EMBERS = ((-8, -1, 7), (-7, 0, 9), (-8, -1, 4), (-7, 0, 11))  # to and fro between E minor and F
ARPEGGIO = (0, 1, 2, 1, 2, 0, 1, 2)
MELODY = (  # by bar: the beat of each note, and its pitch
    ((0, 28), (6, 26), (8, 24), (12, 21)),
    ((0, 24), (6, 26), (8, 29), (14, 28)),
    ((0, 31), (6, 28), (8, 24), (12, 28)),
    ((0, 26), (8, 23), (12, 19), (14, 23)),
)
Chords = tuple[tuple[int, int, int], ...]
Note = tuple[float, int, float, Timbre, float]  # its beat, pitch, seconds, timbre and strength


def music_for(report: Report) -> str:
    if report.winner is not None:
        return ""
    hulls = zip(report.options.seat_hulls, report.racers, strict=True)
    if any(hull.is_boss and racer and hull.is_wounded(racer.shield) for hull, racer in hulls):
        return TIGHT_BED
    return TIGHT_BED if report.one_short() else SECTOR_BEDS.get(report.arena.title, BED)


def make_music(synth: Synth) -> dict[str, Wave]:
    note = cache(lambda step, seconds, timbre: synth.note(semitones(C3, step), seconds, timbre))

    def looped(notes: Iterable[Note], peak: float) -> Wave:
        """What rings on past the end is added to the beginning, so there is no join."""
        length = round(len(CHORDS) * BAR * BEAT * synth.rate)
        total = np.zeros(length, np.float32)
        for beat, step, seconds, timbre, strength in notes:
            wave, start = strength * note(step, seconds, timbre), round(beat * BEAT * synth.rate)
            before_the_end = min(len(wave), length - start)
            total[start : start + before_the_end] += wave[:before_the_end]
            total[: len(wave) - before_the_end] += wave[before_the_end:]
        return with_peak(total, peak)

    sectors = (
        [*_pads(0.3, DAWN), *_arpeggios(DAWN, every=2)],
        [*_pads(0.2, CELLAR), *_pulse(3, CELLAR)],
        [*_pads(0.3, EMBERS), *_pulse(2, EMBERS), *_arpeggios(EMBERS, every=3)],
    )
    beds = (looped(notes, BED_PEAK) for notes in sectors)
    return dict(zip(SECTOR_BEDS.values(), beds, strict=True)) | {
        THEME: looped([*_pads(), *_pulse(4), *_arpeggios(), *_melody()], THEME_PEAK),
        BED: looped(_pads(), BED_PEAK),
        TIGHT_BED: looped([*_pads(0.25), *_pulse(1), *_arpeggios()], BED_PEAK),
    }


def _pads(strength: float = 0.4, chords: Chords = CHORDS) -> Iterator[Note]:
    for bar, chord in enumerate(chords):
        yield from ((bar * BAR, step + 12, 5.5, PAD, strength) for step in chord)


def _pulse(beats: int, chords: Chords = CHORDS) -> Iterator[Note]:
    for beat in range(0, BAR * len(CHORDS), beats):
        yield beat, chords[beat // BAR][0], 0.9, BASS, 0.6 if beat % 4 == 0 else 0.4


def _arpeggios(chords: Chords = CHORDS, every: int = 1) -> Iterator[Note]:
    for beat in range(0, BAR * len(chords), every):
        step = chords[beat // BAR][ARPEGGIO[beat // every % len(ARPEGGIO)]]
        yield beat, step + 24, 0.8, GLASS, 0.16 if beat % 2 else 0.24


def _melody() -> Iterator[Note]:
    for bar, notes in enumerate(MELODY):
        for beat, step in notes:
            yield bar * BAR + beat, step, 2.2, LEAD, 0.6
            yield (bar * BAR + beat + 3) % (BAR * len(CHORDS)), step, 2.2, LEAD, 0.18  # its echo
