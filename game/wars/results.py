"""How a game ended: its score, and what the ending tells the one person who played it."""

import zlib
from collections.abc import Sequence

from game.common.goals import Goal
from game.common.player import Best
from game.common.progress import NO_STARS, Deeds
from game.common.runs.ending import Card, standing
from game.common.runs.run import Result
from game.common.text import plural
from game.wars import arenas, daily, tour
from game.wars.rules.options import Options
from game.wars.rules.rivals import racer_names
from game.wars.rules.seats import MOST_SEATS
from game.wars.rules.state import Board
from game.wars.rules.tactics.state import TacticsBoard


def board_name(board: Board) -> str:
    """Level files with the same title are told apart by their walls."""
    if stage := tour.stage_of(board.options):
        return stage.board
    place = board.arena.title
    if not arenas.is_as_named(board.arena, board.options, int(board.seed[0])):
        place += f" ({zlib.crc32('/'.join(board.arena.marked_rows()).encode()):08x})"
    return daily.BOARD if board.options.day else board.options.describe(place)


def result_of(board: Board) -> Result:
    """Wins rank by fewest turns, and losses by most gems or kills."""
    options = board.options
    turns = int(board.turn[0])
    winners = options.sides[board.winner[0]]
    names = racer_names(int(board.seed[0]), options)
    victors = names[board.winner[0]] + ("’s team" if len(winners) > 1 else "")
    kind = "" if options.name == Options().name else f"{options.name}: "
    if len(options.people) != 1:
        return Result(
            board_name(board), (), f"{kind}{victors} won in {turns} turns", competes=False
        )
    (seat,) = options.people
    stage = tour.stage_of(options)
    won = seat in winners
    score = int(options.scores(board.gems, board.kills)[0, seat])
    rank = -(_winning_score(options) if won else min(score, _winning_score(options) - 1)), turns
    deeds = Deeds(
        won,
        beaten=tuple(names[s] for s in options.ships if won and s not in winners),
        beaten_by=tuple(names[s] for s in options.ships if not won and s in winners),
        challenge=options.challenge or 0,
        stars=tuple(stage.stars(board)[0].tolist()) if stage else NO_STARS,
        day=daily.day_that_counts(options),
    )
    summary = kind + rank_in_words(rank, options) + ("" if won else f" to {victors}")
    competes = not (options.is_practice or options.bots)
    return Result(board_name(board), rank, summary, competes, options.has_gem, deeds)


def rank_in_words(rank: Sequence[int], options: Options) -> str:
    score, turns = (*rank, 0, 0)[:2]  # a stored one may be of any length
    if -score >= _winning_score(options):
        return f"Won in {turns} turns"
    if options.rule_set.returns:
        return f"Lost {-score}–{options.to}"
    return f"Lost with {-score} {plural('kill', -score)}"


def _winning_score(options: Options) -> int:
    """Where the last side wins, that outranks any number of kills."""
    return options.to if options.rule_set.returns else MOST_SEATS


def with_record(card: Card, board: Board, table: Sequence[Best]) -> Card:
    """The card, with the player's own figures against their earlier ones."""
    options = board.options
    result = result_of(board)
    assert result.deeds
    ranks = [best.rank for best in table] + ([result.rank] if result.competes else [])
    score, turns = result.rank
    prizes = f"{options.rule_set.prize.title()}s"
    is_timed = result.deeds.won or not options.rule_set.returns
    rows = [
        ("Turns", str(turns)) if is_timed else (prizes, f"{-score} of {options.to}"),
        ("Your best", rank_in_words(min(ranks), options) if ranks else "–"),
    ]
    goals: tuple[Goal, ...] = ()
    if stage := tour.stage_of(options):
        goals = tuple(map(Goal, stage.conditions, result.deeds.stars))
    else:
        counts = {"Kills": board.kills, "Deaths": board.deaths}
        if isinstance(board, TacticsBoard):
            counts = {"Kills": board.kills, "Hits taken": board.hits_taken}
        counts.pop(rows[0][0], None)
        rows += ((name, str(count[0, options.people[0]])) for name, count in counts.items())
    remark = "Only your first attempt counts." if options.is_practice else ""
    if result.competes and result.deeds.won:
        remark = standing(result.rank, table)
    return card._replace(subheading=result.board, rows=tuple(rows), remark=remark, goals=goals)
