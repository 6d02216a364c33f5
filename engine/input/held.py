"""Which keys and buttons are down."""

from functools import lru_cache

from engine.input.events import Event, FocusLost, Press, Release, Tilt
from engine.input.names import controls_called


class Held:
    """How far each control is pushed. Controls are named as in events, in any letter case.

    A tap counts as a push until `forget_taps`, so that even the shortest one is noticed.
    """

    def __init__(self, pad: int | None = None) -> None:
        """Given a pad's number, it follows that pad alone."""
        self._pad = pad
        self._down: set[str] = set()
        self._tapped: set[str] = set()
        self._tilts: dict[str, float] = {}

    def handle(self, event: Event) -> None:
        match event:
            case FocusLost():
                self._down, self._tapped, self._tilts = set(), set(), {}
            case Press(pad=pad) | Release(pad=pad) | Tilt(pad=pad) if self._pad not in (None, pad):
                pass
            case Press(control):
                self._down.add(control.lower())
                self._tapped.add(control.lower())
            case Release(control):
                self._down.discard(control.lower())
            case Tilt(control, amount):
                self._tilts[control] = amount

    def amount(self, *controls: str) -> float:
        """Returns 0 to 1, for whichever of these controls is pushed farthest."""
        return max(map(self._amount, map(str.lower, controls)), default=0.0)

    def axis(self, less: str, more: str) -> float:
        """Returns -1 to 1, for a pair of opposite controls."""
        return self.amount(more) - self.amount(less)

    def tapped(self, *controls: str) -> bool:
        return not self._tapped.isdisjoint(map(str.lower, controls))

    def forget_taps(self) -> None:
        self._tapped.clear()

    def _amount(self, control: str) -> float:
        tilt = self._tilts.get(control)
        return tilt or float(control in self._tapped or (tilt is None and control in self._down))


class Keys(Held):
    """For an app, whose controls are named by hand, and so may be everyday names or mistakes."""

    def amount(self, *controls: str) -> float:
        return super().amount(*_meant_by(controls))

    def tapped(self, *controls: str) -> bool:
        return super().tapped(*_meant_by(controls))


@lru_cache(maxsize=256)
def _meant_by(names: tuple[str, ...]) -> list[str]:
    for name in names:
        if ":" not in name or not controls_called(name):
            raise ValueError(
                f"there is no control called {name!r}. Name one like 'key:W' or 'pad:a'"
            )
    return [control for name in names for control in controls_called(name)]
