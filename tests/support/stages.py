"""Stages of the gauntlet, drawn as text or taken from a route."""

import numpy as np

from game.wars.gauntlet.piloting import rules_for
from game.wars.gauntlet.route import Room, Route, Ship, Stage
from game.wars.gauntlet.rules import Rules
from game.wars.gauntlet.standing import Standing, Visit
from game.wars.match.world import world_of
from game.wars.rules import turns
from game.wars.rules.options import options_from
from tests.support.fights import Fight

ANY_ROOM = ("#######", *["#.....#"] * 5, "#######")


class StageFight(Fight):
    """`ships` is as in "gunner 2, argus 10", and any that it leaves out are gunners with 3."""

    def options_for(self, seats, /, perks=(), hull="scout", ships="", **more):
        named = [Ship(name, int(n)) for name, n in map(str.split, filter(None, ships.split(",")))]
        fleet = (*named, *[Ship("gunner", 3)] * seats)[: seats - 1]
        route = Route("", (Stage((Room("", ANY_ROOM, fleet, 40, "normal", **more),)),))
        rules = Rules(route, options_from(gauntlet=True, hull=hull), 0)
        return rules.options_for(Standing(perks=tuple(perks)))


def stage_of(seed, stage, room=0, games=1, perks=(), **given):
    """A world with so many openings of one room of a route."""
    rules = rules_for(options_from(gauntlet=True, **{"pilot": "masher"} | given), seed)
    standing = Standing(visits=(Visit(room * (stage > 0)),) * (stage + 1), perks=tuple(perks))
    seeds = np.arange(seed * games, (seed + 1) * games, dtype=np.uint64)
    arena = rules.room_of(standing).arena()
    return world_of(turns.opening(arena, seeds, rules.options_for(standing)))
