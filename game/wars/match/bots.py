"""A bot as a member of a match. It runs in a process of its own, where it can be killed."""

import base64
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from game.common.bot_file import BotFile
from game.common.contract import Request
from game.common.dice import Dice
from game.common.replay import Data
from game.common.text import plain
from game.wars import messages
from game.wars.rules.options import Options
from game.wars.rules.terms import ACTION_NAMES, CLASSIC_ACTIONS, TACTICS, Action

if TYPE_CHECKING:
    from game.wars.match.bot_process import BotProcess

LONGEST_CAUSE = 300  # characters


class Forfeit(NamedTuple):
    name: str
    seed: int | None  # which a guest is not told
    turn: int  # or 0 as it started
    cause: str  # as in "took over 1 second"
    line: int | None = None  # in its own file
    traceback: tuple[str, ...] = ()  # through that and its helpers

    @property
    def summary(self) -> str:
        line = f", line {self.line}" if self.line else ""
        seed = "" if self.seed is None else f"seed {self.seed}, "
        return f"{plain(self.name)}{line} forfeits at {seed}turn {self.turn}: it {self.cause}"


def warn_of(forfeit: Forfeit) -> None:
    logging.getLogger(__name__).warning("\n".join((forfeit.summary, *forfeit.traceback)))


def pass_on(printed: str) -> None:
    with suppress(OSError, ValueError):  # a bot is not to blame for a closed terminal
        sys.stderr.write(f"{printed}\n")


class Bot:
    """One seat's bot, over any number of games. After a fault its seat waits until the next.

    Its process is waited for on a thread of its own, so only `answer` ever holds its caller up.
    """

    def __init__(
        self,
        file: BotFile,
        on_forfeit: Callable[[Forfeit], object] = warn_of,
        on_print: Callable[[str], object] = pass_on,
    ) -> None:
        self.forfeit: Forfeit | None = None  # of this game
        self._is_closed = False
        self._file = file
        self._on_forfeit = on_forfeit
        self._voice = _Voice(file.name, on_print)
        self._process: BotProcess | None = None
        self._thread = ThreadPoolExecutor(1, "bot")

    def sit(self, hand_in: Callable[[messages.Move], object], seed: int | None) -> None:
        """Says where its moves go. As a guest it is not told the seed."""
        self._hand_in = hand_in
        self._seed = seed

    def hear(self, message: messages.Message) -> None:
        if isinstance(message, messages.Start):
            self.forfeit = None
            self._starting = self._thread.submit(self._begin, message.as_data(), self._seed)
        elif isinstance(message, messages.YourMove):
            self._asked = message
            self._thinking: Future[Action] = self._thread.submit(self._act, message, self._hand_in)

    @property
    def has_started(self) -> bool:
        return self._starting.done()

    @property
    def has_forfeited(self) -> bool:
        return self.forfeit is not None

    def answer(self) -> Action:
        """Waits for the move that it was last asked for."""
        _result_of(self._starting)
        return Action.WAIT if self.forfeit else Action(_result_of(self._thinking))

    def try_loading(self, seed: int) -> None:
        """Runs its file and makes a `Bot`, for no game."""
        self._seed = seed
        self._begin(None, seed)

    def close(self) -> None:
        self._is_closed = True
        self._end_process()

    def _begin(self, game: Data | None, seed: int | None) -> None:
        from game.wars.match.bot_process import BotProcess  # which would delay the first frame

        self.forfeit, self._voice.turn = None, 0
        file, seat = self._file, game["seat"] if game else 0
        is_classic = not game or game.get("style") != TACTICS
        request = {
            "path": file.path,
            "source": _as_text(file.source),
            "helpers": {name: _as_text(source) for name, source in file.helpers.items()},
            "dice": Dice(int.from_bytes(os.urandom(7)) if seed is None else seed, seat).below(
                2**32
            ),
            "game": game,
            "actions": ACTION_NAMES[: len(CLASSIC_ACTIONS) if is_classic else None],
            "is_debugged": file.limits.is_debugged,
        }
        # Some files can be run only once in a process, so a failure there gets a new one.
        if self._process and "fault" not in self._process.begin(request):
            return
        self._end_process()
        self._process = process = BotProcess(file.limits, self._voice.say)
        if self._is_closed:
            self._end_process()
        self._judge(process.begin(request))

    def _act(self, asked: messages.YourMove, hand_in: Callable[[messages.Move], object]) -> Action:
        if asked is not self._asked:  # that turn is over
            return Action.WAIT
        action = Action.WAIT
        if process := self._process:
            self._voice.turn = asked.turn
            self._judge(answer := process.act(asked.seen))
            action = Action.WAIT if "fault" in answer else Action(answer["action"])
        hand_in(messages.Move(asked.turn, action))
        return action

    def _judge(self, answer: Data) -> None:
        if "fault" in answer and not self._is_closed:
            self._end_process()
            self.forfeit = Forfeit(
                self._file.name,
                self._seed,
                self._voice.turn,
                plain(answer["fault"][:LONGEST_CAUSE]),
                answer.get("line"),
                tuple(map(plain, answer.get("traceback", ()))),
            )
            self._on_forfeit(self.forfeit)

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()


class _Voice:
    """It is apart from its bot, or the thread that reads the bot's printing would keep it alive."""

    def __init__(self, name: str, on_print: Callable[[str], object]) -> None:
        self.turn = 0
        self._name, self._on_print = plain(name), on_print

    def say(self, line: bytes) -> None:
        text = plain(line.decode(errors="replace").rstrip().expandtabs())
        self._on_print(f"[{self._name}, turn {self.turn}] {text}")


def seated(bots: Sequence[Bot], options: Options) -> dict[int, Bot]:
    return dict(zip(options.bots, bots, strict=False))


@contextmanager
def running(request: Request[Options]) -> Iterator[dict[int, Bot]]:
    """By seat. They are closed afterwards, or the program's exit would wait for a slow one."""
    with ExitStack() as stack:
        bots = [stack.enter_context(closing(Bot(file))) for file in request.bots]
        yield seated(bots, request.options)


def _result_of(future: Future[Any]) -> Any:
    while not future.done():  # in short waits, since on Windows Ctrl+C cannot end one
        wait([future], timeout=0.1)
    return future.result()


def _as_text(source: bytes) -> str:
    return base64.b64encode(source).decode()
