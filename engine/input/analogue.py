"""Sticks and triggers as buttons."""

# The gap between the two is the hysteresis: a stick that trembles at either presses only once.
PRESS_AT = 0.6
RELEASE_AT = 0.35


def stick_direction(x: float, y: float, held: str | None) -> str | None:
    """Which one of up, down, left and right a stick holds, given the one that it held before."""
    pushes = {"up": -y, "down": y, "left": -x, "right": x}
    if held and pushes[held] > RELEASE_AT:
        return held
    strongest = max(pushes, key=pushes.__getitem__)
    return strongest if pushes[strongest] > PRESS_AT else None


def trigger_is_down(pull: float, was_down: bool) -> bool:
    return pull > (RELEASE_AT if was_down else PRESS_AT)
