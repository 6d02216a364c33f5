"""What a player can choose before a game."""

from numbers import Integral
from typing import Any

from msgspec import Struct

from game.common.text import LONGEST_NAME
from game.wars.arenas import BUNDLED, HALL, MAZE
from game.wars.rules.match import Match
from game.wars.rules.rivals import SHIP_NAMES
from game.wars.rules.terms import (
    LIVE,
    PACES,
    PLAYER,
    RACE,
    RULE_SETS,
    SHIP,
    USUAL_SEATS,
    USUAL_TARGET,
)

DIFFICULTIES = ("easy", "normal", "hard", "master")
HALL_SIZES = range(11, 42, 2)
ATTENTIONS = range(1, 1001)
TARGETS = range(1, 21)
ARENAS = (HALL, *BUNDLED, MAZE)
SEAT_COUNTS = range(2, 9)
TURN_LENGTHS = range(100, 1001)
CHALLENGES = range(1, 13)
MOST_PEOPLE = 4
DEVICES = ("wasd", "arrows", *(f"pad{number}" for number in range(1, 9)))
SCRIPT, EXPERT = PILOTS = ("script", "expert")
GUEST = "guest"  # a seat for someone on the network
BOT = "bot"  # whose file is never among the options, so that no save or replay can name one
HALVES, PAIRS = "halves", "pairs"  # teams that suit any number of seats


class Options(Struct, frozen=True):
    difficulty: str = "normal"
    hall: int = 21  # the side of the hall or of a carved maze
    attention: int | None = None  # None leaves it to the difficulty
    ships_ignore_gem: bool = False
    rules: str = RACE
    to: int = USUAL_TARGET
    arena: str = HALL
    seats: str = ",".join(USUAL_SEATS)
    teams: str | None = None  # a number for each seat, with commas between, or HALVES or PAIRS
    pilot: str | None = None  # None leaves it to the rules and the pace
    pace: str | None = None  # None is live for several people, and otherwise turns
    turn_ms: int = 200  # at the live pace
    devices: str | None = None  # one for each person, with commas between, if there are several
    names: tuple[str, ...] | None = None  # by seat, with "" to leave one to the seed
    challenge: int | None = None  # of the tour, counted from 1
    day: str | None = None  # as in 2026-12-27, if it is that day's game
    is_practice: bool = False  # it is not the first attempt at that

    def __post_init__(self) -> None:
        check_among("difficulty", self.difficulty, DIFFICULTIES)
        check_among("ships_ignore_gem", self.ships_ignore_gem, (True, False))
        check_among("rules", self.rules, RULE_SETS)
        check_among("arena", self.arena, ARENAS)
        check_within("to", self.to, TARGETS)
        first, last = HALL_SIZES[0], HALL_SIZES[-1]
        if not is_whole(self.hall, first, last) or self.hall % 2 == 0:
            raise ValueError(
                f"hall must be an odd number from {first} to {last}, not {self.hall!r}"
            )
        if self.attention is not None:
            check_within("attention", self.attention, ATTENTIONS)
        if self.challenge is not None:
            check_within("challenge", self.challenge, CHALLENGES)
        if self.pilot is not None:
            check_among("pilot", self.pilot, PILOTS)
        if self.pace is not None:
            check_among("pace", self.pace, PACES)
        check_within("turn_ms", self.turn_ms, TURN_LENGTHS)
        match, players = self.match, self.kinds.count(PLAYER)
        if self.names is not None:
            check_names(self.names, match)
        if self.devices is not None and not 2 <= players == len(set(self.people)) <= MOST_PEOPLE:
            raise ValueError(
                f"2 to {MOST_PEOPLE} people with a device each can share a screen, not {players}"
            )
        for device in self.people:
            check_among("each of the devices", device, DEVICES)

    @property
    def people(self) -> tuple[str, ...]:
        """The device of each person, if there are several."""
        return tuple(self.devices.split(",")) if self.devices else ()

    @property
    def kinds(self) -> tuple[str, ...]:
        """What fills each seat. To the rules, all but ships are players."""
        return seats_from(self.seats)

    @property
    def match(self) -> Match:
        seats = tuple(SHIP if kind == SHIP else PLAYER for kind in self.kinds)
        is_live = self.pace == LIVE if self.pace else bool(self.devices)
        teams = teams_from(self.teams, len(seats))
        bots = tuple(seat for seat, kind in enumerate(self.kinds) if kind == BOT)
        return Match(self.rules, int(self.to), seats, teams, is_live, self.names or (), bots)

    @property
    def pilot_name(self) -> str:
        return self.pilot or (SCRIPT if self.rules == RACE and not self.match.is_live else EXPERT)

    def describe(self, place: str) -> str:
        """Names the game in an arena. Results with the same name compete with one another."""
        match, usual = self.match, Match()
        parts = [place, self.difficulty]
        if (match.rules, match.to) != (usual.rules, usual.to):
            parts.insert(1, f"{match.rules} to {match.to}")
        if match.seats != usual.seats:
            others = f" ({len(match.players)} players)" if len(match.players) != 1 else ""
            parts.append(f"{len(match.seats)} racers{others}")
        if match.teams:
            parts.append(" v ".join(str(len(side)) for side in dict.fromkeys(match.sides)))
        if match.is_live:
            parts.append(f"live at {self.turn_ms} ms")
        if self.attention:
            parts.append(f"attention {self.attention}")
        if self.ships_ignore_gem and match.has_gem:
            parts.append("ships ignoring the gem")
        return ", ".join(parts)


def seats_from(text: str) -> tuple[str, ...]:
    seats = tuple(str(text).lower().replace(",", " ").split())
    for seat in seats:
        check_among("each of the seats", seat, (PLAYER, GUEST, BOT, SHIP))
    if len(seats) not in SEAT_COUNTS:
        raise ValueError(f"seats must list {SEAT_COUNTS[0]} to {SEAT_COUNTS[-1]}, not {len(seats)}")
    return seats


def teams_from(text: str | None, seats: int) -> tuple[int, ...] | None:
    if text is None:
        return None
    if text in (HALVES, PAIRS):
        size = 2 if text == PAIRS and seats > 2 else (seats + 1) // 2
        return tuple(1 + seat // size for seat in range(seats))
    words = str(text).replace(",", " ").split()
    if not all(word.isdecimal() and len(word) <= 2 for word in words):
        raise ValueError(f"teams must be numbers below 100, as in 1,1,2,2, not {text!r}")
    if len(words) != seats:
        raise ValueError(f"teams must have a number for each of {seats} seats, not {len(words)}")
    if len(set(teams := tuple(map(int, words)))) < 2:
        raise ValueError("teams must have two or more teams, not one")
    return teams


def check_names(names: tuple[str, ...], match: Match) -> None:
    if len(names) != len(match.seats):
        raise ValueError(f"names must list {len(match.seats)} seats, not {len(names)}")
    for name, kind in zip(names, match.seats, strict=True):
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise ValueError(f"a name must be plain text of {LONGEST_NAME} characters at most")
        if kind == SHIP and name not in ("", *SHIP_NAMES):
            raise ValueError(f"there is no ship called {name!r}")


def check_among(name: str, value: object, allowed: tuple[Any, ...]) -> None:
    if value not in allowed:
        *others, last = map(str, allowed)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {value!r}")


def check_within(name: str, value: object, allowed: range) -> None:
    if not is_whole(value, allowed[0], allowed[-1]):
        raise ValueError(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {value!r}")


def is_whole(value: object, first: float, last: float) -> bool:
    return isinstance(value, Integral) and first <= int(value) <= last
