"""A game's actions, read from whichever controls the player has bound to them."""

from collections.abc import Sequence

from engine.input.held import Held
from game.common.player import Binding, Player

# The controls that move through any list of choices.
UP = ("key:Up", "key:W", "pad:dpup", "pad:stickup")
DOWN = ("key:Down", "key:S", "pad:dpdown", "pad:stickdown")
LEFT = ("key:Left", "key:A", "pad:dpleft", "pad:stickleft")
RIGHT = ("key:Right", "key:D", "pad:dpright", "pad:stickright")


class Actions(Held):
    """A control that is bound twice does only the action that is listed first."""

    def __init__(
        self, player: Player, game: str, bindings: Sequence[Binding], pad: int | None = None
    ) -> None:
        super().__init__(pad)
        self._player, self._game, self._bindings = player, game, bindings
        self._settings: object = None  # that the tables below were made from
        self._labelled_for: object = None

    def push(self, action: str) -> float:
        return self.amount(*self.controls(action))

    def net_push(self, less: str, more: str) -> float:
        return self.push(more) - self.push(less)

    def was_tapped(self, action: str) -> bool:
        return self.tapped(*self.controls(action))

    def controls(self, action: str) -> tuple[str, ...]:
        self._follow_settings()
        return self._controls[action]

    def binding_of(self, control: str) -> Binding | None:
        self._follow_settings()
        return self._owners.get(control.lower())

    def half_of(self, control: str) -> str:
        """The half of the keyboard that a key is in. An action's first key is WASD's."""
        binding = self.binding_of(control)
        if not binding or not control.startswith("key:"):
            return ""
        keys = [each.lower() for each in self.controls(binding.action) if each.startswith("key:")]
        return binding.half or ("wasd" if control.lower() == keys[0] else "arrows")

    def labels(self) -> tuple[str, ...]:
        """What to call each binding's control on screen, for the device in use."""
        self._follow_settings()
        prompts = self._player.prompts
        if self._labelled_for != (prompts.device, prompts.labels):
            self._labelled_for = prompts.device, prompts.labels
            self._labels = tuple(map(prompts.label, self._controls.values()))
        return self._labels

    def _follow_settings(self) -> None:
        if self._settings is self._player.settings:
            return
        self._settings, self._labelled_for = self._player.settings, None
        self._owners: dict[str, Binding] = {}
        self._controls: dict[str, tuple[str, ...]] = {}
        for binding, controls in controls_of(self._player, self._game, self._bindings).items():
            self._controls[binding.action] = tuple(
                control
                for control in controls
                if ":" in control and self._owners.setdefault(control.lower(), binding) is binding
            )


def controls_of(
    player: Player, game: str, bindings: Sequence[Binding]
) -> dict[Binding, tuple[str, ...]]:
    """An action with spares gives way to the player's own bindings, and takes a free control."""
    stored = player.settings.bindings.get(game, {})
    controls = {each: tuple(stored.get(each.action, each.controls)) for each in bindings}
    given = {control.lower() for own in stored.values() for control in own}
    taken = {control.lower() for own in controls.values() for control in own}
    for binding in (each for each in bindings if each.spares and each.action not in stored):
        kept = [control for control in binding.controls if control.lower() not in given]
        own: list[str] = []
        for control in binding.controls:
            device = control[:4]
            # Each half of the keyboard needs its own key, where a pad needs only one button.
            if control in kept:
                own.append(control)
            elif device == "key:" or not any(c.startswith(device) for c in kept + own):
                free = [c for c in binding.spares if c[:4] == device and c.lower() not in taken]
                own += free[:1]
                taken.update(map(str.lower, free[:1]))
        controls[binding] = tuple(own)
    return controls
