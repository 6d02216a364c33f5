"""Labyrinth, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Data, Game, Player, Progress
from game.common.live import piloting, tape
from game.common.live.viewer import LiveViewer, check_length
from game.common.replay import Replay
from game.labyrinth import pilot, recording
from game.labyrinth.controls import BINDINGS
from game.labyrinth.guide import paint_guide
from game.labyrinth.levels import SHELF
from game.labyrinth.presenter import Presenter
from game.labyrinth.screen import LabyrinthScreen
from game.labyrinth.sounds import CAPTIONS, make_sounds
from game.labyrinth.state import NAME, State
from game.maze.choosing import GENERATED, chosen_from


def view(replay: Replay, player: Player) -> LiveViewer[State]:
    check_length(replay)
    rules = recording.rules_of(replay)
    chosen = chosen_from(rules.level, replay.options)
    trail = recording.extend_trail([], tape.states_of(rules, replay))
    return LiveViewer(rules, replay, Presenter(rules, chosen, trail, player))


def record(options: Data, seed: int) -> Replay:
    rules = recording.rules_for(chosen := SHELF.chooser(options)(seed))
    blank = recording.blank_tape(rules, chosen.options, seed)
    return piloting.record(blank, partial(pilot.command_for, rules))


def simulate(options: Data, seeds: range, on_progress: Progress) -> Data:
    every_rules = map(recording.rules_for, map(SHELF.chooser(options), seeds))
    games = ((rules, partial(pilot.command_for, rules)) for rules in every_rules)
    return piloting.simulate(games, lambda result: [int(bool(result))], on_progress)


LABYRINTH = Game(
    name=NAME,
    title="Labyrinth",
    tagline="Walk a dark maze by torchlight, and find the thumbs-up sign.",
    real_time=True,
    choices=(
        Choice(
            "bundled",
            "Level",
            SHELF.names,
            1,
            "Or drop a maze file on this window to walk it.",
            follows_play=True,
        ),
    ),
    seeded={"bundled": GENERATED},
    takes_levels=True,
    bindings=BINDINGS,
    make_sounds=make_sounds,
    captions=CAPTIONS,
    start=LabyrinthScreen.start,
    resume=LabyrinthScreen.resume,
    attract=partial(piloting.attract, LabyrinthScreen.start),
    film=partial(piloting.film, LabyrinthScreen.start),
    view=view,
    verify=lambda replay, progress: tape.verify(recording.rules_of(replay), replay, progress),
    record=record,
    simulate=simulate,
    seats=("pilot",),
    paint_guide=paint_guide,
)
