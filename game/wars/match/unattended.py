"""Does a host's work where there is none: starts each series, and gives up one that is deserted."""

import math

from game.wars.match.lobby import Lobby

SECONDS_TO_PICK = 60  # once the seats are full, so that one idle guest holds nobody up for good
SECONDS_TO_LEAVE = 1  # after a series, before those who are still there are put in another
SECONDS_DESERTED = 60
SECONDS_FOR_THE_RESULT = 2  # for a guest that dropped at the end to come back for it


class Unattended:
    def __init__(self, lobby: Lobby, stays: bool = False) -> None:
        """Unless it `stays`, it is done after one series, and waits for nobody to be ready."""
        self._lobby, self._stays = lobby, stays
        self._deserted_at: float | None = None
        self._ended_at: float | None = None
        self._full_at = math.inf

    def is_done(self, now: float) -> bool:
        lobby, company = self._lobby, self._lobby.company
        if not lobby.game:
            self._deserted_at = self._ended_at = None
            is_full = not (company.free_seats or company.problem)
            self._full_at = min(self._full_at, now) if is_full else math.inf
            is_ready = all(guest.is_ready for guest in company.guests if guest.seats)
            if is_full and (is_ready or not self._stays or now >= self._full_at + SECONDS_TO_PICK):
                self._full_at = math.inf
                lobby.start(now)
            return False
        if lobby.is_playing or lobby.series.is_under_way:
            is_over = self._is_given_up(now)
        else:
            self._ended_at = self._ended_at or now
            links = [party.link for party in lobby.game.members]
            if self._stays:
                for guest in company.guests:
                    guest.keeps_seats &= bool(guest.link)
                rested_at = max(lobby.rests_until, self._ended_at + SECONDS_TO_LEAVE)
                is_over = now >= rested_at or not any(links)
            else:
                is_over = all(links) or now >= self._ended_at + SECONDS_FOR_THE_RESULT
        if is_over and self._stays:
            lobby.give_up_series(now)
            return self.is_done(now)
        return is_over

    def _is_given_up(self, now: float) -> bool:
        """Guests who all left as a series began do not keep others out for a minute."""
        game = self._lobby.game
        assert game
        has_begun = game.match.tape.ticks or self._lobby.series.is_under_way
        if self._stays and not (has_begun or any(party.link for party in game.members)):
            return True
        is_deserted = game.match.is_deserted
        self._deserted_at = (self._deserted_at or now) if is_deserted else None
        return bool(self._deserted_at and now >= self._deserted_at + SECONDS_DESERTED)
