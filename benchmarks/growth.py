"""How a frame's time grows with the number of instances, and of nodes that are still or moving.

    python -m benchmarks.growth

Needs a display. Exits with 1 if 10,000 still nodes cost the graph more than five moving ones.
"""

import math
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table

from engine import Camera, Scene, View
from engine.frame import Frame
from engine.host.window import Window
from engine.rect import Rect
from game.wars.client.view import props

FRAMES = 40
SPREAD = 60  # crates are scattered this far each way from the eye


def places(count: int) -> np.ndarray:
    return np.random.default_rng(0).uniform((-SPREAD, -2, -SPREAD), (SPREAD, 2, SPREAD), (count, 3))


def timed(window: Window, scene: Scene, move: Callable[[float], None]) -> tuple[float, float]:
    """Median milliseconds for the scene graph's own work, and for the whole frame."""
    graph, whole = [], []
    for frame in range(FRAMES):
        started = time.perf_counter()
        move(frame / 60)
        scene.refresh()
        graph.append(time.perf_counter() - started)
        window.events()
        view = View(scene, Camera((0, 0, 0), frame / FRAMES * math.tau), Rect(0, 0, *window.pixels))
        window.present(Frame(frame / 60, [view]))
        window.finish()
        whole.append(time.perf_counter() - started)
    return 1000 * statistics.median(graph), 1000 * statistics.median(whole)


def with_instances(window: Window, count: int) -> float:
    scene = Scene()
    scene.add_instances(props.CRATE).place(places(count), spin=props.CRATE_SPIN)
    return timed(window, scene, lambda _: None)[1]


def with_nodes(window: Window, count: int, moving: bool) -> tuple[float, float]:
    scene = Scene()
    nodes = [(scene.add(props.CRATE), *place) for place in places(count).tolist()]

    def bob(seconds: float) -> None:
        for node, x, y, z in nodes:
            node.position = (x, y + seconds, z)

    bob(0)
    return timed(window, scene, bob if moving else lambda _: None)


def main() -> int:
    window = Window("growth", (1280, 720), fullscreen=False, vsync=False)
    headings = (
        "Crates",
        "As instances",
        "As still nodes",
        "of it the graph",
        "As moving nodes",
        "of it the graph",
    )
    table, graphs = Table(*headings, box=box.MARKDOWN), {}
    for count in (10, 100, 1000, 10_000, 100_000):
        cells = [f"{with_instances(window, count):.1f}"]
        for moving in (False, True) if count <= 10_000 else ():
            graph, whole = with_nodes(window, count, moving)
            cells += [f"{whole:.1f}", f"{graph:.3f}"]
            graphs[count, moving] = graph
        table.add_row(f"{count:,}", *cells)
    Console(width=110).print(f"Milliseconds a frame on {window.renderer.name}", table, markup=False)
    return int(graphs[10_000, False] > graphs[10, True] / 2)


if __name__ == "__main__":
    sys.exit(main())
