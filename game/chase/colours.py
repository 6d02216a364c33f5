from engine import Colour

RUNNERS = (Colour.hex(0xF0433A), Colour.hex(0x2F8CFF), Colour.hex(0x35BE55))  # by seat
BOTH_MICE = Colour.hex(0xA35BE0)
TABLE = Colour.hex(0x171A26)
GREY = Colour.hex(0x5A6072)
WHITE = Colour.hex(0xFBF7EC)
INK = Colour.hex(0x14161F)
PINK = Colour.hex(0xFFB3C1)
ROUTE = Colour.hex(0xFFD21F)


def of_winners(winners: list[int]) -> Colour:
    return RUNNERS[winners[0]] if len(winners) == 1 else BOTH_MICE
