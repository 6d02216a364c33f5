"""A move in tactics, in the order of docs/tactics.md.

`opening` and `move` are pure. The rules that they call change the new board in place.
"""

import numpy as np

from game.common import dice
from game.common.batch import Array, any_of, columns, count_down, pick, some
from game.wars.rules import moves as classic
from game.wars.rules import terms
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import CAMPING, GEARS, MINES_EACH, NO_GEAR, Trait
from game.wars.rules.options import Options
from game.wars.rules.placing import Purpose, dice_for, place_boxes
from game.wars.rules.stages import StageOptions
from game.wars.rules.state import Move, Outcome
from game.wars.rules.tactics import gear, stages, traits
from game.wars.rules.tactics.attacks import attack, has_fair_game, lock
from game.wars.rules.tactics.danger import hazards
from game.wars.rules.tactics.harm import arrive, strike
from game.wars.rules.tactics.placing import square_for_gear, square_for_racer, square_for_thing
from game.wars.rules.tactics.state import Play, TacticsBoard
from game.wars.rules.terms import FIRE, GEM, NOBODY, NOWHERE, PARRY, USE, WAIT, Action, Cause, Kind

_EVERY_ACTION = np.array(list(Action), np.int8)[:, None]


def empty_board(
    arena: Arena, options: Options, seeds: Array, tunables: terms.Tunables
) -> TacticsBoard:
    games, seats = len(seeds), len(options.seats)
    board = TacticsBoard(
        **vars(classic.empty_board(arena, options, seeds, tunables)),
        parry_in=columns(games, seats, 0),
        parry_up=columns(games, seats, 0),
        still_for=columns(games, seats, 0),
        gear=columns(games, seats, NO_GEAR),
        was_hot=columns(games, seats, False, bool),
        has_fallen=columns(games, seats, False, bool),
        shelling=columns(games, seats, NOWHERE, np.int16),
        moved_by=columns(games, seats, NOBODY),
        hits_dealt=columns(games, seats, 0, np.int32),
        hits_taken=columns(games, seats, 0, np.int32),
        drums=columns(games, len(arena.drums), NOWHERE, np.int16),
        mines=columns(games, len(options.players) * MINES_EACH, NOWHERE, np.int16),
        stunned=columns(games, seats * options.rule_set.is_stage, 0),
        arriving=columns(games, int(options.rule_set.is_stage), NOWHERE, np.int16),
    )
    board.rounds[:] = 0
    board.shield[:] = options.full_shields
    board.drums[:] = arena.drums
    board.has_moved = columns(games, seats, False, bool)
    board.has_fired = columns(games, seats, False, bool)
    board.aimed_for = columns(games, 0, 0)
    return board


def opening(arena: Arena, seeds: Array, options: Options) -> TacticsBoard:
    board = empty_board(arena, options, seeds, terms.Tunables())
    if isinstance(options, StageOptions):
        stages.set_out(board, options)
        return board
    every, things = np.arange(len(seeds)), board.squares.shape[1]
    offsets = dice.roll(dice_for(board, every, Purpose.GEAR, 0), 0, sides=len(GEARS))
    crates = dict(enumerate(options.crate_kinds, len(options.seats)))
    for thing in range(things if options.has_gem else things - 1):
        seeds = dice_for(board, every, Purpose.OPENING, thing)
        if thing < len(options.seats):
            board.squares[:, thing] = square_for_racer(board, every, seeds)
        elif thing in crates and crates[thing].gauge == Kind.GEAR:
            board.squares[:, thing] = square_for_gear(board, crates[thing].adds, seeds, offsets)
        else:
            board.squares[:, thing] = square_for_thing(board, every, seeds)
    board.facing[:] = arena.roomiest_facing[board.squares[:, options.racers]]
    if options.has_gem:
        place_boxes(board, every, dice_for(board, every, Purpose.OPENING, things))
    return board


def can_make(board: TacticsBoard, seat: int, action: Array) -> Array:
    """Whether each of (games,) or (n, games) actions can be made. A ship attacks only if locked."""
    hull, chosen = board.options.seat_hulls[seat], action.tobytes()
    can = np.ones(action.shape, bool)
    if any(step in chosen for step in terms.STEPS):
        # Where the way is solid the table gives the racer's own square, so one test does both.
        onward = _pose_after(board, seat, action) >> 2
        is_free = np.logical_and.reduce(board.blockers() != onward[..., None, :], axis=-2)
        can = is_free | ~terms.IS_STEP.take(action)
    if not hull.sidesteps:
        can &= (action != terms.SIDESTEP_LEFT) & (action != terms.SIDESTEP_RIGHT)
    if hull.is_moored:
        can &= action == WAIT
    if Action.FIRE in chosen:
        can &= (action != FIRE) | ~board.has_fired[:, seat] & (seat in board.options.players)
    if Action.PARRY in chosen:
        can &= (action != PARRY) | (board.parry_in[:, seat] == 0) & hull.parries
    if Action.USE in chosen:
        uses = np.flatnonzero(action == USE)
        can.put(uses, gear.can_use(board, uses % len(board), seat))
    return can


def possible_moves(board: TacticsBoard, seat: int) -> Array:
    """(games, actions) bool. A racer that is out can only wait."""
    can = can_make(board, seat, _EVERY_ACTION.repeat(len(board), axis=1))
    can &= board.shield[:, seat] > 0
    can[WAIT] = True
    return can.T


def move(before: TacticsBoard, seat: int, chosen: Array, moving: Array | None = None) -> Move:
    """A move that cannot be made is a wait, and a racer destroyed in this turn loses its move."""
    board = before.copy()
    play = Play(board, [])
    in_play = before.winner == NOBODY if moving is None else (before.winner == NOBODY) & moving
    acts = in_play & (before.shield[:, seat] > 0) & ~before.has_fallen[:, seat]
    no, nobody = np.zeros(len(chosen), bool), np.full(len(chosen), NOBODY, np.int8)
    action, took_gem = act(play, before, seat, chosen, acts) if some(acts) else (no + WAIT, no)
    end_turn(play, seat, in_play)
    fired = action == FIRE
    outcome = Outcome(action, no, fired, nobody, no, nobody, took_gem, no, chosen, play.records)
    return Move(seat, before, board, outcome)


def act(
    play: Play, before: TacticsBoard, seat: int, chosen: Array, acts: Array
) -> tuple[Array, Array]:
    """Returns the action as it was played, and whether it took the gem."""
    board, options, hull = play.board, before.options, before.options.seat_hulls[seat]
    is_awake = acts
    if options.rule_set.is_stage:
        is_awake = acts & (before.stunned[:, seat] == 0)
        board.stunned[:, seat] -= acts & ~is_awake
    action = pick(~is_awake, WAIT, chosen)
    action = pick(~can_make(before, seat, action), WAIT, action)
    if seat in options.ships:
        action = pick(acts & (before.aim[:, seat] > 0), FIRE, action)
    attacks = action == FIRE

    keep_time(play, seat, acts, action)
    if hull.traits:
        traits.before_a_move(play, action)
    step_or_turn(play, seat, action)
    if hull.traits:
        traits.after_a_move(play, action, board.squares[:, seat] != before.squares[:, seat])
        snap_shot(play, seat, traits.takes_a_snap_shot(play, action) & ~before.has_fired[:, seat])
    if some(attacks):
        attack(play, attacks.nonzero()[0], seat)
        board.aim[:, seat] *= ~attacks
        board.moved_by[:, seat] = pick(attacks, NOBODY, board.moved_by[:, seat])
    if Action.USE in action.tobytes():
        gear.use(play, (action == USE).nonzero()[0], seat)

    lives = is_awake & ~board.has_fallen[:, seat]
    picks_up = lives & ~attacks if hull.attack is Cause.RAM else lives
    take_crate(play, seat, picks_up & (board.squares[:, seat] != before.squares[:, seat]))
    settle(play, before.shield)
    took_gem = take_gem(board, seat, picks_up & (board.winner == NOBODY))
    if seat in options.ships:
        may_lock = lives & ~attacks & (action != PARRY) & (board.winner == NOBODY)
        if options.rule_set.is_stage:
            may_lock &= board.stunned[:, seat] == 0
        lock(play, may_lock, seat)
    return action, took_gem


def snap_shot(play: Play, seat: int, may_fire: Array) -> None:
    """A perk's shot at the end of a step or a turn. A rammer's is a bolt, so that it stays put."""
    board = play.board
    if len(games := (may_fire & (board.shield[:, seat] > 0)).nonzero()[0]):
        games = games[has_fair_game(board, games, seat, board.pose(seat).take(games))]
    if len(games):
        board.has_fired[games, seat] = True
        attack(play, games, seat, charges=False)


def keep_time(play: Play, seat: int, acts: Array, action: Array) -> None:
    """An attack leaves a racer hot for a move. A ship's parry lasts until its next."""
    board, is_ship = play.board, seat in play.board.options.ships
    board.has_fired[:, seat] = (action == FIRE) | board.has_fired[:, seat] & ~acts
    board.parry_in[:, seat] -= acts & (board.parry_in[:, seat] > 0)
    if is_ship:
        board.parry_up[:, seat] *= ~acts
    if Action.PARRY in action.tobytes():
        games = (action == PARRY).nonzero()[0]
        board.parry_in[games, seat] = board.options.seat_hulls[seat].parry_rest
        board.parry_up[games, seat] = 2 if board.options.is_live and not is_ship else 1
        play.note_racer(Kind.PARRY, games, seat)


def step_or_turn(play: Play, seat: int, action: Array) -> None:
    board, chosen = play.board, action.tobytes()
    if not any(each in chosen for each in (*terms.STEPS, Action.LEFT, Action.RIGHT)):
        return
    pose = _pose_after(board, seat, action)
    stepped = (pose >> 2 != board.squares[:, seat]).nonzero()[0]
    turned = (pose & 3 != board.facing[:, seat]).nonzero()[0]
    board.squares[:, seat], board.facing[:, seat] = pose >> 2, pose & 3
    play.note_racer(Kind.STEP, stepped, seat)
    play.note_racer(Kind.TURN, turned, seat)
    arrive(play, stepped, seat)


def _pose_after(board: TacticsBoard, seat: int, action: Array) -> Array:
    table = board.arena.pose_after
    return table.take(action * np.int32(table.shape[1]) + board.pose(seat), mode="clip")


def take_crate(play: Play, seat: int, has_arrived: Array) -> None:
    """A red one mends one shield. Only a player takes gear, which replaces any that it holds."""
    board, options = play.board, play.board.options
    crates = board.squares[:, options.crates]
    if not (
        some(has_arrived) and some(underfoot := (board.squares[:, seat] == crates.T) & has_arrived)
    ):
        return
    for crate, kind in enumerate(options.crate_kinds):
        games = underfoot[crate].nonzero()[0]
        if not len(games) or (kind.gauge == Kind.GEAR and seat in options.ships):
            continue
        if kind.gauge == Kind.GEAR:
            board.gear[games, seat] = kind.adds
        else:
            mended = board.shield[games, seat] + kind.adds
            board.shield[games, seat] = np.minimum(mended, options.full_shields[seat])
        play.note_racer(Kind(kind.gauge), games, seat)
        seeds = dice_for(board, games, Purpose.CRATE, seat)
        is_replaced = options.rule_set.returns
        crates[games, crate] = square_for_thing(board, games, seeds) if is_replaced else NOWHERE


def take_gem(board: TacticsBoard, seat: int, may_take: Array) -> Array:
    options, square, gem = board.options, board.squares[:, seat], board.squares[:, GEM]
    took_gem: Array = may_take & (square == gem)
    if options.rule_set.is_stage and seat in options.ships:
        took_gem[:] = False
    elif options.has_gem and Trait.TRACTOR in options.seat_hulls[seat].traits:
        took_gem = may_take & (board.arena.apart(square, gem) <= traits.TRACTOR_REACH)
    elif some(took_gem):
        took_gem &= terms.gem_in_reach(board.turn)
    if len(games := took_gem.nonzero()[0]):
        board.gems[games, seat] += 1
        if options.rule_set.returns:
            seeds = dice_for(board, games, Purpose.GEM, seat)
            board.squares[games, GEM] = square_for_thing(board, games, seeds)
            place_boxes(board, games, dice_for(board, games, Purpose.BOX, seat))
        classic.declare_winner(board, seat, games)
    return took_gem


def settle(play: Play, shields_before: Array) -> None:
    """Once all of the hits have landed, the destroyed come back, and a game may be won."""
    board = play.board
    if not some(is_wrecked := (board.shield <= 0) & (shields_before > 0)):
        return
    if board.options.rule_set.is_stage:
        is_wrecked = stages.settle(play, is_wrecked)
    games = any_of(is_wrecked, 1).nonzero()[0]
    for seat in any_of(is_wrecked, 0).nonzero()[0].tolist():
        clear_wreck(board, is_wrecked[:, seat].nonzero()[0], seat)
    if board.options.rule_set.returns:
        scores = board.options.scores(board.gems[games], board.kills[games])
        is_won = scores.max(axis=1) >= board.options.to
        declare_best(board, games[is_won], scores[is_won])
    elif not board.options.rule_set.is_stage:
        declare_last_side(board, games, shields_before[games] > 0)


def clear_wreck(board: TacticsBoard, games: Array, seat: int) -> None:
    """It comes back whole, cool and unlocked, with its parry ready and no gear, if it does."""
    for state in board.has_fired, board.parry_in, board.parry_up, board.still_for, board.gear:
        state[games, seat] = 0
    if board.options.rule_set.is_stage:
        board.stunned[games, seat] = 0
    board.hit_by[games, seat] = board.moved_by[games, seat] = NOBODY
    if board.options.rule_set.returns:
        square = square_for_racer(board, games, dice_for(board, games, Purpose.RESPAWN, seat))
        board.squares[games, seat] = square
        board.facing[games, seat] = board.arena.roomiest_facing[square]
        board.shield[games, seat] = board.options.full_shields[seat]


def declare_last_side(board: TacticsBoard, games: Array, was_flying: Array) -> None:
    """The last side with a racer wins. If the last go at once, the one that dealt most hits."""
    is_mate = ~board.options.is_rival[:, :-1]
    is_left = (board.shield[games] > 0) @ is_mate
    is_over = ~(is_left & (is_left @ ~is_mate)).any(axis=1)
    dealt = board.hits_dealt[games] @ is_mate
    merits = np.where(
        is_left.any(axis=1, keepdims=True), is_left, (dealt + 1) * (was_flying @ is_mate)
    )
    declare_best(board, games[is_over], merits[is_over])


def declare_best(board: TacticsBoard, games: Array, merits: Array) -> None:
    """Of the side with the most, its first seat. Between equals the dice decide."""
    if len(games):
        firsts = np.array([side[0] for side in board.options.sides])
        luck = dice.roll(dice_for(board, games, Purpose.TIE, 0)[:, None], firsts, sides=2**14)
        board.winner[games] = (merits.astype(np.int64) * 2**14 + luck).argmax(axis=1)


def end_turn(play: Play, seat: int, in_play: Array) -> None:
    """Once every seat has moved, vents and the edge hit whoever is on them."""
    board = play.board
    board.has_moved[:, seat] |= in_play
    if not some(all_moved := np.logical_and.reduce(board.has_moved, axis=1)):
        return
    ends, shields = all_moved & (board.winner == NOBODY), board.shield.copy("F")
    for by, games, is_deadly in hazards(board):
        racers = board.racers().T.take(games, axis=1).T
        is_on = np.take_along_axis(is_deadly, racers, axis=1) & (racers >= 0) & ends[games, None]
        nobody = np.full(len(games), NOBODY, np.int8)
        strike(play, games, is_on.T, nobody, by, np.zeros(len(games), np.int8))
    settle(play, shields)
    if board.options.rule_set.arrivals:
        landed = stages.land_ships(play, ends & (board.winner == NOBODY))
        settle(play, landed)  # since a mine may destroy one as it lands
        stages.call_ships(board, ends & (board.winner == NOBODY))

    goes_on = ~all_moved[:, None]
    board.still_for += ends[:, None] & (board.still_for < CAMPING) & (board.shield > 0)
    for player in board.options.players:
        parry_up = board.parry_up[:, player]
        parry_up[:] = pick(ends, count_down(parry_up), parry_up)
    board.was_hot = board.was_hot & goes_on | board.has_fired & ~goes_on
    board.has_moved &= goes_on
    board.has_fallen &= goes_on
    board.turn += ends & (board.winner == NOBODY)
