"""Hover, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Game, Request, Setup, Soundtrack
from game.common.player import Player
from game.common.replay import Data, Progress, Replay
from game.common.runs import piloting
from game.common.runs.rules import REAL_TIME
from game.hover import pilot, recording
from game.hover.colours import SUN
from game.hover.controls import BINDINGS
from game.hover.courses import LEVELS
from game.hover.guide import paint_guide
from game.hover.medals import medals_for
from game.hover.presenter import Presenter
from game.hover.rules import Rules
from game.hover.run import HoverRun
from game.hover.sounds import CAPTIONS, make_sounds
from game.hover.state import NAME
from game.maze.choosing import GENERATED, Options, chosen_from
from game.maze.picking import card_maker


def presenter_of(rules: Rules, replay: Replay, player: Player) -> Presenter:
    return Presenter(rules, chosen_from(rules.course.level, replay.options), player)


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    levels = map(LEVELS.chooser(request.options.bundled, request.level), seeds)
    games = (
        (rules, partial(pilot.command_for, rules)) for rules in map(recording.rules_for, levels)
    )
    return piloting.simulate(
        games, lambda result: [int(bool(result and result["won"]))], on_progress
    )


HELP = "Or drop a maze file on this window to race it."
CHOICE = Choice("bundled", "Course", LEVELS.names, 1, HELP, follows_play=True)
HOVER = Game(
    name=NAME,
    title="Hover",
    tagline="Drift a hovercraft to the flags, and beat your own ghost.",
    pace=REAL_TIME,
    seats=lambda _: ("pilot",),
    setup=Setup(
        Options,
        [CHOICE],
        seeded={"bundled": GENERATED},
        takes_levels=True,
        plan_of=card_maker(NAME, LEVELS, medals_for, SUN),
    ),
    bindings=BINDINGS,
    soundtrack=Soundtrack(make_sounds, CAPTIONS),
    paint_guide=paint_guide,
    start=HoverRun.start,
    resume=HoverRun.resume,
    rules_of=recording.rules_of,
    presenter_of=presenter_of,
    simulate=simulate,
)
