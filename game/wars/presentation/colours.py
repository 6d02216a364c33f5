"""What each colour means in Maze Wars."""

from engine import Colour

RACERS = (
    Colour.hex(0x8FEBFF),
    Colour.hex(0xFF9A3C),
    Colour.hex(0xB58CFF),
    Colour.hex(0xFF6FC0),
)  # by seat
GEM = Colour.hex(0xFFEC6E)
ROUNDS = Colour.hex(0x48F08C)
SHIELD = DANGER = Colour.hex(0xFF4652)
BOLT = Colour.hex(0xFF3030)

EYE_CALM = Colour.hex(0xE4F6FF)
EYE_AIMED = Colour.hex(0xFFBE14)
EYE_HAS_YOU = Colour.hex(0xFF1420)
