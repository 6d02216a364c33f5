"""How a league stands: each entrant's rating and record, and who beat whom."""

from dataclasses import dataclass, field

import numpy as np
from openskill.models import BradleyTerryFull

from game.wars.league.entrants import Entrant
from game.wars.league.playing import League, Outcome
from game.wars.match.bots import Forfeit

SIGMAS = 2  # in a rating's margin


@dataclass
class Record:
    index: int  # among the entrants
    entrant: Entrant
    rating: float
    margin: float
    games: int = 0
    wins: int = 0
    forfeits: int = 0
    # By cause and line: the first such forfeit, and the number of each game that had one.
    causes: dict[tuple[str, int | None], tuple[Forfeit, list[int]]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.entrant.name


class Standings:
    def __init__(self, league: League) -> None:
        self.games = self.unfinished = 0
        self.beat = np.zeros((len(league.entrants),) * 2, np.int32)  # games that row placed higher
        self._sides = league.setting.options.sides
        self._model = BradleyTerryFull(tau=0)  # a bot's skill does not drift as a person's does
        self._ratings = [self._model.rating() for _ in league.entrants]
        self.records = [
            Record(index, entrant, self._model.mu, SIGMAS * self._model.sigma)
            for index, entrant in enumerate(league.entrants)
        ]

    def add(self, outcome: Outcome) -> list[Forfeit]:
        """Returns the forfeits whose causes are new. The games' order matters to the ratings."""
        firsts = []
        self.games += 1
        self.unfinished += not outcome.is_finished
        for seat, at in enumerate(outcome.entrants):
            record = self.records[at]
            record.games += 1
            record.wins += seat in outcome.winners
            if forfeit := outcome.forfeits[seat]:
                record.forfeits += 1
                _, games = record.causes.setdefault((forfeit.cause, forfeit.line), (forfeit, []))
                firsts += [] if games else [forfeit]
                games.append(outcome.number)
        places = np.array(outcome.places)
        self.beat[np.ix_(outcome.entrants, outcome.entrants)] += places[:, None] < places
        self._rate(outcome)
        return firsts

    def ranking(self) -> list[Record]:
        """Best first. One that could not be loaded comes last, whatever the luck of its draw."""
        lowest = min(record.rating for record in self.records)
        for record in self.records:
            record.rating = lowest if record.entrant.failure else record.rating
        return sorted(self.records, key=lambda each: (bool(each.entrant.failure), -each.rating))

    def _rate(self, outcome: Outcome) -> None:
        """A side is rated as one, but for any of it that have forfeited."""
        teams: dict[tuple[int, int], list[int]] = {}
        for at, place, side in zip(outcome.entrants, outcome.places, self._sides, strict=True):
            teams.setdefault((place, side[0]), []).append(at)
        before = [[self._ratings[at] for at in team] for team in teams.values()]
        after = self._model.rate(before, ranks=[place for place, _ in teams])
        for team, ratings in zip(teams.values(), after, strict=True):
            for at, rating in zip(team, ratings, strict=True):
                self._ratings[at] = rating
                self.records[at].rating, self.records[at].margin = rating.mu, SIGMAS * rating.sigma
