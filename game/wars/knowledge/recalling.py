"""Where a seat last saw the racers and crates that it has lost sight of."""

from typing import NamedTuple

from game.wars.knowledge.field_of_view import field_of_view
from game.wars.knowledge.report import Report, Sighting
from game.wars.rules.snapshot import Place

RECALL = 16  # turns, over which a memory fades


class Recall(NamedTuple):
    """Each has its seat or its crate's number, and the turn on which it was last known."""

    racers: tuple[tuple[int, Sighting, int], ...] = ()
    crates: tuple[tuple[int, Place, int], ...] = ()

    def after(self, earlier: Report, report: Report) -> "Recall":
        """It forgets a racer that is destroyed, and a crate whose square is seen to be empty."""
        racers = (*self.racers, *((s, r, earlier.turn) for s, r in enumerate(earlier.racers) if r))
        crates = (*self.crates, *((n, c, earlier.turn) for n, c in enumerate(earlier.crates) if c))
        field = field_of_view(report.arena, report.you.place, report.you.facing)
        oldest = report.turn - RECALL
        return Recall(
            tuple(
                (seat, racer, turn)
                for seat, racer, turn in racers
                if turn > oldest
                and not report.racers[seat]
                and report.scores[seat].deaths == earlier.scores[seat].deaths
            ),
            tuple(
                (crate, place, turn)
                for crate, place, turn in crates
                if turn > oldest
                and not (report.crates[crate] or field.has_on_radar(place) or field.sees(place))
            ),
        )


def freshness(seen: int, turn: int) -> float:
    return 1 - (turn - seen) / RECALL
