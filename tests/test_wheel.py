"""What is installed must hold everything, with no checkout to fall back on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

from game.cli.games import GAMES

ROOT = Path(__file__).parents[1]
DRAW_EACH = """
import sys, engine, game, shaders
from game.cli import main
assert all(package.__file__.startswith(sys.argv[1]) for package in (engine, game, shaders))
for command in sys.argv[2:]:
    output = command.split()[0] + ".png"
    assert main(["shot", *command.split(), "--size", "320x240", "-o", output]) == 0
"""


def test_a_wheel_built_from_the_sdist_draws_all_four_games(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build", "out"))
    build = ("build", "--no-isolation", "--outdir", tmp_path, source)
    subprocess.run([sys.executable, "-m", *build], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, installed, "zip")
    shutil.rmtree(source)

    commands = ("wars --at 9", "labyrinth --bundled 8", "chase", "hover --bundled 3")
    run = [sys.executable, "-c", DRAW_EACH, installed, *commands]
    subprocess.run(run, check=True, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)})
    for name in GAMES:
        with Image.open(tmp_path / f"{name}.png") as picture:
            assert len(picture.getcolors(10**6)) > 300
