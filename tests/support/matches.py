"""Seeded choices of any arena, seats, teams and rules."""

import numpy as np

from game.maze.routes import largest_region
from game.wars.arenas import OPEN_FOR_A_SEAT
from game.wars.rules.arena import Arena
from game.wars.rules.options import PILOTS, options_from
from game.wars.rules.rule_sets import CLASSIC_RULES
from game.wars.rules.terms import DIFFICULTIES


def random_arena(random, seats):
    """Scattered blocks, from nearly open floor to tight passages."""
    while True:
        shape = random.integers(4, 18, 2)
        region = largest_region(np.pad(random.random(shape) > random.uniform(0, 0.4), 1))
        if region.sum() >= OPEN_FOR_A_SEAT * seats:
            return Arena(region)


def random_match(seed):
    """Options and an arena. Any six seeds in a row cover all rules, with teams and without."""
    random = np.random.default_rng(seed)
    seats = random.choice(["player", "ship", "ship"], random.integers(2, 9))
    teams = random.permutation([1, 2, *random.integers(1, 4, len(seats) - 2)])
    options = options_from(
        difficulty=str(random.choice(DIFFICULTIES)),
        rules=CLASSIC_RULES[seed % 3],
        to=int(random.integers(1, 8)),
        seats=",".join(seats),
        teams=",".join(map(str, teams)) if seed % 2 else None,
        pilot=str(random.choice(PILOTS[:2], p=(0.25, 0.75))),
    )
    return options, random_arena(random, len(seats))
