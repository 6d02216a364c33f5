"""Sticks and triggers as buttons."""

DEAD_ZONE = 0.35
# A press needs this much more than the dead zone, so a stick that trembles presses only once.
HYSTERESIS = 0.25


def stick_direction(
    x: float, y: float, held: str | None, dead_zone: float = DEAD_ZONE
) -> str | None:
    """Which one of up, down, left and right a stick holds, given the one that it held before."""
    pushes = {"up": -y, "down": y, "left": -x, "right": x}
    if held and pushes[held] > dead_zone:
        return held
    strongest = max(pushes, key=pushes.__getitem__)
    return strongest if pushes[strongest] > dead_zone + HYSTERESIS else None


def trigger_is_down(pull: float, was_down: bool) -> bool:
    return pull > DEAD_ZONE + (0 if was_down else HYSTERESIS)
