"""The ships' names, in trios from myth, history and old stories, and the temper of each."""

import numpy as np

from game.common.batch import Array
from game.wars.rules.match import Match
from game.wars.rules.terms import RACE

TEMPERS = ("runner", "hunter", "lurker", "avenger")
RUNNER, HUNTER, LURKER, AVENGER, NO_TEMPER = range(5)

TRIOS = (
    ("Clotho", "Lachesis", "Atropos"),
    ("Athos", "Porthos", "Aramis"),
    ("Urd", "Verdandi", "Skuld"),
    ("Alecto", "Megaera", "Tisiphone"),
    ("Caesar", "Pompey", "Crassus"),
    ("Wynken", "Blynken", "Nod"),
    ("Stheno", "Euryale", "Medusa"),
    ("Caspar", "Melchior", "Balthazar"),
    ("Goneril", "Regan", "Cordelia"),
    ("Odin", "Vili", "Vé"),
    ("Brontes", "Steropes", "Arges"),
    ("Ériu", "Banba", "Fódla"),
    ("Eunomia", "Dike", "Eirene"),
    ("Osiris", "Isis", "Horus"),
)
# By name, in the order of the trios. No trio has a temper twice, and all are about as common.
_TEMPERS = np.array(
    ["RHLA".index(letter) for letter in "RLHAHLALRHALHARLHRLRAHRLALRHALHRARLHLARRAH"], np.int8
)
SHIP_NAMES = [name for trio in TRIOS for name in trio]


def name_numbers(seeds: Array, match: Match, seat: int) -> Array:
    """Which name a ship has in each game. Consecutive seeds never start from the same trio."""
    if chosen := match.name_of(seat):
        return np.full(len(seeds), SHIP_NAMES.index(chosen))
    first = (seeds % np.uint64(len(TRIOS))).astype(int) * 3
    numbers: Array = (first + match.ships.index(seat)) % len(SHIP_NAMES)
    return numbers


def tempers(seeds: Array, match: Match, seat: int) -> Array:
    """(games,) int8. Players have no temper, and nor has anyone in a race."""
    if match.rules == RACE or seat in match.players:
        return np.full(len(seeds), NO_TEMPER, np.int8)
    return _TEMPERS.take(name_numbers(seeds, match, seat))


def racer_names(seed: int, match: Match, seat_shown: int | None = 0) -> tuple[str, ...]:
    def name(seat: int) -> str:
        if seat in match.ships:
            return SHIP_NAMES[int(name_numbers(np.array([seed], np.uint64), match, seat)[0])]
        if seat == seat_shown:
            return "You"
        number = f" {match.players.index(seat) + 1}" * (len(match.players) > 1)
        return match.name_of(seat) or f"Player{number}"

    return tuple(map(name, range(len(match.seats))))


def temper_names(seed: int, match: Match) -> tuple[str, ...]:
    seeds, names = np.array([seed], np.uint64), (*TEMPERS, "")
    return tuple(names[tempers(seeds, match, seat)[0]] for seat in range(len(match.seats)))
