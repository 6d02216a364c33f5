"""Pickles boards with each arena as its rows, since its tables are large and can be made again."""

import io
import pickle
from typing import Any

from game.wars import arenas
from game.wars.rules.arena import Arena, pillar_hall


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return (
            (arena_with, (value.marked_rows(), value.title))
            if isinstance(value, Arena)
            else NotImplemented
        )


def dumps(value: object) -> bytes:
    _Pickler(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()


def arena_with(rows: tuple[str, ...], title: str) -> Arena:
    """The one that is in use already, if it is."""
    arena = arenas.from_rows(rows, title)
    return hall if arena.is_hall and (hall := pillar_hall(arena.width)).title == title else arena
