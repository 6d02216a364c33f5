"""What each colour means in Maze Wars."""

from engine import Colour
from game.wars.rules import rule_sets

RACER_CODES = (0x8FEBFF, 0xFF9A3C, 0xB58CFF, 0xFF6FC0, 0x5C8DFF, 0xB4E62E, 0xF0EDE6, 0x1FC8AA)
RACERS = tuple(map(Colour.hex, RACER_CODES))
GEM = Colour.hex(0xFFEC6E)
ROUNDS = Colour.hex(rule_sets.ROUNDS.colour)
SHIELD = DANGER = Colour.hex(rule_sets.SHIELD.colour)
BOLT = Colour.hex(0xFF3030)

EYE_CALM = Colour.hex(0xE4F6FF)
EYE_AIMED = Colour.hex(0xFFBE14)
EYE_HAS_YOU = Colour.hex(0xFF1420)

PARRY = Colour.hex(0x7DF4FF)
HOT = Colour.hex(0xFF7A2E)
DRUM = Colour.hex(0xE9CF9A)
VENT = Colour.hex(0x8C9CC0)
EYE_SPENT = Colour.hex(0x56607E)  # of a racer that is hot
CLEAR = Colour.hex(0xB8FFD9)  # a step that leads out of danger
STUN = Colour.hex(0xC9A8FF)
