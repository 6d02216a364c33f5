"""The colours that every screen shares."""

from engine import Colour

NIGHT = Colour.hex(0x06091C)
PANEL = Colour.hex(0x0A1229)
RULE = Colour.hex(0x21406E)
NEON = Colour.hex(0x45DCFF)
ALARM = Colour.hex(0xFF6B74)
TEXT = Colour.hex(0xEAF3FF)
QUIET = Colour.hex(0x93A9CC)
