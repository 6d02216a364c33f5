"""Follows what is held down, so that a game can be told again after a pause."""

from engine.input.events import Event, FocusLost, Press, Release, Tilt


class Holding:
    def __init__(self) -> None:
        self._presses: dict[tuple[str, int], Press] = {}
        self._tilts: dict[tuple[str, int], Tilt] = {}
        self._last: Event | None = None

    def handle(self, event: Event) -> None:
        match event:
            case Press(control, pad):
                self._presses[control, pad] = event
            case Release(control, pad):
                self._presses.pop((control, pad), None)
            case Tilt(control, _, pad):
                self._tilts[control, pad] = event
            case FocusLost():
                self._presses, self._tilts = {}, {}
        self._last = event

    def events(self) -> list[Event]:
        """Returns those that would bring a game up to date, but for the one being handled."""
        tilts = [tilt for tilt in self._tilts.values() if tilt.amount]
        return [*tilts, *(press for press in self._presses.values() if press is not self._last)]
