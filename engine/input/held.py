from collections.abc import Iterable

from engine.input.events import Event, FocusLost, Press, Release, Tilt


class Held:
    """How far each control is pushed. A tap lasts until the next `settle`, however short it was."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._tapped: set[str] = set()
        self._tilts: dict[str, float] = {}

    def handle(self, event: Event) -> None:
        match event:
            case Press(control):
                self._down.add(control.lower())
                self._tapped.add(control.lower())
            case Release(control):
                self._down.discard(control.lower())
            case Tilt(control, amount):
                self._tilts[control] = amount
            case FocusLost():
                self._down, self._tapped, self._tilts = set(), set(), {}

    def amount(self, controls: Iterable[str]) -> float:
        """From 0 to 1, for whichever of these lower-case controls is pushed farthest."""
        return max(map(self._amount, controls), default=0.0)

    def tapped(self, controls: Iterable[str]) -> bool:
        return not self._tapped.isdisjoint(controls)

    def settle(self) -> None:
        self._tapped.clear()

    def _amount(self, control: str) -> float:
        tilt = self._tilts.get(control)
        return tilt or float(control in self._tapped or (tilt is None and control in self._down))
