"""How a game ended for the one person who played it: its score, and the card that shows it."""

from collections.abc import Sequence

from game.common.goals import Goal
from game.common.palette import QUIET
from game.common.player import Best
from game.common.progress import NO_STARS, Deeds
from game.common.runs.ending import Card, standing
from game.common.runs.run import Result
from game.wars import tour
from game.wars.options import Options
from game.wars.playing import daily
from game.wars.playing.places import place_name
from game.wars.presentation import colours
from game.wars.rules.rivals import racer_names
from game.wars.rules.state import Board
from game.wars.rules.terms import RACE


def board_name(board: Board, options: Options) -> str:
    if stage := tour.stage_of(options):
        return stage.board
    place = place_name(board.arena, options, int(board.seed[0]))
    return daily.BOARD if options.day else options.describe(place)


def result_of(board: Board, options: Options) -> Result:
    """Wins rank by fewest turns, and losses by most gems or kills."""
    match, turns, winner = board.match, int(board.turn[0]), int(board.winner[0])
    name, names = board_name(board, options), racer_names(int(board.seed[0]), match, None)
    victors = names[winner] + "’s team" * (len(match.sides[winner]) > 1)
    kind = "" if match.rules == RACE else f"{match.rules.title()}: "
    if len(match.people) != 1:
        return Result(name, (), f"{kind}{victors} won in {turns} turns", competes=False)
    seat, stage = match.people[0], tour.stage_of(options)
    score, won = int(match.scores(board.gems, board.kills)[0, seat]), winner in match.sides[seat]
    summary = f"Won in {turns} turns" if won else f"Lost {score}–{match.to} to {victors}"
    deeds = Deeds(
        won,
        beaten=tuple(names[s] for s in match.ships if won and match.is_rival[seat, s]),
        beaten_by=() if won else tuple(names[s] for s in match.sides[winner] if s in match.ships),
        challenge=options.challenge or 0,
        stars=tuple(stage.stars(board)[0].tolist()) if stage else NO_STARS,
        day=None if options.is_practice else daily.day_of(options),
    )
    competes = not (options.is_practice or match.bots)
    return Result(name, (-score, turns), kind + summary, competes, match.has_gem, deeds)


def card_of(board: Board, options: Options, table: Sequence[Best]) -> Card:
    result, match, seat = result_of(board, options), board.match, board.match.people[0]
    assert result.deeds
    (score, turns), stage, won = result.rank, tour.stage_of(options), result.deeds.won
    winner = racer_names(int(board.seed[0]), match, None)[board.winner[0]]
    prize, is_team = "Gems" if match.has_gem else "Kills", len(match.sides[board.winner[0]]) > 1
    is_best = result.competes and not (table and table[0].rank <= result.rank)
    best = result.summary if is_best else table[0].summary if table else "–"
    rows = (
        ("Turns", str(turns)) if won else (prize, f"{-score} of {match.to}"),
        ("Your best", best.rpartition(": ")[2].partition(" to ")[0]),
        ("Kills", str(board.kills[0, seat])),
        ("Deaths", str(board.deaths[0, seat])),
    )
    goals = tuple(map(Goal, stage.conditions, result.deeds.stars)) if stage else ()
    remark = (
        standing(result.rank, table)
        if result.competes
        else "Only your first attempt counts." * options.is_practice
    )
    remark = "" if result.competes and not won else remark
    heading = ("Your team wins" if is_team else "You win") if won else f"Beaten by {winner}"
    return Card(
        heading,
        result.board,
        rows[: 2 if stage else 4],
        remark,
        colours.GEM if won else QUIET,
        goals,
    )
