"""Who plays, and the count of wins that rounds add up to."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from engine.input.events import Event, PointerDown, Press
from game.chase.controls import BINDINGS
from game.chase.options import NAME, Options
from game.common.actions import Actions
from game.common.contract import Data, Player
from game.common.live.rules import checked

TO_WIN = 10
SEAT_NAMES = ("Red", "Blue", "Cat")
_Count = Annotated[int, msgspec.Meta(ge=0, le=TO_WIN)]
Wins = tuple[int, ...]  # by seat


class _Saved(msgspec.Struct):
    wins: tuple[_Count, _Count, _Count] = (0, 0, 0)


def wins_from(state: Data | None) -> Wins:
    return checked(state or {}, _Saved, "match").wins


def count_text(wins: int) -> str:
    return "*" if wins == TO_WIN else str(wins)


class Match:
    reset_key = "key:F8"

    def invitation(self, options: Data) -> str:
        how = "A second player joins with a button on another pad, or with W or an arrow."
        return how if options["blue"] == "unused" else ""

    def seating(self, options: Data, recent: Sequence[Event], player: Player) -> Data:
        """Enter belongs to neither keyboard player, so the key before it decides."""
        devices = [_device_of(event, player) for event in reversed(recent)]
        opener = devices[0] if devices else None
        keys = next((device for device in devices if device in ("arrows", "wasd")), "arrows")
        return {
            "red": opener or keys,
            "blue": "computer" if options["blue"] == "computer" else "unused",
        }

    def joining(self, options: Data, event: Event, player: Player) -> Data:
        device = _device_of(event, player)
        is_new = device and device != options["red"] and options["blue"] == "unused"
        return {"blue": device} if is_new else {}

    def problem(self, options: Data) -> str:
        return Options(red=options["red"], blue=options["blue"]).problem

    def standing(self, state: Data | None) -> str:
        counts = zip(SEAT_NAMES, wins_from(state), strict=True)
        return "    ".join(f"{name} {count_text(wins)}" for name, wins in counts)


def _device_of(event: Event, player: Player) -> str | None:
    if isinstance(event, PointerDown):
        return "mouse"
    if not isinstance(event, Press):
        return None
    if event.control.startswith("pad:"):
        return {1: "pad1", 2: "pad2"}.get(event.pad)
    action = Actions(player, NAME, BINDINGS).action_of(event.control)
    return action.partition("_")[0] if action else None
