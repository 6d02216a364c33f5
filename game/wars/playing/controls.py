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
from engine.input.repeat import Repeater
from engine.input.swipes import Swipes
from game.common.actions import Actions
from game.common.player import Binding, Player
from game.common.runs.ending import FIRST
from game.wars.presentation import timing
from game.wars.presentation.hud.dashboard import ControlHints
from game.wars.presentation.hud.layout import Layout
from game.wars.rules.terms import NAME, Action

# For each device, the control that is listed first is the one that prompts name.
BINDINGS = (
    Binding("forward", "Forward", ("key:W", "key:Up", "pad:dpup", "pad:stickup")),
    Binding("back", "Step back", ("key:S", "key:Down", "pad:dpdown", "pad:stickdown")),
    Binding("left", "Turn left", ("key:A", "key:Left", "pad:dpleft", "pad:stickleft")),
    Binding("right", "Turn right", ("key:D", "key:Right", "pad:dpright", "pad:stickright")),
    Binding("fire", "Fire", ("key:Space", "pad:a", "pad:righttrigger")),
    Binding("wait", "Wait", ("key:X", "key:.", "pad:x")),
)
SWIPES = {"up": Action.FORWARD, "down": Action.BACK, "left": Action.LEFT, "right": Action.RIGHT}
INVERTED = {"up": "down", "down": "up"}
SWIPE_LENGTH = 36  # HUD units
REPEAT_DELAY = 0.3


class Controls:
    def __init__(self, player: Player) -> None:
        self.buttons_shown = False
        self.repeater: Repeater[Action] = Repeater(REPEAT_DELAY, timing.GLIDE)
        self._player = player
        self._actions = Actions(player, NAME, BINDINGS)
        self._swipes = Swipes()
        self._pressed: dict[int, Action] = {}  # on-screen buttons, by pointer

    def action_for(self, event: Event, layout: Layout, now: float) -> Action | None:
        match event:
            case Press(control):
                if binding := self._actions.binding_of(control):
                    return self._tap(control, Action[binding.action.upper()], now)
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
        return isinstance(event, Press) and event.control in FIRST

    def prompts(self) -> ControlHints:
        pressed = frozenset(self._pressed.values()) if self.buttons_shown else None
        return ControlHints(self._actions.labels(), pressed)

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
        settings = self._player.settings
        direction = self._swipes.follow(pointer, at, SWIPE_LENGTH * 100 / settings.mouse_speed)
        if isinstance(event, PointerUp):
            self._swipes.end(pointer)
            self._pressed.pop(pointer, None)
            self.repeater.release(pointer)
        if direction:
            self.repeater.stop()
            inverted = INVERTED.get(direction) if settings.invert_mouse else None
            return SWIPES[inverted or direction]
        return None
