"""Sticks and triggers, as buttons and as amounts."""

import math

DEAD_ZONE = 0.35
# A press needs this much more than the dead zone, so a stick that trembles presses only once.
HYSTERESIS = 0.25
TRIGGER_DEAD_ZONE = 0.08
FULL_PUSH = 0.95  # a worn stick never quite reaches its rim


def stick_direction(
    x: float, y: float, held: str | None, dead_zone: float = DEAD_ZONE
) -> str | None:
    """Which one of up, down, left and right a stick holds, given the one that it held before."""
    pushes = {"up": -y, "down": y, "left": -x, "right": x}
    if held and pushes[held] > dead_zone:
        return held
    strongest = max(pushes, key=pushes.__getitem__)
    return strongest if pushes[strongest] > dead_zone + HYSTERESIS else None


def stick_tilts(x: float, y: float, dead_zone: float) -> dict[str, float]:
    """How far it is pushed each way. The dead zone is round, so that it bends no direction."""
    length = math.hypot(x, y)
    scale = past_dead_zone(length, dead_zone) / length if length else 0
    pushes = {"up": -y, "down": y, "left": -x, "right": x}
    return {way: max(push * scale, 0.0) for way, push in pushes.items()}


def past_dead_zone(push: float, dead_zone: float) -> float:
    return min(max((push - dead_zone) / (FULL_PUSH - dead_zone), 0.0), 1.0)


def trigger_is_down(pull: float, was_down: bool) -> bool:
    return pull > DEAD_ZONE + (0 if was_down else HYSTERESIS)
