"""A host's lobby: one game after another, and what goes on between. It knows nothing of sockets."""

import math
import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace

from msgspec import structs

from game.common.dice import MAX_SEED, next_seed
from game.common.errors import RefusedError
from game.common.runs.rules import TURNS
from game.net.handshake import Join
from game.wars import arenas, messages
from game.wars.match import roster
from game.wars.match.bots import Bot, seated
from game.wars.match.company import REMOVED, TOO_OLD, Company, Hosting
from game.wars.match.hosted import HostedGame
from game.wars.match.match import Match
from game.wars.match.pausing import Pausing
from game.wars.match.people import Party
from game.wars.match.playlist import Round, in_turn
from game.wars.match.recording import blank_history
from game.wars.match.series import Series
from game.wars.match.world import start_world
from game.wars.rules.terms import FOR_TACTICS, MAZE, ROOM

BETWEEN_ROUNDS = 12.0  # seconds: the recap, and then the standings
SHARE_OF_A_ROUND = 0.25  # which is all that they last when no window is known to be there
BETWEEN_ROSTERS = 0.1  # seconds, so that a guest's fidgeting cannot flood the others
BETWEEN_PHRASES = 1.0  # seconds, from one screen


class Lobby:
    def __init__(self, hosting: Hosting, screen: messages.Link | None = None) -> None:
        """With no screen, the pilot takes any seat that is not a guest's, a bot's or a ship's."""
        self.company = Company(hosting, screen)
        self.series = Series()
        self.game: HostedGame | None = None  # the one in play, or the last until it is cleared away
        self.longest = TURNS.longest_replay  # turns
        self.on_news: Callable[[str], object] = len  # is told who comes and goes
        self.on_end: Callable[[Match], object] = id
        self.rests_until = math.inf  # once a game has ended
        self._standings: messages.Standings | None = None
        self._seed = secrets.randbelow(MAX_SEED) if hosting.seed is None else hosting.seed
        self._bots = list(map(Bot, hosting.request.bots))
        self._pausing = Pausing(self.company.own)
        self._playlist: Iterator[Round] | None = None
        self._round: Round | None = None
        self._shown_at = self._now = -math.inf
        self._is_stale = False
        self.change(hosting)

    @property
    def hosting(self) -> Hosting:
        return self.company.hosting

    @property
    def match(self) -> Match | None:
        return self.game.match if self.game else None

    @property
    def is_playing(self) -> bool:
        return bool(self.game and self.rests_until == math.inf)

    @property
    def is_idle(self) -> bool:
        """Whether nothing can happen until somebody does something."""
        return not (self.game or self._is_stale)

    def change(self, hosting: Hosting) -> None:
        """It raises RefusedError, and changes nothing, if a level is spoilt."""
        options, level = hosting.request.options, hosting.request.level
        self._level = arenas.arena_for(options, 0, level)[0] if level else None
        before, self.company.hosting = self.hosting, hosting
        is_same_list = (before.playlist, before.shuffles) == (hosting.playlist, hosting.shuffles)
        if not (self._playlist and is_same_list):
            self._playlist = in_turn(hosting.playlist, hosting.shuffles, hosting.seed)
            self._round = next(self._playlist, None)
        self._plan()
        self._show()

    def admit(self, join: Join, link: messages.Link, now: float) -> Party:
        guest = self.company.admit(join, link, self.is_playing, not self.game)
        guest.keeps_seats = guest.keeps_seats or bool(self.game and guest in self.game.members)
        how = ("come back" if guest.has_played else "joined") + ("" if guest.seats else " to watch")
        self.on_news(f"{guest.people[0].name} has {how}")
        if self.game:
            self.game.connect(guest, now)
            self._send_standings([guest], now)
        self._show()
        return guest

    def drop(self, guest: Party) -> None:
        if self.game:
            self.game.disconnect(guest)
        self.on_news(f"{guest.people[0].name} has gone")
        guest.keeps_seats &= bool(self.game or self.series.is_under_way)
        self.company.drop(guest)
        self._show()

    def remove(self, name: str) -> None:
        if (found := self.company.named(name)) and found[0] is not self.company.own:
            self._dismiss(found[0], REMOVED)

    def forget_guests(self) -> None:
        """Once their connections have all been closed."""
        self.company.guests = []
        self._show()

    def give_shield(self, name: str, extra: int) -> None:
        if found := self.company.named(name):
            found[1].extra_shield = extra
            self._show()

    def obey(self, party: Party, order: messages.Order, now: float) -> None:
        is_over = not (self.is_playing or self.series.is_under_way)
        match order:
            case messages.Move() if self.game:
                self.game.hand_in(party, order)
            case messages.Follow(seat) if self.game:
                self.game.watchers.follow(party, seat)
            case messages.People(picks):
                party.picks, self._is_stale = picks, True
            case messages.Ready(is_ready):
                party.is_ready, self._is_stale = is_ready, True
            case messages.Say():
                self._say(party, order, now)
            case messages.Pause(True) if self.game and not is_over:
                self._change_pause(self._pausing.ask, party, party in self.game.members, now)
            case messages.Pause(False):
                self._change_pause(self._pausing.end, party, now)
        if self._is_stale and party is self.company.own:
            self._show()

    def update(self, now: float) -> None:
        self._now = now
        self._change_pause(self._pausing.update, now)
        if self.game:
            self.game.update(now, self.hosting.allows_watchers)
            self._count_result(now)
        if now >= self.rests_until and self.series.is_under_way and not self._pausing.asker:
            self._start_next_round(now)
        if self._is_stale and not 0 <= now - self._shown_at < BETWEEN_ROSTERS:
            self._show()

    def start(self, now: float) -> None:
        """It raises RefusedError if the arena is too small."""
        if self.is_playing and self.match and not self.match.ending:
            return
        self._clear(now)
        company = self.company
        self._seat_everyone()
        if company.problem:
            self._show()
            raise RefusedError(company.problem)
        for guest in company.too_old:
            self._dismiss(guest, TOO_OLD)
        self.series.set_length(self.hosting.series, company.everyone)
        options = company.with_ships()
        if options.arena in (ROOM, *FOR_TACTICS) and not options.is_tactics:
            options = replace(options, arena=MAZE)  # older guests refuse a name that they lack
        match = Match(
            start_world(options, [self._seed], company.arena),
            seated(self._bots, options),
            self.hosting.turn_limit,
            blank_history([each.wins for each in self.series.racers(options, company.people)]),
        )
        match.longest = self.longest
        self.game = HostedGame(match, [party for party in company.parties if party.seats], now)
        for party in company.parties:
            party.has_played |= bool(party.seats)
            # One who is away keeps a seat through a series, and otherwise for this one game.
            party.keeps_seats = bool(party.seats and (party.link or self.series.to))
            if party.link:
                self.game.connect(party, now)
        self._show()

    def return_to_lobby(self, now: float) -> None:
        self._clear(now)
        for guest in self.company.guests:
            guest.is_ready = not guest.is_a_window
            guest.keeps_seats &= self.series.is_under_way
        self._show()

    def give_up_series(self, now: float) -> None:
        self._clear(now)
        self.series.restart(self.company.everyone)
        self.company.guests = [guest for guest in self.company.guests if guest.link]
        self.return_to_lobby(now)

    def close(self) -> None:
        if self.game:
            self.game.end()
            self._count_result(self._now)
        for bot in self._bots:
            bot.close()

    def _plan(self) -> None:
        options = self.hosting.request.options
        options = self._round.under(options) if self._round else options
        self.company.plan(options, self._seed, self._level)

    def _seat_everyone(self) -> None:
        """A round whose arena is too small for them all is passed over."""
        self.company.seat_everyone()
        for _ in self.hosting.playlist:
            if self.company.problem:
                self._plan_next_round()
                self.company.seat_everyone()

    def _plan_next_round(self) -> None:
        self._round = next(self._playlist or iter(()), None)
        self._plan()

    def _count_result(self, now: float) -> None:
        """A game's replay gives its seed out, so the next has another."""
        if not (self.game and self.game.match.ending and self.is_playing):
            return
        self._standings = self.series.count(self.game)
        has_window = any(party.link and party.is_a_window for party in self.company.parties)
        lasted = math.inf if has_window else max(now - self.game.began, 0)
        self.rests_until = now + min(BETWEEN_ROUNDS, SHARE_OF_A_ROUND * lasted)
        is_secret = self.hosting.seed is None
        self._seed = secrets.randbelow(MAX_SEED) if is_secret else next_seed(self._seed)
        self._plan_next_round()
        self._seat_everyone()
        self._send_standings(self.company.parties, now)
        self._is_stale = True
        self.on_end(self.game.match)

    def _send_standings(self, parties: list[Party], now: float) -> None:
        if self.game and (standings := self._standings):
            if self.series.is_under_way:
                coming = str(self._round or "The same game again")
                left = min(max(self.rests_until - now, 0), BETWEEN_ROUNDS)
                standings = structs.replace(standings, next=coming, seconds=left)
            for party in filter(self.game.has, parties):
                party.send(standings)

    def _start_next_round(self, now: float) -> None:
        try:
            self.start(now)
        except RefusedError:
            self.return_to_lobby(now)

    def _clear(self, now: float) -> None:
        if self.game:
            self.game.end()
            self._count_result(now)
        self.game = self._standings = None
        self.rests_until = math.inf
        self._pausing = Pausing(self.company.own)
        for guest in self.company.guests if self.series.is_decided else ():
            guest.keeps_seats &= bool(guest.link)

    def _change_pause(self, change: Callable[..., object], *args: object) -> None:
        before, now = self._pausing.asker, self._now
        change(*args)
        if self.game and (asker := self._pausing.asker) is not before:
            self.game.match.is_paused = False
            if asker:
                self.game.match.pause(now)
            elif not self.is_playing:
                self.rests_until = now + BETWEEN_ROUNDS / 3
                self._send_standings(self.company.parties, now)
            self._show()

    def _say(self, party: Party, say: messages.Say, now: float) -> None:
        if now >= party.speaks_again_at and say.pane < len(party.people):
            party.speaks_again_at = now + BETWEEN_PHRASES
            speaker, people = party.people[say.pane], (self.game or self.company).people
            seat = next((seat for seat, person in people.items() if person is speaker), None)
            for each in self.company.parties:
                each.send(messages.Said(speaker.name, say.phrase, seat))

    def _dismiss(self, guest: Party, reason: str) -> None:
        if self.game:
            self.game.disconnect(guest)
        self.company.dismiss(guest, reason)
        self._show()

    def _show(self) -> None:
        """While a game is in play, nobody's seat changes."""
        company, asker = self.company, self._pausing.asker
        self._shown_at, self._is_stale = self._now, False
        if not self.is_playing:
            self._seat_everyone()
        options = company.with_ships()
        racers = self.series.racers(options, company.people)
        for party in (party for party in company.parties if party.link):
            shown = roster.roster_for(party, company, options, racers)
            shown.is_behind_a_game = bool(self.game and self.game.has(party))
            shown.paused_by = asker.people[0].name if asker else ""
            party.send(shown)
