"""Keys, mouse and pad, turned into a command for each tick."""

from engine.input.events import Event, MouseMoved
from game.common.actions import Actions
from game.common.angles import FULL_TURN
from game.common.player import Binding, Player
from game.common.widgets import Hint
from game.labyrinth.state import FULL_STRIDE, NAME, STEEPEST_LOOK, Buttons, Command, State

BINDINGS = (
    Binding("forward", "Forward", ("key:W", "pad:stickup", "pad:dpup")),
    Binding("left", "Step left", ("key:A", "pad:stickleft")),
    Binding("back", "Step back", ("key:S", "pad:stickdown", "pad:dpdown")),
    Binding("right", "Step right", ("key:D", "pad:stickright")),
    Binding("look_left", "Look left", ("key:Left", "pad:rightstickleft", "pad:dpleft")),
    Binding("look_right", "Look right", ("key:Right", "pad:rightstickright", "pad:dpright")),
    Binding("look_up", "Look up", ("key:Up", "pad:rightstickup")),
    Binding("look_down", "Look down", ("key:Down", "pad:rightstickdown")),
    Binding("jump", "Jump", ("key:Space", "pad:a")),
    Binding("marker", "Marker", ("key:E", "pad:x")),
    Binding("hint", "Hint", ("key:H", "pad:y")),
    Binding("farther", "Light farther", ("key:=", "key:Keypad +", "pad:rightshoulder")),
    Binding("nearer", "Light nearer", ("key:-", "key:Keypad -", "pad:leftshoulder")),
)
TURN_SPEED = FULL_TURN * 150 / 360  # in a second, by key or with a stick right over
PITCH_SPEED = FULL_TURN * 90 / 360
MOUSE_SPEED = FULL_TURN * 0.12 / 360  # for each count
LONGEST_FRAME = 0.1


def key_hints(keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """`keys` is by binding."""
    *walk, left, right, _, _, jump, marker, hint, farther, nearer = keys
    return (
        (("Stick",) if walk[0].startswith("Stick") else tuple(walk), "walk"),
        (("R stick",) if left.startswith("R stick") else ("Mouse", left, right), "look"),
        ((jump,), "jump"),
        ((marker,), "marker"),
        ((hint,), "hint"),
        ((nearer, "+" if farther == "=" else farther), "light"),
    )


class Controls:
    """The player's controls. The view turns in every frame, without waiting for a tick."""

    def __init__(self, player: Player, state: State) -> None:
        self.actions = Actions(player, NAME, BINDINGS)
        self.heading: float = state.heading
        self.pitch: float = state.pitch
        self._player = player
        self._looked_at: float | None = None

    def handle(self, event: Event) -> None:
        self.actions.handle(event)
        if isinstance(event, MouseMoved):
            settings = self._player.settings
            speed = MOUSE_SPEED * settings.mouse_speed / 100
            self._turn(
                event.right * speed, event.down * speed * (1 if settings.invert_mouse else -1)
            )

    def look(self, now: float) -> None:
        seconds = 0 if self._looked_at is None else min(now - self._looked_at, LONGEST_FRAME)
        self._looked_at = now
        right = self.actions.net_push("look_left", "look_right")
        up = self.actions.net_push("look_down", "look_up")
        # Squared, so that a small push of a stick makes a fine adjustment.
        self._turn(right * abs(right) * TURN_SPEED * seconds, up * abs(up) * PITCH_SPEED * seconds)

    def command(self) -> Command:
        actions = self.actions
        pressed = (button for button in Buttons if actions.was_tapped(str(button.name).lower()))
        buttons = sum(pressed) | (Buttons.JUMP.value if actions.push("jump") else 0)
        forward, right = actions.net_push("back", "forward"), actions.net_push("left", "right")
        actions.forget_taps()
        strides = round(forward * FULL_STRIDE), round(right * FULL_STRIDE)
        return Command(*strides, round(self.heading) % FULL_TURN, round(self.pitch), buttons)

    def _turn(self, right: float, up: float) -> None:
        self.heading = (self.heading + right) % FULL_TURN
        self.pitch = min(max(self.pitch + up, -STEEPEST_LOOK), STEEPEST_LOOK)
