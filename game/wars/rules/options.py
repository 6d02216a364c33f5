"""The one description of a match.

Each option is declared once, in `Options`. Its check, flag, setup row, keyword and place in files
and messages all follow from that.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from game.common.batch import Array
from game.common.errors import check_among
from game.common.replay import Data
from game.wars.rules import terms
from game.wars.rules.rule_sets import GAUGES, RULE_SETS, Crate, RuleSet
from game.wars.rules.seats import (
    BOT,
    HALVES,
    MOST_SEATS,
    PAIRS,
    PLAYER,
    SHIP,
    USUAL_SEATS,
    Seat,
    Seats,
    dealt,
    seats_from,
    spelling_of,
    team_rule_in,
)
from game.wars.rules.terms import BUNDLED, HALL, LIVE, MAZE

DIFFICULTIES = ("easy", "normal", "hard", "master")
SCRIPT, EXPERT = PILOTS = ("script", "expert")


class Row(NamedTuple):
    """An option's row in the setup."""

    label: str
    help: str
    values: Mapping[Any, str] | None = None  # with their names. None offers all that are allowed
    is_basic: bool = False  # if not, it is under More
    is_for_practice: bool = False  # so a lobby leaves it out


class Option(NamedTuple):
    allowed: Sequence[Any] = ()  # besides its default
    flag: str = ""  # its help, if it has one
    row: Row | None = None
    applies: Callable[[Data], bool] = bool  # given all of the options
    is_keyword: bool = False  # of the environments
    is_told: bool = False  # to guests and bots, and in a trace
    is_for_ships: bool = False  # so a tournament has no flag for it
    in_scores: str = ""  # what it adds to the name of a table of scores, when it is not the default
    key: str = ""  # outside the program, if that is not its field's name


def option(default: Any, *args: Any, **kwargs: Any) -> Any:
    return field(default=default, metadata={Option: Option(*args, **kwargs)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Flags and setup rows come in this order."""

    rules: str = option(
        "race",
        tuple(RULE_SETS),
        "how it is won",
        Row(
            "Rules",
            "Race for gems, plunder them from those you destroy, or hunt for kills.",
            is_basic=True,
        ),
        is_keyword=True,
        is_told=True,
    )
    arena: str = option(
        HALL,
        (HALL, *BUNDLED, MAZE),
        "where it is played",
        Row(
            "Arena",
            "Or drop any level file on this window.",
            {name: f"The {name}" for name in (HALL, *BUNDLED)} | {MAZE: "A new maze"},
            is_basic=True,
        ),
        is_keyword=True,
    )
    hall: int = option(
        21,
        terms.HALL_SIZES,
        "the side of the hall or of a maze, odd, 11 to 41",
        Row(
            "Size",
            "A small arena is a brawl, and a large one a search.",
            {size: f"{size} × {size}" for size in terms.HALL_SIZES},
        ),
        applies=lambda chosen: chosen["arena"] in (HALL, MAZE),
        is_keyword=True,
    )
    difficulty: str = option(
        "normal",
        DIFFICULTIES,
        "how well the ships play",
        Row(
            "Ships",
            "Harder ships read their radar more often and fight better. None cheats.",
            is_basic=True,
        ),
        is_keyword=True,
        is_for_ships=True,
    )
    seats: Seats = option(  # noqa: RUF009
        USUAL_SEATS,
        flag=f"2 to {MOST_SEATS} of player, ship, guest, bot:FILE",
        row=Row(
            "Racers",
            "How many ships you play against.",
            {"player" + ",ship" * ships: f"You and {ships}" for ships in range(1, MOST_SEATS)}
            | {",".join([SHIP] * ships): f"Watch {ships} ships" for ships in (4, MOST_SEATS)},
            is_basic=True,
        ),
        is_for_ships=True,
    )
    team_rule: str | None = option(
        None,
        flag="each seat's team, as in 1,1,2,2, or halves or pairs",
        row=Row(
            "Teams",
            "A team’s gems or kills are added up, and its shots spare its own.",
            {None: "None", HALVES: "Two teams", PAIRS: "Pairs"},
        ),
        key="teams",
    )
    to: int = option(
        terms.USUAL_TARGET,
        range(1, terms.HIGHEST_TARGET + 1),
        "the gems or kills that win",
        Row("First to", "The gems or kills that win."),
        is_keyword=True,
        is_told=True,
    )
    pace: str | None = option(
        None,
        terms.PACES,
        "default: turns, but live when several people play",
        Row(
            "Pace",
            "At turns nothing moves until you do. Live, a clock ends each turn.",
            {None: "Turns", LIVE: "Live"},
        ),
    )
    turn_ms: int = option(
        200,
        range(100, 1001),
        "the length of a live turn",
        Row(
            "Speed",
            "A turn lasts 280, 200 or 160 milliseconds.",
            {280: "Slower", 200: "Normal", 160: "Faster"},
        ),
        applies=lambda chosen: chosen.get("pace", chosen.get("shared_pace")) == LIVE,
    )
    attention: int | None = option(
        None,
        range(1, 1001),
        "ships read their radar on every Nth turn (default: set by the difficulty)",
        Row(
            "Ships look round",
            "How often the ships read their radar.",
            {None: "As their skill has it", 1: "Every turn"}
            | {turns: f"Every {turns} turns" for turns in (4, 8, 24)},
            is_for_practice=True,
        ),
        is_keyword=True,
        is_for_ships=True,
        in_scores="attention {}",
    )
    ships_ignore_gem: bool = option(
        False,
        (True, False),
        "ships do not look for it",
        Row(
            "Ships seek the gem",
            "Say no to practise: they will only roam and fight.",
            {False: "Yes", True: "No"},
            is_for_practice=True,
        ),
        applies=lambda chosen: RULE_SETS[chosen["rules"]].has_gem,
        is_keyword=True,
        is_for_ships=True,
        in_scores="ships ignoring the gem",
    )
    pilot: str | None = option(
        None,
        PILOTS,
        "who takes the players' seats (default: script in a race, or else expert)",
        is_for_ships=True,
    )
    challenge: int | None = option(
        None, range(1, 13), "play this challenge of the tour, which sets the other options"
    )
    day: str | None = option(None)  # as in 2026-12-27, if this is that day's game
    is_practice: bool = option(False, (True, False))  # that day's game has been tried before

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if each.metadata[Option].allowed and value is not each.default:
                check_among(each.name, value, each.metadata[Option].allowed)

    def with_seats(self, seats: Sequence[Seat]) -> "Options":
        return replace(self, seats=dealt(seats, self.team_rule))

    def as_data(self) -> Data:
        """As flags, settings and stored files spell them. `options_from` is the inverse."""
        data = {key: getattr(self, key) for key in OPTIONS} | spelling_of(self.seats)
        return data | {"teams": self.team_rule or data["teams"]}

    def told(self) -> Data:
        """What a trace, a bot and a guest are told of them."""
        return {key: getattr(self, key) for key, each in OPTIONS.items() if each.is_told} | {
            "seats": [SHIP if seat.role is SHIP else PLAYER for seat in self.seats],
            "teams": self.teams,
        }

    def describe(self, place: str) -> str:
        """Names the game in an arena. Results with the same name compete with one another."""
        usual = Options()
        parts = [place, self.difficulty]
        if (self.rules, self.to) != (usual.rules, usual.to):
            parts.insert(1, f"{self.rules} to {self.to}")
        if (self.players, self.ships) != (usual.players, usual.ships):
            others = f" ({len(self.players)} players)" if len(self.players) != 1 else ""
            parts.append(f"{len(self.seats)} racers{others}")
        if self.teams:
            parts.append(" v ".join(str(len(side)) for side in dict.fromkeys(self.sides)))
        if self.is_live:
            parts.append(f"live at {self.turn_ms} ms")
        data = self.as_data()
        parts += (
            each.in_scores.format(data[key])
            for key, each in OPTIONS.items()
            if each.in_scores and data[key] != getattr(usual, key) and each.applies(data)
        )
        return ", ".join(parts)

    @cached_property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @cached_property
    def has_gem(self) -> bool:
        return self.rule_set.has_gem

    @cached_property
    def is_live(self) -> bool:
        return self.pace == LIVE if self.pace else any(seat.device for seat in self.seats)

    @property
    def turn_seconds(self) -> float:
        """Or 0 at turns."""
        return self.turn_ms / 1000 if self.is_live else 0

    @property
    def pilot_name(self) -> str:
        return self.pilot or (EXPERT if self.rule_set.fights_pay or self.is_live else SCRIPT)

    @cached_property
    def ships(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.role is SHIP)

    @cached_property
    def bots(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.role is BOT)

    @cached_property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.seats)) if seat not in self.ships)

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.players if seat not in self.bots)

    @cached_property
    def teams(self) -> tuple[int, ...] | None:
        """By seat."""
        return tuple(seat.team for seat in self.seats if seat.team is not None) or None

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """By seat: that seat and its team-mates."""
        teams = self.teams or range(len(self.seats))
        return tuple(tuple(s for s, other in enumerate(teams) if other == team) for team in teams)

    @cached_property
    def is_rival(self) -> Array:
        """(seats, seats + 1) bool. The last column is NOBODY's, who is no one's rival."""
        seats = range(len(self.seats))
        return np.array([[*(s not in side for s in seats), False] for side in self.sides])

    # A (games, things) array has a column for each racer, then for each crate, then for the gem.
    @cached_property
    def racers(self) -> slice:
        return slice(len(self.seats))

    @cached_property
    def crates(self) -> slice:
        return slice(len(self.seats), terms.GEM)

    @cached_property
    def crate_kinds(self) -> tuple[Crate, ...]:
        """By crate."""
        return tuple(kind for kind in self.rule_set.crates for _ in range(kind.copies))

    @cached_property
    def refills(self) -> Array:
        """(gauges, crates + 1) int8: what each crate adds. The last column is for no crate."""
        rows = [[k.adds if k.gauge == gauge else 0 for k in self.crate_kinds] for gauge in GAUGES]
        return np.pad(np.array(rows, np.int8), ((0, 0), (0, 1)))

    @cached_property
    def most_box_gems(self) -> int:
        """In a race to five, stored games have the box that the winning gem gave."""
        is_usual = (self.rules, self.to) == (Options.rules, Options.to)
        return terms.USUAL_TARGET if is_usual else terms.MOST_BOX_GEMS

    def scores(self, gems: Array, kills: Array) -> Array:
        """(games, seats): what each seat's side has of whatever wins."""
        own = gems if self.has_gem else kills
        if not self.teams:
            return own
        return np.array([own[:, side].sum(axis=1) for side in self.sides]).T


OPTIONS: dict[str, Option] = {
    each.metadata[Option].key or each.name: each.metadata[Option] for each in fields(Options)
}


def options_from(**given: Any) -> Options:
    """Passes over keys that it does not know, and raises ValueError for a wrong value."""
    rule = team_rule_in(given.get("teams"))
    plain = {key: given[key] for key in given.keys() & OPTIONS.keys() - {"seats", "teams"}}
    plain = {k: v.item() if isinstance(v, np.generic) else v for k, v in plain.items()}
    return Options(**plain, team_rule=rule, seats=dealt(seats_from(given), rule))
