import ast
import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import engine
from engine.app import program_of
from engine.input.events import Press
from tests.support.desktop import eventually

FOLDER = Path(__file__).parents[1] / "examples"
EXAMPLES = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.stem)


def app_of(path):
    return runpy.run_path(str(path))[path.stem.title().replace("_", "")]()


@EXAMPLES
def test_an_example_uses_only_the_public_names(path):
    imports = [n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.ImportFrom)]
    (ours,) = (line for line in imports if line.module.startswith(("engine", "game")))
    assert ours.module == "engine"
    assert {alias.name for alias in ours.names} <= set(engine.__all__)


@EXAMPLES
def test_an_example_draws_something_that_moves(path, tmp_path):
    pictures = []
    for seconds in (1, 1.5):
        app = app_of(path)
        program_of(app).handle(Press("key:D"), 0)
        engine.screenshot(app, tmp_path / "a.png", at=seconds)
        with Image.open(tmp_path / "a.png") as picture:
            pictures.append(np.asarray(picture).astype(int))
    assert (abs(pictures[0] - pictures[1]).max(axis=2) > 30).sum() > 2000


def test_the_coin_game_is_30_lines_and_its_coins_can_be_collected():
    path = FOLDER / "coins.py"
    game, heard = app_of(path), []
    program_of(game).handle(Press("key:S"), 0)
    for frame in range(90):
        heard += program_of(game).advance(frame / 60).cues
    assert (game.labels[0].text, len(heard)) == ("Coins left: 5", 1)
    assert len(path.read_text().splitlines()) <= 30


@EXAMPLES
def test_an_example_opens_a_window_and_leaves_on_escape(path, desktop):
    with subprocess.Popen([sys.executable, path], env=os.environ | desktop.env) as example:

        def has_left():
            desktop.xdotool("key", "--delay", "100", "Escape")
            return example.poll() is not None

        try:
            eventually(has_left)
        finally:
            example.kill()
    assert example.returncode == 0
