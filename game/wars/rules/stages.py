"""The options of one stage of the gauntlet. Its route sets them, and they are never stored."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.wars.rules.hulls import NO_GEAR, Hull
from game.wars.rules.options import Options
from game.wars.rules.rule_sets import RuleSet


class Briefing(NamedTuple):
    """What the screen says of a stage."""

    title: str  # as in "Stage 3 of 12"
    goal: str
    news: str = ""  # one line, on whatever is new in it
    perks: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()  # whose keys are shown. If there are any, its card stays up


@dataclass(frozen=True, kw_only=True)
class StageOptions(Options):
    fitted: tuple[Hull, ...]  # by seat, with their perks
    stage_rules: RuleSet
    briefing: Briefing
    shield: int  # that you open with
    gear: int = NO_GEAR
    waiting: int = 0  # of the last seats, which are empty until a ship arrives
    places: tuple[tuple[int, int, int], ...] = ()  # x, y and facing by seat, if set by hand
    gem: tuple[int, int] | None = None  # likewise

    def __post_init__(self) -> None:
        """Its route has been checked, and its rule set and hulls are none of a flag's."""

    @cached_property
    def seat_hulls(self) -> tuple[Hull, ...]:
        return self.fitted

    @cached_property
    def rule_set(self) -> RuleSet:
        return self.stage_rules


def briefing_of(options: Options) -> Briefing | None:
    return options.briefing if isinstance(options, StageOptions) else None
