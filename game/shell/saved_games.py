"""What to call a saved game, and which one to give up when there is no room for another."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.runs.ending import clock_text
from game.common.seeds import today
from game.common.text import plural
from game.store.saves import KEPT, Saved

Answer = TypeVar("Answer")


def summary(game: AnyGame, saved: Saved) -> str:
    kind = _ask(game.describe, game, saved)
    return f"{game.title}: {_progress(game, saved)}" + (f" ({kind})" if kind else "")


def least_valuable(game: AnyGame, saves: list[Saved]) -> tuple[Saved, str]:
    """The shortest, and what to say of it. An attempt at a day's game cannot be had again."""
    attempts = [saved for saved in saves if _ask(game.day_of, game, saved)]

    def value(saved: Saved) -> tuple[bool, bool, int]:
        is_todays = _ask(game.day_of, game, saved) == today()
        return is_todays, saved in attempts[:1], saved.save.replay.ticks

    spare = min(reversed(saves), key=value)
    return (
        spare,
        f"Only {KEPT} unfinished games are kept, so an earlier one is gone."
        f" It was {summary(game, spare)}.",
    )


def _ask(question: Callable[[Any], Answer], game: AnyGame, saved: Saved) -> Answer | None:
    with suppress(RefusedError, ValueError, TypeError):  # resuming it reports what is wrong
        return question(game.setup.request(saved.save.replay.options).options)
    return None


def _progress(game: AnyGame, saved: Saved) -> str:
    ticks = saved.save.replay.ticks
    if game.setup.series:
        return "the match, with a fresh round"
    if chapters := game.chapters_of(saved.save.replay):
        return f"stage {len(chapters)}"
    if game.pace.is_real_time:
        return f"{clock_text(ticks, 1)} played"
    return f"{ticks} {plural('turn', ticks)} played"
