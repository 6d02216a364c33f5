"""Tries what was built before it is zipped, with no screen. Each trial yields its faults."""

import ast
import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

import numpy as np
from contents import UNUSED_MODULES

from game.wars.learning.flat import length_for

TRAINER = Path(__file__).parents[1] / "examples/bots/train.py"
IMPORTER = """
import importlib

import beside
from engine.hud.fonts import as_drawn

class Bot:
    def start(self, game):
        for name in {modules}:
            importlib.import_module(name)
        assert as_drawn("\\u05d3\\u05df \\u0628\\u0628") == "\\ufe90\\ufe91 \\u05df\\u05d3"

    def act(self, seen):
        return beside.ACTION
"""
SET_READER = """
class Bot:
    def act(self, seen):
        moves = {f"{name} {seen['clock'][0]}" for name in ("forward", "back", "left", "right")}
        return moves.pop().split()[0]
"""
IN_PACKAGES = (
    *("concurrent.futures.process", "dbm.dumb", "email.mime.text", "logging.handlers"),
    *("unittest.mock", "xml.dom.minidom", "xml.etree.ElementTree", "game.wars.flat"),
    *(f"numpy.{name}" for name in ("fft", "linalg", "ma", "polynomial", "random", "typing")),
)


def dangling_links(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*")):
        if not (path.exists() and path.resolve().is_relative_to(folder.resolve())):
            yield f"{path.name} is a link to nothing in the zip"


def missing_source(libraries: Path, wheel: metadata.Distribution) -> Iterator[str]:
    for file in wheel.files or ():
        if file.suffix == ".py" and not (libraries / file).is_file():
            yield f"{wheel.name} is under the LGPL, and {file} is not there to be replaced"


def failure_to_start(program: Path, work: Path) -> Iterator[str]:
    """`doctor` loads the devices' libraries, whether or not this machine has the devices."""
    _, output = _run([program, "doctor"], work)
    if "settings folder" not in output:
        yield f"The program does not start:\n{output}"


def failures_of_bots(program: Path, work: Path) -> Iterator[str]:
    """Each must play the game that it plays with this Python, move for move."""
    (work / "beside.py").write_text("ACTION = 2")
    bots = {
        "trained.py": trained_bot(seats=2),
        "importer.py": IMPORTER.format(modules=[*_standard_modules(work), *IN_PACKAGES]),
        "set_reader.py": SET_READER,
    }
    for name, source in bots.items():
        (work / name).write_text(source)
        game = ("simulate", "wars", "--seats", f"bot:{name},ship", "--hall", "11", "--to", "1")
        moves = []
        for command in ([sys.executable, "-m", "game"], [str(program)]):
            status, output = _run([*command, *game, "--seed", "1", "--record", "game.replay"], work)
            if status or "forfeits" in output:
                yield f"{name} fails with {command[0]}:\n{output}"
                return
            replay = json.loads(gzip.decompress((work / "game.replay").read_bytes()))
            moves.append(replay["commands"])
        if moves[0] != moves[1]:
            yield f"{name} plays another game than it does with Python, from the same seed"


def trained_bot(seats: int) -> str:
    """What the trainer writes, with random weights. It is read, since importing it needs torch."""
    (template,) = (
        ast.literal_eval(node.value)
        for node in ast.parse(TRAINER.read_bytes()).body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "BOT"
    )
    draw = np.random.default_rng(0).standard_normal
    shapes = ((64, length_for(seats)), (64, 64), (6, 64))
    layers = [[(draw(size) / 5).tolist() for size in (shape, shape[:1])] for shape in shapes]
    return str(template).format(layers=layers)


def _standard_modules(work: Path) -> list[str]:
    """The public ones that this Python can import, but for those left out on purpose."""
    names = sorted(name for name in sys.stdlib_module_names - {*UNUSED_MODULES} if name[0] != "_")
    script = "".join(
        f"try: import {name}; print('has', '{name}')\nexcept ImportError: pass\n" for name in names
    )
    (work / "survey.py").write_text(script)
    status, output = _run([sys.executable, "survey.py"], work)
    if status:
        sys.exit(f"Python's modules cannot be listed:\n{output}")
    return re.findall(r"^has (\w+)", output, re.MULTILINE)


def _run(command: Sequence[str | Path], work: Path) -> tuple[int, str]:
    """Its status and output, which goes to a file since Wine's helpers would hold a pipe open."""
    env = os.environ | {"MAZEWARS_HOME": str(work / "home")}
    with (log := work / "output.txt").open("wb") as file:
        done = subprocess.run(command, cwd=work, env=env, stdout=file, stderr=file, timeout=300)
    return done.returncode, log.read_text("utf-8", "replace")
