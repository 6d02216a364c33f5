"""Maze Wars, as the shell and the command line know it."""

from dataclasses import asdict, replace
from typing import Any

from game.common.contract import Game, Request, Soundtrack
from game.common.player import Player
from game.common.replay import Data, Progress, Replay
from game.common.runs.presenter import Presenter
from game.common.runs.rules import TURNS, Rules
from game.common.runs.run import Run
from game.wars import daily, tour
from game.wars.client.controls import BINDINGS
from game.wars.client.hud.guide import paint_guide
from game.wars.client.music import THEME
from game.wars.client.sounds import CAPTIONS, make_sounds
from game.wars.gauntlet import rules as gauntlet
from game.wars.gauntlet.results import board_name
from game.wars.gauntlet.run import GauntletRun
from game.wars.gauntlet.watching import RunSpectator
from game.wars.learning import simulation
from game.wars.match import recording
from game.wars.menus.setups import ALONE
from game.wars.rules.options import Options, options_from
from game.wars.rules.seats import PLAYER
from game.wars.rules.terms import NAME, TACTICS, TITLE
from game.wars.run import WarsRun
from game.wars.spectator import Spectator


def is_a_run(replay: Replay) -> bool:
    return replay.options.get("gauntlet") is True


def start(request: Request[Options], player: Player) -> Run[Any]:
    if request.options.gauntlet and request.level:  # which is then a plain game of tactics
        request = replace(request, options=options_from(style=TACTICS))
    return (GauntletRun if request.options.gauntlet else WarsRun).start(request, player)


def resume(replay: Replay, state: Data, player: Player) -> Run[Any]:
    return (GauntletRun if is_a_run(replay) else WarsRun).resume(replay, state, player)


def rules_of(replay: Replay) -> Rules[Any]:
    return gauntlet.Rules.of(replay) if is_a_run(replay) else recording.rules_of(replay)


def presenter_of(rules: Any, replay: Replay, player: Player) -> Presenter[Any]:
    return RunSpectator(rules, player) if is_a_run(replay) else Spectator(rules.opening, player)


def chapters_of(replay: Replay) -> list[int]:
    """A lesson may be entered many times, so the school has none."""
    has_stages = is_a_run(replay) and not replay.options.get("is_school")
    return gauntlet.stage_starts(replay) if has_stages else []


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    play = simulation.simulate_runs if request.options.gauntlet else simulation.simulate
    totals = asdict(play(request, seeds, on_progress))
    totals = {key: total for key, total in totals.items() if total != []}
    result = {"winner": totals.pop("last_winner"), "turns": totals["ticks"]}
    return totals | {"result": result}


def describe(options: Options) -> str:
    if stage := tour.stage_of(options):
        return stage.board
    if options.gauntlet and not options.day:
        return board_name(options)
    people = f" for {len(options.people)}" if len(options.people) > 1 else ""
    return daily.name_of(options.day) if options.day else options.name + people


def seat_names(options: Options) -> list[str]:
    if options.gauntlet:
        return [options.pilot_name, "the gauntlet"]
    return [
        options.pilot_name if seat.role is PLAYER else seat.name if n in options.bots else seat.kind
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
    chapters_of=chapters_of,
    start=start,
    resume=resume,
    rules_of=rules_of,
    presenter_of=presenter_of,
    simulate=simulate,
)
