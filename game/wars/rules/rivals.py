"""Which name each racer has, and the temper that goes with a ship's."""

import numpy as np

from game.common.batch import Array
from game.wars.rules.options import Options
from game.wars.rules.terms import SHIP_NAMES, TRIOS

TEMPERS = ("runner", "hunter", "lurker", "avenger")
RUNNER, HUNTER, LURKER, AVENGER, NO_TEMPER = range(5)

# By name, in the order of the trios. No trio has a temper twice, and all are about as common.
_TEMPERS = np.array(
    ["RHLA".index(letter) for letter in "RLHAHLALRHALHARLHRLRAHRLALRHALHRARLHLARRAH"], np.int8
)


def name_numbers(seeds: Array, options: Options, seat: int) -> Array:
    """Which name a ship has in each game. Consecutive seeds never start from the same trio."""
    if chosen := options.seats[seat].name:
        return np.full(len(seeds), SHIP_NAMES.index(chosen))
    first = (seeds % np.uint64(len(TRIOS))).astype(int) * 3
    numbers: Array = (first + options.ships.index(seat)) % len(SHIP_NAMES)
    return numbers


def has_temper(options: Options, seat: int) -> bool:
    """Players have none, and nor has anyone in a race or in tactics."""
    return options.rule_set.fights_pay and not options.is_tactics and seat in options.ships


def tempers(seeds: Array, options: Options, seat: int) -> Array:
    """(games,) int8."""
    if not has_temper(options, seat):
        return np.full(len(seeds), NO_TEMPER, np.int8)
    return _TEMPERS.take(name_numbers(seeds, options, seat))


def racer_names(seed: int, options: Options) -> tuple[str, ...]:
    def name(seat: int) -> str:
        if (hull := options.seat_hulls[seat]).is_boss:
            return hull.name.capitalize()
        if seat in options.ships:
            return SHIP_NAMES[int(name_numbers(np.array([seed], np.uint64), options, seat)[0])]
        number = f" {options.players.index(seat) + 1}" if len(options.players) > 1 else ""
        return options.seats[seat].name or f"Player{number}"

    return tuple(map(name, range(len(options.seats))))


def temper_names(seed: int, options: Options) -> tuple[str, ...]:
    seeds = np.array([seed], np.uint64)
    return tuple(
        (*TEMPERS, "")[tempers(seeds, options, seat)[0]] for seat in range(len(options.seats))
    )
