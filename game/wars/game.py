"""Maze Wars, as the shell knows it."""

from dataclasses import asdict

from game.common.contract import Choice, Data, Game, Progress
from game.wars import recording, simulation
from game.wars.controls import BINDINGS
from game.wars.demo import Attract, Film
from game.wars.hud.guide import paint_guide
from game.wars.options import DIFFICULTIES, HALL_SIZES, Options
from game.wars.screen import WarsScreen
from game.wars.sounds import CAPTIONS, make_sounds
from game.wars.terms import NAME
from game.wars.viewer import WarsViewer

CHOICES = (
    Choice(
        "difficulty",
        "Ships",
        {name: name.capitalize() for name in DIFFICULTIES},
        Options.difficulty,
        "Harder ships read their radar more often. None of them cheats.",
    ),
    Choice(
        "hall",
        "Hall",
        {size: f"{size} × {size}" for size in HALL_SIZES},
        Options.hall,
        "A small hall is a brawl, and a large one a search.",
    ),
    Choice(
        "attention",
        "Ships’ attention",
        {None: "As the difficulty", 1: "Every turn"} | {n: f"Every {n} turns" for n in (4, 8, 24)},
        Options.attention,
        "How often the ships read their radar.",
    ),
    Choice(
        "ships_ignore_gem",
        "Ships seek the gem",
        {False: "Yes", True: "No"},
        Options.ships_ignore_gem,
        "Say no to practise: they will only roam and fight.",
    ),
)


def simulate(options: Data, seeds: range, on_progress: Progress) -> Data:
    totals = simulation.simulate(Options(**options), seeds, on_progress)
    winner = totals.wins.index(1) if 1 in totals.wins else None
    return asdict(totals) | {"result": {"winner": winner, "turns": totals.ticks}}


WARS = Game(
    name=NAME,
    title="Maze Wars",
    tagline="Race three ships to five gems, one turn at a time.",
    real_time=False,
    choices=CHOICES,
    has_tips=True,
    bindings=tuple(BINDINGS.values()),
    make_sounds=make_sounds,
    captions=CAPTIONS,
    caption_places=((-100, 132), (-100, 160), (-100, 188)),  # clear of the mouse's buttons
    start=lambda options, seed, player: WarsScreen(Options(**options), seed, player),
    resume=WarsScreen.resume,
    attract=Attract,
    film=lambda options, seed, turns, rate: Film(Options(**options), seed, turns, rate),
    view=WarsViewer,
    verify=recording.verify,
    record=lambda options, seed: recording.record_pilot(Options(**options), seed),
    simulate=simulate,
    seats=("script", "ship", "ship", "ship"),
    paint_guide=paint_guide,
)
