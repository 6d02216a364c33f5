"""Which character stands for what, in a maze of blocks: by the table here, or by its legend."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.common.text import plain
from game.maze.reading.lines import Line, MistakeError

WALL, OPEN, START, GOAL = "# SE"  # what each role's characters are translated to
DRUM, VENT = "DV"  # which only a legend can name, and which are open floor to most games
ROLES = {"wall": WALL, "open": OPEN, "start": START, "goal": GOAL, "drum": DRUM, "vent": VENT}
WALLS = ("#█", "%", "*", "X", "1", "@")  # a maze's is the first of these that it uses
OPENS, STARTS, GOALS = " .-0OC*", "SAP@", "EFGBX"
PAC_MAN = {".": GOAL} | dict.fromkeys("G123456789", OPEN)  # which goes with walls of %

_LEGEND = re.compile(r"\W{0,9}legend\s*:", re.I)
_ENTRY = re.compile(r"""\b(wall|open|start|goal|drum|vent)s?\b\s*[:=]?\s*""", re.I)
# An entry that is not one of the roles, nor another word for what is open.
_STRANGER = re.compile(
    r"[,;]\s*(?!space|floor|path|empty|free|corridor|passage|solution)"
    r"([a-z]{4,20})\s*[:= ]\s*[^\s,;]",
    re.I,
)
_PROSE = re.compile(r"(?![xoc]{2})[^\W\d_]{4}|[^\W\d_xocsapefgb]{2}", re.I)


class Alphabet(NamedTuple):
    roles: dict[str, str]  # by character
    note: str = ""

    def characters(self, *roles: str) -> str:
        return "".join(char for char, role in self.roles.items() if role in roles)

    def __str__(self) -> str:
        def listed(role: str) -> str:
            chars = dict.fromkeys(self.characters(role))
            shown = (c for c in chars if not (c.islower() and c.upper() in chars))
            return " ".join("space" if char == " " else char for char in shown)

        return ", ".join(f"{name} {listed(role)}" for name, role in ROLES.items() if listed(role))


def alphabet_with(walls: str, note: str = "") -> Alphabet:
    table = zip((OPENS, STARTS, GOALS, walls), (OPEN, START, GOAL, WALL), strict=True)
    roles = {char: role for chars, role in table for char in chars}
    return Alphabet(_in_either_case(roles | (PAC_MAN if walls == "%" else {})), note)


def alphabet_of(lines: Sequence[Line]) -> Alphabet | None:
    """Chooses the wall, or returns None if the lines have none.

    A character is passed over if it is in few rows, as in a title, or if a later one outnumbers
    it, as walls of X do a solution that is drawn with stars.
    """
    rows = [line.text.upper() for line in lines if not _PROSE.search(line.text)]
    spread = Counter(walls for row in rows for walls in WALLS if any(c in row for c in walls))
    used = [walls for walls in WALLS if spread[walls] > max(spread.values(), default=0) / 2]
    if not used or used[0] == WALLS[0]:
        return alphabet_with(used[0]) if used else None
    wall = max(used, key="".join(rows).count)
    return alphabet_with(wall, f"{wall} is read as the wall." * (len(used) > 1))


def is_legend(line: Line) -> bool:
    return bool(_LEGEND.match(line.text))


def legend_of(line: Line) -> Alphabet:
    """A space is open, and the usual marks serve for an end that the legend does not name."""
    _, *parts = _ENTRY.split(line.text.rstrip(',;\t"'))
    roles: dict[str, str] = {}
    for name, listed in zip(parts[::2], parts[1::2], strict=True):
        words = re.sub(r"""(['"`]) \1""", "space", listed).split()
        named = [word for word in (word.strip(",;'\"`") for word in words) if word]
        if name.lower() in ("drum", "vent") and not named:
            raise MistakeError(f"line {line.number}: the legend gives no character for {name}")
        if stranger := _STRANGER.search(listed):
            raise MistakeError(
                f"line {line.number}: a legend has no such thing as {plain(stranger[1])}."
                f" It can name: {', '.join(ROLES)}"
            )
        for word in named:
            for char in " " if word.lower() == "space" else word:
                if roles.setdefault(char, ROLES[name.lower()]) != ROLES[name.lower()]:
                    raise MistakeError(
                        f"line {line.number}: the legend gives {char!r} two meanings"
                    )
    if WALL not in roles.values():
        raise MistakeError(f"line {line.number}: the legend names no wall, as in 'legend: wall e'")
    usual = alphabet_with("").roles
    unnamed = {char: role for char, role in usual.items() if role not in roles.values()}
    return Alphabet({" ": OPEN} | unnamed | _in_either_case(roles))


def _in_either_case(roles: dict[str, str]) -> dict[str, str]:
    others = {char.swapcase(): role for char, role in roles.items() if len(char.swapcase()) == 1}
    return roles | others | roles
