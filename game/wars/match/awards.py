"""What each person did in a series, and the award that it earns them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from game.wars.rules.events import events_of
from game.wars.rules.state import Move
from game.wars.rules.terms import Cause, Kind

# By deed, the most telling first: its award, and how one of it and several are put.
AWARDS = {
    "kill": ("Destroyer", "destroyed a rival", "destroyed {} rivals"),
    "gem": ("Magpie", "took a gem", "took {} gems"),
    "plunder": ("Pirate", "plundered a gem", "plundered {} gems"),
    "riposte": ("Duellist", "sent an attack back", "sent {} attacks back"),
    "hit": ("Sharpshooter", "landed a hit", "landed {} hits"),
    "burst": ("Firestarter", "burst a drum", "burst {} drums"),
    "gear": ("Tinkerer", "picked up gear", "picked up gear {} times"),
    "parry": ("On guard", "raised a parry", "raised {} parries"),
    "hurt": ("Battle-scarred", "took a hit", "took {} hits"),
    "step": ("Explorer", "flew one square", "flew {} squares"),
    "turn": ("Lookout", "turned once", "turned {} times"),
    "round": ("Good company", "had a seat in a round", "had a seat in {} rounds"),
}
AS_THEY_ARE = (Kind.GEM, Kind.PLUNDER, Kind.BURST, Kind.GEAR, Kind.PARRY, Kind.STEP, Kind.TURN)
SMALL_DEEDS = ("hurt", "step", "turn")  # which are for those who have nothing better
LAST_RESORT = "round"


def deeds_in(moves: Sequence[Move]) -> Iterator[tuple[int, str]]:
    """Each with its doer's seat."""
    is_rival = moves[0].after.options.is_rival
    for event in (event for move in moves for event in events_of(move)):
        if event.kind in AS_THEY_ARE:
            yield event.seat, str(event.kind)
        elif event.kind in (Kind.HIT, Kind.KILL) and event.victim is not None:
            yield event.victim, "hurt"
            if is_rival[event.victim, event.seat]:
                yield event.seat, "hit"
                yield from [(event.seat, "kill")] * (event.kind is Kind.KILL)
                yield from [(event.seat, "riposte")] * (event.by is Cause.PARRY)


def awards_for(tallies: Sequence[Counter[str]]) -> list[tuple[str, str]]:
    """An award and its reason for each. It goes to whoever did most, and is shared only at need."""
    deeds = [deed for deed in AWARDS if deed != LAST_RESORT]
    most = {deed: max((tally[deed] for tally in tallies), default=0) for deed in deeds}
    claims = sorted(
        ((deed, n) for deed, n in product(deeds, range(len(tallies))) if tallies[n][deed]),
        key=lambda claim: (claim[0] in SMALL_DEEDS, -tallies[claim[1]][claim[0]] / most[claim[0]]),
    )
    given: dict[int, str] = {}
    for may_share, (deed, person) in product((False, True), claims):
        if person not in given and (may_share or deed not in given.values()):
            given[person] = deed
    given = {n: LAST_RESORT for n, tally in enumerate(tallies) if tally[LAST_RESORT]} | given
    awards = [("", "")] * len(tallies)
    for person, deed in given.items():
        (title, once, often), count = AWARDS[deed], tallies[person][deed]
        awards[person] = title, once if count == 1 else often.format(count)
    return awards
