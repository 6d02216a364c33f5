"""The one description of a match.

Each option is declared once, in `Options`. Its check, flag, setup row, keyword and place in files
and messages all follow from that.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from game.common.batch import Array
from game.common.errors import check_among, in_words
from game.common.replay import Data
from game.wars.rules import terms
from game.wars.rules.hulls import FLOWN, HULLS, USUAL_HULL, Hull
from game.wars.rules.rule_sets import (
    CLASSIC_RULES,
    GAUGES,
    RULE_SETS,
    TACTICS_CRATES,
    Crate,
    RuleSet,
)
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
    hulls_from,
    seats_from,
    shields_from,
    spelling_of,
    team_rule_in,
)
from game.wars.rules.terms import (
    BUNDLED,
    CLASSIC,
    DIFFICULTIES,
    FOR_TACTICS,
    HALL,
    LIVE,
    MAZE,
    ROOM,
    TACTICS,
    Action,
)

SCRIPT, EXPERT, MASHER, PLANNER = PILOTS = ("script", "expert", "masher", "planner")
PILOTS_OF = {CLASSIC: (SCRIPT, EXPERT), TACTICS: (MASHER, PLANNER)}
USUAL_SIDE = 21
ROOM_SIDE = 11
USUAL_TURN_MS = {CLASSIC: 200, TACTICS: 500}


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
    is_for_tactics: bool = False  # so a classic game does not tell it
    in_scores: str = ""  # what it adds to the name of a table of scores, when it is not the default
    key: str = ""  # outside the program, if that is not its field's name


def option(default: Any, *args: Any, **kwargs: Any) -> Any:
    return field(default=default, metadata={Option: Option(*args, **kwargs)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Flags and setup rows come in this order."""

    style: str = option(
        CLASSIC,
        terms.STYLES,
        "tactics adds the sidestep, the parry, locks, hulls and gear",
        is_keyword=True,
        is_told=True,
        is_for_tactics=True,
    )
    rules: str = option(
        "race",
        tuple(RULE_SETS),
        "how it is won",
        Row(
            "Rules",
            "Race for gems, plunder them from those you destroy, or hunt for kills.",
            {name: name.capitalize() for name in CLASSIC_RULES},
            is_basic=True,
        ),
        is_keyword=True,
        is_told=True,
    )
    arena: str = option(
        HALL,
        (HALL, *BUNDLED, MAZE, ROOM, *FOR_TACTICS),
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
        USUAL_SIDE,
        terms.HALL_SIZES,
        f"the side of the hall, a maze or a room ({ROOM_SIDE} unless told), odd, 11 to 41",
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
        flag=f"2 to {MOST_SEATS} of player, ship, ship:DIFFICULTY, guest, bot:FILE",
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
    hulls: tuple[str, ...] = option(
        (),
        flag=f"in tactics, each seat's hull: {', '.join(HULLS)} (default: {USUAL_HULL})",
        is_keyword=True,
        is_told=True,
        is_for_tactics=True,
    )
    shields: tuple[int, ...] = option((), is_told=True, is_for_tactics=True)  # if not the hulls'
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
        USUAL_TURN_MS[CLASSIC],
        range(100, 1001),
        f"the length of a live turn. In tactics it is {USUAL_TURN_MS[TACTICS]} unless told",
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
        "who takes the players' seats (default: planner in tactics, script in a race, or expert)",
        is_for_ships=True,
    )
    look: int = option(2, range(1, 4), "the moves that the planner looks ahead")
    challenge: int | None = option(
        None,
        range(1, terms.LAST_CHALLENGE + 1),
        "play this challenge of the tour, which sets the other options",
    )
    gauntlet: bool = option(False, (True, False), "play a run of the gauntlet")
    tier: int = option(1, terms.TIERS, "of the gauntlet")
    hull: str = option(USUAL_HULL, FLOWN, "that you fly in the gauntlet")
    is_school: bool = option(False, (True, False))  # flight school, in the gauntlet's place
    day: str | None = option(None)  # as in 2026-12-27, if this is that day's game
    is_practice: bool = option(False, (True, False))  # that day's game has been tried before

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if each.metadata[Option].allowed and value is not each.default:
                check_among(each.name, value, each.metadata[Option].allowed)
        if clash := self._clash():
            raise ValueError(clash)

    def _clash(self) -> str:
        """Why these options cannot go together, or ""."""
        if self.pilot not in (None, *PILOTS_OF[self.style]):
            pilots = in_words(PILOTS_OF[self.style])
            return f"the pilot in the {self.style} style is {pilots}, not {self.pilot}"
        if not self.gauntlet and (self.tier, self.hull) != (Options.tier, Options.hull):
            return "tier and hull are for the gauntlet"
        if self.is_tactics:
            for hull in (self.seat_hulls[seat] for seat in self.players):
                if hull.is_for_ships:
                    return f"only a ship can be a {hull.name}"
            return "a challenge is in the classic style" if self.challenge else ""
        if self.rules not in CLASSIC_RULES:
            return f"the rule set {self.rules} needs the tactics style"
        if self.look != Options.look:
            return "look is for the planner, which needs the tactics style"
        given = "hulls" if self.hulls else "shields" if self.shields else ""
        return given and f"{given} need the tactics style"

    def with_seats(self, seats: Sequence[Seat]) -> "Options":
        return replace(self, seats=dealt(seats, self.team_rule))

    def as_data(self) -> Data:
        """As flags, settings and stored files spell them. `options_from` is the inverse."""
        data = {key: getattr(self, key) for key in OPTIONS} | spelling_of(self.seats)
        hulls = ",".join(hull.name for hull in self.seat_hulls) if self.is_tactics else None
        shields = list(self.shields) or None
        return data | {"teams": self.team_rule or data["teams"], "hulls": hulls, "shields": shields}

    def told(self) -> Data:
        """What a trace, a bot and a guest are told of them."""
        names = [hull.name for hull in self.seat_hulls]
        hulls = {"hulls": names, "shields": list(self.full_shields)} if self.is_tactics else {}
        return {
            key: getattr(self, key)
            for key, each in OPTIONS.items()
            if each.is_told and (self.is_tactics or not each.is_for_tactics)
        } | {
            **hulls,
            "seats": [SHIP if seat.role is SHIP else PLAYER for seat in self.seats],
            "teams": self.teams,
        }

    def describe(self, place: str) -> str:
        """Names the game in an arena. Results with the same name compete with one another."""
        usual = Options()
        parts = [place, self.ships_skill]
        if (self.rules, self.to) != (usual.rules, usual.to):
            parts.insert(1, self.contest)
        if self.is_tactics:
            parts.insert(1, TACTICS)
            counts = Counter(hull.name for hull in self.seat_hulls[1:])
            others = " ".join(f"{count} {name}" for name, count in sorted(counts.items()))
            parts.append(f"{self.seat_hulls[0].name} and {others}")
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

    @property
    def name(self) -> str:
        """As in "Hunt", or "Tactics, hunt"."""
        return f"Tactics, {self.rules}" if self.is_tactics else self.rules.title()

    @property
    def ships_skill(self) -> str:
        """As in "hard", or "easy + master" where they differ."""
        own = sorted((self.difficulty_of(seat) for seat in self.ships), key=DIFFICULTIES.index)
        return " + ".join(own) if len(set(own)) > 1 else next(iter(own), self.difficulty)

    def difficulty_of(self, seat: int) -> str:
        return self.seats[seat].difficulty or self.difficulty

    @property
    def contest(self) -> str:
        """As in "hunt to 5"."""
        return f"{self.rules} to {self.to}" if self.rule_set.returns else "last one flying"

    @cached_property
    def is_tactics(self) -> bool:
        return self.style == TACTICS

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(Action) if self.is_tactics else terms.CLASSIC_ACTIONS

    @cached_property
    def seat_hulls(self) -> tuple[Hull, ...]:
        """A seat that a lobby has added has the usual one."""
        names = (*self.hulls, *[USUAL_HULL] * len(self.seats))[: len(self.seats)]
        hulls = tuple(HULLS[name] for name in names)
        pairs = zip(hulls, self.shields, strict=False)
        return tuple(hull._replace(shield=shield) for hull, shield in pairs) or hulls

    @cached_property
    def full_shields(self) -> tuple[int, ...]:
        return tuple(h.shield if self.is_tactics else terms.MAX_SHIELD for h in self.seat_hulls)

    @cached_property
    def rule_set(self) -> RuleSet:
        rule_set = RULE_SETS[self.rules]
        return rule_set._replace(crates=TACTICS_CRATES) if self.is_tactics else rule_set

    @cached_property
    def has_gem(self) -> bool:
        return self.rule_set.has_gem

    @cached_property
    def hides_gem(self) -> bool:
        """So that it must be searched for, with a hint box."""
        return self.has_gem and not self.rule_set.is_stage

    @cached_property
    def is_live(self) -> bool:
        return self.pace == LIVE if self.pace else any(seat.device for seat in self.seats)

    @property
    def turn_seconds(self) -> float:
        """Or 0 at turns."""
        return self.turn_ms / 1000 if self.is_live else 0

    @property
    def pilot_name(self) -> str:
        if self.is_tactics:
            return self.pilot or PLANNER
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
    def ships_are_rivals(self) -> bool:
        return len({self.sides[ship] for ship in self.ships}) > 1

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
    if plain.get("arena") == ROOM:
        plain.setdefault("hall", ROOM_SIDE)
    if plain.get("gauntlet"):
        plain["style"] = TACTICS
    if plain.get("style") == TACTICS:
        plain.setdefault("turn_ms", USUAL_TURN_MS[TACTICS])
    seats = dealt(seats_from(given), rule)
    plain["hulls"] = hulls_from(given.get("hulls"), len(seats))
    plain["shields"] = shields_from(given.get("shields"), len(seats))
    return Options(**plain, team_rule=rule, seats=seats)
