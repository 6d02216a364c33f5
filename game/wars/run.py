"""A game on one machine: a match and its client, joined by plain calls, that can be saved."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import msgspec

from engine.feedback import Feedback
from engine.input.events import Event, FocusLost
from game.common.bot_file import BotFile
from game.common.contract import Request
from game.common.dice import next_seed
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Player
from game.common.replay import Data, Replay
from game.common.runs.ending import Button, again
from game.common.runs.rules import AT_REST, checked
from game.common.runs.run import Result, Run
from game.common.runs.tape import Tape
from game.wars import arenas, daily, messages, results, tour
from game.wars.client.client import Client
from game.wars.client.hud.log import REMEMBERED_TURNS
from game.wars.client.music import music_for
from game.wars.client.screen import Vantage
from game.wars.knowledge.report import Report
from game.wars.match import recording, stored
from game.wars.match.bots import Bot, Forfeit, seated, warn_of
from game.wars.match.match import Match, Member
from game.wars.match.spreading import INTERRUPTIONS
from game.wars.match.world import World, start_world
from game.wars.rules.options import Options, options_from
from game.wars.rules.seats import GUEST, MOST_PEOPLE
from game.wars.rules.state import Board
from game.wars.rules.terms import DIFFICULTIES, FROM_THE_SEED, NAME, Action
from game.wars.spectator import first_view, recap_of, views_of


class WarsRun(Run[Board]):
    match: Match

    def __init__(
        self, world: World, player: Player, note: str = "", bots: Sequence[BotFile] = ()
    ) -> None:
        """People take the first players' seats. With no such seat, whoever is there watches."""
        self.presenter = self.client = Client(player, self._hand_in)
        self._player = player
        self._note = note
        self._bots = [Bot(file, self._tell_of) for file in bots]
        self._member = Member(lambda message: self.client.receive(message, self._now))
        self._view = first_view(world.board.options)
        self._play(world)
        _ = world.board.arena.moves  # waits for the last table now, so that the first turn need not

    @classmethod
    def start(cls, request: Request[Options], player: Player) -> "WarsRun":
        options = request.options
        if request.level:  # in another arena it is neither a challenge nor a day's game
            options = replace(options, challenge=None, day=None, is_practice=False)
        arena, note = arenas.arena_for(options, request.seed, request.level)
        note = stage.idea if (stage := tour.stage_of(options)) else note
        return cls(start_world(options, [request.seed], arena), player, note, request.bots)

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "WarsRun":
        rules = recording.rules_of(replay)
        options = rules.opening.options
        if any(seat.role is GUEST for seat in options.seats):
            raise RefusedError("it is of a game on the network")
        opening = start_world(options, [replay.seed], rules.opening.arena)
        world = stored.world_from(state, replace(opening, board=rules.opening))
        run = cls(opening, player)
        history = checked(state.get("history", run.match.history), messages.History, "history")
        if not history.is_of(len(options.seats)):
            raise RefusedError("its history is not of its seats")
        run._play(world, history, Tape(rules, replay, world.board))
        for seat in options.bots:
            run.client.news.append(
                f"The pilot has taken the seat of the bot {run.client.names[seat]}"
            )
        return run

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def has_clock(self) -> bool:
        is_watching = self.match.out.issuperset(self.options.people)
        return (self.options.is_live or is_watching) and not self.tape.result

    @property
    def report(self) -> Report:
        return self.client.reports[0]

    @property
    def result(self) -> Result | None:
        return results.result_of(self.match.board) if self.tape.result else None

    @property
    def day(self) -> date | None:
        return daily.day_that_counts(self.options)

    @property
    def music(self) -> str:
        return music_for(self.report)

    def plan(self) -> Plan:
        return self.client.plan()._replace(note=self._note)

    def state(self) -> Data:
        history = msgspec.to_builtins(self.match.history)
        return stored.world_data(self.match.world) | {"history": history}

    def restart(self, seed: int | None = None) -> None:
        options = self.options
        arena = self.match.board.arena
        if options.day and self.progress:
            options = replace(options, is_practice=True)
        if (
            seed is not None
            and options.arena in FROM_THE_SEED
            and arenas.is_as_named(arena, options, self.seed)
        ):
            arena, _ = arenas.arena_for(options, seed)
        world = start_world(options, [self.seed if seed is None else seed], arena)
        self._play(world, recording.blank_history(self.match.history.wins))

    def play_again(self) -> None:
        self.restart(None if self.options.day else next_seed(self.seed))

    def put_on_show(self) -> None:
        self._connect(Vantage.DRIFTING)

    def hand_to_pilot(self) -> None:
        super().hand_to_pilot()
        self.client.waiting = messages.NOBODY_AWAITED

    def take_news(self) -> Sequence[str]:
        return [self.client.news.popleft() for _ in range(len(self.client.news))]

    def pad_owners(self) -> dict[int, str]:
        panes = zip(self.client.keys, self.client.reports, strict=True)
        return {k.controls.pad: self.client.names[r.seat] for k, r in panes if k.controls.pad}

    def close(self) -> None:
        for bot in self._bots:
            bot.close()

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, INTERRUPTIONS):
            self._now = now
            self.settle()
        self.client.handle(event, now)
        if isinstance(event, FocusLost):
            self.match.pacing.pause(now, self.options.people)
        self._advance(now)

    def update(self, now: float) -> Feedback:
        self._advance(now)
        self.client.repeat_held_keys(now)
        self._advance(now)
        return self.client.feedback.take()

    def tick(self, now: float, action: Action | None = None) -> None:
        """Plays a turn at once, whatever is still moving. With no action, the pilot chooses."""
        if not self.tape.result:
            self._now = now
            self.match.play_turn({} if action is None else {self.report.seat: action})
            self._finish_ending()

    def think(self) -> None:
        self.match.think()

    def begin_tick(self, now: float) -> None:
        self.match.begin_turn()

    def settle(self) -> None:
        self.match.finish_turn()
        self._finish_ending()

    def _play(
        self, world: World, history: messages.History | None = None, tape: Tape[Board] | None = None
    ) -> None:
        bots = seated(self._bots, world.board.options)
        self.match = Match(world, bots, history=history, tape=tape, is_local=True)
        self.load(self.match.tape)
        self._table = self._player.records.table(NAME, results.board_name(world.board))
        self._connect(self.client.screen.vantage)

    def _connect(self, vantage: Vantage) -> None:
        """The last turns are shown again unseen, so that the log and radar are as they were."""
        watched, _ = views_of(self.options)[self._view]
        self.client.screen.vantage = vantage
        self._member.seats = self.options.people[:MOST_PEOPLE] or (watched,)
        self._member.knows_all = vantage is not Vantage.COCKPIT
        self._now = -AT_REST
        self.match.connect(self._member, self._now, recaps=REMEMBERED_TURNS)
        self.client.feedback.take()

    def _hand_in(self, pane: int, move: messages.Move) -> None:
        if self.options.people:
            self.match.hand_in(self._member.seats[pane], move)
        elif move.action in (Action.LEFT, Action.RIGHT):
            step = 1 if move.action is Action.RIGHT else -1
            self._view = (self._view + step) % (len(self.options.seats) + 1)
            self._connect(views_of(self.options)[self._view][1])

    def _advance(self, now: float) -> None:
        self._now = now
        (self.match.go_on if self.is_piloted else self.match.update)(now)
        self._finish_ending()

    def _finish_ending(self) -> None:
        if (ending := self.client.ending) and not ending.buttons:
            ending.offer(self._buttons(), self._player.prompts)
            self.ending = ending.buttons
            if self.match.last_turns and not self.is_piloted:
                ending.look_back(recap_of(self.match.last_turns, self.report.seat))
            if len(self.options.people) == 1:
                ending.card = results.with_record(ending.card, self.match.board, self._table)

    def _buttons(self) -> list[Button]:
        options = self.options
        first = again(self.play_again)
        if options.day:
            return [Button("Copy your result", self._copy_result), first, *self.onward.buttons()]
        rest = [Button("Same seed", self.restart), *self.onward.buttons()]
        won = self.report.winner in options.sides[self.report.seat]
        if options.challenge and won and options.challenge < len(tour.STAGES):
            following = tour.STAGES[options.challenge].options
            return [Button("Next challenge", partial(self.onward.start, following)), first, *rest]
        if options.challenge and won:
            run = options_from(gauntlet=True)
            return [Button("Run the gauntlet", partial(self.onward.start, run)), first, *rest]
        level = DIFFICULTIES.index(options.difficulty) + (1 if won else -1)
        is_set = options.challenge or any(seat.difficulty for seat in options.seats)
        if is_set or len(options.people) != 1 or level not in range(len(DIFFICULTIES)):
            return [first, *rest]
        step = partial(self.onward.start, replace(options, difficulty=DIFFICULTIES[level]))
        return [first, Button("Harder ships" if won else "Easier ships", step), *rest]

    def _tell_of(self, forfeit: Forfeit) -> None:
        self.client.news.append(forfeit.summary)
        warn_of(forfeit)

    def _copy_result(self) -> None:
        day = date.fromisoformat(self.options.day or "")
        self.onward.copy(daily.line_for_friends(self._player.records.progress(), day))
