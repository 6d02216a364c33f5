"""The ships that the gauntlet sends: the hulls of tactics, three bosses, and the school's own."""

from typing import Any

from game.wars.rules.hulls import FRONT, HULLS, Hull, Muzzle
from game.wars.rules.terms import Cause


def _boss(name: str, about: str, first: dict[str, Any], wounded: dict[str, Any]) -> Hull:
    hull = Hull(name, 0, about, parries=False, is_for_ships=True, **first)
    return hull._replace(wounded=hull._replace(**wounded))


_TWIN_GUNS = Muzzle(aside=-1), Muzzle(aside=1)
_CROSS = tuple(Muzzle(bearing) for bearing in range(4))
_LINE = (0, 0), (0, -1), (0, 1)

BOSSES = {
    boss.name: boss
    for boss in (
        _boss(
            "cerberus",
            "Cerberus fires up the two rows beside its own, and then rests.",
            {"muzzles": _TWIN_GUNS, "rests": 1},
            {
                "about": "Its third head is awake, so it fires up its own row too.",
                "muzzles": (*_TWIN_GUNS, FRONT),
                "rests": 2,
            },
        ),
        _boss(
            "argus",
            "Argus beams all four ways at once, and then rests.",
            {"attack": Cause.BEAM, "muzzles": _CROSS, "rests": 2},
            {
                "about": "Each of its beams is now two rows wide.",
                "muzzles": (*_CROSS, *(each._replace(aside=1) for each in _CROSS)),
            },
        ),
        _boss(
            "typhon",
            "Typhon shells your square and two beside it, and then rests.",
            {"attack": Cause.SHELL, "reach": 6, "blast": _LINE, "rests": 2},
            {
                "about": "It now shells four squares, and leaves only one way out.",
                "blast": (*_LINE, (1, 0)),
                "rests": 1,
            },
        ),
    )
}
_TURRET = HULLS["gunner"]._replace(name="turret", is_moored=True)
# Only a scout parries, so that the last sector has that to bring.
_SHIPS = {name: hull._replace(parries=name == "scout") for name, hull in HULLS.items()}
FOES = _SHIPS | BOSSES | {"turret": _TURRET, "target": _TURRET._replace(name="target", reach=0)}
