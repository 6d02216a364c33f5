"""What the figures must come to."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from benchmarks.frames.entries import (
    CPU,
    DRAWN,
    FOUR_VIEWS,
    GAUNTLET,
    OURS,
    PEERS,
    TITLE,
    Entry,
    Measure,
)

PANDA = ("Panda3D",)
# The most that a whole frame may take, as a multiple of Panda3D's hall.
CPU_LIMITS = {"wars": (2, 7, 15), GAUNTLET: (3, 9, 20)}
CPU_LIMITS |= dict.fromkeys(("labyrinth", "chase", "hover"), (2, 5, 15))
DRAWN_LIMITS = {"wars": 2, "labyrinth": 6, "chase": 4, "hover": 4}
MOST_DRAW_CALLS = 16


class Target(NamedTuple):
    work: str
    against: str
    multiple: float  # of that
    most: float | None  # None if the figure is only published

    @property
    def is_met(self) -> bool:
        return self.most is None or self.multiple <= self.most


class Row(NamedTuple):
    """One of our figures, and whose to divide it by: the least of these peers'."""

    measure: Measure
    scene: str
    peers: Collection[str]
    most: float | None
    peers_scene: str = "hall"
    msaa: bool = False
    figure: str = "p50_ms"


ROWS = (
    Row(CPU, "hall", PEERS, 0.8),
    Row(CPU, "swarm", PEERS, 0.8, "swarm"),
    Row(CPU, "movers", PEERS, 1, "movers"),
    *(
        Row(CPU, game, PANDA, most, figure=figure)
        for game, limits in CPU_LIMITS.items()
        for figure, most in zip(("p50_ms", "p99_ms", "max_cpu_ms"), limits, strict=True)
    ),
    Row(CPU, FOUR_VIEWS, (OURS,), 2.5, "wars"),
    Row(DRAWN, "hall", PANDA, 1),
    Row(DRAWN, "hall", PEERS, 0.3, msaa=True),
    Row(DRAWN, "swarm", PANDA, None, "swarm"),
    Row(DRAWN, "movers", PANDA, None, "movers"),
    *(Row(DRAWN, game, PANDA, most) for game, most in DRAWN_LIMITS.items()),
    Row(DRAWN, TITLE, PANDA, 1.5, figure="start_s"),
    Row(DRAWN, "hall", PANDA, 1.5, figure="start_s"),
)


def targets(entries: list[Entry]) -> Iterator[Target]:
    """Those whose contestants have been run."""
    for row in ROWS:
        run = [entry for entry in entries if entry.measure is row.measure]
        ours = [entry for entry in run if (entry.who, entry.scene) == (OURS, row.scene)]
        peers_figure = "start_s" if row.figure == "start_s" else "p50_ms"
        theirs = [
            (entry.figures()[peers_figure], f"{entry.name}: {entry.scene}")
            for entry in run
            if entry.who in row.peers and (entry.scene, entry.msaa) == (row.peers_scene, row.msaa)
        ]
        if ours and theirs:
            time, name = min(theirs)
            work = f"{row.measure.name}: {row.scene}, {row.figure.partition('_')[0]}"
            yield Target(work, name, ours[0].figures()[row.figure] / time, row.most)
    for entry in entries:
        if (entry.scene, entry.measure) == ("wars", CPU):
            yield Target("wars, draw calls", "one", entry.facts["draw_calls"][0], MOST_DRAW_CALLS)
