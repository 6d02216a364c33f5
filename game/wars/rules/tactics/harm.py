"""Hits, bursts and mines, and whose doing each is.

`games` are indices in rising order, and `culprits` has a seat or NOBODY for each of them.
"""

import numpy as np

from game.common.batch import Array, any_of, some
from game.wars.rules.hulls import MINES_EACH
from game.wars.rules.placing import Purpose, dice_for, place_boxes
from game.wars.rules.tactics.mines import trips
from game.wars.rules.tactics.state import Play
from game.wars.rules.terms import NOBODY, NOWHERE, Cause, Kind


def strike(
    play: Play, games: Array, is_struck: Array, culprits: Array, by: Cause, flying: Array
) -> None:
    """Hits each racer and bursts each drum in a (blockers, games) mask."""
    seats = len(play.board.options.seats)
    for blocker in any_of(is_struck, 1).nonzero()[0].tolist():
        struck = is_struck[blocker]
        if blocker < seats:
            hit(play, games[struck], blocker, culprits[struck], by, flying[struck])
        else:
            burst(play, games[struck], blocker - seats, culprits[struck])


def hit(play: Play, games: Array, victim: int, culprits: Array, by: Cause, flying: Array) -> None:
    """A hit costs one shield. `flying` is the way that it was going."""
    board = play.board
    is_there = board.shield[games, victim] > 0
    games, culprits, flying = games[is_there], culprits[is_there], flying[is_there]
    board.shield[games, victim] -= 1
    board.hits_taken[games, victim] += 1
    by_a_rival = board.options.is_rival[victim].take(culprits)
    board.hits_dealt[games[by_a_rival], culprits[by_a_rival]] += 1
    board.hit_by[games[by_a_rival], victim] = culprits[by_a_rival]

    square = board.squares[games, victim]
    lives = board.shield[games, victim] > 0
    if (hull := board.options.seat_hulls[victim]).is_boss:
        # Its pattern changes here, and it may not make an attack that was never shown.
        reels = lives & (board.shield[games, victim] == hull.shield // 2)
        stun(play, games[reels], victim, 1, Kind.REEL)
    play.note(Kind.HIT, games[lives], culprits[lives], square[lives], flying[lives], victim, by=by)
    if not lives.all():
        destroy(play, games[~lives], victim, culprits[~lives], by, flying[~lives])


def stun(play: Play, games: Array, ship: int, moves: int, kind: Kind = Kind.STUN) -> None:
    """It loses its lock, and its next few moves."""
    board = play.board
    games = games[board.shield[games, ship] > 0]
    board.aim[games, ship], board.moved_by[games, ship] = 0, NOBODY
    board.stunned[games, ship] = np.maximum(board.stunned[games, ship], moves)
    play.note_racer(kind, games, ship)


def destroy(
    play: Play, games: Array, victim: int, culprits: Array, by: Cause, flying: Array
) -> None:
    """A death by a vent, the edge or one's own act goes to the last rival that landed a hit."""
    board = play.board
    last_rival = board.hit_by[games, victim]
    is_unclaimed = ((culprits == NOBODY) | (culprits == victim)) & (last_rival != NOBODY)
    killers = np.where(is_unclaimed, last_rival, culprits)
    play.note(Kind.KILL, games, killers, board.squares[games, victim], flying, victim, by=by)
    board.deaths[games, victim] += 1
    board.aim[games, victim] = 0
    board.has_fallen[games, victim] = True
    scores = board.options.is_rival[victim].take(killers)
    board.kills[games[scores], killers[scores]] += 1
    if board.options.rule_set.steals:
        steals = scores & (board.gems[games, victim] > 0)
        steal_gem(play, games[steals], victim, killers[steals])


def steal_gem(play: Play, games: Array, victim: int, thieves: Array) -> None:
    board = play.board
    if len(games):
        board.gems[games, thieves] += 1
        board.gems[games, victim] -= 1
        seats = np.arange(len(board.options.seats))
        both = (seats == victim) | (seats == thieves[:, None])
        place_boxes(board, games, dice_for(board, games, Purpose.THEFT, victim), both)
        play.note(Kind.PLUNDER, games, thieves, board.squares[games, victim], victim=victim)


def burst(play: Play, games: Array, drum: int, culprits: Array) -> None:
    """A drum hits the four squares beside it, other drums included."""
    board = play.board
    is_there = board.drums[games, drum] != NOWHERE
    games, culprits = games[is_there], culprits[is_there]
    square = board.drums[games, drum]
    board.drums[games, drum] = NOWHERE
    play.note(Kind.BURST, games, culprits, square)
    for way, beside in enumerate(board.arena.next_square.reshape(-1, 4)[square].T):
        flying = np.full(len(games), way)
        strike(play, games, board.blockers(games) == beside, culprits, Cause.DRUM, flying)


def arrive(play: Play, games: Array, seat: int) -> None:
    """A racer has come to a new square, by any means, and sets off any mine that it trips."""
    board = play.board
    board.still_for[games, seat] = 0
    if not some((mines := board.mines.T.take(games, axis=1)) >= 0):
        return
    is_tripped = trips(board.arena, board.options, seat, board.squares[games, seat], mines)
    for mine in any_of(is_tripped, 1).nonzero()[0].tolist():
        tripped = games[is_tripped[mine]]
        board.mines[tripped, mine] = NOWHERE
        layers = np.full(len(tripped), board.options.players[mine // MINES_EACH], np.int8)
        hit(play, tripped, seat, layers, Cause.MINE, board.facing[tripped, seat] ^ 2)
