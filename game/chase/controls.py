"""Each player's device, turned into an order for each tick."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.input.events import Event, FocusLost, MouseMoved, Press
from game.chase.options import NAME, Options
from game.chase.state import NO_WAY, Order, Runner
from game.common.actions import Actions
from game.common.player import Binding, Player

WAY_NAMES = ("up", "right", "down", "left")
MOUSE_BUTTON = "mouse:button"
EARLY_TURN_TICKS = 12  # for which a turn that was pressed too soon is kept
EARLY_TURN_TICKS_BLIND = 7  # where the beep of a wrong turn must not keep you waiting
PAD_PUSH = 0.2
MOUSE_LINGERS = 5  # ticks
DIAGONAL = 0.4  # the least share of the stronger push that makes a weaker one count
MOUSE_PUSH = 3.0  # counts
MOUSE_FADE = 0.95  # of its push that is left after a tick


def _keys(scheme: str, label: str, keys: str, *marks: str) -> list[Binding]:
    actions = zip((*WAY_NAMES, "stop"), keys.split(), strict=True)
    return [
        *(
            Binding(f"{scheme}_{name}", f"{label}: {name}", (f"key:{key}",), scheme)
            for name, key in actions
        ),
        Binding(f"{scheme}_mark", f"{label}: mark", tuple(f"key:{key}" for key in marks), scheme),
    ]


BINDINGS = (
    *_keys("arrows", "Arrows", "Up Right Down Left .", "Right Shift", "/"),
    *_keys("wasd", "WASD", "W D S A Q", "Left Shift", "E"),
    *(Binding(f"pad_{way}", way.title(), (f"pad:stick{way}", f"pad:dp{way}")) for way in WAY_NAMES),
    Binding("pad_mark", "Mark", ("pad:a", "pad:x", "pad:righttrigger", "pad:rightshoulder")),
)


class _Press(NamedTuple):
    way: int  # NO_WAY is a stop
    tick: int


class Controls:
    """One player's controls. On every device, a turn that is pressed early is still taken."""

    def __init__(
        self, player: Player, marks: Sequence[str], early_ticks: int, pad: int | None = None
    ) -> None:
        self.player = player
        self.actions = Actions(player, NAME, BINDINGS, pad)
        self._marks = marks
        self._early_ticks = early_ticks
        self._tick = 0
        self._presses: list[_Press] = []  # that have been neither obeyed nor bumped
        self._tried, self._tried_at = NO_WAY, 0

    @property
    def is_missing(self) -> bool:
        return False

    @property
    def is_marking(self) -> bool:
        return any(map(self.actions.push, self._marks))

    @property
    def way_labels(self) -> tuple[str, ...]:
        return ("Stick",)

    @property
    def mark_label(self) -> str:
        return " or ".join(
            map(self.player.prompts.name_of, self.actions.controls(self._marks[0])[:2])
        )

    def handle(self, event: Event) -> None:
        self.actions.handle(event)

    def wait(self) -> None:
        """Call it after each event while no tick is being played: only the last key will count."""
        self._presses = self._presses[-1:]
        self.actions.forget_taps()

    def begin_round(self) -> None:
        """Forgets what has been tapped, but not what is held."""
        self._presses, self._tried = [], NO_WAY
        self.actions.forget_taps()

    def order(self, mouse: Runner) -> Order:
        """Call it for every tick."""
        self._tick += 1
        self._sample()
        marks = self.is_marking
        self.actions.forget_taps()
        if mouse.wait > 1:
            return Order()
        way, otherwise = self._choose(mouse)
        self._tried, self._tried_at = way, self._tick
        return Order(way, otherwise, marks)

    def _sample(self) -> None: ...

    def _choose(self, mouse: Runner) -> tuple[int, int]:
        raise NotImplementedError

    def _has_answer(self, mouse: Runner) -> bool:
        """Whether the oldest press has been tried, and was either taken or bumped."""
        if not self._presses or self._presses[0].way != self._tried:
            return False
        is_newer = self._presses[0].tick > self._tried_at
        return not is_newer and self._tried == (mouse.facing if mouse.wait else mouse.pushing)

    def _may_be_early(self, press: _Press, mouse: Runner) -> bool:
        is_turn = mouse.wait and (press.way - mouse.facing) % 2
        return bool(is_turn) and self._tick - press.tick + mouse.pace <= self._early_ticks


class Keys(Controls):
    """Half of the keyboard. A tap runs the mouse until a wall or another key stops it."""

    def __init__(self, player: Player, scheme: str, is_alone: bool, early_ticks: int) -> None:
        other = "wasd" if scheme == "arrows" else "arrows"
        super().__init__(player, [f"{scheme}_mark", *[f"{other}_mark"] * is_alone], early_ticks)
        self._scheme = scheme
        self._is_alone = is_alone

    @property
    def way_labels(self) -> tuple[str, ...]:
        ways = (
            self.actions.controls(f"{self._scheme}_{way}")
            for way in ("up", "left", "down", "right")
        )
        return tuple(self.player.prompts.label(controls, "key") for controls in ways)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, FocusLost):
            self._presses = [_Press(NO_WAY, self._tick + 1)]
        if not (isinstance(event, Press) and event.control.startswith("key:")):
            return
        action = binding.action if (binding := self.actions.binding_of(event.control)) else ""
        scheme, _, name = action.partition("_")
        is_way = scheme == self._scheme and name in WAY_NAMES
        if is_way or (action not in self._marks and (self._is_alone or scheme == self._scheme)):
            way = WAY_NAMES.index(name) if is_way else NO_WAY
            is_afresh = not self._presses or self._presses[-1].way in (NO_WAY, way, way ^ 2)
            self._presses = [*self._presses[-1:] * (not is_afresh), _Press(way, self._tick + 1)]

    def _choose(self, mouse: Runner) -> tuple[int, int]:
        """Of two quick presses, the first is tried first: they may be a staircase, or a slip."""
        presses = self._presses
        is_passed_over = (
            len(presses) == 2
            and presses[0].way == self._tried
            and not self._may_be_early(presses[0], mouse._replace(pace=0))
        )
        if self._has_answer(mouse) or is_passed_over:
            presses.pop(0)
        if mouse.pushing != NO_WAY:
            return NO_WAY, NO_WAY  # it lets go, so that the next press can bump again
        if not presses:
            return mouse.facing if mouse.wait else NO_WAY, NO_WAY
        if presses[0].way == NO_WAY:
            return presses.pop(0).way, NO_WAY
        if len(presses) == 2 and presses[1].way != NO_WAY:
            return presses[0].way, presses[1].way
        return presses[0].way, mouse.facing if self._may_be_early(presses[0], mouse) else NO_WAY


class Pushed(Controls):
    """A device that moves its mouse for as long as it is pushed."""

    _ways: Sequence[int] = ()

    def _sample(self) -> None:
        before, self._ways = self._ways, self._pushed_ways()
        if new := [way for way in self._ways if way not in before]:
            self._presses = [_Press(new[0], self._tick)]

    def _pushed_ways(self) -> list[int]:
        raise NotImplementedError

    def _choose(self, mouse: Runner) -> tuple[int, int]:
        press, ways = next(iter(self._presses), None), self._ways
        is_early = press and self._may_be_early(press, mouse)
        if self._has_answer(mouse):
            press, self._presses = None, []
        elif not is_early:
            self._presses = []
        if len(ways) == 2:
            # A diagonal tries a turn before going straight on, which is how a staircase goes.
            way, otherwise = sorted(ways, key=mouse.facing.__eq__)
            return way, otherwise
        held = ways[0] if ways else NO_WAY
        if press and press.way != held:
            return press.way, held
        return held, mouse.facing if press and is_early else NO_WAY

    def _ways_of(self, right: float, down: float) -> list[int]:
        """A way that is pushed already needs less, so that a wavering hand does not flicker."""
        pushes, strongest = (-down, right, down, -right), max(abs(right), abs(down))
        shares = (DIAGONAL / (1 + (way in self._ways)) for way in range(4))
        return [way for way, share in enumerate(shares) if pushes[way] >= share * strongest > 0]


class Pad(Pushed):
    def __init__(self, player: Player, number: int, early_ticks: int) -> None:
        super().__init__(player, ["pad_mark"], early_ticks, number)
        self._number = number

    @property
    def is_missing(self) -> bool:
        return self._number not in self.player.prompts.pads

    @property
    def mark_label(self) -> str:
        return super().mark_label.split(" or ")[0]

    def _pushed_ways(self) -> list[int]:
        right = self.actions.net_push("pad_left", "pad_right")
        down = self.actions.net_push("pad_up", "pad_down")
        is_pushed = self._ways or math.hypot(right, down) > PAD_PUSH
        return self._ways_of(right, down) if is_pushed else []


class Mouse(Pushed):
    """The desk mouse, which counts as pushed for a moment after each movement."""

    def __init__(self, player: Player, early_ticks: int) -> None:
        super().__init__(player, [], early_ticks)
        self._right = self._down = 0.0
        self._pushed_at = 0

    @property
    def is_marking(self) -> bool:
        return bool(self.actions.amount(MOUSE_BUTTON))

    @property
    def mark_label(self) -> str:
        return "Mouse button"

    @property
    def way_labels(self) -> tuple[str, ...]:
        return ("Mouse",)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, MouseMoved):
            speed = self.player.settings.mouse_speed / 100
            self._right += event.right * speed
            self._down += event.down * speed

    def wait(self) -> None:
        super().wait()
        self._right = self._down = 0.0

    def _pushed_ways(self) -> list[int]:
        right, down = self._right, self._down
        if math.hypot(right, down) < MOUSE_PUSH:
            self._right, self._down = right * MOUSE_FADE, down * MOUSE_FADE
            return list(self._ways) if self._tick <= self._pushed_at + MOUSE_LINGERS else []
        self._right, self._down, self._pushed_at = 0, 0, self._tick
        return self._ways_of(right, down)


def controls_for(options: Options, seat: int, player: Player) -> Controls:
    device, rival = options.devices[seat], options.devices[1 - seat]
    early_ticks = EARLY_TURN_TICKS if options.maze == "regular" else EARLY_TURN_TICKS_BLIND
    if device in ("arrows", "wasd"):
        return Keys(player, device, rival not in ("arrows", "wasd"), early_ticks)
    if device == "mouse":
        return Mouse(player, early_ticks)
    return Pad(player, int(device[-1]), early_ticks)
