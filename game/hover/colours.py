from engine import Colour

NAVY = Colour.hex(0x14265C)
CONSOLE = Colour.hex(0xFF7A2F)
CREAM = Colour.hex(0xFFF6E0)
SUN = Colour.hex(0xFFD326)
CHERRY = Colour.hex(0xF5334F)
AQUA = Colour.hex(0x19C9D8)
LIME = Colour.hex(0x78D62B)
GRAPE = Colour.hex(0x9B5CF0)
ZENITH = Colour.hex(0x1E7BF0)
HAZE = Colour.hex(0xCDEFFF)
GHOST = Colour.hex(0xB9F4FF)
