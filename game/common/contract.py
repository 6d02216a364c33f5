"""What a game must provide. The shell knows games through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from engine.audio.mixer import SoundMaker
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common.bot_file import BotFile
from game.common.errors import RefusedError
from game.common.plan import Plan
from game.common.player import Binding, Player, Records
from game.common.replay import Data, Progress, Replay
from game.common.runs.presenter import Presenter
from game.common.runs.rules import Pace, Rules
from game.common.runs.run import Run
from game.common.seating import Seating
from game.common.series import Series, Wins

Options = TypeVar("Options")


@dataclass(frozen=True)
class Request(Generic[Options]):
    """Everything that is chosen before a game starts."""

    options: Options
    seed: int = 0
    level: Path | None = None  # a level file, to play in place of the game's own
    wins: Wins = ()  # so far in the match, if the game has a series
    bots: tuple[BotFile, ...] = ()  # for the seats that its options give to bots


class Choice(NamedTuple):
    """One row of a game's setup."""

    key: str  # the field of the game's options that it sets
    label: str
    values: Mapping[Any, str]  # with the name of each
    default: Any
    help: str
    shortcut: str = ""  # a control that changes it from any row
    follows_play: bool = False  # play can change it, as by going on to the next level
    applies: Callable[[Data], bool] = bool  # given all that is chosen. If not, it is left out
    is_advanced: bool = False  # it is shown only under More


@dataclass(frozen=True)
class Setup(Generic[Options]):
    """What a player can choose, in the menu or with flags."""

    options: type[Options]
    choices: Sequence[Choice]
    read: Callable[[Data], Options] | None = None  # where its options are not simply its choices
    seeded: Data = field(default_factory=dict)  # choices needed for the seed to take effect
    takes_levels: bool = False
    seating: Seating | None = None
    series: Series | None = None
    plan_of: Callable[[Request[Options], Records], Plan] | None = None

    def request(self, chosen: Data, seed: int = 0, level: Path | None = None) -> Request[Options]:
        """`chosen` has a value for any of the choices, by key."""
        try:
            options = self.read(chosen) if self.read else msgspec.convert(chosen, self.options)
        except (ValueError, msgspec.ValidationError) as error:
            raise RefusedError(str(error)) from error
        return Request(options, seed, level)


class Soundtrack(NamedTuple):
    make_sounds: SoundMaker
    captions: Mapping[str, str]  # for each placed sound
    # In HUD units. A negative x right-aligns the caption that far from the screen's right edge.
    caption_places: tuple[Point, ...] = ((100, 144), (100, 172), (100, 200))
    theme: str = ""  # the sound to loop behind the menus


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Options]):
    """One of the games. Its functions raise RefusedError for a bad level file, replay or save."""

    name: str
    title: str
    tagline: str
    pace: Pace
    seats: Callable[[Options], Sequence[str]]  # their names, in the table of a simulation
    setup: Setup[Options]
    describe: Callable[[Options], str] = lambda options: ""  # tells its saves apart
    day_of: Callable[[Options], date | None] = lambda options: None  # as `Run.day` has it
    chapters_of: Callable[[Replay], Sequence[int]] = lambda replay: ()  # each stage's first tick
    bindings: Sequence[Binding]
    soundtrack: Soundtrack
    # It is given each binding's label.
    paint_guide: Callable[[Canvas, Rect, tuple[str, ...], Options], None]
    start: Callable[[Request[Options], Player], Run[Any]]
    resume: Callable[[Replay, Data, Player], Run[Any]]  # from a run's `replay()` and `state()`
    rules_of: Callable[[Replay], Rules[Any]]
    presenter_of: Callable[[Any, Replay, Player], Presenter[Any]]  # given the replay's rules
    simulate: Callable[[Request[Options], range, Progress], Data]  # a game for each seed


AnyGame = Game[Any]
