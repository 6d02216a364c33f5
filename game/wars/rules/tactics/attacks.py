"""Each hull's attack, and the lock that comes before a ship's."""

import numpy as np

from game.common.batch import Array, some
from game.wars.rules.arena import pose_of
from game.wars.rules.state import nearest_racer
from game.wars.rules.tactics.harm import arrive, hit, strike
from game.wars.rules.tactics.state import Play
from game.wars.rules.terms import BEHIND, NOBODY, Cause, Kind


def attack(play: Play, games: Array, seat: int) -> None:
    """The attack of a ship that a player has moved is that player's doing."""
    board = play.board
    movers = board.moved_by[games, seat]
    culprits = np.where(movers == NOBODY, np.int8(seat), movers)
    ATTACKS[board.options.seat_hulls[seat].attack](play, games, seat, culprits)


def bolt(play: Play, games: Array, seat: int, culprits: Array) -> None:
    """It hits the first racer or drum in the row."""
    poses = play.board.pose(seat).take(games)
    first, distance = play.board.first_in_row(games, poses)
    flown = np.where(first == NOBODY, play.board.arena.clear_run.take(poses) + 1, distance)
    play.note_racer(Kind.ATTACK, games, seat, range=flown, by=Cause.BOLT)
    reach(play, games, seat, first, culprits, Cause.BOLT)


def ram(play: Play, games: Array, seat: int, culprits: Array) -> None:
    """It charges, hits the first racer or drum, and stops beside it. A mine stops it too."""
    board, arena = play.board, play.board.arena
    poses, most = board.pose(seat).take(games), board.options.seat_hulls[seat].reach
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
    reach(play, games, seat, np.where(meets, first, NOBODY), culprits, Cause.RAM)


def beam(play: Play, games: Array, seat: int, culprits: Array) -> None:
    """It goes through everything in the row, and cannot be parried."""
    board, poses = play.board, play.board.pose(seat).take(games)
    to_wall = board.arena.clear_run.take(poses) + 1
    play.note_racer(Kind.ATTACK, games, seat, range=to_wall, by=Cause.BEAM)
    is_in_row = board.arena.ranges(poses, board.blockers(games)) > 0
    strike(play, games, is_in_row, culprits, Cause.BEAM, poses & 3)


def shell(play: Play, games: Array, seat: int, culprits: Array) -> None:
    """It lands on the square that was locked on."""
    board = play.board
    square, facing = board.shelling[games, seat], board.facing[games, seat]
    play.note(Kind.ATTACK, games, seat, square, facing, by=Cause.SHELL)
    strike(play, games, board.blockers(games) == square, culprits, Cause.SHELL, facing)


ATTACKS = {Cause.BOLT: bolt, Cause.RAM: ram, Cause.BEAM: beam, Cause.SHELL: shell}


def reach(play: Play, games: Array, sender: int, first: Array, culprits: Array, by: Cause) -> None:
    """A bolt or a ram reaches a blocker. A parry sends it back, and a warden may turn a bolt."""
    board, flying = play.board, play.board.facing[games, sender]
    is_struck = first == np.arange(len(board.options.seats) + board.drums.shape[1])[:, None]
    for seat, hull in enumerate(board.options.seat_hulls):
        if not some(reached := is_struck[seat]):
            continue
        if some(parries := reached & (board.parry_up[games, seat] > 0)):
            reached &= ~parries
            send_back(play, games[parries], seat, sender)
        if by is Cause.BOLT and hull.is_armoured:
            glances = reached & board.turns_bolts(games, seat, flying)
            reached &= ~glances
            play.note_racer(Kind.GLANCE, games[glances], seat)
    strike(play, games, is_struck, culprits, by, flying)


def send_back(play: Play, games: Array, parrier: int, sender: int) -> None:
    board = play.board
    square, flying = board.squares[games, parrier], (board.facing[games, sender] + BEHIND) & 3
    distance = board.arena.apart(square, board.squares[games, sender])
    play.note(Kind.ATTACK, games, parrier, square, flying, range=distance, by=Cause.PARRY)
    hit(play, games, sender, np.full(len(games), parrier, np.int8), Cause.PARRY, flying)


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
        poses = board.pose(seat)
        in_row = board.arena.ranges(poses, racers.T[is_rival[:-1]]).any(axis=0)
        if not len(games := (may_lock & in_row).nonzero()[0]):
            return
        first, distance = board.first_in_row(games, poses.take(games))
        games = games[is_rival.take(first, mode="clip") & (distance <= hull.reach)]
    board.aim[games, seat] = 1
    play.note_racer(Kind.LOCK, games, seat, by=hull.attack)
