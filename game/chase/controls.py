"""Each player's device, turned into an order for each tick."""

import math
from collections.abc import Sequence

from engine.input.events import Event, FocusLost, MouseMoved, Press, Release, Tilt
from game.chase.options import NAME, Device
from game.chase.state import NO_WAY, Order, Runner
from game.common.actions import Actions
from game.common.contract import Binding, Player

WAY_NAMES = ("up", "right", "down", "left")
MOUSE_BUTTON = "mouse:button"
EARLY_TURN_TICKS = 12  # for which a turn that was pressed too soon is kept
DIAGONAL = 0.4  # the least share of the stronger push that makes a weaker one count
MOUSE_PUSH = 6.0  # counts
MOUSE_FADE = 0.8  # of its push that is left after a tick


def _keys(scheme: str, label: str, keys: str, *marks: str) -> list[Binding]:
    actions = zip((*WAY_NAMES, "stop"), keys.split(), strict=True)
    return [
        *(
            Binding(f"{scheme}_{name}", f"{label}: {name}", (f"key:{key}",))
            for name, key in actions
        ),
        Binding(f"{scheme}_mark", f"{label}: mark", tuple(f"key:{key}" for key in marks)),
    ]


BINDINGS = (
    *_keys("arrows", "Arrows", "Up Right Down Left .", "Right Shift", "/"),
    *_keys("wasd", "WASD", "W D S A Q", "Left Shift", "E"),
    *(Binding(f"pad_{way}", way.title(), (f"pad:stick{way}", f"pad:dp{way}")) for way in WAY_NAMES),
    Binding("pad_mark", "Mark", ("pad:a", "pad:x", "pad:righttrigger", "pad:rightshoulder")),
)


class Controls:
    """One player's. What the devices share is that a turn pressed early is still taken."""

    def __init__(self, player: Player, marks: Sequence[str]) -> None:
        self.player = player
        self.actions = Actions(player, NAME, BINDINGS)
        self._marks = marks
        self._turn, self._turn_age = NO_WAY, 0

    @property
    def is_marking(self) -> bool:
        return any(map(self.actions.push, self._marks))

    @property
    def mark_label(self) -> str:
        return " or ".join(
            map(self.player.prompts.name_of, self.actions.controls(self._marks[0])[:2])
        )

    def handle(self, event: Event) -> None:
        self.actions.handle(event)

    def order(self, mouse: Runner, was_moving: bool) -> Order:
        """For a tick in which the mouse can move. Until then, taps are kept."""
        ways, marks = self._ways(mouse), self.is_marking
        self.actions.settle()
        if len(ways) != 1:
            self._turn = NO_WAY
            # A diagonal tries a turn before going straight on, which is how a staircase goes.
            way, otherwise = sorted(ways, key=mouse.facing.__eq__) or (NO_WAY, NO_WAY)
            return Order(way, otherwise, marks)
        (way,) = ways
        self._turn, self._turn_age = way, self._turn_age + mouse.pace if way == self._turn else 0
        is_turn = was_moving and (way - mouse.facing) % 2
        may_be_early = is_turn and self._turn_age < EARLY_TURN_TICKS
        return Order(way, mouse.facing if may_be_early else NO_WAY, marks)

    def _ways(self, mouse: Runner) -> list[int]:
        raise NotImplementedError


class Keys(Controls):
    """A direction runs until a wall or another key stops it."""

    def __init__(self, player: Player, scheme: str, has_keyboard_alone: bool) -> None:
        other = "wasd" if scheme == "arrows" else "arrows"
        super().__init__(player, [f"{scheme}_mark", *[f"{other}_mark"] * has_keyboard_alone])
        self._scheme = scheme
        self._is_alone = has_keyboard_alone
        self._running = NO_WAY
        self._next: list[int] = []  # presses that the mouse has not yet had a chance to obey

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, FocusLost):
            self._running, self._next = NO_WAY, []
        if not (isinstance(event, Press) and event.control.startswith("key:")):
            return
        action = self.actions.action_of(event.control) or ""
        scheme, _, name = action.partition("_")
        if scheme == self._scheme and name in WAY_NAMES:
            self._next, self._turn = [WAY_NAMES.index(name)], NO_WAY
        elif action not in self._marks and (self._is_alone or scheme == self._scheme):
            self._next = [*self._next[:1], NO_WAY]

    def _ways(self, mouse: Runner) -> list[int]:
        if self._running == mouse.pushing != NO_WAY:
            self._running = NO_WAY
        elif self._next:
            self._running = self._next.pop(0)
        return [] if self._running == NO_WAY else [self._running]


class Pad(Controls):
    def __init__(self, player: Player, number: int) -> None:
        super().__init__(player, ["pad_mark"])
        self._number = number

    @property
    def mark_label(self) -> str:
        return super().mark_label.split(" or ")[0]

    def handle(self, event: Event) -> None:
        if not isinstance(event, Press | Release | Tilt) or event.pad == self._number:
            super().handle(event)

    def _ways(self, mouse: Runner) -> list[int]:
        axis = self.actions.axis
        return _pushed(axis("pad_left", "pad_right"), axis("pad_up", "pad_down"), 0.05)


class Mouse(Controls):
    """It counts as pushed for a moment after each movement."""

    def __init__(self, player: Player) -> None:
        super().__init__(player, [])
        self._right = self._down = 0.0

    @property
    def is_marking(self) -> bool:
        return bool(self.actions.amount([MOUSE_BUTTON]))

    @property
    def mark_label(self) -> str:
        return "Mouse button"

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, MouseMoved):
            settings = self.player.settings
            speed = settings.mouse_speed / 100
            self._right += event.right * speed
            self._down += event.down * speed * (-1 if settings.invert_mouse else 1)

    def _ways(self, mouse: Runner) -> list[int]:
        ways = _pushed(self._right, self._down, MOUSE_PUSH)
        left = 0 if ways else MOUSE_FADE
        self._right, self._down = self._right * left, self._down * left
        return ways


def controls_for(device: Device, rival: Device, player: Player) -> Controls:
    if device in ("arrows", "wasd"):
        return Keys(player, device, has_keyboard_alone=rival not in ("arrows", "wasd"))
    return Mouse(player) if device == "mouse" else Pad(player, int(device[-1]))


def _pushed(right: float, down: float, least: float) -> list[int]:
    if math.hypot(right, down) < least:
        return []
    pushes, strongest = (-down, right, down, -right), max(abs(right), abs(down))
    return [way for way, push in enumerate(pushes) if push >= DIAGONAL * strongest]
