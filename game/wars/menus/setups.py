"""The rows of each setup, which follow from the options, and the plan that stands beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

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
from game.wars.results import rank_in_words
from game.wars.rules.options import OPTIONS, Options, options_from
from game.wars.rules.rivals import racer_names, temper_names
from game.wars.rules.rule_sets import RULE_SETS
from game.wars.rules.seats import (
    GUEST,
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
# The choices that hold each person's device and team.
PEOPLE = {f"player_{n}": f"team_{n}" for n in range(1, MOST_PEOPLE + 1)}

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


def _lobby_choices(is_hosted: bool) -> list[Choice]:
    """People at one screen pick their own teams, and a host picks a rule for everyone's."""
    counts = {count: f"{count} in all" for count in SEAT_COUNTS}
    seats = [Choice("racers", "Racers", counts, 4, "Ships take the seats that people leave.")]
    about = "On a pad, Y changes your team and B gives up your seat. Delete frees the last seat."
    for number, (device, team) in enumerate(PEOPLE.items(), 1):
        seats.append(
            Choice(device, "", DEVICES | {UNUSED: ""}, UNUSED, "", applies=lambda _: False)
        )
        if not is_hosted:
            is_taken = partial(lambda key, chosen: chosen[key] != UNUSED, device)
            seats.append(Choice(team, f"Player {number}", TEAMS, 0, about, applies=is_taken))
    pace = Choice(
        "shared_pace",  # which is remembered apart from one person's
        "Pace",
        {LIVE: "Live", TURNS: "Turns"},
        LIVE,
        "Live, a clock ends each turn. At turns, nothing moves until all have chosen.",
    )
    own = {"seats": seats, "pace": [pace]}
    own |= {} if is_hosted else {"teams": []}
    own |= {
        key: [_in_style(CHOICES[key], CLASSIC), _in_style(twin, TACTICS)]
        for key, twin in TWINS.items()
    }
    own["to"] = [CHOICES["to"]._replace(applies=_has_a_target)]
    style = Choice(
        "shared_style",
        "Style",
        {name: name.capitalize() for name in STYLES},
        CLASSIC,
        "Tactics adds the sidestep, the parry, hulls and gear.",
    )
    return [
        style,
        *(
            choice
            for key, option in OPTIONS.items()
            if option.row and not option.row.is_for_practice
            for choice in own.get(key, [CHOICES[key]])
        ),
        *(_in_style(row, TACTICS) for row in _hull_rows(is_hosted)),
    ]


def _hull_rows(is_hosted: bool) -> Iterator[Choice]:
    for number, device in enumerate(PEOPLE, 1):
        row = tactics_rows.hull_row(f"hull_{number}", f"Player {number}’s hull")
        yield row._replace(applies=partial(lambda key, chosen: chosen[key] != UNUSED, device))
    yield tactics_rows.hull_row("guests_hull", "Others’ hulls") if is_hosted else tactics_rows.FLEET


def _in_style(choice: Choice, style: str) -> Choice:
    return choice._replace(
        applies=lambda chosen: chosen["shared_style"] == style and choice.applies(chosen)
    )


def _has_a_target(chosen: Data) -> bool:
    is_classic = chosen.get("shared_style") == CLASSIC
    return is_classic or RULE_SETS[chosen[tactics_rows.RULES.key]].returns


def _lobby_options(chosen: Data, is_hosted: bool) -> Options:
    """The people here take the first seats, and guests or ships all the others."""
    people = [key for key in PEOPLE if chosen.get(key, UNUSED) != UNUSED]
    sides = [chosen.get(PEOPLE[key], 0) for key in people]
    fewest = 1 if is_hosted or len(set(teams_for(sides, 0))) < 2 else 0
    others = max(chosen.get("racers", 4) - len(people), fewest)
    roles = [PLAYER] * len(people) + [GUEST if is_hosted else SHIP] * others
    teams = teams_for(sides, others)
    has_teams = 1 < len(set(teams)) < len(teams)
    seats = [
        Seat(role, team if has_teams else None) for role, team in zip(roles, teams, strict=True)
    ]
    is_tactics = chosen.get("shared_style") == TACTICS
    given = tactics_rows.as_options(chosen) if is_tactics else chosen
    options = options_from(**given, pace=chosen.get("shared_pace"))
    options = options.with_seats(with_devices(seats, [chosen[key] for key in people]))
    if not is_tactics:
        return options
    hulls = [chosen[key.replace("player", "hull")] for key in people]
    hulls += [chosen["guests_hull"]] * MOST_SEATS if is_hosted else []
    fleet = chosen.get(tactics_rows.FLEET.key, tactics_rows.FLEET.default)
    options = replace(options, hulls=tactics_rows.hulls_for(roles, hulls, fleet))
    return tactics_rows.with_room_for_all(options)


def _tactics_options(chosen: Data) -> Options:
    given = tactics_rows.as_options(chosen)
    roles = [PLAYER, *[SHIP] * given["ships"]]
    given["seats"] = ",".join(roles)
    given["teams"] = ",".join(["1", *"2" * given["ships"]]) if given["are_allied"] else None
    given["hulls"] = tactics_rows.hulls_for(roles, [given["hull"]], given["fleet"])
    return tactics_rows.with_room_for_all(options_from(**given))


def _for_tactics(key: str) -> Choice:
    return CHOICES[key]._replace(key=tactics_rows.PREFIX + key)


def teams_for(chosen: Sequence[int], ships: int) -> list[int]:
    """Whoever has no team is one. If anyone has a team, each ship joins the smaller of the two."""
    teams = [team or len(TEAMS) + seat for seat, team in enumerate(chosen)]
    for _ in range(ships):
        teams.append(min((2, 1), key=teams.count) if any(chosen) else len(TEAMS) + len(teams))
    return teams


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


def _lobby(is_hosted: bool) -> Setup[Options]:
    return Setup(
        Options,
        _lobby_choices(is_hosted),
        read=partial(_lobby_options, is_hosted=is_hosted),
        takes_levels=True,
        seating=Seating(tuple(PEOPLE), fewest=1 if is_hosted else 2),
    )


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
TOGETHER = _lobby(is_hosted=False)
HOSTED = _lobby(is_hosted=True)
