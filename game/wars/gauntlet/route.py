"""All that a run may meet, as plain data. A replay holds it, and so needs no generator."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from game.common.errors import RefusedError
from game.common.replay import Data
from game.common.runs.rules import checked
from game.wars import arenas
from game.wars.gauntlet.foes import BOSSES, FOES
from game.wars.gauntlet.perks import FULL_SHIELD, PERKS
from game.wars.rules.arena import Arena
from game.wars.rules.hulls import GEARS, NO_GEAR
from game.wars.rules.rule_sets import STAGE_RULES
from game.wars.rules.seats import MOST_SEATS
from game.wars.rules.terms import DIFFICULTIES

LONGEST_SIDE = 15
Line = Annotated[str, Meta(max_length=120)]
Small = Annotated[int, Meta(ge=0, lt=100)]
Gear = Annotated[int, Meta(ge=0, le=len(GEARS))]
Coordinate = Annotated[int, Meta(ge=0, lt=LONGEST_SIDE)]
Start = tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=0, le=3)]]
PerkName = Annotated[str, Meta(pattern=rf"\A({'|'.join(PERKS)})\Z")]


class Ship(Struct, frozen=True, array_like=True):
    hull: Literal[tuple(FOES)]  # type: ignore[valid-type]
    shield: Annotated[int, Meta(ge=1, le=20)]


class Prize(Struct, frozen=True, omit_defaults=True):
    points: Annotated[int, Meta(ge=0, le=10**4)] = 0
    gear: Gear = NO_GEAR
    mends: Small = 0
    perk: PerkName | None = None


class Room(Struct, frozen=True, omit_defaults=True):
    title: Line  # which gives it its look
    rows: Annotated[tuple[Line, ...], Meta(max_length=LONGEST_SIDE)]
    ships: Annotated[tuple[Ship, ...], Meta(min_length=1, max_length=MOST_SEATS - 1)]
    edge_from: Small
    difficulty: Literal[DIFFICULTIES]  # type: ignore[valid-type]
    prize: Prize = Prize()
    has_gem: bool = False
    waiting: Small = 0  # of the last ships, which arrive later
    arrivals: Small = 0  # turns between them
    crate: Gear = NO_GEAR
    # The rest are for a room that is made by hand.
    places: tuple[Start, ...] = ()  # by seat
    gem: tuple[Coordinate, Coordinate] | None = None
    parries: bool = True
    goal: Line = ""
    verbs: tuple[Literal["move", "turn", "sidestep", "fire", "parry", "wait"], ...] = ()

    @property
    def flying(self) -> tuple[Ship, ...]:
        """As it opens."""
        return self.ships[: len(self.ships) - self.waiting]

    @property
    def boss(self) -> str:
        return next((ship.hull.capitalize() for ship in self.ships if ship.hull in BOSSES), "")

    @property
    def rules(self) -> str:
        return "snatch" if self.has_gem else "clear"

    @property
    def task(self) -> str:
        """A boss takes its escort with it, so destroying it is destroying every ship."""
        return self.goal or (
            f"Destroy {self.boss}" if self.boss else STAGE_RULES[self.rules].opening
        )

    def arena(self) -> Arena:
        return arenas.from_rows(self.rows, self.title)


class Stage(Struct, frozen=True, omit_defaults=True):
    rooms: Annotated[tuple[Room, ...], Meta(min_length=1, max_length=2)]  # the harder is last
    news: Line = ""
    deck: tuple[PerkName, ...] = ()  # after it, you are offered the first three that you lack


class Route(Struct, frozen=True):
    title: Line
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=12)]
    perks: tuple[PerkName, ...] = ()  # that you begin with
    mending: Annotated[int, Meta(ge=0, le=FULL_SHIELD)] = 0


def route_from(data: Data) -> Route:
    route = checked(data, Route, "route")
    for room in (room for stage in route.stages for room in stage.rooms):
        arena = room.arena()
        if arena.width > LONGEST_SIDE or arena.is_floor.sum() < len(room.ships) + 3:
            raise RefusedError("one of its rooms is too large or too small")
        if room.waiting >= len(room.ships) + room.has_gem or room.edge_from < 2:
            raise RefusedError("one of its rooms cannot be played")
        if room.places:
            places = {place[:2] for place in room.places} | ({room.gem} if room.gem else set())
            floor = {arena.place_of(square) for square in np.flatnonzero(arena.is_floor).tolist()}
            things = 1 + len(room.flying)
            if (len(room.places), len(places & floor)) != (things, things + room.has_gem):
                raise RefusedError("one of its rooms has its racers out of place")
    return route
