"""The setup rows of tactics. They are remembered apart from the classic style's."""

from collections.abc import Sequence
from itertools import cycle

from game.common.contract import Choice
from game.common.replay import Data
from game.wars.rules.hulls import HULLS, USUAL_HULL
from game.wars.rules.options import ROOM_SIDE, USUAL_TURN_MS
from game.wars.rules.rule_sets import RULE_SETS
from game.wars.rules.seats import SHIP
from game.wars.rules.terms import (
    BUNDLED,
    FOR_TACTICS,
    FROM_THE_SEED,
    HALL,
    HALL_SIZES,
    LIVE,
    MAZE,
    ROOM,
    TACTICS,
)

PREFIX = "tactics_"
FLEETS = {  # the ships' hulls, in turn
    "gunners": ("gunner",),
    "mixed": ("gunner", "rammer", "bomber", "warden", "lancer", "scout"),
    **{f"{name}s": (name,) for name in HULLS if name != "gunner"},
}
PEOPLES_HULLS = {name: name.capitalize() for name, hull in HULLS.items() if not hull.is_for_ships}
HULLS_HELP = "A scout shoots, a rammer charges, a lancer pierces and a warden blocks."

RULES = Choice(
    "tactics_rules",
    "Rules",
    {"last": "Last flying"} | {name: name.capitalize() for name in RULE_SETS if name != "last"},
    "last",
    "In the first, nobody comes back. The others are for gems or kills.",
)
ARENA = Choice(
    "tactics_arena",
    "Arena",
    {ROOM: "A new room"}
    | {name: f"The {name}" for name in (*FOR_TACTICS, HALL, *BUNDLED)}
    | {MAZE: "A new maze"},
    ROOM,
    "Or drop any level file on this window.",
)
SIZE = Choice(
    "tactics_hall",
    "Size",
    {size: f"{size} × {size}" for size in HALL_SIZES},
    ROOM_SIDE,
    "A small arena is a brawl, and a large one a search.",
    applies=lambda chosen: chosen[ARENA.key] in (HALL, *FROM_THE_SEED),
    is_advanced=True,
)
FLEET = Choice(
    "tactics_fleet",
    "Their hulls",
    {name: name.capitalize() for name in FLEETS},
    "mixed",
    "Gunners are the simplest: they can neither sidestep nor parry.",
)
SPEED = Choice(
    "tactics_turn_ms",
    "Speed",
    {800: "Slower", USUAL_TURN_MS[TACTICS]: "Normal", 350: "Faster"},
    USUAL_TURN_MS[TACTICS],
    "A turn lasts 800, 500 or 350 milliseconds.",
    applies=lambda chosen: LIVE in (chosen.get("tactics_pace"), chosen.get("shared_pace")),
    is_advanced=True,
)


def hull_row(key: str, label: str) -> Choice:
    return Choice(key, label, PEOPLES_HULLS, USUAL_HULL, HULLS_HELP)


def as_options(chosen: Data) -> Data:
    """With each of these rows in the place of the classic one."""
    own = {key.removeprefix(PREFIX): v for key, v in chosen.items() if key.startswith(PREFIX)}
    return chosen | own | {"style": TACTICS}


def hulls_for(roles: Sequence[str], peoples: Sequence[str], fleet: str) -> tuple[str, ...]:
    """`peoples` has a hull for each seat that is not a ship's."""
    own, theirs = iter(peoples), cycle(FLEETS[fleet])
    return tuple(next(theirs if role == SHIP else own) for role in roles)
