"""What perks add to a step, a hit, a parry and a wreck. They are all seat 0's."""

import numpy as np

from game.common.batch import Array, any_of, some
from game.wars.rules import terms
from game.wars.rules.arena import pose_of
from game.wars.rules.hulls import HOOK, NO_GEAR, Trait
from game.wars.rules.state import nearest_racer
from game.wars.rules.tactics.gear import lay_mine, push
from game.wars.rules.tactics.harm import hit, strike, stun
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import AHEAD, BEHIND, TO_LEFT, TO_RIGHT, YOU, Cause, Kind

HAMMER_PUSHES = 2  # squares
BRACED_AFTER = 3  # turns on one square, which is two moves after the step onto it
ARC_REACH = NOVA_REACH = WRECK_REACH = TRACTOR_REACH = 2
DREAD_REACH = 3
PARRY_STUNS, DREAD_STUNS = 3, 1  # moves
SNAP_SHOTS = {
    Trait.STRAFE: (terms.SIDESTEP_LEFT, terms.SIDESTEP_RIGHT),
    Trait.SWIVEL: (terms.LEFT, terms.RIGHT),
    Trait.PARTING_SHOT: (terms.BACK,),
}


def _yours(play: Play) -> frozenset[Trait]:
    return play.board.options.seat_hulls[YOU].traits


def before_a_move(play: Play, action: Array) -> None:
    board = play.board
    if Trait.MINELAYER in _yours(play):
        is_bare = (board.mines != board.squares[:, YOU, None]).all(axis=1)
        if len(games := ((action == terms.BACK) & is_bare).nonzero()[0]):
            play.note_racer(Kind.MINE, games, YOU)
            lay_mine(play, games, YOU)


def after_a_move(play: Play, action: Array, has_stepped: Array) -> None:
    traits = _yours(play)
    if Trait.LUNGE in traits:
        _cut(play, (action == terms.FORWARD).nonzero()[0], AHEAD)
    if Trait.BLADES in traits:
        for bearing in TO_LEFT, TO_RIGHT:
            _cut(play, has_stepped.nonzero()[0], bearing)
    if Trait.NOVA in traits and len(games := (action == terms.PARRY).nonzero()[0]):
        is_near = _ships_near(play.board, games, play.board.squares[games, YOU], NOVA_REACH)
        _hit_all(play, games, is_near, Cause.ARC)


def takes_a_snap_shot(play: Play, action: Array) -> Array:
    """Whether this move would fire as well, given a cool gun and a target."""
    snaps = np.zeros(len(action), bool)
    for trait, moves in SNAP_SHOTS.items():
        for each in moves if trait in _yours(play) else ():
            snaps |= action == each
    return snaps


def _cut(play: Play, games: Array, bearing: int) -> None:
    """Hits a ship on the next square that way."""
    board = play.board
    flying = (board.facing[games, YOU] + bearing) & 3
    beside = board.arena.next_square.take(pose_of(board.squares[games, YOU], flying))
    is_cut = beside == board.racers()[games].T
    is_cut[YOU] = False
    strike(play, games, is_cut, np.zeros(len(games), np.int8), Cause.BLADE, flying)


def after_a_hit(
    play: Play, all_games: Array, sender: int, is_hit: Array, blamed: Array, by: Cause, ways: Array
) -> None:
    """For each ship that an attack has hit. `is_hit` is (blockers, games)."""
    board, traits = play.board, _yours(play)
    for ship in board.options.ships:
        if not some(struck := is_hit[ship]):
            continue
        games, culprits, flying = all_games[struck], blamed[struck], ways[struck]
        if sender != YOU:
            if Trait.CROSSFIRE in traits:
                hit(play, games, ship, culprits, by, flying)
            continue
        is_double = np.zeros(len(games), bool)
        if Trait.BACKSTAB in traits:
            is_double |= board.facing[games, ship] != (flying + BEHIND) & 3
        if Trait.BRACED in traits:
            is_double |= board.still_for[games, YOU] >= BRACED_AFTER
        if some(is_double):
            hit(play, games[is_double], ship, culprits[is_double], by, flying[is_double])
        if Trait.JAMMER in traits:
            _stun_all_but_a_boss(play, games[board.aim[games, ship] > 0], ship, 1)
        if Trait.ARC in traits:
            _arc(play, games, ship)
    if Trait.HAMMER in traits and sender == YOU:
        _hammer(play, all_games, is_hit, ways)


def _hammer(play: Play, games: Array, is_hit: Array, flying: Array) -> None:
    """Of several ships in a beam, the farthest goes first."""
    board = play.board
    racers = board.racers()[games].T
    ranges = board.arena.apart(board.squares[games, YOU], racers) * (racers >= 0)
    ranges *= is_hit[: len(racers)]
    while len(rows := any_of(ranges > 0, 0).nonzero()[0]):
        farthest = ranges.argmax(axis=0)[rows]
        ranges[farthest, rows] = 0
        push(play, games[rows], YOU, racers[farthest, rows], flying[rows], HAMMER_PUSHES)


def _arc(play: Play, games: Array, ship: int) -> None:
    board = play.board
    square = board.squares[games, ship]
    is_near = _ships_near(board, games, square, ARC_REACH)
    ranges = board.arena.apart(square, board.racers()[games].T).view(np.uint8) * is_near
    nearest = nearest_racer(ranges.T) == np.arange(len(is_near))[:, None]
    _hit_all(play, games, nearest, Cause.ARC)


def after_sending_back(play: Play, games: Array, parrier: int, sender: int, flying: Array) -> None:
    if Trait.STUNNING_PARRY in play.board.options.seat_hulls[parrier].traits:
        hit(play, games, sender, np.full(len(games), parrier, np.int8), Cause.PARRY, flying)
        stun(play, games, sender, PARRY_STUNS)


def after_a_wreck(play: Play, games: Array, ship: int) -> None:
    """Whoever destroyed it."""
    board, traits = play.board, _yours(play)
    square = board.squares[games, ship]
    if Trait.SECOND_WIND in traits:
        board.parry_in[games, YOU] = 0
        board.has_fired[games, YOU] = board.was_hot[games, YOU] = False
    if Trait.HARPOON in traits:
        board.gear[games[board.gear[games, YOU] == NO_GEAR], YOU] = HOOK
    if Trait.VOLATILE in traits:
        _hit_all(play, games, _ships_near(board, games, square, WRECK_REACH), Cause.WRECK)
    if Trait.DREAD in traits:
        is_near = _ships_near(board, games, square, DREAD_REACH)
        for other in any_of(is_near, 1).nonzero()[0].tolist():
            _stun_all_but_a_boss(play, games[is_near[other]], other, DREAD_STUNS)


def _ships_near(board: TacticsBoard, games: Array, squares: Array, reach: int) -> Array:
    """(seats, games) bool."""
    racers = board.racers()[games].T
    is_near: Array = (board.arena.apart(squares, racers) <= reach) & (racers >= 0)
    is_near[YOU] = False
    return is_near


def _hit_all(play: Play, games: Array, is_struck: Array, by: Cause) -> None:
    yours = np.zeros(len(games), np.int8)
    strike(play, games, is_struck, yours, by, play.board.facing[games, YOU])


def _stun_all_but_a_boss(play: Play, games: Array, ship: int, moves: int) -> None:
    if not play.board.options.seat_hulls[ship].is_boss:
        stun(play, games, ship, moves)
