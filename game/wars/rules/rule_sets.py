"""The rule sets, and the kinds of crate that each puts on the board."""

from typing import NamedTuple

from game.wars.rules.hulls import EDGE_FROM, GEARS
from game.wars.rules.terms import MAX_ROUNDS, MAX_SHIELD

GAUGES = {"rounds": MAX_ROUNDS, "shield": MAX_SHIELD}  # with the most that each holds


class Crate(NamedTuple):
    name: str  # as the screen calls it
    listed_as: str  # in a trace
    gauge: str  # that it fills
    adds: int  # or, if it holds gear, which
    colour: int  # as 0xRRGGBB
    is_hollow: bool  # on the radar, so that colour is not the only cue
    copies: int = 3  # on the board at once


ROUNDS = Crate("rounds", "round_crates", "rounds", 8, 0x48F08C, is_hollow=True)
SHIELD = Crate("shield", "shield_crates", "shield", MAX_SHIELD, 0xFF4652, is_hollow=False)
TACTICS_CRATES = (
    SHIELD._replace(adds=1, copies=2),
    *(
        Crate(gear.value, "gear_crates", "gear", number, ROUNDS.colour, is_hollow=True, copies=1)
        for number, gear in enumerate(GEARS, 1)
    ),
)


class RuleSet(NamedTuple):
    contest: str  # as in "the race for five gems"
    opening: str  # says how it is played. {pace} stands for a clause about the pace
    has_gem: bool = True  # without one, kills are the score
    steals: bool = False  # a kill takes one of the victim's gems
    fights_pay: bool = True  # so ships have tempers, and the destroyed come back hidden
    crates: tuple[Crate, ...] = (ROUNDS, SHIELD)
    returns: bool = True  # the destroyed and crates do. If not, the edge closes in
    edge_from: int = EDGE_FROM
    is_stage: bool = False  # nothing is hidden, and only seat 0 can take the gem or lose
    arrivals: int = 0  # turns between new ships, if any come

    @property
    def prize(self) -> str:
        return "gem" if self.has_gem else "kill"


RULE_SETS = {
    "race": RuleSet("race", "{pace}, and anyone may shoot anyone.", fights_pay=False),
    "plunder": RuleSet(
        "fight", "Find them, or destroy a racer that has one and take it.", steals=True
    ),
    "hunt": RuleSet("hunt", "{pace}. Four hits destroy anyone.", has_gem=False),
    "last": RuleSet("fight", "{pace}, and nobody comes back.", has_gem=False, returns=False),
}
CLASSIC_RULES = tuple(name for name, rule_set in RULE_SETS.items() if rule_set.returns)
# The gauntlet's, which no flag or menu offers.
STAGE_RULES = {
    "clear": RuleSet(
        "fight", "Destroy every ship", has_gem=False, crates=(), returns=False, is_stage=True
    ),
    "snatch": RuleSet(
        "raid", "Take the gem", fights_pay=False, crates=(), returns=False, is_stage=True
    ),
}
