"""An evening's count of wins, and the series that it may be part of."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from game.wars import messages
from game.wars.match.awards import awards_for
from game.wars.match.hosted import HostedGame
from game.wars.match.people import Person
from game.wars.rules.options import Options
from game.wars.rules.rivals import racer_names


class Series:
    def __init__(self) -> None:
        self.to = 0  # wins, or 0 for single games
        self.rounds = 0  # that have been played
        self.is_decided = False
        self._computers: defaultdict[str | int, Person] = defaultdict(Person)

    @property
    def is_under_way(self) -> bool:
        return bool(self.to and self.rounds and not self.is_decided)

    def racers(self, options: Options, people: Mapping[int, Person]) -> list[Person]:
        """By seat. A ship's wins go with its name, and the pilot's with its seat."""
        seats = enumerate(options.seats)
        return [people.get(n) or self._computers[seat.name or n] for n, seat in seats]

    def set_length(self, to: int, people: Iterable[Person]) -> None:
        """Before each round. It starts from nothing unless this length can carry on the last."""
        everyone = [*people, *self._computers.values()]
        is_passed = to and (not self.to or any(each.wins >= to for each in everyone))
        if self.is_decided or is_passed:
            self.restart(everyone)
        self.to = to

    def restart(self, people: Iterable[Person]) -> None:
        self.rounds, self.is_decided = 0, False
        self._computers.clear()
        for person in people:
            person.wins = 0
            person.deeds.clear()

    def count(self, game: HostedGame) -> messages.Standings | None:
        """Takes a game's result. Single games have no standings."""
        match, options = game.match, game.match.options
        racers = self.racers(options, game.people)
        for racer, wins in zip(racers, match.history.wins, strict=True):
            racer.wins = wins
            racer.deeds["round"] += 1
        self.rounds += 1
        if not self.to:
            return None
        self.is_decided = max(match.history.wins) >= self.to
        tallies = [person.deeds for person in game.people.values()]
        awards = dict(zip(game.people, awards_for(tallies), strict=True)) if self.is_decided else {}
        rows = (
            messages.Standing(name, racers[seat].wins, *awards.get(seat, ()))
            for seat, name in enumerate(racer_names(match.tape.seed, options))
        )
        return messages.Standings(self.to, self.rounds, tuple(rows))
