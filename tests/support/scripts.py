"""Finds games in which the scripted player meets something, whatever the minds' tuning."""

from game.wars.knowledge.reporting import Reporter
from game.wars.match.world import play_turn, start_world
from game.wars.rules.options import options_from
from game.wars.rules.terms import Action


def play_until(goal, options=None, within=400):
    """The first seed whose game reaches `goal(reports, race)`, and the script's actions."""
    for seed in range(100):
        world, actions, reports = start_world(options or options_from(), [seed]), [], []
        reporter = Reporter(world.board, 0)
        while len(actions) < within and world.board.winner[0] < 0:
            world, moves = play_turn(world)
            actions.append(Action(moves[0].outcome.action[0]).name.lower())
            reports.append(reporter.follow(moves))
            if goal(reports, world):
                return seed, actions
    raise AssertionError("no game reaches that goal")


def a_win_with_a_fight(reports, world):
    board = reports[-1]
    return board.winner == 0 and board.you.kills and any(r.shots_at_you() for r in reports)
