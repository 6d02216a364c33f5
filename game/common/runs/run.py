"""A game that is being played: events go in, `update` advances it, and `frame` describes it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Generic, NamedTuple

from engine.feedback import Feedback
from engine.frame import Frame
from engine.input.events import Event
from engine.rect import Size
from engine.stopwatch import part
from engine.ticks import Ticker
from game.common.plan import Plan
from game.common.player import Player
from game.common.progress import Deeds
from game.common.replay import Data, Replay
from game.common.runs.ending import Button, Ending, again
from game.common.runs.presenter import Presenter
from game.common.runs.rules import RATE, Command, Events, State
from game.common.runs.tape import Tape


class Result(NamedTuple):
    board: str  # results compete with those of the same level and difficulty
    rank: tuple[int, ...]  # the least is the best
    summary: str
    competes: bool = True  # if not, its replay is kept but it gets no score
    ends_tips: bool = False  # the player has now seen every tip that there is
    deeds: Deeds | None = None  # if one person played


class Onward:
    """Where an ending can lead beyond its own run. The shell overrides it."""

    def start(self, options: Any) -> None:
        """Starts the same game with other options, and a fresh seed."""

    def watch(self) -> None:
        """Opens the run's replay."""

    def go_back(self) -> None:
        """Returns to the menu that the run was started from."""

    def copy(self, text: str) -> None:
        """Puts it on the clipboard."""

    def buttons(self) -> list[Button]:
        """Those that every ending has."""
        return [Button("Watch replay", self.watch), Button("Leave", self.go_back)]


class Run(ABC, Generic[State]):
    """A game in play. The `now` that it is given stands still while the game is paused."""

    presenter: Presenter[State]
    is_piloted = False
    onward = Onward()
    ending: Ending | None = None

    @property
    def seed(self) -> int:
        return self.tape.seed

    @property
    def has_clock(self) -> bool:
        """If so, it pauses when focus is lost, and is not saved on every tick."""
        return True

    @property
    def progress(self) -> int:
        """The number of ticks played."""
        return self.tape.ticks

    @property
    def day(self) -> date | None:
        """The day whose game this is, if it is the attempt that counts."""
        return None

    @property
    def has_stakes(self) -> bool:
        """If so, it cannot be restarted but only given up, and no other save takes its place."""
        return False

    @property
    def finds(self) -> frozenset[str]:
        """The names of what it has met or opened so far, which are kept whatever becomes of it."""
        return frozenset()

    @property
    def inventory(self) -> Sequence[tuple[str, str]]:
        """What the player has gathered, and what each does, for the pause menu."""
        return ()

    @property
    def pilot_waits(self) -> float:
        """Seconds before a pilot's next turn, if there is something to read first."""
        return 0

    @property
    def music(self) -> str:
        """The name of the sound to loop behind it, if any."""
        return ""

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """None until the game is over."""

    @abstractmethod
    def state(self) -> Data:
        """Returns what `Game.resume` needs besides the replay so far."""

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def handle(self, event: Event, now: float) -> None: ...

    @abstractmethod
    def tick(self, now: float) -> None:
        """Plays one tick, unless the game is over."""

    def think(self) -> None:
        """Lets the pilot choose its next move now, as a person does before pressing a key."""

    def begin_tick(self, now: float) -> None:
        """As `tick`, but the next few updates may play most of it, as they would after a key."""
        self.tick(now)

    def settle(self) -> None:
        """Finishes any tick that is under way."""

    def take_news(self) -> Sequence[str]:
        """What the player should be told, on screen and in the terminal."""
        return ()

    def replay(self) -> Replay:
        return self.tape.replay()

    def pad_owners(self) -> Mapping[int, str]:
        """If several people are playing, the name of each who has a pad, by its number."""
        return {}

    def plan(self) -> Plan | None:
        """For the pause menu, if the player may know the whole place."""
        return None

    def load(self, tape: Tape[State]) -> None:
        self.tape, self.ticker, self.ending = tape, Ticker(RATE), None

    def play_again(self) -> None:
        self.restart()

    def give_up(self) -> None:
        """Ends it as a loss, if it has stakes."""

    def close(self) -> None:
        """Lets go of any process that it has started."""

    def put_on_show(self) -> None:
        """Says that it will only ever be seen behind a menu."""

    def hand_to_pilot(self) -> None:
        self.is_piloted = True

    def update(self, now: float) -> Feedback:
        """Plays the ticks that are due, and returns what should be heard and felt."""
        for _ in range(self.ticker.due(now)):
            self.tick(now)
        return self.presenter.take_feedback(now)

    def frame(self, now: float, size: Size) -> Frame:
        return self.presenter.frame(now, size, self.ticker.blend)

    def backdrop(self, now: float, size: Size) -> Frame:
        return self.presenter.backdrop(now, size, self.ticker.blend)


class SoloRun(Run[State]):
    """One player's run against the clock. It starts when they act, and ends on a result card."""

    player: Player

    def handle(self, event: Event, now: float) -> None:
        if self.ending:
            self.ending.handle(event, now)

    @part("rules")
    def tick(self, now: float) -> None:
        if self.tape.result:
            return
        command = self.command()
        if self.tape.ticks or self.is_piloted or self.does_something(command):
            self.show(self.tape.play(command), now)
        if self.tape.result:
            self.ending = Ending(
                [*self.buttons(), *self.onward.buttons()], self.player.prompts, now
            )

    def does_something(self, command: Command) -> bool:
        return any(command)

    def show(self, events: Events, now: float) -> None:
        self.presenter.show(self.tape.state, events, now)

    @abstractmethod
    def command(self) -> Command:
        """Returns the player's or the pilot's command for the next tick."""

    def usual_buttons(self, next_level: Button | None, is_generated: bool) -> list[Button]:
        """The next level, if any, and this one again. After a generated level comes another."""
        if is_generated and next_level:
            return [again(next_level.press), Button("Same seed", self.restart)]
        return [*filter(None, [next_level]), again(self.restart)]

    @abstractmethod
    def buttons(self) -> Sequence[Button]:
        """The buttons of the card that ends the run."""
