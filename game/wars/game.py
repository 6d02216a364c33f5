"""Maze Wars, as the shell knows it."""

from dataclasses import asdict

from game.common.contract import Challenge, Choice, Game, Network, Request, Setup, Soundtrack
from game.common.network import Browser, HostedRoom, Hosting, Joining, Offer, Room
from game.common.player import Player
from game.common.replay import Data, Progress
from game.common.runs.rules import TURNS
from game.wars import tour
from game.wars.arenas import BUNDLED, HALL, MAZE
from game.wars.options import DIFFICULTIES, HALL_SIZES, HALVES, PAIRS, TARGETS, Options
from game.wars.playing import daily, recording, simulation
from game.wars.playing.controls import BINDINGS
from game.wars.playing.gathering import HOST_LOBBY, LOBBY, SEAT_CHOICES
from game.wars.playing.places import plan_for
from game.wars.playing.presenter import Presenter
from game.wars.playing.run import WarsRun
from game.wars.presentation.hud.guide import paint_guide
from game.wars.presentation.music import THEME
from game.wars.presentation.sounds import CAPTIONS, make_sounds
from game.wars.rules import terms
from game.wars.rules.terms import HUNT, LIVE, NAME, PLAYER, PLUNDER, RACE, SHIP

SEATS = {",".join([PLAYER, *[SHIP] * ships]): f"You and {ships}" for ships in range(1, 8)}
SEATS |= {",".join([SHIP] * ships): f"Watch {ships} ships" for ships in (4, 8)}
_CHOICES = (
    Choice(
        "rules",
        "Rules",
        {RACE: "Race", PLUNDER: "Plunder", HUNT: "Hunt"},
        Options().rules,
        "Race for gems, plunder them from those you destroy, or hunt for kills.",
    ),
    Choice(
        "arena",
        "Arena",
        {HALL: "The hall", **{name: f"The {name}" for name in BUNDLED}, MAZE: "A new maze"},
        Options().arena,
        "Or drop any level file on this window.",
    ),
    Choice(
        "hall",
        "Size",
        {size: f"{size} × {size}" for size in HALL_SIZES},
        Options().hall,
        "A small arena is a brawl, and a large one a search.",
        applies=lambda chosen: chosen["arena"] in (HALL, MAZE),
    ),
    Choice(
        "difficulty",
        "Ships",
        {name: name.capitalize() for name in DIFFICULTIES},
        Options().difficulty,
        "Harder ships read their radar more often and fight better. None cheats.",
    ),
    Choice("seats", "Racers", SEATS, Options().seats, "How many ships you play against."),
    Choice(
        "teams",
        "Teams",
        {None: "None", HALVES: "Two teams", PAIRS: "Pairs"},
        Options().teams,
        "A team’s gems or kills are added up, and its shots spare its own.",
    ),
    Choice(
        "to", "First to", {n: str(n) for n in TARGETS}, Options().to, "The gems or kills that win."
    ),
    Choice(
        "pace",
        "Pace",
        {None: "Turns", LIVE: "Live"},
        None,
        "At turns nothing moves until you do. Live, a clock ends each turn.",
    ),
    Choice(
        "turn_ms",
        "Speed",
        {280: "Slower", Options().turn_ms: "Normal", 160: "Faster"},
        Options().turn_ms,
        "A turn lasts 280, 200 or 160 milliseconds.",
        applies=lambda chosen: chosen.get("pace", chosen.get("shared_pace")) == LIVE,
    ),
    Choice(
        "attention",
        "Ships look round",
        {None: "As their skill has it", 1: "Every turn"}
        | {n: f"Every {n} turns" for n in (4, 8, 24)},
        Options().attention,
        "How often the ships read their radar.",
    ),
    Choice(
        "ships_ignore_gem",
        "Ships seek the gem",
        {False: "Yes", True: "No"},
        Options().ships_ignore_gem,
        "Say no to practise: they will only roam and fight.",
        applies=lambda chosen: chosen["rules"] != HUNT,
    ),
)
BASIC = ("rules", "arena", "difficulty", "seats")
CHOICES = tuple(choice._replace(is_advanced=choice.key not in BASIC) for choice in _CHOICES)
_BY_KEY = {choice.key: choice for choice in CHOICES}
SHARED_PACE = _BY_KEY["pace"]._replace(
    key="shared_pace",
    values={LIVE: "Live", terms.TURNS: "Turns"},
    default=LIVE,
    is_advanced=False,
    help="Live, a clock ends each turn. At turns, nothing moves until all have chosen.",
)
CHOICES_TOGETHER = (
    *(_BY_KEY[key] for key in ("rules", "arena", "hall")),
    *SEAT_CHOICES,
    _BY_KEY["difficulty"],
    SHARED_PACE,
    *(_BY_KEY[key] for key in ("turn_ms", "to")),
)
CHOICES_HOSTED = (
    *(choice for choice in CHOICES_TOGETHER if not choice.key.startswith("team_")),
    _BY_KEY["teams"],
)


# These load the network's code only when it is wanted, which keeps it off the start.
def host(hosting: Hosting, offer: Offer, player: Player) -> HostedRoom:
    from game.wars.network.rooms import HostRoom

    return HostRoom(hosting, offer, player)


def join(joining: Joining, player: Player) -> Room:
    from game.wars.network.rooms import GuestRoom

    return GuestRoom(joining, player)


def browse() -> Browser:
    from game.wars.network import rooms

    return rooms.Browser()


def address_of(typed: str) -> str:
    from game.wars.network.addresses import shortest

    return shortest(typed)


def simulate(request: Request[Options], seeds: range, on_progress: Progress) -> Data:
    totals = asdict(
        simulation.simulate(request.options, seeds, on_progress, request.level, request.bots)
    )
    if not totals["stars"]:
        del totals["stars"]
    result = {"winner": totals.pop("last_winner"), "turns": totals["ticks"]}
    return totals | {"result": result}


def describe(options: Options) -> str:
    if stage := tour.stage_of(options):
        return stage.board
    people = len(options.match.people)
    return daily.BOARD if options.day else options.rules.title() + f" for {people}" * (people > 1)


def seat_names(options: Options) -> list[str]:
    names = {PLAYER: options.pilot_name, SHIP: SHIP}
    return [names.get(kind) or options.match.name_of(s) for s, kind in enumerate(options.kinds)]


WARS = Game(
    name=NAME,
    title=terms.TITLE,
    tagline="Race for gems, plunder them, or hunt, one turn at a time.",
    pace=TURNS,
    seats=seat_names,
    setup=Setup(Options, CHOICES, takes_levels=True, plan_of=plan_for),
    together=Setup(Options, CHOICES_TOGETHER, takes_levels=True, lobby=LOBBY, plan_of=plan_for),
    network=Network(
        Setup(Options, CHOICES_HOSTED, takes_levels=True, lobby=HOST_LOBBY, plan_of=plan_for),
        host,
        join,
        browse,
        address_of,
    ),
    tour=[
        Challenge(number, stage.title, stage.idea, stage.options, stage.board)
        for number, stage in enumerate(tour.STAGES, 1)
    ],
    describe=describe,
    daily=daily.request_for,
    bindings=BINDINGS,
    # The captions stand clear of the mouse's buttons.
    soundtrack=Soundtrack(make_sounds, CAPTIONS, ((-100, 132), (-100, 160), (-100, 188)), THEME),
    paint_guide=paint_guide,
    start=lambda request, player: WarsRun.start(
        request.options, request.seed, player, request.level, request.bots
    ),
    resume=WarsRun.resume,
    rules_of=recording.rules_of,
    presenter_of=lambda rules, _, player: Presenter(rules.opening, player),
    simulate=simulate,
)
