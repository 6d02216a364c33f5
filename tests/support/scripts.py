"""Finds games in which the scripted player meets something, whatever the minds' tuning."""

from game.wars.knowledge.reporting import Reporter
from game.wars.options import Options
from game.wars.playing.race import play_turn, start_race
from game.wars.rules.terms import Action


def play_until(goal, options=None, within=400):
    """The first seed whose game reaches `goal(reports, race)`, and the script's actions."""
    for seed in range(100):
        race, actions, reports = start_race(options or Options(), [seed]), [], []
        reporter = Reporter(race.board, 0)
        while len(actions) < within and race.board.winner[0] < 0:
            race, moves = play_turn(race)
            actions.append(Action(moves[0].outcome.action[0]).name.lower())
            reports.append(reporter.follow(moves))
            if goal(reports, race):
                return seed, actions
    raise AssertionError("no game reaches that goal")


def a_win_with_a_fight(reports, race):
    board = reports[-1]
    return board.winner == 0 and board.you.kills and any(r.shots_at_you() for r in reports)
