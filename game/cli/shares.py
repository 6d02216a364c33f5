"""Prints each contestant's share of the wins."""

import math
from collections.abc import Sequence

from game.common.text import plain


def print_shares(
    heading: str, names: Sequence[str], wins: Sequence[int], games: int, **more: Sequence[int]
) -> None:
    """Each further argument is a column of counts."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(each, justify="right") for each in ("Wins", "Share", "95% interval", *more))
    table = Table(heading, *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, won, *counts in zip(names, wins, *more.values(), strict=True):
        low, high = wilson_interval(won, games)
        shares = f"{won / games:.1%}", f"{low:.1%} to {high:.1%}"
        table.add_row(Text(plain(name)), f"{won:,}", *shares, *(f"{count:,}" for count in counts))
    Console().print(table)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """A 95% interval for a share, which stays sensible at no wins and at few games."""
    z = 1.96
    middle = (wins + z**2 / 2) / (games + z**2)
    margin = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(middle - margin, 0), min(middle + margin, 1)
