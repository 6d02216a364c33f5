"""Check the graphics, sound, pads and folders."""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.errors import UnavailableError
from game.cli.terminal import show
from game.common.errors import RefusedError
from game.common.text import plain
from game.store.files import folders, patiently, write_atomically
from game.store.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds nothing, because this command has no arguments."""


def run(args: argparse.Namespace) -> int:
    from engine.host.checks import check_pads, check_sound, check_window

    config, data = folders()
    checks: dict[str, Callable[[], str]] = {
        "graphics": check_window,
        "sound": check_sound,
        "pads": check_pads,
        "settings folder": partial(check_folder, config),
        "data folder": partial(check_folder, data),
        "settings": partial(check_settings, config / "settings.toml"),
    }
    faults = 0
    for name, check in checks.items():
        try:
            show(f"ok     {name}: {plain(check())}")
        except UnavailableError as error:
            show(f"FAULT  {name}: {plain(str(error))}")
            faults += 1
    return 1 if faults else 0


def check_folder(folder: Path) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not with tempfile, which on Windows tries two billion names in a folder that refuses it.
        write_atomically(trial := folder / f"doctor-{os.getpid()}", bytes(4096))
        patiently(trial.unlink)
    except OSError as error:
        remedy = "Put that right, or set MAZEWARS_HOME to another folder."
        raise UnavailableError(f"Cannot write in {folder}: {error.strerror}. {remedy}") from error
    return str(folder)


def check_settings(path: Path) -> str:
    try:
        _, problems = load_settings(path)
    except (RefusedError, OSError) as error:
        problems = [str(error)]
    if problems:
        raise UnavailableError(f"{'. '.join(problems)}. Edit it, or move it away.")
    return str(path) if path.exists() else "all at their defaults"
