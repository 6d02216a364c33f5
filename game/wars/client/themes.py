"""Each arena's own colours, landmark and architecture, and its plan in those colours."""

import zlib
from typing import NamedTuple

from engine import Colour
from engine.colour import WHITE
from game.common.plan import Plan
from game.common.widgets import NEON
from game.wars.arenas import name_of
from game.wars.client import colours
from game.wars.rules.arena import Arena
from game.wars.rules.terms import BUNDLED, FOR_TACTICS, HALL, MAZE, ROOM, SUMMIT


class Theme(NamedTuple):
    edge: Colour  # of pillars
    wall_edge: Colour
    trim: Colour  # of thin lines, and dimmed, of faces
    haze: Colour  # that far faces fade to
    far_tint: Colour  # that multiplies far edges
    horizon: Colour
    afterglow: Colour  # above the horizon
    landmark: str  # in the north
    name: str = ""  # of the arena that it was made for, whose architecture goes with it

    @property
    def light(self) -> Colour:
        """Of lamps and windows."""
        return self.edge.toward(WHITE, 0.3)


def _theme(edge: int, trim: int, horizon: int, afterglow: int, landmark: str) -> Theme:
    glow, line = Colour.hex(afterglow), Colour.hex(edge)
    haze, far_tint = glow.dimmed(0.42), Colour(0.95, 0.8, 0.95)
    return Theme(line, line, Colour.hex(trim), haze, far_tint, Colour.hex(horizon), glow, landmark)


THEMES = {
    HALL: _theme(0x3F8CFF, 0x3394FF, 0x8A2F9E, 0x41248C, "planet")._replace(
        edge=NEON, haze=Colour.hex(0x141A4A), far_tint=Colour(1.7, 0.36, 0.8)
    ),
    "galleries": _theme(0xFFB49A, 0xD0607A, 0x1FA890, 0x12505E, "aurora"),
    "ring": _theme(0xB98AFF, 0x7A4AF0, 0x2F7AD8, 0x1C2F8C, "arch"),
    "rooms": _theme(0x52F0D0, 0x189CA8, 0x4A54C8, 0x202868, "stars"),
    "warren": _theme(0xFF9838, 0xC8501C, 0xC8381C, 0x5A1626, "volcano"),
    "bridge": _theme(0xC4E4FF, 0x5C8CC8, 0xE0805A, 0x4A3470, "towers"),
    "plaza": _theme(0xFF68D8, 0xB832C8, 0xF0703C, 0x7A1E6E, "sun"),
    "keep": _theme(0x7C90FF, 0x4450E0, 0xB02848, 0x48143C, "eclipse"),
    "orchard": _theme(0xA4EC64, 0x3C9C48, 0x2890B0, 0x123E5E, "comet"),
    "foundry": _theme(0xB4CCDC, 0x587890, 0x2C9CB0, 0x1C3C58, "towers"),
    "crossing": _theme(0x58A8FF, 0x2C58D8, 0x7048E0, 0x2C2480, "comet"),
    "cloister": _theme(0xE0D0FF, 0x8070C8, 0x30A0C0, 0x28387C, "aurora"),
    "furnace": _theme(0x78E4FF, 0x2870B8, 0xA038C0, 0x38186C, "eclipse"),
}
THEMES = {name: theme._replace(name=name) for name, theme in THEMES.items()}
# By title: the gauntlet's sectors, its school, and the tour's last hall.
OWN_THEMES = {
    title: theme._replace(name=title)
    for title, theme in {
        "The Colonnade": _theme(0x9CE8FF, 0x3C8CD0, 0xF0809C, 0x4C3488, "sun"),
        "The Magazine": _theme(0xC49CFF, 0x6C48D8, 0x20B0A8, 0x144860, "towers"),
        "The Crucible": _theme(0xF0E4FF, 0x7860B8, 0xE04830, 0x5C1430, "volcano"),
        "The School": _theme(0x70E8E0, 0x2488B0, 0x4880E8, 0x1C3488, "planet"),
        SUMMIT: _theme(0xFFD890, 0xB87838, 0x8040E0, 0x301870, "eclipse"),
    }.items()
}
# Red, orange and green mean something on the floor of tactics, so its rooms have none of them.
ROOM_THEMES = ("ring", "rooms", "bridge", "keep", *FOR_TACTICS)
IDEAS = (
    BUNDLED
    | FOR_TACTICS
    | {
        ROOM: "Made from the seed, with blocks to go round, drums and vents.",
        HALL: "A pillar at every corner, and every row clear from end to end.",
        MAZE: "Carved from the seed, with loops and few dead ends.",
    }
)


def plan_of(arena: Arena) -> Plan:
    inks = {"drums": colours.DRUM, "vents": colours.VENT}
    spots = ((x, y, inks[kind]) for kind, at in arena.fixture_places().items() for x, y in at)
    idea = IDEAS.get(name_of(arena), "")
    return Plan(arena.title, idea, arena.rows(), theme_of(arena).edge, spots=tuple(spots))


def theme_of(arena: Arena) -> Theme:
    """Any other arena borrows a bundled one's, which its walls choose."""
    if arena.title in OWN_THEMES:
        return OWN_THEMES[arena.title]
    lenders = ROOM_THEMES if arena.fixtures.any() else list(BUNDLED)
    borrowed = lenders[zlib.crc32(arena.is_open.tobytes()) % len(lenders)]
    return THEMES.get(HALL if arena.is_hall else name_of(arena), THEMES[borrowed])
