"""How well each difficulty of ship places itself. `benchmarks/depth` measures the result."""

from dataclasses import dataclass, replace

from game.wars.rules.options import Options

ALWAYS = 16  # a habit is kept on so many turns in every 16


@dataclass(frozen=True)
class Skill:
    attention: int = 1  # consults the radar for its hint box on every Nth turn
    spots_gem_anywhere: bool = True  # otherwise only down its own row
    seeks_gem: bool = True
    chase: int = 10  # moves within which it leaves the search for a gem to fight
    dodging: int = ALWAYS  # for keeping out of other ships' attacks
    wariness: int = ALWAYS  # for keeping out of a cool player's row
    parrying: int = ALWAYS
    dawdling: int = 0  # for waiting, when it could not lock
    flanks: bool = True  # it makes for a rival's side even before that has settled
    heeds_hazards: bool = True  # vents, the edge and mines


PILOT = Skill(chase=6)
MASHER = Skill(dodging=0, wariness=0, parrying=0, flanks=False, heeds_hazards=False)
_SHIPS = {
    "easy": Skill(24, False, dodging=0, wariness=0, parrying=0, dawdling=5, flanks=False),
    "normal": Skill(8, False, dodging=0, wariness=0, parrying=6, flanks=False),
    "hard": Skill(2, dodging=10, wariness=10, parrying=12),
    "master": Skill(),
}


def ship_skill(options: Options) -> Skill:
    skill = _SHIPS[options.difficulty]
    return replace(
        skill,
        attention=int(options.attention or skill.attention),
        seeks_gem=not options.ships_ignore_gem,
        chase=skill.chase if options.rule_set.fights_pay else 3,
    )
