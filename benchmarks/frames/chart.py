"""Every frame's time in the first run, as a line for each contestant."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.frames.entries import LIMIT, OURS, Entry
from game.cli.games import GAMES

INKS = {OURS: "#0a84c6", "Panda3D": "#d9662b", "raylib": "#3d9a50", LIMIT: "#888888"}
PANELS = {
    "hall": ("hall", "nothing"),
    "swarm": ("swarm",),
    "movers": ("movers",),
    "whole frames": tuple(GAMES),
}


def draw_chart(entries: list[Entry], path: Path) -> None:
    measures = list(dict.fromkeys(entry.measure.name for entry in entries))
    figure = Figure(figsize=(3.6 * len(PANELS), 3.9 * len(measures)), layout="constrained")
    grid = figure.subplots(len(measures), len(PANELS), sharey="row", squeeze=False)
    for row, measure in zip(grid, measures, strict=True):
        for axes, (heading, scenes) in zip(row, PANELS.items(), strict=True):
            for entry in entries:
                if entry.measure.name == measure and entry.scene in scenes:
                    axes.plot(entry.runs[0], linewidth=0.7, **_style(entry))
            axes.set(title=f"{measure}: {heading}", xlabel="frame", yscale="log")
            axes.grid(alpha=0.25, which="both")
            axes.legend(
                fontsize=8, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.2), frameon=False
            )
        row[0].set_ylabel("milliseconds (lower is better)")
        row[0].yaxis.set_major_formatter("{x:g}")
    figure.savefig(path, dpi=90)


def _style(entry: Entry) -> dict[str, str]:
    if entry.scene in GAMES:
        return {"label": GAMES[entry.scene].title}
    return {"label": entry.name, "color": INKS[entry.who], "linestyle": ":" if entry.msaa else "-"}
