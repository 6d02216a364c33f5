"""Who sits where, and how flags, settings and stored files spell that."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import islice
from typing import Any, NamedTuple

from game.common.errors import check_among, shown
from game.common.seating import DEVICES
from game.common.text import LONGEST_NAME
from game.wars.rules.hulls import HULLS, MOST_SHIELD
from game.wars.rules.terms import DIFFICULTIES, SHIP_NAMES

MOST_SEATS = 8
SEAT_COUNTS = range(2, MOST_SEATS + 1)
MOST_PEOPLE = 4  # at one screen
HALVES, PAIRS = TEAM_RULES = ("halves", "pairs")  # which suit any number of seats


class Role(StrEnum):
    """To the rules, all but ships are players."""

    PLAYER = auto()  # a person at this screen, or the pilot
    GUEST = auto()  # someone on the network
    BOT = auto()  # whose file is never among the options, so that no save or replay can name one
    SHIP = auto()


PLAYER, GUEST, BOT, SHIP = Role


class Seat(NamedTuple):
    role: Role
    team: int | None = None
    name: str = ""  # or "" to leave it to the seed. A ship's temper goes with its name
    device: str = ""  # if several people share a screen
    difficulty: str = ""  # a ship's, if it is not the game's

    @property
    def kind(self) -> str:
        """As in "player" or "ship:master"."""
        return f"{SHIP}:{self.difficulty}" if self.role is SHIP and self.difficulty else self.role


SHIPS = {seat.kind: seat for seat in (Seat(SHIP, difficulty=d) for d in ("", *DIFFICULTIES))}
KINDS = {role.value: Seat(role) for role in Role} | SHIPS

Seats = tuple[Seat, ...]
USUAL_SEATS = tuple(map(Seat, (PLAYER, SHIP, SHIP, SHIP)))


def dealt(seats: Sequence[Seat], rule: str | None) -> Seats:
    """With their teams, if a rule gives them."""
    size = 2 if rule == PAIRS and len(seats) > 2 else (len(seats) + 1) // 2
    return tuple(
        seat._replace(team=1 + number // size) if rule else seat
        for number, seat in enumerate(seats)
    )


def with_devices(seats: Sequence[Seat], devices: Sequence[str]) -> Seats:
    """One person alone has every device, and so needs none named."""
    people = sum(seat.role is PLAYER for seat in seats)
    if people > 1 and not people == len(set(devices[:people])) <= MOST_PEOPLE:
        raise ValueError(
            f"2 to {MOST_PEOPLE} people with a device each can share a screen, not {people}"
        )
    unused = iter(devices if people > 1 else ())
    return tuple(
        seat._replace(device=next(unused, "")) if seat.role is PLAYER else seat for seat in seats
    )


def spelling_of(seats: Seats) -> dict[str, Any]:
    names = [seat.name for seat in seats]
    return {
        "seats": ",".join(seat.kind for seat in seats),
        "teams": ",".join(str(seat.team) for seat in seats if seat.team is not None) or None,
        "devices": ",".join(seat.device for seat in seats if seat.device) or None,
        "names": names if any(names) else None,
    }


def seats_from(spelling: Mapping[str, Any]) -> Seats:
    """The inverse of `spelling_of`. It raises ValueError, naming the cause."""
    roles = _words(spelling.get("seats", spelling_of(USUAL_SEATS)["seats"]))
    for role in roles:
        check_among("each of the seats", role, tuple(KINDS))
    if len(roles) not in SEAT_COUNTS:
        count = len(roles) if len(roles) < 100 else "100 or more"
        raise ValueError(f"seats must list {SEAT_COUNTS[0]} to {MOST_SEATS}, not {count}")
    teams = _teams_from(spelling.get("teams"), len(roles))
    names = _names_from(spelling.get("names"), len(roles))
    seats = tuple(
        KINDS[role]._replace(team=team, name=name)
        for role, team, name in zip(roles, teams, names, strict=True)
    )
    for seat in seats:
        if seat.role is SHIP and seat.name not in ("", *SHIP_NAMES):
            raise ValueError(f"there is no ship called {seat.name!r}")
    devices = _words(spelling.get("devices") or "")
    for device in devices:
        check_among("each of the devices", device, tuple(DEVICES))
    return with_devices(seats, devices) if devices else seats


def hulls_from(given: object, seats: int) -> tuple[str, ...]:
    """From a list of names, or those with commas between. None leaves them all as usual."""
    if given is None:
        return ()
    names = given[:100] if isinstance(given, list | tuple) else _words(given)
    for name in names:
        check_among("each of the hulls", name, tuple(HULLS))
    if len(names) != seats:
        raise ValueError(f"hulls must have one for each of {seats} seats, not {len(names)}")
    return tuple(names)


def shields_from(given: object, seats: int) -> tuple[int, ...]:
    """None leaves each as its hull has it."""
    if given is None:
        return ()
    if not isinstance(given, list | tuple) or len(given) != seats:
        raise ValueError(f"shields must list {seats} seats")
    for shield in given:
        check_among("each of the shields", shield, range(1, MOST_SHIELD + 1))
    return tuple(given)


def team_rule_in(text: object) -> str | None:
    return next((rule for rule in TEAM_RULES if _words(text) == [rule]), None)


def _words(text: object) -> list[str]:
    """No more than a hundred, however long the text."""
    words = re.finditer(r"[^,\s]{1,60}", text if isinstance(text, str) else shown(text))
    return [word[0].lower() for word in islice(words, 100)]


def _teams_from(text: object, seats: int) -> Sequence[int | None]:
    if text is None or team_rule_in(text):
        return [None] * seats
    words = _words(text)
    if not all(word.isdecimal() and len(word) <= 2 for word in words):
        raise ValueError(f"teams must be numbers below 100, as in 1,1,2,2, not {shown(text)}")
    if len(words) != seats:
        raise ValueError(f"teams must have a number for each of {seats} seats, not {len(words)}")
    if len(set(map(int, words))) < 2:
        raise ValueError("teams must have two or more teams, not one")
    return list(map(int, words))


def _names_from(names: object, seats: int) -> Sequence[str]:
    if names is None:
        return [""] * seats
    if not isinstance(names, list | tuple) or len(names) != seats:
        raise ValueError(f"names must list {seats} seats")
    if not all(isinstance(n, str) and len(n) <= LONGEST_NAME and n.isprintable() for n in names):
        raise ValueError(f"a name must be plain text of {LONGEST_NAME} characters at most")
    return names
