"""Labyrinth, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Data, Game, Player, Progress
from game.common.live import piloting, tape
from game.common.live.piloting import Demo
from game.common.live.viewer import LiveViewer, check_length
from game.common.replay import Replay
from game.labyrinth import pilot, recording
from game.labyrinth.controls import BINDINGS
from game.labyrinth.guide import paint_guide
from game.labyrinth.levels import SHELF
from game.labyrinth.presenter import Presenter
from game.labyrinth.rules import Rules
from game.labyrinth.screen import LabyrinthScreen
from game.labyrinth.sounds import CAPTIONS, make_sounds
from game.labyrinth.state import NAME, State, Tunables
from game.maze.choosing import GENERATED


def view(replay: Replay, player: Player) -> LiveViewer[State]:
    check_length(replay)
    chosen, rules = recording.opened(replay)
    trail = recording.extend_trail([], tape.states_of(rules, replay))
    return LiveViewer(rules, replay, Presenter(rules, chosen, trail, player))


def record(options: Data, seed: int) -> Replay:
    chosen = SHELF.chooser(options)(seed)
    return piloting.record(recording.blank_tape(chosen, seed), partial(pilot.steer, chosen.level))


def simulate(options: Data, seeds: range, on_progress: Progress) -> Data:
    levels = (chosen.level for chosen in map(SHELF.chooser(options), seeds))
    games = ((Rules(level, Tunables()), partial(pilot.steer, level)) for level in levels)
    return piloting.simulate(games, lambda result: [int(bool(result))], on_progress)


LABYRINTH = Game(
    name=NAME,
    title="Labyrinth",
    tagline="Walk a dark maze by torchlight, and find the thumbs-up sign.",
    real_time=True,
    choices=(
        Choice(
            "bundled", "Level", SHELF.names, 1, "Or drop a maze file on this window to walk it."
        ),
    ),
    seeded={"bundled": GENERATED},
    takes_levels=True,
    bindings=BINDINGS,
    make_sounds=make_sounds,
    captions=CAPTIONS,
    start=LabyrinthScreen.start,
    resume=LabyrinthScreen.resume,
    attract=lambda seed, player: Demo(LabyrinthScreen.start({}, seed, player)).attract,
    film=lambda options, seed, ticks, rate: (
        Demo(LabyrinthScreen.start(options, seed, Player()), ticks, rate).film
    ),
    view=view,
    verify=lambda replay, on_progress: tape.verify(
        recording.opened(replay)[1], replay, on_progress
    ),
    record=record,
    simulate=simulate,
    seats=("pilot",),
    paint_guide=paint_guide,
)
