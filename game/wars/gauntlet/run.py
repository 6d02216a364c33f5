"""A run that is being played: a match for each stage, and the screens between them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial

import msgspec

from engine.audio.placing import Cue
from engine.background import in_background
from engine.feedback import Feedback
from engine.frame import Frame
from engine.hud.hud import Hud
from engine.input.events import Event
from engine.rect import Rect, Size
from game.common.contract import Request
from game.common.dice import next_seed
from game.common.errors import in_words
from game.common.plan import Plan
from game.common.player import Player
from game.common.replay import Data, Replay
from game.common.runs.ending import Button, again
from game.common.runs.ending import standing as place_among
from game.common.runs.rules import AT_REST
from game.common.runs.run import Result, Run
from game.common.runs.tape import Tape, blank_replay
from game.wars import daily, messages
from game.wars.client.client import Client
from game.wars.client.hud.log import REMEMBERED_TURNS
from game.wars.client.music import SECTOR_BEDS, THEME, music_for
from game.wars.client.screen import Vantage, drifting_view
from game.wars.client.view.stage import Stage
from game.wars.gauntlet import feats, results, saving
from game.wars.gauntlet.perks import PERKS
from game.wars.gauntlet.piloting import pilots_choice, rules_for
from game.wars.gauntlet.rules import ENTER, GIVE_UP, MEND, Rules, State, command_for
from game.wars.gauntlet.screens.interlude import Interlude
from game.wars.gauntlet.screens.sheet import RunEnd
from game.wars.gauntlet.standing import Phase, Standing
from game.wars.knowledge.tactics_reporting import reporter_for
from game.wars.match import recording
from game.wars.match.match import Match, Member, start_of
from game.wars.match.spreading import INTERRUPTIONS
from game.wars.match.world import World, world_of
from game.wars.rules.options import Options
from game.wars.rules.state import Board, Move
from game.wars.rules.terms import NAME, YOU, Action
from game.wars.spectator import recap_of

LAST_MOVE_SHOWS = 1.3  # seconds, before the screen between stages
PILOT_READS = 2.5  # seconds, on that screen


class GauntletRun(Run[State]):
    interlude: Interlude | None = None
    match: Match | None = None  # of the latest stage, unless that was over when the run was resumed

    def __init__(
        self,
        rules: Rules,
        player: Player,
        tape: Tape[State] | None = None,
        world: World | None = None,
    ) -> None:
        self.presenter = self.client = Client(player, self._hand_in)
        self._player, self._hud = player, Hud()
        self._member = Member(lambda message: self.client.receive(message, self._now), (YOU,))
        self._begin(rules, tape, world)

    @classmethod
    def start(cls, request: Request[Options], player: Player) -> "GauntletRun":
        return cls(rules_for(request.options, request.seed), player)

    @classmethod
    def resume(cls, replay: Replay, state: Data, player: Player) -> "GauntletRun":
        rules, tape, world = saving.tape_from(replay, state)
        return cls(rules, player, tape, world)

    @property
    def options(self) -> Options:
        return self.rules.options

    @property
    def standing(self) -> Standing:
        return self.tape.state.standing

    @property
    def has_clock(self) -> bool:
        return False

    @property
    def has_stakes(self) -> bool:
        return not self.options.is_school

    @property
    def result(self) -> Result | None:
        is_over = self.standing.is_over
        return results.result_of(self.standing, self.options) if is_over else None

    @property
    def day(self) -> date | None:
        return daily.day_that_counts(self.options)

    @property
    def finds(self) -> frozenset[str]:
        return feats.finds_of(self.rules.route, self.standing, self.options)

    @property
    def inventory(self) -> Sequence[tuple[str, str]]:
        return [(name, PERKS[name].about) for name in self.standing.perks]

    @property
    def pilot_waits(self) -> float:
        return PILOT_READS if self.interlude else 0

    @property
    def music(self) -> str:
        if self.interlude:
            return SECTOR_BEDS.get(self.client.reports[0].arena.title, "")
        return THEME if self.standing.phase is Phase.WON else music_for(self.client.reports[0])

    def plan(self) -> Plan | None:
        briefing, plan = self.rules.options_for(self.standing).briefing, self.client.plan()
        if self.standing.phase is not Phase.FIGHT:
            return None
        return plan._replace(caption=f"{briefing.title}: {briefing.goal}. North is up here.")

    def state(self) -> Data:
        return saving.state_data(self.standing, self.match.world if self.match else self._world)

    def restart(self, seed: int | None = None) -> None:
        self._begin(self._rules_again(self.seed if seed is None else seed))

    def play_again(self) -> None:
        self._begin(
            self._next_run.result() if self._next_run else self._rules_again(self._next_seed)
        )

    @property
    def _next_seed(self) -> int:
        return self.seed if self.options.day else next_seed(self.seed)

    def _rules_again(self, seed: int) -> Rules:
        is_practice = self.options.is_practice or bool(self.options.day and self.progress)
        return rules_for(replace(self.options, is_practice=is_practice), seed)

    def give_up(self) -> None:
        self.settle()
        self._choose(GIVE_UP)

    def put_on_show(self) -> None:
        self.client.screen.vantage = Vantage.DRIFTING

    def take_news(self) -> Sequence[str]:
        return [self.client.news.popleft() for _ in range(len(self.client.news))]

    def handle(self, event: Event, now: float) -> None:
        self._now = now
        if isinstance(event, INTERRUPTIONS):
            self.settle()
        interlude = self.interlude
        self.client.handle(event, now)  # which follows what is held, even between stages
        if interlude:
            interlude.handle(event, now)
        self._advance(now)

    def update(self, now: float) -> Feedback:
        self._advance(now)
        self.client.repeat_held_keys(now)
        self._advance(now)
        next(self._preparing, None)
        return self.client.feedback.take()

    def tick(self, now: float, action: Action | None = None) -> None:
        """Plays a turn or makes a choice at once. With no action, the pilot chooses."""
        self._now = now
        self.settle()
        if self.interlude:
            self._choose(pilots_choice(self.rules, self.standing))
        elif self.match and not self.standing.is_over:
            self.match.play_turn({} if action is None else {YOU: action})
            self._follow_standing()

    def think(self) -> None:
        if self.match and self.standing.phase is Phase.FIGHT:
            self.match.think()

    def begin_tick(self, now: float) -> None:
        self.settle()
        if self.match and self.standing.phase is Phase.FIGHT:
            self.match.begin_turn()
        else:
            self.tick(now)

    def settle(self) -> None:
        if self.match:
            self.match.finish_turn()
            self._follow_standing()

    def frame(self, now: float, size: Size) -> Frame:
        if not (self.interlude and now >= self.interlude.appears):
            return self.client.frame(now, size)
        frame = self.client.backdrop(now, size)
        selected = self.interlude.selected
        # Showing the room also uploads it, which would otherwise delay its first frame.
        if self.standing.phase is Phase.FORK and selected < len(self._ahead):
            self._ahead[selected].arrange(now)
            frame.views = [drifting_view(self._ahead[selected], now, size)]
        self._hud.begin(self.client.screen.layout.scale, Rect(0, 0, *size))
        self.interlude.paint(self._hud, self._player.prompts, now)
        frame.huds = [self._hud]
        return frame

    def _begin(
        self, rules: Rules, tape: Tape[State] | None = None, world: World | None = None
    ) -> None:
        self.rules, records = rules, self._player.records
        route, board = msgspec.to_builtins(rules.route), rules.opening.board
        blank = blank_replay(NAME, rules.seed, rules.options.as_data(), board.tunables, route)
        self.load(tape or Tape(rules, blank))
        self._table = records.table(NAME, results.board_name(rules.options))
        self._found_before = frozenset(records.progress().found)
        self._announced = self._found_before | self.finds
        self._now = -AT_REST
        self._next_run: Future[Rules] | None = None
        is_under_way = tape and self.standing.phase is Phase.FIGHT
        self._open(
            world or world_of(board),
            saving.stage_so_far(rules, self.tape) if is_under_way else None,
        )
        self._followed: Standing | None = None
        self._follow_standing()

    def _open(self, world: World, so_far: Tape[Board] | None = None) -> None:
        """Its last turns are shown again unseen, so that the log is as it was."""
        self._world, self.match = world, None
        if self.standing.phase is Phase.FIGHT:
            self.match = Match(world, tape=so_far, is_local=True)
            self.match.on_turn = self._record
            self.match.connect(self._member, self._now, recaps=REMEMBERED_TURNS)
        else:
            self._member.send(start_of(world.board, YOU))
            self._member.send(messages.Reports([reporter_for(world.board, YOU).report]))
        self.client.feedback.take()

    def _hand_in(self, pane: int, move: messages.Move) -> None:
        if self.match:
            self.match.hand_in(YOU, move)

    def _advance(self, now: float) -> None:
        if self.match and self.standing.phase is Phase.FIGHT:
            self._now = now
            (self.match.go_on if self.is_piloted else self.match.update)(now)
            self._follow_standing()

    def _record(self, moves: Sequence[Move]) -> None:
        after = State(self.rules.after_a_turn(self.standing, moves), moves[-1].after)
        self.tape.add(command_for(*recording.command_of(moves)), after)

    def _choose(self, choice: int) -> None:
        self.tape.play(command_for(choice))
        if self.standing.phase is Phase.FIGHT:
            self._open(world_of(self.tape.state.board))
        if choice != GIVE_UP:
            sound = "go" if choice >= ENTER else "shield" if choice == MEND else "perk"
            self.client.feedback.cues.append(Cue(sound))
        self._follow_standing()

    def _follow_standing(self) -> None:
        """Puts up whichever screen it now calls for."""
        standing, before = self.standing, self._followed
        if standing is before:
            return
        self._followed, self.interlude = standing, None
        has_fought = before and before.phase is Phase.FIGHT
        if standing.is_between_stages:
            news = feats.openings_in(self.finds - self._announced)
            self._announced |= self.finds
            appears = self._now + (LAST_MOVE_SHOWS if has_fought else 0)
            self.interlude = Interlude(
                self.rules, standing, self._choose, self.client.feedback, appears, news
            )
        if has_fought or not before or standing.phase is Phase.FIGHT:
            self._ahead: list[Stage] = []  # the scenes of the rooms that are ready
            self._preparing = self._prepare() if standing.is_between_stages else iter(())
        if standing.is_over:
            self._end()
            self._next_run = in_background(self._rules_again, self._next_seed)
            self._preparing = self._prepare_next_run(self._next_run)

    def _prepare(self) -> Iterator[None]:
        """Builds the rooms ahead a little in each frame, so that entering one takes no time."""
        for number, room in enumerate(self.rules.rooms_ahead(self.standing)):
            yield  # since this frame has played a turn, or made the last room's scene
            _ = (arena := self.rules.arena_of(room)).views
            yield
            _ = arena.moves
            yield
            board = self.rules.board_for(self.rules.entering(self.standing, number))
            opening = reporter_for(board, YOU).report
            self._ahead.append((yield from self.client.screen.preparing(opening)))

    def _prepare_next_run(self, planning: Future[Rules]) -> Iterator[None]:
        """Behind the ending, so that playing again takes no time either."""
        while not planning.done():
            yield
        yield from self.client.screen.preparing(
            reporter_for(planning.result().opening.board, YOU).report
        )

    def _end(self) -> None:
        self.client.ending = ending = RunEnd(
            self.rules, self.standing, self.client.names, self._now
        )
        ending.offer(self._buttons(), self._player.prompts)
        self.ending = ending.buttons
        if self.standing.last_blow and self.match and not self.is_piloted:
            ending.look_back(recap_of(self.match.last_turns, YOU))
        if (result := self.result) and self.has_stakes:
            best = -min([result.rank, *(each.rank for each in self._table if each.rank)])[0]
            remark = "Only your first attempt counts."
            if result.competes:
                remark = place_among(result.rank, self._table)
            if opened := feats.openings_in(self.finds - self._found_before):
                remark += f" You have opened {in_words(opened, 'and')}."
            rows = *ending.card.rows, ("Your best", f"{best:,}")
            ending.card = ending.card._replace(rows=rows, remark=remark)

    def _buttons(self) -> list[Button]:
        options, rest = self.options, self.onward.buttons()
        first = again(self.play_again)
        if options.is_school:
            start = partial(self.onward.start, replace(options, is_school=False))
            return [Button("Run the gauntlet", start), first, rest[-1]]
        if options.day:
            return [Button("Copy your result", self._copy_result), first, *rest]
        if feats.TIER.format(options.tier + 1) in self.finds:
            start = partial(self.onward.start, replace(options, tier=options.tier + 1))
            return [Button(f"On to tier {options.tier + 1}", start), first, *rest]
        return [first, *rest]

    def _copy_result(self) -> None:
        day = date.fromisoformat(self.options.day or "")
        self.onward.copy(daily.line_for_friends(self._player.records.progress(), day))
