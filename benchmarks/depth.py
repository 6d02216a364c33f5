"""Plays docs/balance.md's tables of tactics and the gauntlet, and checks each against its band.

    python -m benchmarks.depth [TABLE ...]

Exits with 1 if a figure is outside its band.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from benchmarks import campers, gauntlet, turns
from benchmarks.balance import ANY, Band, Figure, print_tables, spread
from game.wars.arenas import arena_for
from game.wars.learning.simulation import play_out
from game.wars.match.world import World, play_turn, start_world, world_on
from game.wars.minds.tactics import planner
from game.wars.rules.hulls import GEAR_NAMES, HULLS
from game.wars.rules.options import options_from
from game.wars.rules.state import Board
from game.wars.rules.tactics.danger import danger
from game.wars.rules.tactics.state import TacticsBoard
from game.wars.rules.terms import ACTION_NAMES, NOBODY, PACES, STYLES, Action

STANDARD_ROOM = {
    "style": "tactics",
    "rules": "last",
    "arena": "room",
    "seats": "player,ship,ship,ship,ship",
    "teams": "1,2,2,2,2",
    "hulls": "scout,gunner,gunner,gunner,gunner",
}
ROOMS, GAMES_IN_EACH = 24, 50  # a batch shares its arena, so each room is played from many openings
LONGEST_GAME = 600  # turns, after which it counts as unfinished
SIDESTEPS = (Action.SIDESTEP_LEFT, Action.SIDESTEP_RIGHT)
A_TENTH_FEWER: Band = (0, 90)

Counts = Counter[str]


def play(world: World, watch: Any = None) -> Counts:
    """Seat 0's totals. `watch` is given each turn's board and moves, and returns more counts."""
    counts = Counts(games=len(world.board))
    for _ in range(LONGEST_GAME):
        before = world
        world, moves = play_turn(world)
        counts["turns"] += len(world.board)
        counts.update(watch(before, moves) if watch else {})
        is_over = world.board.winner != NOBODY
        counts["wins"] += int(np.isin(world.board.winner, world.board.options.sides[0]).sum())
        if is_over.all():
            return counts
        if is_over.any():
            world = world.only((~is_over).nonzero()[0])
    counts["unfinished"] = len(world.board)
    return counts


def in_a_room(
    room: int, without: Any = (), gear: int = 0, traps: bool = False, **given: Any
) -> Counts:
    options = options_from(**STANDARD_ROOM, **given)
    seeds = range(room * GAMES_IN_EACH, (room + 1) * GAMES_IN_EACH)
    world = start_world(options, seeds, arena_for(options, seeds[0])[0])
    assert isinstance(world.board, TacticsBoard)
    world.board.gear[:, 0] = gear
    if without:
        mind = world.minds[0]._replace(decide=partial(planner.decide, look=2, without=without))
        world = replace(world, minds=(mind, *world.minds[1:]))
    return play(world, partial(watch_the_room, traps=traps))


def watch_the_room(world: World, moves: Any, traps: bool) -> Counts:
    before, after, action = world.board, moves[-1].after, moves[0].outcome.action
    assert isinstance(before, TacticsBoard)
    hits = after.hits_taken[:, 0] - before.hits_taken[:, 0]
    counts = Counts(hits=int(hits.sum()), busy=int(gauntlet.is_busy(moves).sum()))
    counts.update(ACTION_NAMES[each] for each in action.tolist())
    threatened = danger(before)[np.arange(len(before)), before.squares[:, 0]].nonzero()[0]
    if traps and len(threatened):
        tries = world.only(threatened.repeat(len(Action)))
        tried, _ = play_turn(tries, {0: np.resize(np.int8(list(Action)), len(tries.board))})
        is_hit = hits_taken(tried.board) > hits_taken(tries.board)
        counts["threatened"] = len(threatened)
        counts["trapped"] = int(is_hit.reshape(-1, len(Action)).all(axis=1).sum())
    return counts


def hits_taken(board: Board) -> Any:
    assert isinstance(board, TacticsBoard)
    return board.hits_taken[:, 0]


def in_rooms(**given: Any) -> Counts:
    return sum(spread(partial(in_a_room, **given), range(ROOMS)), Counts())


def percent(counts: Counts, part: str, whole: str = "games") -> float:
    return 100 * counts[part] / counts[whole]


def room() -> Iterator[Figure]:
    """The standard room. Hits are for a hundred games, and the last column is in percent."""

    def row(name: str, counts: Counts, wins: Band = ANY) -> Iterator[Figure]:
        yield name, "wins", percent(counts, "wins"), wins
        yield name, "hits", percent(counts, "hits"), ANY
        yield name, "turns", counts["turns"] / counts["games"], ANY

    yield from row("the masher", in_rooms(pilot="masher"), (0, 15))
    looks = {look: in_rooms(look=look, traps=look == 2) for look in (1, 2, 3)}
    for look, counts in looks.items():
        yield from row(name := f"looking {look} ahead", counts, (85, 100) if look == 2 else ANY)
        if look > 1:
            yield name, "against", 100 * counts["hits"] / looks[look - 1]["hits"], (0, 80)
    usual = looks[2]
    for name, without in (("with no sidestep", SIDESTEPS), ("with no parry", (Action.PARRY,))):
        yield from row(name, counts := in_rooms(without=without))
        yield name, "against", 100 * counts["hits"] / usual["hits"], (150, np.inf)
    for gear, name in list(enumerate(GEAR_NAMES))[1:]:
        yield from row(f"with a {name}", counts := in_rooms(gear=gear))
        fewer = min(counts[part] / usual[part] for part in ("hits", "turns"))
        yield f"with a {name}", "against", 100 * fewer, A_TENTH_FEWER
    yield "busy turns", "against", percent(usual, "busy", "turns"), (50, 100)
    yield "threats with no way out", "against", percent(usual, "trapped", "threatened"), (0, 10)
    commonest = max(ACTION_NAMES, key=usual.__getitem__)
    yield f"commonest move: {commonest}", "against", percent(usual, commonest, "turns"), (0, 35)


def in_a_hall(given: dict[str, Any], games: int = 400) -> Counts:
    return play(start_world(options_from(style="tactics", hall=13, **given), range(games)))


def duels() -> Iterator[Figure]:
    """The first of two planners, against a scout, in a hunt in a hall of 13."""
    hulls = [name for name, hull in HULLS.items() if not hull.is_for_ships]
    cases = [(hull, PACES[0]) for hull in hulls] + [("scout", PACES[1])]
    duel = {"rules": "hunt", "seats": "player,player"}
    games = [duel | {"hulls": f"{hull},scout", "pace": pace} for hull, pace in cases]
    for (hull, pace), counts in zip(cases, spread(in_a_hall, games), strict=True):
        name, band = f"{hull} at {pace}", (45, 55) if hull == "scout" else (35, 65)
        yield name, "wins", percent(counts, "wins"), band
        yield name, "unfinished", percent(counts, "unfinished"), (0, 5)
        yield name, "turns", counts["turns"] / counts["games"], ANY


def ships() -> Iterator[Figure]:
    """The planner's wins against three ships in a hall of 13."""
    bands = {"easy": ANY, "normal": (60, 85), "hard": ANY, "master": (25, 50)}
    cases = list(product(bands, ("hunt", "plunder")))
    games = [{"difficulty": difficulty, "rules": rules} for difficulty, rules in cases]
    for (difficulty, rules), counts in zip(cases, spread(in_a_hall, games), strict=True):
        yield difficulty, rules, percent(counts, "wins"), bands[difficulty]


def against_a_camper(case: tuple[str, str, str], games: int = 400) -> Counts:
    style, camper, arena = case
    duel = {"rules": "hunt", "seats": "ship,player", "difficulty": "master"}
    world = start_world(options_from(**duel, style=style, arena=arena), range(games))
    mind = getattr(campers, camper.replace(" ", "_"))(world.board.arena)
    return play(world_on(world.board, (world.minds[0], mind)))


def camping() -> Iterator[Figure]:
    """One master's wins in a hunt against a bot that camps."""
    cases = list(product(STYLES, ("in a corner", "down a doorway"), ("hall", "rooms")))
    for (style, camper, arena), counts in zip(cases, spread(against_a_camper, cases), strict=True):
        yield f"{camper}, in the {arena}", style, percent(counts, "wins"), (70, 100)


def full_batch(rules: str) -> Iterator[int]:
    """Each turn's count of games in play, as `simulate` plays them and replaces those that end."""
    options = options_from(style="tactics", seats="ship,ship,ship,ship", rules=rules)
    arena, _ = arena_for(options, 0)
    for moves, _ in play_out(partial(start_world, options, arena=arena), range(10**9), arena):
        yield int(np.count_nonzero(moves[0].before.winner == NOBODY))


def speed() -> Iterator[Figure]:
    """Turns a second of four ships in a batch, and that in MiniGrid's steps."""
    minigrid = partial(turns.single_env, f"minigrid:{turns.MINIGRID}")
    for rules in ("race", "hunt"):
        batch = islice(full_batch(rules), 60, None)  # by when games are ending
        samples = [(turns.per_second(partial(next, batch)), minigrid()) for _ in range(9)]
        ours, theirs = np.median(samples, axis=0)
        yield rules, "turns a second", ours, ANY
        yield rules, "times MiniGrid", ours / theirs, (80, np.inf)


if __name__ == "__main__":
    sys.exit(
        print_tables(
            __doc__,
            (room, duels, ships, camping, speed, gauntlet.runs, gauntlet.hulls, gauntlet.perks),
        )
    )
