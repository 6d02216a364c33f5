"""The expert's move: note what is in sight, choose where to go, and let a fight overrule that."""

import numpy as np

from game.common import dice
from game.common.batch import Array, pick, remainder, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert import fighting, flanking, searching, stalking, travelling, watching
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.skill import Skill
from game.wars.minds.expert.stance import stance_of
from game.wars.rules.terms import WAIT

RESTS_IN_A_SPELL = 8
REST_DICE = 1


def decide(sight: Sight, before: Memory, skill: Skill) -> tuple[Array, Memory]:
    """The (games,) int8 actions, and the memory to bring to the next turn."""
    memory, fights_pay = before.shallow_copy(), sight.options.rule_set.fights_pay
    attentive = remainder(sight.turn, skill.attention) == 0
    noticed = sight.in_view
    if some(attentive):
        noticed = noticed | (sight.on_radar & attentive[:, None])

    watching.read_table(memory, sight)
    stance = stance_of(memory, sight, skill)
    if fights_pay:
        watching.note_crates(memory, sight, noticed)
        watching.note_rivals(memory, sight, skill, stance, noticed)
    if skill.flanks:
        flanking.note_post(memory, sight, memory.deaths != before.deaths)
    if sight.options.has_gem and skill.seeks_gem:
        searching.strike_out(memory, sight, skill.spots_gem_anywhere, attentive)

    action = plan = travelling.travel(memory, sight, skill, stance)
    if fights_pay:
        action = stalking.stalk(memory, sight, stance, action)
    action = fighting.fight(memory, sight, skill, stance, action, plan)
    if skill.flanks:
        action = flanking.work_round(memory, sight, stance, action)
    if skill.rests:
        action = pick(is_resting(memory, sight, skill), WAIT, action)
    return action.astype(np.int8, copy=False), memory


def is_resting(memory: Memory, sight: Sight, skill: Skill) -> Array:
    """Which turn it rests on is rolled now and then, since a fixed one decides every duel."""
    spell = sight.turn // (skill.rests * RESTS_IN_A_SPELL)
    phase = dice.roll(memory.rng_seed, REST_DICE, spell, sides=skill.rests)
    resting: Array = remainder(sight.turn, skill.rests) == phase
    return resting
