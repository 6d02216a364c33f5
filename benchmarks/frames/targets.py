"""What the figures must come to."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.frames.entries import OURS, PEERS, TINY, TITLE, USUAL, Entry

SHARES_OF_PANDAS_HALL = {"wars": 2, "labyrinth": 6, "chase": 4, "hover": 4}


class Target(NamedTuple):
    work: str
    against: str
    share: float  # of that
    most: float
    is_binding: bool = True

    @property
    def is_met(self) -> bool:
        return self.share <= self.most


def targets(entries: list[Entry]) -> Iterator[Target]:
    """Those whose contestants have been run."""

    def best(names, scene: str, size: str = USUAL, msaa: bool = False, key: str = "p50_ms"):
        wanted = (
            e
            for e in entries
            if e.who in names and (e.scene, e.size, e.msaa) == (scene, size, msaa)
        )
        return min(((entry.figures()[key], entry.name) for entry in wanted), default=None)

    def compared(work: str, ours, theirs, most: float, is_binding: bool = True) -> Iterator[Target]:
        if ours and theirs:
            yield Target(work, theirs[1], ours[0] / theirs[0], most, is_binding)

    hall, pandas_hall = best([OURS], "hall"), best(["Panda3D"], "hall")
    yield from compared("hall", hall, best(PEERS, "hall", msaa=True), 1 / 4)
    yield from compared("hall", hall, best(PEERS, "hall"), 1)
    yield from compared("swarm", best([OURS], "swarm"), best(PEERS, "swarm"), 1 / 1.5)
    yield from compared(
        f"hall at {TINY}", best([OURS], "hall", TINY), best(PEERS, "hall", TINY), 1 / 1.5
    )
    for game, most in SHARES_OF_PANDAS_HALL.items():
        frame = best([OURS], game)
        yield from compared(f"whole {game} frame", frame, pandas_hall, most)
        yield from compared(
            f"{game} p99", best([OURS], game, key="p99_ms"), frame and (frame[0], "its p50"), 2.5
        )
    yield from compared(
        "whole wars frame, the goal", best([OURS], "wars"), best(PEERS, "hall"), 1, False
    )
    first_frames = best([OURS], TITLE, key="start_s"), best(["Panda3D"], "hall", key="start_s")
    yield from compared("first frame of the title", *first_frames, 1.5)
    first_frames = best([OURS], "hall", key="start_s"), best(["Panda3D"], "hall", key="start_s")
    yield from compared("first frame of the hall", *first_frames, 1.5)
    for entry in entries:
        if entry.scene == "wars":
            yield Target("wars draw calls", "one", entry.facts["draw_calls"][0], 16)
