"""The gauntlet's tables, which `benchmarks.depth` prints with its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks.balance import ANY, Band, Figure, spread
from game.wars.gauntlet.perks import PERKS
from game.wars.gauntlet.piloting import play_run, rules_for
from game.wars.gauntlet.sectors import STAGES_IN_A_SECTOR, STEPS
from game.wars.gauntlet.standing import Phase, Standing, Visit
from game.wars.match.world import play_turn, world_of
from game.wars.rules import turns
from game.wars.rules.hulls import FLOWN, USUAL_HULL
from game.wars.rules.options import options_from
from game.wars.rules.terms import FIRE, NOBODY, PARRY, USE, YOU

RUNS = 100
ROOMS, OPENINGS = 2 * len(STEPS), 25  # both rooms of each stage, each from a route of its own

Counts = Counter[str]


def is_busy(moves: Sequence[Any]) -> Any:
    """By game: seat 0 attacks, parries, uses gear or is hit, or some ship is locked."""
    before, after = moves[0].before, moves[-1].after
    is_hit = after.hits_taken[:, YOU] > before.hits_taken[:, YOU]
    return np.isin(moves[0].outcome.action, (FIRE, PARRY, USE)) | is_hit | before.aim.any(axis=1)


def one_run(seed: int, **given: Any) -> Counts:
    busy = 0
    for (standing, _), moves in play_run(rules_for(options_from(gauntlet=True, **given), seed)):  # noqa: B007
        busy += bool(moves and is_busy(moves)[0])
    won = standing.phase is Phase.WON
    lengths = {f"stage {n}": visit.turns * won for n, visit in enumerate(standing.visits, 1)}
    return Counts(
        lengths,
        wins=won,
        cleared=standing.cleared,
        first_boss=standing.cleared >= STAGES_IN_A_SECTOR,
        turns=standing.turns * won,
        busy=busy * won,
    )


def many_runs(**given: Any) -> Counts:
    return sum(spread(partial(one_run, **given), range(RUNS)), Counts())


def runs() -> Iterator[Figure]:
    """Runs of the gauntlet in a scout. Wins are in percent, and the last two are of won runs."""

    def row(name: str, counts: Counts, wins: Band = ANY, stages: Band = ANY) -> Iterator[Figure]:
        yield name, "wins", 100 * counts["wins"] / RUNS, wins
        yield name, "stages", counts["cleared"] / RUNS, stages
        band = (0, 4.99) if "masher" in name else ANY
        yield name, "past stage 4", 100 * counts["first_boss"] / RUNS, band
        if counts["wins"]:
            yield name, "turns", counts["turns"] / counts["wins"], (200, 450)
            yield name, "busy", 100 * counts["busy"] / counts["turns"], (50, 100)

    yield from row("tier 1, the masher", many_runs(pilot="masher"))
    yield from row("tier 1, looking 1 ahead", many_runs(look=1), (10, 40))
    yield from row("tier 1, looking 2 ahead", usual := many_runs(), (60, 100))
    yield from row("tier 5, looking 2 ahead", hardest := many_runs(tier=5), (5, 30))
    more = (hardest["cleared"] + 1) / RUNS, len(STEPS)
    yield from row("tier 5, looking 3 ahead", many_runs(tier=5, look=3), stages=more)
    lengths = [usual[f"stage {n + 1}"] / usual["wins"] for n in range(len(STEPS))]
    yield "tier 1, its shortest stage", "turns", min(lengths), ANY
    yield "tier 1, its longest stage", "turns", max(lengths), ANY


def hulls() -> Iterator[Figure]:
    """Each hull on tier 3, looking 2 ahead."""
    played = {hull: many_runs(tier=3, hull=hull) for hull in FLOWN}
    usual = played[USUAL_HULL]["cleared"] / RUNS
    for hull, counts in played.items():
        yield hull, "stages", counts["cleared"] / RUNS, (usual - 2, usual + 2)
        yield hull, "wins", 100 * counts["wins"] / RUNS, ANY


def with_only(perks: tuple[str, ...]) -> Counts:
    counts = Counts()
    for seed in range(ROOMS):
        rules, (harder, stage) = (
            rules_for(options_from(gauntlet=True), seed),
            divmod(seed, len(STEPS)),
        )
        standing = Standing(visits=(Visit(harder * (stage > 0)),) * (stage + 1), perks=perks)
        seeds = np.arange(seed * OPENINGS, (seed + 1) * OPENINGS, dtype=np.uint64)
        board = turns.opening(rules.room_of(standing).arena(), seeds, rules.options_for(standing))
        world: Any = world_of(board)
        while len(world.board):
            world, _ = play_turn(world)
            is_over = world.board.winner != NOBODY
            counts.update(turns=len(is_over), hits=int(world.board.hits_taken[is_over, YOU].sum()))
            world = world.only((~is_over).nonzero()[0]) if is_over.any() else world
    return counts


def perks() -> Iterator[Figure]:
    """A scout with one perk, in percent of one with none, over the same stages of tier 1."""
    usual, *each = spread(with_only, [(), *((name,) for name in PERKS)])
    for name, counts in zip(PERKS, each, strict=True):
        hits, taken = (100 * counts[part] / usual[part] for part in ("hits", "turns"))
        yield name, "hits", hits, (50, np.inf)
        yield name, "turns", taken, ANY
        yield name, "the better", min(hits, taken), (0, 95)
