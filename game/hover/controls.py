"""Keys and pad, turned into a command for each tick."""

from game.common.actions import Actions
from game.common.player import Binding
from game.common.widgets import Hint
from game.hover.state import FULL, Command

BINDINGS = (
    Binding("thrust", "Thrust", ("key:W", "key:Up", "pad:righttrigger", "pad:stickup", "pad:dpup")),
    Binding(
        "reverse",
        "Reverse",
        ("key:S", "key:Down", "pad:lefttrigger", "pad:stickdown", "pad:dpdown"),
    ),
    Binding("left", "Steer left", ("key:A", "key:Left", "pad:stickleft", "pad:dpleft")),
    Binding("right", "Steer right", ("key:D", "key:Right", "pad:stickright", "pad:dpright")),
)


def key_hints(keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """`keys` is by binding."""
    thrust, reverse, *steer = keys
    return ((thrust,), "thrust"), ((reverse,), "brake, reverse"), (tuple(steer), "steer")


def command_from(actions: Actions) -> Command:
    thrust, steer = actions.net_push("reverse", "thrust"), actions.net_push("left", "right")
    actions.forget_taps()
    return Command(round(thrust * FULL), round(steer * FULL))
