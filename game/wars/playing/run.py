"""Maze Wars as people at one screen play it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec

from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.input.events import Event, FocusLost
from game.common.bot_file import BotFile
from game.common.dice import next_seed
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Player
from game.common.progress import line_for_friends
from game.common.replay import Data, Replay
from game.common.runs.ending import IGNORES_INPUT, Ending, Offer
from game.common.runs.rules import AT_REST, TURNS, checked
from game.common.runs.run import Result, Run
from game.common.runs.tape import Tape, command_at, states_of
from game.wars import tour
from game.wars.knowledge.report import Report
from game.wars.options import DEVICES, DIFFICULTIES, GUEST, MOST_PEOPLE, Options
from game.wars.playing import daily, recording, results, stored
from game.wars.playing.bench import Bench
from game.wars.playing.controls import Controls, asks_again
from game.wars.playing.history import History
from game.wars.playing.pacing import Live, Turns
from game.wars.playing.places import is_carved, plan_of
from game.wars.playing.presenter import Presenter
from game.wars.playing.race import Race, arena_for, start_race
from game.wars.playing.referee import Referee
from game.wars.playing.shared_presenter import SharedPresenter
from game.wars.presentation.hud.dashboard import WAY_BACK_TURNS, ControlHints
from game.wars.presentation.music import music_for
from game.wars.presentation.split import sheet
from game.wars.rules.rivals import racer_names
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NAME, TITLE, Action

LONGEST_RECALL = 1500  # turns: a longer game takes too long to play again on resuming


class WarsRun(Run[Board]):
    presenter: Presenter | SharedPresenter
    pacing: Turns | Live
    referee: Referee
    _last_played: float
    _counted: int

    def __init__(
        self,
        options: Options,
        race: Race,
        player: Player,
        note: str = "",
        bots: Sequence[BotFile] = (),
    ) -> None:
        """People take the first players' seats. With no such seat, whoever is there watches."""
        board, self._options, self._note, self._player = race.board, options, note, player
        self.news: list[str] = []
        self._bench = Bench(bots, self.news.append)
        self._day = daily.day_of(options)
        self._turn_seconds = options.turn_ms / 1000 * board.match.is_live
        seats = board.match.people[:MOST_PEOPLE]
        devices = options.people or (DEVICES if len(seats) > 1 else ("",))
        self.seat = next(iter(seats), None)
        self.people = {
            seat: Controls(player, device, self._turn_seconds)
            for seat, device in zip(seats or (0,), devices, strict=False)
        }
        if len(seats) > 1:
            self.presenter = SharedPresenter(board, player, self, self._turn_seconds)
        else:
            self.presenter = Presenter(board, player, self._hints, self._turn_seconds)
        self._load_race(race, recording.blank_tape(options, board), History.blank(len(board.seats)))
        _ = board.arena.moves  # waits for the last table now, so that the first turn need not

    @classmethod
    def start(
        cls,
        options: Options,
        seed: int,
        player: Player,
        level: Path | None = None,
        bots: Sequence[BotFile] = (),
    ) -> "WarsRun":
        arena, note = arena_for(options, seed, level)
        note = stage.idea if (stage := tour.stage_of(options)) else note
        return cls(options, start_race(options, [seed], arena), player, note, bots)

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "WarsRun":
        rules, options = recording.rules_of(replay), stored.options_of(replay)
        if GUEST in options.kinds:
            raise RefusedError("it is of a game on the network")
        board, data = stored.board_from(state.get("board"), rules.opening), state.get("memories")
        if not isinstance(data, list) or len(data) != len(board.seats):
            raise RefusedError("it does not have a memory for every seat")
        race = start_race(options, [replay.seed], board.arena)
        minds = enumerate(race.minds)
        memories = tuple(stored.memory_from(data[seat], mind, board, seat) for seat, mind in minds)
        tape, run = Tape(rules, replay, board), cls(options, race, player)
        history = checked(state.get("history", run.history), History, "history")  # not in format 1
        history.check(len(board.seats))
        run._load_race(replace(race, board=board, memories=memories), tape, history)
        run._recall_log(replay)
        names = racer_names(replay.seed, board.match, None)
        run.news += (
            f"The pilot has taken the seat of the bot {names[s]}" for s in board.match.bots
        )
        return run

    @property
    def has_clock(self) -> bool:
        return bool(self._turn_seconds or self.seat is None) and not self.tape.result

    @property
    def history(self) -> History:
        return self.referee.history

    @property
    def report(self) -> Report:
        return self.presenter.reports[0]

    @property
    def result(self) -> Result | None:
        return results.result_of(self.referee.board, self._options) if self.tape.result else None

    @property
    def day(self) -> date | None:
        return None if self._options.is_practice else self._day

    @property
    def music(self) -> str:
        return music_for(self.report)

    def plan(self) -> Plan:
        """With several people it shows nobody's place, since all can see it."""
        you, plan = self.report.you, plan_of(self.referee.race.board.arena, self._note)
        return plan._replace(you=(*you.place, you.facing)) if len(self.people) == 1 else plan

    def state(self) -> Data:
        memories = list(map(stored.memory_data, self.referee.race.memories))
        board, history = (
            stored.board_data(self.referee.race.board),
            msgspec.to_builtins(self.history),
        )
        return {"board": board, "memories": memories, "history": history}

    def restart(self, seed: int | None = None) -> None:
        arena = self.referee.race.board.arena
        if self._options.day and self.progress:
            self._options = msgspec.structs.replace(self._options, is_practice=True)
        if seed is not None and is_carved(arena, self._options, self.seed):
            arena, _ = arena_for(self._options, seed)
        race = start_race(self._options, [self.seed if seed is None else seed], arena)
        history = History.blank(len(race.minds), self.history.wins)
        self._load_race(race, recording.blank_tape(self._options, race.board), history)

    def play_again(self) -> None:
        self.restart(None if self._options.day else next_seed(self.seed))

    def put_on_show(self) -> None:
        if isinstance(self.presenter, Presenter):
            self.presenter.is_on_show = True
            self.presenter.begin(self.referee.board)

    def take_news(self) -> Sequence[str]:
        news, self.news[:] = self.news[:], []
        return news

    def pad_owners(self) -> dict[int, str]:
        names = racer_names(self.seed, self.referee.race.board.match, None)
        return {person.pad: names[seat] for seat, person in self.people.items() if person.pad}

    def hand_to_pilot(self) -> None:
        super().hand_to_pilot()
        self.pacing = Turns(self.referee, {})

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, FocusLost):
            self.pacing.pause(now)
        for seat, controls in self.people.items():
            action = controls.action_for(event, self.presenter.layout, now)
            if self.seat is None and action in (Action.LEFT, Action.RIGHT):
                self._watch_another(1 if action is Action.RIGHT else -1)
            elif not (action is None or self.seat is None or self.tape.result):
                self.pacing.press(seat, action, now)
        deaf_for = sheet.IGNORES_INPUT if len(self.people) > 1 else IGNORES_INPUT
        is_ready = self.tape.result and now >= self._last_played + deaf_for
        if self.ending:
            self.ending.handle(event, now)
        elif is_ready and asks_again(event, self.presenter.layout):
            self.play_again()

    def update(self, now: float) -> Feedback:
        if self.seat is None and not self.is_piloted:
            if now >= self._last_played + (self._turn_seconds or 1 / TURNS.ticks_a_second):
                self.tick(now)
        elif not self.tape.result:
            self.pacing.update(now)
            if self.pacing.count != self._counted:
                self._counted = self.pacing.count
                self.presenter.feedback.cues.append(Cue("count" if self._counted else "go"))
        return self.presenter.take_feedback(now)

    def tick(self, now: float, action: Action | None = None) -> None:
        """Plays a turn at once, whatever is still moving. With no action, the pilot chooses."""
        self.referee.end_turn(
            {} if action is None or self.seat is None else {self.seat: action}, now
        )

    def _show(self, moves: list[Move], now: float) -> None:
        self._last_played = now
        self.presenter.show(moves[-1].after, moves, now)
        is_alone = len(self.referee.board.match.people) == 1
        if self.report.winner is not None and is_alone and isinstance(self.presenter, Presenter):
            self.ending = Ending(self._offers(), self._player.prompts, now)
            card = results.card_of(moves[-1].after, self._options, self._table)
            self.presenter.screen.dashboard.ending = card, self.ending
        for report, controls in zip(self.presenter.reports, self.people.values(), strict=True):
            if report.stops_key_repeat():
                controls.repeater.stop()

    def _offers(self) -> list[Offer]:
        options, onward, report = self._options, self.onward, self.report
        again = Offer("Again", self.play_again)
        if options.day:
            return [Offer("Copy your result", self._copy_result), again, *onward.offers()]
        offers = [again, Offer("Same seed", self.restart), *onward.offers()]
        won, level = (
            report.winner in report.match.sides[report.seat],
            DIFFICULTIES.index(options.difficulty),
        )

        def step(label: str, to: Options) -> Offer:
            return Offer(label, partial(onward.start, to))

        def against(change: int) -> Options:
            return msgspec.structs.replace(options, difficulty=DIFFICULTIES[level + change])

        if options.challenge:
            following = tour.STAGES[options.challenge :][:won]
            return [*(step("Next challenge", stage.options) for stage in following), *offers]
        if won and level + 1 < len(DIFFICULTIES):
            return [again, step("Harder ships", against(1)), *offers[1:]]
        return (
            [again, step("Easier ships", against(-1)), *offers[1:]] if level and not won else offers
        )

    def _copy_result(self) -> None:
        day, progress = self._day, self._player.records.progress()
        assert day
        summary = progress.days.get(day) or "Left unfinished"
        self.onward.copy(line_for_friends(TITLE, day, summary, progress.streak(day)))

    def _hints(self) -> ControlHints:
        (controls,) = self.people.values()
        return controls.prompts()._replace(countdown=self.pacing.count)

    def _watch_another(self, step: int) -> None:
        self.presenter.view = (self.presenter.view + step) % len(self.presenter.views)
        self.presenter.begin(self.referee.race.board)
        self._recall_log(self.replay())

    def _load_race(self, race: Race, tape: Tape[Board], history: History) -> None:
        self.load(tape)
        self.referee = referee = Referee(self._bench.seat(race), tape, history, self._show)
        self._last_played, self._counted = -math.inf, 0
        self._table = self._player.records.table(
            NAME, results.board_name(race.board, self._options)
        )
        held = {} if self.seat is None else {s: each.repeater for s, each in self.people.items()}
        is_live = self._turn_seconds and held and not self.is_piloted
        self.pacing = Live(referee, held, self._turn_seconds) if is_live else Turns(referee, held)
        self.presenter.begin(race.board)
        for repeater in held.values():
            repeater.stop()

    def _recall_log(self, replay: Replay) -> None:
        """Presents the last turns again unseen, so that the log and radar are as they were left."""
        if replay.ticks > LONGEST_RECALL:
            return
        rules, first = self.tape.rules, max(replay.ticks - WAY_BACK_TURNS, 0)
        board = next(islice(states_of(rules, replay), first, None))
        self.presenter.begin(board)
        for tick in range(first + 1, replay.ticks + 1):
            board, moves = rules.step(board, command_at(rules, replay, tick))
            self.presenter.show(board, moves, -AT_REST)
        self.presenter.take_feedback(0)
        if rules.state_bytes(board) != rules.state_bytes(self.referee.race.board):
            self.presenter.begin(self.referee.race.board)
