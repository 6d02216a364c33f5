"""What a run opens for later ones, and what it adds to the collection."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from game.wars.gauntlet.route import Route
from game.wars.gauntlet.standing import Phase, Standing, Visit, offers, rooms_on
from game.wars.rules.hulls import USUAL_HULL
from game.wars.rules.options import Options
from game.wars.rules.terms import TIERS

# A player's progress holds these names, so they never change.
SCHOOLED, BEGUN = "school", "gauntlet"
FLY, TIER, SHIP, PERK = "fly {}", "tier {}", "ship {}", "perk {}"


class Feat(NamedTuple):
    words: str
    is_done: Callable[[Sequence[Visit]], bool]


def _most_unhurt_running(visits: Sequence[Visit]) -> int:
    runs = groupby(visit.is_cleared and not visit.hits for visit in visits)
    return max((len(list(run)) for is_unhurt, run in runs if is_unhurt), default=0)


FEATS = {  # by the hull that each opens
    "rammer": Feat(
        "make ships hit each other 10 times",
        lambda visits: sum(visit.turned for visit in visits) >= 10,
    ),
    "lancer": Feat(
        "clear 4 stages running unhurt", lambda visits: _most_unhurt_running(visits) >= 4
    ),
    "warden": Feat(
        "parry 25 attacks",
        lambda visits: sum(visit.parried for visit in visits) >= 25,
    ),
}


def finds_of(route: Route, standing: Standing, options: Options) -> frozenset[str]:
    if options.is_school:
        return frozenset([SCHOOLED] * (standing.phase is Phase.WON))
    ships = {ship.hull for room in rooms_on(route, standing) for ship in room.flying}
    perks = {*standing.perks, *(offers(route, standing) if standing.phase is Phase.OFFER else ())}
    hulls = (hull for hull, feat in FEATS.items() if feat.is_done(standing.visits))
    tiers = [options.tier + 1] * (standing.phase is Phase.WON and options.tier + 1 in TIERS)
    return frozenset(
        (
            BEGUN,
            *map(SHIP.format, ships),
            *map(PERK.format, perks),
            *map(FLY.format, hulls),
            *map(TIER.format, tiers),
        )
    )


def can_fly(hull: str, found: Collection[str]) -> bool:
    return hull == USUAL_HULL or FLY.format(hull) in found


def highest_tier(found: Collection[str]) -> int:
    return max(tier for tier in TIERS if tier == TIERS[0] or TIER.format(tier) in found)


def openings_in(found: Collection[str]) -> list[str]:
    """As in "the rammer" and "tier 2"."""
    hulls = [f"the {hull}" for hull in FEATS if FLY.format(hull) in found]
    return hulls + [f"tier {tier}" for tier in TIERS if TIER.format(tier) in found]
