"""How the expert plays each rule set, and what each difficulty of ship lacks.

The numbers were found by playing many games, with the expert and the ships each tuned to beat the
other. `benchmarks/balance` measures the result.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.wars.rules.options import Options
from game.wars.rules.rule_sets import RuleSet

ALWAYS = 16  # a habit is kept on so many turns in every 16


@dataclass(frozen=True)
class Skill:
    attention: int = 1  # consults the radar on every Nth turn
    spots_gem_anywhere: bool = True  # otherwise only down its own row
    seeks_gem: bool = True
    scan_period: int = 8  # in a hunt, it turns right round once in so many turns
    fires: bool = True
    nerve: int = ALWAYS  # for starting a fight
    dodging: int = ALWAYS  # for heeding a line of fire
    rests: int = 0  # waits on one turn in so many, or with 0 never
    lateness: int = 0  # turns by which it is late to answer a warning or a new target
    lurking: int = 5  # for waiting down a long row, if it is a lurker
    chase: int = 0  # moves within which it goes after a rival
    chase_weak: int = 0  # more for each hit that the rival has taken
    chase_gem: int = 0  # more if the rival has a gem
    chase_player: int = 0  # more if the rival is a player, who outdraws any ship
    obsession: int = 14  # more for the rival that a hunter or an avenger wants
    brawls: bool = False  # turns on a ship that has it from the side, whatever the odds
    flanks: bool = False  # works round a player who stays put
    bravado: int = 0  # hits by which it will be the underdog in a duel with a player


def expert_skill(rule_set: RuleSet) -> Skill:
    if not rule_set.fights_pay:
        return Skill()
    return Skill(chase_weak=1, chase_gem=8) if rule_set.has_gem else Skill(chase=14, chase_weak=4)


def master_skill(rule_set: RuleSet) -> Skill:
    if not rule_set.fights_pay:
        return Skill()
    if rule_set.has_gem:
        return Skill(chase_weak=1, chase_gem=2, chase_player=14, obsession=5, bravado=1)
    return Skill(chase=14, chase_weak=3, scan_period=16, brawls=True, flanks=True)


class _Handicap(NamedTuple):
    attention: int
    spots_gem_anywhere: bool
    nerve: int
    dodging: int


_HANDICAPS = {
    "easy": _Handicap(24, False, 6, 0),
    "normal": _Handicap(8, False, 16, 5),
    "hard": _Handicap(2, True, 16, 10),
}


def pilot_skill(options: Options) -> Skill:
    """At the live pace it is slowed to what a person can do."""
    skill = expert_skill(options.rule_set)
    return replace(skill, rests=3, lateness=2) if options.is_live else skill


def ship_skill(options: Options) -> Skill:
    skill = master_skill(options.rule_set)
    if handicap := _HANDICAPS.get(options.difficulty):
        skill = replace(skill, **handicap._asdict(), flanks=False)
    if options.is_live:
        skill = replace(skill, rests=3, lateness=3)
    attention = int(options.attention or skill.attention)
    return replace(skill, attention=attention, seeks_gem=not options.ships_ignore_gem)
