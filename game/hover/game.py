"""Hover, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Data, Game, Player, Progress
from game.common.live import piloting, tape
from game.common.live.piloting import Demo
from game.common.live.viewer import LiveViewer
from game.common.replay import Replay
from game.hover import pilot, recording
from game.hover.controls import BINDINGS
from game.hover.courses import SHELF
from game.hover.guide import paint_guide
from game.hover.presenter import Presenter
from game.hover.screen import HoverScreen
from game.hover.sounds import CAPTIONS, make_sounds
from game.hover.state import NAME, State
from game.maze.choosing import GENERATED, Chosen


def view(replay: Replay, player: Player) -> LiveViewer[State]:
    options, rules = recording.opened(replay)
    return LiveViewer(rules, replay, Presenter(rules, Chosen(rules.course.level, options), player))


def record(options: Data, seed: int) -> Replay:
    chosen = SHELF.chooser(options)(seed)
    rules = recording.rules_for(chosen)
    return piloting.record(
        recording.blank_tape(rules, chosen.options, seed), partial(pilot.drive, rules)
    )


def simulate(options: Data, seeds: range, on_progress: Progress) -> Data:
    every_rules = map(recording.rules_for, map(SHELF.chooser(options), seeds))
    games = ((rules, partial(pilot.drive, rules)) for rules in every_rules)
    return piloting.simulate(
        games, lambda result: [int(bool(result and result["won"]))], on_progress
    )


HOVER = Game(
    name=NAME,
    title="Hover",
    tagline="Drift a hovercraft to the flags, and beat your own ghost.",
    real_time=True,
    choices=(
        Choice(
            "bundled", "Course", SHELF.names, 1, "Or drop a maze file on this window to race it."
        ),
    ),
    seeded={"bundled": GENERATED},
    takes_levels=True,
    bindings=BINDINGS,
    make_sounds=make_sounds,
    captions=CAPTIONS,
    start=HoverScreen.start,
    resume=HoverScreen.resume,
    attract=lambda seed, player: Demo(HoverScreen.start({}, seed, player)).attract,
    film=lambda options, seed, ticks, rate: (
        Demo(HoverScreen.start(options, seed, Player()), ticks, rate).film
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
