"""People's names: plain, short, and never mistaken for one another."""

import random
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from engine.hud.fonts import can_draw
from game.common.text import LONGEST_NAME
from game.wars.rules.terms import SHIP_NAMES, TRIOS

# Each letter of a group reads as its first. Some are Greek, and some Cyrillic.
_ALIKE = "aαа bβвь cсϲ eεе hηнһ kκк lі1iιı|!ӏ mм oοо0 pρр sѕ5 tτт xχх yуγ vν jј zζ"  # noqa: RUF001
_AS_READ = {ord(letter): group[0] for group in _ALIKE.split() for letter in group}


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name as plain text, with a number if it looks like one that is taken."""
    letters = unicodedata.normalize("NFKC", name[: 4 * LONGEST_NAME])
    plain = " ".join("".join(c for c in letters if c.isprintable() or c.isspace()).split())
    name = plain[:LONGEST_NAME].strip() if _as_read(plain[:LONGEST_NAME]) else "Guest"
    looks = {_as_read(other) for other in ("You", *taken)}
    numbered = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in count(2))
    return (
        name
        if _as_read(name) not in looks
        else next(n for n in numbered if _as_read(n) not in looks)
    )


def ship_names(seed: int | None) -> tuple[str, ...]:
    """Those that a seed gives. With none they are drawn apart, and so say nothing of the seed."""
    first = 3 * (random.SystemRandom().randrange(len(TRIOS)) if seed is None else seed % len(TRIOS))
    return *SHIP_NAMES[first:], *SHIP_NAMES[:first]


def unlike(taken: Collection[str], names: Iterable[str]) -> Iterator[str]:
    looks = set(map(_as_read, taken))
    return (name for name in names if _as_read(name) not in looks)


def _as_read(name: str) -> str:
    """Without case, spaces or accents. All that the fonts lack is drawn as the same box."""
    bare = (
        c
        for c in unicodedata.normalize("NFKD", name.casefold())
        if unicodedata.category(c)[0] not in "MZ"
    )
    return "".join(c if can_draw(c) else "□" for c in bare).translate(_AS_READ).replace("rn", "m")
