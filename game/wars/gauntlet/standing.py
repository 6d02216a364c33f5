"""How a run stands: where it has been, what it holds, and its score."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.common.progress import Count
from game.wars.gauntlet.perks import FULL_SHIELD
from game.wars.gauntlet.route import Gear, Line, PerkName, Room, Route
from game.wars.rules.hulls import NO_GEAR

OFFERED = 3  # perks
FOR_UNHURT, FOR_TURNING, FOR_A_TURN_SAVED = 100, 25, 4  # points
PAR = 40  # turns


class Phase(StrEnum):
    FIGHT = auto()
    OFFER = auto()  # a perk, or mending
    FORK = auto()  # the next room
    WON = auto()
    LOST = auto()


class Visit(Struct, frozen=True, array_like=True):
    """A stage that has been entered."""

    room: Annotated[int, Meta(ge=0, le=1)]
    turns: Count = 0
    hits: Count = 0  # taken
    turned: Count = 0  # hits of one ship on another that was there from the start
    parried: Count = 0  # attacks sent back
    is_cleared: bool = False
    points: Count = 0  # of its prize, once it is cleared


class Standing(Struct, frozen=True, array_like=True):
    """Checksums take it whole, so its fields and their order are part of the format."""

    phase: Phase = Phase.FIGHT
    visits: Annotated[tuple[Visit, ...], Meta(min_length=1)] = (Visit(0),)
    shield: Annotated[int, Meta(ge=0, le=FULL_SHIELD)] = FULL_SHIELD  # as a stage opens or ends
    gear: Gear = NO_GEAR  # likewise
    perks: tuple[PerkName, ...] = ()
    last_blow: tuple[Line, Line] | None = None  # its cause, and the hull that dealt it or ""

    @property
    def stage(self) -> int:
        """The latest that has been entered, from 0."""
        return len(self.visits) - 1

    @property
    def cleared(self) -> int:
        return sum(visit.is_cleared for visit in self.visits)

    @property
    def turns(self) -> int:
        return sum(visit.turns for visit in self.visits)

    @property
    def is_between_stages(self) -> bool:
        return self.phase in (Phase.OFFER, Phase.FORK)

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)


class Score(NamedTuple):
    stages: int
    unhurt: int
    turning: int
    speed: int


def rooms_on(route: Route, standing: Standing) -> list[Room]:
    """Those that have been entered."""
    pairs = zip(route.stages, standing.visits, strict=False)
    return [stage.rooms[visit.room] for stage, visit in pairs]


def offers(route: Route, standing: Standing) -> tuple[str, ...]:
    deck = route.stages[standing.stage].deck
    return tuple(name for name in deck if name not in standing.perks)[:OFFERED]


def score_of_visit(visit: Visit) -> Score:
    return Score(
        visit.points,
        FOR_UNHURT * (visit.is_cleared and not visit.hits),
        FOR_TURNING * visit.turned,
        FOR_A_TURN_SAVED * max(PAR - visit.turns, 0) * visit.is_cleared,
    )


def score_of(standing: Standing) -> Score:
    each = map(score_of_visit, standing.visits)
    return Score(*map(sum, zip(*each, strict=True)))
