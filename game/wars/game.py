"""Maze Wars, as the shell and the command line know it."""

from dataclasses import asdict

from game.common.contract import Game, Request, Soundtrack
from game.common.replay import Data, Progress
from game.common.runs.rules import TURNS
from game.wars import daily, tour
from game.wars.client.controls import BINDINGS
from game.wars.client.hud.guide import paint_guide
from game.wars.client.music import THEME
from game.wars.client.sounds import CAPTIONS, make_sounds
from game.wars.learning import simulation
from game.wars.match import recording
from game.wars.menus.setups import ALONE
from game.wars.rules.options import Options
from game.wars.rules.seats import PLAYER
from game.wars.rules.terms import NAME, TITLE
from game.wars.run import WarsRun
from game.wars.spectator import Spectator


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    totals = asdict(simulation.simulate(request, seeds, on_progress))
    totals = {key: total for key, total in totals.items() if total != []}
    result = {"winner": totals.pop("last_winner"), "turns": totals["ticks"]}
    return totals | {"result": result}


def describe(options: Options) -> str:
    if stage := tour.stage_of(options):
        return stage.board
    people = f" for {len(options.people)}" if len(options.people) > 1 else ""
    return daily.name_of(options.day) if options.day else options.name + people


def seat_names(options: Options) -> list[str]:
    return [
        options.pilot_name if seat.role is PLAYER else seat.name if n in options.bots else seat.role
        for n, seat in enumerate(options.seats)
    ]


WARS = Game(
    name=NAME,
    title=TITLE,
    tagline="Race for gems, plunder them, or hunt, one turn at a time.",
    pace=TURNS,
    seats=seat_names,
    setup=ALONE,
    describe=describe,
    day_of=daily.day_that_counts,
    bindings=BINDINGS,
    # The captions stand clear of the mouse's buttons.
    soundtrack=Soundtrack(make_sounds, CAPTIONS, ((-100, 132), (-100, 160), (-100, 188)), THEME),
    paint_guide=paint_guide,
    start=WarsRun.start,
    resume=WarsRun.resume,
    rules_of=recording.rules_of,
    presenter_of=lambda rules, _, player: Spectator(rules.opening, player),
    simulate=simulate,
)
