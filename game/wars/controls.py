"""Keys, pads, swipes and on-screen buttons, turned into actions."""

from engine.input.events import (
    Event,
    FocusLost,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
)
from engine.input.prompts import Prompts
from engine.input.repeat import Repeater
from engine.input.swipes import Swipes
from game.wars import timing
from game.wars.hud.layout import Layout
from game.wars.terms import Action

# For each device, the control that is listed first is the one that prompts name.
BINDINGS = {
    Action.FORWARD: ("key:W", "key:Up", "pad:dpup", "pad:stickup"),
    Action.BACK: ("key:S", "key:Down", "pad:dpdown", "pad:stickdown"),
    Action.LEFT: ("key:A", "key:Left", "pad:dpleft", "pad:stickleft"),
    Action.RIGHT: ("key:D", "key:Right", "pad:dpright", "pad:stickright"),
    Action.FIRE: ("key:Space", "pad:a", "pad:righttrigger"),
    Action.WAIT: ("key:X", "key:.", "pad:x"),
}
AGAIN = ("key:Return", "key:Keypad Enter", "pad:a")
SWIPES = {"up": Action.FORWARD, "down": Action.BACK, "left": Action.LEFT, "right": Action.RIGHT}
SWIPE_LENGTH = 36  # HUD units
REPEAT_DELAY = 0.3

_ACTIONS = {control: action for action, controls in BINDINGS.items() for control in controls}


class Controls:
    def __init__(self, prompts: Prompts) -> None:
        self.buttons_shown = False
        self.repeater: Repeater[Action] = Repeater(REPEAT_DELAY, timing.GLIDE)
        self._prompts = prompts
        self._swipes = Swipes()
        self._pressed: dict[int, Action] = {}  # on-screen buttons, by pointer

    def action_for(self, event: Event, layout: Layout, now: float) -> Action | None:
        match event:
            case Press(control) if control in _ACTIONS:
                return self._tap(control, _ACTIONS[control], now)
            case Release(control):
                self.repeater.release(control)
            case PointerDown() | PointerMove() | PointerUp():
                action = self._follow_pointer(event, layout, now)
                self.buttons_shown = True
                return action
            case FocusLost():
                self.repeater.stop()
                self._swipes, self._pressed = Swipes(), {}
        return None

    def asks_again(self, event: Event, layout: Layout) -> bool:
        if isinstance(event, PointerDown):
            return any(area.holds(layout.units(event.at)) for area in layout.again_buttons)
        return isinstance(event, Press) and event.control in AGAIN

    def pressed_buttons(self) -> frozenset[Action]:
        return frozenset(self._pressed.values())

    def labels(self) -> tuple[str, ...]:
        """By action."""
        return tuple(self._prompts.label(BINDINGS[action]) for action in Action)

    def again_label(self) -> str:
        return self._prompts.label(AGAIN)

    def _tap(self, holder: str | int, action: Action, now: float) -> Action:
        self.repeater.stop()
        if action in (Action.FORWARD, Action.BACK):
            self.repeater.hold(holder, action, now)
        return action

    def _follow_pointer(
        self, event: PointerDown | PointerMove | PointerUp, layout: Layout, now: float
    ) -> Action | None:
        pointer, at = event.pointer, layout.units(event.at)
        if isinstance(event, PointerDown):
            for action, area in layout.buttons.items():
                if self.buttons_shown and area.grown(2).holds(at):
                    self._pressed[pointer] = action
                    return self._tap(pointer, action, now)
            self._swipes.begin(pointer, at)
            return None
        direction = self._swipes.follow(pointer, at, SWIPE_LENGTH)
        if isinstance(event, PointerUp):
            self._swipes.end(pointer)
            self._pressed.pop(pointer, None)
            self.repeater.release(pointer)
        if direction:
            self.repeater.stop()
            return SWIPES[direction]
        return None
