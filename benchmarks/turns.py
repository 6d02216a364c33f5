"""Times turns of Maze Wars beside MiniGrid's steps, in one run and on one core.

    python -m benchmarks.turns

Needs the `bench` extra. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import cycle

import gymnasium
import numpy as np
from rich.console import Console
from rich.table import Table

from game.wars.match.world import play_turn, start_world
from game.wars.parallel import parallel_env
from game.wars.rules.options import options_from
from game.wars.rules.terms import NOBODY

MINIGRID = "MiniGrid-Dynamic-Obstacles-16x16-v0"
COMMAND = "simulate wars --games 30000"
ONE_GAME = "rules and minds, 1 at once"
FLAT = "MazeWars-v1, 10,000 at once"
SELF_PLAY = {  # by name: its options. A step is one learner's. Random moves end these games
    "self-play, 10,000 games": {"hall": 11, "rules": "hunt", "to": 1},
    "the same in tactics": {"style": "tactics", "arena": "foundry", "rules": "hunt", "to": 2},
}
RELEASED = {COMMAND: 280, f"{COMMAND} --rules plunder": 117, f"{COMMAND} --rules hunt": 137}
COMMANDS = {command: 0.9 * ratio for command, ratio in RELEASED.items()}
LEAST_RATIOS = (
    COMMANDS | {ONE_GAME: 0.35} | dict.fromkeys((FLAT, *SELF_PLAY), 100)
)  # to MiniGrid's steps a second
FOUR_PLAYERS = "player,player,player,player"
SECONDS = 1.5  # of each sample


def per_second(step: Callable[[], int]) -> float:
    """`step` does some work, and returns how many turns that was."""
    step()
    started, turns = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < SECONDS:
        turns += step()
    return turns / elapsed


def single_env(name: str) -> float:
    env = gymnasium.make(name).unwrapped
    env.reset(seed=0)
    actions = cycle(np.random.default_rng(0).integers(env.action_space.n, size=9973).tolist())

    def step() -> int:
        if any(env.step(next(actions))[2:4]):
            env.reset()
        return 1

    return per_second(step)


def vector_env(games: int, version: int = 0, **options: object) -> float:
    envs, random = (
        gymnasium.make_vec(f"game.wars.env:MazeWars-v{version}", games, **options),
        np.random.default_rng(0),
    )
    envs.reset(seed=0)

    def step() -> int:
        return len(envs.step(random.integers(envs.single_action_space.n, size=games))[1])

    for _ in range(100 if options else 300):  # until games are ending and being replaced
        step()
    return per_second(step)


def pettingzoo() -> float:
    env, random = parallel_env(), np.random.default_rng(0)

    def step() -> int:
        if not env.agents:
            env.reset()
        return len(env.step(dict(zip(env.agents, random.integers(6, size=4), strict=True)))[1])

    return per_second(step)


def batch(games: int) -> float:
    """Counts only the turns of games still in play, and starts again when a tenth are over."""
    world = opening = start_world(options_from(), range(games))

    def step() -> int:
        nonlocal world
        in_play = int(np.count_nonzero(world.board.winner == NOBODY))
        world = play_turn(world)[0] if in_play > 0.9 * games else opening
        return in_play * (world is not opening)

    return per_second(step)


def whole_process(command: str) -> float:
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "game", *command.split(), "--json"])
    return json.loads(output)["ticks"] / (time.perf_counter() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    if not find_spec("minigrid"):
        sys.exit('MiniGrid is not installed: pip install ".[bench]"')
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    contestants = {MINIGRID: partial(single_env, f"minigrid:{MINIGRID}")}
    contestants |= {command: partial(whole_process, command) for command in COMMANDS}
    for games in (1, 100, 1000, 10000):
        contestants[f"rules and minds, {games:,} at once"] = partial(batch, games)
    contestants["single environment"] = partial(single_env, "game.wars.env:MazeWars-v0")
    for games in (100, 1000, 10000):
        contestants[f"vector environment, {games:,} at once"] = partial(vector_env, games)
    contestants[FLAT] = partial(vector_env, 10000, 1)
    for name, options in SELF_PLAY.items():
        contestants[name] = partial(vector_env, 40000, 1, seats=FOUR_PLAYERS, **options)
    contestants["PettingZoo, four learners"] = pettingzoo
    samples: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, measure in contestants.items():
            samples[name].append(measure())
            if name != MINIGRID:  # every ratio rests on it, and the machine's speed wanders
                samples[MINIGRID].append(contestants[MINIGRID]())

    rates = {name: statistics.median(values) for name, values in samples.items()}
    table = Table("", "turns a second", "range", "times MiniGrid", "at least")
    for name, rate in rates.items():
        spread = f"{min(samples[name]):,.0f}–{max(samples[name]):,.0f}"
        ratio, least = f"{rate / rates[MINIGRID]:.2f}", str(LEAST_RATIOS.get(name, ""))
        table.add_row(name, f"{rate:,.0f}", spread, ratio, least)
    turn_ms = 1000 / rates[ONE_GAME]
    Console(width=100).print(table, f"One turn of one game takes {turn_ms:.2f} ms.")
    return int(any(rates[name] < least * rates[MINIGRID] for name, least in LEAST_RATIOS.items()))


if __name__ == "__main__":
    sys.exit(main())
