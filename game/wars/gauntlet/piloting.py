"""Whole runs played by the pilot, with no window."""

from collections.abc import Iterator
from typing import NamedTuple

from game.common.dice import Dice
from game.wars.gauntlet.planning import plan_route
from game.wars.gauntlet.rules import ENTER, MEND, TAKE, Rules, State, command_for
from game.wars.gauntlet.school import SCHOOL
from game.wars.gauntlet.standing import Phase, Standing, offers
from game.wars.match.world import play_turn, world_of
from game.wars.rules.options import Options
from game.wars.rules.state import Move

MENDS_AT = 2  # shield or less
PILOTS_DICE = 4


class Played(NamedTuple):
    state: State
    moves: list[Move]  # none as a stage opens


def rules_for(options: Options, seed: int) -> Rules:
    route = SCHOOL if options.is_school else plan_route(seed, options.tier, options.hull)
    return Rules(route, options, seed)


def pilots_choice(rules: Rules, standing: Standing) -> int:
    dice = Dice(rules.seed, PILOTS_DICE, standing.stage, standing.phase is Phase.FORK)
    if standing.phase is Phase.FORK:
        return ENTER + dice.below(len(rules.rooms_ahead(standing)))
    if standing.shield <= MENDS_AT:
        return MEND
    return TAKE + dice.below(len(offers(rules.route, standing)))


def play_run(rules: Rules) -> Iterator[Played]:
    """Each stage's opening, and each of its turns."""
    state = rules.opening
    while True:
        yield Played(state, [])
        world = world_of(state.board)
        while state.standing.phase is Phase.FIGHT:
            world, moves = play_turn(world)
            state = State(rules.after_a_turn(state.standing, moves), world.board)
            yield Played(state, moves)
        if state.standing.is_over:
            return
        while state.standing.is_between_stages:
            state, _ = rules.step(state, command_for(pilots_choice(rules, state.standing)))
