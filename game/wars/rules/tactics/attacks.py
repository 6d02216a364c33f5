"""Each hull's attack, and the lock that comes before a ship's."""

import numpy as np

from game.common.batch import Array, some
from game.wars.rules.arena import pose_of
from game.wars.rules.hulls import FRONT, Hull
from game.wars.rules.state import nearest_racer
from game.wars.rules.tactics import traits
from game.wars.rules.tactics.harm import arrive, hit, strike
from game.wars.rules.tactics.muzzles import blast_of, rows_of
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import BEHIND, NOBODY, NOWHERE, YOU, Cause, Kind


def attack(play: Play, all_games: Array, seat: int, charges: bool = True) -> None:
    """The attack of a ship that a player has moved is that player's doing."""
    board = play.board
    for hull, games in board.forms(seat, all_games):
        movers = board.moved_by[games, seat]
        culprits = np.where(movers == NOBODY, np.int8(seat), movers)
        if hull.rests:
            board.stunned[games, seat] = hull.rests
        if hull.is_lobbed:
            shell(play, games, seat, hull, culprits)
            continue
        for muzzle, poses, fires in rows_of(board.arena, hull, board.pose(seat).take(games)):
            how = ATTACKS[hull.attack]
            if how is ram and not (charges and muzzle == FRONT):
                how = bolt
            if muzzle != FRONT and seat in board.options.players:  # so it never hurts its owner
                is_fair = has_fair_game(board, games, seat, poses)
                fires = is_fair if fires is None else fires & is_fair
            if fires is None:
                how(play, games, seat, poses, culprits)
            elif some(fires):
                how(play, games[fires], seat, poses[fires], culprits[fires])


def has_fair_game(board: TacticsBoard, games: Array, seat: int, poses: Array) -> Array:
    """Whether the first thing in each row is a rival whose parry is down, with no drum at risk."""
    first, _ = board.first_in_row(games, poses)
    is_rival = board.options.is_rival[seat].take(first, mode="clip") & (first != NOBODY)
    is_fair: Array = is_rival & (board.parry_up[games, first * is_rival] == 0)
    if board.options.seat_hulls[seat].goes_through:
        is_fair &= ~board.arena.ranges(poses, board.drums[games].T).any(axis=0)
    return is_fair


def bolt(play: Play, games: Array, seat: int, poses: Array, culprits: Array) -> None:
    """It hits the first racer or drum in the row."""
    first, distance = play.board.first_in_row(games, poses)
    flown = np.where(first == NOBODY, play.board.arena.clear_run.take(poses) + 1, distance)
    play.note(Kind.ATTACK, games, seat, poses >> 2, poses & 3, range=flown, by=Cause.BOLT)
    reach(play, games, seat, _only(play, first), culprits, Cause.BOLT, poses & 3)


def ram(play: Play, games: Array, seat: int, poses: Array, culprits: Array) -> None:
    """It charges, hits the first racer or drum, and stops beside it. A mine stops it too."""
    board, arena = play.board, play.board.arena
    most = board.options.seat_hulls[seat].reach
    first, distance = board.first_in_row(games, poses)
    meets = (first != NOBODY) & (distance <= most)
    run = np.where(meets, distance - 1, np.minimum(arena.clear_run.take(poses), most))
    for to_mine in arena.ranges(poses, board.mines[games].T):
        is_stopped = (to_mine > 0) & (to_mine <= run)
        run, meets = np.where(is_stopped, to_mine, run), meets & ~is_stopped
    play.note_racer(Kind.ATTACK, games, seat, range=run + meets, by=Cause.RAM)

    for step in range(run.max()):
        poses = np.where(step < run, pose_of(arena.next_square.take(poses), poses & 3), poses)
    board.squares[games, seat] = poses >> 2
    play.note_racer(Kind.SHIFT, games[run > 0], seat, by=Cause.RAM)
    arrive(play, games[run > 0], seat)
    met = _only(play, np.where(meets, first, NOBODY))
    reach(play, games, seat, met, culprits, Cause.RAM, poses & 3)


def beam(play: Play, games: Array, seat: int, poses: Array, culprits: Array) -> None:
    """It goes through everything in the row."""
    board = play.board
    to_wall = board.arena.clear_run.take(poses) + 1
    play.note(Kind.ATTACK, games, seat, poses >> 2, poses & 3, range=to_wall, by=Cause.BEAM)
    is_in_row = board.arena.ranges(poses, board.blockers(games)) > 0
    reach(play, games, seat, is_in_row, culprits, Cause.BEAM, poses & 3)


def shell(play: Play, all_games: Array, seat: int, hull: Hull, culprits: Array) -> None:
    """It lands on the square that was locked on. A boss is proof against its own."""
    board = play.board
    facings = board.facing[all_games, seat]
    for squares in blast_of(board.arena, hull, board.shelling[all_games, seat], facings):
        lands = squares != NOWHERE
        games, square, facing = all_games[lands], squares[lands], facings[lands]
        play.note(Kind.ATTACK, games, seat, square, facing, by=Cause.SHELL)
        is_under = board.blockers(games) == square
        is_under[seat] &= not board.options.seat_hulls[seat].is_boss
        reach(play, games, seat, is_under, culprits[lands], Cause.SHELL, facing)


ATTACKS = {Cause.BOLT: bolt, Cause.RAM: ram, Cause.BEAM: beam}


def _only(play: Play, blocker: Array) -> Array:
    """A (blockers, games) mask of just that one in each game."""
    board = play.board
    mask: Array = blocker == np.arange(len(board.options.seats) + board.drums.shape[1])[:, None]
    return mask


def reach(
    play: Play, games: Array, sender: int, is_met: Array, culprits: Array, by: Cause, flying: Array
) -> None:
    """A parry sends back a bolt or a ram, and a warden may turn a bolt."""
    board, hulls = play.board, play.board.options.seat_hulls
    for seat, hull in enumerate(hulls):
        if not some(reached := is_met[seat]):
            continue
        if by in hull.sends_back and some(parries := reached & (board.parry_up[games, seat] > 0)):
            reached &= ~parries
            send_back(play, games[parries], seat, sender, (flying[parries] + BEHIND) & 3)
        if by is Cause.BOLT and hull.is_armoured:
            glances = reached & board.turns_bolts(games, seat, flying)
            reached &= ~glances
            play.note_racer(Kind.GLANCE, games[glances], seat)
    strike(play, games, is_met, culprits, by, flying)
    if hulls[YOU].traits:
        traits.after_a_hit(play, games, sender, is_met, culprits, by, flying)


def send_back(play: Play, games: Array, parrier: int, sender: int, flying: Array) -> None:
    board = play.board
    square = board.squares[games, parrier]
    distance = board.arena.apart(square, board.squares[games, sender])
    play.note(Kind.ATTACK, games, parrier, square, flying, range=distance, by=Cause.PARRY)
    hit(play, games, sender, np.full(len(games), parrier, np.int8), Cause.PARRY, flying)
    traits.after_sending_back(play, games, parrier, sender, flying)


def lock(play: Play, may_lock: Array, seat: int) -> None:
    """A ship locks when it has a rival first in its row, and a bomber on any within reach."""
    board, options = play.board, play.board.options
    hull, racers = options.seat_hulls[seat], board.racers()
    is_rival = options.is_rival[seat]
    if hull.is_lobbed:
        ranges = board.arena.apart(board.squares[:, seat], racers.T).view(np.uint8)
        ranges *= (racers.T >= 0) & is_rival[:-1, None] & (ranges <= hull.reach)
        games = (may_lock & ranges.any(axis=0)).nonzero()[0]
        board.shelling[games, seat] = racers[games, nearest_racer(ranges.T[games])]
    else:
        if not hull.is_boss:  # which spares most games the search
            in_row = board.arena.ranges(board.pose(seat), racers.T[is_rival[:-1]])
            may_lock = may_lock & in_row.any(axis=0)
        if not len(games := may_lock.nonzero()[0]):
            return
        has_rival = np.zeros(len(board), bool)
        for rows, poses in board.rows(seat, games):
            first, distance = board.first_in_row(rows, poses)
            is_first = is_rival.take(first, mode="clip") & (first != NOBODY)
            has_rival[rows[is_first & (distance <= hull.reach)]] = True
        games = has_rival.nonzero()[0]
    board.aim[games, seat] = 1
    play.note_racer(Kind.LOCK, games, seat, by=hull.attack)
