"""Plays the tables in docs/balance.md, and checks each figure against its band.

    python -m benchmarks.balance [TABLE ...]

Exits with 1 if a figure is outside its band.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from rich.console import Console
from rich.table import Table

from game.common.contract import Request
from game.wars.arenas import arena_for
from game.wars.learning.simulation import Totals, play_out, simulate
from game.wars.match.world import World, start_world
from game.wars.minds.choosing import expert_mind
from game.wars.minds.expert.skill import expert_skill
from game.wars.rules.options import EXPERT, options_from
from game.wars.rules.rivals import TEMPERS, tempers
from game.wars.rules.rule_sets import CLASSIC_RULES
from game.wars.rules.state import Move
from game.wars.rules.terms import BUNDLED, DIFFICULTIES, LIVE, NOBODY, PACES, WAIT
from game.wars.tour import STAGES

Band = tuple[float, float]
Figure = tuple[str, str, float, Band]  # its row, its column, its value and its band
ANY: Band = (0, float("inf"))

SCRIPT_BANDS: dict[str, tuple[dict[str, Any], Band]] = {
    "easy": ({"difficulty": "easy"}, (75, 100)),
    "normal": ({}, (52, 60)),
    "hard": ({"difficulty": "hard"}, (0, 25)),
    "attention 1": ({"attention": 1}, (25, 45)),
    "ships ignore the gem": ({"ships_ignore_gem": True}, (99, 100)),
}
FIGHT_BANDS = {"easy": (85, 100), "normal": (55, 75), "hard": (30, 50), "master": (0, 30)}
RACE_BANDS = {"easy": ANY, "normal": (90, 100), "hard": ANY, "master": (0, 30)}
# The figure that sets each temper apart, as a count and what it is a percentage of.
TRAITS = {
    "runner": ("turns on which it fires", "shots", "turns"),
    "hunter": ("hits outside duels on the leader", "on leader", "hits"),
    "lurker": ("turns spent lying in wait", "waits", "turns"),
    "avenger": ("hits outside duels on its last attacker", "on attacker", "hits"),
}


def spread(job: Any, arguments: Iterable[Any]) -> list[Any]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(job, arguments))


def share(totals: Totals, seat: int = 0) -> float:
    return 100 * totals.wins[seat] / totals.games


def script(games: int = 30_000) -> Iterator[Figure]:
    """The script's wins in a race, in percent."""
    for row, (options, band) in SCRIPT_BANDS.items():
        totals, is_normal = (
            simulate(Request(options_from(**options)), range(games)),
            row == "normal",
        )
        on_script = 100 * totals.ship_hits_on_player / totals.ship_hits
        yield row, "wins", share(totals), band
        yield row, "turns", totals.ticks / games, ANY
        yield (
            row,
            "ships' hits",
            1000 * totals.ship_hits / totals.ticks,
            (200, 450) if is_normal else ANY,
        )
        yield row, "on the script", on_script, (25, 40) if is_normal else ANY
        yield row, "unfinished", totals.unfinished, (0, 0)


def expert(games: int = 4000) -> Iterator[Figure]:
    """The expert's wins in the hall, in percent."""
    for rules in CLASSIC_RULES:
        wins = {}
        for difficulty in DIFFICULTIES:
            totals = simulate(
                Request(options_from(difficulty=difficulty, rules=rules, pilot=EXPERT)),
                range(games),
            )
            wins[difficulty] = share(totals)
            yield (
                difficulty,
                rules,
                share(totals),
                (RACE_BANDS if rules == "race" else FIGHT_BANDS)[difficulty],
            )
        for row, lack, most in (
            ("normal, never firing", {"fires": False}, wins["normal"] / 3),
            ("normal, never dodging", {"dodging": 0}, wins["normal"] - 5),
        ):
            yield (
                row,
                rules,
                share(handicapped(rules, games, lack)),
                ANY if rules == "race" else (0, most),
            )
        totals = simulate(Request(options_from(rules=rules, pace=LIVE)), range(games))
        yield "normal, live", rules, share(totals), (55, 85)
        totals = simulate(
            Request(options_from(rules=rules, seats="player," * 4, pilot=EXPERT)), range(games)
        )
        for seat in range(4):
            yield f"seat {seat} of four experts", rules, share(totals, seat), (22, 28)


def handicapped(rules: str, games: int, lack: dict[str, Any]) -> Totals:
    options, totals = options_from(rules=rules), Totals(wins=[0] * 4, forfeits=[0] * 4)
    arena, _ = arena_for(options, 0)
    mind = expert_mind(replace(expert_skill(options.rule_set), **lack), arena, options)

    def start(seeds: range) -> World:
        world = start_world(options_from(rules=rules, pilot=EXPERT), seeds)
        return replace(world, minds=(mind, *world.minds[1:]))

    for _, ended in play_out(start, range(games), arena):
        if ended is not None:
            totals.count_games(ended)
    return totals


def arenas(games: int = 1000) -> Iterator[Figure]:
    """The expert's wins on normal, in percent."""
    for name in BUNDLED:
        unfinished = 0
        for rules in CLASSIC_RULES:
            totals = simulate(
                Request(options_from(rules=rules, arena=name, pilot=EXPERT)), range(games)
            )
            unfinished += totals.unfinished
            yield name, rules, share(totals), (40, 100)
        yield name, "unfinished", unfinished, (0, 0)


def seats(games: int = 2000) -> Iterator[Figure]:
    """The first seat's share of the wins between two equal minds, in percent."""
    equals = {
        "experts": {"seats": "player,player", "pilot": EXPERT},
        "easy ships": {"seats": "ship,ship", "difficulty": "easy"},
        "masters": {"seats": "ship,ship", "difficulty": "master"},
    }
    for rules, arena, pace, name in product(CLASSIC_RULES, ("hall", "warren"), PACES, equals):
        options = options_from(rules=rules, arena=arena, pace=pace, **equals[name])
        wins = simulate(Request(options), range(games)).wins
        yield f"{rules}, {arena}", f"{name}, {pace}", 100 * wins[0] / sum(wins), (45, 55)


def temper(games: int = 4000) -> Iterator[Figure]:
    """What ships of each temper do on normal, in percent."""
    for rules in "plunder", "hunt":
        options, counts = options_from(rules=rules), Counter[tuple[str, str]]()
        for moves, _ in play_out(
            partial(start_world, options), range(games), arena_for(options, 0)[0]
        ):
            for move in moves[1:]:
                counts.update(habits_in(move))
        for own, (row, count, whole) in TRAITS.items():
            shares = {each: 100 * counts[each, count] / counts[each, whole] for each in TEMPERS}
            others = [value for each, value in shares.items() if each != own]
            apart = (0, min(others) / 1.1) if own == "runner" else (1.1 * max(others), 100)
            for each, value in shares.items():
                yield f"{rules}: {row}", each, value, apart if each == own else ANY


def habits_in(move: Move) -> dict[tuple[str, str], int]:
    seat, board, _, outcome = move
    games, in_play, is_hit = np.arange(len(board)), board.winner == NOBODY, outcome.victim != NOBODY
    scores = np.delete(all_scores := board.options.scores(board.gems, board.kills), seat, axis=1)
    leads = (all_scores[games, outcome.victim] == scores.max(axis=1)) & (scores.max(axis=1) > 0)
    is_hit &= board.facing[games, outcome.victim] != board.facing[:, seat] ^ 2  # and so no duel
    habits = {
        "turns": in_play,
        "shots": outcome.fired,
        "hits": is_hit,
        "on leader": is_hit & leads,
        "on attacker": is_hit & (outcome.victim == board.hit_by[:, seat]),
        "waits": in_play & (outcome.action == WAIT) & (board.target(seat, games) == NOBODY),
    }
    own = tempers(board.seed, board.options, seat)
    return {
        (name, habit): int(count)
        for habit, shown in habits.items()
        for name, count in zip(TEMPERS, np.bincount(own[shown], minlength=4), strict=True)
    }


def tour(games: int = 2000) -> Iterator[Figure]:
    """The expert's stars in the tour, in percent."""
    last = 100.0
    for number, stage in enumerate(STAGES, 1):
        won, par, feat = (
            100 * count / games for count in simulate(Request(stage.options), range(games)).stars
        )
        row = f"{number}. {stage.title}"
        yield row, "win", won, (90 if number == 1 else 3, 35 if stage is STAGES[-1] else last + 10)
        yield row, "par", par, (3, 100)
        yield row, "feat", feat, (3, 100)
        last = won


def print_tables(about: str, every: Sequence[Callable[[], Iterator[Figure]]]) -> int:
    """Prints those that the command line names, or all. Returns the exit status."""
    tables = {table.__name__: table for table in every}
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(tables))
    misses = 0
    for name in parser.parse_args().tables or tables:
        rows: dict[str, dict[str, str]] = {}
        for row, column, value, (least, most) in tables[name]():
            is_miss = not least <= value <= most
            misses += is_miss
            note = f" MISSES {least:.0f}–{most:.0f}" * is_miss
            rows.setdefault(row, {})[column] = f"{value:.1f}{note}"
        columns = dict.fromkeys(column for cells in rows.values() for column in cells)
        table = Table("", *columns, title=tables[name].__doc__)
        for row, cells in rows.items():
            table.add_row(row, *map(cells.get, columns))
        Console(width=110).print(table)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(print_tables(__doc__, (script, expert, arenas, seats, temper, tour)))
