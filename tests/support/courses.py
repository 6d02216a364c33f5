"""Courses of Hover drawn as text."""

from game.common.player import Player
from game.hover import recording
from game.hover.course import Course, course_of
from game.hover.rules import Rules
from game.hover.run import HoverRun
from game.hover.state import Tunables
from tests.support.levels import chosen_from, level_of

FIELD = "\n".join(["s" + "o" * 11, *["o" * 12] * 10, "o" * 11 + "f"])


def rules_from(drawing, movers=(), **tunables):
    course = course_of(level_of(drawing), has_doors=False)
    return Rules(Course(course.level, course.is_lattice, movers), Tunables(**tunables))


def screen_from(drawing, movers=(), player=None, **craft):
    chosen = chosen_from(drawing)
    tape = recording.blank_tape(rules_from(drawing, movers), chosen.options, 0)
    tape.state = tape.state._replace(**craft)
    return HoverRun(chosen, tape, player or Player())
