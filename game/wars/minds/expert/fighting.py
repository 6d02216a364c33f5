"""When the expert fires, stands, or gets out of the way."""

from typing import NamedTuple

import numpy as np

from game.common.batch import Array, pick, some
from game.wars.knowledge.sight import Sight
from game.wars.minds.expert.chart import chart_of
from game.wars.minds.expert.memory import Memory
from game.wars.minds.expert.skill import Skill
from game.wars.minds.expert.stance import Stance, is_player, lives_of, of_seat
from game.wars.minds.roaming import renew_waypoint
from game.wars.rules.terms import (
    BACK,
    FIRE,
    FORWARD,
    LEFT,
    NOBODY,
    NOWHERE,
    RIGHT,
    WAIT,
)

DETOUR_TURNS = 6
HOLD_TURNS = 2  # that it will wait under the gem while it is shot at


class Target(NamedTuple):
    """The nearest racer in its row. Every array is (games,)."""

    seat: Array
    can_be_hit: Array
    blocks: Array  # someone is on the very next square
    lives: Array
    moves_to_destroy: Array
    attack: Array  # the move that fires on it, or takes aim


def fight(
    memory: Memory, sight: Sight, skill: Skill, stance: Stance, action: Array, plan: Array
) -> Array:
    """`plan` is the move that it would make if nobody were about."""
    target = target_of(sight, stance, plan)
    if skill.lateness:
        target, stance = slowed(memory, sight, skill, stance, target)
    shoots = target.can_be_hit & is_worth_shooting(memory, sight, stance, target)
    action = pick(shoots, target.attack, action)

    # It cannot see who is behind it, so backing for long without a score means that it is stuck.
    is_stuck = (action == BACK) & ~stance.is_calm & (stance.beat & 15 == 0)
    is_stuck |= target.blocks & (action == FORWARD) & (stance.ahead != memory.gem)
    if some(is_stuck):
        renew_waypoint(memory, sight, is_stuck)
        memory.detour_turns = pick(is_stuck, DETOUR_TURNS, memory.detour_turns)

    heeds = stance.is_wary & ~(
        shoots & (target.moves_to_destroy <= np.minimum(stance.lives - 1, 2))
    )
    heeds &= ~(target.can_be_hit & (target.moves_to_destroy == 1))
    if not sight.options.rule_set.fights_pay:  # where being destroyed costs only the way to the gem
        heeds &= (stance.lives == 1) & (memory.gem != NOWHERE)
    under_gem = memory.gem == sight.square
    heeds &= ~(under_gem & (stance.to_reach <= HOLD_TURNS) & (stance.to_reach < stance.lives))
    if some(heeds) and some((threats := sight.threats()) != NOBODY):
        answer = answer_to(threats, memory, sight, skill, stance, target, plan)
        action = pick(heeds & (threats.max(axis=1) != NOBODY), answer, action)
    takes_gem = (stance.to_reach <= 0) & (memory.gem == stance.ahead) & (plan == FORWARD)
    return pick(takes_gem & ~target.blocks, plan, action)


def target_of(sight: Sight, stance: Stance, plan: Array) -> Target:
    seat, blocks = sight.target(), (sight.ranges[:, sight.options.racers] == 1).any(axis=1)
    lives = lives_of(of_seat(sight.shields(), seat))
    must_aim = ~sight.aimed & (sight.seat in sight.options.ships)
    # Driving at it takes aim as well as waiting does.
    aiming = pick((plan == FORWARD) & ~blocks, FORWARD, np.full_like(plan, WAIT))
    attack = pick(~must_aim, FIRE, aiming)
    return Target(seat, (seat != NOBODY) & stance.is_armed, blocks, lives, lives + must_aim, attack)


def slowed(
    memory: Memory, sight: Sight, skill: Skill, stance: Stance, target: Target
) -> tuple[Target, Stance]:
    """Keeps it from noticing a target or a warning until that has lasted for some turns."""
    most, is_warned = skill.lateness + 1, sight.warnings().any(axis=1)
    memory.targeting_for = np.minimum(memory.targeting_for + 1, most) * (target.seat != NOBODY)
    memory.warned_for = np.minimum(memory.warned_for + 1, most) * is_warned
    is_eager = ~stance.is_calm & (sight.seat in sight.options.ships)
    return (
        target._replace(can_be_hit=target.can_be_hit & (is_eager | (memory.targeting_for == most))),
        stance._replace(is_wary=stance.is_wary & (memory.warned_for == most)),
    )


def is_worth_shooting(memory: Memory, sight: Sight, stance: Stance, target: Target) -> Array:
    """Anyone in its way, or at the gem, or nearly destroyed. Others, where fights pay."""
    worth: Array = (
        target.blocks | ~stance.is_calm | (target.lives == 1) & (stance.is_bold | stance.is_shy)
    )
    if sight.options.has_gem:
        its_square = of_seat(sight.squares[:, sight.options.racers], target.seat)
        worth |= (memory.gem == its_square) | (memory.gem == sight.square)
    if sight.options.rule_set.fights_pay:
        is_after_another = stance.grudges.any(axis=1) & ~of_seat(stance.grudges, target.seat)
        is_after_another &= ~is_player(sight, target.seat)
        worth |= stance.is_bold & ~(is_after_another & (target.lives > 2))
    return worth


def answer_to(
    threats: Array,
    memory: Memory,
    sight: Sight,
    skill: Skill,
    stance: Stance,
    target: Target,
    plan: Array,
) -> Array:
    """Steps out of a row that is covered from the side. Along one, it duels or runs."""
    front, right, rear, left = (threats != NOBODY).T
    chart, lives = chart_of(sight.arena), stance.lives
    exits = chart.exits.take(sight.pose)
    exits = pick(target.blocks & (exits == FORWARD), BACK, exits)
    # Running from a ship costs more hits than a duel with it does. A player always fires first.
    may_win = ~is_player(sight, target.seat) | (target.moves_to_destroy <= lives + skill.bravado)
    stands = may_win & (target.lives <= sight.rounds) & ~rear & ~stance.is_shy
    stands |= chart.exit_moves.take(sight.pose) > lives
    along = pick(front & target.can_be_hit & stands, target.attack, exits)

    open_ahead = (stance.ahead != sight.square) & ~target.blocks
    open_behind = sight.arena.next_square.take(sight.pose ^ 2) != sight.square
    backs = open_behind & ((plan == BACK) | ~open_ahead)
    turn = pick(left, LEFT, np.full_like(plan, RIGHT))
    flanker = np.maximum(threats[:, 1], threats[:, 3])
    its_lives = lives_of(of_seat(memory.shields, flanker))
    outguns = (its_lives < lives) | ~is_player(sight, flanker) & skill.brawls
    outguns &= (its_lives <= sight.rounds) & (left ^ right) & ~front & ~rear
    steps = ~(outguns & stance.is_bold) & (open_ahead | open_behind)
    return pick(
        left | right, pick(steps, pick(backs, BACK, np.full_like(plan, FORWARD)), turn), along
    )
