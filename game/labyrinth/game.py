"""Labyrinth, as the shell knows it."""

from functools import partial

from game.common.contract import Choice, Game, Request, Setup, Soundtrack
from game.common.player import Player
from game.common.replay import Data, Progress, Replay
from game.common.runs import piloting
from game.common.runs.rules import REAL_TIME
from game.common.runs.tape import states_of
from game.labyrinth import pilot, recording
from game.labyrinth.controls import BINDINGS
from game.labyrinth.guide import paint_guide
from game.labyrinth.levels import LEVELS
from game.labyrinth.medals import medals_for
from game.labyrinth.presenter import Presenter
from game.labyrinth.rules import Rules
from game.labyrinth.run import LabyrinthRun
from game.labyrinth.sounds import CAPTIONS, make_sounds
from game.labyrinth.state import NAME
from game.labyrinth.view.props import EMBER
from game.maze.choosing import GENERATED, Options, chosen_from
from game.maze.picking import card_maker


def presenter_of(rules: Rules, replay: Replay, player: Player) -> Presenter:
    trail = recording.extend_trail([], states_of(rules, replay))
    return Presenter(rules, chosen_from(rules.level, replay.options), trail, player)


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    levels = map(LEVELS.chooser(request.options.bundled, request.level), seeds)
    games = (
        (rules, partial(pilot.command_for, rules)) for rules in map(recording.rules_for, levels)
    )
    return piloting.simulate(games, lambda result: [int(bool(result))], on_progress)


HELP = "Or drop a maze file on this window to walk it."
CHOICE = Choice("bundled", "Level", LEVELS.names, 1, HELP, follows_play=True)
LABYRINTH = Game(
    name=NAME,
    title="Labyrinth",
    tagline="Walk a dark maze by torchlight, and find the thumbs-up sign.",
    pace=REAL_TIME,
    seats=lambda _: ("pilot",),
    setup=Setup(
        Options,
        [CHOICE],
        seeded={"bundled": GENERATED},
        takes_levels=True,
        plan_of=card_maker(NAME, LEVELS, medals_for, EMBER),
    ),
    bindings=BINDINGS,
    soundtrack=Soundtrack(make_sounds, CAPTIONS),
    paint_guide=paint_guide,
    start=LabyrinthRun.start,
    resume=LabyrinthRun.resume,
    rules_of=recording.rules_of,
    presenter_of=presenter_of,
    simulate=simulate,
)
