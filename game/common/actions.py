"""A game's actions, read from whichever controls the player has bound to them."""

from collections.abc import Sequence

from engine.input.held import Held
from game.common.contract import Binding, Player


class Actions(Held):
    """A control that is bound twice does only the action that is listed first."""

    def __init__(self, player: Player, game: str, bindings: Sequence[Binding]) -> None:
        super().__init__()
        self._player, self._game, self._bindings = player, game, bindings
        self._bound_for: object = None

    def push(self, action: str) -> float:
        return self.amount(self._bound()[action].keys())

    def axis(self, less: str, more: str) -> float:
        return self.push(more) - self.push(less)

    def was_tapped(self, action: str) -> bool:
        return self.tapped(self._bound()[action].keys())

    def action_of(self, control: str) -> str | None:
        return next((name for name, own in self._bound().items() if control.lower() in own), None)

    def controls(self, action: str) -> tuple[str, ...]:
        return tuple(self._bound()[action].values())

    def labels(self) -> tuple[str, ...]:
        """By binding, for the device in use."""
        return tuple(self._player.prompts.label(own.values()) for own in self._bound().values())

    def _bound(self) -> dict[str, dict[str, str]]:
        """By action: each control in lower case, and as it is spelled."""
        if self._bound_for is not self._player.settings:
            self._bound_for, taken = self._player.settings, set[str]()
            self._controls: dict[str, dict[str, str]] = {}
            for binding in self._bindings:
                controls = self._player.controls(self._game, binding)
                own = {c.lower(): c for c in controls if c.lower() not in taken}
                self._controls[binding.action] = own
                taken.update(own)
        return self._controls
