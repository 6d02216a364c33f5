"""Which cameras see what."""

from engine.scene.model import Material

WALLS, FLOOR, SCENERY, SYMBOLS, CRAFT, OUTLINES = (
    1 << bit for bit in range(6)
)  # the last is only ahead
FROM_THE_CRAFT = WALLS | FLOOR | SCENERY
ON_THE_MAP = WALLS | SYMBOLS
FROM_ALOFT = FROM_THE_CRAFT | CRAFT

SOLID = Material(layers=WALLS)
