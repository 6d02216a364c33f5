"""The gauntlet's design: its sectors, what each stage brings, and the tiers."""

from typing import NamedTuple

from game.wars.arenas.furnishing import Furnishing

STAGES_IN_A_SECTOR = 4
EDGE_FROM = 40
ARRIVALS = 5  # turns between them
BOSS_ARRIVALS = 7
MENDING = 2


class Sector(NamedTuple):
    title: str
    side: int
    furnishing: Furnishing
    hulls: dict[str, int]  # with the shield of each. None comes before the stage that brings it


class Step(NamedTuple):
    """One of the twelve stages."""

    ships: int  # in its easier room, with any boss. The harder has one more
    brings: str  # a hull, a boss or a thing
    news: str = ""  # for a boss, its own description
    shield: int = 0  # a boss's
    worn: int = 0  # of its ships, which have one shield less


class Tier(NamedTuple):
    hardship: str
    about: str


SECTORS = (
    Sector("The Colonnade", 11, Furnishing(((1, 1),), 9, margin=1), {"gunner": 2, "rammer": 3}),
    Sector(
        "The Magazine",
        11,
        Furnishing(((2, 2), (2, 1), (1, 2)), 9, for_a_drum=12),
        {"gunner": 3, "lancer": 3, "bomber": 2},
    ),
    Sector(
        "The Crucible",
        13,
        Furnishing(((3, 1), (1, 3), (4, 1), (1, 4), (1, 1)), 7, for_a_drum=60, for_a_vent=11),
        {"rammer": 4, "lancer": 4, "bomber": 3, "warden": 4, "scout": 4},
    ),
)
STEPS = (
    Step(
        4,
        "gunner",
        "A gunner locks on you, and fires down the red row after your next move.",
        worn=2,
    ),
    Step(3, "rammer", "A rammer charges up to six squares, and stops beside what it hits."),
    Step(3, "gem", "New ships keep landing, each on a red star that shows a turn ahead."),
    Step(3, "cerberus", shield=8),
    Step(4, "drum", "A drum bursts when it is hit, and hits the four squares beside it."),
    Step(4, "lancer", "A lancer’s beam goes through everything, and a parry does not stop it."),
    Step(4, "bomber", "A bomber shells your square, over any wall. Any step escapes."),
    Step(4, "argus", shield=10),
    Step(5, "vent", "The vents blow on every sixth turn, and turn red first."),
    Step(5, "warden", "Bolts glance off a warden’s front, unless it has just fired."),
    Step(5, "scout", "A scout can sidestep and parry. Hold your fire while its hoops are up."),
    Step(4, "typhon", shield=14),
)
TIERS = {  # each has the hardships of those before it
    1: Tier("", "The gauntlet as it comes."),
    2: Tier("Wary ships", "They keep out of one another’s fire, and out of your row."),
    3: Tier("Crowded rooms", "Every room has one more ship."),
    4: Tier("Short fuses", "The edge closes from turn 30, and new ships land sooner."),
    5: Tier("Heavy plating", "Every ship has one more shield, and a boss two more."),
}
WARY, CROWDED, SHORT_FUSES, PLATING = range(2, 6)
HURRIED_EDGE_FROM = 30


def tier_title(tier: int) -> str:
    return f"The gauntlet, tier {tier}"


def sector_of(stage: int) -> Sector:
    """Stages are counted from 0."""
    return SECTORS[stage // STAGES_IN_A_SECTOR]
