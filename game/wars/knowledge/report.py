"""A turn from one seat's point of view. A screen is given this and never the board."""

from typing import NamedTuple

from game.wars.rules.arena import Arena
from game.wars.rules.events import SHOTS, Event
from game.wars.rules.hulls import Trait
from game.wars.rules.optics import WALL
from game.wars.rules.options import Options
from game.wars.rules.snapshot import Box, Danger, Place, Racer, Snapshot, beyond
from game.wars.rules.terms import BEHIND, MAX_SHIELD, STEPS, Action, Cause, Kind


class Sighting(NamedTuple):
    """What can be told about a racer by looking at it."""

    x: int
    y: int
    facing: int
    aimed: bool
    shield: int = MAX_SHIELD  # damage shows on its hull, but not on the radar
    # The rest are of tactics, where the shield is known wherever the racer is.
    hot: bool = False
    parry_in: int = 0
    is_parrying: bool = False
    is_camping: bool = False
    stunned: int = 0


class Score(NamedTuple):
    gems: int
    kills: int
    deaths: int


class Threat(NamedTuple):
    """A racer that has you in its row, and can fire on its next move."""

    seat: int
    bearing: int  # quarter turns clockwise from ahead
    range: int
    is_new: bool


class Report(NamedTuple):
    """One turn, as a seat knows it. What it can neither see nor find on its radar is None."""

    arena: Arena
    options: Options
    seat: int
    turn: int
    is_new_turn: bool  # at the live pace, a report may be of a single move
    winner: int | None
    you: Racer
    listener: Racer  # you before any shot sent you elsewhere
    scores: tuple[Score, ...]  # by seat
    before: tuple[Sighting | None, ...]  # by seat: as the turn began
    racers: tuple[Sighting | None, ...]  # by seat: as it ended
    crates: tuple[Place | None, ...]  # in the order of the options' `crate_kinds`
    gem: Place | None
    appeared: frozenset[Place]  # those of the crates and the gem that are new this turn
    box: Box | None  # as much of it as the radar touches
    events: tuple[Event, ...]  # those that were seen or heard
    threats: tuple[Threat, ...]
    box_on_radar: bool
    gem_degrees: int | None  # from straight ahead, if nothing hides it
    board: Snapshot | None = None  # only for an onlooker who may know everything
    # The rest are of tactics.
    danger: tuple[Danger, ...] = ()
    drums: tuple[Place | None, ...] = ()
    mines: tuple[Place, ...] = ()  # your own, and those that are near
    refused: tuple[Action, ...] = ()  # the moves that cannot be made now

    @property
    def under_gem(self) -> bool:
        return self.you.place == self.gem

    @property
    def is_in_box(self) -> bool:
        box, (x, y) = self.box, self.you.place
        return bool(box and box[0] <= x <= box[2] and box[1] <= y <= box[3])

    @property
    def live_mines(self) -> tuple[Place, ...]:
        """Those that could hurt you."""
        return () if Trait.MINELAYER in self.options.seat_hulls[self.seat].traits else self.mines

    def is_free(self, bearing: int) -> bool:
        """Whether a step that way would be no bump, for all that this seat knows."""
        x, y = beyond(self.you.place, self.you.facing + bearing)
        is_taken = any(racer and (racer.x, racer.y) == (x, y) for racer in self.racers)
        return bool(self.arena.is_open[y, x]) and not is_taken and (x, y) not in self.drums

    def dangers_at(self, place: Place) -> list[Cause]:
        mine = [Cause.MINE] if place in self.live_mines and place != self.you.place else []
        return [each.by for each in self.danger if each.place == place] + mine

    def is_out(self, seat: int) -> bool:
        if self.options.rule_set.is_stage:
            return not ((racer := self.racers[seat]) and racer.shield)
        return not self.options.rule_set.returns and self.scores[seat].deaths > 0

    def ranking(self) -> list[int]:
        """Seats by gems, then kills, then fewest deaths, with each team together."""
        sides, totals = self.options.sides, self.totals()
        ranks = [(-gems, -kills, deaths) for gems, kills, deaths in self.scores]
        is_behind = [all(map(self.is_out, side)) and self.winner not in side for side in sides]
        return sorted(
            range(len(ranks)),
            key=lambda s: (
                is_behind[s],
                self.winner not in sides[s],
                -totals[s],
                min((ranks[m], m) for m in sides[s]),
                ranks[s],
            ),
        )

    def totals(self) -> list[int]:
        """By seat: what its side has of whatever wins."""
        own = [score.gems if self.options.has_gem else score.kills for score in self.scores]
        return [sum(own[seat] for seat in side) for side in self.options.sides]

    def one_short(self) -> list[int]:
        """The seats whose side has scored, and needs only one more."""
        is_open = self.winner is None and self.options.rule_set.returns
        return [
            s
            for s, total in enumerate(self.totals())
            if is_open and 0 < total == self.options.to - 1
        ]

    def is_news_after(self, earlier: "Report") -> bool:
        threatening = [threat.seat for threat in self.threats]
        is_eventful = bool(self.is_new_turn or self.events or self.appeared)
        if self.options.is_tactics:
            is_eventful = is_eventful or any(
                getattr(self, n) != getattr(earlier, n) for n in _STATE
            )
        return is_eventful or threatening != [threat.seat for threat in earlier.threats]

    def shots_at_you(self) -> list[Event]:
        return [event for event in self.events if event.victim == self.seat and event.kind in SHOTS]

    def stops_key_repeat(self) -> bool:
        """Whether a held key should stop repeating, so that you do not run past something."""
        own = {event.kind for event in self.events if event.seat == self.seat}
        warned = any(threat.is_new for threat in self.threats)
        is_news = bool(own & {Kind.GEM, Kind.BUMP} or warned or self.shots_at_you())
        is_news |= any(event.kind is Kind.LOCK for event in self.events)
        return self.under_gem or (is_news and not self.options.is_live)  # live, you keep running

    def has_reached_an_opening(self) -> bool:
        """Whether your step ended where a wall beside it does. In the hall that is every other."""
        arena = self.arena
        steps = (e for e in self.events if e.kind is Kind.STEP and e.seat == self.seat)
        for step in () if arena.is_hall else steps:
            way = step.facing + STEPS[step.action]
            for beside in beyond(step.place, way + 1), beyond(step.place, way - 1):
                if (
                    arena.is_open[beside[::-1]]
                    and arena.kinds[beyond(beside, way, -1)[::-1]] == WALL
                ):
                    return True
        return False


_STATE = ("you", "racers", "danger", "mines", "refused")


def bearing_of_shooter(shooter_facing: int, your_facing: int) -> int:
    return (shooter_facing + BEHIND - your_facing) % 4
