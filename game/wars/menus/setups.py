"""The rows of each setup, which follow from the options, and the plan that stands beside them."""

from dataclasses import replace

from game.common.contract import Choice, Request, Setup
from game.common.errors import RefusedError
from game.common.goals import Goal
from game.common.plan import Plan
from game.common.player import Records
from game.common.replay import Data
from game.common.seating import DEVICES, UNUSED, Seating
from game.common.widgets import NEON
from game.wars import arenas, tour
from game.wars.client.themes import plan_of
from game.wars.gauntlet import feats
from game.wars.gauntlet.perks import HULL_NOTES, OWN_PERKS
from game.wars.gauntlet.results import board_name
from game.wars.gauntlet.sectors import TIERS
from game.wars.menus import tactics_rows
from game.wars.messages import LONGEST_SERIES
from game.wars.results import rank_in_words
from game.wars.rules.hulls import USUAL_HULL
from game.wars.rules.options import OPTIONS, Options, options_from
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.rule_sets import RULE_SETS
from game.wars.rules.seats import (
    MOST_PEOPLE,
    MOST_SEATS,
    PLAYER,
    SEAT_COUNTS,
    SHIP,
    Seat,
    with_devices,
)
from game.wars.rules.terms import CLASSIC, LIVE, NAME, STYLES, TACTICS, TURNS, YOU

TEAMS = {0: "No team", 1: "Team one", 2: "Team two"}
# The choices that hold each person's device, and then their team and hull.
PEOPLE = {f"player_{n}": (f"team_{n}", f"hull_{n}") for n in range(1, MOST_PEOPLE + 1)}
STYLE = Choice(
    "shared_style",
    "Style",
    {name: name.capitalize() for name in STYLES},
    TACTICS,
    "Tactics adds the sidestep, the parry, hulls and gear.",
)
SERIES = Choice(
    "series",
    "Series",
    {0: "Single games"} | {wins: f"First to {wins}" for wins in range(1, LONGEST_SERIES + 1)},
    0,
    "Rounds follow one another until someone has won so many.",
)
PLAYLIST = Choice(
    "playlist",
    "Playlist",
    {"same": "The same game", "listed": "In order", "shuffled": "Shuffled"},
    "same",
    "Gives each round its own rules and arena.",
    applies=lambda chosen: bool(chosen[SERIES.key]),
)
TURN_LIMIT = Choice(
    "turn_limit",
    "Turn limit",
    {seconds: f"{seconds} seconds" for seconds in (5, 10, 20, 30, 60)} | {0: "None"},
    10,
    "Whoever takes longer plays a wait.",
    applies=lambda chosen: chosen["shared_pace"] == TURNS and chosen.get("is_open", False),
)
WATCHERS = Choice(
    "watchers",
    "Watchers",
    {True: "Allowed", False: "Forbidden"},
    True,
    "A latecomer, or someone who is out, sees any racer’s view three turns late.",
    applies=lambda chosen: chosen.get("is_open", False),
    is_advanced=True,
)

_USUAL = Options().as_data()
CHOICES = {
    key: Choice(
        key,
        row.label,
        row.values or {value: str(value).capitalize() for value in option.allowed},
        _USUAL[key],
        row.help,
        applies=option.applies,
        is_advanced=not row.is_basic,
    )
    for key, option in OPTIONS.items()
    if (row := option.row)
}
TWINS = {
    row.key.removeprefix(tactics_rows.PREFIX): row
    for row in (tactics_rows.RULES, tactics_rows.ARENA, tactics_rows.SIZE, tactics_rows.SPEED)
}


def _lobby_choices() -> list[Choice]:
    """Each person's device, team and hull have no rows here, but are remembered like the rest."""
    counts = {count: f"{count} in all" for count in SEAT_COUNTS}
    seats = [Choice("racers", "Racers", counts, 4, "Ships take the seats that people leave.")]
    for device, (team, hull) in PEOPLE.items():
        seats += (
            row._replace(applies=lambda _: False)
            for row in (
                Choice(device, "", DEVICES | {UNUSED: ""}, UNUSED, ""),
                Choice(team, "Team", TEAMS, 0, "If anyone has a team, the ships even up the two."),
                tactics_rows.hull_row(hull, "Hull"),
            )
        )
    pace = Choice(
        "shared_pace",  # which is remembered apart from one person's
        "Pace",
        {LIVE: "Live", TURNS: "Turns"},
        LIVE,
        "Live, a clock ends each turn. At turns, nothing moves until all have chosen.",
    )
    teams = CHOICES["teams"]._replace(
        key="shared_teams",
        values={**CHOICES["teams"].values, None: "As each picks"},
        help="Deals the seats into teams, unless anyone has picked one.",
    )
    own = {"seats": seats, "pace": [pace, TURN_LIMIT], "teams": [teams]}
    own |= {
        key: [_in_style(CHOICES[key], CLASSIC), _in_style(twin, TACTICS)]
        for key, twin in TWINS.items()
    }
    for key in ("rules", "arena"):
        own[key] = list(map(_without_a_playlist, own[key]))
    own["to"] = [CHOICES["to"]._replace(applies=_has_a_target)]
    return [
        SERIES,
        PLAYLIST,
        STYLE,
        *(
            choice
            for key, option in OPTIONS.items()
            if option.row and not option.row.is_for_practice
            for choice in own.get(key, [CHOICES[key]])
        ),
        _in_style(tactics_rows.FLEET, TACTICS)._replace(label="Ships’ hulls", is_advanced=True),
        WATCHERS,
    ]


def has_a_playlist(chosen: Data) -> bool:
    return bool(chosen.get(SERIES.key)) and chosen[PLAYLIST.key] != PLAYLIST.default


def _without_a_playlist(choice: Choice) -> Choice:
    return choice._replace(
        applies=lambda chosen: not has_a_playlist(chosen) and choice.applies(chosen)
    )


def _in_style(choice: Choice, style: str) -> Choice:
    return choice._replace(
        applies=lambda chosen: chosen["shared_style"] == style and choice.applies(chosen)
    )


def _has_a_target(chosen: Data) -> bool:
    is_classic = chosen.get("shared_style") == CLASSIC
    return is_classic or has_a_playlist(chosen) or RULE_SETS[chosen[tactics_rows.RULES.key]].returns


def _lobby_options(chosen: Data) -> Options:
    """The people here take the first seats, and ships the others until guests come."""
    devices = [chosen[key] for key in PEOPLE if chosen.get(key, UNUSED) != UNUSED]
    roles = [PLAYER] * len(devices) + [SHIP] * (chosen.get("racers", 4) - len(devices))
    is_tactics = chosen.get(STYLE.key) == TACTICS
    given = tactics_rows.as_options(chosen) if is_tactics else chosen
    options = options_from(
        **given, pace=chosen.get("shared_pace"), teams=chosen.get("shared_teams")
    )
    options = options.with_seats(with_devices(list(map(Seat, roles)), devices))
    if not is_tactics:
        return options
    hulls = tactics_rows.hulls_for(
        roles, [USUAL_HULL] * len(devices), chosen[tactics_rows.FLEET.key]
    )
    return replace(options, hulls=hulls)


def _tactics_options(chosen: Data) -> Options:
    given = tactics_rows.as_options(chosen)
    roles = [PLAYER, *[SHIP] * given["ships"]]
    given["seats"] = ",".join(roles)
    given["teams"] = ",".join(["1", *"2" * given["ships"]]) if given["are_allied"] else None
    given["hulls"] = tactics_rows.hulls_for(roles, [given.pop("hull")], given["fleet"])
    options = options_from(**given)
    return replace(options, hall=arenas.side_for(options, len(roles)))


def _for_tactics(key: str) -> Choice:
    return CHOICES[key]._replace(key=tactics_rows.PREFIX + key)


def plan_for(request: Request[Options], records: Records) -> Plan:
    options = request.options
    if options.gauntlet:
        return _plan_of_a_run(options, records)
    arena, note = arenas.arena_for(options, request.seed, request.level)
    plan = plan_of(arena)._replace(note=note)
    if stage := tour.stage_of(options):
        return _with_challenge(plan, stage, records)
    try:
        arenas.check_room(arena, len(options.seats))
    except RefusedError as error:
        return plan._replace(problem=f"Too small: {error}.")
    return plan


def _plan_of_a_run(options: Options, records: Records) -> Plan:
    """Its rooms are a secret, so it tells of its hull and its hardships."""
    best = records.best(NAME, board_name(options))
    record = f" Your best: {-best.rank[0]:,} points." if best and best.rank else ""
    if options.day:
        caption = "Twelve stages in a scout, with the same rooms and offers for everyone."
        return Plan(board_name(options), caption + record, (), NEON)
    own = " and ".join(OWN_PERKS[options.hull])
    caption = HULL_NOTES[options.hull] + f" It begins with {own}." * bool(own)
    if hardships := [tier.hardship.lower() for n, tier in TIERS.items() if 1 < n <= options.tier]:
        caption += f" Against you: {', '.join(hardships)}. {TIERS[options.tier].about}"
    found = records.progress().found
    goals = (
        Goal(f"{hull.capitalize()}: {f.words}", feats.can_fly(hull, found))
        for hull, f in feats.FEATS.items()
    )
    title = f"{options.hull.capitalize()}, tier {options.tier}"
    return Plan(
        title,
        f"{caption}{record} These feats, each in one run, open the other hulls:",
        (),
        NEON,
        goals=tuple(goals),
    )


def _with_challenge(plan: Plan, stage: tour.Stage, records: Records) -> Plan:
    options = stage.options
    names = racer_names(0, options)
    rivals = ", ".join(
        f"{names[seat]} the {temper}" if temper and len(names) < 5 else names[seat]
        for seat, temper in enumerate(temper_names(0, options))
        if options.is_rival[YOU, seat]
    )
    mates = "".join(f"With {names[seat]}. " for seat in options.sides[YOU][1:])
    caption = f"{options.rules.title()} to {options.to}, on {options.difficulty}. "
    caption += f"{mates}Against {rivals}."
    if best := records.best(NAME, stage.board):
        caption += f" Your best: {rank_in_words(best.rank, options)}."
    goals = map(Goal, stage.conditions, records.progress().stars_of(options.challenge or 0))
    return plan._replace(caption=caption, goals=tuple(goals))


ALONE = Setup(
    Options,
    list(CHOICES.values()),
    read=lambda chosen: options_from(**chosen),
    takes_levels=True,
    plan_of=plan_for,
)
TACTICS_ALONE = replace(
    ALONE,
    choices=[
        tactics_rows.RULES,
        tactics_rows.ARENA,
        tactics_rows.hull_row("tactics_hull", "Your hull"),
        Choice(
            "tactics_ships",
            "Ships",
            {count: str(count) for count in range(1, MOST_SEATS)},
            4,
            "How many you play against.",
        ),
        tactics_rows.FLEET,
        _for_tactics("difficulty")._replace(
            label="Their skill",
            help="Better ships place themselves better. A lock is always a lock.",
        ),
        Choice(
            "tactics_are_allied",
            "They fight",
            {True: "Only you", False: "Everyone"},
            True,
            "Their attacks hurt one another either way.",
            is_advanced=True,
        ),
        tactics_rows.SIZE,
        _for_tactics("to")._replace(applies=_has_a_target),
        _for_tactics("pace"),
        tactics_rows.SPEED,
    ],
    read=_tactics_options,
)
TOGETHER = Setup(
    Options,
    _lobby_choices(),
    read=_lobby_options,
    takes_levels=True,
    seating=Seating(tuple(PEOPLE)),
)
