import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.desktop import eventually

EXAMPLES = [
    Path(__file__).parents[1] / "examples" / f"{name}.py"
    for name in ("glowing_cubes", "lamp_and_map", "fountain")
]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_draws_something_that_moves(path, headless):
    example, pictures = runpy.run_path(str(path))["Example"](), []
    for now in (1, 1.5):
        headless.present(example.frame(now, headless.pixels))
        pictures.append(np.asarray(headless.picture()).astype(int))
    assert (abs(pictures[0] - pictures[1]).max(axis=2) > 30).sum() > 2000


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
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
