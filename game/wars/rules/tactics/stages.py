"""What only a stage of the gauntlet has: its opening, ships that arrive, and its verdict."""

import numpy as np

from game.common.batch import Array, any_of, remainder, some
from game.wars.rules.placing import Purpose, dice_for
from game.wars.rules.stages import StageOptions
from game.wars.rules.tactics import traits
from game.wars.rules.tactics.harm import arrive, destroy
from game.wars.rules.tactics.placing import merits_of, one_of_the_best
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import GEM, NOBODY, NOWHERE, YOU, Cause, Kind

SHIPS_KEEP_OFF = 5  # squares from you, as a stage opens
CRATE_WITHIN = 3
ARRIVALS_BETWEEN = (3, 5)  # squares from you


def set_out(board: TacticsBoard, options: StageOptions) -> None:
    """You start by a wall, out of every ship's row, and as far from any gem as can be."""
    flying = len(options.seats) - options.waiting
    board.shield[:, YOU], board.gear[:, YOU] = options.shield, options.gear
    board.shield[:, flying:] = 0
    board.still_for[:, YOU] = 1  # as after a step onto that square
    if options.places:
        x, y, facing = np.array(options.places).T
        board.squares[:, :flying], board.facing[:, :flying] = board.arena.square_at(x, y), facing
        if options.gem:
            board.squares[:, GEM] = board.arena.square_at(*np.array(options.gem))
    else:
        _scatter(board, flying)
    board.squares[:, flying : len(options.seats)] = board.squares[:, YOU, None]


def _scatter(board: TacticsBoard, flying: int) -> None:
    arena, options = board.arena, board.options
    games, squares = np.arange(len(board)), np.arange(arena.squares)

    def place(thing: int, liking: Array) -> Array:
        seeds = dice_for(board, games, Purpose.OPENING, thing % 16)
        board.squares[:, thing] = one_of_the_best(
            merits_of(board, games) * np.int16(8) + liking, seeds
        )
        return board.squares[:, thing]

    from_middle = abs(2 * arena.x - arena.width + 1) + abs(2 * arena.y - arena.height + 1)
    you = place(YOU, from_middle // 2 if options.has_gem else arena.ring == 0)
    board.facing[:, YOU] = _facing(board, you, np.array([arena.ring.argmax()]))
    if options.has_gem:
        place(GEM, np.minimum(arena.moves[board.pose(YOU)], 30) // 2 * (arena.ring == 1))
    apart = arena.apart(you[:, None], squares)
    liking = 8 * (apart >= SHIPS_KEEP_OFF) - 8 * (arena.crowding(you) > 1)
    is_a_row_off = (abs(arena.places[:, None] - arena.places[:, you, None]) == 1).any(axis=0)
    for ship in range(1, flying):
        is_wide = any(muzzle.aside for muzzle in options.seat_hulls[ship].muzzles)
        square = place(ship, liking - 8 * (is_wide & is_a_row_off))
        board.facing[:, ship] = _facing(board, square, you)
        liking = liking - (arena.apart(square[:, None], squares) <= 2)
    for crate in range(len(options.crate_kinds)):
        place(len(options.seats) + crate, apart <= CRATE_WITHIN)


def _facing(board: TacticsBoard, squares: Array, toward: Array) -> Array:
    """The way from which it is fewest moves there."""
    facing: Array = board.arena.moves_to(squares * 4 + np.arange(4)[:, None], toward).argmin(axis=0)
    return facing


def settle(play: Play, is_wrecked: Array) -> Array:
    """One wreck may make others, and a boss takes its escort with it. Returns them all."""
    board, hulls = play.board, play.board.options.seat_hulls
    is_new = is_wrecked
    while some(is_new):
        was_flying = board.shield > 0
        for ship in board.options.ships:
            if len(games := is_new[:, ship].nonzero()[0]):
                (_scuttle if hulls[ship].is_boss else traits.after_a_wreck)(play, games, ship)
        is_new = was_flying & (board.shield == 0)
        is_wrecked = is_wrecked | is_new
    is_open = board.winner == NOBODY
    if not board.options.has_gem:
        board.winner[is_open & ~any_of(board.shield[:, 1:] > 0, 1)] = YOU
    board.winner[is_open & (board.shield[:, YOU] == 0)] = board.options.ships[0]
    return is_wrecked


def _scuttle(play: Play, all_games: Array, boss: int) -> None:
    board = play.board
    for ship in board.options.ships:
        if len(games := all_games[board.shield[all_games, ship] > 0]):
            board.shield[games, ship] = 0
            culprits = np.full(len(games), boss, np.int8)
            destroy(play, games, ship, culprits, Cause.WRECK, board.facing[games, ship])


def land_ships(play: Play, ends: Array) -> Array:
    """One takes the first empty seat, unless its square is taken. Returns a mask of the seats."""
    board = play.board
    has_landed = np.zeros_like(board.has_fallen)
    square = board.arriving[:, 0].copy()
    board.arriving[ends] = NOWHERE
    lands = ends & (square != NOWHERE) & (board.blockers() != square).all(axis=0)
    for ship in _arrivals(board):
        games = (lands & (board.shield[:, ship] == 0)).nonzero()[0]
        if len(games):
            lands[games], has_landed[games, ship] = False, True
            board.squares[games, ship] = square[games]
            board.shield[games, ship] = board.options.full_shields[ship]
            board.facing[games, ship] = _facing(board, square[games], board.squares[games, YOU])
            play.note_racer(Kind.ARRIVE, games, ship)
            arrive(play, games, ship)
    return has_landed


def call_ships(board: TacticsBoard, ends: Array) -> None:
    """Shows where the next will land, if it is due and a seat is empty."""
    is_due = ends & (remainder(board.turn + 1, board.options.rule_set.arrivals) == 0)
    games = (is_due & any_of(board.shield[:, _arrivals(board)] == 0, 1)).nonzero()[0]
    if len(games):
        least, most = ARRIVALS_BETWEEN
        arena, squares = board.arena, np.arange(board.arena.squares)
        apart = arena.apart(board.squares[games, YOU, None], squares)
        merits = merits_of(board, games) + 2 * ((apart >= least) & (apart <= most))
        if board.options.has_gem:
            merits += arena.apart(board.squares[games, GEM, None], squares) <= least
        seeds = dice_for(board, games, Purpose.RESPAWN, YOU)
        board.arriving[games, 0] = one_of_the_best(merits, seeds)


def _arrivals(board: TacticsBoard) -> list[int]:
    return [ship for ship in board.options.ships if not board.options.seat_hulls[ship].is_boss]
