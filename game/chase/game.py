"""Cat and Mouse, as the shell knows it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from game.chase import mazes, recording
from game.chase.computer import SKILLS
from game.chase.controls import BINDINGS
from game.chase.guide import paint_guide
from game.chase.options import NAME, SEATING, SERIES, SIZES, Options
from game.chase.pilot import Pilot
from game.chase.presenter import Presenter
from game.chase.rules import Rules
from game.chase.run import ChaseRun
from game.chase.sounds import CAPTIONS, make_sounds
from game.chase.state import Tunables
from game.common.contract import Choice, Game, Request, Setup, Soundtrack
from game.common.replay import Data, Progress
from game.common.runs import piloting
from game.common.runs.rules import REAL_TIME

_SPEEDS = {speed: str(speed) for speed in range(1, 6)}
_DEVICES = {"pad1": "Pad 1", "pad2": "Pad 2", "mouse": "Mouse", "arrows": "Arrows", "wasd": "WASD"}
_DEVICES |= {"computer": "Computer", "unused": "Not playing"}
_MAZES = {name: name.title() for name in ("regular", "grid", "invisible", "hidden")}
_GAMES = {"none": "No cat", "cat": "With a cat", "paranoia": "Paranoia"}
_SIZES = {name: f"{name.title()}, {width} × {height}" for name, (width, height) in SIZES.items()}


def _choice(shortcut: str, key: str, label: str, values: Mapping[Any, str], text: str) -> Choice:
    default, is_advanced = getattr(Options(), key), key not in ("maze", "cat", "skill")
    return Choice(key, label, values, default, text, f"key:{shortcut}", is_advanced=is_advanced)


CHOICES = (
    _choice(
        "F1", "maze", "Maze", _MAZES, "Only a regular maze shows its walls. The others go by ear."
    ),
    _choice(
        "F2", "cat", "Game", _GAMES, "In paranoia, the exit is shut until the other mouse is eaten."
    ),
    _choice(
        "F10",
        "skill",
        "Computer",
        {s: s.title() for s in SKILLS},
        "How quickly it thinks, when you play against it.",
    ),
    _choice("F3", "cat_speed", "Cat speed", _SPEEDS, "From 4 to 20 squares a second."),
    _choice("F4", "player_speed", "Mouse speed", _SPEEDS, "From 4 to 20 squares a second."),
    _choice("F5", "red", "Red", _DEVICES, "The computer knows only what the screen shows."),
    _choice(
        "F6", "blue", "Blue", _DEVICES, "To join, press a button on another pad, or W or an arrow."
    ),
    _choice(
        "F7", "sound", "Sound", {True: "On", False: "Off"}, "A mouse also flinches when it bumps."
    ),
    _choice("F9", "maze_size", "Size", _SIZES, "Or drop a maze file on this window to race in it."),
)


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    def wins_of(result: Data | None) -> list[int]:
        return [int(bool(result and seat in result["winners"])) for seat in range(3)]

    options = replace(request.options, from_file=bool(request.level))
    maze_for = mazes.chooser(request.level, options.maze_size)
    rounds = (Rules(maze_for(seed), options, Tunables(), seed) for seed in seeds)
    return piloting.simulate(((rules, Pilot(rules)) for rules in rounds), wins_of, on_progress)


CHASE = Game(
    name=NAME,
    title="Cat and Mouse",
    tagline="Race a friend or the computer to the exit, past one hungry cat.",
    pace=REAL_TIME,
    seats=lambda _: ("red", "blue", "cat"),
    setup=Setup(Options, CHOICES, takes_levels=True, seating=SEATING, series=SERIES),
    bindings=BINDINGS,
    soundtrack=Soundtrack(make_sounds, CAPTIONS, caption_places=((400, 11),)),  # above the board
    paint_guide=paint_guide,
    start=ChaseRun.start,
    resume=ChaseRun.resume,
    rules_of=recording.rules_of,
    presenter_of=lambda rules, _, player: Presenter(rules, player),
    simulate=simulate,
)
