"""The rules and arena of each round."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.common.errors import check_among, shown
from game.wars.rules.options import OPTIONS, ROOM_SIDE, Options
from game.wars.rules.terms import CLASSIC, FROM_THE_SEED, ROOM, TACTICS

MOST_ROUNDS = 32


class Round(NamedTuple):
    rules: str
    arena: str

    def __str__(self) -> str:
        place = f"a new {self.arena}" if self.arena in FROM_THE_SEED else f"the {self.arena}"
        return f"{'Last flying' if self.rules == 'last' else self.rules.capitalize()} in {place}"

    def under(self, options: Options) -> Options:
        """A size that was meant for a hall would make too large a room."""
        hall = ROOM_SIDE if self.arena == ROOM != options.arena else options.hall
        return replace(options, rules=self.rules, arena=self.arena, hall=hall)


def rounds_from(text: str) -> tuple[Round, ...]:
    """From "last:room,hunt:keep". It raises ValueError, naming the cause."""
    words = text.lower().replace(",", " ").split()
    if not 0 < len(words) <= MOST_ROUNDS:
        raise ValueError(f"a playlist has 1 to {MOST_ROUNDS} rounds")
    rounds = []
    for word in words:
        rules, colon, arena = word.partition(":")
        if not colon:
            raise ValueError(f"a round is RULES:ARENA, as in hunt:keep, not {shown(word)}")
        check_among("a round's rules", rules, OPTIONS["rules"].allowed)
        check_among("a round's arena", arena, OPTIONS["arena"].allowed)
        rounds.append(Round(rules, arena))
    return tuple(rounds)


def in_turn(rounds: Sequence[Round], shuffles: bool, seed: int | None) -> Iterator[Round]:
    """Without end. Shuffled, each comes once before any comes again, and never twice running."""
    dice, order = random.Random(seed), list(rounds)
    while order:
        last = order[-1]
        if shuffles:
            dice.shuffle(order)
            order = order[::-1] if order[0] == last else order
        yield from order


USUAL_ROUNDS = {
    CLASSIC: rounds_from(
        "hunt:plaza plunder:rooms hunt:ring race:hall"
        " hunt:warren plunder:keep hunt:bridge race:maze"
    ),
    TACTICS: rounds_from(
        "last:room last:foundry hunt:crossing last:cloister"
        " plunder:room last:furnace hunt:room last:maze"
    ),
}
