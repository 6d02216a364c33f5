"""Checks the settings that only a game can judge: its bindings and its setup."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.common.contract import AnyGame, Choice
from game.common.settings import Settings


def problems_with(settings: Settings, games: Mapping[str, AnyGame]) -> Iterator[str]:
    """Tables for games that this version lacks are passed over."""
    for name, game in games.items():
        actions = [binding.action for binding in game.bindings]
        for action in settings.bindings.get(name, {}):
            if action not in actions:
                yield f"bindings.{name}.{action} should be one of {', '.join(actions)}"
        choices = {
            choice.key: choice
            for setup in (game.together, game.setup)
            if setup
            for choice in setup.choices
        }
        for key, value in settings.setup.get(name, {}).items():
            if key not in choices:
                yield f"setup.{name}.{key} should be one of {', '.join(choices)}"
            elif not matching(choices[key], value):
                offered = ", ".join(str(v).lower() for v in choices[key].values if v is not None)
                yield f"setup.{name}.{key} should be one of {offered}, so it has its default"


def matching(choice: Choice, stored: Any) -> list[Any]:
    """The choice's value that this spells, in a list, or an empty list."""
    spelling = None if stored is None else str(stored).lower()
    return [value for value in choice.values if str(value).lower() == spelling]
