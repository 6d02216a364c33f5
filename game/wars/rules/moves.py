"""The classic rules, in the order of docs/wars.md. Each function plays every game at once.

`opening` and `move` are pure. The rules that they call change the new board in place.
"""

import numpy as np

from game.common.batch import Array, any_of, columns, pick, some
from game.wars.rules import terms
from game.wars.rules.arena import Arena
from game.wars.rules.options import Options
from game.wars.rules.placing import Purpose, dice_for, free_square, place_boxes, respawn_square
from game.wars.rules.rule_sets import GAUGES
from game.wars.rules.state import Board, Move, Outcome, has_target
from game.wars.rules.terms import GEM, NOBODY, NOWHERE, Action

FRESH_AIM = 2  # aim survives one move without a target; the second clears it


def empty_board(arena: Arena, options: Options, seeds: Array, tunables: terms.Tunables) -> Board:
    games = len(seeds)
    racers = len(options.seats)
    timed = racers if options.is_live else 0
    return Board(
        arena,
        options,
        tunables,
        seed=seeds.astype(np.uint64),
        turn=np.ones(games, np.int32),
        winner=np.full(games, NOBODY, np.int8),
        squares=columns(games, racers + len(options.crate_kinds) + 1, NOWHERE, np.int16),
        facing=columns(games, racers, 0),
        rounds=columns(games, racers, terms.MAX_ROUNDS),
        shield=columns(games, racers, terms.MAX_SHIELD),
        aim=columns(games, racers, 0),
        gems=columns(games, racers, 0),
        kills=columns(games, racers, 0, np.int32),
        deaths=columns(games, racers, 0, np.int32),
        box_x=columns(games, racers, 0),
        box_y=columns(games, racers, 0),
        hit_by=columns(games, racers, NOBODY),
        has_moved=columns(games, timed, 0, bool),
        has_fired=columns(games, timed, 0, bool),
        aimed_for=columns(games, timed, 0),
    )


def opening(arena: Arena, seeds: Array, options: Options) -> Board:
    """Racers, crates and gem all on different squares, with full gauges and nobody aimed."""
    board = empty_board(arena, options, seeds, terms.Tunables())
    every = np.arange(len(seeds))
    things = board.squares.shape[1]
    for thing in range(things if options.has_gem else things - 1):
        seeds = dice_for(board, every, Purpose.OPENING, thing)
        board.squares[:, thing] = free_square(board, every, seeds)
    board.facing[:] = arena.roomiest_facing[board.squares[:, options.racers]]
    if options.has_gem:
        place_boxes(board, every, dice_for(board, every, Purpose.OPENING, things))
    return board


def move(before: Board, seat: int, action: Array, moving: Array | None = None) -> Move:
    """One seat's move, from a (games,) int8 array of actions. A finished game stays as it is."""
    board = before.copy()
    options = before.options
    in_play = before.winner == NOBODY
    if moving is not None:
        in_play &= moving
    if np.count_nonzero(in_play) < len(in_play):
        action = pick(~in_play, terms.WAIT, action)
    if options.is_live:  # nobody fires on two turns running
        action = pick(board.has_fired[:, seat] & (action == terms.FIRE), terms.WAIT, action)
    bumped = fired = destroyed = took_gem = stole = np.zeros(len(action), bool)
    victim = crate = np.full(len(action), NOBODY, np.int8)

    chosen = action.tobytes()  # a rule is skipped when no game in the batch needs it
    if Action.LEFT in chosen or Action.RIGHT in chosen:
        turn_on_the_spot(board, seat, action)
    if Action.FORWARD in chosen or Action.BACK in chosen:
        stepped, bumped = step(board, seat, action)
        if some(underfoot := board.squares[:, options.crates] == board.squares[:, seat, None]):
            crate = take_crate(board, seat, underfoot & stepped[:, None])
    if Action.FIRE in chosen:
        fired, victim = resolve_shot(board, seat, action)
        destroyed = destroy_victim(board, seat, victim)
        if options.rule_set.steals:
            stole = steal_gem(board, seat, victim, destroyed)
        if options.rule_set.steals or not options.has_gem:
            declare_winner(board, seat, destroyed.nonzero()[0])
    if options.has_gem:
        took_gem = take_gem(board, seat, in_play)
    if seat in options.ships:
        update_aim(board, seat, in_play)
    if options.is_live:
        keep_time(board, seat, in_play, fired)
    else:
        end_turn(board, seat, in_play)
    outcome = Outcome(action, bumped, fired, victim, destroyed, crate, took_gem, stole, action)
    return Move(seat, before, board, outcome)


def end_turn(board: Board, seat: int, in_play: Array) -> None:
    """The last move of a turn begins the next."""
    players, ships = board.options.players, board.options.ships
    if not ships:
        moved_last = (board.turn - 2) % len(players) == seat
        board.turn += moved_last & in_play & (board.winner == NOBODY)
    elif seat == ships[-1]:
        board.turn += board.winner == NOBODY


def keep_time(board: Board, seat: int, in_play: Array, fired: Array) -> None:
    """At the live pace players move in any order, so a turn ends when every seat has moved."""
    board.has_fired[:, seat] = fired | board.has_fired[:, seat] & ~in_play
    board.aimed_for[:, seat] += in_play & (board.aimed_for[:, seat] < terms.LIVE_AIM_TURNS)
    board.aimed_for *= board.aim > 0
    board.has_moved[:, seat] |= in_play
    all_moved = np.logical_and.reduce(board.has_moved, axis=1)
    board.turn += all_moved & (board.winner == NOBODY)
    board.has_moved &= ~all_moved[:, None]


def turn_on_the_spot(board: Board, seat: int, action: Array) -> None:
    facing = board.facing[:, seat]
    facing += action == terms.RIGHT
    facing -= action == terms.LEFT
    facing &= 3


def step(board: Board, seat: int, action: Array) -> tuple[Array, Array]:
    """A step into a wall, pillar or racer is a bump."""
    backward = action == terms.BACK
    tried = backward | (action == terms.FORWARD)
    travelling = board.pose(seat)
    if some(backward):
        travelling ^= backward.view(np.int8) * 2
    destination = board.arena.next_square.take(travelling)
    # Where the way is solid the table gives the racer's own square, so one test serves for both.
    stepped = tried & np.logical_and.reduce(destination != board.squares[:, board.options.racers].T)
    board.squares[:, seat] = pick(stepped, destination, board.squares[:, seat])
    return stepped, tried ^ stepped


def take_crate(board: Board, seat: int, stepped_on: Array) -> Array:
    """Stepping onto a crate takes it, even with a full gauge, and another appears."""
    crate = np.full(len(board), NOWHERE, np.int8)
    games = any_of(stepped_on, 1).nonzero()[0]
    crate[games] = stepped_on[games].argmax(axis=1)
    for (name, most), refills in zip(GAUGES.items(), board.options.refills, strict=True):
        gauge = getattr(board, name)
        gauge[games, seat] = np.minimum(gauge[games, seat] + refills[crate[games]], most)
    seeds = dice_for(board, games, Purpose.CRATE, seat)
    board.squares[:, board.options.crates][games, crate[games]] = free_square(board, games, seeds)
    return crate


def resolve_shot(board: Board, seat: int, action: Array) -> tuple[Array, Array]:
    """A shot costs a round and hits the nearest racer in the row, unless that is a team-mate."""
    fired = (action == terms.FIRE) & (board.rounds[:, seat] > 0)
    victim = np.full(len(board), NOBODY, np.int8)
    games = fired.nonzero()[0]
    if len(games):
        board.rounds[:, seat] -= fired
        victim[games] = board.target(seat, games)
        is_hit = (victim == np.arange(len(board.options.seats), dtype=np.int8)[:, None]).T
        board.shield -= is_hit.view(np.int8) * terms.HIT_COST
        board.hit_by += is_hit * (seat - board.hit_by)
    return fired, victim


def destroy_victim(board: Board, seat: int, victim: Array) -> Array:
    """At no shield the victim is at once somewhere safe, with full gauges and no aim."""
    destroyed: Array = board.shield.min(axis=1) <= 0
    games = destroyed.nonzero()[0]
    if len(games):
        victims = victim[games]
        square = respawn_square(board, games, seat, victims)
        board.kills[games, seat] += 1
        board.deaths[games, victims] += 1
        board.squares[games, victims] = square
        board.facing[games, victims] = board.arena.roomiest_facing[square]
        board.rounds[games, victims] = terms.MAX_ROUNDS
        board.shield[games, victims] = terms.MAX_SHIELD
        board.aim[games, victims] = 0
    return destroyed


def steal_gem(board: Board, seat: int, victim: Array, destroyed: Array) -> Array:
    """Destroying a racer that has gems takes one, and both of their hint boxes move."""
    stole, games = destroyed.copy(), destroyed.nonzero()[0]
    stole[games] = board.gems[games, victim[games]] > 0
    if len(games := stole.nonzero()[0]):
        board.gems[games, seat] += 1
        board.gems[games, victim[games]] -= 1
        seats = np.arange(len(board.options.seats))
        both = (seats == seat) | (seats == victim[games, None])
        place_boxes(board, games, dice_for(board, games, Purpose.THEFT, seat), both)
    return stole


def take_gem(board: Board, seat: int, in_play: Array) -> Array:
    """Ending a move under the gem while it is in reach takes it, unless a theft has just won."""
    under_gem: Array = board.squares[:, seat] == board.squares[:, GEM]
    if not some(under_gem):
        return under_gem
    took_gem: Array = (
        under_gem & terms.gem_in_reach(board.turn) & in_play & (board.winner == NOBODY)
    )
    games = took_gem.nonzero()[0]
    if len(games):
        board.gems[games, seat] += 1
        seeds = dice_for(board, games, Purpose.GEM, seat)
        board.squares[games, GEM] = free_square(board, games, seeds)
        place_boxes(board, games, dice_for(board, games, Purpose.BOX, seat))
        declare_winner(board, seat, games)
    return took_gem


def declare_winner(board: Board, seat: int, games: Array) -> None:
    """In these games the seat wins at once if its side has enough gems or kills."""
    if len(games):
        scores = board.options.scores(board.gems[games], board.kills[games])
        board.winner[games[scores[:, seat] >= board.options.to]] = seat


def update_aim(board: Board, seat: int, in_play: Array) -> None:
    """A ship that has rounds and ends its move with a target is aimed."""
    aim, ranges = board.aim[:, seat], board.ranges_to_racers(seat)
    if some(aim) or some(ranges):
        takes_aim = (board.rounds[:, seat] > 0) & has_target(ranges, board.options, seat) & in_play
        board.aim[:, seat] = pick(takes_aim, FRESH_AIM, aim - ((aim > 0) & in_play))
