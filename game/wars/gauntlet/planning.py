"""Makes a run's route from its seed."""

from collections.abc import Iterable
from typing import TypeVar

from game.common.dice import Dice
from game.wars.arenas.furnishing import furnished
from game.wars.gauntlet import sectors
from game.wars.gauntlet.foes import BOSSES
from game.wars.gauntlet.perks import OWN_PERKS, PERKS, fitted
from game.wars.gauntlet.route import Prize, Room, Route, Ship, Stage
from game.wars.gauntlet.sectors import STAGES_IN_A_SECTOR, STEPS, sector_of
from game.wars.gauntlet.standing import OFFERED
from game.wars.rules.arena import marked_rows
from game.wars.rules.hulls import GEARS, NO_GEAR
from game.wars.rules.seats import MOST_SEATS

Thing = TypeVar("Thing")
POINTS = 100  # for a room. A harder one pays as much again, and a boss twice as much again
FIRST_GEM = [step.brings for step in STEPS].index("gem")
FOR_GEMS = "Tractor"  # the perk that is of no use once the last gem is behind you
ROOMS_DICE, DECK_DICE = 1, 2


def plan_route(seed: int, tier: int, hull: str) -> Route:
    dice = Dice(seed, DECK_DICE)
    own = OWN_PERKS[hull]
    deck = shuffled(
        (n for n, perk in PERKS.items() if perk.fits(fitted(hull, ())) and n not in own), dice
    )
    # One harder room in each sector has a perk for its prize, and those are never offered.
    rich = [first + 1 + dice.below(2) for first in range(0, len(STEPS), STAGES_IN_A_SECTOR)]
    prizes = dict(zip(rich, (name for name in deck if name != FOR_GEMS), strict=False))
    deck = [name for name in deck if name not in prizes.values()]
    rooms = [rooms_of(seed, stage, tier, prizes.get(stage)) for stage in range(len(STEPS))]

    def deck_after(stage: int) -> tuple[str, ...]:
        ahead = [room for later in rooms[stage + 1 :] for room in later]
        is_of_use = any(room.has_gem for room in ahead)
        offered = (name for name in _cut(deck, OFFERED * stage) if is_of_use or name != FOR_GEMS)
        return tuple(offered) if ahead else ()

    stages = (
        Stage(rooms[stage], step.news or BOSSES[step.brings].about, deck_after(stage))
        for stage, step in enumerate(STEPS)
    )
    return Route(sectors.tier_title(tier), tuple(stages), own, sectors.MENDING)


def _cut(deck: list[str], dealt: int) -> tuple[str, ...]:
    """So that a perk which was passed over comes back only after all of the others."""
    return *deck[dealt % len(deck) :], *deck[: dealt % len(deck)]


def shuffled(things: Iterable[Thing], dice: Dice) -> list[Thing]:
    return sorted(things, key=lambda _: dice.below(2**31))


def rooms_of(seed: int, stage: int, tier: int, perk: str | None = None) -> tuple[Room, ...]:
    dice, is_boss = Dice(seed, ROOMS_DICE, stage), STEPS[stage].brings in BOSSES
    points, is_last = POINTS * (3 if is_boss else 1), stage + 1 == len(STEPS)
    prizes = (
        Prize(points, gear=NO_GEAR if is_last or not stage else 1 + dice.below(len(GEARS))),
        Prize(points + POINTS, mends=int(not (perk or is_last)), perk=perk),
    )
    with_gem = dice.below(3) if stage > FIRST_GEM and not is_boss else None
    return tuple(
        _room(stage, tier, harder, stage == FIRST_GEM or with_gem == harder, prize, dice)
        for harder, prize in enumerate(prizes[: 2 if stage else 1])
    )


def _room(stage: int, tier: int, harder: int, has_gem: bool, prize: Prize, dice: Dice) -> Room:
    sector, step = sector_of(stage), STEPS[stage]
    is_boss, is_hurried = step.brings in BOSSES, tier >= sectors.SHORT_FUSES
    flying = min(step.ships + harder + (tier >= sectors.CROWDED), MOST_SEATS - 1) - has_gem
    waiting = int(has_gem)
    arrivals = sectors.BOSS_ARRIVALS if is_boss else sectors.ARRIVALS - harder
    return Room(
        sector.title,
        marked_rows(*furnished(sector.side, dice, sector.furnishing)),
        _ships(stage, flying + waiting, int(tier >= sectors.PLATING), dice),
        sectors.HURRIED_EDGE_FROM if is_hurried else sectors.EDGE_FROM,
        "hard" if tier >= sectors.WARY else "normal",
        prize,
        has_gem,
        waiting,
        (arrivals - is_hurried) * (has_gem or is_boss),
        1 + dice.below(len(GEARS)) if is_boss else NO_GEAR,
    )


def _ships(stage: int, count: int, plating: int, dice: Dice) -> tuple[Ship, ...]:
    """What the stage brings comes first. The rest are any of the sector's that are known."""
    shields, step = sector_of(stage).hulls, STEPS[stage]
    later = {each.brings for each in STEPS[stage + 1 :]}
    known = [hull for hull in shields if hull not in later]
    first = [Ship(step.brings, step.shield + 2 * plating)] * (step.brings in BOSSES)
    hulls = [step.brings] * (step.brings in shields) + shuffled(known * 3, dice) * count
    rest = (Ship(hull, shields[hull] + plating - (n < step.worn)) for n, hull in enumerate(hulls))
    return (*first, *rest)[:count]
