"""A run's rules: one stage after another, with choices between. The stages' own are tactics'."""

import struct
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from game.common.dice import MAX_SEED, Dice
from game.common.replay import Data, Replay
from game.common.runs.rules import Command
from game.wars.gauntlet.foes import FOES
from game.wars.gauntlet.perks import FULL_SHIELD, fitted
from game.wars.gauntlet.route import Room, Route, Ship, route_from
from game.wars.gauntlet.standing import Phase, Standing, Visit, offers, score_of
from game.wars.match import recording, stored
from game.wars.rules import turns
from game.wars.rules.hulls import Hull
from game.wars.rules.options import Options
from game.wars.rules.rule_sets import STAGE_RULES, TACTICS_CRATES
from game.wars.rules.seats import MOST_SEATS, PLAYER, SHIP, Seat
from game.wars.rules.stages import Briefing, StageOptions
from game.wars.rules.state import Board, Move
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import NOBODY, TACTICS, YOU, Cause, Kind

# A command is a byte for each seat. Between stages the first is one of these, plus which.
TAKE, MEND, ENTER, GIVE_UP = 128, 132, 136, 140
STAGE_DICE = 3
SHIPS_OWN = (Cause.BOLT, Cause.RAM, Cause.BEAM, Cause.SHELL, Cause.DRUM)


class State(NamedTuple):
    standing: Standing
    board: Board  # of the latest stage


class Rules:
    packing = struct.Struct("<" + "B" * MOST_SEATS)
    command_limits: Sequence[tuple[int, int]] = [(0, GIVE_UP)] * MOST_SEATS

    def __init__(self, route: Route, options: Options, seed: int) -> None:
        self.route, self.options, self.seed = route, options, seed
        self.arena_of = cache(Room.arena)  # so that its tables are made only once
        self.opening = State(first := Standing(perks=route.perks), self.board_for(first))

    @classmethod
    def of(cls, replay: Replay) -> "Rules":
        return cls(route_from(replay.level), stored.checked_options(replay.options), replay.seed)

    def room_of(self, standing: Standing) -> Room:
        return self.route.stages[standing.stage].rooms[standing.visits[-1].room]

    def board_for(self, standing: Standing) -> Board:
        """As the latest stage opens."""
        seed = Dice(self.seed, STAGE_DICE, standing.stage).below(MAX_SEED)
        arena = self.arena_of(self.room_of(standing))
        return turns.opening(arena, np.array([seed], np.uint64), self.options_for(standing))

    def options_for(self, standing: Standing) -> StageOptions:
        room, own = self.room_of(standing), self.options
        crates = tuple(k for k in TACTICS_CRATES if (k.gauge, k.adds) == (Kind.GEAR, room.crate))
        hull = fitted(own.hull, standing.perks)
        if own.is_school:  # where any mistake ends a lesson
            hull = hull._replace(shield=1, parries=room.parries)
        noun = "Lesson" if own.is_school else "Stage"
        return StageOptions(
            style=TACTICS,
            rules=room.rules,
            to=1,
            difficulty=room.difficulty,
            seats=(Seat(PLAYER, 1), *[Seat(SHIP, 2)] * len(room.ships)),
            pilot=own.pilot,
            look=own.look,
            fitted=(hull, *map(_hull, room.ships)),
            stage_rules=STAGE_RULES[room.rules]._replace(
                crates=crates, edge_from=room.edge_from, arrivals=room.arrivals
            ),
            briefing=Briefing(
                f"{noun} {standing.stage + 1} of {len(self.route.stages)}",
                room.task,
                self.route.stages[standing.stage].news,
                standing.perks,
                room.verbs,
            ),
            shield=1 if own.is_school else standing.shield,
            gear=standing.gear,
            waiting=room.waiting,
            places=room.places,
            gem=room.gem,
        )

    def step(self, state: State, command: Command) -> tuple[State, list[Move]]:
        """A command that does not suit the moment does nothing."""
        standing, board = state
        if command[0] >= TAKE or standing.phase is not Phase.FIGHT:
            after = self.after_choosing(standing, command[0])
            opens = after.phase is Phase.FIGHT and standing.phase is Phase.FORK
            return State(after, self.board_for(after) if opens else board), []
        board, moves = recording.Rules(board).step(board, command[: len(board.options.seats)])
        return State(self.after_a_turn(standing, moves), board), moves

    def after_choosing(self, standing: Standing, choice: int) -> Standing:
        phase = standing.phase
        if choice == GIVE_UP and not standing.is_over:
            return replace(standing, phase=Phase.LOST)
        if phase is Phase.OFFER and choice == MEND:
            mended = _mended(standing, self.route.mending)
            return replace(mended, phase=Phase.FORK)
        if phase is Phase.OFFER and choice - TAKE in range(len(on := offers(self.route, standing))):
            return replace(standing, phase=Phase.FORK, perks=(*standing.perks, on[choice - TAKE]))
        if phase is Phase.FORK and choice - ENTER in range(len(self.rooms_ahead(standing))):
            return self.entering(standing, choice - ENTER)
        return standing

    def entering(self, standing: Standing, room: int) -> Standing:
        visits = *standing.visits[: standing.cleared], Visit(room)
        return replace(standing, phase=Phase.FIGHT, visits=visits, last_blow=None)

    def rooms_ahead(self, standing: Standing) -> tuple[Room, ...]:
        """After a lesson that has gone wrong, that is the same one."""
        return self.route.stages[standing.cleared].rooms

    def after_a_turn(self, standing: Standing, moves: Sequence[Move]) -> Standing:
        board, room, visit = moves[-1].after, self.room_of(standing), standing.visits[-1]
        assert isinstance(board, TacticsBoard)
        standing = _with(
            standing,
            turns=visit.turns + 1,
            hits=int(board.hits_taken[0, YOU]),
            turned=visit.turned + sum(_turned(move, len(room.flying)) for move in moves),
            parried=visit.parried + sum(map(_parried, moves)),
            is_cleared=bool(board.winner[0] == YOU),
            points=room.prize.points * int(board.winner[0] == YOU),
        )
        if board.winner[0] == NOBODY:
            return standing
        is_school = self.options.is_school
        if board.winner[0] != YOU:
            phase = Phase.FORK if is_school else Phase.LOST
            return replace(standing, phase=phase, shield=0, last_blow=_last_blow(moves))
        prize, phase = room.prize, Phase.OFFER if offers(self.route, standing) else Phase.FORK
        cleared = replace(
            standing,
            phase=Phase.WON if standing.cleared == len(self.route.stages) else phase,
            shield=int(board.shield[0, YOU]),
            gear=prize.gear or int(board.gear[0, YOU]),
            perks=tuple(dict.fromkeys(filter(None, (*standing.perks, prize.perk)))),
        )
        return _mended(cleared, prize.mends)

    def result(self, state: State) -> Data | None:
        standing = state.standing
        if not standing.is_over:
            return None
        return {
            "winner": YOU if standing.phase is Phase.WON else YOU + 1,
            "turns": standing.turns,
            "cleared": standing.cleared,
            "score": sum(score_of(standing)),
        }

    def state_bytes(self, state: State) -> bytes:
        return msgspec.json.encode(state.standing) + stored.board_bytes(state.board)


def command_for(*bytes_: int) -> Command:
    return (*bytes_, *[0] * MOST_SEATS)[:MOST_SEATS]


def stage_starts(replay: Replay) -> list[int]:
    """The tick at which each stage opens."""
    firsts = enumerate(replay.commands[::MOST_SEATS], 1)
    return [0, *(tick for tick, choice in firsts if ENTER <= choice < GIVE_UP)]


def _hull(ship: Ship) -> Hull:
    return FOES[ship.hull]._replace(shield=ship.shield)


def _with(standing: Standing, **changes: object) -> Standing:
    """With changes to its latest visit."""
    return replace(
        standing, visits=(*standing.visits[:-1], replace(standing.visits[-1], **changes))
    )


def _mended(standing: Standing, shield: int) -> Standing:
    return replace(standing, shield=min(standing.shield + shield, FULL_SHIELD))


def _turned(move: Move, first_ships: int) -> int:
    """A ship that arrived later scores nothing."""
    return sum(
        each.by in SHIPS_OWN
        and each.victim not in (YOU, move.seat)
        and bool(each.victim <= first_ships and not move.before.deaths[0, each.victim])
        for each in (move.hits() if move.seat != YOU else ())
    )


def _parried(move: Move) -> int:
    sent_back = (r for r in move.outcome.records if (r.kind, r.by) == (Kind.ATTACK, Cause.PARRY))
    return sum(each.seat == YOU for each in sent_back)


def _last_blow(moves: Sequence[Move]) -> tuple[str, str]:
    move, blow = [(m, each) for m in moves for each in m.hits() if each.victim == YOU][-1]
    is_a_ships = move.seat != YOU and blow.by in SHIPS_OWN[:-1]
    return str(blow.by), move.before.options.seat_hulls[move.seat].name * is_a_ships
