"""Keys, pads, swipes and on-screen buttons, turned into actions."""

from collections.abc import Hashable, Iterator, Sequence

from engine.input.events import (
    Event,
    FocusLost,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
)
from engine.input.repeat import Repeater
from engine.input.swipes import Swipes
from game.common.actions import Actions, controls_of
from game.common.player import Binding, Player
from game.common.seating import pad_of
from game.wars.client import timing
from game.wars.client.hud.banners import Status
from game.wars.client.hud.dashboard import ControlHints
from game.wars.client.hud.layout import Layout
from game.wars.rules.terms import CLASSIC_ACTIONS, NAME, STEPS, Action

SPARES = (
    *(f"key:{key}" for key in "QEFCZVGTBWASDXHJKLMNUIOPY"),
    *(f"pad:{name}" for name in ("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger")),
    *(f"pad:{name}" for name in ("b", "y", "x", "a", "leftstick", "rightstick")),
)
# For each device, the control that is listed first is the one that prompts name. When two people
# share the keyboard, each action's first key is one's, and its others are the other's.
BINDINGS = (
    Binding("forward", "Forward", ("key:W", "key:Up", "pad:dpup", "pad:stickup")),
    Binding("back", "Step back", ("key:S", "key:Down", "pad:dpdown", "pad:stickdown")),
    Binding("left", "Turn left", ("key:A", "key:Left", "pad:dpleft", "pad:stickleft")),
    Binding("right", "Turn right", ("key:D", "key:Right", "pad:dpright", "pad:stickright")),
    Binding("fire", "Fire", ("key:Space", "key:Right Shift", "pad:a", "pad:righttrigger")),
    Binding("wait", "Wait", ("key:X", "key:.", "pad:x")),
    *(
        Binding(action, label, controls, spares=SPARES)
        for action, label, controls in (
            ("sidestep-left", "Sidestep left", ("key:Q", "key:,", "pad:leftshoulder")),
            ("sidestep-right", "Sidestep right", ("key:E", "key:/", "pad:rightshoulder")),
            ("parry", "Parry", ("key:F", "key:L", "pad:b", "pad:lefttrigger")),
            ("use", "Use gear", ("key:C", "key:;", "pad:y")),
        )
    ),
)
SWIPES = {"up": Action.FORWARD, "down": Action.BACK, "left": Action.LEFT, "right": Action.RIGHT}
INVERTED = {"up": "down", "down": "up"}
SWIPE_LENGTH = 36  # HUD units
REPEAT_DELAY = 0.3


class Controls:
    def __init__(
        self, player: Player, device: str = "", turn_seconds: float = 0, is_tactics: bool = False
    ) -> None:
        """With no device it takes them all. Given a live turn's length, a held key keeps time."""
        self.device = device
        self.pad = pad_of(device)
        self.buttons_shown = False
        self._moves = tuple(Action) if is_tactics else CLASSIC_ACTIONS
        self._is_live = bool(turn_seconds)
        self.repeater: Repeater[Action] = Repeater(
            turn_seconds or REPEAT_DELAY, turn_seconds or timing.GLIDE
        )
        self._player = player
        self._labelled_for: object = None
        self._actions = Actions(player, NAME, BINDINGS)
        self._steps: dict[Hashable, Action] = {}  # those that are held down, by key or pointer
        self._swipes = Swipes()
        self._pressed: dict[int, Action] = {}  # on-screen buttons, by pointer

    def action_for(self, event: Event, layout: Layout, now: float) -> Action | None:
        match event:
            case Press(control, pad):
                if (action := self._action_of(control, pad)) is not None:
                    self.buttons_shown = False
                    return self._tap((control, pad), action, now)
            case Release(control, pad):
                self._release((control, pad), now)
            case PointerDown() | PointerMove() | PointerUp() if not self.device:
                action = self._follow_pointer(event, layout, now)
                self.buttons_shown = True
                return action
            case FocusLost():
                self.repeater.stop()
                self._swipes = Swipes()
                self._pressed.clear()
                self._steps.clear()
        return None

    def hints(self, countdown: int = 0, status: Status | None = None) -> ControlHints:
        prompts = self._player.prompts
        pressed = frozenset(self._pressed.values()) if self.buttons_shown else None
        if self.device and self._labelled_for != (self._player.settings, prompts.labels):
            self._labelled_for = self._player.settings, prompts.labels
            kind = "pad" if self.pad else "key"
            self._labels = tuple(prompts.label(self._own(each), kind) for each in BINDINGS)
        labels = self._labels if self.device else self._actions.labels()
        return ControlHints(labels, pressed, countdown, status)

    def _action_of(self, control: str, pad: int) -> Action | None:
        if self.device and pad != self.pad:
            return None
        owners = (
            a for a in self._moves if control.lower() in map(str.lower, self._own(BINDINGS[a]))
        )
        return next(owners, None)

    def _own(self, binding: Binding) -> Sequence[str]:
        """The controls for an action that are this person's."""
        controls = self._actions.controls(binding.action)
        if self.pad or not self.device:
            return controls
        keys = [control for control in controls if control.startswith("key:")]
        spare = [key for key in binding.controls[1::-1] if not self._actions.binding_of(key)]
        return keys[:1] if self.device == "wasd" else keys[1:] or spare[:1]

    def _tap(self, holder: Hashable, action: Action, now: float) -> Action:
        if not self._is_live:  # where you can steer and fire as you run
            self.repeater.stop()
        if action in STEPS:
            self.repeater.hold(holder, action, now)
            self._steps[holder] = action
        return action

    def _release(self, holder: Hashable, now: float) -> None:
        """Live, a step that is still held takes over."""
        was_held = self.repeater.is_held
        self.repeater.release(holder)
        self._steps.pop(holder, None)
        if self._is_live and was_held and self._steps and not self.repeater.is_held:
            self.repeater.hold(*next(reversed(self._steps.items())), now)

    def _follow_pointer(
        self, event: PointerDown | PointerMove | PointerUp, layout: Layout, now: float
    ) -> Action | None:
        pointer = event.pointer
        at = layout.units(event.at)
        if isinstance(event, PointerDown):
            for action, area in layout.buttons.items():
                if self.buttons_shown and action in self._moves and area.grown(2).holds(at):
                    self._pressed[pointer] = action
                    return self._tap(pointer, action, now)
            self._swipes.begin(pointer, at)
            return None
        settings = self._player.settings
        direction = self._swipes.follow(pointer, at, SWIPE_LENGTH * 100 / settings.mouse_speed)
        if isinstance(event, PointerUp):
            self._swipes.end(pointer)
            self._pressed.pop(pointer, None)
            self._release(pointer, now)
        if direction:
            self.repeater.stop()
            inverted = INVERTED.get(direction) if settings.invert_mouse else None
            return SWIPES[inverted or direction]
        return None


def moved_controls(player: Player) -> Iterator[str]:
    """A notice for each move that has had to take a free control."""
    for binding, controls in controls_of(player, NAME, BINDINGS).items():
        new = [c for c in controls if c not in player.controls(NAME, binding)]
        if names := " or ".join(map(player.prompts.name_of, new)):
            yield f"{binding.label} is on {names}, since you use its usual control"
