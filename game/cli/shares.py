"""Prints each contestant's share of the wins, and other tables."""

import math
from collections.abc import Iterable, Sequence

from game.common.text import plain


def print_shares(
    heading: str, names: Sequence[str], wins: Sequence[int], games: int, **more: Sequence[int]
) -> None:
    """Each further argument is a column of counts."""
    rows = []
    for name, won, *counts in zip(names, wins, *more.values(), strict=True):
        low, high = wilson_interval(won, games)
        shares = f"{won / games:.1%}", f"{low:.1%} to {high:.1%}"
        rows.append((name, f"{won:,}", *shares, *(f"{count:,}" for count in counts)))
    print_table((heading, "Wins", "Share", "95% interval", *more), rows)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is a name and then figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    names = Column(headings[0], overflow="fold")
    figures = (Column(each, justify="right", no_wrap=True) for each in headings[1:])
    table = Table(names, *figures, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, *cells in rows:
        table.add_row(Text(plain(name)), *cells)
    Console().print(table)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """A 95% interval for a share, which stays sensible at no wins and at few games."""
    z = 1.96
    middle = (wins + z**2 / 2) / (games + z**2)
    margin = z * math.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(middle - margin, 0), min(middle + margin, 1)
