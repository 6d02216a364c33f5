"""Every frame's time, as a line for each contestant."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.frames.entries import LIMIT, OURS, Entry
from game.cli.games import GAMES

INKS = {OURS: "#0a84c6", "Panda3D": "#d9662b", "raylib": "#3d9a50", LIMIT: "#888888"}


def draw_chart(entries: list[Entry], title: str, path: Path) -> None:
    """For entries of one size."""
    panels = {
        "The hall": [entry for entry in entries if entry.scene in ("hall", "nothing")],
        "The swarm": [entry for entry in entries if entry.scene in ("swarm", "nothing")],
        "Whole frames of each game": [entry for entry in entries if entry.scene in GAMES],
    }
    panels = {heading: shown for heading, shown in panels.items() if shown}
    figure = Figure(figsize=(4.2 * len(panels), 4.4), layout="constrained")
    every_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (heading, shown) in zip(every_axes, panels.items(), strict=True):
        for entry in shown:
            if entry.scene in GAMES:
                axes.plot(entry.times, label=GAMES[entry.scene].title, linewidth=0.9)
            else:
                style = {
                    "linestyle": ":" if entry.msaa else "-",
                    "linewidth": 1 + (entry.who == OURS),
                }
                axes.plot(entry.times, label=entry.name, color=INKS[entry.who], **style)
        axes.set(title=heading, xlabel="frame", yscale="log")
        axes.grid(alpha=0.25, which="both")
        axes.legend(
            fontsize=8, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False
        )
    every_axes[0].set_ylabel("milliseconds (lower is better)")
    every_axes[0].yaxis.set_major_formatter("{x:g}")
    figure.suptitle(title)
    figure.savefig(path, dpi=100)
