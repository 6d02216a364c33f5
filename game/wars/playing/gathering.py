"""Turns the people in a lobby into seats, teams and devices."""

import msgspec

from game.common.contract import Choice
from game.common.lobby import DEVICE_NAMES, UNUSED, Lobby, Seat
from game.common.replay import Data
from game.wars.options import DEVICES, GUEST, MOST_PEOPLE, SEAT_COUNTS, Options
from game.wars.presentation.colours import RACER_CODES
from game.wars.rules.terms import PLAYER, SHIP

SEATS = tuple(
    Seat(f"player_{n}", f"Player {n}", RACER_CODES[n - 1], f"team_{n}")
    for n in range(1, MOST_PEOPLE + 1)
)
TEAMS = {0: "No team", 1: "Team one", 2: "Team two"}


def options_from(chosen: Data) -> Data:
    """People take the first seats, and ships fill the rest."""
    people = [seat for seat in SEATS if chosen.get(seat.key, UNUSED) != UNUSED]
    sides = [chosen.get(seat.team_key, 0) for seat in people]
    has_no_rival = len(set(teams_for(sides, 0))) < 2
    ships = max(chosen.get("racers", 4) - len(people), int(has_no_rival))
    teams = teams_for(sides, ships)
    return chosen | {
        "seats": ",".join([PLAYER] * len(people) + [SHIP] * ships),
        "pace": chosen.get("shared_pace"),  # which is remembered apart from one person's
        "teams": ",".join(map(str, teams)) if 1 < len(set(teams)) < len(teams) else None,
        "devices": ",".join(chosen[seat.key] for seat in people) if len(people) > 1 else None,
    }


def hosted_options_from(chosen: Data) -> Data:
    """The people at this screen take the first seats, and guests may have all the others."""
    devices = [chosen[seat.key] for seat in SEATS if chosen.get(seat.key, UNUSED) != UNUSED]
    guests = max(chosen.get("racers", 4) - len(devices), 1)
    return chosen | {
        "seats": ",".join([PLAYER] * len(devices) + [GUEST] * guests),
        "pace": chosen.get("shared_pace"),
        "devices": ",".join(devices) if len(devices) > 1 else None,
    }


def teams_for(chosen: list[int], ships: int) -> list[int]:
    """Whoever has no team is one. If anyone has a team, each ship joins the smaller of the two."""
    teams = [team or len(TEAMS) + seat for seat, team in enumerate(chosen)]
    for _ in range(ships):
        teams.append(min((2, 1), key=teams.count) if any(chosen) else len(TEAMS) + len(teams))
    return teams


def with_usual_devices(options: Options) -> Options:
    """Without a lobby, several people take the halves of the keyboard, and then the pads."""
    people = options.kinds.count(PLAYER)
    devices = ",".join(DEVICES[:people]) if people > 1 else None
    return msgspec.convert(msgspec.structs.asdict(options) | {"devices": devices}, Options)


def _choices_of(seat: Seat) -> tuple[Choice, Choice]:
    devices = DEVICE_NAMES | {UNUSED: ""}
    about = "On a pad, Y changes your team and B gives up your seat. Delete frees the last seat."
    return (
        Choice(seat.key, seat.name, devices, UNUSED, "", applies=lambda _: False),
        Choice(seat.team_key, seat.name, TEAMS, 0, about, applies=lambda c: c[seat.key] != UNUSED),
    )


LOBBY = Lobby(SEATS, fewest=2, options_from=options_from)
HOST_LOBBY = Lobby(tuple(s._replace(team_key="") for s in SEATS), options_from=hosted_options_from)
SEAT_CHOICES = (
    Choice(
        "racers",
        "Racers",
        {count: f"{count} in all" for count in SEAT_COUNTS},
        4,
        "Ships take the seats that people leave.",
    ),
    *(choice for seat in SEATS for choice in _choices_of(seat)),
)
