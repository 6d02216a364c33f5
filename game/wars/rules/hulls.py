"""The numbers, hulls and gear of the tactics style."""

from enum import Enum, auto
from typing import Any, NamedTuple

from game.wars.rules.terms import AHEAD, Cause, Kind

PARRY_REST = 5  # moves after a parry, within which there is no other
NEAR = 3  # squares within which a racer is known, whichever way you face
MINE_SHOWS = 2  # squares
CAMPING = 8  # turns on one square, after which everyone knows of it
MINES_EACH = 3  # that a player can have laid. A fourth takes the first one's place
GEAR_WITHIN = 2  # squares of each player as a game opens
PULSE_PUSHES = 3  # squares
VENT_PERIOD = 6  # turns
EDGE_FROM = 60  # the turn on which the first ring is deadly
EDGE_PERIOD = 3  # turns
WHOLE_ROW = 63  # squares

GEARS = (Kind.MINE, Kind.BLINK, Kind.HOOK, Kind.PULSE)
NO_GEAR, MINE, BLINK, HOOK, PULSE = range(5)
GEAR_NAMES = (None, *(gear.value for gear in GEARS))  # by number


class Muzzle(NamedTuple):
    """Where a row that a hull attacks begins."""

    bearing: int = AHEAD
    aside: int = 0  # squares to the right of that, from -1 to 1


FRONT = Muzzle()


class Trait(Enum):
    """A change to the rules that a perk gives. `tactics/traits.py` has most of them."""

    STRAFE = auto()
    SWIVEL = auto()
    PARTING_SHOT = auto()
    LUNGE = auto()
    BLADES = auto()
    MINELAYER = auto()
    HAMMER = auto()
    JAMMER = auto()
    BACKSTAB = auto()
    BRACED = auto()
    ARC = auto()
    CROSSFIRE = auto()
    STUNNING_PARRY = auto()
    MIRROR = auto()
    NOVA = auto()
    SECOND_WIND = auto()
    VOLATILE = auto()
    DREAD = auto()
    HARPOON = auto()
    TRACTOR = auto()


class Hull(NamedTuple):
    name: str
    shield: int
    about: str
    attack: Cause = Cause.BOLT
    reach: int = WHOLE_ROW  # squares
    sidesteps: bool = True
    parries: bool = True
    is_armoured: bool = False  # in front, against bolts
    is_for_ships: bool = False  # so no player may fly it
    # Only the gauntlet changes the rest.
    muzzles: tuple[Muzzle, ...] = (FRONT,)
    blast: tuple[tuple[int, int], ...] = ((0, 0),)  # of a shell: squares ahead and to the right
    parry_rest: int = PARRY_REST
    rests: int = 0  # moves that it loses after each attack
    is_moored: bool = False  # so it neither steps nor turns
    traits: frozenset[Trait] = frozenset()
    wounded: "Hull | None" = None  # a boss's pattern at half shield or less

    @property
    def is_boss(self) -> bool:
        return self.wounded is not None

    @property
    def sends_back(self) -> tuple[Cause, ...]:
        """The attacks that its parry does."""
        mirrored = (Cause.BEAM, Cause.SHELL) if Trait.MIRROR in self.traits else ()
        return Cause.BOLT, Cause.RAM, *mirrored

    def is_wounded(self, shield: Any) -> Any:
        """For one shield or an array of them."""
        return shield <= self.shield // 2

    @property
    def goes_through(self) -> bool:
        return self.attack is Cause.BEAM

    @property
    def is_lobbed(self) -> bool:
        return self.attack is Cause.SHELL


HULLS = {
    hull.name: hull
    for hull in (
        Hull("scout", 3, "Its bolt hits the first racer or drum in its row."),
        Hull("rammer", 3, "It charges up to six squares, and hits what it meets.", Cause.RAM, 6),
        Hull(
            "lancer",
            3,
            "Its beam goes through everything, parries too. It has no parry.",
            Cause.BEAM,
            parries=False,
        ),
        Hull(
            "warden",
            2,
            "Bolts glance off its front while it is cool. It cannot sidestep.",
            sidesteps=False,
            is_armoured=True,
        ),
        Hull(
            "gunner",
            2,
            "It fires bolts, and can neither sidestep nor parry.",
            sidesteps=False,
            parries=False,
            is_for_ships=True,
        ),
        Hull(
            "bomber",
            1,
            "It shells the square of a rival within four, over any wall.",
            Cause.SHELL,
            4,
            sidesteps=False,
            parries=False,
            is_for_ships=True,
        ),
    )
}
USUAL_HULL = "scout"
FLOWN = tuple(name for name, hull in HULLS.items() if not hull.is_for_ships)
EXTRA_SHIELDS = range(-2, 3)  # that a host can give
MOST_SHIELD = max(hull.shield for hull in HULLS.values()) + EXTRA_SHIELDS[-1]
