"""The person at the screen: their settings, controls and best results."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.input.prompts import Prompts
from game.common.progress import Progress
from game.common.replay import Replay
from game.common.settings import Settings

BEST_KEPT = 5  # results on each board


class Binding(NamedTuple):
    """Something that a player does, with the controls that do it by default."""

    action: str
    label: str
    controls: tuple[str, ...]
    half: str = ""  # of the keyboard, "arrows" or "wasd", where two people can share it
    spares: tuple[str, ...] = ()  # for when the player has given its own to other actions


class Best(NamedTuple):
    rank: tuple[int, ...]
    replay: Callable[[], Replay | None]
    summary: str = ""


class Records:
    """Looks up a player's best results. The store overrides it; a pilot has none."""

    def table(self, game: str, board: str) -> list[Best]:
        """The best first."""
        return []

    def best(self, game: str, board: str) -> Best | None:
        return next(iter(self.table(game, board)), None)

    def progress(self) -> Progress:
        return Progress()


@dataclass
class Player:
    """Games read this afresh in every frame, so a changed setting takes effect at once."""

    settings: Settings = field(default_factory=Settings)
    prompts: Prompts = field(default_factory=Prompts)
    records: Records = field(default_factory=Records)

    def controls(self, game: str, binding: Binding) -> tuple[str, ...]:
        return tuple(self.settings.bindings.get(game, {}).get(binding.action, binding.controls))
