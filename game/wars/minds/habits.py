"""What sets the scripted player and each difficulty of ship apart."""

from dataclasses import dataclass, replace

from game.wars.options import Options


@dataclass(frozen=True)
class Habits:
    attention: int  # consults the radar on every Nth turn
    aims_first: bool = True
    seeks_gem: bool = True
    spots_gem_anywhere: bool = False  # otherwise only down its own row
    looks_around: bool = False  # turns on the spot to find a new box
    dodges: bool = False
    chase_steps: int = 0  # leaves its search for a racer who is this near
    low_rounds: int = 4
    low_shield: int = 2


SCRIPT = Habits(attention=1, aims_first=False, looks_around=True, dodges=True)

_SHIPS = {
    "easy": Habits(attention=24, chase_steps=8),
    "normal": Habits(attention=8, chase_steps=6),
    "hard": Habits(attention=1, spots_gem_anywhere=True, dodges=True, chase_steps=2),
}


def ship_habits(options: Options) -> Habits:
    habits = _SHIPS[options.difficulty]
    return replace(
        habits,
        attention=options.attention or habits.attention,
        seeks_gem=not options.ships_ignore_gem,
    )
