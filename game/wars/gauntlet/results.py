"""How a run ended, in words and as a score."""

from game.common.progress import Deeds
from game.common.runs.run import Result
from game.wars import daily
from game.wars.gauntlet import school
from game.wars.gauntlet.foes import BOSSES
from game.wars.gauntlet.sectors import STAGES_IN_A_SECTOR, tier_title
from game.wars.gauntlet.standing import Phase, Standing, score_of
from game.wars.rules.options import Options
from game.wars.rules.terms import Cause

_BLOWS = {
    Cause.EDGE: "the closing edge",
    Cause.ARRIVAL: "a ship that landed on you",
    Cause.PARRY: "your own shot, parried",
    Cause.MINE: "your own mine",
}


def board_name(options: Options) -> str:
    if options.is_school:
        return school.TITLE
    return daily.GAUNTLET_BOARD if options.day else tier_title(options.tier)


def marks_of(standing: Standing) -> str:
    """A square for a room and a diamond for a boss, filled if you were not hurt there."""
    marks = ""
    for stage, visit in enumerate(standing.visits, 1):
        is_boss = stage % STAGES_IN_A_SECTOR == 0
        shapes = "◆◇" if is_boss else "■□"
        marks += (shapes[visit.hits > 0] if visit.is_cleared else "×") + " " * is_boss
    return marks.strip()


def last_blow_of(standing: Standing) -> str:
    if not standing.last_blow:
        return "You gave up" if standing.phase is Phase.LOST else ""
    by, hull = standing.last_blow
    whose = f"{hull.capitalize()}’s" if hull in BOSSES else f"a {hull}’s" if hull else "a"
    return f"Destroyed by {next((v for k, v in _BLOWS.items() if k == by), f'{whose} {by}')}"


def result_of(standing: Standing, options: Options) -> Result:
    if options.is_school:
        return Result(school.TITLE, (), school.TITLE, competes=False)
    points = sum(score_of(standing))
    return Result(
        board_name(options),
        (-points,),
        f"{marks_of(standing)}  {points:,} points",
        not options.is_practice,
        deeds=Deeds(standing.phase is Phase.WON, day=daily.day_that_counts(options)),
    )
