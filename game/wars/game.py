"""Maze Wars, as the shell knows it."""

from dataclasses import asdict

from game.common.contract import Choice, Game, Request, Setup, Soundtrack
from game.common.replay import Data, Progress
from game.common.runs.rules import TURNS
from game.wars.options import DIFFICULTIES, HALL_SIZES, Options
from game.wars.playing import recording, simulation
from game.wars.playing.controls import BINDINGS
from game.wars.playing.presenter import Presenter
from game.wars.playing.run import WarsRun
from game.wars.presentation.hud.guide import paint_guide
from game.wars.presentation.sounds import CAPTIONS, make_sounds
from game.wars.rules.terms import NAME

CHOICES = (
    Choice(
        "difficulty",
        "Ships",
        {name: name.capitalize() for name in DIFFICULTIES},
        Options().difficulty,
        "Harder ships read their radar more often. None of them cheats.",
    ),
    Choice(
        "hall",
        "Hall",
        {size: f"{size} × {size}" for size in HALL_SIZES},
        Options().hall,
        "A small hall is a brawl, and a large one a search.",
    ),
    Choice(
        "attention",
        "Ships’ attention",
        {None: "As the difficulty", 1: "Every turn"} | {n: f"Every {n} turns" for n in (4, 8, 24)},
        Options().attention,
        "How often the ships read their radar.",
    ),
    Choice(
        "ships_ignore_gem",
        "Ships seek the gem",
        {False: "Yes", True: "No"},
        Options().ships_ignore_gem,
        "Say no to practise: they will only roam and fight.",
    ),
)


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    totals = simulation.simulate(request.options, seeds, on_progress)
    winner = totals.wins.index(1) if 1 in totals.wins else None
    return asdict(totals) | {"result": {"winner": winner, "turns": totals.ticks}}


WARS = Game(
    name=NAME,
    title="Maze Wars",
    tagline="Race three ships to five gems, one turn at a time.",
    pace=TURNS,
    seats=("script", "ship", "ship", "ship"),
    setup=Setup(Options, CHOICES),
    bindings=BINDINGS,
    # The captions stand clear of the mouse's buttons.
    soundtrack=Soundtrack(make_sounds, CAPTIONS, ((-100, 132), (-100, 160), (-100, 188))),
    paint_guide=paint_guide,
    start=lambda request, player: WarsRun.start(request.options, request.seed, player),
    resume=WarsRun.resume,
    rules_of=recording.rules_of,
    presenter_of=lambda rules, _, player: Presenter(rules.opening, player),
    simulate=simulate,
)
