"""The perks. Each is a change to your hull's data, and the rules do the rest."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.wars.rules.hulls import HULLS, PARRY_REST, Hull, Muzzle, Trait
from game.wars.rules.terms import BEHIND, TO_LEFT, TO_RIGHT, Cause

FULL_SHIELD = 5


class Perk(NamedTuple):
    name: str
    about: str
    picture: str  # its rows, with slashes between. `screens/diagrams.py` has the legend
    trait: Trait | None = None
    muzzles: tuple[Muzzle, ...] = ()
    parry_rest: int = PARRY_REST
    fits: Callable[[Hull], bool] = bool


def _parries(hull: Hull) -> bool:
    return hull.parries


def _sidesteps(hull: Hull) -> bool:
    return hull.sidesteps


def _is_bare(hull: Hull) -> bool:
    """A shot that a warden had not asked for would drop its armour."""
    return not hull.is_armoured


def _stays_put(hull: Hull) -> bool:
    return hull.attack is not Cause.RAM


PERKS = {
    perk.name: perk
    for perk in (
        Perk(
            "Broadside",
            "When you attack, you also fire at ships beside and behind you.",
            "..*../..|../*-A-*/..|../..*..",
            muzzles=(Muzzle(TO_LEFT), Muzzle(BEHIND), Muzzle(TO_RIGHT)),
        ),
        Perk(
            "Wing guns",
            "When you attack, you also fire up each open row beside yours.",
            "...*./.*.|./.|.|./..A..",
            muzzles=(Muzzle(aside=-1), Muzzle(aside=1)),
        ),
        Perk(
            "Strafe",
            "Sidestepping into line with a ship fires at it, if your gun is cool.",
            "...*./...|./...|./.a>A.",
            Trait.STRAFE,
            fits=_sidesteps,
        ),
        Perk(
            "Swivel",
            "Turning to face a ship fires at it, if your gun is cool.",
            ".v.../.R--*",
            Trait.SWIVEL,
            fits=_is_bare,
        ),
        Perk(
            "Parting shot",
            "A step back fires at a ship ahead, if your gun is cool.",
            "..*../..|../..a../..v../..A..",
            Trait.PARTING_SHOT,
            fits=_is_bare,
        ),
        Perk(
            "Lunge",
            "A step forward hits the ship that it brings you up to.",
            "..*../..A../..^../..a..",
            Trait.LUNGE,
        ),
        Perk(
            "Wing blades",
            "A step hits any ship that it leaves at your left or right.",
            ".*A*./..^../..a..",
            Trait.BLADES,
        ),
        Perk(
            "Minelayer",
            "A step back leaves a mine, which hits a ship that comes beside it, and never you.",
            "..*../..m../..v../..A..",
            Trait.MINELAYER,
        ),
        Perk(
            "Hammer",
            "Your attack knocks a ship two squares back. If it is stopped short, it is hit again.",
            "..#../..*../..^../..|../..A..",
            Trait.HAMMER,
        ),
        Perk(
            "Jammer",
            "Your attack breaks a ship’s lock, unless it is a boss.",
            "..z../..|../..|../..A..",
            Trait.JAMMER,
        ),
        Perk(
            "Backstab",
            "Your attack hits twice when a ship is not facing you.",
            "..b2./..|../..|../..A..",
            Trait.BACKSTAB,
        ),
        Perk(
            "Braced",
            "Your attack hits twice once you have kept your square for two moves.",
            "..*2./..|../..|../..A..",
            Trait.BRACED,
            fits=_stays_put,
        ),
        Perk(
            "Arc",
            "Your attack leaps on to the nearest ship within two squares.",
            "..*~*/..|../..|../..A..",
            Trait.ARC,
        ),
        Perk(
            "Crossfire",
            "Ships hit one another twice as hard, which scores twice too.",
            "....2/s---*/...../..A..",
            Trait.CROSSFIRE,
        ),
        Perk(
            "Stunning parry",
            "What you send back hits twice, and stuns its sender for three moves.",
            "..z2./..!../..!../..P..",
            Trait.STUNNING_PARRY,
            fits=_parries,
        ),
        Perk(
            "Mirror",
            "Your parry also sends back beams and shells.",
            "..*../..!../..!../--P..",
            Trait.MIRROR,
            fits=_parries,
        ),
        Perk(
            "Nova",
            "Your parry hits every ship within two squares.",
            "*..../..~../.~P~*/..~../.*...",
            Trait.NOVA,
            fits=_parries,
        ),
        Perk(
            "Quick parry",
            "Your parry is ready after two moves, and not five.",
            ".P.P.",
            parry_rest=2,
            fits=_parries,
        ),
        Perk(
            "Second wind",
            "Every wreck readies your parry and cools your gun.",
            "..x../...../..P..",
            Trait.SECOND_WIND,
            fits=_parries,
        ),
        Perk(
            "Volatile",
            "Every wreck hits the ships within two squares of it.",
            "*~x~*/..|../..|../..A..",
            Trait.VOLATILE,
        ),
        Perk(
            "Dread",
            "Every wreck stuns each ship within three squares for a move, unless it is a boss.",
            "z...z/..x../..|../..A..",
            Trait.DREAD,
        ),
        Perk(
            "Harpoon",
            "With no gear, a wreck gives you a hook: it swaps you with a ship ahead, and hits it.",
            "..*../..h../..A..",
            Trait.HARPOON,
        ),
        Perk(
            "Tractor",
            "You take the gem from two squares away, with no wait for it to sink.",
            "..g../..v../..A..",
            Trait.TRACTOR,
        ),
    )
}


HULL_NOTES = {
    "scout": "An all-rounder, which fires, sidesteps and parries.",
    "rammer": "Its attack is a charge of up to six squares. It cannot sidestep.",
    "lancer": "Its beam hits every ship in its row, but it has no parry.",
    "warden": "Bolts glance off its front while its gun is cool. It cannot sidestep.",
}
# What each hull begins with, to make up for what it cannot do.
OWN_PERKS = {"scout": (), "rammer": ("Quick parry",), "lancer": ("Strafe",), "warden": ("Mirror",)}


def fitted(name: str, perks: Iterable[str]) -> Hull:
    hull = HULLS[name]._replace(shield=FULL_SHIELD)
    if hull.attack is Cause.RAM:
        hull = hull._replace(sidesteps=False)  # with that too, it made every tier easier
    for perk in (PERKS[each] for each in perks):
        hull = hull._replace(
            traits=hull.traits | ({perk.trait} if perk.trait else set()),
            muzzles=(*perk.muzzles, *hull.muzzles),  # first, since a ram leaves its square
            parry_rest=min(hull.parry_rest, perk.parry_rest),
        )
    return hull
