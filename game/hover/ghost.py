"""The best run so far, as a pose for each tick of the clock."""

from array import array
from collections.abc import Sequence

from game.common import angles
from game.common.errors import RefusedError
from game.common.replay import Replay
from game.common.runs.tape import states_of
from game.hover import recording
from game.hover.course import Course

Pose = tuple[float, float, float]  # x, y and a heading, as a 16-bit angle


class Ghost:
    """Plays its replay only as far as it has been asked about, so that a run starts at once."""

    def __init__(self, replay: Replay) -> None:
        rules = recording.rules_of(replay)
        self.fingerprint = rules.course.level.fingerprint
        self._states = states_of(rules, replay)
        self._poses = array("d", next(self._states)[:3])

    def pose(self, clock: float) -> Pose | None:
        """None once it has finished."""
        first = 3 * int(clock)
        while len(self._poses) < first + 6 and (state := next(self._states, None)):
            self._poses[3 * state.clock :] = array("d", state[:3])
        poses = self._poses[first : first + 6]
        return between(poses[:3], poses[-3:], clock % 1) if poses else None


def ghost_for(course: Course, replay: Replay | None) -> Ghost | None:
    """None if the replay is of a course that has since been changed."""
    try:
        ghost = Ghost(replay) if replay else None
    except RefusedError:
        return None
    return ghost if ghost and ghost.fingerprint == course.level.fingerprint else None


def between(before: Sequence[float], after: Sequence[float], blend: float) -> Pose:
    (x, y, heading), (next_x, next_y, next_heading) = before, after
    turn = angles.turn_between(heading, next_heading)
    return x + (next_x - x) * blend, y + (next_y - y) * blend, heading + turn * blend
