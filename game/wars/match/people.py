"""Who has come: each screen or program, and the people at it."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from game.wars import messages
from game.wars.match import names
from game.wars.messages import Pick


@dataclass(eq=False)
class Person:
    """All of it goes with them to any seat."""

    name: str = ""  # unlike anyone else's
    pick: Pick = field(default_factory=Pick)
    extra_shield: int = 0
    wins: int = 0
    deeds: Counter[str] = field(default_factory=Counter)  # in this series


_WAYS_TO_KNOW: tuple[Callable[[Person, Pick], bool], ...] = (
    lambda person, pick: person.pick.device == pick.device != "",
    lambda person, pick: person.name == pick.name and not (person.pick.device and pick.device),
    lambda person, pick: not (person.pick.device and pick.device),
)


@dataclass(eq=False)
class Party:
    """The people at one screen, or a program."""

    link: messages.Link | None  # None after a drop
    people: list[Person] = field(default_factory=list)
    gone: list[Person] = field(default_factory=list)  # from this screen, who may come back
    seats: tuple[int, ...] = ()  # for the next game, one for each person
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    knows_tactics: bool = True
    can_watch: bool = True
    wants_seats: bool = True
    is_a_window: bool = True  # as far as is known
    is_ready: bool = True
    has_played: bool = False
    keeps_seats: bool = False  # even while it is away
    picks: Sequence[Pick] = ()  # that it has asked for, and which are still to be taken up
    speaks_again_at: float = float("-inf")

    def send(self, message: messages.Message) -> None:
        if self.link:
            self.link(message)

    def take_up(self, picks: Sequence[Pick], taken: Collection[str]) -> None:
        """Each is known by device, or else by name, so that wins stay with whoever earned them."""
        usual, taken = next((each.name for each in self.people), ""), list(taken)
        spare, found = [*self.people, *self.gone], dict[int, Person]()
        if len(picks) == len(spare) == 1:  # someone alone may change devices
            found[0] = spare.pop()
        for is_them in _WAYS_TO_KNOW:
            for index, pick in enumerate(picks):
                if index not in found and (alike := [p for p in spare if is_them(p, pick)]):
                    found[index] = alike[0]
                    spare.remove(alike[0])
        self.people = [found.get(index) or Person() for index in range(len(picks))]
        self.gone = list({each.pick.device: each for each in spare if each.pick.device}.values())
        # A newcomer with no name is numbered after whoever was here, and so is named last.
        for person, pick in sorted(
            zip(self.people, picks, strict=True), key=lambda e: not e[0].name
        ):
            person.pick = pick
            person.name = names.distinct(pick.name or person.name or usual, taken)
            taken.append(person.name)
