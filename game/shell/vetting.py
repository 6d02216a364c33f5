"""Checks the settings that only a game can judge: its bindings and its setup."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.common.contract import AnyGame, Choice
from game.common.settings import Settings


def problems_with(settings: Settings, game: AnyGame, rows: Iterable[Choice]) -> Iterator[str]:
    actions = [binding.action for binding in game.bindings]
    for action in settings.bindings.get(game.name, {}):
        if action not in actions:
            yield f"bindings.{game.name}.{action} should be one of {', '.join(actions)}"
    choices = {choice.key: choice for choice in rows}
    for key, value in settings.setup.get(game.name, {}).items():
        if key not in choices:
            yield f"setup.{game.name}.{key} should be one of {', '.join(choices)}"
        elif not matching(choices[key], value):
            offered = ", ".join(str(v).lower() for v in choices[key].values if v is not None)
            yield f"setup.{game.name}.{key} should be one of {offered}, so it has its default"


def matching(choice: Choice, stored: Any) -> list[Any]:
    """The choice's value that this spells, in a list, or an empty list."""
    spelling = None if stored is None else str(stored).lower()
    return [value for value in choice.values if str(value).lower() == spelling]
