"""Choosing a game's keys, or its pad buttons."""

from functools import partial

from engine.input.events import Event, PointerDown, Press
from game.common.actions import controls_of
from game.common.contract import AnyGame
from game.common.player import Binding
from game.common.widgets import Hint
from game.shell.menu import Item, Menu
from game.shell.page import Shell

CANCEL = ("key:Escape", "pad:start")


class Rebinding(Menu):
    """A new control takes the place of an action's first one on that device. The others stay."""

    def __init__(self, shell: Shell, game: AnyGame, device: str) -> None:
        super().__init__(shell)
        self.title = f"{game.title} {'keys' if device == 'key' else 'pad buttons'}"
        self._game = game
        self._device = device
        self._bindings = [b for b in game.bindings if any(c.startswith(device) for c in b.controls)]
        self._waiting: Binding | None = None

    def takes_digits(self) -> bool:
        return bool(self._waiting)

    def items(self) -> list[Item]:
        reset = Item("Reset", self._reset, help="Puts these back as they were at first.")
        return [*map(self._item_for, self._bindings), reset, self.back_item()]

    def hints(self, item: Item) -> tuple[Hint, ...]:
        cancel = (((self.shell.player.prompts.label(CANCEL),), "cancel"),)
        return cancel if self._waiting else super().hints(item)

    def handle(self, event: Event, now: float) -> None:
        if not self._waiting:
            super().handle(event, now)
        elif isinstance(event, Press | PointerDown):
            binding, self._waiting = self._waiting, None
            control = event.control if isinstance(event, Press) else ""
            if control.startswith(self._device) and control not in CANCEL:
                others = [other for other in self._controls(binding)[1:] if other != control]
                self._bind({binding: [control, *others]})
                self.shell.play("choose")

    def _controls(self, binding: Binding) -> list[str]:
        controls = controls_of(self.shell.player, self._game.name, self._game.bindings)[binding]
        return [control for control in controls if control.startswith(self._device)]

    def _item_for(self, binding: Binding) -> Item:
        if binding == self._waiting:
            return Item(
                binding.label, value=f"Press a {'key' if self._device == 'key' else 'button'}"
            )
        controls, name_of = self._controls(binding), self.shell.player.prompts.name_of
        clashes = [
            f"{name_of(control)} is also {other.label}"
            for other in self._game.bindings
            for control in self._controls(other)
            if other != binding and control in controls
        ]
        value = " or ".join(map(name_of, controls)) + (" (conflict)" if clashes else "")
        wait = partial(setattr, self, "_waiting", binding)
        return Item(binding.label, wait, value, help=". ".join(clashes), clashes=bool(clashes))

    def _reset(self) -> None:
        device, bindings = self._device, self._game.bindings
        self._bind({b: [c for c in b.controls if c.startswith(device)] for b in bindings})

    def _bind(self, on_this_device: dict[Binding, list[str]]) -> None:
        player, name = self.shell.player, self._game.name
        actions = dict(player.settings.bindings.get(name, {}))
        for binding, controls in on_this_device.items():
            elsewhere = [
                c for c in player.controls(name, binding) if not c.startswith(self._device)
            ]
            actions[binding.action] = sorted([*controls, *elsewhere], key=lambda c: c[:3])
            if tuple(actions[binding.action]) == binding.controls:
                del actions[binding.action]
        self.shell.change(bindings=player.settings.bindings | {name: actions})
