"""How well each difficulty of ship places itself. `benchmarks/depth` measures the result."""

from dataclasses import dataclass, replace

from game.wars.rules.options import Options

ALWAYS = 16  # a habit is kept on so many turns in every 16


@dataclass(frozen=True)
class Skill:
    attention: int = 1  # consults the radar for its hint box on every Nth turn
    spots_gem_anywhere: bool = True  # otherwise only down its own row
    seeks_gem: bool = True
    chase: int = 2  # moves within which it leaves the search for a gem to fight
    fetch: int = 0  # moves that it will go for a red crate, when it is hurt
    picks_fights: bool = False  # it prefers a weak rival, and a player whose parry is spent
    harasses: bool = False  # in plunder it goes for a player, unless it leads the ships
    flanks: bool = False  # it makes for a player's side even before that has settled
    heeds_hazards: bool = True  # vents and the edge
    heeds_mines: bool = False
    frail: int = 0  # the shield at which it keeps away from players, if it has others to fight
    # Each of these is kept on so many turns in every 16.
    dodging: int = 0  # keeping out of other ships' attacks
    wariness: int = 0  # keeping out of a cool player's row
    shyness: int = 0  # keeping away, when it is frail or leads in gems
    parrying: int = 0
    dawdling: int = 0  # waiting, when it could not lock


PILOT = Skill(chase=6, fetch=7)
MASHER = Skill(chase=6, heeds_hazards=False)
_NORMAL = Skill(8, False, picks_fights=True, harasses=True, frail=1, shyness=10, parrying=10)
_MASTER = Skill(
    chase=0,
    fetch=6,
    picks_fights=True,
    harasses=True,
    flanks=True,
    heeds_mines=True,
    frail=2,
    dodging=ALWAYS,
    wariness=ALWAYS,
    shyness=ALWAYS,
    parrying=ALWAYS,
)
_SHIPS = {
    "easy": Skill(24, False, dawdling=5),
    "normal": _NORMAL,
    "hard": replace(_MASTER, attention=4, shyness=13, dodging=10, wariness=10, parrying=13),
    "master": _MASTER,
}


def ship_skill(options: Options, seat: int) -> Skill:
    """Among ships that are rivals, one that takes too much care is outscored."""
    skill = _SHIPS[options.difficulty_of(seat)]
    if options.ships_are_rivals and options.rule_set.returns:
        skill = replace(skill, dodging=0, wariness=0, fetch=0, flanks=False)
    attention = int(options.attention or skill.attention)
    return replace(skill, attention=attention, seeks_gem=not options.ships_ignore_gem)
