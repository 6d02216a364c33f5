"""Prints measured figures beside their limits."""

from rich.console import Console
from rich.table import Table


def report(figures: dict[str, tuple[float, float]]) -> int:
    """Takes each name's figure and limit. Returns the exit status, which is 1 on a miss."""
    table = Table("", "Measured", "At most")
    for name, (figure, most) in figures.items():
        table.add_row(name, f"{figure:.2f}", f"{most:g}")
    Console(width=100).print(table)
    return int(any(figure > most for figure, most in figures.values()))
