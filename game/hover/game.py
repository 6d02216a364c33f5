"""Hover, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Data, Game, Player, Progress
from game.common.live import piloting, tape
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
from game.maze.choosing import GENERATED, chosen_from


def view(replay: Replay, player: Player) -> LiveViewer[State]:
    rules = recording.rules_of(replay)
    chosen = chosen_from(rules.course.level, replay.options)
    return LiveViewer(rules, replay, Presenter(rules, chosen, player))


def record(options: Data, seed: int) -> Replay:
    chosen = SHELF.chooser(options)(seed)
    rules = recording.rules_for(chosen)
    return piloting.record(
        recording.blank_tape(rules, chosen.options, seed), partial(pilot.command_for, rules)
    )


def simulate(options: Data, seeds: range, on_progress: Progress) -> Data:
    every_rules = map(recording.rules_for, map(SHELF.chooser(options), seeds))
    games = ((rules, partial(pilot.command_for, rules)) for rules in every_rules)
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
            "bundled",
            "Course",
            SHELF.names,
            1,
            "Or drop a maze file on this window to race it.",
            follows_play=True,
        ),
    ),
    seeded={"bundled": GENERATED},
    takes_levels=True,
    bindings=BINDINGS,
    make_sounds=make_sounds,
    captions=CAPTIONS,
    start=HoverScreen.start,
    resume=HoverScreen.resume,
    attract=partial(piloting.attract, HoverScreen.start),
    film=partial(piloting.film, HoverScreen.start),
    view=view,
    verify=lambda replay, progress: tape.verify(recording.rules_of(replay), replay, progress),
    record=record,
    simulate=simulate,
    seats=("pilot",),
    paint_guide=paint_guide,
)
