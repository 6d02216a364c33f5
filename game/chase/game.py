"""Cat and Mouse, as the shell knows it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from game.chase import mazes, recording
from game.chase.controls import BINDINGS
from game.chase.guide import paint_guide
from game.chase.match import Match
from game.chase.options import NAME, SIZES, Options
from game.chase.pilot import Pilot
from game.chase.presenter import Presenter
from game.chase.rules import Rules
from game.chase.screen import ChaseScreen
from game.chase.sounds import CAPTIONS, make_sounds
from game.chase.state import State, Tunables
from game.common.contract import Choice, Data, Game, Player, Progress
from game.common.live import piloting, tape
from game.common.live.viewer import LiveViewer
from game.common.replay import Replay

_SPEEDS = {speed: str(speed) for speed in range(1, 6)}
_DEVICES = {"pad1": "Pad 1", "pad2": "Pad 2", "mouse": "Mouse", "arrows": "Arrows", "wasd": "WASD"}
_DEVICES |= {"computer": "Computer", "unused": "Not playing"}
_MAZES = {name: name.title() for name in ("regular", "grid", "invisible", "hidden")}
_GAMES = {"none": "No cat", "cat": "With a cat", "paranoia": "Paranoia"}
_SIZES = {name: f"{name.title()}, {width} × {height}" for name, (width, height) in SIZES.items()}


def _choice(shortcut: str, key: str, label: str, values: Mapping[Any, str], text: str) -> Choice:
    return Choice(key, label, values, getattr(Options(), key), text, f"key:{shortcut}")


CHOICES = (
    _choice(
        "F1", "maze", "Maze", _MAZES, "Only a regular maze shows its walls. The others go by ear."
    ),
    _choice(
        "F2", "cat", "Game", _GAMES, "In paranoia, the exit is shut until the other mouse is eaten."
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


def view(replay: Replay, player: Player) -> LiveViewer[State]:
    rules = recording.rules_of(replay)
    return LiveViewer(rules, replay, Presenter(rules, player))


def record(choices: Data, seed: int) -> Replay:
    rules, pilot = next(_rounds(choices, range(seed, seed + 1)))
    return piloting.record(recording.blank_tape(rules), pilot)


def simulate(choices: Data, seeds: range, on_progress: Progress) -> Data:
    def wins_of(result: Data | None) -> list[int]:
        return [int(bool(result and seat in result["winners"])) for seat in range(3)]

    return piloting.simulate(_rounds(choices, seeds), wins_of, on_progress)


def _rounds(choices: Data, seeds: range) -> Iterator[tuple[Rules, Pilot]]:
    options = recording.options_from(choices)
    maze_for = mazes.chooser(choices.get("level"), options.maze_size)
    for seed in seeds:
        rules = Rules(maze_for(seed), options, Tunables(), seed)
        yield rules, Pilot(rules)


CHASE = Game(
    name=NAME,
    title="Cat and Mouse",
    tagline="Race a friend or the computer to the exit, past one hungry cat.",
    real_time=True,
    choices=CHOICES,
    takes_levels=True,
    match=Match(),
    bindings=BINDINGS,
    make_sounds=make_sounds,
    captions=CAPTIONS,
    caption_places=((400, 11),),  # above the board
    start=ChaseScreen.start,
    resume=ChaseScreen.resume,
    attract=partial(piloting.attract, ChaseScreen.start),
    film=partial(piloting.film, ChaseScreen.start),
    view=view,
    verify=lambda replay, progress: tape.verify(recording.rules_of(replay), replay, progress),
    record=record,
    simulate=simulate,
    seats=("red", "blue", "cat"),
    paint_guide=paint_guide,
)
