"""What sets the scripted player and each difficulty of ship apart."""

from dataclasses import dataclass, replace

from game.wars.rules.options import Options


@dataclass(frozen=True)
class Habits:
    attention: int  # consults the radar on every Nth turn
    aims_first: bool = True
    seeks_gem: bool = True
    spots_gem_anywhere: bool = False  # otherwise only down its own row
    looks_around: bool = False  # turns on the spot to find a new box
    dodges: bool = False
    dodge_cooldown: int = 0  # turns after one dodge before it will dodge again
    hunting_turns: int = 0  # of each chase period, in which it leaves its search to chase a racer
    low_rounds: int = 4
    low_shield: int = 2


SCRIPT = Habits(
    attention=1,
    aims_first=False,
    looks_around=True,
    dodges=True,
    dodge_cooldown=4,
    low_rounds=13,
    low_shield=6,
)

_SHIPS = {
    "easy": Habits(attention=24, hunting_turns=20),
    "normal": Habits(attention=8, hunting_turns=6),
    "hard": Habits(
        attention=1, spots_gem_anywhere=True, dodges=True, dodge_cooldown=10, hunting_turns=3
    ),
}


def ship_habits(options: Options) -> Habits:
    habits = _SHIPS[options.difficulty]
    return replace(
        habits,
        attention=int(options.attention or habits.attention),
        seeks_gem=not options.ships_ignore_gem,
    )
