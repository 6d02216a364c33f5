"""Write every sound to a folder, as WAV files."""

import argparse
from pathlib import Path

from engine.audio.synth import Synth
from engine.audio.wav import write_wav
from game.cli.games import GAMES

RATE = 48000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it does not exist")


def run(args: argparse.Namespace) -> None:
    args.folder.mkdir(parents=True, exist_ok=True)
    sounds = {
        f"{game.name}-{name}": wave
        for game in GAMES.values()
        for name, wave in game.soundtrack.make_sounds(Synth(RATE)).items()
    }
    for name, wave in sounds.items():
        write_wav(args.folder / f"{name}.wav", wave, RATE)
    print(f"Wrote {len(sounds)} sounds.")
