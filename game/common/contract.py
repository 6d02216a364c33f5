"""What a game must provide. The shell and the store know games through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from engine.audio.mixer import SoundMaker
from engine.frame import Frame
from engine.hud.canvas import Canvas
from engine.input.events import Event
from engine.input.prompts import Prompts
from engine.rect import Point, Rect, Size
from game.common.replay import Replay, Verdict
from game.common.settings import Settings

Data = dict[str, Any]  # anything that JSON can hold
Progress = Callable[[int], object]


class Choice(NamedTuple):
    """One row of a game's setup."""

    key: str
    label: str
    values: Mapping[Any, str]  # with the name of each
    default: Any
    help: str
    shortcut: str = ""  # a control that changes it from any row
    follows_play: bool = False  # a run can move on to another value, which its setup then shows


class Binding(NamedTuple):
    """Something that a player does. A game for two has a set for each player."""

    action: str
    label: str
    controls: tuple[str, ...]


class Result(NamedTuple):
    board: str  # results compete with those of the same level and difficulty
    rank: tuple[int, ...]  # the least is the best
    summary: str
    competes: bool = True  # if not, its replay is kept but it gets no score


class Best(NamedTuple):
    rank: tuple[int, ...]
    replay: Callable[[], Replay | None]


class Records:
    """The best results so far. These are nobody's, so there are none."""

    def best(self, game: str, board: str) -> Best | None:
        return None


@dataclass
class Player:
    """What follows a person from screen to screen. Games read it afresh in every frame."""

    settings: Settings = field(default_factory=Settings)
    prompts: Prompts = field(default_factory=Prompts)
    records: Records = field(default_factory=Records)

    def controls(self, game: str, binding: Binding) -> tuple[str, ...]:
        return tuple(self.settings.bindings.get(game, {}).get(binding.action, binding.controls))


class Run(Protocol):
    """A game being played. Its clock, `now`, stands still while it is paused."""

    @property
    def seed(self) -> int: ...

    @property
    def progress(self) -> int:
        """0 until something has been played, and different whenever there is more to save."""

    @property
    def result(self) -> Result | None: ...

    def restart(self) -> None: ...

    def handle(self, event: Event, now: float) -> None: ...

    def frame(self, now: float, size: Size) -> Frame: ...

    def backdrop(self, now: float, size: Size) -> Frame:
        """The same moment with no HUD, to go behind a menu."""

    def replay(self) -> Replay: ...

    def state(self) -> Data:
        """With the replay so far, all that `Game.resume` needs."""


class Viewer(Protocol):
    """A replay being watched."""

    views: Sequence[str]
    tick: int
    ticks_a_second: float

    def seek(self, tick: int, now: float) -> None: ...

    def advance(self, now: float) -> None: ...

    def frame(self, now: float, size: Size, view: int, blend: float) -> Frame:
        """`blend` is how much of the time to the next tick has gone."""


class Match(Protocol):
    """For a game that people join, and whose rounds add up. Its state is its run's.

    Such a game is started with the state so far among its options, as "match".
    """

    reset_key: str

    def invitation(self, options: Data) -> str:
        """How to join, if there is a seat free."""

    def seating(self, options: Data, recent: Sequence[Event], player: Player) -> Data:
        """The options that seat whoever opened the setup, by their latest presses."""

    def joining(self, options: Data, event: Event, player: Player) -> Data:
        """The options that change, if this is a newcomer's press."""

    def problem(self, options: Data) -> str:
        """Why these options cannot be played, if they cannot."""

    def standing(self, state: Data | None) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Game:
    """Its options are its choices' values, and with `takes_levels` perhaps a file's as "level".

    Its functions raise RefusedError for a bad level file, or a replay with values out of range.
    """

    name: str
    title: str
    tagline: str
    real_time: bool  # if so it pauses when focus is lost, and is saved only on leaving
    choices: Sequence[Choice]
    seeded: Data = field(default_factory=dict)  # the options without which a seed changes nothing
    takes_levels: bool = False
    match: Match | None = None
    has_tips: bool = False
    bindings: Sequence[Binding]
    make_sounds: SoundMaker
    captions: Mapping[str, str]  # for each placed sound
    # In HUD units. An x below 0 is measured from the right of the screen to that of the caption.
    caption_places: tuple[Point, ...] = ((100, 144), (100, 172), (100, 200))

    start: Callable[[Data, int, Player], Run]  # from options and a seed
    resume: Callable[[Replay, Data, Player], Run]
    attract: Callable[[int, Player], Callable[[float, Size], Frame]]  # plays itself, with no HUD
    # The pilot's game, from options, a seed, a first tick and a frame rate: a frame for each call.
    film: Callable[[Data, int, int, int], Callable[[Size], Frame]]
    view: Callable[[Replay, Player], Viewer]
    verify: Callable[[Replay, Progress], Verdict]
    record: Callable[[Data, int], Replay]  # the pilot's game
    simulate: Callable[[Data, range, Progress], Data]  # the totals of `mazewars simulate --json`
    seats: Sequence[str]
    paint_guide: Callable[[Canvas, Rect, tuple[str, ...]], None]  # given each binding's label
