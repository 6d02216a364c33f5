"""The rules of Maze Wars, in the order of docs/wars.md. Each function plays every game at once.

`opening` and `move` are pure. The rules that they call change the new board in place.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from game.common.batch import Array, columns, pick, some
from game.wars.rules import terms
from game.wars.rules.arena import Arena
from game.wars.rules.match import Match
from game.wars.rules.placing import Purpose, dice_for, free_square, place_boxes, respawn_square
from game.wars.rules.state import Board, Move, Outcome, has_target
from game.wars.rules.terms import GEM, NOBODY, NOWHERE, RACERS, ROUND_CRATES, SHIELD_CRATES, Action

USUAL_MATCH = Match()
FRESH_AIM = 2  # aim survives one move without a target; the second clears it


def empty_board(arena: Arena, match: Match, seeds: Array, tunables: terms.Tunables) -> Board:
    games, racers = len(seeds), len(match.seats)
    timed = racers * match.is_live
    return Board(
        arena,
        match,
        tunables,
        seed=seeds.astype(np.uint64),
        turn=np.ones(games, np.int32),
        winner=np.full(games, NOBODY, np.int8),
        squares=columns(games, racers - terms.CRATES.start, NOWHERE, np.int16),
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


def opening(arena: Arena, seeds: Array, match: Match = USUAL_MATCH) -> Board:
    """Racers, crates and gem all on different squares, with full gauges and nobody aimed."""
    board, every = empty_board(arena, match, seeds, terms.Tunables()), np.arange(len(seeds))
    things = board.squares.shape[1]
    for thing in range(things if match.has_gem else things - 1):
        seeds = dice_for(board, every, Purpose.OPENING, thing)
        board.squares[:, thing] = free_square(board, every, seeds)
    board.facing[:] = arena.roomiest_facing[board.squares[:, RACERS]]
    if match.has_gem:
        place_boxes(board, every, dice_for(board, every, Purpose.OPENING, things))
    return board


def play_turn(
    board: Board, choose: Callable[[Board, int], Array], order: Sequence[int] | None = None
) -> list[Move]:
    """Every player chooses before any moves. A ship chooses on the board as it finds it.

    At the live pace, `order` may give the players who are still to move, in the order to take them.
    """
    players = board.match.players if order is None else order
    chosen, moves = {seat: choose(board, seat) for seat in players}, []
    in_order = ((seat, None) for seat in (*players, *board.match.ships))
    for seat, moving in order_of_moves(board) if order is None else in_order:
        action = chosen[seat] if seat in chosen else choose(board, seat)
        moves.append(Move(seat, board, *move(board, seat, action, moving)))
        board = moves[-1].after
    return moves


def order_of_moves(board: Board) -> Iterator[tuple[int, Array | None]]:
    """Players move before ships, and which player goes first passes on by one each turn.

    Gives each seat with a mask of the games in which it moves now, or None if it does in all.
    """
    players = board.match.players
    if len(players) > 1:
        first = (board.turn - 1) % len(players)
        for place, seat in enumerate(players + players[:-1]):
            if some(moving := (first <= place) & (place < first + len(players))):
                yield seat, moving
    elif players:
        yield players[0], None
    for seat in board.match.ships:
        yield seat, None


def move(
    before: Board, seat: int, action: Array, moving: Array | None = None
) -> tuple[Board, Outcome]:
    """One seat's move, from a (games,) int8 array of actions. A finished game stays as it is."""
    board, match, in_play = before.copy(), before.match, before.winner == NOBODY
    if moving is not None:
        in_play &= moving
    if np.count_nonzero(in_play) < len(in_play):
        action = pick(~in_play, terms.WAIT, action)
    if match.is_live:  # nobody fires on two turns running
        action = pick(board.has_fired[:, seat] & (action == terms.FIRE), terms.WAIT, action)
    bumped = fired = destroyed = stole = np.zeros(len(action), bool)
    took_rounds = took_shield = took_gem = bumped
    victim = np.full(len(action), NOBODY, np.int8)

    chosen = action.tobytes()  # a rule is skipped when no game in the batch needs it
    if Action.LEFT in chosen or Action.RIGHT in chosen:
        turn_on_the_spot(board, seat, action)
    if Action.FORWARD in chosen or Action.BACK in chosen:
        stepped, bumped = step(board, seat, action)
        took_rounds, took_shield = take_crate(board, seat, stepped)
    if Action.FIRE in chosen:
        fired, victim = resolve_shot(board, seat, action)
        destroyed = destroy_victim(board, seat, victim)
        if match.rules == terms.PLUNDER:
            stole = steal_gem(board, seat, victim, destroyed)
        if match.rules != terms.RACE:
            declare_winner(board, seat, destroyed.nonzero()[0])
    if match.has_gem:
        took_gem = take_gem(board, seat, in_play)
    if match.seats[seat] == terms.SHIP:
        update_aim(board, seat, in_play)
    if match.is_live:
        keep_time(board, seat, in_play, fired)
    else:
        end_turn(board, seat, in_play)
    took = took_rounds, took_shield, took_gem
    return board, Outcome(action, bumped, fired, victim, destroyed, *took, stole)


def end_turn(board: Board, seat: int, in_play: Array) -> None:
    """The last move of a turn begins the next."""
    players, ships = board.match.players, board.match.ships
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
    stepped = tried & np.logical_and.reduce(destination != board.squares[:, RACERS].T)
    board.squares[:, seat] = pick(stepped, destination, board.squares[:, seat])
    return stepped, tried ^ stepped


def take_crate(board: Board, seat: int, stepped: Array) -> tuple[Array, Array]:
    """Stepping onto a crate takes it, even with a full gauge, and another appears."""
    underfoot = board.squares == board.squares[:, seat, None]
    if not some(underfoot[:, terms.CRATES]):
        return (np.zeros(len(stepped), bool),) * 2
    took_rounds = underfoot[:, ROUND_CRATES].any(axis=1) & stepped
    took_shield = underfoot[:, SHIELD_CRATES].any(axis=1) & stepped
    games = (took_rounds | took_shield).nonzero()[0]
    topped_up = np.minimum(board.rounds[:, seat] + terms.ROUNDS_IN_A_CRATE, terms.MAX_ROUNDS)
    board.rounds[:, seat] = pick(took_rounds, topped_up, board.rounds[:, seat])
    board.shield[:, seat] = pick(took_shield, terms.MAX_SHIELD, board.shield[:, seat])
    crates = terms.CRATES.start + underfoot[games, terms.CRATES].argmax(axis=1)
    seeds = dice_for(board, games, Purpose.CRATE, seat)
    board.squares[games, crates] = free_square(board, games, seeds)
    return took_rounds, took_shield


def resolve_shot(board: Board, seat: int, action: Array) -> tuple[Array, Array]:
    """A shot costs a round and hits the nearest racer in the row, unless that is a team-mate."""
    fired = (action == terms.FIRE) & (board.rounds[:, seat] > 0)
    victim = np.full(len(board), NOBODY, np.int8)
    games = fired.nonzero()[0]
    if len(games):
        board.rounds[:, seat] -= fired
        victim[games] = board.target(seat, games)
        is_hit = (victim == np.arange(len(board.seats), dtype=np.int8)[:, None]).T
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
        seats = np.arange(len(board.seats))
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
        scores = board.match.scores(board.gems[games], board.kills[games])
        board.winner[games[scores[:, seat] >= board.match.to]] = seat


def update_aim(board: Board, seat: int, in_play: Array) -> None:
    """A ship that has rounds and ends its move with a target is aimed."""
    aim, ranges = board.aim[:, seat], board.ranges_to_racers(seat)
    if some(aim) or some(ranges):
        takes_aim = (board.rounds[:, seat] > 0) & has_target(ranges, board.match, seat) & in_play
        board.aim[:, seat] = pick(takes_aim, FRESH_AIM, aim - ((aim > 0) & in_play))
